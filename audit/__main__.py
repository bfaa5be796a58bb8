"""Runs the audit, or a part of it, and rewrites book/audit.json."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from os import cpu_count
from pathlib import Path
from typing import Any

from learnbounds.proof import latex

from .bugs import BUGS, ROOT, caught_by
from .mutation import Mutant, mutants
from .reviews import reviewed
from .steps import CHAPTERS, steps
from .verdicts import UNSOUND, verdict

FIGURES = ROOT / "book" / "audit.json"


@cache
def _code() -> bytes:
    """All on which a verdict depends, besides the mutant."""
    paths = list((ROOT / "src" / "learnbounds" / "proof").rglob("*.py"))
    paths += [ROOT / "audit" / name for name in ("extremal.py", "verdicts.py")]
    return sha256(
        b"".join(map(Path.read_bytes, sorted(paths))) + version("z3-solver").encode()
    ).digest()


def _remembered_verdict(mutant: Mutant) -> str:
    name = sha256(_code() + f"{mutant.key}{mutant.step.reasons}".encode()).hexdigest()
    path = ROOT / "_build" / "audit" / name
    if not (path.is_file() and path.read_text(encoding="utf-8")):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(verdict(mutant), encoding="utf-8")
    return path.read_text(encoding="utf-8")


def audit_chapter(chapter: Path) -> tuple[dict[str, int], list[str]]:
    """The count of each verdict, and the mutants that need a person's attention."""
    found = list(steps(chapter))
    counts, alarms = Counter(steps=len(found)), []
    for key, mutant in {x.key: x for step in found for x in mutants(step)}.items():
        outcome = _remembered_verdict(mutant)
        if outcome == "undecided":
            outcome = reviewed(mutant)
        if outcome in ("undecided", UNSOUND):
            step = mutant.step
            given = "; ".join(map(latex, step.given))
            lines = f"{outcome}: {key}, {step.place}, {mutant.kind}", latex(step.claim), given
            alarms.append("\n  ".join(lines))
        counts[outcome] += 1
    print(f"{chapter.stem}: {dict(counts)}", *alarms, sep="\n", flush=True)
    return dict(sorted(counts.items())), alarms


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m audit", description=__doc__)
    parser.add_argument("part", nargs="?", choices=["mutants", "bugs"])
    parser.add_argument("numbers", nargs="*", type=int, help="only these chapters, or these bugs")
    options, passed = parser.parse_args(), True
    if options.part != "bugs":
        chosen = [x for x in CHAPTERS[::-1] if int(x.name[:2]) in (options.numbers or range(100))]
        with ProcessPoolExecutor() as processes:
            results = processes.map(audit_chapter, chosen)
            for path, (counts, alarms) in zip(chosen, results, strict=True):
                _record("chapters", {path.stem: counts})
                passed &= not alarms
    if options.part != "mutants":
        bugs = [x for n, x in enumerate(BUGS, start=1) if n in (options.numbers or [n])]
        with ThreadPoolExecutor(cpu_count()) as threads:
            control, caught = threads.submit(caught_by, None), {}
            for bug, test in zip(bugs, threads.map(caught_by, bugs), strict=True):
                print(f"{BUGS.index(bug) + 1}. {bug.name}: {test or 'SURVIVED'}", flush=True)
                caught[bug.name] = test
        if control.result():
            sys.exit(f"{control.result()} fails with no bug planted, so nothing was shown.")
        _record("bugs", caught)
        passed &= all(caught.values())
    return 0 if passed else 1


def _record(part: str, new: dict[str, Any]) -> None:
    figures = json.loads(FIGURES.read_text(encoding="utf-8")) if FIGURES.exists() else {}
    figures[part] = figures.get(part, {}) | new
    FIGURES.write_text(json.dumps(figures, indent=1, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())
