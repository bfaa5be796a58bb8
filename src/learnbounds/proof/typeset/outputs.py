"""Theorems, definitions and derivations as notebook outputs.

Each output is plain Markdown, which any notebook viewer can show. Its metadata holds the same
content as a record, from which the site is typeset and the ledger is written.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..trusted.claims import Theorem
from ..trusted.status import Derivation, Status, Step
from ..trusted.substitution import Notation
from ..trusted.terms import TRUTH, Term
from .markdown import inline
from .printer import BREAK, SYMBOLS, breakable, require_distinct_names
from .wording import listed, preamble, supposing

Bundle = tuple[dict[str, str], dict[str, Any]]


@dataclass(frozen=True)
class Output:
    bundle: Bundle

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return self.bundle


def _bundle(markdown: str, record: dict[str, Any]) -> Bundle:
    markdown = markdown.replace(BREAK, "")
    return {"text/markdown": markdown, "text/plain": markdown}, {"learnbounds": record}


def _shown(tex: str) -> str:
    return rf"$\displaystyle {tex}$"


def definitions(*notations: Notation) -> Output:
    """Display what each notation means, typeset from the object that the checker unfolds."""
    lines = []
    for notation in notations:
        means = r"\;\text{ means }\;" if notation.body.sort == TRUTH else "="
        lines.append(
            f"{breakable(notation(*notation.params))} {BREAK}{means} {breakable(notation.body)}"
        )
    markdown = "\n\n".join(f"$${line}$$" for line in lines)
    return Output(_bundle(markdown, {"type": "definitions", "lines": lines}))


def in_prose(theorem: Theorem) -> Output:
    """Declare that a result is argued in the text alone. The ledger lists it as "assumed"."""
    record = {"type": "prose", "label": theorem.label, "key": theorem.key}
    return Output(_bundle(f"*{theorem.name} is assumed: it is not checked by machine.*", record))


def refusal_output(markdown: str) -> Bundle:
    return _bundle(markdown, {"type": "refusal", "markdown": markdown})


def theorem_output(theorem: Theorem) -> Bundle:
    heading = theorem.name + (f" ({inline(theorem.title)})" if theorem.title else "")
    record = {
        "type": "theorem",
        "label": theorem.label,
        "key": theorem.key,
        "name": theorem.name,
        "heading": heading,
        "words": preamble(theorem),
        "conclusion": breakable(theorem.conclusion),
    }
    markdown = f"> **{heading}.** {record['words']}\n>\n> {_shown(record['conclusion'])}"
    return _bundle(markdown, record)


def _lines(steps: Sequence[Step]) -> Iterator[dict[str, Any]]:
    """One displayed line for each run of folded steps and the step that ends it."""
    run: list[Step] = []
    for n, step in enumerate(steps, start=1):
        run.append(step)
        if step.folded and n < len(steps):
            continue
        relations = {part.relation for part in run}
        relation = next(name for name in ("<", ">", "<=", ">=", "==") if name in relations)
        asides = [x for part in run for x in part.cited() if isinstance(x, Derivation)]
        weakest = min(run + [x for aside in asides for x in aside.all_steps()], key=_strength)
        cites = [x for part in run for x in part.cited() if isinstance(x, Theorem)]
        cites += [x for aside in asides for x in aside.cites]
        yield {
            "tex": f"{SYMBOLS[relation]} {breakable(step.term)}",
            "why": inline("; ".join(part.why for part in run if part.why)) or _default_why(run),
            "status": weakest.status.name,
            "models": weakest.models,
            "steps": len(run),
            "cites": list(map(_citation, dict.fromkeys(cites))),
        }
        run = []


def _citation(theorem: Theorem) -> dict[str, str]:
    return {"label": theorem.label, "key": theorem.key}


def _strength(step: Step) -> tuple[Status, int]:
    return step.status, step.models


def _default_why(run: list[Step]) -> str:
    names = [f"`{name}`" for step in run for name in step.rules()]
    names += [getattr(x, "name", "an earlier derivation") for step in run for x in step.cited()]
    if names:
        return "by " + listed(list(dict.fromkeys(names)))
    return "by algebra" if all(step.status == Status.proved for step in run) else "no reason given"


def _cited(theorem: Theorem) -> str:
    return (
        theorem.name if theorem.number else f"“{inline(theorem.label)}”, which is not proved here"
    )


def status_words(status: str, models: int) -> str:
    return f"checked on {models} models" if status == "checked" else status


def derivation_output(
    start: Term, given: Sequence[Term], steps: Sequence[Step], finished: Derivation | None
) -> Bundle:
    require_distinct_names([*given, start, *(step.term for step in steps)])
    record: dict[str, Any] = {"type": "derivation", "start": breakable(start), "label": None}
    record["lines"] = list(_lines(steps))
    cited = {claim["label"] + claim["key"]: claim for x in record["lines"] for claim in x["cites"]}
    record["cites"] = list(cited.values())
    record["finished"] = finished is not None
    opening, closing = supposing(given), "*This derivation is not finished.*"
    if finished is not None:
        counted = [step.status for step in finished.all_steps()]
        record["status"] = finished.status
        record["steps"] = {status.name: counted.count(status) for status in reversed(Status)}
        if finished.theorem is not None:
            record.update(label=finished.theorem.label, key=finished.theorem.key)
            opening = ""  # its box has the hypotheses
        names = listed([_cited(x) for x in finished.cites])
        closing = f"**{finished.status.capitalize()}**" + (f", given {names}." if names else ".")
    record["opening"] = opening
    lines = [
        f"&emsp;{_shown(line['tex'])}  \n&emsp;&emsp;&emsp;<small>{line['why']} "
        f"**[{status_words(line['status'], line['models'])}]**</small>"
        for line in record["lines"]
    ]
    markdown = "\n\n".join(filter(None, [opening, _shown(record["start"]), *lines, closing]))
    return _bundle(markdown, record)
