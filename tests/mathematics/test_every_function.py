"""Every argument of every public function, in every form in which a reader may hold it.

`CALLS` has one good call of each. What is tried on an argument follows from its value there.
"""

import inspect
import re
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import permutations
from math import inf, log, nan

import numpy as np
import pandas as pd
import pytest

import learnbounds as lb
from learnbounds import certificates


class Identity(lb.FunctionClass):
    def supremum(self, x, signs):
        return x @ signs


TABLE = [[0.0, 1.0, 1.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 0.0]]
GRAM = [[9.0, 1.0, 2.0], [1.0, 4.0, 0.0], [2.0, 0.0, 1.0]]
POINTS, LAW, OTHER_LAW = [0.3, 0.1, 0.2], [0.5, 0.125, 0.375], [0.125, 0.25, 0.625]
SIGNS = [1.0, -1.0, 1.0]
PROBLEM = lb.FiniteProblem(TABLE, LAW)
CALLS = {
    lb.FiniteProblem: dict(losses=TABLE, probabilities=LAW),
    PROBLEM.expected_rademacher: dict(m=2),
    PROBLEM.expected_representativeness: dict(m=2, direction="both"),
    Identity().on: dict(x=POINTS),
    lb.Intervals().on: dict(x=POINTS),
    lb.KernelBall: dict(radius=0.5),
    lb.KernelBall(1).on: dict(K=GRAM),
    lb.LinearBall: dict(radius=0.5, norm=1),
    lb.LinearBall(1).on: dict(X=GRAM),
    lb.Stumps().on: dict(X=[[3.0, 3.0], [1.0, 1.0], [2.0, 2.0]]),
    lb.Thresholds().on: dict(x=POINTS),
    lb.Thresholds().on(POINTS).supremum: dict(signs=SIGNS),
    lb.bernstein_tail: dict(epsilon=0.1, m=100, variance=0.1, b=0.5),
    lb.binomial_upper: dict(errors=1, m=100, delta=0.05),
    lb.bounded_differences: dict(g=sum, values=POINTS, m=2),
    lb.chaining_bound: dict(m=100, lengths=[9.0, 5.0, 1.0], counts=[2, 9, 70], remainder=0.5),
    lb.compression_bound: dict(m=10**6, k=1, delta=0.05),
    lb.dudley_bound: dict(m=100, radii=[9.0, 5.0, 1.0, 0.0], counts=[2, 9, 70]),
    lb.fast_erm_bound: dict(m=100, count=7, C=2.5, delta=0.05),
    lb.greedy_cover: dict(A=TABLE, radius=1.2),
    lb.hoeffding_sample_size: dict(epsilon=0.1, delta=0.05, width=0.5, sides=1),
    lb.kl_divergence: dict(Q=LAW, P=OTHER_LAW),
    lb.kl_upper: dict(q=0.1, c=0.05),
    lb.massart_bound: dict(A=TABLE, centre=LAW),
    lb.mcdiarmid_tail: dict(epsilon=0.5, c=POINTS),
    lb.network_bound: dict(m=100, norms=POINTS, R=0.5),
    lb.no_free_lunch_bound: dict(m=5, points=10),
    lb.optimistic_bound: dict(training_error=0.1, m=100, count=7, delta=0.05),
    lb.pac_bayes_bound: dict(m=100, kl=0.5, delta=0.05, lam=2.5),
    lb.pac_bayes_kl_bound: dict(training_error=0.1, m=100, kl=0.5, delta=0.05),
    lb.rademacher_estimate: dict(A=TABLE, draws=9, delta=0.05, seed=1),
    lb.rademacher_exact: dict(A=TABLE),
    lb.realizable_bound: dict(m=100, count=7, delta=0.05),
    lb.regularized_stability: dict(m=100, rho=0.5, lam=0.5),
    lb.sauer_bound: dict(m=10**6, d=2),
    lb.stability_bound: dict(m=100, beta=0.01, delta=0.05, width=0.5),
    lb.two_point_bound: dict(m=3, D=LAW, Q=OTHER_LAW),
    lb.vc_dimension: dict(A=TABLE),
    certificates.finite_class: dict(m=100, count=7, delta=0.05),
    certificates.growth: dict(m=100, labellings=7, delta=0.05),
    certificates.margin: dict(m=100, gamma=0.5, W=0.5, R=0.5, delta=0.05),
    certificates.rademacher: dict(A=TABLE, draws=9, delta=0.05, seed=1),
    certificates.vc: dict(m=100, dimension=2, delta=0.05),
}
# The package calls the one and returns the other.
NOT_CALLED_BY_READERS = {"FunctionClass.supremum", "Estimate"}
DIVERGENCES = {
    ("kl_upper", "c"): 1,
    ("pac_bayes_kl_bound", "kl"): 1,
    ("pac_bayes_bound", "kl"): inf,
}
REFUSAL = (TypeError, ValueError)
pytestmark = pytest.mark.filterwarnings("ignore:.*converting a masked element")


