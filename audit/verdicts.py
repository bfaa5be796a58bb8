"""What the rules alone say of a mutant, and what finite models say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from learnbounds.proof.refute.models import Model, NoValue, compare
from learnbounds.proof.refute.search import models_of
from learnbounds.proof.trusted.enclosures import OutOfReach
from learnbounds.proof.trusted.kernel import Kernel
from learnbounds.proof.trusted.scalar import SolverTimeout

from .extremal import extremal_models
from .mutation import Mutant
from .steps import Step

UNSOUND = "accepted, but false"


def accepted(step: Step) -> bool:
    """Whether the kernel proves it, with no search, and with no complaint about an idle reason."""
    return any(_accepted_by(Kernel(hasty=hasty), step) for hasty in (True, False))


def _accepted_by(kernel: Kernel, step: Step) -> bool:
    with suppress(SolverTimeout):
        claims = enumerate((*step.given, step.claim))
        defined = all(kernel.undefined(x, step.given[:n]) is None for n, x in claims)
        return defined and kernel.holds(step.claim, step.given, step.reasons)
    return False


def failure(step: Step, models: Iterable[Model]) -> str | None:
    """How the claim fails on the first model on which it does."""
    for model in models:
        try:
            holds = compare(step.claim.name, *map(model.value, step.claim.args))
        except NoValue:
            return "undefined"
        except OutOfReach:
            continue
        if holds is False:
            return "refuted"
        # Intervals cannot show that two logarithms are equal, only that they overlap.
        if holds is None and step.claim.name in ("<", ">"):
            return "tied"
    return None


def _small_models(step: Step) -> Iterator[Model]:
    return models_of([*step.given, step.claim], step.given)


def verdict(mutant: Mutant) -> str:
    step = mutant.step
    proved = accepted(step)
    fault = failure(step, chain(_small_models(step), extremal_models(step.claim, step.given)))
    if proved:
        return UNSOUND if fault else "proved"
    return fault or "undecided"
