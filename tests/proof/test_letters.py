"""A letter that is a sign, a size or an index is never passed off as a real number."""

import pytest

from learnbounds.notation import L_D, L, N, Rad, S, f, i, j, m, sigma, z
from learnbounds.proof import (
    SIGN,
    SIZE,
    E,
    Eq,
    Indices,
    Notation,
    Product,
    Proof,
    Sum,
    Symbol,
    Var,
    for_all,
    indicator,
    sup,
    theorem,
)
from learnbounds.proof.typeset.letters import letters
from learnbounds.proof.typeset.wording import preamble

sign, size, index = Var("x", SIGN), Var("K", SIZE), Var("x", Indices(m))
signs, biased = Var("C", Product(SIGN, m)), Var(r"\sigma", Product(SIGN, m, identical=False))


def markdown(shown):
    return shown._repr_mimebundle_()[0]["text/markdown"]


@pytest.mark.parametrize(
    ("term", "words"),
    [
        (sign**2, r"$x \in \{\pm 1\}$"),
        (Var("i", SIGN) ** 2, r"$i \in \{\pm 1\}$"),
        (Var(r"\sigma", SIGN) ** 2, r"$\sigma \in \{\pm 1\}$"),
        (size**2, "$K$ is a positive integer"),
        (m**2, "$m$ is a positive integer"),
        (size * N, "$K$ and $N$ are positive integers"),
        (1 / index, r"$x \in \{1, \dots, m\}$"),
        (f(S[index]), r"$x \in \{1, \dots, m\}$"),
        (1 / i + L(S, f), r"$i \in \{1, \dots, m\}$"),
        (f(S[Var("i", Indices(m, start=2))]), r"$i \in \{2, \dots, m\}$"),
        (E[sign](sign**2), r"$x$ is uniform on $\{\pm 1\}$"),
        (E[sign](sign) + sign, r"$x \in \{\pm 1\}$ (uniform, when drawn)"),
        (sup[signs](signs[1]), r"$C \in {\{\pm 1\}}^{m}$"),
        (E[biased](biased[1]), r"$\sigma \in {\{\pm 1\}}^{m}$"),
        (indicator(for_all[index](index >= 1)), r"$x \in \{1, \dots, m\}$"),
        (Symbol("k(#1)", (z,), into=Indices(N))(z), r"$k(z) \in \{1, \dots, N\}$"),
    ],
)
def test_a_letter_that_is_not_a_real_number_is_introduced(term, words):
    assert letters([term]) == f"Here {words}."


@pytest.mark.parametrize(
    "term",
    [
        Var("m") ** 2,
        L(S, f) - L_D(f) + Rad(S) / m,
        f(S[i]) / m,
        E[sigma](Sum[i](sigma[i] * f(S[i]))),
        Symbol("c_{#1}", (j,))(j) * N,
        Sum[index](index),
        sup[sign](sign),
    ],
)
def test_nothing_is_said_of_a_range_that_is_printed_or_standing(term):
    assert letters([term]) == ""


@pytest.mark.parametrize("number", [None, "", "1.1"])
def test_every_form_of_a_derivation_says_it_once(number):
    start = sign**2 if number is None else theorem("t", Eq(sign**2, 1), number=number)
    proof = Proof(start).eq(1)
    for shown in (proof, proof.qed()):
        assert markdown(shown).count(r"Here $x \in \{\pm 1\}$.") == 1


def test_a_finished_proof_of_a_goal_keeps_its_hypotheses():
    x = Var("x")
    assert "$x > 1$" in markdown(Proof(theorem("t", x > 0, given=x > 1)).gt(0).qed())


def test_a_letter_inside_an_abbreviation_is_introduced_with_its_definition():
    shown, _, fold = markdown(Proof(Notation("c", (), size**2)()).ge(1)).partition("<details")
    assert "K" not in shown and "c = K^{2}" in fold and "$K$ is a positive integer" in fold


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (m**2 >= m, "$m$ be a positive integer"),
        (E[biased](biased[1]) <= 1, "independent signs, each with its own law"),
        (indicator(for_all[index](index >= 1)) >= 1, r"$x$ range over $\{1, \dots, m\}$"),
    ],
)
def test_an_exact_statement_says_it_too(claim, words):
    assert words in preamble(theorem("t", claim))
