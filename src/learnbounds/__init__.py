"""The mathematics of *Why Learning Works*. The proof checker is in `learnbounds.proof`."""

from typing import TYPE_CHECKING

from .paths import on_demand

if TYPE_CHECKING:
    from .numerics.balls import KernelBall, LinearBall
    from .numerics.classes import Intervals, Stumps, Thresholds
    from .numerics.complexity import Estimate, rademacher_estimate, rademacher_exact
    from .numerics.concentration import (
        binomial_upper,
        bounded_differences,
        hoeffding_sample_size,
        mcdiarmid_tail,
    )
    from .numerics.finite import FiniteProblem
    from .numerics.growth import massart_bound, sauer_bound, vc_dimension
    from .numerics.restrictions import FunctionClass

__all__ = [
    "Estimate",
    "FiniteProblem",
    "FunctionClass",
    "Intervals",
    "KernelBall",
    "LinearBall",
    "Stumps",
    "Thresholds",
    "binomial_upper",
    "bounded_differences",
    "hoeffding_sample_size",
    "massart_bound",
    "mcdiarmid_tail",
    "rademacher_estimate",
    "rademacher_exact",
    "sauer_bound",
    "vc_dimension",
]

# These need numpy and scipy, which the checker does without.
__getattr__ = on_demand(
    __name__,
    {
        ".numerics.balls": "KernelBall LinearBall",
        ".numerics.classes": "Intervals Stumps Thresholds",
        ".numerics.complexity": "Estimate rademacher_estimate rademacher_exact",
        ".numerics.concentration": (
            "binomial_upper bounded_differences hoeffding_sample_size mcdiarmid_tail"
        ),
        ".numerics.finite": "FiniteProblem",
        ".numerics.growth": "massart_bound sauer_bound vc_dimension",
        ".numerics.restrictions": "FunctionClass",
    },
)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
