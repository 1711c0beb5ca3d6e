"""Writes the parts of an exported script that compare scikit-learn's answer with the app's.

The app's answer is stored in the script before the fit, and the comparison comes after it. Here `svm` is the
problem that the app has solved, and `model` is the solution. The source that is written here relies on names
that the other parts of the script define, such as `X`, `y`, `support` and `decide`.
"""

import math
import textwrap
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.formulations.c_svm import CSvm
from core.formulations.formulation import Formulation
from core.formulations.many_classes import ManyClasses
from core.formulations.one_class import OneClass
from core.formulations.svr import Svr
from core.models.fit import Status
from core.models.model import Model
from explorer.export.script.estimator import EstimatorChoice, has_weights, is_lone_pair
from explorer.export.script.literals import array_source
from explorer.plane import readout
from explorer.scene.scene import Scene

AGREEMENT_TOLERANCE = 0.01
"""The largest difference of decision values that counts as agreement, where the margins are at f = ±1."""

_STATISTIC_DIGITS = 8
_DECISION_DIGITS = 12
_EXPLANATION_LINE_LENGTH = 96
_REPORT_SOURCE = """
print(f"{'':18}{'scikit-learn':>14}{'SVM Explorer':>14}")
for name in app:
    print(f"{name:18}{here[name]:14.6g}{app[name]:14.6g}")
difference = np.max(abs(compared - app_decision))
if difference > app_tolerance:
    print(f"The answers differ: the decision values are up to {difference:.3g} apart.", why, sep="\\n")
else:
    print(f"The answers agree: the decision values are at most {difference:.1g} apart.")
    if here["support vectors"] != app["support vectors"]:
        print("The support vectors differ, since several sets of multipliers give this same model.")
"""


class Statistic(NamedTuple):
    """A number that the script prints for both answers, such as the training error."""

    name: str
    app_value: float
    expression: str  # the source that computes it for scikit-learn's answer


def statistics_to_compare(scene: Scene, svm: Formulation, model: Model) -> list[Statistic]:
    """Return the rows of the table that the script prints."""
    statistics = [
        Statistic("support vectors", len(model.support), "len(support)"),
        Statistic(readout.error_name(scene), readout.training_error(scene, model), "error(decision, y)"),
    ]
    if len(scene.test) > 0:
        name = readout.error_name(scene, "test")
        test_error = readout.held_out_error(scene, model)
        statistics.append(Statistic(name, test_error, "error(decide(X_test), y_test)"))
    if _has_comparable_objective(svm):
        statistics.append(Statistic("primal objective", model.certificate.primal, _objective_expression(svm)))
    return statistics


def _has_comparable_objective(svm: Formulation) -> bool:
    """Tell whether the SVM minimises ½‖w‖² + C·Σ ξᵢ, with a finite C and a positive semidefinite kernel."""
    if not isinstance(svm, CSvm | Svr) or getattr(svm, "nu", None):
        return False
    return math.isfinite(svm.C) and svm.kernel.definite


def _objective_expression(svm: Formulation) -> str:
    """Return the source for ½‖w‖² + C·Σ ξᵢ. It uses ‖w‖² = Σ αᵢyᵢ(f(xᵢ) − b)."""
    half_squared_norm = "model.dual_coef_[0] @ (decision[support] - model.intercept_[0]) / 2"
    violation = "abs(decision - y) - model.epsilon" if isinstance(svm, Svr) else "1 - y * decision"
    slack = f"np.maximum({violation}, 0)"
    if has_weights(svm):
        slack = f"weights * {slack}"
    return f"{half_squared_norm}\n    + model.C * np.sum({slack})"


def app_answer_source(scene: Scene, svm: Formulation, model: Model, statistics: list[Statistic]) -> str:
    """Return source that stores the app's answer in `app`, `app_tolerance` and `app_decision`."""
    values = {statistic.name: _round(statistic.app_value, _STATISTIC_DIGITS) for statistic in statistics}
    tolerance = AGREEMENT_TOLERANCE * _scale_of_decision_values(svm, model)
    decision = np.vectorize(_round)(_app_decision_values(scene, svm, model), _DECISION_DIGITS)
    return f"""\
# What the app found, and its decision value at each training point and then at each test point.
app = {values!r}
app_tolerance = {tolerance:.3g}  # decision values that are further apart count as different
app_decision = {array_source(decision.tolist())}"""


def _round(value: float, significant_digits: int) -> float:
    return float(f"{value:.{significant_digits}g}")


def _scale_of_decision_values(svm: Formulation, model: Model) -> float:
    """Return the size against which a difference in f is judged. In regression, it is the range of y."""
    if isinstance(svm, Svr):
        return float(np.ptp(svm.y)) or 1.0
    return model.machines[0].decision_scale


def _app_decision_values(scene: Scene, svm: Formulation, model: Model) -> Floats:
    """Return the app's decision values at the training and then the test points, shaped like the script's."""
    training_values = model.machine.f[:, None] * [-1, 1] if is_lone_pair(svm) else model.f
    if len(scene.test) == 0:
        return training_values
    X_test = scene.inputs(scene.test)
    test_values = model.machine_values(X_test) * [-1, 1] if is_lone_pair(svm) else model.decision(X_test)
    return np.concatenate([training_values, test_values])


def comparison_source(scene: Scene, svm: Formulation, statistics: list[Statistic], explanation: str) -> str:
    """Return the end of the script, which prints both answers, and the explanation if they differ."""
    compared = "np.concatenate([decision, decide(X_test)])" if len(scene.test) > 0 else "decision"
    statistic_lines = "".join(f'    "{name}": {expression},\n' for name, _, expression in statistics)
    explanation_lines = ""
    for line in textwrap.wrap(explanation, _EXPLANATION_LINE_LENGTH):
        explanation_lines += f"    {line + ' '!r}\n"
    return f"""\
def error(f, truth):
    return {_error_expression(svm)}


decision = decide(X)
compared = {compared}
here = {{
{statistic_lines}}}
why = (
{explanation_lines})
{_REPORT_SOURCE}"""


def _error_expression(svm: Formulation) -> str:
    """Return the source for the error of the decision values `f`, given the right answers `truth`."""
    if isinstance(svm, Svr):
        return "np.sqrt(np.mean((f - truth) ** 2))"
    if isinstance(svm, OneClass):
        # This is the share of outliers. Points on the boundary, whose f is only nearly 0, do not count.
        return "np.mean(f < -1e-5 * abs(model.offset_[0]))"
    if isinstance(svm, ManyClasses):
        return "np.mean(np.unique(y)[f.argmax(axis=1)] != truth)"
    return "np.mean((f > 0) != (truth > 0))"


def explain_difference(svm: Formulation, model: Model, estimator: EstimatorChoice) -> str:
    """Return the likely cause of a difference between the two answers, in case the script finds one."""
    if model.status != Status.OPTIMAL:
        if model.out_of_time:
            return "The app ran out of time short of the optimum. Choose Go on there, and export again."
        return f"The app stopped short of the optimum. {model.remark}"
    name = estimator.class_name
    if not svm.kernel.definite:
        return f"This kernel may be indefinite, so {name} may settle on another KKT point than the app."
    if estimator.is_nu_lowered:
        return f"{name} fails at the largest nu, so this is just below it, where b may differ."
    return (
        f"The app's answer is the optimum: its relative duality gap is {abs(model.certificate.gap):.0e}. "
        f"{name} has stopped short of it. It keeps kernel values in single precision and limits its steps, "
        "which tells where C is large or the columns' scales differ. Standardising them usually helps."
    )
