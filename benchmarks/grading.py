"""Times `learnbounds homework grade` and stock `nbgrader autograde` on the same submissions.

Run it on an idle machine: python benchmarks/grading.py [--students 30] [--ours-only]
Each student has the same numbers, as nbgrader allows no other. A third of the answers are blank.
"""

from __future__ import annotations

import argparse
import csv
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import nbformat

from learnbounds_tools.homework.masters.master import read_master
from learnbounds_tools.homework.masters.picks import filled

MASTERS = Path(__file__).parents[1] / "homework"


def timed(command: str, folder: Path) -> float:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # nbgrader runs alembic
    started = time.perf_counter()
    environment = {**os.environ, "PATH": path}
    subprocess.run(command.split(), cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def prepare(folder: Path, name: str, students: int) -> None:
    master = read_master(MASTERS / f"{name}.ipynb")
    source = nbformat.from_dict(master.notebook)
    for cell in source.cells:
        if cell.cell_type == "code":
            cell.source = filled(cell.source, master.first_numbers())
    (folder / "source" / name).mkdir(parents=True)
    nbformat.write(source, folder / "source" / name / f"{name}.ipynb")
    timed(f"nbgrader generate_assignment {name}", folder)
    timed(f"learnbounds homework release {name} --course course --source source", folder)
    rng = Random(0)
    for student in range(students):
        notebook = nbformat.read(folder / "release" / name / f"{name}.ipynb", 4)
        for cell, solved in zip(notebook.cells, source.cells, strict=True):
            if (
                cell.cell_type == "code"
                and cell.metadata.nbgrader.solution
                and rng.random() < 2 / 3
            ):
                cell.source = solved.source
        (place := folder / "submitted" / f"s{student:03}" / name).mkdir(parents=True)
        nbformat.write(notebook, place / f"{name}.ipynb")


def column(path: Path, key: str, values: list[str]) -> dict[str, float]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: sum(float(row[x] or 0) for x in values) for row in csv.DictReader(file)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignment", default="hw3")
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--ours-only", action="store_true")
    options = parser.parse_args()
    name = options.assignment
    with TemporaryDirectory() as temporary:
        prepare(folder := Path(temporary), name, options.students)
        ours = timed(f"learnbounds homework grade {name} submitted --course course", folder)
        print(f"learnbounds: {ours:.1f} s for {options.students} submissions", flush=True)
        proof = [x.name for x in read_master(MASTERS / f"{name}.ipynb").questions if x.by_hand][-1]
        rows = "".join(f"s{n:03},0,Mind $\\mu$\n" for n in range(options.students))
        (folder / "marks.csv").write_text(f"id,{proof},comment\n{rows}", encoding="utf-8")
        again = timed(
            f"learnbounds homework grade {name} --course course --marks marks.csv", folder
        )
        print(f"Reading a mark for each: {again:.1f} s", flush=True)
        if options.ours_only:
            return
        stock = timed(f"nbgrader autograde {name}", folder)
        print(f"nbgrader: {stock:.1f} s. Ratio {ours / stock:.2f}")
        timed("nbgrader export", folder)
        questions = [x.name for x in read_master(MASTERS / f"{name}.ipynb").questions]
        marks = column(folder / "course" / "grades" / f"{name}.csv", "id", questions)
        if marks != column(folder / "grades.csv", "student_id", ["raw_score"]):
            sys.exit("The two graders gave different marks.")
        print(f"Both gave the same marks, {sum(marks.values()) / len(marks):.1f} on average.")


if __name__ == "__main__":
    main()
