"""Writes a solution as plain text or as TeX, for the clipboard. Neither holds any text of the user's."""

from typing import NamedTuple

from core.kernels import Mapped
from core.kernels.expressions.latex import in_brackets, to_latex
from core.kernels.formatting import latex_number
from explorer.plane import readout
from explorer.scene.scene import Scene
from explorer.ui.notation import in_notation, plain_formula
from explorer.ui.number_format import format_number, format_vector
from explorer.views.solution.answer import Answer
from explorer.views.solution.quantities import DIGITS, Quantity

MAX_LISTED_SUPPORT_VECTORS = 100


class ListedSupportVector(NamedTuple):
    row: int
    alpha: Quantity


def listed_support_vectors(answer: Answer) -> list[ListedSupportVector]:
    """Return the first support vectors, in the order of the points."""
    rows = answer.fit.support[:MAX_LISTED_SUPPORT_VECTORS].tolist()
    return list(map(ListedSupportVector, rows, answer.alpha))


def unlisted_sentence(answer: Answer) -> str:
    """Return a sentence about the support vectors that are not listed, or "" if all are."""
    count = len(answer.alpha) - MAX_LISTED_SUPPORT_VECTORS
    return (
        f"There are {count:,} more support vectors. Share › Points as CSV has them all." if count > 0 else ""
    )


def features_latex(answer: Answer) -> str:
    return "@phi(x) = " + in_brackets(r",\ ".join(map(to_latex, answer.features)))


def w_text(answer: Answer) -> str:
    return f"({', '.join(entry.text for entry in answer.w)})"


def as_text(scene: Scene, answer: Answer) -> str:
    fit = answer.fit
    lines = [readout.kernel_formula(fit.kernel), f"C = {format_number(fit.C, DIGITS)}"]
    if answer.features:
        lines += [plain_formula(features_latex(answer)), f"@w = {w_text(answer)}"]
    lines.append(f"@b = {answer.b.text}")
    if answer.margin is not None:
        lines.append(f"margin 1/‖@w‖ = {answer.margin.text}")
    lines.append(answer.equation_text)
    for row, alpha in listed_support_vectors(answer):
        position = format_vector(fit.X[row], DIGITS)
        label = "+1" if fit.y[row] > 0 else "−1"
        lines.append(f"point {scene.point_number(row)}: x = {position}, y = {label}, α = {alpha.text}")
    lines.append(unlisted_sentence(answer))
    spaces_made_plain = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{THIN SPACE}": " "})
    return in_notation("\n".join(lines).strip()).translate(spaces_made_plain)


def as_tex(scene: Scene, answer: Answer) -> str:
    fit = answer.fit
    equations = [f"@k(x, z) = {fit.kernel.latex()}", f"C = {Quantity(fit.C).latex}"]
    if answer.features:
        w = in_brackets(r",\ ".join(entry.latex for entry in answer.w))
        equations += [features_latex(answer), f"@w = {w}"]
    elif isinstance(fit.kernel, Mapped):
        equations.append(f"@phi(x) = {fit.kernel.feature_map.latex}")
    equations.append(f"@b = {answer.b.latex}")
    if answer.margin is not None:
        equations.append(rf"1/\lVert @w\rVert = {answer.margin.latex}")
    equations.append(answer.equation_latex)
    for row, alpha in listed_support_vectors(answer):
        position = ", ".join(latex_number(value + 0.0) for value in fit.X[row])
        point = rf"x = ({position}),\ y = {fit.y[row]:+g}"
        equations.append(rf"\alpha_{{{scene.point_number(row)}}} = {alpha.latex} \quad \text{{at }} {point}")
    body = " \\\\\n".join(equation.replace(" = ", " &= ", 1) for equation in equations)
    # Between dollar signs, the symbols are replaced by their TeX.
    tex = "\\begin{align*}\n" + in_notation(f"${body}$").strip("$") + "\n\\end{align*}"
    unlisted = unlisted_sentence(answer)
    return f"{tex}\n% {unlisted}" if unlisted else tex
