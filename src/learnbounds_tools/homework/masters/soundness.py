"""Whether a master is fit to hand out: its solutions earn every mark, and its blank earns none."""

from __future__ import annotations

import ast
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import HomeworkError
from ..grading.autograde import SECONDS_TO_START, autograde
from ..grading.rebuild import rebuild
from ..grading.rehearsal import rehearse
from ..grading.sandbox import Sandbox, furnish
from ..grading.workers import CORES, Died, Limits, Stopped, cancelled, side_by_side, worker
from ..sheets.tables import key
from .master import Master, syntax_tree
from .notebooks import cells_of

# One student's numbers, and whether the answers are the solutions or blank.
Trial = tuple[Mapping[str, str], bool]
_VALUED = (
    "the test {} ends in a value, which nbgrader takes for a partial mark. Here a test must "
    "raise an error to fail: use assert, and give each part a test cell of its own"
)


def misreadings(master: Master) -> Iterator[str]:
    """Whatever would give other marks here than in nbgrader, as far as the text shows it."""
    headings = [key(question.name) for question in master.questions]
    if twins := [x.name for x in master.questions if headings.count(key(x.name)) > 1]:
        yield f"the questions {' and '.join(twins)} cannot be told apart in a heading: rename one"
    for number, cell in enumerate(cells_of(master.notebook), start=1):
        if cell.is_code and re.search(r"(?m)^\s*#.*AUTOTEST", cell.source):
            yield (
                f"cell {number} has an AUTOTEST line, from which no test is made here: write the "
                "test out, or use what `nbgrader generate_assignment --source_with_tests` writes"
            )
        tree = syntax_tree(cell.source) if cell.is_graded and not cell.is_answer else None
        if cell.is_code and tree and tree.body and isinstance(last := tree.body[-1], ast.Expr):
            is_words = isinstance(last.value, ast.Constant) and isinstance(last.value.value, str)
            if not (is_words or isinstance(last.value, ast.Call)):  # a call has to be run
                yield _VALUED.format(cell.grade_id)


def require_sound(master: Master, issued: Sequence[Mapping[str, str]]) -> None:
    """Try the solutions and the blank with every set of numbers that is about to be issued."""
    distinct = list({json.dumps(numbers): numbers for numbers in issued}.values())
    trials = [(numbers, solved) for solved in (True, False) for numbers in distinct]
    # The first goes to the real grader, so that a fault of the whole master shows at once.
    _require_right_marks(master, trials[0])
    if len(distinct) > 20:
        print(f"Trying the master with {len(distinct)} sets of numbers", file=sys.stderr)
    with side_by_side() as pool:
        shares = [pool.submit(_try, master, trials[1:][n::CORES]) for n in range(CORES)]
        for share in as_completed(shares):
            share.result()


def _notebook(master: Master, trial: Trial) -> bytes:
    cells = [
        {"cell_type": "code" if x.is_code else "markdown", "id": x.id, "source": x.source}
        for x in master.cells(trial[0], secrets=trial[1])
    ]
    return json.dumps({"cells": cells}).encode()


def _try(master: Master, trials: list[Trial]) -> None:
    worth = {x.name for x in master.questions if x.points and not x.by_hand}
    tests = {x.name for x in master.questions if not x.by_hand}
    notebooks = [rebuild(_notebook(master, x), master, x[0]).code for x in trials]
    done = 0
    while done < len(trials) and not cancelled.is_set():
        with TemporaryDirectory(prefix="hw", ignore_cleanup_errors=True) as folder:
            arguments = notebooks[done:], furnish(Path(folder), master.files)
            with (
                suppress(Stopped, Died, RuntimeError),
                worker(rehearse, *arguments, limits=Limits()) as receive,
            ):
                for _, solved in trials[done:]:
                    shares = receive(SECONDS_TO_START)
                    if any(shares.get(x, 0) != solved for x in (tests if solved else worth)):
                        break
                    done += 1
        if done < len(trials) and not cancelled.is_set():
            _require_right_marks(master, trials[done])
            done += 1


def _require_right_marks(master: Master, trial: Trial) -> None:
    numbers, solved = trial
    limits = Limits(seconds=600) if solved else Limits()
    result = autograde(_notebook(master, trial), master, numbers, Sandbox(None), limits)
    where = ", ".join(f"{name} = {value}" for name, value in numbers.items())
    where = where and f" with {where}"
    if result.valued:
        raise HomeworkError(_VALUED.format(result.valued[0]))
    if solved and (result.trouble or not all(result.passed.values())):
        faults = [result.cause, *(f"{name}: {remark}" for name, remark in result.remarks.items())]
        raise HomeworkError(
            f"its own solutions do not earn full marks{where}. " + "; ".join(filter(None, faults))
        )
    earned = [
        x.name
        for x in master.questions
        if x.points and (result.passed.get(x.name) or x.name in result.shares)
    ]
    if earned and not solved:
        raise HomeworkError(
            f"an untouched notebook earns the marks of {', '.join(earned)}{where}: "
            "make the test fail until there is an answer"
        )
