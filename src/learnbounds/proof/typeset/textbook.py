"""A statement as a textbook would put it. Every word is made from the checked statement."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..trusted.claims import Theorem, names_in
from ..trusted.substitution import Use
from ..trusted.terms import Bind, Op, Space, Term, Var
from .phrases import fitting
from .printer import BREAK, breakable, is_choice, is_quantified, latex, ranging
from .scopes import as_printed
from .standing import goes_without_saying, without_range
from .wording import conventions, listed, objects, unconstrained

_OUTCOME = (
    r"_\{\\omega \\sim Q\}|\(\\omega\)"
    rf"|( {re.escape(BREAK)}\\text\{{ for all \}}|,| \\text\{{ and \}}) \\omega(?=\$)"
)


def worded(theorem: Theorem) -> tuple[str, str]:
    """The words of the box, and the formula that ends it."""
    opening = _hypotheses(theorem)
    # "Real" comes last, where it cannot be read as said of the others too.
    free = sorted(unconstrained(theorem), key=lambda words: words.startswith("real"))
    general = listed([without_range(x) for x in free])
    reading, claim = _reading(theorem.conclusion)
    # Whatever is fixed before the draw is named before the probability.
    each = "each fixed" if reading else "all"
    lead = ", ".join(filter(None, [general and f"for {each} {general}", reading]))
    if lead:
        ending = "" if lead.endswith(" has") else ","
        lead = f"Then, {lead}{ending}" if opening else f"{lead[0].upper()}{lead[1:]}{ending}"
    box = f"{opening} {lead or 'Then' * bool(opening)}".strip(), f"{breakable(claim)}."
    words, formula = (re.sub(_OUTCOME, "", part) for part in box)
    # A random variable is written without its outcome, if the outcome then appears nowhere.
    return box if r"\omega" in words + formula else (words, formula)


def _hypotheses(theorem: Theorem) -> str:
    introduced = objects(theorem)
    subjects = [*(subject for subject, _ in introduced), *names_in([theorem.conclusion])]
    phrases = list(fitting(theorem, subjects))
    covered = {x for known in phrases for x in (*known.claims, *known.introduces)}
    rest = [words for x, words in introduced if x not in covered and not goes_without_saying(words)]
    lets = [known.words for known in phrases if not known.claims]
    lets += [f"let {listed(rest)}"] * bool(rest)
    clauses: list[str] = []
    runs_on = False
    for claim in theorem.given:
        if claim in covered:
            for words in (known.words for known in phrases if known.claims[:1] == (claim,)):
                (lets if words.startswith("let ") else clauses).append(words)
                runs_on |= not words.startswith("let ")
        elif not goes_without_saying(formula := f"${breakable(claim)}$"):
            clauses.append(formula)
            runs_on |= is_quantified(claim) or is_choice(claim)
    sentences = [
        f"L{_joined(lets, '')[1:]}." if lets else "",
        conventions([*theorem.given, theorem.conclusion]),
        f"Suppose that {_joined(clauses, 'that ') if runs_on else listed(clauses)}."
        * bool(clauses),
    ]
    return " ".join(filter(None, sentences))


def _joined(clauses: Sequence[str], word: str) -> str:
    return f", and {word}".join(filter(None, [f", {word}".join(clauses[:-1]), *clauses[-1:]]))


def _under(kind: str, term: Term) -> tuple[list[Var], Term]:
    variables = []
    while isinstance(term := as_printed(term), Bind) and term.kind == kind:
        variables.append(term.var)
        term = term.body
    return variables, term


def _reading(claim: Op) -> tuple[str, Term]:
    """A bound that holds with high probability, as the words that say so and the bound itself."""
    (drawn, body), level = _under("E", claim.args[0]), claim.args[1]
    if not (drawn and isinstance(body, Op) and body.name == "ind"):
        return "", claim
    event = as_printed(body.args[0])
    if claim.name == "<=" and latex(level) == r"\delta" and getattr(event, "name", "") == ">":
        assert isinstance(event, Op)
        event, level = Op("<=", event.args), 1 - level
    elif claim.name != ">=" or not re.match(r"1 - (?!.*\\mathbb)", latex(level)):
        return "", claim
    words = f"with probability at least ${latex(level)}$"
    if [var.tex for var in drawn] not in (["S"], [r"\omega"]):
        words += " over " + listed([f"${var.tex}$" for var in drawn])
    members, event = _under("all", event)
    named = [
        rf"${x.tex} \in {x.sort.tex}$" if isinstance(x.sort, Space) else f"${ranging(x)}$"
        for x in members
    ]
    if len(members) == 1 and isinstance(members[0].sort, Space):
        words += f", every {named[0]} has"
    elif members:
        words += f", for all {listed(named)} at once"
    return words, _solved(event)


def _solved(bound: Term) -> Term:
    """A bound on the difference of two risks, as a bound on the first."""
    match bound:
        case Op("<=", (Op("add", (Use() as risk, Op("neg", (Use() as other,)))), slack)):
            return Op("<=", (risk, Op("add", (other, *_summands(slack)))))
    return bound


def _summands(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Op) and term.name == "add":
        return (*_summands(term.args[0]), *term.args[1:])
    return (term,)
