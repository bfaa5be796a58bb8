"""Small changes to a proof, each made by one click, and most of which make it false."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from learnbounds.proof import Derivation, Proof, ProofError, latex
from learnbounds.proof.trusted.kernel import MIRROR
from learnbounds.proof.trusted.status import Step
from learnbounds.proof.trusted.terms import App, Bind, Const, Op, Term, children, unfold
from learnbounds.proof.typeset.printer import SYMBOLS

Change = Callable[[Term], Iterator[Term]]


@dataclass(frozen=True)
class Breakage:
    # What was changed, in Markdown, and how to put the changed proof to the checker.
    words: str
    check: Callable[[], Derivation]


def everywhere(change: Change, term: Term, *, unfolding: bool = True) -> Iterator[Term]:
    """The term with the change made in one place; with `unfolding`, inside abbreviations too."""
    term = unfold(term) if unfolding else term
    yield from change(term)
    for n, child in enumerate(parts := children(term)):
        for new in everywhere(change, child, unfolding=unfolding):
            args = (*parts[:n], new, *parts[n + 1 :])
            with suppress(TypeError):  # such as 7/8 for an index
                if isinstance(term, Bind):
                    yield replace(term, body=new)
                elif isinstance(term, Op | App):
                    yield replace(term, args=args)


def _replayed(start: Term, given: Sequence[Term], steps: Sequence[Step]) -> Derivation:
    proof = Proof(start, given)
    for step in steps:
        try:
            proof.step(step.relation, step.term, by=step.reasons, why=step.why, fold=step.folded)
        except ProofError as error:
            # The reader sees lines, and the checker counts folded steps too.
            name = f"Step {len(proof.steps) + 1}"
            raise ProofError(error.markdown.replace(name, "This step", 1)) from None
    return proof.qed()


def _lines(proof: Proof) -> Iterator[tuple[int, Term, Step]]:
    """Each displayed step, from the last, with its number on the page and the term before it."""
    lefts = [proof.start, *(step.term for step in proof.steps)]
    shown = [
        (left, step) for left, step in zip(lefts, proof.steps, strict=False) if not step.folded
    ]
    yield from ((n, *line) for n, line in reversed(list(enumerate(shown, start=1))))


def reversals(proof: Proof) -> Iterator[Breakage]:
    """The inequalities first. An equation reads the same both ways, so it is made strict."""
    for n, left, step in sorted(_lines(proof), key=lambda line: line[2].relation == "=="):
        relation = "<" if step.relation == "==" else MIRROR[step.relation]
        words = f"Step {n} now has ${SYMBOLS[relation]}$ in place of ${SYMBOLS[step.relation]}$."
        changed = replace(step, relation=relation, why="")
        yield Breakage(words, partial(_replayed, left, proof.given, [changed]))


def constants(proof: Proof) -> Iterator[Breakage]:
    """Each number on a line is halved, and then doubled; and so is each whole line."""
    seen: list[Fraction] = []

    def scaled(factor: Fraction, term: Term) -> Iterator[Term]:
        if isinstance(term, Const):
            seen.append(term.value)
            yield Const(term.value * factor or factor)

    for factor in (Fraction(1, 2), Fraction(2)):
        for n, left, step in _lines(proof):
            changes = everywhere(partial(scaled, factor), step.term, unfolding=False)
            for term in changes:
                old, new = (latex(Const(x)) for x in (seen[-1], seen[-1] * factor or factor))
                words = f"Step {n} now has ${new}$ in place of ${old}$."
                changed = replace(step, term=term, why="")
                yield Breakage(words, partial(_replayed, left, proof.given, [changed]))
    for factor in (Fraction(1, 2), Fraction(2)):
        for n, left, step in _lines(proof):
            changed = replace(step, term=factor * step.term, why="")
            words = f"Step {n} now has a factor ${latex(Const(factor))}$."
            yield Breakage(words, partial(_replayed, left, proof.given, [changed]))


def omissions(proof: Proof) -> Iterator[Breakage]:
    for hypothesis in proof.given:
        fewer = [x for x in proof.given if x != hypothesis]
        words = f"The proof no longer assumes ${latex(hypothesis)}$."
        yield Breakage(words, partial(_replayed, proof.start, fewer, proof.steps))


# Each kind, and what to say if a proof offers none.
BREAKAGES = {
    "reverse": (reversals, "There is no step to reverse."),
    "constant": (constants, "There is no step with a constant."),
    "hypothesis": (omissions, "This proof has no hypothesis to drop."),
}
