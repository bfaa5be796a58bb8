"""What every worker starts with, so that it is imported once and not for each submission."""

import gc
import os
from importlib import import_module

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # idle threads count as CPU time
gc.disable()  # imports leave little garbage
for name in (
    ".session",
    "learnbounds.homework",
    "learnbounds.numerics.finite",
    "scipy.stats",
    "z3",
):
    import_module(name, __package__)
import_module("sympy").simplify("x + 1")  # sympy imports much of itself at its first use
gc.freeze()  # a collection in a worker would copy all the memory that it shares
gc.enable()