def each(wanted):
    found = [(f, name) for f, given in CALLS.items() for name, x in given.items() if wanted(x)]
    ids = [f"{f.__qualname__}-{name}" for f, name in found]
    return pytest.mark.parametrize(("function", "name"), found, ids=ids)


def is_array(value):
    return isinstance(value, list)


def answer(function, **changes):
    """What the call gives, as something that can be compared."""
    result = function(**CALLS[function] | changes)
    if isinstance(result, lb.FiniteProblem):
        return result.expected_rademacher(2)
    if isinstance(result, lb.Estimate):
        return result.value, result.low, result.high
    if isinstance(result, lb.LinearBall | lb.KernelBall):
        result = result.on(GRAM)
    return result.supremum(SIGNS) if hasattr(result, "supremum") else result


def assert_refused_by_name(function, name, value):
    with pytest.raises(REFUSAL, match=rf"\b{name}\b"):
        answer(function, **{name: value})


def test_no_public_function_or_argument_is_left_out():
    public = {"Restriction.supremum"}
    for module in (lb, certificates):
        for thing in map(partial(getattr, module), module.__all__):
            methods = inspect.getmembers(thing, inspect.isfunction)
            for f in [thing, *(method for name, method in methods if name[0] != "_")]:
                if set(inspect.signature(f).parameters) - {"self"}:
                    public.add(f.__qualname__)
    assert {f.__qualname__ for f in CALLS} == public - NOT_CALLED_BY_READERS
    for function, given in CALLS.items():
        parameters = inspect.signature(function).parameters
        assert list(given) == list(parameters)
        assert all(isinstance(given[x], int) == (parameters[x].annotation == "int") for x in given)


@each(lambda x: isinstance(x, int))
def test_a_count_is_any_whole_number_and_nothing_else(function, name):
    count, expected = CALLS[function][name], answer(function)
    for kind in (float, np.float64, np.float32, np.int32, Fraction, Decimal, np.array):
        assert answer(function, **{name: kind(count)}) == expected, kind
    for bad in (True, np.True_, np.array(True), count + 0.5, -1, -1.0, str(count), [count]):
        assert_refused_by_name(function, name, bad)


@each(lambda x: isinstance(x, float))
def test_a_number_may_have_any_real_type(function, name):
    number, expected = CALLS[function][name], answer(function)
    for kind in (np.float64, Fraction, Decimal, np.array):
        assert answer(function, **{name: kind(number)}) == pytest.approx(expected, rel=1e-15), kind
    for bad in (-0.5, str(number), [number], {number}, {number: 1}, pd.Series([number])):
        assert_refused_by_name(function, name, bad)


@each(lambda x: isinstance(x, int | float))
def test_only_a_divergence_may_be_infinite(function, name):
    for bad in (-inf, nan, 1j, np.ma.masked, np.ma.array(1, mask=True), pd.NA):
        assert_refused_by_name(function, name, bad)
    for infinite in (inf, np.float32(inf), Decimal("Infinity"), np.array(inf)):
        if (key := (function.__name__, name)) in DIVERGENCES:
            assert answer(function, **{name: infinite}) == DIVERGENCES[key]
        else:
            assert_refused_by_name(function, name, infinite)


@each(lambda x: True)
def test_an_object_of_no_use_is_refused_by_name(function, name):
    for bad in (object(), {}, []):
        assert_refused_by_name(function, name, bad)


@each(is_array)
def test_an_array_may_be_held_in_any_ordered_way(function, name):
    rows, expected = CALLS[function][name], answer(function)
    frame = pd.Series if np.ndim(rows) == 1 else pd.DataFrame
    for hold in (tuple, iter, np.array, np.ma.array, frame, lambda x: dict(enumerate(x)).values()):
        assert answer(function, **{name: hold(rows)}) == expected, hold
    assert answer(function, **{name: np.array(rows, dtype=float)}) == expected


