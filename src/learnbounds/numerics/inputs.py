"""Readers' numbers, checked and brought into one of three forms: int64, Fraction or float64."""

from __future__ import annotations

from collections.abc import Iterator, Set, ValuesView
from decimal import Decimal
from fractions import Fraction
from math import isfinite, lcm
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_SHAPES = {
    0: "one number",
    1: "a list of numbers",
    2: "a table of numbers with rows of one length",
    None: "a list of numbers, or of rows of one length",
}


def numbers(value: Any, name: str, ndim: int | None) -> Array:
    """A non-empty array of finite real numbers. Exact entries stay exact."""
    if isinstance(value, Set | Iterator | ValuesView):
        value = list(value)
    if hasattr(value, "toarray"):  # a sparse matrix
        value = value.toarray()
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries: fill them in or drop them")
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} is ragged: it must be {_SHAPES[ndim]}") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: it must be {_SHAPES[ndim]}")
    if array.dtype.kind not in "biufO":
        raise TypeError(
            f"{name} must hold real numbers, not {array.dtype.name.rstrip('0123456789')}"
        )
    if (
        array.dtype.kind == "f"
        and not isinstance(value, np.ndarray)
        and (abs(array) >= 2.0**53).any()
    ):
        array = np.asarray(value, dtype=object)  # numpy may have rounded large integers
    if array.dtype.kind == "O" or (array.dtype.kind == "u" and array.max() >= 2**63):
        array = _from_objects(array, name)
    else:
        array = array.astype(np.float64 if array.dtype.kind == "f" else np.int64, copy=False)
    if ndim == 1 and array.ndim == 2 and array.shape[1] == 1:  # a data frame of one column
        array = array[:, 0]
    if array.ndim != ndim and (ndim is not None or array.ndim == 0):
        raise ValueError(f"{name} has shape {array.shape}: it must be {_SHAPES[ndim]}")
    if not is_exact(array) and not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity: every entry must be a finite number")
    return array


def _from_objects(array: Array, name: str) -> Array:
    entries: list[Fraction | float] = []
    for entry in array.ravel().tolist():
        if isinstance(entry, Rational):
            entries.append(Fraction(int(entry.numerator), int(entry.denominator)))
        elif isinstance(entry, np.bool_):
            entries.append(Fraction(bool(entry)))
        elif isinstance(entry, Real | Decimal):
            exact = isinstance(entry, Decimal) and isfinite(entry)
            entries.append(Fraction(str(entry)) if exact else float(entry))
        elif isinstance(entry, list | tuple | np.ndarray):
            raise ValueError(f"{name} is ragged: its rows must have one length")
        else:
            raise TypeError(f"{name} must hold real numbers, not {entry!r:.40}")
    checked = np.array(entries, dtype=object).reshape(array.shape)
    return floats(checked, name) if any(isinstance(x, float) for x in entries) else checked


def is_exact(array: Array) -> bool:
    return bool(array.dtype != np.float64)


def floats(array: Array, name: str) -> Array:
    try:
        return array.astype(np.float64, copy=False)
    except OverflowError:
        raise ValueError(f"{name} has an entry too large for a float: rescale it") from None


def magnitude(array: Array) -> Fraction:
    """The largest absolute value. numpy's own abs overflows at the most negative integer."""
    return max(real(array.max(), "an entry"), -real(array.min(), "an entry"))


def over_one_denominator(array: Array) -> tuple[Array, int]:
    """Python integers, which cannot overflow, and the denominator that they share."""
    if array.dtype == np.int64:
        return array.astype(object), 1
    ratios = [entry.as_integer_ratio() for entry in array.ravel().tolist()]
    denominator = lcm(*{below for _, below in ratios})
    scaled = [above * (denominator // below) for above, below in ratios]
    return np.array(scaled, dtype=object).reshape(array.shape), denominator


def real(value: Any, name: str) -> Fraction:
    """One finite number, exactly as given."""
    return Fraction(numbers(value, name, 0).item())


def nonnegative(value: Any, name: str, *, zero: bool = True) -> Fraction:
    number = real(value, name)
    if number < 0 or (number == 0 and not zero):
        raise ValueError(f"{name} is {value}: it must be {'at least' if zero else 'above'} 0")
    return number


def confidence(delta: Any) -> Fraction:
    number = real(delta, "delta")
    if not 0 < number < 1:
        raise ValueError(f"delta is {delta}: it must lie strictly between 0 and 1")
    return number


def whole(value: Any, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} is {value}: it must be at least {least}")
    return int(value)
