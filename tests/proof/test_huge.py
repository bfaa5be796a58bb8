"""A huge or deep input is proved, or refused by a message that names a limit."""

import inspect
import operator
import sys
from fractions import Fraction
from functools import reduce

import pytest
import sympy

from learnbounds.proof import (
    SIZE,
    E,
    Indices,
    Max,
    Notation,
    Or,
    Product,
    Proof,
    ProofError,
    Space,
    Sum,
    Symbol,
    Var,
    cases,
    check,
    exp,
    from_sympy,
    indicator,
    latex,
    replace,
    sqrt,
    xlogx,
)
from learnbounds.proof.trusted import scalar
from learnbounds.proof.trusted.terms import Op, as_term

x, y, m = Var("x"), Var("y"), Var("m", SIZE)
Z = Space("Z", law="D")
z, S, i = Var("z", Z), Var("S", Product(Z, m)), Var("i", Indices(m))
g, following = Symbol("g(#1)", (z,)), Symbol("n(#1)", (i,), into=Indices(m))
successor = Notation("s(#1)", (x,), x + 1)
u = sympy.Symbol("u", real=True)


@pytest.fixture(autouse=True)
def stack_of_a_page():
    """The page's recursion limit is 400, and its editor takes some of that."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 380)
    yield
    sys.setrecursionlimit(usual)


def repeated(times, step, start=x):
    return reduce(lambda term, _: step(term), range(times), start)


def many(count):
    return [Var(f"v_{{{n}}}") for n in range(count)]


def test_a_long_sum_is_proved_and_printed():
    total = sum(x + j for j in range(300))
    assert Proof(total).eq(300 * x + 44850).qed().status == "proved"
    assert latex(total).count("x") == 300
    with pytest.raises(ProofError, match="is false"):
        Proof(total).eq(300 * x + 44851)


def test_nested_maxima_are_proved():
    assert Proof(repeated(25, lambda s: Max(s, y) + 1)).ge(x + 25).qed().status == "proved"


def test_a_literal_size_costs_nothing():
    j = Var("j", Indices(10**9))
    assert Proof(Sum[j](x)).eq(10**9 * x).qed().status == "proved"


@pytest.mark.parametrize(("name", "join"), [("add", operator.add), ("mul", operator.mul)])
@pytest.mark.parametrize("count", [3, 17, 18, 19, 20, 50])
def test_a_long_chain_has_the_digest_and_the_look_of_the_nest_that_was_written(name, join, count):
    chain, nest = reduce(join, many(count)), reduce(lambda a, b: Op(name, (a, b)), many(count))
    assert (chain.key, latex(chain)) == (nest.key, latex(nest))
    assert chain != reduce(join, [*many(count - 1), x])


NESTS = {
    "sum": (lambda s: 1 + s, x),
    "product": (lambda s: s * y + 1, x),
    "negative": (operator.neg, x),
    "quotient": (lambda s: s / 2, x),
    "absolute value": (abs, x),
    "maximum": (lambda s: Max(s, y), x),
    "indicator": (lambda s: indicator(s <= y), x),
    "or": (lambda s: Or(s, y > 0), x > 0),
    "notation": (lambda s: Notation(f"N_{{{s.depth}}}(#1)", (x,), s)(x), x),
    "symbol": (following, i),
}


@pytest.mark.parametrize(("step", "term"), NESTS.values(), ids=NESTS)
def test_the_deepest_terms_work_in_a_page_and_deeper_ones_cannot_be_made(step, term):
    while step(term).depth <= 56:
        term = step(term)
    with pytest.raises(ValueError, match="60 levels"):
        repeated(5, step, term)
    term = indicator(term) if getattr(term, "name", "") == "or" else term
    derivation = Proof(term).le(term + 1).qed()
    assert derivation.status == "proved"
    assert derivation._repr_mimebundle_()


def twice(notation):
    return Notation("N(#1)", (x,), notation(x) + notation(x))


def chain_of_cases(count):
    return repeated(count, lambda rest: cases(y > 0, then=rest, otherwise=rest), ())


REFUSED = {
    "doubling": (lambda: repeated(30, lambda s: s + s), "20,000 parts"),
    "printed twice": (lambda: repeated(30, xlogx), "20,000 parts"),
    "notations": (lambda: repeated(30, twice, successor), "20,000 parts"),
    "number": (lambda: x + Fraction(1, 10**5000), "10,000 binary digits"),
    "first index": (lambda: Indices(m, start=10**5000), "10,000 binary digits"),
    "subsets": (lambda: repeated(500, lambda s: Space("A", within=s), Space("F")), "8 sets"),
    "sequences": (lambda: repeated(500, lambda s: Product(s, m), Z), "8 sets"),
    "long": (lambda: Proof(sum(x + j for j in range(900))), "2,500 parts"),
    "long numbers": (lambda: Proof(sum(as_term(10**2900) for _ in range(9))), "2,500 parts"),
    "exponent": (lambda: Proof(x).le(x**10**9), "2,000 for an exponent"),
    "tower": (lambda: Proof(repeated(9, lambda s: s**3, as_term(2))), "2,000 for an exponent"),
    "binders": (lambda: Proof(repeated(9, E[z], g(z))), "8 binders"),
    "roots": (lambda: Proof(repeated(7, sqrt, x**2)), "6 of exp, log"),
    "entries": (lambda: Proof(g(repeated(7, lambda s: replace(s, i, z), S)[i])), "6 of exp, log"),
    "hypotheses": (lambda: Proof(x, [x > j for j in range(300)]), "40 hypotheses"),
    "reasons": (lambda: Proof(x).le(x + 1, by=[y <= y + j for j in range(300)]), "20 reasons"),
    "cases": (lambda: Proof(x).le(x + 1, by=chain_of_cases(50)), "8 splits"),
    "solver's degree": (lambda: Proof(x**300).ge(x**2 - 1), "200 for"),
    "exponentials": (lambda: Proof(sum(map(exp, many(25)))).ge(0), "24 exponentials"),
    "guesses": (lambda: Proof(sum(x + j for j in range(340)) * 0 + x**300).ge(-1), "1,000 parts"),
    "from sympy": (lambda: from_sympy(u + 10**5000, {u: x}), "10,000 binary digits"),
}


@pytest.mark.parametrize(("attempt", "limit"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_limit(attempt, limit):
    with pytest.raises(ValueError, match=f"limit is {limit}"):
        attempt()


def unevaluated(times, kind, *more):
    return repeated(times, lambda s: kind(s, *(more or [s]), evaluate=False), u)


UNKNOWN = {
    "deep": (lambda: unevaluated(500, sympy.Pow, 2), "60 levels"),
    "shared": (lambda: unevaluated(40, sympy.Add), "20,000 parts"),
    "long": (lambda: sympy.Add(*sympy.symbols("v:2600", real=True)), "2,500 parts"),
    "float": (lambda: u * sympy.Float(10) ** 10**10, "10,000 binary digits"),
    "exponent": (lambda: u**10**9, "2,000 for an exponent"),
}


@pytest.mark.parametrize(("expression", "limit"), UNKNOWN.values(), ids=UNKNOWN)
def test_check_names_the_limit_too(expression, limit):
    verdict = check(sympy.Ge(expression(), 0, evaluate=False))
    assert verdict.status == "unknown"
    assert f"limit is {limit}" in verdict.reason


@pytest.mark.parametrize(
    ("term", "is_heavy"),
    [
        (x**4 + sqrt(y**2), False),
        (x**33, True),
        (x * 10**400, True),
        (sum(sqrt(x**2 + j) for j in range(7)), True),
        (sum(abs(x - j) for j in range(41)), True),
    ],
)
def test_the_solver_gets_fewer_steps_where_each_is_slow(term, is_heavy):
    script = scalar._Problem("as written").script(term >= 0, [])
    assert script.startswith(scalar.HEAVY) == is_heavy


@pytest.mark.parametrize("operands", [(x, 2), (2, x), (x, y)])
def test_a_caret_is_not_a_power(operands):
    with pytest.raises(TypeError, match=r"write \*\*"):
        operator.xor(*operands)
