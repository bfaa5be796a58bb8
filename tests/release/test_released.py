"""What was released keeps working.

names.json lists every public name that a module of `learnbounds` defined at commit 05693c6, with
its signature, and book.zip is what `learnbounds init` copied there. Never regenerate either.
"""

import ast
import inspect
import json
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from books import ROOT, build

HERE = Path(__file__).parent
NAMES = json.loads((HERE / "names.json").read_bytes())
BOOK = ZipFile(HERE / "book.zip")
NOTEBOOKS = [name for name in BOOK.namelist() if name.endswith(".ipynb")]


def signatures(function):
    """As it is now, and without each run of optional parameters at its end."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # an exception with no constructor of its own
        return ["()"]
    kept = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    found = [str(inspect.Signature(kept))]
    while kept and kept.pop().default is not inspect.Parameter.empty:
        found.append(str(inspect.Signature(kept)))
    return found


def code_of(name):
    cells = json.loads(BOOK.read(name))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@pytest.mark.parametrize("path", NAMES)
def test_every_released_name_imports_from_its_path_and_takes_its_arguments(path):
    module = import_module(path)
    for name, signature in NAMES[path].items():
        thing = reduce(getattr, name.split("."), module)
        assert signature is None or signature in signatures(thing), name


def test_only_an_optional_parameter_at_the_end_leaves_a_signature_unbroken():
    assert "(a, b=1)" in signatures(lambda a, b=1, *, c=2: 0)
    for changed in (lambda a, b=2: 0, lambda a, c=0, b=1: 0, lambda a, b=1, *, c: 0):
        assert "(a, b=1)" not in signatures(changed)


def test_a_module_is_still_an_attribute_of_its_package():
    program = (
        "import learnbounds, learnbounds.proof\n"
        "assert learnbounds.balls.LinearBall is learnbounds.LinearBall\n"
        "assert learnbounds.proof.terms.Var is learnbounds.proof.Var\n"
        "from learnbounds.proof.kernel import *\n"
        "print(MAX_INSTANCES)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"64"]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_what_a_released_notebook_imports_is_there(name):
    statements = ast.parse("\n".join(code_of(name))).body
    imports = [x for x in statements if isinstance(x, ast.Import | ast.ImportFrom)]
    namespace = {}
    exec(compile(ast.Module(imports, []), name, "exec"), namespace)
    assert "Proof" in namespace


@pytest.mark.parametrize("name", ["01-bayes-classifier", "write-your-own-proof"])
def test_a_released_chapter_runs(name):
    namespace = {}
    for code in code_of(f"notebooks/{name}.ipynb"):
        exec(code, namespace)
    assert namespace["proof"].steps


@pytest.mark.slow
def test_a_released_copy_of_the_book_builds_with_all_its_pages_and_results(tmp_path, site):
    BOOK.extractall(tmp_path)
    run = build(tmp_path)
    assert run.returncode == 0, run.stderr
    old = tmp_path / "_build" / "html"
    statuses = [entry["status"] for entry in json.loads((old / "ledger.json").read_bytes())]
    assert (len(statuses), statuses.count("proved")) == (96, 94)
    addresses = [page.relative_to(old) for page in old.glob("[!_]*/*.html")]
    assert len(addresses) == 21
    assert [address for address in addresses if not (site / address).is_file()] == []
    for address in addresses:
        assert anchors(old / address) - anchors(site / address) == set(), address
    # Its prose has the first numbers, so its results keep them.
    page = (old / "notebooks" / "02-markov-to-hoeffding.html").read_text(encoding="utf-8")
    assert '#result-hoeffding">Theorem 2.9<' in page


def anchors(path):
    """Those of a page's sections, terms and results."""
    found = BeautifulSoup(path.read_bytes(), "html.parser").article.select("[id]")
    return {x["id"] for x in found if not re.match(r"id\d|proof-|equation-", x["id"])}


@pytest.mark.parametrize(("copy", "number"), [("released", "2.9"), ("present", "2.12")])
def test_a_notebook_gets_the_numbers_of_the_book_that_it_lies_in(
    tmp_path, monkeypatch, copy, number
):
    monkeypatch.delenv("LEARNBOUNDS_NUMBERING", raising=False)  # the editor's tests set it
    config = BOOK.read("_config.yml") if copy == "released" else (ROOT / "_config.yml").read_bytes()
    (tmp_path / "_config.yml").write_bytes(config)
    (tmp_path / "notebooks").mkdir()
    program = "from learnbounds.statements.tails import hoeffding; print(hoeffding.number)"
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path / "notebooks")
    assert said.split() == [number.encode()]
