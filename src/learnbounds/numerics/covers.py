"""Covers, and the bounds on Rad(A) that come from them (chapter 14). Each is rounded up.

All distances are Euclidean, between vectors of m entries.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Any

import numpy as np

from ..proof.trusted.enclosures import round_up
from .inputs import (
    magnitude,
    nonnegative,
    nonnegatives,
    over_one_denominator,
    paired,
    side_by_side,
    whole,
)
from .restrictions import as_restriction
from .rounding import above

MAX_VECTORS = 4_000
# Products of integers that are too long for floats: a few seconds' worth.
MAX_LONG_PRODUCTS = 30_000_000


def greedy_cover(A: Any, radius: float) -> list[int]:
    """The rows of some members that cover A at this `radius`, and are more than that far apart.

    Distances are compared exactly. The cover need not be the smallest.

    >>> greedy_cover([[0], [1], [2], [3], [4]], 1)
    [0, 2, 4]
    """
    table, reach = as_restriction(A).listing(), nonnegative(radius, "radius")
    count, m = table.shape
    if count > MAX_VECTORS:
        raise ValueError(f"A has {count:,} vectors: a cover is found for at most {MAX_VECTORS:,}")
    if table.dtype.kind in "iu" and 4 * m * magnitude(table) ** 2 < 2**53:
        points, scale = table.astype(np.float64), 1  # every sum below is then exact
    elif count**2 * m <= MAX_LONG_PRODUCTS:
        points, scale = over_one_denominator(table)
    else:
        raise ValueError("A is too large for exact distances: scale it and round it to integers")
    products = points @ points.T
    squares, left, centres = products.diagonal(), np.arange(count), []
    limit = min(floor((reach * scale) ** 2), 4 * int(squares.max()))
    while len(left):
        centres.append(centre := int(left[0]))
        left = left[squares[left] + squares[centre] - 2 * products[centre, left] > limit]
    return centres


def chaining_bound(m: int, lengths: Any, counts: Any, *, remainder: float = 0) -> float:
    """The bound for links of these `lengths`, which take these `counts` of values.

    Every member of A lies within the distance `remainder` of the sum of its links. With one link,
    this is the bound from a single cover.

    >>> round(chaining_bound(100, [10, 5], [2, 4], remainder=1), 4)
    0.301
    """
    links, sizes = side_by_side(paired(lengths, "lengths"), paired(counts, "counts", counts=True))
    return _chain(m, nonnegatives(links, "lengths"), sizes, nonnegative(remainder, "remainder"))


def dudley_bound(m: int, radii: Any, counts: Any) -> float:
    """The bound for a set that one member covers at radii[0], and counts[l - 1] at radii[l].

    The covers must be made of members of the set. A radius of 0 is allowed, as a limit. If both
    lists have labels, each count has the label of its radius.

    >>> round(dudley_bound(100, [10, 5, 1], [2, 4]), 4)
    0.301
    """
    given = paired(radii, "radii")
    *links, remainder = nonnegatives(given.array, "radii")
    (axis := given.rows).require_one_order()
    labels = None if axis.labels is None else axis.labels[1:]
    later = replace(axis, size=len(links), unit="entries after the first", labels=labels)
    return _chain(m, links, paired(counts, "counts", counts=True).weights_along(later), remainder)


def _chain(m: int, links: Sequence[Fraction], sizes: Iterable[int], remainder: Fraction) -> float:
    m = whole(m, "m", 1)
    costs = (r * above("sqrt", 2 * above("log", n)) for r, n in zip(links, sizes, strict=True))
    return round_up(remainder * above("sqrt", Fraction(1, m)) + sum(costs, Fraction(0)) / m)
