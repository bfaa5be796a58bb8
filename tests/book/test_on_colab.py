"""The first cell and the package in a real kernel, in an environment with Colab's versions."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from books import ROOT, notebook
from learnbounds import __version__
from learnbounds_tools.common.install import install_hint
from learnbounds_tools.common.wheel import WHEEL, wheel

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("colab"),
    pytest.mark.skipif(sys.version_info >= (3, 14), reason="Colab's numpy has no wheel for it"),
]
PINS = Path(__file__).with_name("colab.txt")
CELL = install_hint().source
VERSION = "import learnbounds; print(learnbounds.__version__)"
SLIDER = """
import ipywidgets
from learnbounds.display import axes, slider
slider(lambda n: axes(title=str(n)), "n", [1, 2], start=1, caption="A plot.", alt="A plot.")
control, picture = list(ipywidgets.Widget.widgets.values())[-1].children
before = picture.value
control.value = 1
assert picture.value != before
"""
FALSE_STEP = """
from learnbounds.notation import Rad, Rep, S
from learnbounds.proof import E, Proof
Proof(E[S](Rep(S))).le(E[S](Rad(S)))
"""


class Computer:
    """A virtual environment, in whose folder the notebooks and the wheel lie."""

    def __init__(self, folder):
        venv.create(folder, with_pip=True)
        self.folder = folder
        self.python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        # pip reads this "0" as --no-compile, which saves most of its time.
        self.variables |= {"PIP_COMPILE": "0", "IPYTHONDIR": str(folder / "ipython")}
        command = [self.python, "-m", "pip", "install", "--requirement", PINS]
        subprocess.run(command, env=self.variables, check=True)
        self.packages = next(folder.glob("[Ll]ib/**/site-packages"))
        (folder / WHEEL).write_bytes(wheel())

    def installed(self):
        return {path.name for path in self.packages.glob("*.dist-info")}

    def install(self, version, files):
        """A stand-in for another release, as pip would leave it."""
        info = f"learnbounds-{version}.dist-info"
        about = f"Metadata-Version: 2.1\nName: learnbounds\nVersion: {version}\n"
        files = {**files, f"{info}/METADATA": about, f"{info}/RECORD": ""}
        files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in files)
        for name, text in files.items():
            (self.packages / name).parent.mkdir(exist_ok=True)
            (self.packages / name).write_text(text, encoding="utf-8")

    def run(self, *sources, folder=None, **variables):
        """Each cell's outputs, in a new kernel."""
        manager = AsyncKernelManager()
        manager.kernel_spec.argv[0] = str(self.python)
        client = NotebookClient(notebook(*sources), km=manager, allow_errors=True)
        place = {"cwd": str(folder or self.folder), "env": self.variables | variables}
        return [cell.outputs for cell in client.execute(cleanup_kc=True, **place).cells[1:]]

    def said(self, *sources, **options):
        """Each cell's printed text, and its error's message."""
        cells = self.run(*sources, **options)
        return ["".join(x.get("text") or x.evalue for x in cell).strip() for cell in cells]


@pytest.fixture(scope="module")
def computer(tmp_path_factory):
    return Computer(tmp_path_factory.mktemp("colab"))


@pytest.fixture
def colab(computer):
    for path in list(computer.packages.glob("learnbounds*")):
        (shutil.rmtree if path.is_dir() else os.remove)(path)
    return computer


def test_the_first_cell_replaces_none_of_colabs_packages_and_the_book_then_runs(colab):
    before = colab.installed()
    tutorial = nbformat.read(ROOT / "notebooks" / "write-your-own-proof.ipynb", 4)
    code = [x.source for x in tutorial.cells if x.cell_type == "code"]
    *cells, slider, (shown, error) = colab.run(CELL, *code, SLIDER, FALSE_STEP)
    assert before < colab.installed()
    assert [x.evalue for cell in [*cells, slider] for x in cell if x.output_type == "error"] == []
    assert "application/vnd.jupyter.widget-view+json" in slider[0].data
    assert "The left side is $2/3$" in shown.data["text/markdown"]
    assert error.traceback == ["Refuted: Step 1 is false."]


def test_an_old_package_is_replaced_without_a_restart(colab):
    colab.install("0.1.0", {"learnbounds/__init__.py": ""})
    first, version, again = colab.said(CELL, VERSION, CELL)
    assert first.endswith("Go on to the next cell.") and (version, again) == (__version__, "")


def test_with_an_old_package_in_use_the_cell_asks_for_a_restart_until_there_is_one(colab):
    colab.install("0.1.0", {"learnbounds/__init__.py": ""})
    _, first, again = colab.said("import learnbounds", CELL, CELL)
    assert "Go on" not in first and first.endswith(again) and again.startswith("Restart the kernel")
    assert colab.said(CELL, VERSION) == ["", __version__]


def test_a_newer_package_is_kept(colab):
    # As text, "0.100.0" would come before "0.3.0".
    colab.install("0.100.0", {"learnbounds/__init__.py": '__version__ = "0.100.0"'})
    assert colab.said(CELL, VERSION) == ["", "0.100.0"]


def test_an_editable_clone_is_kept_though_pip_recorded_an_old_version(colab):
    colab.install("0.1.0", {"learnbounds.pth": str(ROOT / "src")})
    where = "import learnbounds; print(learnbounds.__path__[0])"
    assert colab.said(CELL, where) == ["", str(ROOT / "src" / "learnbounds")]


def test_without_the_wheel_the_cell_says_where_to_put_it_and_then_works(colab, tmp_path):
    (tmp_path / "learnbounds").mkdir()  # a student's folder, which Python takes for a package
    fetch = f"import shutil; shutil.copy({str(colab.folder / WHEEL)!r}, '.');"
    failed, _, _, version = colab.said(CELL, fetch, CELL, VERSION, folder=tmp_path)
    assert "put it beside" in failed and "Go on" not in failed and version == __version__


def test_a_package_is_found_in_a_user_folder_that_did_not_exist_at_start_up(colab, tmp_path):
    settings = colab.folder / "pyvenv.cfg"
    kept = shutil.copy(settings, tmp_path)
    # Only with this does a virtual environment have a user folder.
    settings.write_bytes(settings.read_bytes().replace(b"packages = false", b"packages = true"))
    try:
        where = "import learnbounds; print(learnbounds.__file__)"
        _, file = colab.said(CELL, where, PIP_USER="1", PYTHONUSERBASE=str(tmp_path / "user"))
    finally:
        shutil.copy(kept, settings)
    assert Path(file).is_relative_to(tmp_path / "user")
