"""How far a derivation has come. Only steps that are proved again, from allowed results, count."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from ..proof import Derivation, Eq, ProofError, Term, Theorem
from ..proof.replay import Chain, Cited, Split, replay
from ..proof.tactics.shapes import has_binder
from ..proof.trusted.claims import Citation
from ..proof.trusted.kernel import Kernel
from ..proof.trusted.status import flatten, ruling
from ..proof.trusted.terms import Op, op


def progress(
    chain: Chain, goal: Theorem, allowed: Sequence[Theorem], via: Sequence[Term]
) -> Fraction:
    """The share of the way that an unfinished derivation covers. It is always less than 1.

    The way leads from the goal's left side, through the terms `via`, to its right side. A stretch
    of it is covered if the proved steps give its inequality. One that needs no help counts only if
    they name both its ends. So steps that lead nowhere add nothing, however many they are.
    If they only quote an allowed result, they too must name both ends.
    """
    stops = [goal.conclusion.args[0], *via, goal.conclusion.args[1]]
    relation = goal.conclusion.name[0] + "="
    proved, covered = tuple(_proved_steps(chain, goal, allowed)), set[int]()
    sides = {side for step in proved for side in step.args}
    named = [any(_gives((), Eq(side, stop), goal) for side in sides) for stop in stops]
    quoted, worked = [x.conclusion for x in allowed], False
    for start, end in combinations(range(len(stops)), 2):
        claim = op(relation, stops[start], stops[end])
        if proved and _gives(proved, claim, goal):
            is_named = named[start] and named[end]
            if is_named or not _gives((), claim, goal):
                covered.update(range(start, end))
                worked = worked or is_named or not _gives(quoted, claim, goal)
    return Fraction(min(len(covered), len(via)) if worked else 0, len(via) + 1)


def _proved_steps(chain: Chain, goal: Theorem, allowed: Sequence[Theorem]) -> Iterator[Op]:
    """Each is checked under the goal's own hypotheses, whatever the derivation assumed."""
    parts = [chain]
    for part in parts:
        left = part.start
        for link in part.links:
            with suppress(ProofError, TypeError, ValueError):
                step = replay(Chain(left, goal.given, (link,)))
                is_fair = all(cited in allowed for cited in step.cites) and not jumps(step, goal)
                if step.status == "proved" and is_fair:
                    yield step.conclusion
            left = link.term
            parts += [x for x in _lemmas(link.reasons) if x not in parts]


def _lemmas(reasons: Sequence[object]) -> Iterator[Chain]:
    for reason in reasons:
        match reason:
            case Cited(Chain() as lemma):
                yield lemma
            case Split(_, then, otherwise):
                yield from _lemmas(then + otherwise)


def _gives(facts: Sequence[Term], claim: Term, goal: Theorem) -> bool:
    plain = [x for x in goal.given if not has_binder(x)]
    return Kernel(hasty=True).holds(claim, (*plain, *facts))


def jumps(derivation: Derivation, goal: Theorem) -> bool:
    """Whether a step that only the planner can prove is the goal, up to arithmetic.

    A step that uses a lemma of the author's own is judged by that lemma, unless the lemma only
    quotes a result.
    """
    left = derivation.conclusion.args[0]
    for step in derivation.steps:
        claim, left = op(step.relation, left, step.term), step.term
        lemmas = [x for x in step.cited() if isinstance(x, Derivation)]
        if any(jumps(x, goal) for x in lemmas):
            return True
        if (
            step.plan != step.reasons
            and _gives([claim], goal.conclusion, goal)
            and not ruling(claim, derivation.given, step.reasons).proved
            and all(map(_only_quotes, lemmas))
        ):
            return True
    return False


def _only_quotes(lemma: Derivation) -> bool:
    grounds = (x for step in lemma.all_steps() for x in flatten(step.grounds))
    quotes = (x for x in grounds if isinstance(x, Citation) and isinstance(x.claim, Theorem))
    return ruling(lemma.conclusion, lemma.given, tuple(quotes)).proved
