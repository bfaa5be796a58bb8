"""Repair makes models satisfy hypotheses that random numbers seldom do."""

from itertools import islice

import pytest

from learnbounds.notation import L_D, L, S, a, b, f, i, learner, z
from learnbounds.proof import Eq, Proof, Refuted, Sum, between, for_all, sup
from learnbounds.proof.refute.repair import repair
from learnbounds.proof.refute.search import models_of
from term_strategies import Terms, Y, c_, cautious, label, on_random_cases, q, random_model

MINIMISES = for_all[S, f](L(S, learner(S)) <= L(S, f))
DISTRIBUTION = [for_all[label, z](q(label, z) >= 0), for_all[z](Eq(Sum[label](q(label, z)), 1))]


@on_random_cases(30, exercised=30)
def test_a_repaired_learner_minimises_its_objective(rng):
    model = random_model(rng)
    repair(model, MINIMISES, rng)
    assert model.value(MINIMISES)
    return True


@on_random_cases(40, exercised=20)
def test_a_repaired_function_equals_or_bounds_what_it_should(rng):
    other = Terms(rng, i, a).number(1)
    if {c_, learner, cautious} & other.free:
        return False
    model = random_model(rng)
    hypothesis = for_all[i](rng.choice([Eq(c_(i), other), abs(other) <= c_(i)]))
    repair(model, hypothesis, rng)
    assert model.value(hypothesis)
    return True


@on_random_cases(30, exercised=15)
def test_repaired_weights_sum_to_one_unless_they_summed_to_zero(rng):
    model, total = random_model(rng), Sum[i](c_(i))
    before = model.value(total)
    repair(model, Eq(total, 1), rng)
    assert model.value(total) == (1 if before else 0)
    return before not in (0, 1)


@pytest.mark.parametrize(
    "given",
    [[MINIMISES], DISTRIBUTION, [for_all[z](between(a, Y(z), b)), for_all[z](Eq(f(z), Y(z) ** 2))]],
    ids=["a minimiser", "a distribution", "a bound and an equation"],
)
def test_the_search_finds_many_models_and_each_satisfies_the_hypotheses(given):
    models = list(islice(models_of(given, given), 50))
    assert len(models) == 50
    assert all(model.value(hypothesis) for model in models for hypothesis in given)


def test_a_hypothesis_that_cannot_be_repaired_yields_no_model():
    given = [for_all[S](L(S, learner(S)) > sup[f](L(S, f)))]
    assert next(models_of(given, given), None) is None


def test_a_minimiser_of_the_sample_risk_need_not_minimise_the_true_risk():
    with pytest.raises(Refuted):
        Proof(L_D(learner(S)), given=MINIMISES).le(L_D(f))
