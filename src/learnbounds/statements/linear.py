"""Chapter 10: linear predictors, margins and kernels."""

from ..notation import B, N, S, a, confidence, delta, i, k, m, sigma, t, z
from ..proof import (
    SIZE,
    E,
    Eq,
    Indices,
    Max,
    Min,
    Notation,
    P,
    Space,
    Sum,
    Symbol,
    Term,
    Var,
    between,
    for_all,
    indicator,
    log,
    sqrt,
    theorem,
)
from .calculus import rho, u
from .rademacher import complexity
from .uniform import radius

d, W, R, gamma = Var("d", SIZE), Var("W"), Var("R"), Var(r"\gamma")
j = Var("j", Indices(d))

# A set H of weight vectors, and m points, in d dimensions.
H = Space(r"\mathcal{H}")
w, w2 = Var("w", H), Var("w'", H)
weight, x = Symbol("#1_{#2}", (w, j)), Symbol("x_{#1, #2}", (i, j))
score = Notation(r"\langle #1, x_{#2}\rangle", (w, i), Sum[j](weight(w, j) * x(i, j)))
length = Notation(r"\lVert x_{#1}\rVert_2^2", (i,), Sum[j](x(i, j) ** 2))
RadH = complexity(r"\mathcal{H} \circ S", score(w, i), w)
in_l2_ball = Notation(
    r"\lVert w\rVert_2 \le W \text{ for all } w \in \mathcal{H}",
    (),
    for_all[w](sqrt(Sum[j](weight(w, j) ** 2)) <= W),
)
in_l1_ball = Notation(
    r"\lVert w\rVert_1 \le W \text{ for all } w \in \mathcal{H}",
    (),
    for_all[w](Sum[j](abs(weight(w, j))) <= W),
)
gram = Symbol("K_{#1, #2}", (i, k))

# A random example z has the features x(z), and w has a loss on it.
feature, ell = Symbol("x_{#1}(#2)", (j, z)), Symbol(r"\ell(#1, #2)", (w, z))
output = Notation(r"\langle #1, x(#2)\rangle", (w, z), Sum[j](weight(w, j) * feature(j, z)))
feature_length = Notation(r"\lVert x(#1)\rVert_2^2", (z,), Sum[j](feature(j, z) ** 2))
short = for_all[z](feature_length(z) <= R**2)
small = for_all[z, j](abs(feature(j, z)) <= R)
risk = Notation("L_D(#1)", (w,), E[z](ell(w, z)))
empirical = Notation("L_{#1}(#2)", (S, w), (1 / m) * Sum[i](ell(w, S[i])))
lipschitz = for_all[z, w, w2](
    abs(ell(w, z) - ell(w2, z)) <= rho * abs(output(w, z) - output(w2, z))
)
loss_width = for_all[w, z](between(a, ell(w, z), a + B))

# The label y(z) is a sign. A margin of exactly 0 counts as a mistake.
label = Symbol("y(#1)", (z,))
signs = for_all[z](Eq(abs(label(z)), 1))
margin = Notation("M(#1, #2)", (w, z), label(z) * output(w, z))
ramp = Notation(r"\varphi_{#1}(#2)", (gamma, t), Min(1, Max(0, 1 - t / gamma)))
error = Notation(r"\mathrm{err}_D(#1)", (w,), P[z](margin(w, z) <= 0))
ramp_risk = Notation(
    r"\mathrm{ramp}_{#1}(#2, #3)", (S, w, gamma), (1 / m) * Sum[i](ramp(gamma, margin(w, S[i])))
)
below = Notation(
    r"\mathrm{err}_{#1}(#2, #3)",
    (S, w, gamma),
    (1 / m) * Sum[i](indicator(margin(w, S[i]) < gamma)),
)
classifying = (W > 0, R > 0, confidence, in_l2_ball(), short, signs)

# N margins, fixed before the data.
rung = Var("k", Indices(N))
grid = Symbol(r"\gamma_{#1}", (rung,))


def margin_allowance(at: Term, surprise: Term) -> Term:
    """What the margin bound adds to the ramp risk `at` a margin, with 1/delta = `surprise`."""
    return 2 * W * R / (at * sqrt(m)) + sqrt(log(surprise) / (2 * m))


second_moment = theorem(
    "signed-sum-variance",
    Eq(E[sigma](Sum[i](sigma[i] * u(i)) ** 2), Sum[i](u(i) ** 2)),
    kind="Lemma",
    number="10.1",
    title="the mean square of a signed sum",
)

l2_lengths = theorem(
    "l2-lengths",
    RadH() <= W * sqrt(Sum[i](length(i))) / m,
    given=[W > 0, in_l2_ball(), Sum[i](length(i)) > 0],
    kind="Lemma",
    number="10.2",
    title="a bound from the lengths of the points",
)

l2_ball = theorem(
    "l2-ball",
    RadH() <= W * R / sqrt(m),
    given=[W > 0, R > 0, in_l2_ball(), for_all[i](length(i) <= R**2)],
    number="10.3",
    title=r"the $\ell_2$ ball; Lemma 26.10 of UML",
)

kernel_ball = theorem(
    "kernel-ball",
    RadH() <= W * sqrt(Sum[i](gram(i, i))) / m,
    given=[
        W > 0,
        in_l2_ball(),
        for_all[i, k](Eq(gram(i, k), Sum[j](x(i, j) * x(k, j)))),
        Sum[i](gram(i, i)) > 0,
    ],
    kind="Corollary",
    number="10.4",
    title="a kernel's ball, by the trace",
)

l1_ball = theorem(
    "l1-ball",
    RadH() <= W * R * sqrt(2 * log(2 * d) / m),
    given=[W > 0, R > 0, in_l1_ball(), for_all[i, j](abs(x(i, j)) <= R)],
    number="10.5",
    title=r"the $\ell_1$ ball; Lemma 26.11 of UML",
)

lipschitz_l2 = theorem(
    "lipschitz-l2",
    P[S](for_all[w](risk(w) - empirical(S, w) <= 2 * rho * W * R / sqrt(m) + radius)) >= 1 - delta,
    given=[W > 0, R > 0, rho >= 0, B > 0, confidence, in_l2_ball(), short, lipschitz, loss_width],
    number="10.6",
    title=r"a Lipschitz loss on the $\ell_2$ ball; Theorem 26.12 of UML",
)

lipschitz_l1 = theorem(
    "lipschitz-l1",
    P[S](
        for_all[w](risk(w) - empirical(S, w) <= 2 * rho * W * R * sqrt(2 * log(2 * d) / m) + radius)
    )
    >= 1 - delta,
    given=[W > 0, R > 0, rho >= 0, B > 0, confidence, in_l1_ball(), small, lipschitz, loss_width],
    number="10.7",
    title=r"a Lipschitz loss on the $\ell_1$ ball; Theorem 26.15 of UML",
)

margin_bound = theorem(
    "margin-bound",
    P[S](for_all[w](error(w) - ramp_risk(S, w, gamma) <= margin_allowance(gamma, 1 / delta)))
    >= 1 - delta,
    given=[gamma > 0, *classifying],
    number="10.8",
    title="the margin bound",
)

margin_grid = theorem(
    "margin-grid",
    P[S](
        for_all[rung, w](
            error(w) - ramp_risk(S, w, grid(rung)) <= margin_allowance(grid(rung), N / delta)
        )
    )
    >= 1 - delta,
    given=[for_all[rung](grid(rung) > 0), *classifying],
    number="10.9",
    title="the margin bound, for $N$ margins at once",
)
