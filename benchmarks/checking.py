"""Times the checker on every derivation of the chapters, here and at the released commit.

Run it on an idle machine: python benchmarks/checking.py
Both checkers get the released chapters, each in a new process. Imports are not timed.
"""

from __future__ import annotations

import json
import sys

from released import RELEASED, both, timed

PROGRAM = """
import json, sys, time
from pathlib import Path
import z3
from audit.steps import derivations
from learnbounds.proof import Proof

seconds = 0.0

def counted(method):
    def run(*arguments, **options):
        global seconds
        started = time.perf_counter()
        try:
            return method(*arguments, **options)
        finally:
            seconds += time.perf_counter() - started
    return run

for name in "__init__ step eq le lt ge gt assume tried qed".split():
    setattr(Proof, name, counted(getattr(Proof, name)))
statuses = [step.status.name for x in derivations(Path(sys.argv[1])) for step in x.steps]
print(json.dumps([seconds, statuses]))
"""


def main() -> None:
    with both() as folders:
        totals, statuses = dict.fromkeys(folders, 0.0), {commit: [] for commit in folders}
        for chapter in sorted(folders[RELEASED].glob("notebooks/[0-9]*.ipynb")):
            for commit, folder in folders.items():
                said = timed(folder, "-c", PROGRAM, str(chapter))[1]
                seconds, found = json.loads(said.splitlines()[-1])
                totals[commit] += seconds
                statuses[commit] += found
    before, now = totals.values()
    print(f"{len(statuses['HEAD'])} steps: {now:.1f} s, and {before:.1f} s at {RELEASED}")
    print(f"{before / now:.1f} times faster")
    if statuses["HEAD"] != statuses[RELEASED]:
        sys.exit("The statuses differ.")


if __name__ == "__main__":
    main()