@each(is_array)
def test_keys_and_masked_entries_are_never_read_as_numbers(function, name):
    rows = CALLS[function][name]
    masked = np.ma.array(rows)
    masked[-1] = np.ma.masked
    keyed = dict(enumerate(rows, start=1))
    for bad in (keyed, Counter(keyed), masked, list(masked)):
        assert_refused_by_name(function, name, bad)


@each(is_array)
def test_a_set_is_taken_only_where_order_and_repeats_do_not_matter(function, name):
    rows = CALLS[function][name]
    members = set(map(tuple, rows) if np.ndim(rows) == 2 else rows)
    if name in ("A", "losses", "values"):
        assert answer(function, **{name: members}) == answer(function, **{name: list(members)})
    elif name in ("x", "X"):
        sample = function(members)
        assert lb.rademacher_exact(sample) == pytest.approx(lb.rademacher_exact(function(rows)))
        with pytest.raises(TypeError, match="set, which has no order"):
            sample.supremum(SIGNS)
    else:
        assert_refused_by_name(function, name, members)


@each(is_array)
def test_an_array_holds_only_finite_numbers(function, name):
    if name == "values":  # these may be anything that g takes
        assert lb.bounded_differences(lambda sample: sample.count("H"), "HT", 2) == [1, 1]
        assert_refused_by_name(function, name, pd.DataFrame({1: [0, 9]}))
        return
    rows = np.array(CALLS[function][name], dtype=object)
    for bad in (inf, nan, "1", None):
        rows.flat[-1] = bad
        assert_refused_by_name(function, name, rows.tolist())
    assert_refused_by_name(function, name, "123")


@each(lambda x: np.ndim(x) == 2)
def test_rows_that_are_series_are_matched_by_their_labels(function, name):
    rows = [pd.Series(row).rename(str) for row in CALLS[function][name]]
    assert answer(function, **{name: [rows[0], *(x[::-1] for x in rows[1:])]}) == answer(function)
    assert_refused_by_name(function, name, [rows[0].add_prefix("z"), *rows[1:]])


def with_labels(value, labels):
    """The last three entries or columns have the `labels`."""
    if np.ndim(value) == 2:
        return pd.DataFrame(value, columns=labels)
    return pd.Series(value, ["first", *labels][-len(value) :])


def arrays(function):
    return [name for name, x in CALLS[function].items() if is_array(x)]


PAIRS = pytest.mark.parametrize("function", [f for f in CALLS if len(arrays(f)) > 1])


@PAIRS
@pytest.mark.parametrize("labels", [["b", "a", "c"], [1, 2, 3], [(0, 1), (1, 0), (1, 1)]])
def test_two_labelled_arguments_are_matched_by_their_labels(function, labels):
    first, second = arrays(function)
    one, other = (with_labels(CALLS[function][x], labels) for x in (first, second))
    moved = other.iloc[[2, 0, 1]]
    assert answer(function, **{second: list(moved)}) != answer(function)
    for held in (moved, moved.to_frame(), moved.to_dict(), Counter(moved.to_dict())):
        assert answer(function, **{first: one, second: held}) == answer(function)
    assert answer(function, **{first: one}) == answer(function, **{second: other})


@PAIRS
@pytest.mark.parametrize("labels", [["a", "b", "z"], ["b", "a", "a"], [0, 1, 2], ["b", "a"]])
def test_labels_that_cannot_be_matched_are_refused(function, labels):
    first, second = arrays(function)
    one = with_labels(CALLS[function][first], ["a", "b", "c"])
    other = pd.Series(CALLS[function][second][: len(labels)], labels)
    with pytest.raises(ValueError, match=rf"\b{second}\b.*label|label.*\b{second}\b"):
        answer(function, **{first: one, second: other})


@each(lambda x: x is LAW or x is OTHER_LAW or x in ([2, 9, 70], [9, 5, 1], [9, 5, 1, 0]))
def test_numbered_weights_out_of_order_are_not_matched_with_a_list(function, name):
    assert_refused_by_name(function, name, pd.Series(CALLS[function][name])[::-1])


