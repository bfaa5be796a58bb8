"""What is printed means what was checked."""

import re
from fractions import Fraction

import pytest

from learnbounds.notation import EX, S2, F, L, S, Z, a, b, c, f, i, k, m, sigma, sigma2, z, z2
from learnbounds.proof import (
    SIZE,
    E,
    Eq,
    Indices,
    Notation,
    P,
    Product,
    Space,
    Sum,
    Symbol,
    Var,
    between,
    exp,
    for_all,
    latex,
    log,
    sup,
    theorem,
)
from learnbounds.proof.trusted.normal import normal
from learnbounds.proof.trusted.terms import Bind, as_term, op
from learnbounds.proof.typeset.printer import require_distinct_names
from learnbounds.proof.typeset.wording import preamble, supposing
from term_strategies import Terms, Y, c_, inner, on_random_cases, s, tau

half = as_term(Fraction(1, 2))


def plain(term):
    """The TeX without its spacing, fonts and sizes of brackets."""
    return re.sub(r"\\(allowbreak|[Bb]igg?[lr]|,|math(bb|cal|rm|bf))|\s", "", latex(term))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (a - (b - c), "a-(b-c)"),
        (a - b - c, "a-b-c"),
        (a * (b + c), "a(b+c)"),
        ((a + b) * c, "(a+b)c"),
        (-(a + b), "-(a+b)"),
        (a - -b, "a-(-b)"),
        (a * -b, "a(-b)"),
        (a * -2, "a(-2)"),
        (-a * b, "-ab"),
        (-a * -b, "-a(-b)"),
        ((-a) ** 2, "(-a)^{2}"),
        (-(a**2), "-a^{2}"),
        (as_term(-2) ** 2, "(-2)^{2}"),
        ((a * b) ** 2, "(ab)^{2}"),
        ((a**2) ** 3, "(a^{2})^{3}"),
        (exp(a) ** 2, "(e^{a})^{2}"),
        (log(a) ** 2, r"(\ln(a))^{2}"),
        (half**2, r"(\frac{1}{2})^{2}"),
        ((a + b) / (c * a), r"\frac{a+b}{ca}"),
        (as_term(2) * 3, r"2\cdot3"),
        (2 * half, r"2\cdot\frac{1}{2}"),
        (between(0, a, 1, strict=True), "0<a<1"),
    ],
)
def test_brackets_signs_and_fractions_keep_the_meaning(term, expected):
    assert plain(term) == expected


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (Sum[i](i + a), r"\sum_{i=1}^{m}(i+a)"),
        (Sum[i](i) + a, r"\sum_{i=1}^{m}i+a"),
        (Sum[i](i * a), r"\sum_{i=1}^{m}ia"),
        (Sum[i](i) * a, r"(\sum_{i=1}^{m}i)a"),
        (b * Sum[i](i) * a, r"(b\sum_{i=1}^{m}i)a"),
        (Sum[i](i) ** 2, r"(\sum_{i=1}^{m}i)^{2}"),
        (Sum[Var("j", Indices(m, start=2))](a), r"\sum_{j=2}^{m}a"),
        (sup[z](Y(z) - a), r"\sup_{z\inZ}(Y(z)-a)"),
        (sup[z](-Y(z)), r"\sup_{z\inZ}(-Y(z))"),
        (sup[z](Y(z)) * a, r"(\sup_{z\inZ}Y(z))a"),
        (E[z](Y(z) + a), r"{E}_{z\simD}[Y(z)+a]"),
        (E[z](Y(z)) ** 2, r"({E}_{z\simD}[Y(z)])^{2}"),
        (P[S, sigma](a > 0), r"{P}_{S,\sigma}[a>0]"),
        (op("and", a > 0, for_all[z](Y(z) > 0)), r"a>0\text{and}(Y(z)>0\text{forall}z)"),
    ],
)
def test_the_scope_of_a_binder_is_visible(term, expected):
    assert plain(term) == expected


