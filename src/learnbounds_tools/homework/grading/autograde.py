"""Gives one submission its automatic marks. A failure that may not be the student's gets none."""

from __future__ import annotations

import ast
import builtins
import inspect
import re
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import repeat

from learnbounds import homework
from learnbounds.exercises import compare

from .. import HomeworkError
from ..masters.companions import may_read
from ..masters.master import Master, calls, syntax_tree
from ..masters.notebooks import Cell, cells_of
from ..records.results import NOT_GRADED, Result
from .kernel import Outcome, Task
from .prose import as_text
from .rebuild import Rebuilt, WrongNotebook, rebuild
from .sandbox import Sandbox, scratch
from .session import Plan, run_cells
from .workers import Died, Fault, Limits, Stalled, Stopped, cancelled, worker

SECONDS_TO_START = 60
# By the clock, a whole submission may take as long as this many cells at their limit.
CELLS_PER_SUBMISSION = 20
_CHECKER_ERRORS = ("Refuted", "NotJustified", "Undefined", "ProofError")
Numbers = Mapping[str, str]


class Run:
    """A notebook's cells and their outcomes. `model` has the outcome of each of the master's
    cells in a run of the solutions, which itself has None."""

    def __init__(
        self, master: Master, numbers: Numbers, rebuilt: Rebuilt, model: list[Outcome] | None
    ) -> None:
        self.master, self.cells, self.learns = master, rebuilt.code, model is None
        self.tests = {n: x.grade_id for n, x in enumerate(self.cells) if x.is_graded}
        self.outcomes: dict[int, Outcome] = {}
        self.left_out: dict[int, Stopped | Died | Stalled] = {}
        self.judged = judged(self.cells, master)
        visible = {x.grade_id: x.source for x in cells_of(master.template) if x.is_graded}
        # The issued numbers again, in case an answer's cell has them.
        issued = "".join(f"{name} = {value}\n" for name, value in numbers.items())
        ours = (n for n, cell in enumerate(self.cells) if not cell.is_answer)
        self.model = dict(zip(ours, model or repeat(Outcome()), strict=False))
        self.tasks = [Task(cell.source, "own") for cell in self.cells]
        for n, outcome in self.model.items():
            source, answers = self.cells[n].source, tuple(outcome.answers)
            self.tasks[n] = Task(source, "given", answers)
            if n in self.tests:
                source = source if source.startswith("%%") else issued + source
                self.tasks[n] = Task(source, "test", answers, visible[self.tests[n]])

    def as_model(self) -> list[Outcome]:
        return [self.outcomes.get(n, Outcome()) for n in self.model]

    def plan(self, order: list[int]) -> Plan:
        judged = {k: self.judged[n] for k, n in enumerate(order) if n in self.judged}
        return Plan([self.tasks[n] for n in order], judged, self.learns)

    def finish(self, sandbox: Sandbox, limits: Limits, tell: Callable[[int], object] = id) -> None:
        """A cell that passes a limit is left out, and the rest are run again."""
        deadline = time.monotonic() + max(CELLS_PER_SUBMISSION * limits.seconds, 300)
        public = {x: y for x, y in self.master.files.items() if x not in self.master.withheld}
        while pending := [n for n in self.tests if n not in self.outcomes | self.left_out]:
            # Any other test is run again, as a later one may use what it defined.
            done = self.left_out.keys() | {n for n in self.outcomes if self.judged.get(n)}
            order = [n for n in range(pending[-1] + 1) if n not in done]
            with scratch(public) as own, scratch(self.master.files) as judges:
                arguments = self.plan(order), own, judges, sandbox, limits
                with worker(run_cells, *arguments, limits=limits, folder=own) as receive:
                    receive(SECONDS_TO_START)
                    for n in order:
                        if time.monotonic() > deadline or cancelled.is_set():
                            raise Fault("the whole notebook took too long")
                        try:  # the judge runs a given cell too
                            outcome = receive(
                                limits.seconds * (1 + (self.tasks[n].role == "given"))
                            )
                        except (Stopped, Died, Stalled) as error:
                            self.left_out[n] = error
                        else:
                            if outcome.blame == "machine":
                                raise Fault(outcome.message)
                            self.outcomes.setdefault(n, outcome)
                        if n in pending:
                            tell(n)
                        if n in self.left_out:
                            break

    def failures(self) -> dict[str, str]:
        """What each failed test, or else the first cell to fail before it, said."""
        said = {n: f"{x.message} ({x.error[0]})" for n, x in self.outcomes.items() if x.error}
        said |= {n: f"a cell {x}" for n, x in self.left_out.items()}
        first = min(said.keys() - self.tests.keys(), default=len(self.cells))
        return {x: said[min(n, first)] for n, x in self.tests.items() if n in said}


