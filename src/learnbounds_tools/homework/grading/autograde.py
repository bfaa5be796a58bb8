"""Grades one submission. A cell that passes a limit is left out, and the rest are run again."""

from __future__ import annotations

import ast
import builtins
import inspect
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from learnbounds import homework
from learnbounds.exercises import compare

from .. import HomeworkError
from ..masters.master import Master, calls
from ..masters.notebooks import Cell, cells_of
from .judge import Judgement, judge_in
from .prose import as_text
from .rebuild import WrongNotebook, rebuild
from .sandbox import Sandbox, furnish
from .session import Outcome, run_cells, sending
from .workers import Died, Limits, Stopped, worker

SECONDS_TO_START = 120
# A whole submission may take as long as this many cells at their limit, restarts included.
CELLS_PER_SUBMISSION = 20
_CHECKER_ERRORS = ("Refuted", "NotJustified", "Undefined", "ProofError")
_DRAFTING = """
import learnbounds.exercises.drafts
learnbounds.proof.Proof = learnbounds.exercises.drafts.Draft
"""


@dataclass
class Result:
    # "" if the whole submission was run; else a status for the gradebook, and its cause.
    trouble: str = ""
    cause: str = ""
    # Each automatic question that was decided, and a remark for the student on any that failed.
    passed: dict[str, bool] = field(default_factory=dict)
    remarks: dict[str, str] = field(default_factory=dict)
    prose: dict[str, str] = field(default_factory=dict)
    numbers_differ: bool = False
    # The failed questions near which the student wrote something that the test does not see.
    misplaced: list[str] = field(default_factory=list)
    # The tests whose last line had a value that nbgrader would take for a mark.
    valued: list[str] = field(default_factory=list)
    # Of the points of each failed question that was partly right.
    shares: dict[str, Fraction] = field(default_factory=dict)
    # As in `Rebuilt`.
    owner: str | None = None
    repeated: list[str] = field(default_factory=list)


def autograde(
    data: bytes, master: Master, numbers: Mapping[str, str], sandbox: Sandbox, limits: Limits
) -> Result:
    try:
        rebuilt = rebuild(data, master, numbers)
    except HomeworkError as error:
        wrong = isinstance(error, WrongNotebook)
        return Result("wrong notebook" if wrong else "unreadable", str(error))
    # A task has no cell of its own to leave blank, so it always goes to a person.
    answers = {cell.grade_id for cell in cells_of(master.template) if cell.is_answer}
    prose = {name: as_text(found) for name, found in rebuilt.prose.items() if name in answers}
    result = Result(prose=prose, numbers_differ=rebuilt.numbers_differ)
    result.owner, result.repeated = rebuilt.owner, rebuilt.repeated
    run = _Run(rebuilt.code, numbers, master.files, limits, result)
    try:
        run.finish(sandbox)
        if run.cut_short:
            run.read_drafts(sandbox)
    except (RuntimeError, OSError, Stopped, Died) as error:  # no fault of the student's
        result.trouble, result.cause = "not graded", f"the grader failed: {error}"
    result.shares = {x: share for x, share in result.shares.items() if x in result.passed}
    result.misplaced = sorted(
        name for name in rebuilt.misplaced if result.passed.get(name) is False
    )
    return result


