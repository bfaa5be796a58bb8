import re
import tomllib
from email import message_from_bytes
from importlib.metadata import requires
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from learnbounds import __version__
from learnbounds_tools.common.wheel import WHEEL, wheel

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


def test_the_changelog_starts_with_this_version_and_no_earlier_release_has_it():
    text = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    top, *earlier = re.findall(r"^## (\d+\.\d+\.\d+)(?: |$)", text, re.MULTILINE)
    assert top == __version__
    assert all(Version(x) < Version(top) for x in earlier)


def test_the_sdist_holds_the_changelog():
    files = SdistBuilder(str(ROOT)).recurse_included_files()
    assert "CHANGELOG.md" in {x.distribution_path for x in files}


def test_a_clones_wheel_says_what_the_build_tool_would_whatever_pip_recorded(tmp_path, monkeypatch):
    def facts(archive):
        info = f"learnbounds-{__version__}.dist-info"
        fields = message_from_bytes(archive.read(f"{info}/METADATA")).items()
        skipped = {"Metadata-Version", "Description-Content-Type"}
        return (
            {
                (k, Requirement(v) if k == "Requires-Dist" else v)
                for k, v in fields
                if k not in skipped
            },
            [archive.read(f"{info}/{x}").split() for x in ("entry_points.txt", "licenses/LICENSE")],
        )

    monkeypatch.delattr("learnbounds_tools.common.wheel.distribution")
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    assert Path(built).name == WHEEL
    with ZipFile(built) as theirs:
        assert facts(ZipFile(BytesIO(wheel()))) == facts(theirs)


def test_every_dependency_but_z3_is_met_by_colabs_own_version():
    lines = (ROOT / "tests" / "book" / "colab.txt").read_text(encoding="utf-8").splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    needed = map(Requirement, PROJECT["dependencies"])
    unmet = [x.name for x in needed if x.name not in colab or colab[x.name] not in x.specifier]
    assert unmet == ["z3-solver"]
