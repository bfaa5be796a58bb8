"""Exact means for the random walk that the signs of sorted points make.

Tied points enter a threshold or an interval together, so the walk is looked at only after each
group of ties. `groups` lists the groups' sizes.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import comb

import numpy as np

from .inputs import Array


def mean_maximum_untied(m: int) -> Fraction:
    """The mean of the highest point of a walk of m steps, counting its start at 0."""
    # By reflection it is (E|W_m| + E|W_(m+1)| - 1) / 2, and E|W_n| has a closed form.
    distances = (Fraction(n * comb(n - 1, (n - 1) // 2), 2 ** (n - 1)) for n in (m, m + 1))
    return (sum(distances, Fraction(0)) - 1) / 2


def mean_maximum(groups: Sequence[int]) -> Fraction:
    """The mean of the best sum of the last few groups, which obeys best = max(0, best + group)."""
    ways = np.ones((1, 1), dtype=object)
    for size in groups:
        ways = _walk(ways, size)
    return Fraction(ways[0] @ np.arange(ways.shape[1], dtype=object), 2 ** sum(groups))


def mean_best_stretch(groups: Sequence[int]) -> Fraction:
    """The mean of the best sum of consecutive groups, none at all being allowed."""
    # ways[r, c] counts the sign vectors whose record so far is r, and whose best last stretch is c.
    ways = np.ones((1, 1), dtype=object)
    for size in groups:
        ways = _walk(ways, size)
        ways = np.vstack([ways, np.zeros((size, ways.shape[1]), dtype=object)])
        ways = np.tril(ways, -1) + np.diag(np.triu(ways).sum(axis=0))
    return Fraction(ways.sum(axis=1) @ np.arange(len(ways), dtype=object), 2 ** sum(groups))


def _walk(ways: Array, steps: int) -> Array:
    """Move each count `steps` steps along its row, then raise negative positions to 0."""
    gap = np.zeros((len(ways), 2), dtype=object)
    for _ in range(steps):
        ways = np.hstack([ways, gap]) + np.hstack([gap, ways])
    ways[:, steps] = ways[:, : steps + 1].sum(axis=1)
    return ways[:, steps:]
