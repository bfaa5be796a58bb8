"""What an unfinished derivation earns, however it is laid out."""

from fractions import Fraction

import pytest

from courses import Course, answer, small_master
from learnbounds.homework import Checks, Mistake, PartlyRight, require_proof
from learnbounds.notation import S2, L, S, X, f, omega, t
from learnbounds.proof import E, P, Proof, sup, sup_E, theorem
from learnbounds.statements.tails import markov


def share_of(proof, goal, via, allowed=()):
    with Checks("q") as checks:
        require_proof(proof, goal, allowed=allowed)
    with pytest.raises(Mistake) as raised:
        checks.must_prove(proof, goal, allowed=allowed, via=via)
    return raised.value.share if isinstance(raised.value, PartlyRight) else 0


def test_only_proved_steps_from_the_goals_own_hypotheses_earn_a_share():
    both = L(S, f) * L(S2, f)
    start, stop, end = E[S, S2](sup[f](both)), E[S](sup[f](E[S2](both))), sup[f](E[S, S2](both))
    goal, other = theorem("g", start >= end), theorem("h", start >= stop)
    assert share_of(Proof(goal).ge(stop, by=sup_E), goal, [stop]) == Fraction(1, 2)
    second_half = Proof(goal).assume(">=", stop, why="").ge(end, by=sup_E)
    assert share_of(second_half, goal, [stop]) == Fraction(1, 2)
    assert share_of(Proof(goal).assume(">=", stop, why=""), goal, [stop]) == 0
    assert share_of(Proof(goal).ge(stop, by=other), goal, [stop]) == 0
    assert share_of(Proof(goal).ge(start - 1), goal, [stop]) == 0
    wishful = Proof(start, given=stop <= start - 1).ge(stop + 1)
    assert share_of(wishful, goal, [stop]) == 0


def test_the_proved_steps_of_an_unfinished_lemma_count():
    chance, stop = P[omega](X(omega) >= t), P[omega](X(omega) ** 4 >= t**4)
    bound = E[omega](X(omega) ** 4) / t**4
    goal = theorem("g", chance <= bound, given=t > 0)
    lemma = Proof(goal).le(stop).assume("<=", bound, why="").qed()
    proof = Proof(goal).le(bound, by=lemma)
    assert share_of(proof, goal, [stop]) == Fraction(1, 2)
    with pytest.raises(Mistake, match='a step of your lemma is only "assumed"'):
        require_proof(proof, goal)


def test_quoting_an_allowed_result_is_no_progress():
    chance, bound = markov.conclusion.args
    start, stop = P[omega](X(omega) >= 2 * t) + 1, chance + 1
    goal = theorem("g", start <= bound + 1, given=markov.given)
    for quote, share in [
        (Proof(markov).le(bound, by=markov), 0),
        (Proof(goal).le(start + bound - chance, by=markov), 0),
        (Proof(stop, goal.given).le(bound + 1, by=markov), Fraction(1, 2)),
    ]:
        assert share_of(quote, goal, [stop], [markov]) == share


STOP, END = "P[omega](X(omega) ** 4 >= t**4)", "goal.conclusion.args[1]"
LAST = f".le({END}, by=markov.at({{X: X(omega) ** 4, t: t**4}}))"
REFUSED = {
    "chained": (f"proof = Proof(goal).le({STOP}).le({END} / 2)", "2.5"),
    "early-qed": (f"proof = Proof(goal).le({STOP}).qed()", "2.5"),
    "false-start": (f"proof = Proof(goal)\nproof.le(0)\nproof.le({STOP})\nproof{LAST}", "2.5"),
    "scratch": (f"Proof(goal).le(0)\nproof = Proof(goal).le({STOP}){LAST}", "5"),
    "afterthought": (f"proof = Proof(goal).le({STOP}){LAST}\nproof.le(0)", "5"),
    "both-ways": (f"proof = Proof(goal).le({STOP}).ge({END}).qed()", "2.5"),
    "words": (f"proof = Proof(goal).le({STOP}).le({END} / 2, by='Markov')", "2.5"),
    "uncited": (f"proof = Proof(goal)\nlemma = Proof(goal).le({STOP}).le(0)", "0"),
    "all-false": (f"proof = Proof(goal).le(-1).le(-2).le({END})", "0"),
}


@pytest.mark.slow
@pytest.mark.parametrize("partial_credit", [True, False])
def test_a_refused_step_hides_no_other_where_the_master_gives_shares(tmp_path, partial_credit):
    course = Course(tmp_path, list(REFUSED), small_master(partial_credit))
    assert course.release().code == 0
    for student, (source, _) in REFUSED.items():
        course.hand_in(student, answer(course.issued(student), q1="bound = misspelt", q3=source))
    assert course.grade().code == 0
    expected = {student: mark for student, (_, mark) in REFUSED.items()}
    if partial_credit:
        assert "Step 1 is false" in course.feedback("all-false")
        assert course.feedback("chained").count("NameError") == 1
        assert "raised Refuted" in course.feedback("uncited")
    else:
        expected = dict.fromkeys(REFUSED, "0") | {"afterthought": "5"}
    assert {student: course.marks(student)[3] for student in REFUSED} == expected
