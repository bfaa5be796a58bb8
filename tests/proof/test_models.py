"""The evaluator, which is the oracle of the other tests, against values found without it."""

from fractions import Fraction
from itertools import product
from math import prod

import mpmath
import pytest

from learnbounds.notation import L_D, S2, F, L, Rad, Rep, S, Z, a, b, f, i, k, m, sigma, z, z2
from learnbounds.proof import (
    E,
    Indices,
    P,
    Prod,
    Sum,
    Var,
    choose,
    exp,
    for_all,
    inf,
    log,
    replace,
    splice,
    sqrt,
    sup,
)
from learnbounds.proof.refute.models import Model, NoValue, compare
from learnbounds.proof.trusted.enclosures import OutOfReach, elementary, ends
from term_strategies import U, Y, c_, g, on_random_cases, random_model

UNEVEN = [[0, 1, 1], [1, 0, 1], [0, 0, 1], [1, 1, 0]]
ALL_BUT_ONE = [[int(x != y) for x in range(4)] for y in range(4)]


def problem(losses, probabilities, size):
    laws = {Z: tuple(map(Fraction, probabilities.split())), F: (1,) * len(losses)}
    return Model(laws, {m: size}, lambda symbol, args: Fraction(losses[args[0]][args[1]]))


@pytest.mark.parametrize(
    ("losses", "probabilities", "size", "expected"),
    [
        ([[0, 1]], "1/2 1/2", 4, "0 0 3/16 0"),
        ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], "1/3 1/3 1/3", 1, "1/3 2/3 2/3 1/2"),
        (ALL_BUT_ONE, "1/4 1/4 1/4 1/4", 1, "3/4 1/4 3/4 1/2"),
        (UNEVEN, "1/2 1/3 1/6", 2, "10/27 71/216 7/18 53/144"),
    ],
)
def test_deviations_and_complexity_have_their_known_values(losses, probabilities, size, expected):
    gap = L(S, f) - L_D(f)
    terms = [Rep(S), sup[f](gap), sup[f](abs(gap)), Rad(S)]
    model = problem(losses, probabilities, size)
    assert [model.value(E[S](x)) for x in terms] == list(map(Fraction, expected.split()))


@on_random_cases(20, exercised=20)
def test_each_coordinate_is_drawn_from_its_own_law(rng):
    model = random_model(rng, length=3)
    y, laws = [model.value(Y(z), {z: x}) for x in (0, 1)], model.coordinates[U.sort]
    expected = sum(
        prod(law[x] for law, x in zip(laws, xs, strict=True)) * max(y[xs[0]], y[xs[1]] * y[xs[2]])
        for xs in product((0, 1), repeat=3)
    )
    first, rest = Y(U[1]), Y(U[2]) * Y(U[3])
    assert model.value(E[U]((first + rest + abs(first - rest)) / 2)) == expected
    return True


def small_model():
    values = {m: 3, a: 0, b: -2, S: (0, 1, 2), S2: (2, 0, 1), sigma: (1, -1, 1), z: 2, k: 2}
    law = (Fraction(1, 2), Fraction(1, 3), Fraction(1, 6))
    return Model({Z: law}, values, lambda symbol, args: Fraction(args[0]))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (replace(S, 1, z), (2, 1, 2)),
        (splice(S, k, S2), (0, 1, 1)),
        (splice(S, 0, S2), (2, 0, 1)),
        (choose(S, sigma, S2), (0, 0, 2)),
        (-sigma, (-1, 1, -1)),
        (Sum[i](i * sigma[i]), 2),
        (Sum[k](k) * k, 12),
        (Prod[i](i + 1), 24),
        (inf[z](Y(z)) + sup[z](Y(z)), 2),
        (P[z](Y(z) >= 1), Fraction(1, 2)),
        (E[z, z2](Y(z) * Y(z2)), Fraction(4, 9)),
        (for_all[z](Y(z) < 2), False),
        (b**-2, Fraction(1, 4)),
        (exp(a) + log(a + 1) + sqrt(b**2), 3),
    ],
)
def test_a_term_has_the_value_worked_by_hand(term, expected):
    assert small_model().value(term) == expected


@pytest.mark.parametrize(
    "term",
    [
        *(a / a, a**-1, log(a), sqrt(b), 0 * log(b), Y(S[0]), Y(S[m + 1]), c_(k + 2)),
        *(g(replace(S, 4, z)), g(splice(S, -1, S2)), Sum[Var("j", Indices(m, start=4))](1)),
    ],
)
def test_an_undefined_term_has_no_value(term):
    with pytest.raises(NoValue):
        small_model().value(term)


def test_remembered_values_do_not_confuse_two_variables():
    model, term = small_model(), E[z](Y(z) * (a - b))
    assert model.value(term, {a: 3, b: 0}) == 2
    assert model.value(term, {a: 0, b: 3}) == -2


def test_a_remembered_value_is_forgotten_when_the_model_changes():
    model, term = small_model(), sqrt(a + 1) + c_(1)
    assert model.value(term) == 2
    model.assign(a, (), Fraction(3))
    assert model.value(term) == 3
    model.assign(c_, (1,), Fraction(5))
    assert model.value(term) == 7


def test_a_model_stops_when_its_budget_is_spent():
    model = small_model()
    model.budget = 30
    assert model.value(E[S](Y(S[1]))) == Fraction(2, 3)
    with pytest.raises(OutOfReach):
        model.value(E[S](Y(S[2])))


def test_enclosures_that_overlap_decide_nothing():
    root = elementary("sqrt", Fraction(2))
    assert compare("<", root, Fraction(3, 2))
    assert compare("==", root * root, 2) is None
    with pytest.raises(OutOfReach):
        small_model().value(1 / (sqrt(2) * sqrt(8) - 4))


@pytest.mark.parametrize(("name", "centre"), [("exp", 0), ("log", 1), ("sqrt", 1), ("exp", 7)])
def test_an_enclosure_contains_the_true_value(name, centre):
    for n, sign in product(range(1, 120), (-1, 1)):
        x = centre + Fraction(sign, 2**n)
        with mpmath.workprec(1_000):
            point, low, high = (
                mpmath.mpf(y.numerator) / y.denominator for y in (x, *ends(elementary(name, x)))
            )
            assert low <= getattr(mpmath, name)(point) <= high
