"""Solves hypotheses for their unknowns, so that most of them hold whatever numbers are tried.

An update rule or a normalization fixes one unknown for each equation, and a bound clips one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random

from ..trusted.enclosures import OutOfReach, ends
from ..trusted.terms import REAL, SIZE, Bind, Op, Symbol, Term, Var, as_term, op, unfold
from .models import Model, NoValue, Value
from .programs import (
    CODE,
    FAULTS,
    PROBES,
    WEIGHT,
    Node,
    Program,
    Scope,
    Unknown,
    evaluated,
    in_order,
    zero,
)

_REVERSED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<", "==": "=="}
# The nearest value to {0} that stands in this relation to {1}. A strict bound reflects it.
_CLIPPED = {
    "==": "{1}",
    "<=": "min({0},{1})",
    ">=": "max({0},{1})",
    "<": "({0} if {0}<{1} else {1}-({0}-{1} or .5))",
    ">": "({0} if {0}>{1} else {1}+({1}-{0} or .5))",
}
# By how much {0} and {1} miss the relation whose truth is {2}.
_GAP = "(0 if {2} else .001+abs({0}-{1})/(1+abs({0})+abs({1})))"


@dataclass(frozen=True)
class Solution:
    """One instance of a hypothesis, and the unknown that is made to meet it."""

    claim: Op
    scope: Scope
    unknown: Unknown
    # The other side, if the unknown stands alone. Otherwise, the power in which it occurs.
    by: Term | int

    def settle(self, model: Model, logarithm: int = 0) -> None:
        """Does in exact arithmetic what the program did in floating point."""
        with suppress(OutOfReach):
            if model.value(self.claim, self.scope):
                return
        if isinstance(self.by, Term):
            return _assign(model, self.unknown, model.value(self.by, self.scope))
        sign = logarithm or (-1 if ends(_value(model, self.unknown))[0] < 0 else 1)

        def gap(power: Fraction | int) -> Fraction:
            size = op("sqrt", power) if self.by == 2 else as_term(power)
            size = op("log", size) if logarithm else size
            _assign(model, self.unknown, model.value(size if sign > 0 else -size))
            return ends(model.value(self.claim.args[0] - self.claim.args[1], self.scope))[0]

        gap(zero(*map(gap, PROBES)))
        return None


def _value(model: Model, unknown: Unknown) -> Value:
    name, args = unknown.place
    return model.tables[name][args] if isinstance(name, Symbol) else model.values[name]  # type: ignore[index]


def _assign(model: Model, unknown: Unknown, value: Value) -> None:
    name, args = unknown.place
    assert isinstance(name, Var | Symbol)
    model.assign(name, args, value)


class Hypotheses:
    def __init__(self, program: Program, given: Sequence[Term]) -> None:
        self._program = program
        instances = [x for claim in given for x in self._instances(claim, {})]
        gaps = [self._gap(*x) for x in instances]
        if any(x and not isinstance(x, Node) for x in gaps):
            raise NoValue
        self._open = {x.node: x for x in program.unknowns.values() if not x.options}
        inequalities = (x for x in instances if x[0].name in _CLIPPED and x[0].name != "==")
        self._bounded = {_bare(side)[0] for x in inequalities for side in self._sides(*x)}
        self._gaps = dict.fromkeys(gaps)
        self._solved: dict[Node, Solution] = {}
        self.fixed: set[Node] = set()
        # Unknowns that are plus or minus the logarithm of a fraction.
        self._logarithms: dict[Unknown, int] = {}
        self._choose(gaps)
        for method in (self._either, self._defined, self._balanced, self._clipped):
            instances = [x for x in instances if not method(*x)]
        # 0 exactly when they all hold.
        self.shortfall = program.combined("add", list(self._gaps))
        # Otherwise an equation is met only by luck, and mostly by trivial values.
        self.are_solved = not any(x[0].name == "==" and self._gap(*x) for x in instances)

    def settle(self, model: Model) -> None:
        """Replaces the rounded value of each unknown that was solved for by its exact one."""
        for unknown, sign in self._logarithms.items():
            size = op("log", _value(model, unknown))
            _assign(model, unknown, model.value(size if sign > 0 else -size))
        for node in in_order(self._solved):
            if solution := self._solved.get(node):
                solution.settle(model, self._logarithms.get(solution.unknown, 0))

    def _instances(self, claim: Term, scope: Scope) -> Iterator[tuple[Op, Scope]]:
        self._program.spend(1)
        match claim := unfold(claim):
            case Bind(_, var, body):
                for point in self._program.points(var.sort):
                    yield from self._instances(body, scope | {var: point})
            case Op("and", parts):
                for part in parts:
                    yield from self._instances(part, scope)
            case Op():
                yield claim, scope

    def _gap(self, claim: Op, scope: Scope) -> Value:
        program = self._program
        if claim.name != "or":
            return program.line(_GAP, *self._sides(claim, scope), program.value(claim, scope))
        each = ([self._gap(*x) for x in self._instances(part, scope)] for part in claim.args)
        return program.line("min({},{})", *(program.combined("add", x) for x in each))

    def _sides(self, claim: Op, scope: Scope) -> list[Value]:
        return [self._program.value(side, scope) for side in claim.args]

    def _cone(self, *roots: Value) -> list[Node]:
        self._program.spend(len(nodes := in_order(roots)))
        return nodes

    def _is_real(self, node: Value) -> bool:
        """Whether it is an unknown real number, for which nothing has been solved."""
        return node in self._open and self._open[node].kind == REAL

    def _rewrite(self, node: Node, code: str, *args: Value, why: Solution | None = None) -> bool:
        """Makes the unknown `code`, in which {0} is what it was, unless that is circular."""
        if node in self._cone(*args):
            return False
        old = Node(node.code, node.args)
        if node in self._solved:
            self._solved[old] = self._solved.pop(node)
        node.code, node.args = code, (old, *args)
        if why:
            self._solved[node] = why
        return True

    def _choose(self, gaps: list[Value]) -> None:
        """A learner keeps its choice on each sample, unless another comes nearer the hypotheses."""
        program, concerning = self._program, defaultdict(list)
        unknowns = program.unknowns.values()
        choices = {
            x.node: x.options for x in unknowns if isinstance(x.place[0], Symbol) and x.options
        }
        for gap in gaps if choices else ():
            if len(found := [x for x in self._cone(gap) if x in choices]) == 1:
                concerning[found[0]].append(gap)
        for node, some in concerning.items():
            cone, options = self._cone(program.combined("add", some)), choices[node]
            table = program.table({x: self._at(cone, node, x) for x in options})
            self._rewrite(node, "({0} if not {1}[{0}] else min({1},key={1}.get))", table)

    def _either(self, claim: Op, scope: Scope) -> bool:
        """y = 0 or y = 1."""
        match claim.name, *map(unfold, claim.args):
            case "or", Op("==") as first, Op("==") as second:
                (x, one), (y, other) = self._sides(first, scope), self._sides(second, scope)
                is_fixed = not any(isinstance(v, Node) for v in (one, other))
                if x is y and is_fixed and self._is_real(x):
                    del self._open[x]
                    nearer = "({1} if abs({0}-{1})<abs({0}-{2}) else {2})"
                    return self._rewrite(x, nearer, one, other)
        return False

    def _defined(self, claim: Op, scope: Scope) -> bool:
        """An unknown is one side of an equation."""
        sides = self._sides(claim, scope) if claim.name == "==" else []
        for n, side in enumerate(sides):
            if self._is_real(side) and not self._is_increment(side, sides[1 - n]):
                why = Solution(claim, scope, self._open[side], claim.args[1 - n])
                if self._rewrite(side, "{1}", sides[1 - n], why=why):
                    self.fixed.add(self._open.pop(side).node)
                    return True
        return False

    def _is_increment(self, unknown: Node, other: Value) -> bool:
        """In w - v = g, with g bounded and w not, it is w that should follow."""
        terms = other.args if isinstance(other, Node) and other.kind == "add" else ()
        free = (x for x in terms if self._is_real(x) and x not in self._bounded)
        return unknown in self._bounded and any(free)

    def _balanced(self, claim: Op, scope: Scope) -> bool:
        """An equation is linear in an unknown or in its square, once fractions are cleared."""
        if claim.name != "==":
            return False
        program = self._program
        gap = program.value(claim.args[0] - claim.args[1], scope)
        self._take_logarithms(self._cone(gap))
        cone = self._cone(gap)
        nodes = sorted((x for x in cone if x in self._open), key=lambda x: x.serial)
        # The last entry of each table or law, or the last but one.
        nodes = [*{(self._open[x].place[0], n % 2): x for n, x in enumerate(nodes)}.values()][::-1]
        nodes.sort(key=lambda x: (not self._is_real(x), x in self._bounded))
        for power, node in product((1, 2), nodes):
            unknown = self._open[node]
            if unknown.kind in (REAL, WEIGHT)[: 3 - power] and self._solves(cone, node, power):
                code, why = "zero({1},{2},{3})", Solution(claim, scope, self._open.pop(node), power)
                if power == 2:
                    code = f"copysign(sqrt(max(0,{code})),{{0}})"
                else:
                    self.fixed.add(node)
                    self._gaps.pop(self._gap(claim, scope), None)
                if unknown.kind == WEIGHT:
                    self._gaps[program.line("(0 if {0}>0 else 1)", node)] = None
                probes = [self._at(cone, node, x ** (1 / power)) for x in PROBES]
                return self._rewrite(node, code, *probes, why=why if unknown.kind == REAL else None)
        return False

    def _solves(self, cone: list[Node], node: Node, power: int) -> bool:
        """Whether `zero` would, at the first of a few random points at which there is a value."""
        rng, unknowns = Random(0), {x.node: x for x in self._program.unknowns.values()}
        fourth = -3 if power == 1 else 16  # |u| is not linear
        for _ in range(3):
            self._program.spend(len(cone))
            options = {x: unknowns[x].options if x in unknowns else () for x in cone if not x.args}
            point = {x: rng.choice(y or [rng.uniform(0.1, 1)]) for x, y in options.items()}
            with suppress(*FAULTS, NoValue):
                *gaps, last = (
                    evaluated(cone, point | {node: x ** (1 / power)}) for x in (*PROBES, fourth)
                )
                # Such a function takes each value once, so the fourth must lead back to its probe.
                return bool(abs(zero(*(x - last for x in gaps)) - fourth) < 1e-7)
        return False

    def _take_logarithms(self, cone: list[Node]) -> None:
        """Where an equation has exp(u) or exp(-u), that becomes the unknown, and u follows it."""
        for node in (x for x in cone if x.code == CODE["exp"]):
            match node.args:
                case (Node("{}*{}", (inner, -1)) | inner,) if (
                    self._is_real(inner) and not inner.args
                ):
                    unknown = self._open[node] = self._open.pop(inner)
                    sign = self._logarithms[unknown] = 1 if inner is node.args[0] else -1
                    node.code, node.args = f"(abs({inner.code}) or 1)", ()
                    inner.code, inner.args, unknown.node = f"{sign}*log({{}})", (node,), node

    def _at(self, cone: list[Node], node: Node, value: Value) -> Value:
        """The last of the nodes, with a number in the place of an unknown."""
        self._program.spend(len(cone))
        new: dict[Value, Value] = {node: value}
        for x in cone:
            if any(y in new for y in x.args if isinstance(y, Node)):
                args = (new.get(y, y) if isinstance(y, Node) else y for y in x.args)
                new[x] = self._program.line(x.code, *args, kind=x.kind)
        return new[cone[-1]]

    def _clipped(self, claim: Op, scope: Scope) -> bool:
        """An unknown, its size or its square is one side of an inequality."""
        sides = self._sides(claim, scope) if claim.name in _CLIPPED else []
        # An entry of a table gives way before a variable does.
        for n in sorted(range(len(sides)), key=lambda n: isinstance(claim.args[n], Var)):
            (side, power), bound = _bare(sides[n]), sides[1 - n]
            code = _CLIPPED[relation := _REVERSED[claim.name] if n else claim.name]
            if power:
                size = code.format("abs({0})", "sqrt({1})" if power == 2 else "{1}")
                code = f"copysign({size},{{0}})"
            if (unknown := self._open.get(side)) and unknown not in self._logarithms:
                is_exact = unknown.kind == REAL and "=" in claim.name
                if unknown.kind == SIZE:
                    code = f"max(1,{'ceil' if '>' in relation else 'floor'}({code}))"
                why = (
                    Solution(claim, scope, unknown, power or claim.args[1 - n])
                    if is_exact
                    else None
                )
                if self._rewrite(side, code, bound, why=why):
                    return True
        return False


def _bare(side: Value) -> tuple[Value, int]:
    """x and 1 for |x|, x and 2 for its square, and otherwise the side and 0."""
    match side:
        case Node("abs({})", (x,)):
            return x, 1
        case Node("{}**{}", (x, 2)):
            return x, 2
    return side, 0
