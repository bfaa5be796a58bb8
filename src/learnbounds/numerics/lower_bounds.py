"""What no learner and no test can beat (chapter 12). Each bound is rounded down."""

from __future__ import annotations

from fractions import Fraction
from math import inf
from typing import Any

from ..proof.trusted.enclosures import round_up
from .divergence import divergence_between
from .inputs import paired, whole
from .rounding import decay_below


def no_free_lunch_bound(m: int, points: int) -> float:
    """A mean error that some labelling of that many `points` forces on any learner.

    >>> no_free_lunch_bound(5, 10), no_free_lunch_bound(20, 10)
    (0.25, 0.0)
    """
    unseen = max(Fraction(0), 1 - Fraction(whole(m, "m", 1), whole(points, "points", 1)))
    return abs(round_up(-unseen / 2))


def two_point_bound(m: int, D: Any, Q: Any) -> float:
    """The least that the two errors of a test between D and Q can add up to, on m examples.

    Each law is a list of weights, which is scaled to add up to 1. Two Series or dicts are matched
    by their labels.

    >>> round(two_point_bound(10, [6, 4], [4, 6]), 4)
    0.2222
    """
    m, divergence = whole(m, "m", 1), divergence_between(paired(D, "D"), paired(Q, "Q"))
    return 0.0 if divergence == inf else abs(round_up(-decay_below(m * Fraction(divergence)) / 2))