@pytest.mark.parametrize(
    ("term", "size"),
    [
        (a + b, ""),
        (a**2 + b, r"\bigl"),
        (op("sqrt", a) + b, r"\Bigl"),
        (a / b + b / c, r"\biggl"),
        (op("sqrt", a) + a / b, r"\biggl"),
        (sup[z](Y(z)) + a, r"\biggl"),
        (op("sqrt", a / b) + c, r"\Biggl"),
        (a / (b / c + 1) + c, r"\Biggl"),
        (Sum[i](i) + a, r"\Biggl"),
    ],
)
def test_brackets_grow_with_what_they_hold(term, size):
    assert latex(term**2).startswith(size + "(")


def test_terms_that_are_printed_alike_are_equal():
    """Every term of up to two operations on a few leaves, in every grouping."""

    def grown(terms, others):
        for x in terms:
            yield from (-x, x**2, abs(x), Bind("sum", i, x), Bind("sup", i, x))
            for y in others:
                yield from (x + y, y + x, x - y, y - x, x * y, y * x, x / y)

    leaves = [i, as_term(2), as_term(-3), half]
    once = list(grown(leaves, leaves))
    printed = {}
    for term in [*once, *grown(once, leaves)]:
        first = printed.setdefault(plain(term), term)
        assert first == term or normal(first) == normal(term), plain(term)
    assert len(printed) > 1_000


@on_random_cases(100, exercised=100)
def test_brackets_are_balanced(rng):
    text = latex(Terms(rng, partial=True).number(3))
    assert [text.count(x) for x in "{[("] == [text.count(x) for x in "}])"]
    return True


@pytest.mark.parametrize(
    "terms",
    [
        [a, Var("a", SIZE)],
        [E[z](Y(z)), Var("z")],
        [Y(z), Symbol("Y(#1)", (S,))(S)],
        [Notation("R", (), a)(), Notation("R", (), 2 * a)()],
        [Notation("R", (), a)(), Y(Var("a", Z))],
    ],
)
def test_two_things_cannot_share_a_name(terms):
    with pytest.raises(ValueError, match="both written"):
        require_distinct_names(terms)


def test_one_thing_may_appear_many_times():
    require_distinct_names([L(S, f), E[z](f(z)), f(z) + f(z2), sup[f](L(S, f))])


def test_a_name_that_is_a_sum_or_a_power_is_bracketed():
    x, y = Var("x"), Var("y")
    assert latex(2 * Notation("1-x", (), 1 - x)()) == r"2\,(1-x)"
    assert latex(Notation("{#1}^2", (x,), x**2)(x + y)) == "{(x + y)}^2"


def test_a_leading_minus_sign_needs_no_brackets():
    assert plain(-a * b * c) == "-abc"


def test_for_all_shows_an_unusual_range():
    j = Var("j", Indices(m, start=0))
    assert latex(for_all[j](j >= 0)).endswith(r"0 \le j \le m")


