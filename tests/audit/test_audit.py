"""A seeded part of the audit, and that the audit could fail. `make audit` runs all of it."""

import json
from functools import cache
from random import Random

import pytest

from audit import bugs, reviews
from audit.mutation import CHANGES, Mutant, mutants
from audit.steps import CHAPTERS, Step, derivations, steps
from audit.verdicts import UNSOUND, accepted, verdict
from books import ROOT
from learnbounds.notation import S, a, b, f, z
from learnbounds.proof import E, sup
from learnbounds.proof.trusted import kernel
from learnbounds_tools.page.breaking import everywhere

FIGURES = json.loads((ROOT / "book" / "audit.json").read_text(encoding="utf-8"))
# Those whose proofs are quickest.
SOME = [CHAPTERS[n - 1] for n in (1, 2, 5, 6, 8)]
each_chapter = pytest.mark.parametrize(
    "chapter",
    [SOME[0], *(pytest.param(path, marks=pytest.mark.slow) for path in SOME[1:])],
    ids=lambda path: path.stem,
)


@cache
def steps_of(chapter):
    return list(steps(chapter))


@each_chapter
def test_the_rules_accept_no_mutant_that_a_model_refutes(chapter):
    everything = [x for step in steps_of(chapter) for x in mutants(step)]
    outcomes = [verdict(x) for x in Random(chapter.name).sample(everything, 20)]
    assert UNSOUND not in outcomes
    assert outcomes.count("refuted") >= 8


def test_the_audit_reads_the_books_own_steps_and_the_rules_accept_them_unchanged(site):
    ledger = json.loads((site / "ledger.json").read_text(encoding="utf-8"))
    proved = {x.theorem.label for x in derivations(CHAPTERS[4]) if x.theorem}
    assert proved >= {entry["label"] for entry in ledger if entry["chapter"] == 5}
    assert all(map(accepted, steps_of(CHAPTERS[4])))


def test_a_kernel_that_accepts_too_much_is_reported(monkeypatch):
    false = Mutant("", Step("", a <= b, (), ()))
    assert verdict(false) == "refuted"
    monkeypatch.setattr(kernel, "follows", lambda goal, facts: True)
    assert verdict(false) == UNSOUND


def test_a_change_is_made_in_each_place_in_turn():
    assert list(everywhere(CHANGES["a constant raised"], 3 * a + 1)) == [6 * a + 1, 3 * a + 2]
    assert list(everywhere(CHANGES["a factor dropped"], a * b / 2)) == [a * b, a / 2, b / 2]
    exchanged = everywhere(CHANGES["sup and E exchanged"], E[S](E[z](sup[f](f(z)))))
    assert list(exchanged) == [E[S](sup[f](E[z](f(z))))]


@each_chapter
def test_the_published_figures_are_of_the_present_steps(chapter):
    counts = dict(FIGURES["chapters"][chapter.stem])
    assert counts.pop("steps") == len(steps_of(chapter)), "run make audit"
    assert sum(counts.values()) == len({x.key for step in steps_of(chapter) for x in mutants(step)})


def test_the_published_figures_cover_every_chapter_and_bug_and_show_no_failure():
    assert set(FIGURES["chapters"]) == {path.stem for path in CHAPTERS}
    assert not any({UNSOUND, "undecided"} & set(x) for x in FIGURES["chapters"].values())
    assert {name for name, test in FIGURES["bugs"].items() if test} == {x.name for x in bugs.BUGS}


@pytest.mark.parametrize("bug", bugs.BUGS, ids=lambda bug: bug.name)
def test_a_bug_can_still_be_planted(bug):
    compile(text := bugs.planted(bug, ROOT / "src"), bug.module, "exec")
    assert text != bugs.module_of(bug, ROOT / "src").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("bug", Random(0).sample(bugs.BUGS, 2), ids=lambda bug: bug.name)
def test_a_planted_bug_is_caught(bug):
    assert bugs.caught_by(bug)


def test_a_reviewers_model_is_evaluated_and_not_believed(monkeypatch):
    mutant = Mutant("", Step("", a <= b, (a > 0,), ()))
    for values, outcome in [("2 1", "refuted"), ("1 2", "undecided"), ("0 -1", "undecided")]:
        model = {"shape": [1, 1, 1], "values": dict(zip("ab", values.split(), strict=True))}
        review = {mutant.key: {"verdict": "false", "model": model}}
        monkeypatch.setattr(reviews, "_reviews", review.copy)
        assert reviews.reviewed(mutant) == outcome
