"""Uniform bounds on the gap, for losses in [0, 1]. Add one to a training loss to bound a risk.

Each holds with probability at least 1 - delta for every member of a class at once, if the m rows
are i.i.d. and the class was fixed before they were seen. No code can check those two conditions.
The arithmetic is in floating point, and a bound above 1 is returned as it is.
"""

from __future__ import annotations

from math import log, sqrt
from typing import Any

from .numerics.complexity import rademacher_estimate
from .numerics.inputs import confidence, nonnegative, whole
from .numerics.restrictions import as_restriction

__all__ = ["finite_class", "growth", "margin", "rademacher", "vc"]


def finite_class(m: int, count: int, *, delta: float) -> float:
    """The bound for a class of at most `count` functions (Corollary 11.2).

    >>> round(finite_class(1200, 2050, delta=0.05), 4)
    0.0665
    """
    return _radius(m, delta, whole(count, "count", 1))


def growth(m: int, labellings: int, *, delta: float) -> float:
    """The bound for a class with at most that many `labellings` of *any* m points (chapter 9).

    >>> round(growth(1000, 1001, delta=0.05), 4)
    0.1563
    """
    return _radius(m, delta) + sqrt(2 * log(whole(labellings, "labellings", 1)) / m)


def vc(m: int, dimension: int, *, delta: float) -> float:
    """The bound for a class whose VC dimension is at most `dimension` (chapter 9).

    >>> round(vc(1000, 1, delta=0.05), 4)
    0.1645
    """
    if whole(dimension, "dimension", 1) > whole(m, "m", 1):
        raise ValueError(f"dimension is {dimension} but m is {m}: the bound needs dimension <= m")
    return _radius(m, delta) + sqrt(2 * (dimension / m) * (1 + log(m / dimension)))


def rademacher(A: Any, *, draws: int, delta: float, seed: int) -> float:
    """The bound from an estimated complexity (Corollary 7.10).

    `A` is the loss class on the sample or, for the 0-1 loss, the classifiers with values 0 and 1.
    The `draws` sign vectors take a tenth of `delta`, and the sample takes the rest. Fix `seed`
    beforehand: the least of the bounds from several seeds is not covered. The losses must lie in
    [0, 1] for every possible row, and most ways to break that cannot be seen from `A`.

    >>> from learnbounds import Thresholds
    >>> round(rademacher(Thresholds().on(range(1000)), draws=500, delta=0.05, seed=0), 2)
    0.13
    """
    vectors, share = as_restriction(A), confidence(delta) / 10
    if vectors.widths is not None and vectors.widths.max() > 1 + 1e-9:
        raise ValueError("A has values more than 1 apart: give losses in [0, 1], or labels 0 and 1")
    # Only the upper end of the interval matters, and it fails with half of the delta given.
    both_ends: Any = 2 * share
    estimate = rademacher_estimate(vectors, draws=draws, delta=both_ends, seed=seed)
    return 2 * estimate.high + 2 * _radius(vectors.m, 9 * share)


def margin(m: int, gamma: float, *, W: float, R: float, delta: float) -> float:
    """The most by which a linear classifier's error exceeds its ramp risk (chapter 10).

    Weights have length at most `W`, and every possible input has length at most `R`. To choose
    `gamma` from N margins that were fixed in advance, pass `delta` / N.

    >>> round(margin(10_000, 0.5, W=1, R=1, delta=0.05), 4)
    0.0522
    """
    scale = nonnegative(W, "W", zero=False) * nonnegative(R, "R", zero=False)
    return _radius(m, delta) + 2 * float(scale / nonnegative(gamma, "gamma", zero=False)) / sqrt(m)


def _radius(m: int, delta: Any, count: int = 1) -> float:
    """sqrt(ln(count / delta) / (2m)), by integer logarithms, since `count` may be enormous."""
    odds = count / confidence(delta)
    return sqrt((log(odds.numerator) - log(odds.denominator)) / (2 * whole(m, "m", 1)))
