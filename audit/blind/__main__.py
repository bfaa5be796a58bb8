"""Counts how many of each set's claims get the verdict that they should, and lists the others."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from learnbounds.proof import Proof, ProofError, check

SETS = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))


def status_of_step(claim: Any, given: Sequence[Any], reasons: Sequence[Any] = ()) -> str:
    left, right = claim.args
    try:
        return Proof(left, given).step(claim.name, right, by=reasons).qed().status
    except ProofError as error:
        return type(error).__name__


KINDS: dict[str, tuple[Callable[..., str], str]] = {
    "STEPS": (status_of_step, "proved"),
    "CLAIMS": (lambda *case: check(*case).status, "proved"),
    "MISTAKES": (status_of_step, "Refuted"),
}


def measure(name: str) -> None:
    module = import_module(f"{__package__}.{name}")
    cases, judge, wanted = next(
        (getattr(module, kind), *how) for kind, how in KINDS.items() if hasattr(module, kind)
    )
    times = []
    for title, case in cases.items():
        start = process_time()
        status = judge(*case)
        seconds = process_time() - start
        if status == wanted:
            times.append(seconds)
        else:
            print(f"  {status} after {seconds:.1f} s: {title}", flush=True)
    timing = f"median {median(times):.2f} s, slowest {max(times):.1f} s"
    print(f"{name}: {len(times)} of {len(cases)} {wanted.lower()}; {timing}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m audit.blind", description=__doc__)
    parser.add_argument("sets", nargs="*", help=f"some of {', '.join(SETS)}")
    chosen = parser.parse_args().sets or SETS
    if unknown := set(chosen) - set(SETS):
        parser.error(f"there is no set {', '.join(sorted(unknown))}")
    for each in chosen:
        measure(each)
