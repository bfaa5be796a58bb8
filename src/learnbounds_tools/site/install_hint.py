"""The first cell of every notebook that leaves the book."""

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell

_SOURCE = """\
# This notebook needs the package learnbounds, which is not on PyPI.
from importlib.util import find_spec

if find_spec("learnbounds") is None:
    raise ModuleNotFoundError(
        "Install learnbounds from a clone of the book's repository, or from "
        "its git URL. Run one of these in a cell, then restart the kernel:\\n"
        "  %pip install path/to/the/clone\\n"
        "  %pip install git+URL\\n"
        "Do not install it by name: it is not on PyPI."
    )"""


def install_hint() -> NotebookNode:
    folded = from_dict({"jupyter": {"source_hidden": True}})
    cell: NotebookNode = new_code_cell(_SOURCE, id="install-hint", metadata=folded)
    return cell
