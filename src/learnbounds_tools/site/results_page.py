"""The ledger as a reader sees it: a sentence, a table for each chapter, and a picture."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from html import escape
from importlib import import_module
from itertools import groupby
from pkgutil import iter_modules

from learnbounds import statements
from learnbounds.proof import Theorem
from learnbounds.proof.typeset.markdown import table_cell

from .ledger import BoxedResult

ROW, ARCS, WORDS = 19, 190, 170


def summary(results: Mapping[str, BoxedResult]) -> str:
    statuses = Counter(result.status for result in results.values())
    steps = sum(sum(result.steps.values()) for result in results.values())
    tally = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    return f"The book has **{len(results)} boxed results**, in {steps} steps: {tally}."


def tables(results: Mapping[str, BoxedResult]) -> str:
    parts, python = [], _python_names()
    for chapter, group in groupby(results.values(), key=lambda result: result.chapter):
        parts.append(f"\n### Chapter {chapter}\n\n| Result | Status | Steps | Cites |\n|-|-|-|-|")
        for result in group:
            cites = ", ".join(results[label].name for label in result.cites)
            name, steps = (
                table_cell(result.heading) + python.get(result.label, ""),
                sum(result.steps.values()),
            )
            parts.append(f"| {name} | {result.status} | {steps} | {cites} |")
    return "\n".join(parts)


def _python_names() -> dict[str, str]:
    """For each label, the name under which a reader's own proof can cite the result."""
    names: dict[str, str] = {}
    for found in iter_modules(statements.__path__):
        for name, thing in vars(import_module(f"{statements.__name__}.{found.name}")).items():
            if isinstance(thing, Theorem):
                names[thing.label] = f"<br>`{found.name}.{name}`"
    return names


def picture(results: Mapping[str, BoxedResult]) -> str:
    """An arc diagram, which stays legible on a phone however many results there are."""
    rows = {label: ROW * (n + 1) for n, label in enumerate(results)}
    height, shapes = ROW * (len(rows) + 1), []
    for label, result in results.items():
        y, arcs = rows[label], []
        for cited in result.cites:
            bend = ARCS - 10 - (ARCS - 10) * 1.3 * (abs(y - rows[cited]) / height) ** 0.6
            arcs.append(
                f'<path d="M{ARCS - 4} {rows[cited]} C{bend:.0f} {rows[cited]} {bend:.0f} {y} '
                f'{ARCS - 5} {y}" marker-end="url(#arrow)"/>'
            )
        words = escape(f"{result.name.split()[-1]} {label}")
        dot = f'<circle cx="{ARCS}" cy="{y}" r="3"/>'
        shapes.append(f'<g>{"".join(arcs)}{dot}<text x="{ARCS + 8}" y="{y + 4}">{words}</text></g>')
    return (
        f'<div><svg class="dependencies" viewBox="0 0 {ARCS + WORDS + 30} {height}" role="img" '
        'aria-label="The results in order, with an arc for each citation in the tables above">'
        '<marker id="arrow" markerWidth="6" markerHeight="6" refX="6" refY="3" orient="auto">'
        f'<polygon points="0 0 6 3 0 6"/></marker>{"".join(shapes)}</svg></div>'
    )