class Grader:
    """Any number of threads may use one."""

    def __init__(self, master: Master, sandbox: Sandbox, limits: Limits) -> None:
        self.master, self.sandbox, self.limits = master, sandbox, limits
        self._solved: dict[str, Run] = {}
        self._lock = threading.Lock()

    def solved(self, numbers: Numbers) -> Run:
        """The master's own solutions, run as a submission is."""
        if repr(numbers) not in self._solved:
            run = model_run(self.master, numbers, None)
            run.finish(self.sandbox, self.limits)
            self._solved[repr(numbers)] = run
        return self._solved[repr(numbers)]

    def grade(
        self, data: bytes, numbers: Numbers, progress: Callable[[Result], None] | None = None
    ) -> Result:
        try:
            rebuilt = rebuild(data, self.master, numbers)
        except HomeworkError as error:
            wrong = isinstance(error, WrongNotebook)
            return Result("wrong notebook" if wrong else "unreadable", str(error))
        # A task has no cell of its own to leave blank, so it always goes to a person.
        prose = (x.grade_id for x in cells_of(self.master.template) if x.is_answer and x.is_graded)
        result = Result(prose={name: as_text(rebuilt.passages[name]) for name in prose})
        result.numbers_differ, result.owner = rebuilt.numbers_differ, rebuilt.owner
        result.repeated = rebuilt.repeated
        try:
            self._run(rebuilt, numbers, result, progress or id)
        except (OSError, Stopped, Fault) as error:
            result.trouble, result.cause = NOT_GRADED, str(error)
        result.misplaced = sorted(x for x in rebuilt.misplaced if result.passed.get(x) is False)
        return result

    def _run(
        self, rebuilt: Rebuilt, numbers: Numbers, result: Result, tell: Callable[[Result], object]
    ) -> None:
        with self._lock:
            model = next(iter(self._solved.values()), None) or self.solved(numbers)

        def record(n: int) -> None:
            _decide(run, n, result, bool(rebuilt.passages[run.tests[n]]), solutions_fail)
            tell(result)

        def solutions_fail(name: str, with_these_numbers: bool) -> str:
            return (self.solved(numbers) if with_these_numbers else model).failures().get(name, "")

        def improve(n: int) -> None:
            """The better mark counts."""
            name, better = run.tests[n], Result()
            _decide(drafts, n, better, True, solutions_fail)
            share, remark = better.shares.get(name, Fraction(0)), better.remarks.get(name, "")
            if better.passed.get(name) is not False:  # it is right, or it needs a person
                del result.passed[name]
                result.passed |= better.passed
                result.remarks[name] = remark
                if better.trouble == NOT_GRADED:
                    result.trouble, result.cause = better.trouble, better.cause
            elif share >= result.shares.get(name, 0) and remark != homework.NOT_ATTEMPTED:
                result.shares |= better.shares
                result.remarks[name] = f"{remark.removesuffix('.')}; also, {_raised(run, n)}"
            tell(result)

        run = Run(self.master, numbers, rebuilt, model.as_model())
        run.finish(self.sandbox, self.limits, record)
        # An error ends a cell, and hides the steps after it. Such derivations are read as drafts.
        unfinished = [n for n in run.tests if "Unfinished" in run.outcomes.get(n, Outcome()).error]
        if cut := [n for n in unfinished if run.tests[n] in result.passed and _raised(run, n)]:
            drafts = Run(self.master, numbers, rebuilt, model.as_model())
            drafts.tasks = [replace(x, role="draft") if x.role == "own" else x for x in run.tasks]
            drafts.left_out = dict(run.left_out)
            drafts.outcomes = {n: x for n, x in run.outcomes.items() if n in run.tests.keys() - cut}
            drafts.finish(self.sandbox, self.limits, improve)


def model_run(master: Master, numbers: Numbers, model: list[Outcome] | None) -> Run:
    """Of the solutions; or, given their outcomes, of the untouched notebook."""
    data = master.handed_in(numbers, solved=model is None)
    return Run(master, numbers, rebuild(data, master, numbers), model)


def judged(cells: list[Cell], master: Master) -> dict[int, list[str]]:
    """The tests that name their answers in `answered`, with those; and with none, the tests that
    read a withheld file, or use a name from one that does."""
    found, secret = dict[int, list[str]](), set[str]()
    for n, test in ((n, x.source) for n, x in enumerate(cells) if x.is_graded):
        arguments = [x for call in calls(test, "answered") for x in call.args]
        nodes = list(ast.walk(tree)) if (tree := syntax_tree(test)) else []
        uses = [(x.id, isinstance(x.ctx, ast.Load)) for x in nodes if isinstance(x, ast.Name)]
        bound = {name for name, is_read in uses if not is_read}
        bound |= {
            x.name for x in nodes if isinstance(x, ast.FunctionDef | ast.ClassDef | ast.alias)
        }
        is_secret = any(may_read(test, x) for x in master.withheld)
        if names := [x.id for x in arguments if isinstance(x, ast.Name)]:
            found[n] = list(dict.fromkeys(names))
        elif secret & ({name for name, _ in uses} - bound) or is_secret:
            found[n], secret = [], secret | bound
    return found