class _Run:
    def __init__(
        self,
        cells: Sequence[Cell],
        numbers: Mapping[str, str],
        files: Mapping[str, bytes],
        limits: Limits,
        result: Result,
    ) -> None:
        self.cells, self.files, self.limits, self.result = cells, files, limits, result
        self.numbers = "".join(f"{name} = {value}\n" for name, value in numbers.items())
        self.deadline = time.monotonic() + max(CELLS_PER_SUBMISSION * limits.seconds, 300)
        self.tests = [n for n, cell in enumerate(cells) if cell.is_graded]
        self.finished: set[int] = set()
        self.left_out: dict[int, Stopped | Died] = {}
        self.errors: dict[int, str] = {}
        # The tests that give partial credit, and failed on an answer that the checker ended early.
        self.cut_short: list[int] = []
        self.preamble: list[str] = []

    def pending(self) -> list[int]:
        return [n for n in self.tests if n not in self.finished]

    def is_overdue(self) -> bool:
        return time.monotonic() > self.deadline

    def finish(self, sandbox: Sandbox) -> None:
        while self.pending():
            with TemporaryDirectory(prefix="hw", ignore_cleanup_errors=True) as folder:
                self.attempt(Path(folder).resolve(), sandbox)
            if self.pending() and self.is_overdue():
                self.result.trouble = "out of time"
                self.result.cause = "the whole notebook took too long"
                return

    def read_drafts(self, sandbox: Sandbox) -> None:
        """A refused step ends its cell. Run such answers to their ends; the better mark counts."""
        first, second = self.result, Result()
        self.result, self.errors, self.preamble = second, {}, [_DRAFTING]
        self.finished -= set(self.cut_short)
        self.finish(sandbox)
        for name, passed in second.passed.items():
            share = second.shares.get(name, Fraction(0))
            if passed:
                first.passed[name] = True
                first.shares.pop(name, None)
                del first.remarks[name]
            elif share >= first.shares.get(name, 0):
                if share:
                    first.shares[name] = share
                if second.remarks[name] != homework.NOT_ATTEMPTED:
                    first.remarks[name] = second.remarks[name]

    def attempt(self, folder: Path, sandbox: Sandbox) -> None:
        furnish(folder, self.files)
        # A test that ran in the kernel is run again, as a later one may use what it defined.
        order = [
            n
            for n in range(self.pending()[-1] + 1)
            if n not in self.left_out and not (n in self.finished and answers_of(self.cells[n]))
        ]
        sources = self.preamble + [self._source(self.cells[n]) for n in order]
        arguments = sources, folder, sandbox, self.limits
        with worker(run_cells, *arguments, limits=self.limits, folder=folder) as receive:
            for _ in range(1 + len(self.preamble)):
                receive(SECONDS_TO_START)
            for n in order:
                if self.is_overdue():
                    return
                try:
                    outcome = receive(self.limits.seconds)
                except (Stopped, Died) as error:
                    self.left_out[n] = error
                    if isinstance(error, Died):
                        self.result.trouble = "kernel died"
                        self.result.cause = "a cell ended the kernel"
                    if n in self.pending():
                        self._record(n, "")
                    return
                if n in self.pending():
                    self._record(n, self._verdict(n, outcome))
                elif outcome.error and self.cells[n].is_answer:
                    self.errors[n] = _error_name(outcome)

    def _source(self, cell: Cell) -> str:
        if not cell.is_graded:
            return cell.source
        if names := answers_of(cell):
            return sending(names)
        # The student's own numbers again, whatever the notebook has since assigned.
        return cell.source if cell.source.startswith("%%") else self.numbers + cell.source

    def _verdict(self, n: int, outcome: Outcome) -> str | None:
        """A remark, or None if the answer is right."""
        test = self.cells[n]
        if not (names := answers_of(test)):
            self.result.valued += [test.grade_id] * is_mark(outcome.value)
            return _remark(outcome, test) if outcome.error else None
        if not outcome.answers:
            return "the answer is not of the kind that was asked for"
        given = [x.source for x in self.cells[:n] if not (x.is_answer or x.is_graded)]
        arguments = given, test.source, names, outcome.answers
        with (
            # Not the student's folder, where the files may have been changed.
            TemporaryDirectory(prefix="hw", ignore_cleanup_errors=True) as folder,
            worker(
                judge_in, furnish(Path(folder), self.files), *arguments, limits=self.limits
            ) as receive,
        ):
            receive(SECONDS_TO_START)
            try:
                verdict: Judgement = receive(self.limits.seconds)
            except Stopped as error:
                return f"the test of this answer {error}"
        self.result.valued += [test.grade_id] * is_mark(verdict.value)
        if 0 < verdict.share < 1:
            self.result.shares[test.grade_id] = verdict.share
        return verdict.remark

    def _record(self, n: int, remark: str | None) -> None:
        self.finished.add(n)
        name = self.cells[n].grade_id
        if remark is None:
            self.result.passed[name] = True
            return
        # A question's cells are those since the last answer that was tested.
        answers = [k for k in range(n) if self.cells[k].is_answer]
        first = max((k + 1 for k in self.tests if answers and k < answers[-1]), default=0)
        own = [k for k in range(first, n + 1) if k == n or k not in self.tests]
        stops = [self.left_out[k] for k in own if k in self.left_out]
        errors = [self.errors[k] for k in own if k in self.errors]
        if any(isinstance(stop, Died) for stop in stops):
            self.result.remarks[name] = "the kernel died here, so there is no automatic mark"
            return
        gives_shares = ".must_prove(" in self.cells[n].source and answers_of(self.cells[n])
        if gives_shares and set(errors) & {*_CHECKER_ERRORS, "TypeError"}:
            self.cut_short.append(n)
        if stops:
            remark = f"a cell {stops[0]}, and was stopped"
        elif errors:
            raised = f"one of your cells raised {errors[0]}"
            both = f"{remark.removesuffix('.')}; also, {raised}"
            remark = raised if remark == homework.NOT_ATTEMPTED else both
        self.result.passed[name], self.result.remarks[name] = False, remark


def is_mark(shown: str) -> bool:
    """Whether a cell's value, as a notebook shows it, is a number or a truth value."""
    return bool(
        re.fullmatch(r"(np\.(\w+\()?|Fraction\()?(-?\d[\d.e+, /-]*|True_?|False_?)\)?", shown)
    )


def answers_of(test: Cell) -> list[str]:
    """The variables that the test names in `answered`. With none, it runs in the kernel."""
    arguments = [x for call in calls(test.source, "answered") for x in call.args]
    return list(dict.fromkeys(x.id for x in arguments if isinstance(x, ast.Name)))


# Code in the kernel can read the test that is running, and can raise any error. So of an error,
# the student is shown only words that were written down for students beforehand.
def _remark(outcome: Outcome, test: Cell) -> str:
    sources = test.source, inspect.getsource(homework), inspect.getsource(compare)
    known = {homework.NOT_ATTEMPTED}.union(*map(_hints, sources))
    if outcome.error == "Mistake" and outcome.message in known:
        return outcome.message
    if outcome.error in ("Mistake", "AssertionError"):
        return "a test failed"
    return f"a test raised {_error_name(outcome)}"


def _error_name(outcome: Outcome) -> str:
    is_known = hasattr(builtins, outcome.error) or outcome.error in _CHECKER_ERRORS
    return outcome.error if is_known else "an error"


@cache
def _hints(source: str) -> frozenset[str]:
    hints = (x for call in calls(source, "require") for x in call.args[1:])
    return frozenset(str(x.value) for x in hints if isinstance(x, ast.Constant))
