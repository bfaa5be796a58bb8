"""Where an abbreviation would hide which binder a variable belongs to.

A notation's binder never binds a variable of its argument, and a "for all" does bind a number that
a notation hides. Where a reader would suppose otherwise, the printer writes the meaning out.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from ..trusted.substitution import Notation, Use
from ..trusted.terms import (
    REAL,
    SIZE,
    App,
    Bind,
    Indices,
    Op,
    Product,
    Sort,
    Term,
    Var,
    children,
    is_random,
    subterms,
    supersets,
)

# F_X(x) is read as a function of the number x, where E(x) or Cov(x, Y) is read as an operator.
_FUNCTION = re.compile(r"(?![EP])([A-Za-z]|\\[a-z]+)(_\w|_\{[^{}#]*\})?\((#\d,? ?)+\)")
_OPERATORS = ("\\sup", "\\inf", "\\max", "\\min", "\\sum", "\\prod", "\\int")


@lru_cache(maxsize=10_000)
def as_printed(term: Term) -> Term:
    """The term, with any notation at its head, or under its "for all", unfolded if it misleads."""
    if isinstance(term, Bind) and term.var.sort == REAL:
        return Bind(term.kind, term.var, exposed(term.body, [term.var]))
    if isinstance(term, Use) and any(_seems_bound(term, *found) for found in _enclosed(term)):
        return as_printed(term.meaning)
    return term


def exposed(term: Term, variables: Collection[Var]) -> Term:
    """The term with no notation that hides one of these numbers."""

    def hides(use: Use) -> bool:
        return not (use.notation.body.free - set(use.notation.params)).isdisjoint(variables)

    return term if term.free.isdisjoint(variables) else written_out(term, hides)


def written_out(term: Term, is_unwanted: Callable[[Use], bool]) -> Term:
    match term:
        case Use() if is_unwanted(term):
            return written_out(term.meaning, is_unwanted)
        case Use(head, args) | App(head, args) | Op(head, args):
            return type(term)(head, tuple(written_out(x, is_unwanted) for x in args))  # type: ignore[arg-type]
        case Bind(kind, var, body):
            return Bind(kind, var, written_out(body, is_unwanted))
    return term


@lru_cache(maxsize=10_000)
def require_no_escape(term: Term) -> None:
    """Refuse a notation that can only have been meant to bind a variable of its argument."""
    if isinstance(term, Use):
        for param, binder, var in _enclosed(term):
            if param.sort == REAL and _was_meant_to_bind(binder, var):
                raise ValueError(
                    f"{term.notation.tex} binds {binder.var.tex}, but that does not bind the "
                    f"{var.tex} in its argument, which it takes as one fixed number. Write the "
                    "term out, or make the function a parameter in place of its value"
                )
        require_no_escape(term.notation.body)
    for child in children(term):
        require_no_escape(child)


def _enclosed(use: Use) -> Iterator[tuple[Var, Bind, Var]]:
    """Each parameter, with a binder around it and a variable that is free in its argument."""
    for param, arg in zip(use.notation.params, use.args, strict=True):
        free = [x for x in arg.free if isinstance(x, Var) and x.sort != SIZE]
        for binder in _binders_around(use.notation, param):
            yield from ((param, binder, var) for var in sorted(free, key=lambda x: x.key))


@lru_cache(maxsize=1_000)
def _binders_around(notation: Notation, param: Var) -> list[Bind]:
    parts = subterms(notation.body, under_binders=True)
    return [x for x in parts if isinstance(x, Bind) and param in x.free]


def _was_meant_to_bind(binder: Bind, var: Var) -> bool:
    """The two have one name, or the binder has nothing else to bind."""
    return binder.var.tex == var.tex or (_is_idle(binder) and _could_bind(binder, var))


def _seems_bound(use: Use, param: Var, binder: Bind, var: Var) -> bool:
    tex = use.notation.tex
    if binder.var.tex == var.tex and var.tex in re.findall(
        r"(?:\\[A-Za-z]+|[A-Za-z])'*", _math(tex)
    ):
        return True
    if param.sort != REAL:
        return _is_idle(binder) and _could_bind(binder, var)
    is_function = _FUNCTION.fullmatch(tex) and not tex.startswith(_OPERATORS)
    return _was_meant_to_bind(binder, var) or (
        var.sort != REAL and _could_bind(binder, var) and not is_function
    )


def _math(tex: str) -> str:
    """Without its words, whose letters are not variables."""
    return re.sub(r"\\(text|mathrm|operatorname)\{[^{}]*\}", " ", tex)


def _is_idle(binder: Bind) -> bool:
    return binder.var not in binder.body.free


def _could_bind(binder: Bind, var: Var) -> bool:
    """A mean seems to be over all that is random, and any binder over all of its own kind."""
    drawn = binder.kind == "E" and is_random(var.sort) and not isinstance(var.sort, Indices)
    return drawn or _kind(binder.var.sort) == _kind(var.sort)


def _kind(sort: Sort) -> object:
    if isinstance(sort, Product):
        return _kind(sort.space)
    return sort.size if isinstance(sort, Indices) else supersets(sort)[-1]
