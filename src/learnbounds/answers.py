"""Tells a reader whether an answer to an exercise is right, without giving the right one away."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Rational
from typing import Any

import sympy

from .exercises.answer_key import COUNTS, KEY
from .exercises.carets import with_carets
from .exercises.compare import Mistake, agree_at, close, number, plain

__all__ = ["check_answer"]

# A decimal is right if it is within this share of the true value.
TOLERANCE = 0.01
CARET = "not judged: to Python, ^ is not a power. Write 2**3 for 2^3"


@dataclass(frozen=True)
class Feedback:
    """One remark for each part that was asked about. It is true only if all of them are right."""

    remarks: dict[str, str]

    def __bool__(self) -> bool:
        return set(self.remarks.values()) == {"right"}

    def __repr__(self) -> str:
        return "\n".join(f"{part}: {remark}" for part, remark in self.remarks.items())


def check_answer(exercise: str, /, **answers: Any) -> Feedback:
    """Check answers to one of the book's exercises. Leave `...` for a part that you have not tried.

    An answer is a number, True or False, a list, or a sympy expression in any equivalent form. A
    count or a Fraction must be exact, and a decimal within 1%.

    >>> check_answer("2.2", examples=1060)
    examples: not right. What is the width of this loss?
    >>> check_answer("6.2", a=..., b=True)
    a: not attempted
    b: right
    """
    if str(exercise) not in KEY:
        raise ValueError(f"exercise is {exercise!r}: those with answers are {', '.join(KEY)}")
    parts = KEY[str(exercise)]
    if not answers or not set(answers) <= set(parts):
        raise ValueError(f"the parts of exercise {exercise} are {', '.join(parts)}")
    remarks = {part: _remark(answer, *parts[part]) for part, answer in answers.items()}
    return Feedback(remarks | dict.fromkeys(with_carets(sys._getframe(1), answers), CARET))


def _remark(answer: Any, right: Any, *mistakes: tuple[Any, str]) -> str:
    if answer is Ellipsis:
        return "not attempted"
    if isinstance(answer, str):
        return "that is text: give a number, True or False, or a sympy expression, without quotes"
    if _matches(answer, right):
        return "right"
    hints = (f". {hint}" for wrong, hint in mistakes if _matches(answer, wrong))
    return "not right" + next(hints, "")


def _matches(answer: Any, expected: Any) -> bool:
    answer = plain(answer)
    truth_value = isinstance(answer, bool | sympy.logic.boolalg.BooleanAtom)
    if truth_value or isinstance(expected, bool):
        return truth_value and isinstance(expected, bool) and bool(answer) == expected
    if isinstance(expected, list):
        fits = isinstance(answer, Sequence) and len(answer) == len(expected)
        return fits and all(map(_matches, answer, expected))
    try:
        formulas = (x for x in (answer, expected) if isinstance(x, sympy.Expr))
        if symbols := set().union(*(x.free_symbols for x in formulas)):
            names = list(enumerate(sorted(map(str, symbols))))
            points = ({x: _typical(x, trial + 3 * n) for n, x in names} for trial in range(1, 8))
            return agree_at(answer, expected, points)
        is_exact = isinstance(expected, int) or all(
            isinstance(x, Rational) for x in (answer, expected)
        )
        if is_exact:
            return number(answer) == number(expected)
        return close(answer, expected, within=TOLERANCE)
    except Mistake:  # it is not even of the right kind
        return False


def _typical(name: str, trial: int) -> sympy.Rational:
    """A value that the symbol could really have."""
    return sympy.Integer(1 + trial) if name in COUNTS else sympy.Rational(1 + trial * 3 % 10, 11)
