"""Ways in which a false line once read "proved", or comes close to it."""

from dataclasses import replace

import pytest

from learnbounds.proof import (
    SIZE,
    E,
    Eq,
    Indices,
    Notation,
    Product,
    Proof,
    ProofError,
    Space,
    Sum,
    Symbol,
    Var,
    cases,
    for_all,
    splice,
    sup,
    theorem,
)
from term_strategies import accepts

m, n, x = Var("m", SIZE), Var("n", SIZE), Var("x")
Z, W = Space("Z", law="D"), Space("W", law="Q")
N = Notation("N", (), m)()


def samples(name, space, size):
    first, second = Var(name, Product(space, size)), Var(f"{name}'", Product(space, size))
    return first, second, Symbol(f"g_{name}(#1)", (first,))


@pytest.mark.parametrize("size", [m, N], ids=["a variable", "an abbreviation"])
def test_a_citation_cannot_change_a_size_and_keep_the_length_of_a_sample(size):
    (S, S2, g), (T, T2, h) = samples("S", Z, size), samples("T", W, size)
    whole = Proof(g(splice(S, m, S2))).eq(g(S)).qed()
    # This would say that the first 50 entries are the whole sample, which no small model refutes.
    with pytest.raises(TypeError, match="the cited result is about a sequence"):
        whole.at({S: T, S2: T2, m: 50, g: h(T)})


def test_a_citation_may_give_a_size_by_an_abbreviation():
    size = Notation("K", (), n)()
    (S, S2, g), (T, T2, h) = samples("S", Z, N), samples("T", W, size)
    whole = Proof(g(splice(S, m, S2))).eq(g(S)).qed()
    case = whole.at({S: T, S2: T2, m: size, g: h(T)})
    assert accepts(Eq(h(splice(T, size, T2)), h(T)), by=[case])


def test_a_range_does_not_depend_on_an_argument_that_its_size_ignores():
    i = Var("i", Indices(m))
    size = Notation("N(#1)", (i,), m)(i)
    assert (Indices(size), Product(Z, size)) == (Indices(m), Product(Z, m))


def test_a_number_cannot_share_its_name_with_the_end_of_a_range():
    count, namesake = Sum[Var("i", Indices(m))](1), Var("m")
    with pytest.raises(ValueError, match="both written m"):
        Proof(count, given=Eq(namesake, 0))
    with pytest.raises(ValueError, match="both written m"):
        Proof(count).gt(-abs(namesake))


def test_a_citation_cannot_empty_a_range():
    j = Var("j", Indices(m, start=2))
    result = theorem("count", Sum[j](1) >= 1, given=m >= 2)
    assert not accepts(n >= 2, by=[result.at({m: n})])
    assert not accepts(j >= 2)
    assert accepts(j >= 2, given=[m >= 2])


def test_a_case_says_nothing_of_a_bound_variable_with_the_same_name():
    z = Var("z", Z)
    g = Symbol("g(#1)", (z,))
    assert not accepts(sup[z](g(z)) * g(z) >= 0, by=[cases(g(z) >= 0)])
    assert not accepts(E[z](g(z)) >= 0, given=[g(z) >= 0])


def test_only_indices_and_sizes_are_whole_numbers():
    assert accepts(m + 1 <= n, given=[m < n])
    assert not accepts(m + 1 <= x, given=[m < x])


def test_a_strict_bound_on_each_value_is_not_strict_for_the_supremum():
    z = Var("z", Z)
    g = Symbol("g(#1)", (z,))
    assert accepts(sup[z](g(z)) <= 1, given=[for_all[z](g(z) < 1)])
    assert not accepts(sup[z](g(z)) < 1, given=[for_all[z](g(z) < 1)])


def test_a_derivation_stripped_of_its_hypotheses_proves_nothing_when_cited():
    forged = replace(Proof(x, given=x <= 1000).le(1000).qed(), given=())
    with pytest.raises(ProofError, match="nothing checked it"):
        Proof(x).le(1000, by=forged).qed()


def test_an_unfinished_derivation_shows_what_it_supposes():
    x = Var("x")
    shown, _ = Proof(x, given=x > 1).gt(0)._repr_mimebundle_()
    assert shown["text/markdown"].startswith("Suppose that $x > 1$.")
