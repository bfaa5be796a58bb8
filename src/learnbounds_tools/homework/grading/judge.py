"""Tests answers that came as data, in a process where no student's code has ever run."""

from __future__ import annotations

import ast
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from learnbounds.exercises.transfer import unpack
from learnbounds.homework import Mistake, PartlyRight
from learnbounds.proof.tactics.plans import UNREAD


@dataclass(frozen=True)
class Judgement:
    # A hint for the student, or None if all is right.
    remark: str | None
    share: Fraction = Fraction(0)
    # Of the test's last line, as text.
    value: str = ""


def enter(folder: Path) -> None:
    """Work among a master's files, as a notebook does."""
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    os.environ[UNREAD] = "1"


def judge_in(folder: Path, *arguments: Any) -> Iterator[Judgement | None]:
    enter(folder)
    return judge(*arguments)


def judge(
    given: Sequence[str], test: str, names: Sequence[str], data: str
) -> Iterator[Judgement | None]:
    """None once the given cells have run, and then the verdict."""
    warnings.simplefilter("ignore")
    namespace: dict[str, Any] = {"display": lambda *_, **__: None}
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        for source in given:
            exec(source, namespace)
        yield None
        try:
            namespace.update(zip(names, unpack(data), strict=True))
            body = ast.parse(test).body
            last = body.pop() if isinstance(body[-1], ast.Expr) else None
            exec(compile(ast.Module(body, []), "test", "exec"), namespace)
            value = eval(ast.unparse(last), namespace) if last else None
        except Mistake as mistake:
            share = mistake.share if isinstance(mistake, PartlyRight) else 0
            yield Judgement(str(mistake)[:500], Fraction(share))
        except AssertionError:
            yield Judgement("a test failed")
        except Exception as error:
            yield Judgement(f"the tests could not use this answer ({type(error).__name__})")
        else:
            yield Judgement(None, Fraction(1), repr(value)[:100])
