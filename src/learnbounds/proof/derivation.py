"""A derivation: a chain of steps, each searched for a counterexample and then proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from inspect import isfunction
from typing import Any, Self

from .claims import CHAINABLE, Citation, Claim, Theorem, hypotheses
from .errors import NotJustified, ProofError, Refuted, Undefined
from .kernel import NEGATION, Cases, Kernel, Known, Reason
from .models import Model
from .printer import latex, require_distinct_names
from .rules import Rule
from .search import search
from .terms import TRUTH, Like, Op, Term, Var, as_term, is_numeric, op


class Status(IntEnum):
    """How much the machine has established, from least to most."""

    assumed = 0
    simulated = 1
    checked = 2
    proved = 3


# The digests of the derivations that were checked in this process.
_CHECKED: set[str] = set()

By = Reason | Claim | Sequence[Reason | Claim]


@dataclass(frozen=True)
class Step:
    relation: str
    term: Term
    reasons: tuple[Reason, ...]
    why: str
    folded: bool
    # The status of the step alone, taking whatever it cites for granted.
    status: Status
    models: int

    def cited(self) -> list[Claim]:
        return [reason.claim for reason in _flatten(self.reasons) if isinstance(reason, Citation)]

    def rules(self) -> list[str]:
        return [reason.name for reason in _flatten(self.reasons) if isinstance(reason, Rule)]


@dataclass(frozen=True, eq=False, repr=False)
class Derivation(Claim):
    """A finished proof. Later steps can cite it, and then inherit its status."""

    steps: tuple[Step, ...]
    theorem: Theorem | None

    def all_steps(self) -> list[Step]:
        """Its own steps, and those of the unnamed derivations on which it rests."""
        parts, steps = [self], []
        for part in parts:
            if part.key not in _CHECKED:
                raise ProofError("A derivation did not come from Proof.qed, so nothing checked it.")
            for step in part.steps:
                steps.append(step)
                parts += [x for x in step.cited() if isinstance(x, Derivation) and x not in parts]
        return steps

    @property
    def cites(self) -> tuple[Theorem, ...]:
        """The theorems that it takes for granted."""
        cited = (claim for step in self.all_steps() for claim in step.cited())
        return tuple(dict.fromkeys(claim for claim in cited if isinstance(claim, Theorem)))

    @property
    def status(self) -> str:
        """The weakest status of any step, given the theorems in `cites`."""
        return min(step.status for step in self.all_steps()).name

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        from .outputs import derivation_output  # typesetting imports this module

        return derivation_output(self.conclusion.args[0], self.given, self.steps, self)


class Proof:
    """A chain of equations and inequalities that is checked as it is written.

    Start from a theorem (its left side, under its hypotheses) or from a term and what is `given`.
    Each of `eq`, `le`, `lt`, `ge` and `gt` adds a step, and takes the next term and:

    - `by`: a rule, a result, a claim to prove on the way, or a list of these, in which later ones
      may serve the side conditions of earlier ones. They must prove the step, or it is an error.
      Without `by`, algebra and monotonicity are tried; failing that the step is only "checked".
    - `why`: the reason in words, for the reader. It is not checked.
    - `fold`: do not display the step, but count it with the next one.

    A step that raises an error is not added.

    >>> from learnbounds.proof import Var
    >>> x = Var("x")
    >>> Proof(2 * x).le(2 * x + (x - 1) ** 2).eq(x**2 + 1).qed().status
    'proved'
    """

    def __init__(self, start: Theorem | Like, given: Term | Sequence[Term] = ()) -> None:
        self._theorem = start if isinstance(start, Theorem) else None
        self._given = hypotheses(given)
        if isinstance(start, Theorem):
            self._given = start.given + self._given
            start = start.conclusion.args[0]
        self._start = as_term(start)
        self._steps: tuple[Step, ...] = ()
        if not is_numeric(self._start.sort):
            raise TypeError("a proof starts from a theorem or a number: give the claim's left side")
        _require_readable([*self._given, self._start])
        for n, hypothesis in enumerate(self._given):
            if (lacking := Kernel().undefined(hypothesis, self._given[:n])) is not None:
                raise Undefined("A hypothesis", hypothesis, lacking)
        if Kernel().holds(op("<", 0, 0), self._given):
            raise ProofError("The hypotheses contradict one another, so anything would follow.")

    @property
    def start(self) -> Term:
        return self._start

    @property
    def given(self) -> Known:
        return self._given

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._steps

    def step(
        self, relation: str, term: Like, *, by: By = (), why: str = "", fold: bool = False
    ) -> Self:
        """Add a step whose relation is written out: "==", "<=", "<", ">=" or ">"."""
        return self._add(relation, term, by, why, fold)

    def eq(self, term: Like, *, by: By = (), why: str = "", fold: bool = False) -> Self:
        return self._add("==", term, by, why, fold)

    def le(self, term: Like, *, by: By = (), why: str = "", fold: bool = False) -> Self:
        return self._add("<=", term, by, why, fold)

    def lt(self, term: Like, *, by: By = (), why: str = "", fold: bool = False) -> Self:
        return self._add("<", term, by, why, fold)

    def ge(self, term: Like, *, by: By = (), why: str = "", fold: bool = False) -> Self:
        return self._add(">=", term, by, why, fold)

    def gt(self, term: Like, *, by: By = (), why: str = "", fold: bool = False) -> Self:
        return self._add(">", term, by, why, fold)

    def assume(self, relation: str, term: Like, *, why: str) -> Self:
        """Add a step that is argued in prose. It is still searched for a counterexample."""
        return self._add(relation, term, (), why, fold=False, assumed=True)

    def tried(self, relation: str, term: Like, *, on: Iterable[Model], why: str) -> Self:
        """Add a step, and evaluate it on these models too. Unless algebra does, none proves it."""
        return self._add(relation, term, (), why, fold=False, on=on)

    def qed(self, theorem: Theorem | None = None) -> Derivation:
        """Finish. With a theorem, here or at the start, the chain must be exactly its statement."""
        if not isinstance(theorem, Theorem | None):
            raise TypeError(f"qed takes a theorem or nothing, not {theorem!r}")
        if not self._steps or self._steps[-1].folded:
            raise ProofError("A proof needs a last step that is displayed.")
        relation = _chained([step.relation for step in self._steps])
        conclusion = Op(relation, (self._start, self._steps[-1].term))
        if (theorem := theorem or self._theorem) is not None:
            if conclusion != theorem.conclusion:
                raise ProofError(
                    f"The derivation shows ${latex(conclusion)}$, but the statement is "
                    f"${latex(theorem.conclusion)}$. It must end at exactly the statement."
                )
            for hypothesis in self._given:
                if hypothesis not in theorem.given:
                    raise ProofError(f"The statement does not assume ${latex(hypothesis)}$.")
        derivation = Derivation(conclusion, self._given, self._steps, theorem)
        _CHECKED.add(derivation.key)
        if theorem in derivation.cites:
            raise ProofError("The proof cites the statement that it sets out to prove.")
        return derivation

    def _add(
        self,
        relation: str,
        term: Like,
        by: By,
        why: str,
        fold: bool,
        assumed: bool = False,
        on: Iterable[Model] = (),
    ) -> Self:
        if relation not in CHAINABLE:
            raise ValueError(f"relation is one of {', '.join(CHAINABLE)}, not {relation!r}")
        _chained([*(step.relation for step in self._steps), relation])
        terms = [self._start, *(step.term for step in self._steps), as_term(term)]
        _require_readable([*self._given, *terms])
        claim, reasons = op(relation, *terms[-2:]), _reasons(by)
        name = f"Step {len(self._steps) + 1}"
        status, models = _judge(name, claim, self._given, reasons, assumed, on)
        self._steps += (Step(relation, terms[-1], reasons, why, fold, status, models),)
        return self

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        from .outputs import derivation_output  # typesetting imports this module

        return derivation_output(self._start, self._given, self._steps, None)


def cases(condition: Term, *, then: By = (), otherwise: By = ()) -> Cases:
    """A reason that proves a step separately where `condition` holds and where it fails."""
    if not (isinstance(condition, Op) and condition.name in NEGATION):
        raise TypeError("cases needs one equation or inequality, such as a < b")
    return Cases(condition, _reasons(then), _reasons(otherwise))


def _judge(
    name: str,
    claim: Term,
    given: Known,
    reasons: tuple[Reason, ...],
    assumed: bool,
    on: Iterable[Model],
) -> tuple[Status, int]:
    found = search(claim, given, on)
    if found.counterexample is not None:
        raise Refuted(name, claim, found.counterexample)
    kernel = Kernel()
    lacking = kernel.undefined(claim, given)
    if found.undefined is not None or (lacking is not None and reasons):
        raise Undefined(name, claim, lacking, found.undefined)
    if assumed:
        return Status.assumed, found.models
    if lacking is None and kernel.holds(claim, given, reasons):
        if all(reason in kernel.used for reason in reasons):
            return Status.proved, found.models
    if reasons or not found.models:
        idle = [reason for reason in reasons if reason not in kernel.used]
        raise NotJustified(name, claim, idle, kernel.unmet, found.models)
    return Status.checked, found.models


def _require_readable(terms: list[Term]) -> None:
    """No two things are printed alike, counting the sizes that only a binder's range shows."""
    free = (name for term in terms for name in term.free if isinstance(name, Var))
    require_distinct_names([*terms, *sorted(free, key=lambda var: var.key)])


