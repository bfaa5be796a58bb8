"""What an unfinished derivation earns, however it is laid out."""

import pytest

from courses import Course, answer, small_master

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
    "misspelt": (f"proof = Proof(goal).le({STOP}).le({END}, by=markof.at({{}}))", "2.5"),
    "misspelt-apart": (
        f"why = markov.att()\nproof = Proof(goal).le({STOP})\nproof.le({END}, by=why)",
        "2.5",
    ),
    "misspelt-term": (f"proof = Proof(goal).le(PP).le({STOP}).le({END} / 2)", "2.5"),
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
