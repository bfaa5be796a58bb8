"""Runs a master's own cells for many students' numbers, far faster than a kernel for each would.

It only raises suspicions, which the real grader then confirms. No student's code comes here.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from learnbounds.exercises.transfer import pack

from ..masters.notebooks import Cell
from .autograde import answers_of
from .judge import enter, judge


def rehearse(notebooks: Sequence[Sequence[Cell]], folder: Path) -> Iterator[dict[str, Fraction]]:
    """For each notebook, the share of its points that each test gives."""
    enter(folder)
    os.environ.update(IPYTHONDIR=str(folder.parent / "home"), MPLBACKEND="agg")
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.InteractiveTB.set_mode("Minimal")
    for cells in notebooks:
        shell.reset()
        earned = {}
        for n, cell in enumerate(cells):
            if not (cell.is_graded and (names := answers_of(cell))):
                share = Fraction(shell.run_cell(cell.source, silent=True).success)
            else:
                given = [x.source for x in cells[:n] if not (x.is_answer or x.is_graded)]
                try:
                    data = pack([shell.user_ns.get(name, ...) for name in names])
                    (verdict,) = filter(None, judge(given, cell.source, names, data))
                    share = verdict.share
                except Exception:
                    share = Fraction(0)
            if cell.is_graded:
                earned[cell.grade_id] = share
        yield earned
