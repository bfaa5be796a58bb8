"""A reader types 2^3 for a power. To Python it is XOR, and 1, so only the source can tell."""

from __future__ import annotations

import ast
import linecache
import tokenize
from collections.abc import Collection, Iterator
from contextlib import suppress
from inspect import getframeinfo
from io import StringIO
from types import FrameType


def as_powers(source: str) -> str:
    """The code with ** for each ^ that is an operator.

    >>> as_powers("2*10^4  # 10^4")
    '2*10**4  # 10^4'
    """
    lines, places = StringIO(source).readlines(), []
    with suppress(tokenize.TokenError, SyntaxError):  # which the parser will describe better
        for token in tokenize.generate_tokens(StringIO(source).readline):
            if token.exact_type in (tokenize.CIRCUMFLEX, tokenize.CIRCUMFLEXEQUAL):
                places.append(token.start)
    for row, column in reversed(places):
        lines[row - 1] = f"{lines[row - 1][:column]}**{lines[row - 1][column + 1 :]}"
    return "".join(lines)


def with_carets(caller: FrameType, parts: Collection[str]) -> set[str]:
    """The keywords, in the call that `caller` is making, that were worked out with a ^.

    Names are followed through the caller's file, or through the notebook's cells that have run.
    """
    source = "".join(linecache.getlines(caller.f_code.co_filename, caller.f_globals))
    history = caller.f_globals.get("_ih", [])  # IPython's, which has this cell too
    cells = [x for x in history if x.strip() != source.strip()]
    at = getframeinfo(caller, context=0).positions
    if at is None or not any("^" in x for x in (*cells, source)):
        return set()
    own = _statements(source)
    end = at.end_lineno, at.end_col_offset
    before = [x for cell in cells for x in _statements(cell)]
    for statement in own:
        for call in ast.walk(statement):
            if isinstance(call, ast.Call) and (call.end_lineno, call.end_col_offset) == end:
                if not isinstance(statement, ast.Expr | ast.Assign):  # such as a loop around it
                    before += (x for x in _within(statement) if x.lineno < call.lineno)
                typed = {x.arg for x in call.keywords if _has_caret(x.value, before)}
                return {x for x in parts if x in typed or None in typed}  # None is for **parts
        before.append(statement)
    return set()


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def _within(block: ast.stmt) -> list[ast.stmt]:
    simple = (x for x in ast.walk(block) if isinstance(x, ast.Assign | ast.AugAssign))
    return sorted(simple, key=lambda x: x.lineno)


def _has_caret(answer: ast.expr, before: list[ast.stmt]) -> bool:
    wanted, found = _names(answer, ast.Load), any(_carets(answer))
    for statement in reversed(before):
        is_function = isinstance(statement, ast.FunctionDef)
        bound = _bound(statement)
        if wanted & bound:
            is_formula = isinstance(statement, ast.Assign)
            # In a program, as opposed to a formula, a ^ between two names may well be meant.
            found |= any(is_formula or _has_number(x) for x in _carets(statement))
            if is_formula or is_function:
                wanted -= bound
            wanted |= _names(statement, ast.Load) - (_locals(statement) if is_function else set())
    return found


def _carets(code: ast.AST) -> Iterator[ast.AST]:
    """Those beside a comparison are logic."""
    for node in ast.walk(code):
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.BitXor):
            if not any(isinstance(x, ast.Compare) for x in ast.iter_child_nodes(node)):
                yield node


def _has_number(code: ast.AST) -> bool:
    return any(isinstance(x, ast.Constant) for x in ast.walk(code))


def _names(code: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {x.id for x in ast.walk(code) if isinstance(x, ast.Name) and isinstance(x.ctx, context)}


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    return _names(statement, ast.Store)


def _locals(function: ast.AST) -> set[str]:
    parameters = {x.arg for x in ast.walk(function) if isinstance(x, ast.arg)}
    return parameters | _names(function, ast.Store)
