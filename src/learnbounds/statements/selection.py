"""Chapter 11: bounds on real data, and choosing among classes."""

from ..notation import (
    L_D,
    B,
    F,
    L,
    N,
    S,
    class_width,
    confidence,
    delta,
    f,
    f0,
    j,
    learner,
    m,
    width,
)
from ..proof import Notation, P, Space, Sum, Symbol, Var, between, for_all, log, sqrt, theorem
from .generalization import delta2
from .uniform import each_width, error, gap, radius, share

# N classes, whose members are named by one set of parameters. A member may have several names.
Theta = Space(r"\Theta")
theta = Var(r"\theta", Theta)
candidate = Symbol("f_{#1, #2}", (j, theta), into=F)
class_penalty = Symbol(r"\varepsilon_{#1}(#2)", (j, S))
covered = for_all[theta](
    L_D(candidate(j, theta)) <= L(S, candidate(j, theta)) + class_penalty(j, S)
)

# A penalty for each function, such as that of its class, and the certificate that it gives.
penalty = Symbol(r"\varepsilon(#1, #2)", (f, S))
certificate = Notation("C_{#1}(#2)", (S, f), L(S, f) + penalty(f, S))
all_valid = for_all[f](L_D(f) <= certificate(S, f))
least_certificate = for_all[S, f](certificate(S, learner(S)) <= certificate(S, f))
comparator_radius = B * sqrt(log(1 / delta2) / (2 * m))

one_function = theorem(
    "one-sided-confidence",
    P[S](gap > radius) <= delta,
    given=[width, B > 0, confidence],
    kind="Lemma",
    number="11.1",
    title="one function, one direction",
)

finite_one_sided = theorem(
    "finite-class-one-sided",
    P[S](for_all[j](error(j, S) <= B * sqrt(log(N / delta) / (2 * m)))) >= 1 - delta,
    given=[each_width, B > 0, confidence],
    kind="Corollary",
    number="11.2",
    title="the one-sided finite-class bound",
)

all_classes = theorem(
    "all-classes",
    P[S](for_all[j](covered)) >= 1 - Sum[j](share(j)),
    given=for_all[j](P[S](covered) >= 1 - share(j)),
    number="11.3",
    title="a share of the confidence for each class",
)

structural_risk = theorem(
    "structural-risk-minimization",
    P[S](L_D(learner(S)) <= L_D(f0) + penalty(f0, S) + comparator_radius) >= 1 - delta - delta2,
    given=[
        P[S](all_valid) >= 1 - delta,
        least_certificate,
        class_width,
        B > 0,
        between(0, delta2, 1, strict=True),
    ],
    number="11.4",
    title="structural risk minimization",
)
