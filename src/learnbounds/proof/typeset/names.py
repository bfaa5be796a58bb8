"""How tightly a name holds together. An author gives a name as TeX, so it has to be read.

Only the shapes below are known to hold together. Any other name is bracketed like a sum.
"""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cache


class Level(IntEnum):
    """How tightly printed text holds together."""

    CLAIM = 0
    SUM = 1
    OPEN = 2  # ends in a sum or supremum, which would swallow a factor after it
    PRODUCT = 3
    FACTOR = 4
    ATOM = 5  # can carry an exponent


def _commands(names: str) -> set[str]:
    return {"\\" + name for name in names.split()}


_GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega"
)
_LETTERS = _commands(f"{_GREEK} {_GREEK.title()} ell")
_STYLES = _commands(
    "hat widehat bar overline tilde widetilde vec mathrm mathcal mathbf mathsf mathit mathbb "
    "mathfrak boldsymbol operatorname"
)
_FUNCTIONS = _commands("ln log exp")
# The commands that enclose their arguments, with the number of those.
_ENCLOSING = {r"\binom": (2, Level.ATOM), r"\frac": (2, Level.FACTOR), r"\sqrt": (1, Level.FACTOR)}
_CLOSING = {
    **{"(": ")", "[": "]", "{": "}", r"\{": r"\}"},
    **{r"\langle": r"\rangle", r"\lvert": r"\rvert", r"\lVert": r"\rVert"},
}
# A token, or a group: its opening bracket, then all that it holds.
Item = str | list["Item"]
_OPERATORS: list[list[Item]] = [[r"\mathbb", ["{", letter]] for letter in "EP"]


@cache
def level_of(tex: str) -> Level:
    stack: list[list[Item]] = [["{"]]
    for token in re.findall(r"\\[A-Za-z]+|\\.|#\d|\S", tex):
        if token in _CLOSING:
            stack.append([token])
        elif len(stack) > 1 and token == _CLOSING[str(stack[-1][0])]:
            stack[-2].append(stack.pop())
        elif token not in _commands(", ; ! left right"):
            stack[-1].append(token)
    return _level(stack[0][1:]) if len(stack) == 1 else Level.SUM


def _level(items: list[Item]) -> Level:
    """Factors side by side: each is a base, then its scripts, primes and arguments."""
    levels: list[Level] = []
    while items:
        head = items[0]
        if isinstance(head, str) and (head in _FUNCTIONS or items[:2] in _OPERATORS):
            items, level = items[1 if head in _FUNCTIONS else 2 :], Level.OPEN
        else:
            items, level = _base(items)
        takes_arguments = isinstance(head, str)
        while items:
            if items[0] in ("_", "^", "'"):
                level = level if items[0] == "_" else min(level, Level.FACTOR)
                items = items[1:] if items[0] == "'" else _base(items[1:])[0]
            elif takes_arguments and isinstance(items[0], list) and items[0][0] in ("(", "["):
                # ln(x) ends at its bracket, where E X Y would be the mean of X Y.
                items, level = items[1:], Level.FACTOR if level == Level.OPEN else level
            else:
                break
        levels.append(level)
    return levels[0] if len(levels) == 1 else min([Level.FACTOR, *levels])


def _base(items: list[Item]) -> tuple[list[Item], Level]:
    """What follows the first base, and the level of that base."""
    match items:
        case [["{", *inside], *rest]:  # braces cannot be seen
            return rest, _level(inside)
        case [[bracket, *_], *rest]:
            return rest, Level.ATOM if bracket in ("(", "[") else Level.FACTOR
        case [str(style), ["{", *word], *rest] if style in _STYLES:
            plain = all(isinstance(x, str) and x.isalnum() for x in word)
            return rest, Level.ATOM if plain else _level(word)
        case [str(style), *rest] if style in _STYLES:
            return _base(rest)
        case [str(command), *rest] if command in _ENCLOSING:
            return rest[_ENCLOSING[command][0] :], _ENCLOSING[command][1]
        case [str(token), *rest] if token in _LETTERS or token.isalpha() or token[0] == "#":
            return rest, Level.ATOM
        case [str(token), *rest] if token.isdigit():
            return rest, Level.FACTOR
    return items[1:], Level.SUM
