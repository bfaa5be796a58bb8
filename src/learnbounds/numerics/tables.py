"""Work on a large table a block at a time, so that it stays as narrow or as sparse as it came."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from .inputs import Array, floats, is_exact
from .storage import require_room

ENTRIES_AT_ONCE = 2**18
# Python's integers are many times larger than numpy's.
INTEGERS_AT_ONCE = 2**13


def slices(count: int, length: int = 1, at_once: int = ENTRIES_AT_ONCE) -> Iterator[slice]:
    """Blocks of `count` rows of that `length`, each of about `at_once` entries, or one row."""
    step = max(1, at_once // length)
    return (slice(start, start + step) for start in range(0, count, step))


def distinct_rows(table: Array) -> Array:
    """Where each different row first occurs, in the order of the rows' bytes."""
    if table.dtype == object:
        return np.array(list({tuple(row): n for n, row in enumerate(table)}.values()))
    # Adding 0 turns -0.0 into 0.0.
    table = np.ascontiguousarray(table) if is_exact(table) else np.add(table, 0, order="C")
    rows = table.view(f"V{table[0].nbytes}")[:, 0]
    order, new = rows.argsort(kind="stable"), np.ones(len(rows), dtype=bool)
    for part in slices(len(rows) - 1, table.shape[1]):
        new[1:][part] = rows[order[1:][part]] != rows[order[:-1][part]]
    return order[new]


class Rows:
    """Vectors of length m, dense or sparse, of which only products with signs are wanted.

    `low` and `high` are each coordinate's extremes. Of a sparse table's empty rows, one is kept.
    """

    def __init__(self, table: Any, name: str) -> None:
        self.name, self.m, self.sparse = name, int(table.shape[1]), issparse(table)
        if self.sparse:
            cause = f"{name} is sparse, but a sign for each of its {self.m:,} points"
            require_room(self.m, table.nnz, cause, "use fewer points")
            used, row = np.unique(table.row, return_inverse=True)
            shape = min(len(used) + 1, table.shape[0]), self.m
            table = csr_array((table.data, (row, table.col)), shape=shape)
        self.table, self.count = table, int(table.shape[0])
        self.low, self.high = (
            end.toarray().ravel() if self.sparse else end for end in (table.min(0), table.max(0))
        )

    def dense(self, part: slice = slice(None)) -> Array:
        block = self.table[part]
        return np.asarray(block.toarray() if self.sparse else block)

    @cached_property
    def anchor(self) -> Array:
        """The point of the bounding box nearest to 0.

        Subtracting it cannot overflow, fills in no zero, and leaves no entry above its width.
        """
        return np.asarray(np.minimum(np.maximum(self.low, 0), self.high))


class Doubles:
    """The `rows`, moved by their anchor if asked and divided by `size`, in blocks of doubles."""

    def __init__(self, rows: Rows, *, anchored: bool = False, size: float = 1.0) -> None:
        self._rows, self._anchored, self._size = rows, anchored, size
        self._parts = [slice(None)] if rows.sparse else list(slices(rows.count, rows.m))
        # How many products a block has for each sign vector.
        self.breadth = len(range(rows.count)[self._parts[0]])
        # A large table of a narrow type is converted anew each time.
        keep = len(self._parts) == 1 or rows.table.dtype.itemsize >= 8
        self._kept = list(map(self._block, self._parts)) if keep else None

    def __iter__(self) -> Iterator[Any]:
        return iter(self._kept or map(self._block, self._parts))

    def products(self, signs: Array) -> Iterator[Array]:
        """For each block, a row of dot products for each row of `signs`."""
        wide = signs.astype(np.float64)
        return ((block @ wide.T).T if self._rows.sparse else wide @ block.T for block in self)

    def _block(self, part: slice) -> Any:
        rows, table = self._rows, self._rows.table
        entries = table.data if rows.sparse else table[part]
        if self._anchored:
            anchor = rows.anchor[table.indices] if rows.sparse else rows.anchor
            # Exact entries move before they are rounded, or a large offset would swallow the rest.
            entries = (entries if is_exact(entries) else floats(entries, rows.name)) - anchor
        entries = floats(entries, rows.name)
        if self._size != 1:
            entries = entries / self._size
        if rows.sparse:
            return csr_array((entries, table.indices, table.indptr), shape=table.shape)
        return entries
