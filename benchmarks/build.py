"""Times `learnbounds build`, cold and after an edit of prose, here and at the released commit.

Run it on an idle machine: python benchmarks/build.py
It also builds cold a second time, and fails unless the outputs are the same.
"""

from __future__ import annotations

import re
import shutil
import sys
from pathlib import Path

import nbformat
from released import RELEASED, both, timed

BUILD = "-c", "import sys; from learnbounds_tools.cli import main; sys.exit(main(['build']))"


def outputs(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("_build/outputs/*.json")}


def main() -> None:
    with both() as folders:
        cold = {}
        for commit, folder in folders.items():
            cold[commit], progress = timed(folder, *BUILD)
            slowest = max(map(int, re.findall(r"ran \S+ in (\d+) s", progress)))
            notebook = nbformat.read(path := folder / "notebooks" / "06-symmetrization.ipynb", 4)
            notebook.cells.append(nbformat.v4.new_markdown_cell("One more sentence."))
            nbformat.write(notebook, path)
            edited, _ = timed(folder, *BUILD)
            print(
                f"{commit}: cold {cold[commit]:.0f} s, slowest chapter {slowest} s, "
                f"after an edit of prose {edited:.1f} s"
            )
        print(f"A cold build takes {cold['HEAD'] / cold[RELEASED]:.2f} of the released time")

        first = outputs(folder := folders["HEAD"])
        shutil.rmtree(folder / "_build")
        timed(folder, *BUILD)
        if differ := [name for name, data in outputs(folder).items() if first[name] != data]:
            sys.exit(f"Two cold builds differ in {differ}")


if __name__ == "__main__":
    main()
