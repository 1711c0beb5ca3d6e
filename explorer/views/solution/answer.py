"""Collects the numbers of a two-class SVM's solution, and writes its equation."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.analysis.exact_kernels import exact_value
from core.analysis.exact_solution import ExactSolution, find_exact_solution
from core.analysis.listed_features import listed_features
from core.analysis.surds import ONE, NotExactError, Surd
from core.kernels.expressions import nodes
from core.kernels.expressions.evaluation import constant_value
from core.kernels.expressions.latex import in_brackets, to_latex
from core.kernels.expressions.nodes import Expression, Number, Operation
from core.kernels.expressions.text import Binding, binding
from core.kernels.formatting import latex_number
from core.models.fit import Fit
from explorer.plane.coefficients import b_for_display, w_for_display
from explorer.plane.readout import signed_sum
from explorer.ui.notation import plain_formula
from explorer.views.solution.quantities import Quantity

MAX_KERNEL_TERMS = 6  # With more support vectors, the equation has a Σ.


class Term(NamedTuple):
    """One term of f(x)."""

    coefficient: Quantity
    latex: str  # what the coefficient multiplies. It is empty for a constant.


@dataclass(frozen=True)
class Answer:
    """In its LaTeX, @k stands for the kernel's symbol in the user's notation."""

    fit: Fit
    is_exact: bool
    alpha: list[Quantity]  # for each support vector
    b: Quantity
    objective: Quantity
    norm_w: Quantity | None  # None for an indefinite kernel, and so is the margin
    margin: Quantity | None
    features: tuple[Expression, ...]  # empty unless they can be listed, and so is w
    w: list[Quantity]

    @classmethod
    def from_fit(cls, fit: Fit, may_be_exact: bool) -> "Answer":
        exact = find_exact_solution(fit) if may_be_exact else None

        def quantity(value: float, fraction: Fraction | None) -> Quantity:
            return Quantity(float(value), None if fraction is None else Surd(fraction))

        support_alpha = fit.alpha[fit.support]
        exact_alpha = exact.alpha if exact else [None] * len(support_alpha)
        features = listed_features(fit.kernel) or ()
        w = list(w_for_display(fit)) if features else []
        exact_w = exact.w if exact and exact.w else [None] * len(w)
        norm_w, margin = _norm_and_margin(fit, exact)
        return cls(
            fit=fit,
            is_exact=exact is not None,
            alpha=list(map(quantity, support_alpha, exact_alpha)),
            b=quantity(b_for_display(fit), exact.b if exact else None),
            objective=quantity(fit.dual, exact.objective if exact else None),
            norm_w=norm_w,
            margin=margin,
            features=features,
            w=list(map(Quantity, w, exact_w)),
        )

    @property
    def equation_latex(self) -> str:
        terms = [(term.coefficient.latex, term.latex) for term in self._terms()]
        return "f(x) = " + signed_sum(terms, minus="-", times=r"\,")

    @property
    def equation_text(self) -> str:
        terms = [(term.coefficient.text, plain_formula(term.latex)) for term in self._terms()]
        return "f(x) = " + signed_sum(terms, times="·")

    def _terms(self) -> list[Term]:
        terms = list(map(_feature_term, self.w, self.features)) if self.features else self._kernel_terms()
        return [*terms, Term(self.b, "")]

    def _kernel_terms(self) -> list[Term]:
        fit = self.fit
        if len(fit.support) > MAX_KERNEL_TERMS:
            return [Term(Quantity(1.0), r"\sum_i \alpha_i y_i\,@k(x_i, x)")]
        terms = []
        for row, alpha in zip(fit.support, self.alpha, strict=True):
            label = Number(1) if fit.y[row] > 0 else nodes.Negation(Number(1))
            point = ", ".join(latex_number(value + 0.0) for value in fit.X[row])
            terms.append(Term(_times(alpha, label), f"@k(({point}), x)"))
        return terms


def _norm_and_margin(fit: Fit, exact: ExactSolution | None) -> tuple[Quantity | None, Quantity | None]:
    if fit.norm_w is None or fit.margin is None:
        return None, None

    def exact_norm() -> Surd:
        if exact is None:
            raise NotExactError
        return Surd(exact.norm_w_squared).sqrt()

    norm_w = 0.0 if fit.is_constant else fit.norm_w
    return Quantity.computed(norm_w, exact_norm), Quantity.computed(fit.margin, lambda: ONE / exact_norm())


def _times(quantity: Quantity, constant: Expression) -> Quantity:
    value = quantity.value * constant_value(constant)
    exact = quantity.exact
    return (
        Quantity(value) if exact is None else Quantity.computed(value, lambda: exact * exact_value(constant))
    )


def _split_off_constant(feature: Expression) -> tuple[Expression, Expression | None]:
    """Return a feature's leading constant factor, and the rest. For √2·x₁·x₂ those are √2 and x₁·x₂."""
    if not nodes.points_used(feature):
        return feature, None
    if not (isinstance(feature, Operation) and feature.operator == "*"):
        return Number(1), feature
    constant, rest = _split_off_constant(feature.left)
    return constant, feature.right if rest is None else Operation("*", rest, feature.right)


def _feature_term(weight: Quantity, feature: Expression) -> Term:
    constant, rest = _split_off_constant(feature)
    if rest is None:
        return Term(_times(weight, constant), "")
    latex = to_latex(rest)
    needs_brackets = binding(rest) == Binding.SUM or latex[0] in "-0123456789" or latex.startswith(r"\frac")
    return Term(_times(weight, constant), in_brackets(latex) if needs_brackets else latex)
