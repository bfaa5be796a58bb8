"""Moodle's grading worksheet. Its words are in the site's language, so it is known by its shape."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from .tables import Table


@dataclass(frozen=True)
class Worksheet:
    """What Moodle must be given back."""

    # Of the identifier, the grade, the maximum grade, and the grade's date.
    headings: tuple[str, str, str, str]
    # What goes before a participant's number.
    participant: str
    maximum: Fraction


def in_english(table: Table) -> tuple[Table, Worksheet | None]:
    """A worksheet, with its identifiers and main headings as a roster has them. Others stay."""

    def columns(form: str) -> list[int]:
        fits, places = re.compile(form).fullmatch, range(len(table.headings))
        return [i for i in places if all(fits(row.cells[i]) for row in table.rows)]

    word = table.rows and re.fullmatch(r"(\D{3,})[1-9][0-9]*", table.rows[0].cells[0])
    if not word or 0 not in columns(re.escape(word[1]) + "[1-9][0-9]*"):
        return table, None
    # The grade's date is the last of the dates. After it comes feedback, which a blank would erase.
    dates = columns(r"-|.*\d{4}.*\d[:.]\d\d.*")
    dates += [i for i, heading in enumerate(table.headings) if heading.endswith((")", "）"))]
    date, numbers = max(dates, default=0), columns(r"[1-9][0-9]*([.,][0-9]+)?")
    constant = [
        i for i in numbers if 2 < i < date - 1 and len({x.cells[i] for x in table.rows}) == 1
    ]
    if not constant or constant[-1] - 1 not in columns(r"[-0-9.,]*"):  # the grade comes before it
        return table, None
    top, headings = constant[-1], table.headings
    maximum = Fraction(table.rows[0].cells[top].replace(",", "."))
    worksheet = Worksheet(
        (headings[0], headings[top - 1], headings[top], headings[date]), word[1], maximum
    )
    english = {0: "Identifier", 1: "Full name" if top > 3 else "Status"}  # anonymous, if not
    english |= dict.fromkeys(columns(r"\S+@\S+")[:1], "Email")
    rows = [
        replace(x, cells=[f"Participant {x.cells[0].removeprefix(word[1])}", *x.cells[1:]])
        for x in table.rows
    ]
    return replace(
        table, headings=[english.get(*x) for x in enumerate(headings)], rows=rows
    ), worksheet
