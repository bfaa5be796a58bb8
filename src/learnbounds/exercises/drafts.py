"""A proof that only writes its steps down, so that a refused step does not hide the others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self

from ..proof.derivation import By, Proof, as_reasons
from ..proof.refute.models import Model
from ..proof.trusted.claims import Theorem
from ..proof.trusted.status import ProofError, Status, Step, finish
from ..proof.trusted.terms import Like, as_term


class Draft(Proof):
    """It marks no step as proved. The test of an answer checks each one, as it does for a Proof."""

    def qed(self, theorem: Theorem | None = None) -> Any:
        try:
            return finish(self.start, self.given, self.steps, None)
        except ProofError:  # its relations point both ways, so it has no conclusion
            return self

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
        try:
            reasons = as_reasons(by)
        except TypeError:
            reasons = ()
        status = Status.assumed if assumed else Status.checked
        self._steps += (Step(relation, as_term(term), reasons, why, False, status, 0),)
        return self
