"""Facts that are used like rules, and are themselves derived. Nothing here is trusted."""

from __future__ import annotations

from functools import cache

from .derivation import Derivation, Proof
from .trusted.claims import Citation
from .trusted.language import between, exp
from .trusted.substitution import Notation
from .trusted.terms import Like, Var

_W, _X, _Y = map(Var, "wxy")


@cache
def chord() -> Derivation:
    """The exponential lies below its chords, because it lies above its tangents."""
    mixture = (1 - _W) * _X + _W * _Y
    u = Notation("u", (), mixture)()
    proof = Proof(exp(mixture), given=between(0, _W, 1))
    proof.eq(
        exp(u) * ((1 - _W) * (1 + _X - u) + _W * (1 + _Y - u)),
        why="with $u = (1 - w)x + wy$, the bracket is 1",
    )
    proof.le(
        exp(u) * ((1 - _W) * exp(_X - u) + _W * exp(_Y - u)),
        why=r"$1 + t \le e^t$, and the weights are nonnegative",
    )
    return proof.eq((1 - _W) * exp(_X) + _W * exp(_Y), why="exponents add").qed()


def convexity(weight: Like, x: Like, y: Like) -> Citation:
    """exp((1 - w) x + w y) is at most (1 - w) exp(x) + w exp(y), for a `weight` w in [0, 1]."""
    return chord().at({_W: weight, _X: x, _Y: y})