def test_entries_spaces_and_hidden_symbols_need_names_of_their_own():
    hidden = Notation("N", (), E[z](Symbol("u(#1)", (z,))(z)))()
    for terms in (
        [S[1], Var("z", S.sort)[1]],
        [z, Var("w", type(Z)("Z", law="Q"))],
        [hidden, Symbol("u(#1)", (S,))(S)],
    ):
        with pytest.raises(ValueError, match="two different things"):
            require_distinct_names(terms)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (Notation("ab", (), a * b)() ** 2, "(ab)^{2}"),
        (Notation("(a)(b)", (), a * b)() ** 2, "((a)(b))^{2}"),
        (log(1 / Notation(r"a\,b", (), a * b)()), r"\ln(\frac{1}{ab})"),
        (Notation(r"\ln 2", (), log(2))() * a, r"(\ln2)a"),
        (Notation(r"a \vee b", (), a)() * c, r"(a\veeb)c"),
        (Notation("{a + b}", (), a + b)() ** 2, "({a+b})^{2}"),
        (Notation(r"\mathrm{a - b}", (), a - b)() * c, "({a-b})c"),
        (Notation(r"\int g", (), a)() * c, r"(\intg)c"),
        (Notation(r"\sin a", (), a)() * c, r"(\sina)c"),
        (Notation(r"\mathrm{Var}(a + b)", (), a)() ** 2, "{Var}(a+b)^{2}"),
        (Var(r"\mathbb{V} X") * c, "({V}X)c"),
        (Var(r"\mathbb E X") * c, "(EX)c"),
        (Var(r"\mathbb{E}\,(X-1)^2") * c, "({E}(X-1)^2)c"),
        (Var(r"\operatorname{max}_i a_i") * c, r"(\operatorname{max}_ia_i)c"),
        (Notation("#1(1-#2)", (a, b), a * (1 - b))(a, b) ** 2, "(a(1-b))^{2}"),
        (EX() * a, "({E}X)a"),
        (a * EX(), "a{E}X"),
        (Notation("u(#1) - #1", (a,), a)(b + c), "u(b+c)-(b+c)"),
        (Notation("2#1", (a,), 2 * a)(3), "2(3)"),
        (Symbol("c_#1", (k,))(k - 1), "c_{k-1}"),
        (sigma2[i] ** 2, r"(\sigma'_{i})^{2}"),
        (abs(a * abs(b) * c), r"\vert(a\lvertb\rvertc)\vert"),
    ],
)
def test_a_name_or_an_argument_does_not_run_into_its_neighbours(term, expected):
    assert plain(term) == expected


def test_a_subset_or_a_sign_is_shown_as_a_range():
    assert latex(for_all[inner, z](inner(z) > 0)).endswith(r"g \in G \text{ and } z")
    assert latex(for_all[s](s <= 1)).endswith(r"s \in \{\pm 1\}")
    assert latex(sup[s](s)).startswith(r"\sup_{s \in \{\pm 1\}}")


def test_a_for_all_in_a_name_stands_apart_from_the_next_claim():
    positive = Notation(r"Y(z) > 0 \text{ for all } z", (), for_all[z](Y(z) > 0))()
    assert plain(op("and", a > 0, positive)).endswith(r"(Y(z)>0\text{forall}z)")
    assert ", and that $a" in supposing([positive, a > 0])


@pytest.mark.parametrize(
    "terms",
    [
        [Var("x_1"), Var("x_{1}")],
        [Var(r"\hat x"), Var(r"\hat{x}")],
        [c_(k), Var("c_k")],
        [Y(S[i]), Y(Var("z_i", Z))],
        [Y(z), Notation("Y(z)", (), a)()],
        [Symbol("d(#1, #2)", (z, z2))(z, z2), Symbol("d(#2,#1)", (z, z2))(z, z2)],
        [exp(2), Var("e") ** 2],
        [Sum[i](Var("m"))],
        [z, Var("w", Space("W", law="D"))],
        [S, Var("U", Product(Space("Z", law="Q"), m))],
        [f, Var("g", Space("G", within=Space(F.tex, law="Q")))],
        [S, Var("S", Product(Z, m, identical=False))],
    ],
)
def test_things_that_look_alike_on_the_page_are_refused(terms):
    with pytest.raises(ValueError, match="both written"):
        require_distinct_names(terms)


@pytest.mark.parametrize(
    ("conclusion", "given", "words"),
    [
        (k <= m, [c_(k) > 0], r"$k \in \{1, \dots, m\}$ be fixed"),
        (Eq(s, 1), [s > 0], r"$s \in \{\pm 1\}$ be fixed"),
        (Var("d", SIZE) >= 1, [], "$d$ be a positive integer"),
        (Eq(E[s](s), 0), [], "$s$ be a fair sign"),
        (Eq(E[tau](tau[1]), 0), [], r"$\tau$ be $m$ independent fair signs"),
        (inner(z) <= sup[f](f(z)), [], r"$G$ be a non-empty subset of $\mathcal{F}$"),
        (E[S](Y(S[1])) >= 0, [E[S2](Y(S2[1])) >= 0], "$S'$ be an independent copy"),
    ],
)
def test_a_box_states_what_the_sorts_assume(conclusion, given, words):
    assert words in preamble(theorem("example", conclusion, given=given))
