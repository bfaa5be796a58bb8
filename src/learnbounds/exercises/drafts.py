"""A proof that only writes its steps down, so that a refused step does not hide the others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from ..proof.derivation import By, Proof, as_reasons
from ..proof.refute.models import Model
from ..proof.trusted.claims import Theorem
from ..proof.trusted.status import Derivation, Status, Step, finish
from ..proof.trusted.terms import Like, as_term


class Draft(Proof):
    """It marks no step as proved. The test of an answer checks each one, as it does for a Proof."""

    def qed(self, theorem: Theorem | None = None) -> Derivation:
        return finish(self.start, self.given, self.steps, None)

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
        status = Status.assumed if assumed else Status.checked
        self._steps += (Step(relation, as_term(term), as_reasons(by), why, False, status, 0),)
        return self
