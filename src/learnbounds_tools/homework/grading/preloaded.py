"""What every worker starts with, so that it is imported once and not for each answer."""

import gc
import sys
from importlib import import_module

sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]  # as in `cli`
gc.disable()  # imports leave little garbage
for name in (".session", ".judge", "learnbounds.numerics.finite", "scipy.stats", "z3"):
    import_module(name, __package__)
import_module("sympy").simplify("x + 1")  # sympy imports much of itself at its first use
gc.freeze()  # a collection in a worker would copy all the memory that it shares
gc.enable()
