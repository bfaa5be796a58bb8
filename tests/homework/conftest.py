import pytest

from learnbounds_tools.homework.sheets.roster import read_roster


@pytest.fixture
def roster(tmp_path):
    def read(text, *options):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv", *options)

    return read
