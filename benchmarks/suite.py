"""Times what `make test` runs, and with --released, what it ran at the released commit.

Run it on an idle machine: python benchmarks/suite.py [--released]
The released tests take about half an hour.
"""

from __future__ import annotations

import sys

from released import RELEASED, both, timed

QUICK = "-n", "auto", "--dist", "loadgroup", "-m", "not slow"


def main() -> None:
    with both() as folders:
        for commit, options in (("HEAD", QUICK), (RELEASED, ())):
            if commit == "HEAD" or "--released" in sys.argv:
                seconds, said = timed(folders[commit], "-m", "pytest", "-q", *options)
                print(f"{commit}: {seconds:.0f} s. {said.splitlines()[-1]}")


if __name__ == "__main__":
    main()