@pytest.mark.parametrize("on", [f for f in CALLS if f.__name__ == "on"])
def test_signs_are_matched_with_the_labels_of_the_sample(on):
    (rows,) = CALLS[on].values()
    index = [7, 2, 5]
    sample = (pd.Series if np.ndim(rows) == 1 else pd.DataFrame)(rows, index=index)
    if "K" in CALLS[on]:
        sample = sample.set_axis(index, axis=1)[[5, 7, 2]]
    y = pd.Series([1, 1, -1], index)
    expected = on(rows).supremum([1, 1, -1])
    assert on(rows).supremum([1, -1, 1]) != expected
    assert on(sample).supremum(y.iloc[[0, 2, 1]]) == expected
    assert on(sample).supremum(y.to_numpy()) == on(rows).supremum(y) == expected
    with pytest.raises(ValueError, match=r"label 7.*signs"):
        on(sample).supremum(y.reset_index(drop=True))


def test_a_centre_is_matched_with_the_labels_of_the_sample():
    x, centre = pd.Series(POINTS, list("abc")), pd.Series(LAW, list("abc"))
    expected = lb.massart_bound(lb.Thresholds().on(POINTS), LAW)
    assert lb.massart_bound(lb.Thresholds().on(x), centre[::-1]) == expected


@pytest.mark.parametrize("index", [[0, 1, 3], [0, 1, 1], [2, 1, 0, 3]])
def test_numbered_labels_must_be_the_same_too(index):
    for Q, P in permutations([pd.Series(LAW), pd.Series(1, index)]):
        with pytest.raises(ValueError, match="label"):
            lb.kl_divergence(Q, P)


def test_a_resample_may_repeat_its_labels_if_both_arguments_do_alike():
    x, y = pd.Series([3, 3, 1], [4, 4, 0]), pd.Series([1, 1, -1], [4, 4, 0])
    assert lb.Thresholds().on(x).supremum(y) == 2


def test_a_gram_matrix_has_the_same_labels_on_both_sides():
    with pytest.raises(ValueError, match="K has the label 'a' among its rows"):
        lb.KernelBall(1).on(pd.DataFrame(GRAM, list("abc"), list("xyz")))


def test_the_divergence_of_two_tallies_is_that_of_their_laws():
    for tally in (Counter, lambda text: pd.Series(list(text)).value_counts()):
        found = lb.kl_divergence(tally("aaaaaaaaab"), tally("bbbbbbbbba"))
        assert found == pytest.approx(0.8 * log(9))


def test_counts_are_read_one_by_one():
    expected = lb.chaining_bound(9, [1, 1], [2**5000, 4])
    assert lb.chaining_bound(9, [1, 1], [2**5000, 4.0]) == expected
    assert lb.dudley_bound(100, [10], []) == pytest.approx(1)
    for bad in ([True, 4], np.array([True, True]), [2.5, 4], pd.DataFrame({1: [9], 2: [99]})):
        with pytest.raises(REFUSAL, match="counts"):
            lb.chaining_bound(9, [1, 1], bad)


@pytest.mark.parametrize(
    "value", [pd.Series([1, 2]), {1: 2}, {1}, "1", None, inf, np.ma.array(1, mask=True)]
)
def test_what_a_callback_returns_is_one_number(value):
    class Own(lb.FunctionClass):
        def supremum(self, x, signs):
            return value

    with pytest.raises(REFUSAL, match=r"^the value of g"):
        lb.bounded_differences(lambda sample: value, [0, 1], 2)
    with pytest.raises(REFUSAL, match=r"^what supremum returns"):
        lb.rademacher_exact(Own().on([0, 1]))


def test_a_limit_is_stated_in_the_arguments_of_the_function_called():
    with pytest.raises(ValueError, match=r"^m and k") as refusal:
        lb.compression_bound(1e6, 25_000, delta=0.05)
    assert not re.search(r"\bd\b", str(refusal.value))
    with pytest.raises(ValueError, match=r"^A is too large"):
        lb.rademacher_exact(lb.Intervals().on(range(1000)))


def test_pandas_is_not_needed():
    program = (
        "import sys; sys.modules['pandas'] = None\n"
        "from learnbounds import *\n"
        "assert kl_divergence({'a': 1, 'b': 0}, {'b': 1, 'a': 0}) > 1e308"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
