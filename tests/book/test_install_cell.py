"""The first cell of every notebook that leaves the book."""

import json
from pathlib import Path

import pytest

from learnbounds_tools.common import install
from learnbounds_tools.common.install import SiteOffer, install_hint, is_install_cell

# The cells of earlier releases, as they were issued.
CELLS = json.loads(Path(__file__).with_name("install-cells.json").read_bytes()) | {
    "present": install_hint().source,
    "present, with an address": install_hint(SiteOffer("http://example.org:81/a%20b/")).source,
}


@pytest.mark.parametrize("release", CELLS)
def test_an_install_cell_is_recognized_whatever_an_editor_does_to_its_white_space(release):
    source = CELLS[release]
    assert is_install_cell(source), f"add {install._fingerprint(source)} to install._RELEASED"
    assert is_install_cell(source.replace("\n", " \r\n") + "\n")


def test_the_install_cell_of_another_version_is_recognized(monkeypatch):
    monkeypatch.setattr(install, "__version__", "1.12.3")
    monkeypatch.setattr(install, "WHEEL", "learnbounds-1.12.3-py3-none-any.whl")
    source = install_hint().source
    assert source != CELLS["present"] and is_install_cell(source)


@pytest.mark.parametrize("release", CELLS)
def test_an_install_cell_with_a_students_own_line_anywhere_is_not_recognized(release):
    lines = CELLS[release].splitlines()
    for place in range(len(lines) + 1):
        assert not is_install_cell("\n".join([*lines[:place], "x = 1", *lines[place:]]))


@pytest.mark.parametrize(
    "source", ["", "\ud800", "%pip install pandas", CELLS["present"].replace(".whl", ".whl pandas")]
)
def test_other_text_is_not_an_install_cell(source):
    assert not is_install_cell(source)
