"""Tests answers that came as data, in a process where no student's code has ever run."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any

from learnbounds.exercises.transfer import unpack
from learnbounds.homework import Mistake


def judge(given: Sequence[str], test: str, names: Sequence[str], data: str) -> Iterator[str | None]:
    """None once the given cells have run; then a hint for the student, or None if all is right."""
    warnings.simplefilter("ignore")
    namespace: dict[str, Any] = {"display": lambda *_, **__: None}
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        for source in given:
            exec(source, namespace)
        yield None
        try:
            namespace.update(zip(names, unpack(data), strict=True))
            exec(test, namespace)
        except Mistake as mistake:
            yield str(mistake)[:500]
        except AssertionError:
            yield "a test failed"
        except Exception as error:
            yield f"the tests could not use this answer ({type(error).__name__})"
        else:
            yield None
