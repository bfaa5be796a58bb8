"""The scalar prover against exact evaluation, and its two limits."""

import os
import signal
import sys
import threading

import pytest
import z3

from learnbounds.notation import a, b
from learnbounds.proof import Eq, exp, log
from learnbounds.proof.refute.models import compare
from learnbounds.proof.trusted import scalar
from learnbounds.proof.trusted.enclosures import OutOfReach
from learnbounds.proof.trusted.terms import RELATIONS, op
from term_strategies import arithmetic, confirmed, on_random_cases, random_model, value_or_none


@on_random_cases(150, exercised=15)
def test_what_is_proved_about_random_expressions_is_true(rng):
    left, right = arithmetic(rng, 2), arithmetic(rng, 1)
    given = [op(rng.choice(["<", "<=", ">", ">=", "!="]), x, rng.choice([0, 1])) for x in (a, b)]
    return confirmed(rng, op(rng.choice(RELATIONS), left, right), given, models=10)


@on_random_cases(150, exercised=60)
def test_no_reading_contradicts_a_point_that_it_is_told_of(rng):
    """Any false fact about exp, log, roots or signs would rule the true values out."""
    left, right, model = arithmetic(rng, 3), arithmetic(rng, 2), random_model(rng, length=1)
    values = [value_or_none(model, side) for side in (left, right)]
    if None in values:
        return False
    false = [name for name in RELATIONS if compare(name, *values) is False]
    if not false:
        return False
    facts = [Eq(x, model.values[x]) for x in (a, b)]
    try:
        assert not scalar.follows(op(rng.choice(false), left, right), facts)
    except OutOfReach:
        return False
    return True


@pytest.mark.parametrize(
    ("goal", "facts"),
    [
        (exp(a) >= 1 + a, []),
        (exp(a) < exp(b), [a < b]),
        (Eq(log(a * b), log(a) + log(b)), [a > 0, b > 0]),
        (exp(1) < 3, []),
        (a / b <= 1, [b > 0, a <= b]),
    ],
)
def test_the_facts_about_exp_log_and_division_are_known(goal, facts):
    assert scalar.follows(goal, facts)


# A question on which z3 works for minutes.
HARD = "".join(f"(declare-const x{n} Real)" for n in range(6)) + (
    "(assert (= (+ (* x0 x1 x2 x2 x3) (* x4 x4 x5 x0 x0 x0) (* x1 x1 x1 x5 x3)) 1.0))"
    "(assert (= (+ (* x0 x0 x1 x4 x4) (* x2 x2 x2 x3 x3 x5) x1) 7.0))"
    "(assert (< (+ (* x0 x0) (* x1 x1) (* x2 x2) (* x3 x3) (* x4 x4) (* x5 x5)) 1.5))"
)
solve_afresh = scalar._solve.__wrapped__


# z3 gives a different reason for each: it stops before its search begins, or during it.
@pytest.mark.parametrize("limit", [50, 5_000])
def test_reaching_the_resource_limit_is_an_ordinary_unknown(monkeypatch, limit):
    monkeypatch.setattr(scalar, "RESOURCE_LIMIT", limit)
    assert solve_afresh(HARD) == ("unknown", ())


def test_a_question_without_a_verdict_proves_nothing(monkeypatch):
    monkeypatch.setattr(scalar, "_solve", lambda script: ("unknown", ()))
    assert not scalar.follows(a <= a + 1, [])


def test_running_out_of_time_is_an_error_and_not_a_verdict(monkeypatch):
    set_options = z3.Solver.set
    monkeypatch.setattr(z3.Solver, "set", lambda self, **_: set_options(self, timeout=50))
    with pytest.raises(scalar.SolverTimeout):
        solve_afresh(HARD)


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself Ctrl-C there")
def test_ctrl_c_in_the_solver_is_raised_and_leaves_no_verdict_behind(monkeypatch):
    check = z3.Solver.check

    def interrupted(solver):
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        return check(solver)

    monkeypatch.setattr(z3.Solver, "check", interrupted)
    with pytest.raises(KeyboardInterrupt):
        scalar._solve(HARD)
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unsat)
    assert scalar._solve(HARD) == ("unsat", ())
    scalar._solve.cache_clear()
