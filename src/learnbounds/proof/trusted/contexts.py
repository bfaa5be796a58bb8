"""Gives each question to z3 a new context, so that no verdict depends on an earlier one.

z3 swallows a Ctrl-C that reaches its own thread, so it works in another. While the caller writes
the next question, that thread also makes the next context.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def _worker(process: int) -> tuple[ThreadPoolExecutor, list[Future[Any]]]:
    """The thread and its spare contexts. A copy of this process has to start its own."""
    return ThreadPoolExecutor(1), []


def in_new_context(ask: Callable[[Any], T]) -> T:
    import z3  # the numerical bounds use this folder too, and need no solver

    if sys.platform == "emscripten":  # a web page has neither threads nor Ctrl-C
        return ask(z3.Context())
    thread, spare = _worker(os.getpid())
    # The thread drops the only reference, since a Ctrl-C during a destructor would be lost.
    held = [spare.pop() if spare else thread.submit(z3.Context)]
    answer = thread.submit(lambda: ask(held[0].result()))
    try:
        while wait([answer], timeout=0.05).not_done:  # not every system's wait is interruptible
            pass
        return answer.result()
    finally:
        while not answer.done():
            held[0].result().interrupt()
            wait([answer], timeout=0.01)
        spare.append(thread.submit(z3.Context))
        thread.submit(held.clear)
