"""The derivative behind `second_derivative`, against sympy's."""

from fractions import Fraction
from functools import reduce
from operator import add, mul, neg, truediv

import pytest
import sympy

from learnbounds.notation import a, b, z
from learnbounds.proof import E, Max, indicator, sqrt
from learnbounds.proof.trusted.enclosures import ends
from learnbounds.proof.trusted.rules import derivative
from learnbounds.proof.trusted.terms import Const, Var
from term_strategies import Y, arithmetic, on_random_cases, random_model, value_or_none

OPERATIONS = {
    "add": lambda *xs: reduce(add, xs),
    "mul": lambda *xs: reduce(mul, xs),
    "neg": neg,
    "div": truediv,
    "pow": pow,
    "exp": sympy.exp,
    "log": sympy.log,
}


def to_sympy(term):
    if isinstance(term, Const):
        return sympy.Rational(term.value)
    if isinstance(term, Var):
        return sympy.Symbol(term.tex)
    return OPERATIONS[term.name](*map(to_sympy, term.args))


@on_random_cases(200, exercised=80)
def test_the_derivative_agrees_with_sympy_wherever_the_term_is_defined(rng):
    term, model = arithmetic(rng, 3, smooth=True), random_model(rng, length=1)
    if a not in term.free or value_or_none(model, term) is None:
        return False
    low, high = ends(model.value(derivative(term, a)))
    point = {to_sympy(x): sympy.Rational(model.values[x]) for x in (a, b)}
    expected = sympy.diff(to_sympy(term), to_sympy(a)).subs(point).evalf(50)
    expected = Fraction(*sympy.Rational(expected).as_numer_denom())
    slack = (1 + abs(expected)) / 10**40
    assert low - slack <= expected <= high + slack
    return True


@pytest.mark.parametrize(
    "term", [abs(a), sqrt(a**2), Max(a, 0), indicator(a > 0), E[z](a * Y(z)), 1 + b * abs(a)]
)
def test_a_term_that_may_not_be_smooth_has_no_derivative(term):
    assert derivative(term, a) is None
