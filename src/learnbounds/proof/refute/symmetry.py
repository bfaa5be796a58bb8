"""A mean over long samples needs only one order of each, if the order plays no part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import TypeVar

from ..trusted.terms import Bind, Indices, Op, Product, Term, Var, children, unfold

T = TypeVar("T")


@lru_cache(maxsize=1_000)
def is_symmetric(mean: Bind) -> bool:
    """Whether it binds an i.i.d. sample, and meets only S[i], for an i that serves nothing else."""
    sample = mean.var
    if not (isinstance(sample.sort, Product) and sample.sort.identical):
        return False
    positions = Indices(sample.sort.size)

    def allows(term: Term, indices: frozenset[Var]) -> bool:
        if not (term := unfold(term)).free & {sample, *indices}:
            return True
        match term:
            case Op("at", (sequence, index)) if sequence == sample:
                return index in indices
            case Bind(_, var, body):
                indices -= {var}
                is_position = var.sort == positions and allows(body, indices | {var})
                return var != sample and (is_position or allows(body, indices))
        return not isinstance(term, Var) and all(allows(x, indices) for x in children(term))

    return allows(mean.body, frozenset())


def sorted_samples(entries: Sequence[T], length: int) -> Iterator[tuple[tuple[T, ...], int]]:
    """Each with the number of its orders."""
    for sample in combinations_with_replacement(entries, length):
        yield sample, factorial(length) // prod(map(factorial, Counter(sample).values()))
