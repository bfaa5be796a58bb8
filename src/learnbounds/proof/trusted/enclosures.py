"""Rigorous enclosures of real numbers, so that rounding never makes a bound or a verdict wrong."""

from __future__ import annotations

import sys
from fractions import Fraction
from math import inf, nextafter
from typing import Any

from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import to_rational

# A context of our own, so that a reader's mpmath settings change no result.
iv = MPIntervalContext()
iv.prec = 80

# A Fraction or an int, or an mpmath interval that contains the true value.
Number = Any
LARGEST_EXPONENT = 5_000
# mpmath rounds an approximation of exp or log outwards, not the true value, and so can miss it:
# its interval for exp(2^-50) is the one point 1 + 2^-50. This factor is far larger than its error.
SLACK = 1 + iv.mpf([-1, 1]) / 2**75


class OutOfReach(Exception):
    """The work would pass a fixed limit. The claim at hand is neither proved nor refuted."""


class TooLarge(OutOfReach, ValueError):
    """A count is above its limit. A reader may see the message, so it names the limit."""


def limit(count: int, most: int, what: str) -> None:
    """Refuse a count that is above `most`. `what` has a {} for that number."""
    if count > most:
        raise TooLarge("the checker's limit is " + what.format(f"{most:,}"))


def enclose(x: Number) -> Number:
    return iv.mpf(x.numerator) / x.denominator if isinstance(x, Fraction | int) else x


def ends(x: Number) -> tuple[Fraction, Fraction]:
    if isinstance(x, Fraction | int):
        return Fraction(x), Fraction(x)
    low, high = (Fraction(*map(int, to_rational(end))) for end in x._mpi_)
    return low, high


def elementary(name: str, x: Number) -> Number:
    """exp, log or sqrt of a number in its domain."""
    if name == "exp" and max(map(abs, ends(x))) > LARGEST_EXPONENT:
        raise OutOfReach("an exponential is too large to evaluate")
    value = getattr(iv, name)(enclose(x))
    if name != "sqrt" and any(ends(x)):
        value *= SLACK
    low, high = ends(value)
    return low if low == high else value


def round_up(x: Number) -> float:
    """The smallest float that is certainly at least `x`."""
    high = ends(x)[1]
    if high > sys.float_info.max:
        return inf
    nearest = float(high)
    return nearest if nearest >= high else nextafter(nearest, inf)
