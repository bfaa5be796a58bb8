"""Linear predictors of bounded norm. The supremum over a ball is a dual norm."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import fsum, isfinite
from typing import Any

import numpy as np

from .inputs import Array, floats, is_exact, magnitude, nonnegative, numbers, real
from .restrictions import MAX_TWO_VALUED, Restriction, Vectors, too_large

MAX_ROUND = 24


def _scale(radius: Any, size: float, lengths: Array) -> float:
    """The radius times the size by which the points were shrunk, if no supremum can overflow."""
    scale = floats(numbers(radius, "radius", 0), "radius").item() * size
    if not isfinite(scale * 2 * float(lengths.sum())):
        raise ValueError("radius times the points' lengths is too large for a float: rescale them")
    return float(scale)


class _RoundBallOn(Restriction):
    """A ball of a Hilbert space. The points have been shrunk by the factor `size`."""

    def __init__(self, lengths: Array, radius: Any, size: float) -> None:
        self.m, self._scale = len(lengths), _scale(radius, size, lengths)
        self.widths = 2 * self._scale * lengths

    def exact(self) -> float:
        if self.m > MAX_ROUND:
            raise too_large(f"m = {self.m}", f"m = {MAX_ROUND} for this ball")
        means = ((self.suprema(signs) / 2**self.m).sum() for signs in self._every_sign_vector())
        return fsum(means) / self.m


class _EuclideanBallOn(_RoundBallOn):
    def __init__(self, points: Array, radius: Any) -> None:
        size = float(abs(points).max()) or 1.0  # so that no square overflows or vanishes
        self._points = points / size
        if points.shape[1] > len(points):  # the same inner products in m dimensions
            self._points = np.linalg.qr(self._points.T).R.T
        super().__init__(np.linalg.norm(self._points, axis=1), radius, size)

    def suprema(self, signs: Array) -> Array:
        return np.asarray(self._scale * np.linalg.norm(signs @ self._points, axis=1))


class _KernelBallOn(_RoundBallOn):
    def __init__(self, gram: Array, radius: Any, size: float) -> None:
        self._gram = gram
        super().__init__(np.sqrt(np.maximum(gram.diagonal(), 0)), radius, size)

    def suprema(self, signs: Array) -> Array:
        squares = np.einsum("ij,ij->i", signs @ self._gram, signs)
        return np.asarray(self._scale * np.sqrt(np.maximum(squares, 0)))


class _CornersOn(Restriction):
    """The l1 ball. Every supremum is attained at one of its corners."""

    def __init__(self, points: Array, radius: Any) -> None:
        self._points, self._radius, (self.m, self.breadth) = points.copy(), radius, points.shape

    @cached_property
    def _scaled(self) -> Array:
        points = floats(self._points, "X")
        lengths = np.maximum(points.max(axis=1), -points.min(axis=1))
        size = float(lengths.max()) or 1.0
        scaled = points / size
        scaled *= _scale(self._radius, size, lengths / size)
        return scaled

    @cached_property
    def widths(self) -> Array:  # type: ignore[override]
        return np.asarray(2 * np.maximum(self._scaled.max(axis=1), -self._scaled.min(axis=1)))

    def suprema(self, signs: Array) -> Array:
        return np.asarray(abs(signs @ self._scaled).max(axis=1))

    def exact(self) -> Fraction | float:
        if self.m > MAX_TWO_VALUED:
            raise too_large(f"m = {self.m}", f"m = {MAX_TWO_VALUED} for this ball")
        if is_exact(self._points) and is_exact(numbers(self._radius, "radius", 0)):
            factor, corners = real(self._radius, "radius"), self._points.T
            if magnitude(corners) >= 2**63:  # the most negative int64 has no negative
                corners = corners.astype(object)
        else:
            factor, corners = Fraction(1), self._scaled.T
        return factor * Vectors(np.vstack([corners, -corners])).exact()


@dataclass(frozen=True)
class LinearBall:
    """The functions <w, x> with ||w|| <= `radius`, in the `norm` 1 or 2.

    >>> LinearBall(2).on([[3, 0], [0, 4]]).supremum([1, -1])
    10.0
    """

    radius: float | Fraction
    norm: int = 2

    def __post_init__(self) -> None:
        nonnegative(self.radius, "radius")
        if self.norm not in (1, 2):
            raise ValueError(f"norm is {self.norm!r}: it must be 1 or 2")

    def on(self, X: Any) -> Restriction:
        """The class on the rows of `X`, which is m by d."""
        points = numbers(X, "X", 2)
        if self.norm == 2:
            return _EuclideanBallOn(floats(points, "X"), self.radius)
        return _CornersOn(points, self.radius)


@dataclass(frozen=True)
class KernelBall:
    """The functions of norm at most `radius` in a kernel's Hilbert space.

    >>> KernelBall(1).on([[9, 0], [0, 16]]).supremum([1, -1])
    5.0
    """

    radius: float | Fraction

    def __post_init__(self) -> None:
        nonnegative(self.radius, "radius")

    def on(self, K: Any) -> Restriction:
        """The class on a sample whose Gram matrix is `K`."""
        gram = floats(numbers(K, "K", 2), "K")
        if gram.shape[0] != gram.shape[1]:
            raise ValueError(f"K has shape {gram.shape}: a Gram matrix is square")
        size = float(abs(gram).max()) or 1.0
        gram = gram / size
        # A computed Gram matrix misses by rounding, and by more if it was held in low precision.
        held = np.asarray(K).dtype if hasattr(K, "__array__") else getattr(K, "dtype", None)
        rounding = {"float16": 1e-3, "float32": 1e-6}.get(str(held), 1e-11)
        tolerance = rounding * max(1.0, float(np.linalg.norm(gram)))
        if abs(gram - gram.T).max() > tolerance:
            raise ValueError("K is not symmetric: it must be the Gram matrix k(x_i, x_j)")
        try:
            np.linalg.cholesky(gram + tolerance * np.eye(len(gram)))
        except np.linalg.LinAlgError:
            raise ValueError("K is not positive semidefinite, so it is no Gram matrix") from None
        return _KernelBallOn(gram, self.radius, size**0.5)
