"""Marks by hand are a log of judgements. It only grows, and its order means nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import inf

from .. import HomeworkError
from .course import Assignment
from .storage import Damaged, load, set_aside, store

# It begins the id of a mark that format 1 or 2 stored, and no other.
MIGRATED = "m"


@dataclass(frozen=True)
class Judgement:
    id: str
    student: str
    question: str
    # The digest of the notebook that was marked, or of the answer in it; "" if there was none.
    version: str
    # None leaves the mark to the tests.
    points: Fraction | None
    comment: str
    # Every judgement that its marker knew of, and so replaced.
    saw: tuple[str, ...] = ()
    source: str = ""
    # When it was read in. No file that was saved before then can have seen it.
    entered: float = 0
    # A comment alone. It replaces no mark, so it settles nothing.
    is_remark: bool = False

    @property
    def content(self) -> tuple[Fraction | None, str]:
        """What survives a spreadsheet."""
        return self.points, "".join(self.comment.split())


def heads(events: list[Judgement]) -> list[Judgement]:
    """Those that none of the others replaced."""
    seen = {id for event in events for id in event.saw}
    judged = {id for event in events if not event.is_remark for id in event.saw}
    left = (x for x in events if x.id not in (seen if x.points is None else judged))
    return sorted(left, key=lambda x: (x.is_remark, x.id, x.comment))


@dataclass(frozen=True)
class Standing:
    """Every judgement of the answer that counts, and those in force for its other versions."""

    events: list[Judgement]
    others: list[Judgement]

    @cached_property
    def present(self) -> list[Judgement]:
        return heads(self.events)

    @cached_property
    def _marks(self) -> set[Fraction | None]:
        return {x.points for x in heads([x for x in self.events if not x.is_remark])}

    @cached_property
    def is_disputed(self) -> bool:
        """The marks differ, or two comments do, and one of those was meant to go."""
        return len(self._marks) > 1 or any(
            x.is_remark == y.is_remark and x.content != y.content and self._are_rivals(x, y)
            for x, y in combinations(self.present, 2)
        )

    def _are_rivals(self, first: Judgement, second: Judgement) -> bool:
        """Whether they came from one file, or are both changes of one comment."""
        shared = [x for x in self.events if x.id in first.saw and x.id in second.saw]
        return first.source == second.source or any(x.comment for x in heads(shared))

    @property
    def is_stale(self) -> bool:
        return not self._marks and any(x.points is not None for x in self.others)

    @property
    def points(self) -> Fraction | None:
        return None if self.is_disputed else next(iter(self._marks), None)

    @property
    def comment(self) -> str:
        """Markers who agree on the mark are all heard."""
        comments = sorted({x.comment for x in self.present} - {""})
        return "" if self.is_disputed else "\n\n".join(comments)


@dataclass
class _LastMark:
    """All that formats 1 and 2 kept. With no `answer`, it was of work that was yet to be run."""

    points: Fraction | None
    comment: str = ""
    answer: str = ""
    earlier: tuple[Fraction, ...] = ()


@dataclass
class _StoredLog:
    events: list[Judgement] | None = None
    files: list[str] = field(default_factory=list)
    marks: dict[str, dict[str, _LastMark]] | None = None

    def __post_init__(self) -> None:
        if self.events is None and self.marks is None:
            raise ValueError("it has no marks")


class Log:
    def __init__(
        self, assignment: Assignment, version_of: Callable[[str, str, str], str], mendable: bool
    ) -> None:
        """If `mendable`, it goes on without its file, as the marks are about to be read again."""
        self._path, self.loss, stored = assignment.private / "marks.json", "", _StoredLog([])
        sheets = [assignment.course / x / assignment.name for x in ("grades", "marking")]
        # The file is saved before any report is written.
        traces = self._path, self._path.with_name("written.json"), sheets[0].with_suffix(".csv")
        try:
            if any(path.exists() for path in traces):
                stored = load(self._path, _StoredLog)
        except Damaged as error:
            self.loss = str(error)
        if self.loss and not mendable:
            raise HomeworkError(
                f"{self.loss}, and it holds the marks given by hand. Nothing was changed. Restore "
                f"it, or pass {sheets[1]}-marks.csv and the markers' files, each with --marks"
            )
        self.saved = self._path.stat().st_mtime if self._path.exists() else 0
        # The digests of the plain files that have been read.
        self.files = set(stored.files)
        self._events: dict[tuple[str, str], list[Judgement]] = defaultdict(list)
        for event in stored.events or ():
            self.add(event)
        for student, marks in (stored.marks or {}).items():
            for name, mark in marks.items():
                version, saw = version_of(student, name, mark.answer), list[str]()
                for points, comment in (
                    *((x, "") for x in mark.earlier),
                    (mark.points, mark.comment),
                ):
                    id = f"{MIGRATED}{len(saw)}"
                    self.add(Judgement(id, student, name, version, points, comment, tuple(saw)))
                    saw.append(id)
        self.loaded = len(list(self))

    def __iter__(self) -> Iterator[Judgement]:
        return (event for events in self._events.values() for event in events)

    def of(self, student: str, question: str) -> list[Judgement]:
        return self._events.get((student, question), [])

    def known(self, student: str, question: str, at: float = inf) -> tuple[str, ...]:
        """What a marker has seen who starts from the state at that time."""
        events = (x for x in self.of(student, question) if x.entered <= at)
        return tuple(sorted({id for x in events for id in (x.id, *x.saw)}))

    def add(self, event: Judgement) -> bool:
        """Returns whether it is new."""
        events = self._events[event.student, event.question]
        if is_new := (event.id, event.content) not in ((x.id, x.content) for x in events):
            events.append(event)
        return is_new

    def save(self) -> None:
        if self.loss:
            set_aside(self._path)
        store(self._path, _StoredLog(list(self), sorted(self.files)))
