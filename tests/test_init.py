"""`learnbounds init`, from this editable install and from a wheel."""

import os
import subprocess
import sys
import zipfile

from books import CHAPTERS, ROOT
from learnbounds_tools.cli import main
from learnbounds_tools.site.reading import read_chapters, require_configuration


def files(folder):
    return {x.relative_to(folder): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def test_it_copies_a_whole_book_and_no_master(tmp_path):
    book = tmp_path / "my book"
    assert main(["init", str(book)]) == 0
    require_configuration(book)
    assert len(read_chapters(book)) == len(CHAPTERS) + 1
    assert all(data == (ROOT / name).read_bytes() for name, data in files(book).items())
    assert {x.name for x in book.iterdir()} == {
        "_config.yml",
        "_toc.yml",
        "book",
        "docs",
        "notebooks",
    }


def test_it_overwrites_nothing_and_restores_what_is_missing(tmp_path, capsys):
    main(["init", str(tmp_path)])
    (tmp_path / "_toc.yml").write_text("mine", encoding="utf-8")
    before = files(tmp_path)
    (tmp_path / "book" / "notation.md").unlink()
    assert main(["init", str(tmp_path)]) == 0
    assert files(tmp_path) == before
    assert f"Kept your own {tmp_path / '_toc.yml'}\nWrote 1 " in capsys.readouterr().out


def test_a_file_in_place_of_the_folder_is_named(tmp_path, capsys):
    (path := tmp_path / "notes").write_text("mine", encoding="utf-8")
    assert main(["init", str(path)]) == 1
    assert str(path) in capsys.readouterr().err and path.read_text(encoding="utf-8") == "mine"


def test_a_wheel_made_from_the_sdist_gives_the_same_sources(tmp_path):
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path / "installed")
    program = "import learnbounds_tools.cli as c; print(c.__file__); c.main(['init', 'packed'])"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment)
    assert said.decode().startswith(str(tmp_path))
    main(["init", str(tmp_path / "editable")])
    assert files(tmp_path / "packed") == files(tmp_path / "editable")
