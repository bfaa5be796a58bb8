"""Substituting a term is the same as giving its value to the variable."""

from hypothesis import note

from learnbounds.notation import L, S, a, b, f, i, k, m, z, z2
from learnbounds.proof import E, Indices, Sum, Var, latex, replace
from learnbounds.proof.trusted.substitution import Substitution, substitute
from term_strategies import (
    BINDABLE,
    Terms,
    Y,
    agree,
    c_,
    first_of,
    on_random_cases,
    random_model,
    shifted,
)


@on_random_cases(200, exercised=100)
def test_substitution_agrees_with_assignment(rng):
    variables = rng.sample([*BINDABLE, a, b], 2)
    term = Terms(rng, *variables).number(3)
    values = {
        x: Terms(rng, *term_variables(term)).leaf() if x in (a, b) else Terms(rng).of(x.sort)
        for x in variables
    }
    note(f"{latex(term)} with {[(x.tex, latex(y)) for x, y in values.items()]}")
    model = random_model(rng, length=2)
    assigned = {x: model.value(y) for x, y in values.items()}
    assert agree(model.value(substitute(term, values)), model.value(term, assigned))
    return term.free & set(variables)


@on_random_cases(100, exercised=40)
def test_substituting_a_function_agrees_with_filling_its_table(rng):
    term, body = Terms(rng, z, z2).number(3), Terms(rng, z, z2, i, f).number(1)
    result = Substitution({}, {Y: ((z,), body)}).apply(term)
    model = random_model(rng, length=2)
    value = model.value(result)
    for point, entry in [(x, model.value(body, {z: x})) for x in (0, 1)]:
        model.assign(Y, (point,), entry)
    assert agree(value, model.value(term))
    return Y in term.free


def term_variables(term):
    return [x for x in BINDABLE if x in term.free]


def test_a_bound_variable_is_left_alone():
    assert substitute(E[z](Y(z)), {z: z2}) == E[z](Y(z))


def test_a_binder_is_renamed_so_as_not_to_capture():
    assert k in substitute(Sum[k](c_(k) * a), {a: c_(k)}).free


def test_a_notation_does_not_capture_the_index_in_its_argument():
    assert i in L(replace(S, i, S[m]), f).meaning.free


def test_an_argument_that_a_notation_ignores_is_still_replaced():
    assert substitute(first_of(1, Y(z)), {z: z2}) == first_of(1, Y(z2))


def test_substitution_is_simultaneous():
    assert substitute(a - b, {a: b, b: a}) == b - a


def test_a_size_is_replaced_in_the_range_of_a_sum():
    j = Var("i", Indices(3))
    assert substitute(Sum[i](i), {m: j.sort.size}) == Sum[j](j)


def test_a_notation_loses_its_label_when_its_meaning_changes():
    assert substitute(shifted(z), {z: z2}) == shifted(z2)
    assert substitute(shifted(z), {a: b}) == Y(z) + b
