"""An autograder for Gradescope: the command that packs it, and the program that it runs there."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from ...common.files import write
from ...common.wheel import WHEEL, wheel, zipped
from .. import HomeworkError
from ..grading.autograde import Grader
from ..grading.rebuild import rebuild
from ..grading.sandbox import Sandbox, as_user, find_sandbox
from ..grading.workers import Limits
from ..inbox.files import list_uploads
from ..masters.master import Master
from ..masters.owners import is_owner
from ..records.course import released
from ..records.results import Result
from ..records.storage import digest, encoded, load, locked
from ..reports.feedback import OTHER_NUMBERS, about_owner
from ..sheets.roster import Student, fold, identifiers

NOBODY = 65534
_SETUP = f"""#!/usr/bin/env bash
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
python=python3
if ! $python -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
  $python -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y $python $python-venv
fi
$python -m venv "$here/../venv"
"$here/../venv/bin/pip" install --quiet "$here/{WHEEL}[instructor]"
"""
_RUN = f"""#!/usr/bin/env bash
PATH="$PWD/venv/bin:$PATH" exec python3 -m {__package__}.gradescope
"""


@dataclass
class _Package:
    """It has each student's numbers, and not the secret from which they were drawn."""

    name: str
    master: dict[str, Any]
    template: dict[str, Any]
    files: dict[str, str]
    earlier: list[str]
    students: list[Student]
    # By id, or under "" if everyone has the same.
    numbers: dict[str, dict[str, str]]


def pack(name: str, course: Path) -> None:
    """`learnbounds homework gradescope`."""
    released(course, name)
    with locked(course):
        assignment = released(course, name)
    master, ids = assignment.master, list(assignment.students) if assignment.personal else [""]
    package = _Package(
        name,
        master.notebook,
        master.template,
        {path: digest(data) for path, data in master.files.items()},
        sorted(master.earlier),
        list(assignment.students.values()) if assignment.personal else [],
        {student: assignment.numbers(student) for student in ids},
    )
    scripts = {"setup.sh": _SETUP.encode(), "run_autograder": _RUN.encode()}
    files = {**scripts, WHEEL: wheel(), "package.json": encoded(package)}
    files |= {f"files/{digest(data)}": data for data in master.files.values()}
    path = course / "gradescope" / f"{name}.zip"
    write(path, zipped(files, programs=scripts), mode=0o600)
    points = sum((x.points for x in master.questions if not x.by_hand), Fraction(0))
    print(f"Autograder, for {float(points):g} points: {path}")
    print("It holds the solutions, so upload it only as the autograder.")
    if lacking := [x.id for x in package.students if "@" not in "".join(identifiers(x))]:
        print(
            f"Warning: Gradescope may give only an email address, and the roster has none for "
            f"{len(lacking)}, such as {lacking[0]}. Add them, release again, and repeat this."
        )
    if by_hand := [x.name for x in master.questions if x.by_hand]:
        print(f"It does not mark {', '.join(by_hand)}.")


def main() -> None:
    """Gradescope runs this in /autograder, once for each submission."""
    package = load(Path("source/package.json"), _Package)
    files = {x: Path("source/files", version).read_bytes() for x, version in package.files.items()}
    master = Master(package.name, package.master, package.template, files)
    master = replace(master, earlier=frozenset(package.earlier))
    Path("results").mkdir(exist_ok=True)
    with open("results/results.json", "w", encoding="utf-8") as file:
        try:
            student = _student(package)
            numbers = package.numbers[student]
            name, data = _notebook(master, numbers)
        except HomeworkError as error:
            report: dict[str, Any] = {"score": 0, "output": f"Nothing was graded: {error}."}
        else:
            result = Grader(master, _sandbox(), Limits()).grade(data, numbers)
            report = _report(master, student, name, result)
        json.dump(report | {"stdout_visibility": "hidden"}, file)


def _student(package: _Package) -> str:
    if "" in package.numbers:
        return ""
    users = json.loads(Path("submission_metadata.json").read_bytes())["users"]
    if len(users) > 1:
        raise HomeworkError("each student has their own numbers, so hand in alone")
    names = {fold(str(user.get(key) or "").strip()) for user in users for key in ("sid", "email")}
    found = [student.id for student in package.students if names & identifiers(student)]
    if len(found) != 1:
        raise HomeworkError(
            "your id and email address on Gradescope are not those of one student on the class "
            "list. Please tell your instructor, who can mend that and grade this again"
        )
    return found[0]


def _notebook(master: Master, numbers: dict[str, str]) -> tuple[str, bytes]:
    """Of several notebooks, the one with answers in it, and then the one with the right name."""
    found: dict[tuple[int, bool, bytes], str] = {}
    for upload in (x for x in list_uploads(Path("submission")) if x.is_notebook):
        effort, data = -1, upload.read()
        with suppress(HomeworkError):
            effort = rebuild(data, master, numbers).effort
        found[effort, upload.parts[-1] == f"{master.name}.ipynb", data] = upload.parts[-1]
    ranked = sorted(found, reverse=True)
    if not ranked or (ranked[1:] and ranked[0][:2] == ranked[1][:2]):
        raise HomeworkError(f"hand in one notebook, {master.name}.ipynb")
    return found[ranked[0]], ranked[0][2]


def _sandbox() -> Sandbox:
    """A container may allow no sandbox. Another user cannot open the package or the results."""
    with suppress(HomeworkError):
        return find_sandbox([Path("source"), Path("results")])
    for folder in ("source", "results"):
        os.chmod(folder, 0o700)
    return as_user(NOBODY)


def _report(master: Master, student: str, name: str, result: Result) -> dict[str, Any]:
    """Marks and hints wait until the grades are published, so that no test can be probed."""
    if result.trouble == "not graded":  # no fault of the student's, so no score at all
        sys.exit(result.cause)
    tests = list[dict[str, Any]]()
    for question in (x for x in master.questions if not x.by_hand):
        test = {"name": question.name, "max_score": float(question.points)}
        test |= {"output": result.remark(question.name), "visibility": "after_published"}
        if (points := result.points(question)) is None:
            tests.append(test | {"output": test["output"] or "there is no automatic mark"})
        else:
            tests.append(test | {"score": float(points)})
    output = f"{result.trouble}: {result.cause}." if result.trouble else f"“{name}” was run."
    if student and not is_owner(result.owner, student):
        output += f" {about_owner(result.owner or '', student)}"
    elif result.numbers_differ:
        output += f" {OTHER_NUMBERS}"
    return {"score": sum(x.get("score", 0) for x in tests), "output": output, "tests": tests}


if __name__ == "__main__":
    main()
