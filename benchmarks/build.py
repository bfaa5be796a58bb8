"""Times a cold `learnbounds build` and a plain `jupyter-book build` of the same chapters.

Run it on an idle machine: python benchmarks/build.py
It also builds cold a second time, to compare the outputs, and once more after editing one chapter.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from learnbounds.display import STATIC
from learnbounds_tools.site.sources import copy_sources

PLAIN = """\
only_build_toc_files: true
execute: {execute_notebooks: force, timeout: 600}
sphinx: {config: {nb_execution_raise_on_error: true}}
"""


def timed(program: str, folder: Path) -> tuple[float, str]:
    scripts = Path(sys.executable).parent
    environment = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", STATIC: "1"}
    started = time.perf_counter()
    run = subprocess.run(
        [scripts / program, "build", folder], env=environment, capture_output=True, text=True
    )
    if run.returncode:
        sys.exit(run.stderr)
    return time.perf_counter() - started, run.stdout


def outputs(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("_build/outputs/*.json")}


def main() -> None:
    with TemporaryDirectory() as temporary:
        first, second, plain = (Path(temporary, name) for name in ("first", "second", "plain"))
        for folder in (first, second, plain):
            copy_sources(folder)
        cold, progress = timed("learnbounds", first)
        chapters = {name: int(x) for name, x in re.findall(r"ran (\S+) in (\d+) s", progress)}
        print(f"Cold build: {cold:.0f} s, target about 240. Chapters, target 30 s: {chapters}")

        again, _ = timed("learnbounds", second)
        differ = [name for name, data in outputs(first).items() if outputs(second)[name] != data]
        print(f"Second cold build: {again:.0f} s. Outputs that differ: {differ or 'none'}")

        notebook = nbformat.read(path := second / "notebooks" / "06-symmetrization.ipynb", 4)
        notebook.cells.append(nbformat.v4.new_code_cell("1 + 1"))
        nbformat.write(notebook, path)
        edited, progress = timed("learnbounds", second)
        print(f"After one edit: {edited:.0f} s. Ran", re.findall(r"ran (\S+)", progress))

        (plain / "_config.yml").write_text(PLAIN, encoding="utf-8")
        stock, _ = timed("jupyter-book", plain)
        print(f"Plain jupyter-book: {stock:.0f} s. Ratio {cold / stock:.2f}")
        sys.exit(bool(differ))


if __name__ == "__main__":
    main()
