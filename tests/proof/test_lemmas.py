"""The derived facts that are used like rules."""

from fractions import Fraction

import pytest

from learnbounds.notation import S, a, b, f, i, m, z, z2
from learnbounds.proof import E, Sum, between, convexity, exp, member, sup
from learnbounds.proof.lemmas import chord
from learnbounds.proof.trusted.terms import as_term
from term_strategies import NUMBERS, Terms, accepts, confirmed_in_context, on_random_cases

CHORD = exp((1 - a) * 0 + a * b) <= (1 - a) * exp(0) + a * exp(b)


def test_convexity_is_derived_with_no_named_rule():
    assert chord().status == "proved"
    assert [step.reasons for step in chord().steps] == [()] * 3


@on_random_cases(25, exercised=8)
def test_the_exponential_lies_below_its_chords(rng):
    weight = rng.choice([a, a, as_term(Fraction(1, 3)), as_term(rng.choice(NUMBERS)), 1 / m, b])
    x, y = Terms(rng, z).leaf(), Terms(rng, b).leaf()
    goal = exp((1 - weight) * x + weight * y) <= (1 - weight) * exp(x) + weight * exp(y)
    return confirmed_in_context(rng, goal, [between(0, a, 1)], [convexity(weight, x, y)])


@pytest.mark.parametrize("given", [a >= 0, a <= 1])
def test_the_weight_must_lie_between_0_and_1(given):
    assert accepts(CHORD, [between(0, a, 1)], [convexity(a, 0, b)])
    assert not accepts(CHORD, [given], [convexity(a, 0, b)])


def test_the_chord_bounds_only_its_own_mixture():
    assert accepts(exp(b / 2) <= (1 + exp(b)) / 2, by=[convexity(Fraction(1, 2), 0, b)])
    assert not accepts(exp(b) <= (1 + exp(b)) / 2, by=[convexity(Fraction(1, 2), 0, b)])


@pytest.mark.parametrize(
    "shortcut",
    [
        sup[f](E[z](f(z))) <= E[z](sup[f](f(z))),
        sup[f](Sum[i](f(S[i]))) <= Sum[i](sup[f](f(S[i]))),
        sup[f](f(z) + f(z2)) <= sup[f](f(z)) + sup[f](f(z2)),
    ],
)
def test_sup_e_and_sup_sum_follow_from_member(shortcut):
    assert accepts(shortcut, by=[member(f)]) and not accepts(shortcut)
