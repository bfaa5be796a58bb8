"""The Kullback-Leibler divergence, and the upper limit on a risk that it gives."""

from __future__ import annotations

from fractions import Fraction
from math import inf, nextafter
from typing import Any

from ..proof.trusted.enclosures import round_up
from .inputs import Labelled, divergence, nonnegatives, paired, proportion, side_by_side
from .rounding import above, below


def kl_upper(q: float, c: float) -> float:
    """The largest p with kl(q ‖ p) <= c, rounded up.

    >>> round(kl_upper(0.1, 0.05), 4), round(kl_upper(0, 0.05), 4)
    (0.2201, 0.0488)
    """
    seen, budget = proportion(q, "q"), divergence(c, "c")
    if budget is None:
        return 1.0

    def is_safe(p: Fraction) -> bool:
        pairs = (seen, p), (1 - seen, 1 - p)
        # For a tiny c the logarithms lose their digits: ln t >= 1 - 1/t and Pinsker then help.
        least = sum(x * max(below("log", x / y), 1 - y / x) for x, y in pairs if x)
        return p >= seen and max(least, 2 * (p - seen) ** 2) >= budget

    if seen == budget == 0:
        return 0.0
    low, high = 0.0, 1.0
    while nextafter(low, inf) < high:
        middle = (low + high) / 2
        low, high = (low, middle) if is_safe(Fraction(middle)) else (middle, high)
    return high


def kl_divergence(Q: Any, P: Any) -> float:
    """KL(Q ‖ P), rounded up. Each law is a list of weights, which is scaled to add up to 1.

    Two Series or dicts are matched by their labels.

    >>> round(kl_divergence([1, 0], [1, 1]), 4), kl_divergence([1, 1], [1, 0])
    (0.6931, inf)
    """
    return divergence_between(paired(Q, "Q"), paired(P, "P"))


def divergence_between(Q: Labelled, P: Labelled) -> float:
    first, second = map(_law, side_by_side(Q, P), (Q.name, P.name))
    pairs = [(q, p) for q, p in zip(first, second, strict=True) if q]
    if not all(p for _, p in pairs):
        return inf
    return round_up(sum(q * above("log", q / p) for q, p in pairs))


def _law(weights: Any, name: str) -> list[Fraction]:
    entries = nonnegatives(weights, name)
    if not (total := sum(entries)):
        raise ValueError(f"{name} has only zeros: some weight must be positive")
    return [x / total for x in entries]
