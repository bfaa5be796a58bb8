"""Times each fast path beside its baseline, on one core: `python benchmarks/complexity.py`.

Each time is the best of several runs, in which the two methods take turns. Memory is the peak
resident size of a new process, interpreter included.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", LEARNBOUNDS_QUIET="1")

import math
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

import learnbounds as lb

Floats = NDArray[np.float64]


def blocked_product(vectors: Floats) -> float:
    """The baseline: every sign vector, a block at a time, times the matrix of all the vectors."""
    m = vectors.shape[1]
    bits = int(math.log2(2**18 / len(vectors)))  # the products of a block fit in the cache
    signs = np.ones((m, 2**bits))
    signs[:bits] = 1 - 2 * (np.arange(2**bits) >> np.arange(bits)[:, None] & 1)
    total = 0.0
    for block in range(2 ** (m - bits)):
        signs[bits:] = 1 - 2 * (block >> np.arange(m - bits)[:, None] & 1)
        total += (vectors @ signs).max(axis=0).sum()
    return total / (m * 2**m)


def labellings_product(x: Floats, draws: int) -> float:
    """The baseline: random signs times the matrix of all the thresholds' labellings."""
    labellings = (x >= np.append(x, np.inf)[:, None]).astype(float)
    signs = 1.0 - 2 * np.random.default_rng(0).integers(2, size=(len(x), draws), dtype=np.int8)
    return float((labellings @ signs).max(axis=0).mean()) / len(x)


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def compare(
    name: str, ours: Callable[[], float], baseline: Callable[[], float], close: float
) -> None:
    assert math.isclose(ours(), baseline(), rel_tol=close), name
    fast, slow = np.min([(seconds(ours), seconds(baseline)) for _ in range(5)], axis=0)
    print(f"{name}: {1000 * fast:.1f} ms against {1000 * slow:.0f} ms, {slow / fast:.1f} times")


def footprint(name: str, call: str) -> None:
    code = (
        "import time, numpy as np, learnbounds as lb; rng = np.random.default_rng(0)\n"
        "from scipy import sparse\n"
        f"start = time.perf_counter(); {call}; print(time.perf_counter() - start)\n"
        "print(open('/proc/self/status', 'rb').read().split(b'VmHWM:')[1].split()[0].decode())"
    )
    elapsed, kilobytes = subprocess.check_output(
        [sys.executable, "-c", code], encoding="utf-8"
    ).split()
    print(f"{name}: {float(elapsed):.1f} s, {int(kilobytes) / 1024:.0f} MB")


def main() -> None:
    rng = np.random.default_rng(0)
    binary, real, x = rng.integers(2, size=(1000, 20)), rng.normal(size=(64, 20)), rng.random(2000)
    compare(
        "two values, N = 1,000, m = 20",
        lambda: float(lb.rademacher_exact(binary)),
        lambda: blocked_product(binary.astype(float)),
        close=1e-9,
    )
    compare(
        "real values, N = 64, m = 20",
        lambda: float(lb.rademacher_exact(real)),
        lambda: blocked_product(real),
        close=1e-9,
    )
    compare(
        "estimate for thresholds, m = 2,000, 2,000 draws",
        lambda: lb.rademacher_estimate(lb.Thresholds().on(x), draws=2000, seed=0).value,
        lambda: labellings_product(x, 2000),
        close=0.1,
    )
    for m in (10**4, 10**5, 10**6):
        on = lb.Thresholds().on(rng.random(m))
        work = partial(lb.rademacher_estimate, on, draws=200, seed=0)
        each = min(seconds(work) for _ in range(3)) / (200 * m)
        print(f"estimate for thresholds, m = {m:,}: {1e9 * each:.1f} ns for each sign")
    problem = lb.FiniteProblem(rng.random((8, 4)), [Fraction(n, 10) for n in (1, 2, 3, 4)])
    for name, work in {
        "thresholds, m = 10,000": lambda: lb.rademacher_exact(lb.Thresholds().on(range(10_000))),
        "intervals, m = 100": lambda: lb.rademacher_exact(lb.Intervals().on(range(100))),
        "E Rad, 4 outcomes, 8 functions, m = 20": lambda: problem.expected_rademacher(20),
    }.items():
        print(f"{name}: {1000 * seconds(work):.0f} ms")
    if sys.platform == "linux":
        cube = "lb.rademacher_exact(rng.integers(2, size=(1000, 28)))"
        footprint("two values, N = 1,000, m = 28", cube)
        for name in ("Thresholds", "Intervals"):
            call = f"lb.rademacher_estimate(lb.{name}().on(rng.random(10**6)), draws=100, seed=0)"
            footprint(f"estimate for {name.lower()}, m = 1,000,000, 100 draws", call)
        footprint("Massart, 3,000 by 1,000 floats", "lb.massart_bound(rng.random((3000, 1000)))")
        text = "sparse.random_array((11_314, 130_107), density=0.0012, random_state=rng)"
        call = f"lb.rademacher_estimate(lb.LinearBall(1).on({text}), draws=100, seed=0)"
        footprint("estimate for the l2 ball, sparse 11,314 by 130,107, 100 draws", call)


if __name__ == "__main__":
    main()
