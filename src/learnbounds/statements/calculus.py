"""Chapter 8: the Rademacher calculus."""

from ..notation import N, i, j, lam, m, omega, sigma
from ..proof import (
    E,
    Eq,
    Notation,
    Space,
    Sum,
    Symbol,
    Var,
    exp,
    for_all,
    log,
    sqrt,
    sup,
    theorem,
)
from .rademacher import A, RadA, a, complexity, entry

# A Lipschitz constant, a bound on a length, and a factor in front of an exponential moment.
rho, r, K = Var(r"\rho"), Var("r"), Var("K")

# Two sets of vectors, and the set of all sums of a member of each.
Vectors = Space(r"\mathbb{R}^m")
vector = Var("x", Vectors)
component = Symbol("#1_{#2}", (vector, i))
first, second = (Var(name.lower(), Space(name, within=Vectors)) for name in "AC")
RadFirst = complexity("A", component(first, i), first)
RadSecond = complexity("C", component(second, i), second)
signed_total = Sum[i](sigma[i] * (component(first, i) + component(second, i)))
RadSum = Notation(
    r"\mathrm{Rad}(A + C)",
    (),
    (1 / m) * E[sigma](sup[first, second](signed_total)),
)

# A convex combination is the mean of a random member. C holds A, and each c in C is the mean of
# `drawn(c, omega)`, a random member of A. So C is any set between A and its convex hull.
C = Space("C")
c = Var("c", C)
c_entry = Symbol("#1_{#2}", (c, i))
RadC = complexity("C", c_entry(c, i), c)
corner = Var("a", Space("A", within=C))
drawn = Symbol("a(#1, #2)", (c, omega), into=corner.sort)
RadCorners = complexity("A", c_entry(corner, i), corner)

# A list of vectors a^(1), ..., a^(N), which may repeat; a centre v; and one vector u.
listed, v, u = Symbol("a^{(#1)}_{#2}", (j, i)), Symbol("v_{#1}", (i,)), Symbol("u_{#1}", (i,))
RadListed = complexity(r"\{a^{(1)}, \dots, a^{(N)}\}", listed(j, i), j)
mean = Notation(r"\bar a_{#1}", (i,), (1 / N) * Sum[j](listed(j, i)))
# Any function of the signs.
Y = Symbol("Y(#1)", (sigma,))

# The number phi_i(a_i) is, to the checker, any function of a and i. Being Lipschitz in a_i makes it
# a function of a_i.
a2 = Var("a'", A)
phi = Symbol(r"\varphi_{#2}(#1_{#2})", (a, i))
lipschitz = for_all[i, a, a2](abs(phi(a, i) - phi(a2, i)) <= rho * abs(entry(a, i) - entry(a2, i)))
RadImage = complexity(r"\varphi \circ A", phi(a, i))
# The rest of a score, and one entry after and before the contraction.
U, p, q = (Symbol(f"{name}(#1)", (a,)) for name in "Upq")

sum_rule = theorem(
    "sum-of-sets",
    Eq(RadSum(), RadFirst() + RadSecond()),
    kind="Lemma",
    number="8.1",
    title="sums of bounded sets",
)

convex_hull = theorem(
    "convex-hull",
    Eq(RadC(), RadCorners()),
    given=for_all[c, i](Eq(c_entry(c, i), E[omega](c_entry(drawn(c, omega), i)))),
    kind="Lemma",
    number="8.2",
    title="convex hulls; Lemma 26.7 of UML",
)

signed_sum_mgf = theorem(
    "signed-sum-mgf",
    E[sigma](exp(lam * Sum[i](sigma[i] * u(i)))) <= exp(lam**2 * r**2 / 2),
    given=Sum[i](u(i) ** 2) <= r**2,
    kind="Lemma",
    number="8.3",
    title="a signed sum has light tails",
)

mean_from_mgf = theorem(
    "mean-from-mgf",
    E[sigma](Y(sigma)) <= log(K) / lam + lam * r**2 / 2,
    given=[lam > 0, K > 0, E[sigma](exp(lam * Y(sigma))) <= K * exp(lam**2 * r**2 / 2)],
    kind="Lemma",
    number="8.4",
    title="from an exponential moment to a mean",
)

massart = theorem(
    "massart",
    RadListed() <= r * sqrt(2 * log(N)) / m,
    given=[r > 0, for_all[j](Sum[i]((listed(j, i) - v(i)) ** 2) <= r**2)],
    number="8.5",
    title="Massart's lemma",
)

massart_mean = theorem(
    "massart-mean",
    massart.conclusion,
    given=[r > 0, for_all[j](Sum[i]((listed(j, i) - mean(i)) ** 2) <= r**2)],
    kind="Corollary",
    number="8.6",
    title=r"about the mean $\bar a$; Lemma 26.8 of UML",
)

one_sign = theorem(
    "contraction-one-sign",
    sup[a](U(a) + p(a)) + sup[a](U(a) - p(a)) <= sup[a](U(a) + q(a)) + sup[a](U(a) - q(a)),
    given=for_all[a, a2](abs(p(a) - p(a2)) <= abs(q(a) - q(a2))),
    kind="Lemma",
    number="8.7",
    title="contraction, for one sign",
)

contraction = theorem(
    "contraction",
    RadImage() <= rho * RadA(),
    given=[rho >= 0, lipschitz],
    number="8.8",
    title="contraction; Lemma 26.9 of UML",
)
