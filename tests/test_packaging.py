import re
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LOCK = (ROOT / "requirements.txt").read_text(encoding="utf-8")
DECLARED = [
    line
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    for line in group
    if not line.startswith("learnbounds")
]


def disagreements(declared, lock):
    pins, direct = {}, set()
    for line in lock.splitlines():
        text, _, origin = line.partition("#")
        pin = Requirement(text)
        (exact,) = pin.specifier
        assert exact.operator == "==" and pin.url is None
        pins.setdefault(canonicalize_name(pin.name), []).append(exact.version)
        if "pyproject.toml" in origin:
            direct.add(canonicalize_name(pin.name))
    wanted = {canonicalize_name(x.name): x.specifier for x in map(Requirement, declared)}
    unmet = {name for name in wanted if not all(v in wanted[name] for v in pins.get(name, []))}
    return unmet | (direct ^ set(wanted))


def test_the_lock_agrees_with_pyproject():
    assert disagreements(DECLARED, LOCK) == set()


@pytest.mark.parametrize(
    ("declared", "culprit"),
    [
        ([*DECLARED, "leftpad"], "leftpad"),
        ([x for x in DECLARED if not x.startswith("scipy")], "scipy"),
        ([re.sub("numpy.*", "numpy<2", x) for x in DECLARED], "numpy"),
    ],
)
def test_an_added_removed_or_narrowed_dependency_disagrees_with_the_lock(declared, culprit):
    assert disagreements(declared, LOCK) == {culprit}


def test_the_lock_names_no_host():
    assert "://" not in LOCK


def test_a_students_install_pulls_in_neither_sphinx_nor_nbgrader():
    lines = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["lab"]]
    wanted, found = list(map(Requirement, lines)), set()
    for requirement in wanted:
        if (name := canonicalize_name(requirement.name)) not in found:
            found.add(name)
            below = map(Requirement, requires(name) or [])
            wanted += [x for x in below if not x.marker or x.marker.evaluate({"extra": ""})]
    assert "tornado" in found
    assert not found & {"sphinx", "nbgrader", "jupyter-book"}