def _chained(relations: list[str]) -> str:
    """The relation between the two ends of a chain."""
    for weak, strict in (("==", "=="), ("<=", "<"), (">=", ">")):
        if set(relations) <= {"==", weak, strict}:
            return strict if strict in relations else weak
    raise ProofError(f"A chain cannot mix the relations {', '.join(sorted(set(relations)))}.")


def _reasons(by: By) -> tuple[Reason, ...]:
    reasons: list[Reason] = []
    for item in by if isinstance(by, list | tuple) else [by]:
        reason = Citation(item) if isinstance(item, Claim) else item
        if isinstance(reason, Citation) and type(reason.claim) in (Theorem, Derivation):
            reasons.append(reason)
        elif type(reason) in (Rule, Cases) or (isinstance(reason, Term) and reason.sort == TRUTH):
            reasons.append(reason)  # type: ignore[arg-type]
        elif isfunction(item):
            raise TypeError(f"the rule {item.__name__} takes arguments: write {item.__name__}(...)")
        elif isinstance(item, Proof):
            raise TypeError("finish a proof with .qed() before citing it")
        else:
            raise TypeError(f"by takes rules, results and claims, not {item!r}; words go in why")
    return tuple(reasons)


def _flatten(reasons: tuple[Reason, ...]) -> Iterator[Reason]:
    for reason in reasons:
        if isinstance(reason, Cases):
            yield from _flatten(reason.then + reason.otherwise)
        else:
            yield reason
