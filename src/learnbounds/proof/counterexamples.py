"""A counterexample in words and numbers that a reader can check by hand."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction

from .refute.models import Model, Value
from .refute.search import Counterexample
from .trusted.enclosures import Number, ends
from .trusted.terms import Bind, Indices, Product, Sort, Space, Symbol, Term, subterms
from .typeset.printer import breakable, fill

LARGEST_TABLE_SHOWN = 9
# An irrational number is known to a little more than this.
DIGITS = 20


def described(example: Counterexample, claim: Term, opening: str) -> str:
    terms = (x for y in (claim, *example.given) for x in subterms(y, under_binders=True))
    means = {x.var.sort for x in terms if isinstance(x, Bind) and x.kind == "E"}
    drawn = means | {x.space for x in means if isinstance(x, Product) and x.identical}
    parts = [_model(example.model, drawn, opening)]
    if hypotheses := [rf"$\displaystyle {breakable(x)}$" for x in example.given]:
        noun = "hypotheses" if hypotheses[1:] else "hypothesis"
        parts.append(f"This meets the {noun} {'; '.join(hypotheses)}.\n\n")
    if (left := example.left) is not None and (right := example.right) is not None:
        parts.append(
            f"The left side is {_side(left, right)} and the right side is {_side(right, left)}."
        )
        if 0 < (gap := abs(ends(left)[0] - ends(right)[0])) < abs(ends(left)[0]) / 10**8:
            parts.append(f" They differ by ${_decimal(gap, 2)}$.")
    return "".join(parts)


def _side(x: Number, rival: Number) -> str:
    """With decimals, unless the two can be compared at a glance."""
    (low, high), (other, others_high) = ends(x), ends(rival)
    if low != high and low <= round(low) <= high and high - low < Fraction(1, 10**DIGITS):
        return f"${round(low)}$ (to {DIGITS} decimal places)"
    small, large = sorted((low.denominator, other.denominator))
    is_short = low == high and other == others_high and _is_short(low) and _is_short(other)
    if is_short and (large <= 3 or large in range(small, 13, small)):
        return f"${_number(x)}$"
    digits = next((n for n in range(4, 11) if _rounded(low, n) != _rounded(other, n)), 4)
    decimal = _decimal(x, digits)
    if low == high and low.denominator > 1 and _is_short(low):
        return f"${low} {'' if 'approx' in decimal else '= '}{decimal}$"
    return f"${decimal}$"


def _is_short(x: Fraction) -> bool:
    return x.denominator < 100 and abs(x.numerator) < 1000


def _rounded(x: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits)
    return context.normalize(context.divide(x.numerator, x.denominator))


def _decimal(x: Number, digits: int) -> str:
    low, high = ends(x)
    exact = _rounded(low, 15)
    is_exact = low == high == exact
    number = exact if is_exact else _rounded((low + high) / 2, digits)
    text = f"{number:f}"
    if not -5 < number.adjusted() < len(number.as_tuple().digits) + 5:
        mantissa, exponent = f"{number:e}".split("e")
        text = rf"{mantissa} \cdot 10^{{{int(exponent)}}}".removeprefix(r"1 \cdot ")
    return text if is_exact else rf"\approx {text}"


def _number(x: Number) -> str:
    low, high = ends(x)
    decimal = _decimal(x, 6)
    is_writable = max(abs(low.numerator), low.denominator) < 10**12 and "approx" in decimal
    return str(low) if low == high and (_is_short(low) or is_writable) else decimal


def _value(value: Value, sort: Sort) -> str:
    if isinstance(sort, Product):
        return "(" + ", ".join(_value(x, sort.space) for x in value) + ")"
    if isinstance(sort, Space):
        if sort.within:
            return _value(value, sort.within)
        return str(value) if sort.law else f"{_member(sort)}_{{{value + 1}}}"
    return _number(value)


def _is(name: str, value: str) -> str:
    return f"${name} {'' if 'approx' in value else '= '}{value}$"


def _member(space: Space) -> str:
    """Members of the class F are called f_1, f_2 and so on."""
    return [letter for letter in "x" + space.tex if letter.isalpha()][-1].lower()


def _model(model: Model, drawn: set[Sort], opening: str) -> str:
    lines = []
    for space, law in model.laws.items():
        points = [_value(n, space) for n in range(len(law))]
        shown = points if len(points) <= 4 else [*points[:2], r"\dots", points[-1]]
        line = rf"${space.tex} = \{{{', '.join(shown)}\}}$"
        if space.law and (space in drawn or all(x.space != space for x in model.coordinates)):
            line += f", with {_probabilities(law)}"
        if space.law:
            lines.append(f"outcomes {line}")
        elif not any(var.sort == space for var in model.values):  # else one member is in play
            lines.append(line)
    for sort, laws in model.coordinates.items():
        values = ", ".join(_value(x, sort.space) for x, _ in model.elements(sort.space))
        them = "them" if isinstance(sort.space, Space) else f"the values ${values}$"
        lines += [
            f"entry {n} takes {them} with {_probabilities(law)}" for n, law in enumerate(laws, 1)
        ]
    if model.values:
        lines.append(", ".join(_is(x.tex, _value(v, x.sort)) for x, v in model.values.items()))
    lines += [_table(symbol, table) for symbol, table in model.tables.items()]
    return opening + "\n\n" + "".join(f"- {line}\n" for line in lines) + "\n" if lines else ""


def _probabilities(law: Sequence[Fraction]) -> str:
    if len(set(law)) == 1:
        return "equal probabilities"
    return "probabilities " + ", ".join(f"${p}$" for p in law)


def _table(symbol: Symbol, table: dict[tuple[Value, ...], Value]) -> str:
    def name(args: tuple[Value, ...]) -> str:
        texts = [_value(x, p.sort) for x, p in zip(args, symbol.params, strict=True)]
        if len(texts) == 1 and not isinstance(symbol.params[0].sort, Space | Indices):
            texts = [texts[0].removeprefix("(").removesuffix(")")]
        if symbol.tex.startswith("#1_"):  # the member's name has a subscript already
            texts[0] = f"({texts[0]})"
        return fill(symbol.tex, texts)

    values = list(table.values())
    usual = max(dict.fromkeys(values), key=values.count, default=None)
    usual = (
        usual if len(table) > LARGEST_TABLE_SHOWN and 2 * values.count(usual) > len(table) else None
    )
    entries = [
        _is(name(args), _value(x, symbol.into)) for args, x in sorted(table.items()) if x != usual
    ]
    if usual is not None:
        anywhere = _is(
            fill(symbol.tex, [r"{\cdot}"] * len(symbol.params)), _value(usual, symbol.into)
        )
        entries.append(f"and {anywhere} elsewhere" if entries else f"{anywhere} everywhere")
    return ", ".join(entries)
