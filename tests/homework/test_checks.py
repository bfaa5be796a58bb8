"""The student's side: checks of an answer, and answers as data."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from learnbounds.exercises.transfer import pack, unpack
from learnbounds.homework import (
    Checks,
    Mistake,
    NeedsMarker,
    answered,
    close,
    number,
    numbers,
    require_proof,
    same_formula,
)
from learnbounds.notation import N, X, a, b, omega, t
from learnbounds.proof import E, Max, P, Proof, cases, indicator, theorem
from learnbounds.statements.tails import markov
from term_strategies import Terms, on_random_cases

m, k = sympy.symbols("m k", positive=True, integer=True)


def sent(answer):
    return unpack(pack([answer]))[0]


@pytest.mark.parametrize(
    "form",
    [
        0.625,
        Fraction(5, 8),
        Decimal("0.625"),
        np.float32(0.625),
        np.array(0.625),
        sympy.Rational(5, 8),
        sympy.Float(0.625),
        sympy.log(32) / sympy.log(256),
        sympy.Sum(sympy.Rational(1, 8), (k, 1, 5)),
    ],
    ids=repr,
)
def test_every_form_of_a_number_is_that_number_before_and_after_it_is_sent(form):
    assert number(form) == number(sent(form)) == Fraction(5, 8)


@pytest.mark.parametrize("bad", ["0.5", float("nan"), sympy.oo, sympy.I, 1j, m, [1], None])
def test_what_is_not_a_real_number_gets_a_hint(bad):
    with pytest.raises(Mistake):
        number(bad)


def test_a_table_may_come_in_any_container_but_must_have_its_shape():
    rows = [[1, 0], [Fraction(1, 2), 2]]
    for form in (rows, np.array(rows), np.array(rows, float), sympy.Matrix(rows)):
        assert numbers(sent(form), None, 2) == rows
    assert sorted(numbers(sent({(1, 0), (0.5, 2)}), None, 2)) == sorted(rows)
    with pytest.raises(Mistake, match="has 1 entries, and needs 2"):
        numbers([[1, 0], [1]], None, 2)


def test_formulas_agree_in_any_form_but_not_nearly():
    plain, wanted = sympy.Symbol("m"), (m + 1) / 2
    piecewise = sympy.Piecewise((1, plain <= 1), (sympy.Max(plain, 0) / 2 + 0.5, True))
    for form in (sympy.Sum(k, (k, 1, plain)) / plain, sympy.binomial(m + 1, 2) / m, piecewise):
        assert same_formula(sent(form), wanted, m=[1, 7, 50])
    assert not same_formula(wanted * 1.000001, wanted, m=[1, 7])
    assert not close(1e-15, 2e-15)
    with pytest.raises(Mistake, match="only the symbols m, not k"):
        same_formula(k, wanted, m=[1])


def test_visible_checks_print_what_the_hidden_ones_raise(capsys):
    with Checks("Q") as checks:
        answered(1, ...)
    assert capsys.readouterr().out == "Q: a part of this question is not attempted\n"
    with pytest.raises(Mistake):
        checks.must_pass()


@on_random_cases(100, exercised=90)
def test_a_term_arrives_as_the_same_term(rng):
    term = Terms(rng).number(3)
    assert sent(term) == term
    return True


def test_a_derivation_with_cases_and_a_lemma_of_its_own_is_proved_again():
    goal = theorem(
        "goal", 2 * Max(a, b) * E[omega](X(omega) ** 2) >= (a + b) * E[omega](X(omega) ** 2)
    )
    lemma = Proof(a + b).le(2 * Max(a, b), by=cases(a <= b)).qed()
    backwards = Proof(goal.conclusion.args[1]).le(goal.conclusion.args[0], by=lemma)
    assert require_proof(sent(backwards), goal) is None


def test_a_goal_that_the_checker_can_reach_alone_must_still_be_worked():
    x = X(omega)
    left, right = 2 * E[omega](x), E[omega](x**2) + 1
    goal = theorem("goal", left <= right)
    jump = Proof(goal).le(right)
    assert jump.qed().status == "proved"
    for proof in (
        jump,
        Proof(goal).eq(left + 0).le(1 + E[omega](x * x)),
        Proof(N * right).ge(N * left),
        Proof(1).le(indicator(goal.conclusion)),
        Proof(goal).le(right, by=jump.qed()),
    ):
        with pytest.raises(NeedsMarker, match="is the whole goal"):
            require_proof(sent(proof), goal)
    with pytest.raises(Mistake, match="do not yet reach"):
        require_proof(sent(Proof(goal).eq(left + 0)), goal)
    worked = Proof(goal).eq(E[omega](2 * x)).le(E[omega](x**2 + 1)).eq(right)
    assert require_proof(sent(worked), goal) is None


def test_a_derivation_earns_nothing_with_a_hypothesis_or_a_step_that_it_assumed():
    chance, bound = P[omega](X(omega) >= t), E[omega](X(omega) ** 2) / t**2
    goal = theorem("goal", chance <= bound, given=t > 0)
    for proof, words in [
        (
            Proof(goal, given=goal.conclusion).le(bound),
            "do not yet reach the goal from its own hypotheses alone",
        ),
        (Proof(goal).assume("<=", bound, why="surely"), "not proved"),
        (Proof(goal).le(P[omega](X(omega) ** 2 >= t**2)), "do not yet reach"),
    ]:
        with pytest.raises(Mistake, match=words):
            require_proof(sent(proof), goal, allowed=[markov])


@pytest.mark.parametrize(
    "nodes",
    [
        [["plain", "1 + 1", []], ["formula", "sin", [0]]],
        [["formula", "sympify", []]],
        [["record", "Derivation", []]],
        [["plain", 0.5, []], ["record", "Const", [0]]],
        [["plain", "mine", []], ["tuple", None, []], ["record", "Rule", [0, 1]]],
    ],
)
def test_data_that_no_answer_gives_is_refused(nodes):
    with pytest.raises((ValueError, KeyError)):
        unpack(json.dumps([*nodes, ["list", None, [len(nodes) - 1]]]))


def test_text_that_sympy_could_run_does_not_arrive():
    code = "print(1)"
    assert sent(["step 3", (code, [code]), sympy.Symbol(code)]) == [
        "step 3",
        ("text", ["text"]),
        sympy.Symbol("text"),
    ]
