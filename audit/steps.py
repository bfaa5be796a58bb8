"""Every step of every finished derivation in the chapters, the solutions included."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from learnbounds.proof import Derivation, Proof, Term
from learnbounds.proof.trusted.kernel import Reason
from learnbounds.proof.trusted.terms import Op

CHAPTERS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))


@dataclass(frozen=True)
class Step:
    place: str
    claim: Op
    given: tuple[Term, ...]
    reasons: tuple[Reason, ...]


def derivations(chapter: Path) -> list[Derivation]:
    """Run the statements of a chapter on which its derivations depend, and no simulation."""
    cells = json.loads(chapter.read_text(encoding="utf-8"))["cells"]
    source = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    finished: list[Derivation] = []
    qed = Proof.qed

    def recorded(*arguments: Any) -> Derivation:
        finished.append(qed(*arguments))
        return finished[-1]

    program = ast.Module(_needed(ast.parse(source).body), [])
    with patch.object(Proof, "qed", recorded):
        exec(compile(program, chapter.name, "exec"), {})
    return finished


def _needed(statements: list[ast.stmt]) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    wanted: set[str] = set()
    for statement in reversed(statements):
        nodes = list(ast.walk(statement))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = {
            name.id
            for node in nodes
            if isinstance(node, ast.comprehension)
            for name in ast.walk(node.target)
            if isinstance(name, ast.Name)
        }
        bound = {name.id for name in names if isinstance(name.ctx, ast.Store)} - local
        if isinstance(statement, ast.FunctionDef):
            local |= bound | {node.arg for node in nodes if isinstance(node, ast.arg)}
            bound = {statement.name}
        methods = [node for node in nodes if isinstance(node, ast.Attribute)]
        extended = {ast.unparse(node.value) for node in methods if hasattr(Proof, node.attr)}
        finishes = any(node.attr == "qed" for node in methods)
        imports = isinstance(statement, ast.Import | ast.ImportFrom)
        if imports or finishes or wanted & (bound | extended):
            kept.append(statement)
            wanted -= bound if isinstance(statement, ast.Assign) else set()
            wanted |= {name.id for name in names if isinstance(name.ctx, ast.Load)} - local
    return kept[::-1]


def steps(chapter: Path) -> Iterator[Step]:
    for derivation in derivations(chapter):
        name = derivation.theorem.label if derivation.theorem else "unnamed"
        left = derivation.conclusion.args[0]
        for n, step in enumerate(derivation.steps, start=1):
            claim, left = Op(step.relation, (left, step.term)), step.term
            place = f"chapter {int(chapter.name[:2])}, {name}, step {n}"
            yield Step(place, claim, derivation.given, step.reasons)
