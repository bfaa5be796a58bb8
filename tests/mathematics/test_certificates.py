"""Each certificate is the allowance of a statement that the book proves."""

from fractions import Fraction
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbounds as lb
from learnbounds import certificates
from learnbounds.notation import B, N, delta, m, n
from learnbounds.proof.refute.models import Model
from learnbounds.proof.trusted.enclosures import ends
from learnbounds.proof.trusted.terms import RELATIONS, Op, subterms
from learnbounds.statements import counting, generalization, linear, selection

small = st.fractions(Fraction(1, 50), Fraction(49, 50), max_denominator=50)
sizes = st.integers(1, 10**6)


def limit(result):
    """The right side of the inequality inside the result's probability."""
    parts = subterms(result.conclusion.args[0], under_binders=True)
    return next(x for x in parts if isinstance(x, Op) and x.name in RELATIONS).args[1]


def value(term, values, invent=None):
    at = Model({}, {var: Fraction(x) for var, x in values.items()}, invent)
    return pytest.approx(float(ends(at.value(term))[1]), rel=1e-11)


@given(sizes, sizes, small)
def test_finite_class_is_the_one_sided_corollary(size, count, risk):
    stated = value(limit(selection.finite_one_sided), {m: size, N: count, delta: risk, B: 1})
    assert certificates.finite_class(size, count, delta=risk) == stated


@given(sizes, sizes, small)
def test_growth_is_the_growth_bound(size, count, risk):
    stated = value(limit(counting.growth_bound), {m: size, N: count, delta: risk})
    assert certificates.growth(size, count, delta=risk) == stated


@given(sizes, sizes, small)
def test_vc_is_the_vc_bound(first, second, risk):
    dimension, size = sorted([first, second])
    stated = value(limit(counting.vc_bound), {m: size, counting.d: dimension, delta: risk})
    assert certificates.vc(size, dimension, delta=risk) == stated


@given(sizes, small, small, small, small, st.integers(1, 20))
def test_margin_is_the_margin_bound_and_with_a_share_of_delta_the_grid(size, gamma, W, R, risk, k):
    values = {m: size, linear.W: W, linear.R: R, delta: risk}
    stated = value(limit(linear.margin_bound), {**values, linear.gamma: gamma})
    assert certificates.margin(size, gamma, W=W, R=R, delta=risk) == stated
    stated = value(limit(linear.margin_grid), {**values, N: k, linear.rung: 1}, lambda *_: gamma)
    assert certificates.margin(size, gamma, W=W, R=R, delta=risk / k) == stated


@pytest.mark.parametrize(("size", "draws"), [(40, 100), (300, 700)])
def test_rademacher_is_the_corollary_with_a_tenth_of_delta_for_the_signs(size, draws):
    stumps = lb.Stumps().on(np.random.default_rng(0).random((size, 3)))
    estimate = lb.rademacher_estimate(stumps, draws=draws, seed=1).value
    shares = {delta: Fraction(9, 200), generalization.delta2: Fraction(1, 200)}
    # The limit is (2 * estimate + the sample's allowance) + the signs' allowance.
    rest, for_signs = limit(generalization.estimated_bound).args
    stated = value(rest.args[1] + for_signs, {m: size, n: draws, B: 1, **shares})
    found = certificates.rademacher(stumps, draws=draws, delta=0.05, seed=1)
    assert found - 2 * estimate == pytest.approx(stated.expected, rel=1e-8)


def test_a_class_of_your_own_is_charged_at_least_its_exact_complexity():
    class Constants(lb.FunctionClass):
        def supremum(self, x, signs):
            return max(0, signs.sum())

    constants = Constants().on(range(8))
    exact = 2 * lb.rademacher_exact(constants) + 2 * sqrt(log(20) / 16)
    assert exact < certificates.rademacher(constants, draws=500, delta=0.05, seed=0) < 2 * exact


def test_a_count_may_be_too_large_for_a_float():
    expected = sqrt((5000 * log(2) + log(20)) / 200)
    assert certificates.finite_class(100, 2**5000, delta=0.05) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: certificates.finite_class(0, 5, delta=0.05), "m is 0"),
        (lambda: certificates.finite_class(10, 0, delta=0.05), "count is 0"),
        (lambda: certificates.finite_class(10, 5, delta=95), "delta is 95"),
        (lambda: certificates.growth(10, 2.5, delta=0.05), "labellings must be an integer"),
        (lambda: certificates.vc(10, 11, delta=0.05), "needs dimension <= m"),
        (lambda: certificates.margin(10, 0, W=1, R=1, delta=0.05), "gamma is 0"),
        (lambda: certificates.margin(10, 1, W=-1, R=1, delta=0.05), "W is -1"),
        (lambda: certificates.margin(10, 1, W=1, R=np.nan, delta=0.05), "R contains NaN"),
        (lambda: certificates.rademacher([[1], [-1]], draws=9, delta=0.05, seed=0), "1 apart"),
        (lambda: certificates.rademacher([[1], [0]], draws=0, delta=0.05, seed=0), "draws is 0"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