def _cells_for(run: Run, n: int) -> list[int]:
    """A question's cells are its test, and those since the last answer that was tested."""
    last = max((k for k in range(n) if run.cells[k].is_answer), default=0)
    first = max((k + 1 for k in run.tests if k < last), default=0)
    return [k for k in range(first, n + 1) if k == n or k not in run.tests]


def _raised(run: Run, n: int) -> str:
    own = (run.outcomes.get(k) for k in _cells_for(run, n) if run.cells[k].is_answer)
    return next((f"one of your cells raised {_error_name(x)}" for x in own if x and x.error), "")


def _is_ours(run: Run, n: int) -> bool:
    """Whether this is a given cell that names no answer, and that ran beside the solutions."""
    task = run.tasks[n]
    is_apart = set(re.findall(r"\w+", task.source)).isdisjoint(task.answers)
    return task.role == "given" and is_apart and not run.model[n].error


def _decide(
    run: Run, n: int, result: Result, is_tried: bool, solutions_fail: Callable[[str, bool], str]
) -> None:
    """Record a test's verdict. With a remark alone, the question goes to a person."""
    name, outcome = run.tests[n], run.outcomes.get(n)
    if outcome and not outcome.error:
        result.passed[name] = True
        return
    stop = next((run.left_out[k] for k in _cells_for(run, n) if k in run.left_out), None)
    earlier = {k: x for k, x in run.outcomes.items() if x.error and k < n and k not in run.tests}
    lacks = [x for x in (*earlier.values(), outcome) if x and x.blame and is_tried]
    is_odd = stop or not (outcome and "AssertionError" in outcome.error)
    is_odd = is_tried and bool(is_odd or any(not run.cells[k].is_answer for k in earlier))
    stalls = [x for k, x in run.left_out.items() if k <= n and isinstance(x, Stalled)]
    if cause := solutions_fail(name, False) or solutions_fail(name, is_odd):
        result.trouble = NOT_GRADED
        result.cause = f"the master's own solution of {name} fails here ({cause})"
    elif is_tried and (unexplained := [x for k, x in earlier.items() if _is_ours(run, k)]):
        result.trouble = NOT_GRADED
        result.cause = f"one of the master's own cells raised {_error_name(unexplained[0])}"
    elif stalls and (is_tried or stop):
        result.trouble, result.cause = NOT_GRADED, f"a cell {stalls[0]}"
    elif isinstance(stop, Died):
        if not result.trouble:
            result.trouble, result.cause = "kernel died", "a cell ended the kernel"
        result.remarks[name] = "the kernel died here, so there is no automatic mark"
    elif lacks:
        missing = re.fullmatch(r"No module named '(\w{1,40})[\w.]*'", lacks[0].message)
        # A test's own error could carry its text out.
        what = missing[1] if missing and lacks[0] is not outcome else _error_name(lacks[0])
        result.remarks[name] = f"it needs something that the grader lacks ({what})"
    elif outcome is None and run.judged.get(n):
        result.remarks[name] = f"the test of this answer {stop}, so there is no automatic mark"
    elif outcome and n in run.judged and "NeedsMarker" in outcome.error:
        result.remarks[name] = outcome.message
    else:
        remark = _remark(run, n, outcome) if outcome and not stop else f"a cell {stop}"
        if raised := _raised(run, n):
            both = f"{remark.removesuffix('.')}; also, {raised}"
            remark = raised if remark == homework.NOT_ATTEMPTED else both
        result.passed[name], result.remarks[name] = False, remark
        if outcome and n in run.judged and "PartlyRight" in outcome.error:
            result.shares[name] = Fraction(outcome.value)


# Code in the kernel can read the test that is running, and can raise any error. So of an error,
# the student is shown only words that were written down for students beforehand.
def _remark(run: Run, n: int, outcome: Outcome) -> str:
    sources = run.cells[n].source, inspect.getsource(homework), inspect.getsource(compare)
    known = {homework.NOT_ATTEMPTED}.union(*map(_hints, sources))
    if "Mistake" in outcome.error and (n in run.judged or outcome.message in known):
        return outcome.message
    if "AssertionError" in outcome.error:
        return "a test failed"
    return f"a test raised {_error_name(outcome)}"


def _error_name(outcome: Outcome) -> str:
    name = outcome.error[0]
    return name if hasattr(builtins, name) or name in _CHECKER_ERRORS else "an error"


@cache
def _hints(source: str) -> frozenset[str]:
    hints = (x for call in calls(source, "require") for x in call.args[1:])
    return frozenset(str(x.value) for x in hints if isinstance(x, ast.Constant))
