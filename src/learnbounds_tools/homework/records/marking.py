"""Takes in a file of marks. What the file merely repeats is no new judgement."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from ..sheets.marks import Entry, Origin, Printed
from ..sheets.tables import decimal
from .gradebook import Gradebook
from .hand_marks import OTHER


def enter(book: Gradebook, entries: Mapping[str, Mapping[str, Entry]], saved: float) -> list[str]:
    """`saved` is the time at which the file was last written. Returns notes on what changed."""
    listed = [(student, name, x) for student, row in entries.items() for name, x in row.items()]
    # A file of one's own that names only doubtful marks was written to settle them.
    settles = all(x.origin == Origin.OWN and book.is_stale(who, name) for who, name, x in listed)
    notes = []
    for student, name, entry in listed:
        old, shown = book.marks.get(student, name), book.points(student, name)
        record, answer = book.records.get(student), book.answer(student, name)
        points, comment = entry.points, entry.comment if entry.comment != old.comment else ""
        note = ""
        if printed := entry.printed:
            answer = printed.answer
            now = Printed.of(answer, points, entry.comment)
            comment = "" if now.comment == printed.comment and old.comment else comment
            if points is not None and old.points not in (None, points):
                # The mark has moved on since this copy was made, or since it was last passed.
                was_passed = points in old.earlier and printed.points != decimal(old.points)
                if now.points == printed.points or (was_passed and not comment):
                    note = (
                        f"this copy has {decimal(points)}, which was replaced by "
                        f"{decimal(old.points)}. To go back, type it in the present sheet"
                    )
                    points = None
            if now.points == printed.points and points == old.points:
                points = None
        elif record and len(record.versions) > 1 and saved < record.received:
            answer = old.answer if points == old.points else OTHER
        if points is not None and not printed:
            past = [*map(Fraction, record.automatic.get(name, []) if record else []), *old.earlier]
            if points == old.points and not (comment or settles):
                points = None
                if book.is_stale(student, name):
                    note = "this is the mark from before the answer changed, so it confirms nothing"
            elif entry.origin == Origin.GRADES and points in past and points != old.points:
                if points != shown and not comment:
                    note = (
                        f"{decimal(points)} was the mark of an earlier grading, so it is ignored. "
                        "Add a comment to insist on it"
                    )
                points = points if comment and points != shown else None

        mark = replace(old, comment=comment or old.comment)
        if points is not None:
            mark = mark.changed(points, answer)
            if shown is not None and points != shown:
                note = f"changed from {decimal(shown)} to {decimal(points)}"
            elif shown is not None and old.points is None and not book.questions[name].by_hand:
                note = f"{decimal(points)} is now a mark by hand, which no later test changes"
        if mark != old:
            book.marks.put(student, name, mark)
        notes += [f"{student}, {name}: {note}."] * bool(note)
    book.save_marks()
    return notes
