"""The book's standing conventions: the only things that a box may leave unsaid.

Each is a sentence for the reader, and a pattern for the clauses of an exact statement that it
covers. Both go by the letters that are printed, as a reader does.
"""

from __future__ import annotations

import re

from .printer import BREAK

SIZES = ("m", "n", "N", "d")
SIGNS = (r"\sigma", r"\sigma'")
# Each index runs from 1 to this size.
INDICES = {"i": "m", "k": "m", "j": "N", "j'": "N"}
# An exact statement does not repeat these definitions.
NOTATION = (
    r"\mathbb{E} X = \mathbb{E}_{\omega \sim Q}\bigl[X(\omega)\bigr]",
    r"L_D(f) = \mathbb{E}_{z \sim D}\bigl[f(z)\bigr]",
    r"L_{S}(f) = \frac{1}{m}\,\sum_{i=1}^{m} f(z_{i})",
    r"\mathrm{Rep}(\mathcal{F}, S) = \sup_{f \in \mathcal{F}} \bigl(L_D(f) - L_{S}(f)\bigr)",
    r"\mathrm{Rad}(\mathcal{F} \circ S) = \frac{1}{m}\,\mathbb{E}_{\sigma}"
    r"\Biggl[\sup_{f \in \mathcal{F}} \sum_{i=1}^{m} \sigma_{i}\,f(z_{i})\Biggr]",
)
_EACH = r"(_\{\w\})?"
_FOR_EACH = r"( \\text\{ for all \} (\w|1 \\le \w \\le \w))?"
CONVENTIONS = {
    r"The sample $S = (z_1, \dots, z_m)$ is i.i.d. from $D$, and $S'$ is an independent copy.": (
        r"\$S = \(z_\{1\}, \\dots, z_\{m\}\)\$ be i\.i\.d\. from \$D\$"
        r"|\$S'\$ be an independent copy"
    ),
    "Classes of functions and sets of vectors are non-empty, and every function and every set of "
    "vectors is bounded.": (
        r"\$[^$]+\$ be (a non-empty (class of functions|bounded set of vectors|set)|bounded)"
    ),
    "The sizes $m$, $n$, $N$ and $d$ are positive integers.": (
        rf"\$({'|'.join(SIZES)})\$ be a positive integer"
    ),
    r"A probability of failure, $\delta$, $\delta'$ or $\delta_j$, lies in $(0, 1)$.": (
        rf"\$0 < \\delta'?{_EACH} < 1{_FOR_EACH}\$"
    ),
    r"The tolerance $\varepsilon$, the width $B$, the radii $r$, $R$ and $W$, and a margin "
    r"$\gamma$ or $\gamma_k$ are positive.": (
        rf"\$(\\varepsilon|B|r|R|W|\\gamma{_EACH}) > 0{_FOR_EACH}\$"
    ),
    r"The Lipschitz constant $\rho$ is nonnegative.": r"\$\\rho \\ge 0\$",
}
# A variable on which a statement puts no condition is named without its usual range.
USUAL_RANGES = (
    r"\$(S) \\in \{Z\}\^\{m\}\$|\$(z'?) \\in Z\$|\$([ik]) = 1, \\dots, m\$|\$(j'?) = 1, \\dots, N\$"
)


def goes_without_saying(clause: str) -> bool:
    return any(re.fullmatch(x, clause.replace(BREAK, "")) for x in CONVENTIONS.values())


def without_range(variable: str) -> str:
    usual = re.fullmatch(USUAL_RANGES, variable)
    return f"${usual[usual.lastindex or 0]}$" if usual else variable
