"""Uniform bounds on the gap, for losses in [0, 1]. Add one to a training loss to bound a risk.

Each holds with probability at least 1 - delta for every member of a class at once, if the m rows
are i.i.d. and the class was fixed before they were seen. No code can check those two conditions.
Every bound is rounded up, and one above 1 is returned as it is.
"""

from __future__ import annotations

from fractions import Fraction
from math import inf
from typing import Any

import numpy as np

from .numerics.complexity import rademacher_estimate
from .numerics.inputs import confidence, nonnegative, whole
from .numerics.restrictions import Restriction, as_restriction
from .numerics.rounding import above
from .proof.trusted.enclosures import round_up

__all__ = ["finite_class", "growth", "margin", "rademacher", "vc"]

# A class whose range is only stated is probed at this many points at most.
MAX_PROBED = 1_000


def finite_class(m: int, count: int, *, delta: float) -> float:
    """The bound for a class of at most `count` functions (`selection.finite_one_sided`).

    >>> round(finite_class(1200, 2050, delta=0.05), 4)
    0.0665
    """
    return round_up(_radius(whole(m, "m", 1), delta, whole(count, "count", 1)))


def growth(m: int, labellings: int, *, delta: float) -> float:
    """The bound for a class with at most that many `labellings` of *any* m points (chapter 9).

    >>> round(growth(1000, 1001, delta=0.05), 4)
    0.1563
    """
    m, surprise = whole(m, "m", 1), above("log", whole(labellings, "labellings", 1))
    return round_up(_radius(m, delta) + above("sqrt", 2 * surprise / m))


def vc(m: int, dimension: int, *, delta: float) -> float:
    """The bound for a class whose VC dimension is at most `dimension` (chapter 9).

    >>> round(vc(1000, 1, delta=0.05), 4)
    0.1645
    """
    m, dimension = whole(m, "m", 1), whole(dimension, "dimension", 1)
    if dimension > m:
        raise ValueError(f"dimension is {dimension} but m is {m}: the bound needs dimension <= m")
    surprise = dimension * (1 + above("log", Fraction(m, dimension)))
    return round_up(_radius(m, delta) + above("sqrt", 2 * surprise / m))


def rademacher(A: Any, *, draws: int, delta: float, seed: int) -> float:
    """The bound from an estimated complexity (`generalization.estimated_bound`).

    `A` is the loss class on the sample or, for the 0-1 loss, the classifiers with values 0 and 1.
    The `draws` sign vectors take a tenth of `delta`, and the sample takes the rest. Fix `seed`
    beforehand: the least of the bounds from several seeds is not covered. The losses must lie in
    [0, 1] for every possible row. A value outside it on the sample is refused. A `FunctionClass`
    shows only suprema, so it must state its `value_range`. Probes catch some false statements.

    >>> from learnbounds import Thresholds
    >>> round(rademacher(Thresholds().on(range(1000)), draws=500, delta=0.05, seed=0), 2)
    0.13
    """
    vectors, share = as_restriction(A), confidence(delta) / 10
    _require_unit_range(vectors)
    # Only the upper end of the interval matters, and it fails with half of the delta given.
    both_ends: Any = 2 * share
    estimate = rademacher_estimate(vectors, draws=draws, delta=both_ends, seed=seed)
    if estimate.high == inf:
        return inf
    return round_up(2 * Fraction(estimate.high) + 2 * _radius(vectors.m, 9 * share))


def margin(m: int, gamma: float, *, W: float, R: float, delta: float) -> float:
    """The most by which a linear classifier's error exceeds its ramp risk (chapter 10).

    Weights have length at most `W`, and every possible input has length at most `R`. To choose
    `gamma` from N margins that were fixed in advance, pass `delta` / N.

    >>> round(margin(10_000, 0.5, W=1, R=1, delta=0.05), 4)
    0.0522
    """
    scale = nonnegative(W, "W", zero=False) * nonnegative(R, "R", zero=False)
    m, ratio = whole(m, "m", 1), scale / nonnegative(gamma, "gamma", zero=False)
    return round_up(_radius(m, delta) + 2 * ratio * above("sqrt", Fraction(1, m)))


def _radius(m: int, delta: Any, count: int = 1) -> Fraction:
    return above("sqrt", above("log", count / confidence(delta)) / (2 * m))


def _require_unit_range(vectors: Restriction) -> None:
    if (extremes := vectors.extremes()) is None:
        raise ValueError(
            "A is a class of your own, whose range no code can confirm. If every value of every "
            "function lies in [0, 1], state that in the class: value_range = (0, 1)"
        )
    if extremes[0] < 0 or extremes[1] > 1:
        found = "values below 0" if extremes[0] < 0 else "values above 1"
    elif vectors.widths is None and not _passes_probes(vectors):
        found = "suprema that need values below 0 or above 1, whatever its value_range says"
    else:
        return
    raise ValueError(
        f"A has {found}: give losses in [0, 1], or labels 0 and 1, which are at most 1 apart. "
        "For a ball of linear classifiers, use certificates.margin"
    )


def _passes_probes(vectors: Restriction) -> bool:
    """Whether some suprema are as values in [0, 1] would make them.

    Each then lies between minus the number of -1s and the number of +1s, and raising one sign
    raises it by between 0 and 2. The probes are fixed, so they use up none of delta.
    """
    m, rng = vectors.m, np.random.default_rng(0)
    rounding = m * m * 2.0**-50  # of the class's own sums
    points = rng.choice(m, min(m, MAX_PROBED), replace=False)
    for chance in [0, 1] + [0.5] * max(1, 200 // m):
        base = np.where(rng.random(m) < chance, 1, -1).astype(np.int8)
        start = float(vectors.suprema(base[None])[0])
        for i in points:
            signs = base.copy()
            signs[i] *= -1
            best, ups = float(vectors.suprema(signs[None])[0]), int(np.count_nonzero(signs > 0))
            rise, ups_before = int(signs[i]) * (best - start), ups - int(signs[i])
            gaps = rise, 2 - rise, ups - best, best + m - ups
            if min(*gaps, ups_before - start, start + m - ups_before) < -rounding:
                return False
    return True
