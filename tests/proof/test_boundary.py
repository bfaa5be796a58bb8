"""The trusted code is what "What was checked" says it is."""

import ast
from pathlib import Path

from learnbounds import proof
from learnbounds_tools.trust_page import TRUSTED

NAMES = {name.removeprefix("../") for names in TRUSTED.values() for name in names}


def imported(name):
    tree = ast.parse((Path(proof.__file__).parent / f"{name}.py").read_text(encoding="utf-8"))
    return {x.module for x in ast.walk(tree) if isinstance(x, ast.ImportFrom) and x.level}


def test_the_trusted_code_leans_on_nothing_else():
    others = {name: imported(name) - NAMES for names in TRUSTED.values() for name in names}
    # A derivation asks the search whether to refuse a step. Captions need escaping.
    assert {name: found for name, found in others.items() if found} == {
        "derivation": {"errors", "models", "search"},
        "outputs": {"markdown"},
    }


def test_exact_evaluation_shares_no_reasoning_with_the_prover():
    reasoning = {"normal", "sequences", "scalar", "rules", "kernel"}
    assert not reasoning & (imported("models") | imported("search") | imported("repair"))
