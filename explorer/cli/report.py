"""Trains the SVM that the flags of `svm-explorer fit` ask for, and collects the results in a `Report`.

A "machine" is one SVM with one decision function f. A model of more than two classes is a `Vote` among
several machines, and every other model has one. A model's "certificate" is the numbers that show how close it
is to the optimum: the primal and dual values, their gap, and the largest violation of a KKT condition.
"""

import math
from argparse import Namespace
from collections.abc import Mapping
from functools import partial
from typing import Any, cast

import numpy as np

from core.analysis.model_selection import folds_for
from core.analysis.parameter_grid import Experiment, LabelledRows
from core.analysis.probability import CALIBRATION_OUT_OF_TIME, Calibration, calibrate
from core.arrays import Floats, Mask
from core.formulations.formulation import Formulation
from core.formulations.many_classes import balanced_class_weights
from core.formulations.tasks import Settings
from core.kernels import Kernel
from core.models.fit import Status
from core.models.model import Model
from core.models.novelty import Novelty
from core.models.regression import Regression
from core.models.vote import REST, Vote
from explorer.cli.grid import grid_entry, read_grid
from explorer.cli.report_format import MachineReport, Report
from explorer.data.fold_scaling import scaled_in_folds
from explorer.data.reading.choosing.dataset import Dataset

_DEFAULT_EPSILON = 0.1
_NOVELTY_CLASS_NAMES = ("outlier", "inlier")


@np.errstate(all="ignore")  # A row whose f overflows is reported as null.
def fit_and_report(
    flags: Namespace,
    kernel: Kernel,
    training: Dataset,
    test: Dataset | None,
    to_predict: Dataset | None,
    reading_notices: list[str],
) -> Report:
    """Train the SVM, evaluate it on the other data sets, and return the report, which is ready for JSON."""
    svm = _build_svm(flags, kernel, training)
    folds = folds_for(svm, flags.cv) if flags.cv else None  # This may be refused, so it precedes the fit.
    experiment = _build_experiment(svm, kernel, training, folds or [], test)
    combinations = read_grid(flags.grid, experiment) if flags.grid else []
    model = svm.solve(None if math.isinf(flags.seconds) else flags.seconds)
    has_solution = model.status != Status.NOT_SEPARABLE

    notices = list(reading_notices)
    if model.alpha_warning:
        notices.append(model.alpha_warning)
    calibration = None
    if flags.probability and has_solution:
        calibration = calibrate(model, training.weights, seconds=flags.seconds)
        if calibration.out_of_time:
            notices.append(CALIBRATION_OUT_OF_TIME)

    results = _solution(model)
    results["training_error"] = model.error(training.targets, model.f)
    results["decision"] = model.f
    if flags.probability:
        results["probability"] = (
            None if calibration is None else calibration(model.machine_values(training.X))
        )
    if folds:
        results["cv_error"] = None
        if has_solution:
            results["cv_error"] = experiment.cross_validated_error(flags.seconds).value
    if test is not None:
        results |= _test_results(model, test, flags.probability, calibration)

    report = dict(_describe_problem(flags, svm, model, training))
    report |= _to_json_values(results, has_solution)
    if isinstance(model, Vote):
        report |= _describe_machines(model, training.class_names)
        if flags.json:  # With hundreds of classes, this table is far larger than all the rest.
            report["alpha"] = [_alpha_list(row) for row in model.coefficients] if has_solution else None
    if test is not None:
        report["test_rows"] = np.flatnonzero(test.kept).tolist()
    if to_predict is not None:
        report |= _predictions(model, to_predict, training.class_names, flags.probability, calibration)
    if combinations:
        report["grid"] = [
            grid_entry(experiment, combination, experiment.score(combination, flags.seconds))
            for combination in combinations
        ]
    report["notices"] = notices
    in_documented_order = {key: report[key] for key in Report.__annotations__ if key in report}
    return cast(Report, in_documented_order)


def _build_svm(flags: Namespace, kernel: Kernel, training: Dataset) -> Formulation:
    """Return the unsolved SVM for the training set's task, with the settings that the flags give."""
    weights = training.weights
    resolved_kernel = kernel.resolved(training.X, weights)  # Class weights must not affect gamma="scale".
    if flags.class_weight == "balanced":
        class_indices = training.targets.astype(np.int64)
        row_weights = np.ones(len(training.X)) if weights is None else weights
        weights = row_weights * balanced_class_weights(class_indices, row_weights)[class_indices]

    epsilon = _DEFAULT_EPSILON if flags.epsilon is None else flags.epsilon
    settings = Settings(resolved_kernel, flags.C, flags.nu, epsilon, flags.multiclass or "ovo")
    class_count = len(training.class_names)
    return settings.formulation(training.choice.task, training.X, training.targets, class_count, weights)


def _build_experiment(
    svm: Formulation, unresolved_kernel: Kernel, training: Dataset, folds: list[Mask], test: Dataset | None
) -> Experiment:
    """Return the SVM together with its folds and its test rows, for --cv and --grid."""
    choice = training.choice
    return Experiment(
        svm=svm,
        kernel=unresolved_kernel,
        row_weights=training.weights,
        folds=folds,
        inputs_by_fold=partial(scaled_in_folds, training.raw, folds, choice.standardise, choice.pca),
        test=None if test is None else LabelledRows(test.X, test.targets),
    )


def _describe_problem(flags: Namespace, svm: Formulation, model: Model, training: Dataset) -> Report:
    """Return the part of the report that says what was solved, and with which status."""
    report: Report = {
        "status": str(model.status),
        "remark": model.remark,
        "kernel": str(svm.kernel),
        "columns": list(training.column_names),
        "rows": np.flatnonzero(training.kept).tolist(),
    }
    if training.choice.task != "classify":
        report["task"] = training.choice.task
    if training.class_names:
        report["classes"] = list(training.class_names)

    is_c_svm = flags.nu is None and not isinstance(model, Novelty)
    if is_c_svm or isinstance(model, Regression):  # A regression has C even if it has ν.
        report["C"] = flags.C if math.isfinite(flags.C) else "inf"
    nu = getattr(svm, "nu", None)
    if nu is not None:
        report["nu"] = nu
    if isinstance(model, Regression):
        report["label"] = training.choice.label
        report["epsilon"] = model.epsilon
    return report


def _describe_machines(model: Vote, class_names: tuple[str, ...]) -> Report:
    """Return the part of the report that lists the machines. A remark then names the one that it is about."""
    report: Report = {"multiclass": model.scheme, "machines": []}
    for index, (pair, summary) in enumerate(zip(model.pairs, model.summaries, strict=True)):
        negative_name = None if pair.negative == REST else class_names[pair.negative]
        positive_name = class_names[pair.positive]
        numbers = {"b": summary.b, "norm_w": summary.norm_w, "margin": summary.margin}
        numbers |= summary.certificate._asdict()
        machine = {
            "classes": [negative_name, positive_name],
            "status": str(summary.status),
            **_to_json_values(numbers, has_solution=summary.status != Status.NOT_SEPARABLE),
        }
        report["machines"].append(cast(MachineReport, machine))
        if index == model.remark_machine_index:
            report["remark"] = f"{positive_name} against {negative_name or 'the rest'}: {model.remark}"
    return report


def _alpha_list(coefficients: Floats) -> list[float | None]:
    """Return one machine's α for JSON. Most entries are 0, and all of those are the same Python object."""
    alpha: list[float | None] = [0.0] * len(coefficients)
    for row in np.flatnonzero(coefficients).tolist():
        alpha[row] = _to_json_value(abs(coefficients[row]))
    return alpha


def _solution(model: Model) -> dict[str, Any]:
    """Return the certificate and the support vectors. A single machine adds its α, b, ‖w‖ and margin."""
    solution: dict[str, Any] = model.certificate._asdict()
    solution["support"] = model.support
    if isinstance(model, Vote):
        return solution

    fit = model.machine
    # A regression has two multipliers for each row, and reports their difference α − α*.
    solution["alpha"] = model.coefficients[0] if isinstance(model, Regression) else fit.alpha
    solution["b"] = fit.b
    solution["norm_w"] = fit.norm_w
    if not isinstance(model, Regression | Novelty):
        solution["margin"] = fit.margin
    return solution


def _test_results(
    model: Model, test: Dataset, with_probability: bool, calibration: Calibration | None
) -> dict[str, Any]:
    """Return the error on the test set, and the decision and perhaps the probabilities at its rows."""
    decision = model.decision(test.X)
    results: dict[str, Any] = {"test_error": model.error(test.targets, decision), "test_decision": decision}
    if with_probability:
        results["test_probability"] = (
            None if calibration is None else calibration(model.machine_values(test.X))
        )
    return results


def _predictions(
    model: Model,
    to_predict: Dataset,
    class_names: tuple[str, ...],
    with_probability: bool,
    calibration: Calibration | None,
) -> dict[str, Any]:
    """Return the part of the report for the file of --predict, with an entry for each row of that file."""
    decision = model.decision(to_predict.X)
    predictions: dict[str, Any] = {"predicted_decision": _to_json_value(decision)}
    if with_probability:
        probabilities = None if calibration is None else calibration(model.machine_values(to_predict.X))
        predictions["predicted_probability"] = _to_json_value(probabilities)
    if not isinstance(model, Regression):
        predictions["predicted_class"] = _predicted_classes(model, decision, class_names)

    if model.status == Status.NOT_SEPARABLE:
        return dict.fromkeys(predictions, None)
    return {key: _with_skipped_rows(entries, to_predict.kept) for key, entries in predictions.items()}


def _predicted_classes(model: Model, decision: Floats, class_names: tuple[str, ...]) -> list[str | None]:
    """Return the name of each row's predicted class, or None where the decision has overflowed."""
    if isinstance(model, Novelty):
        class_names = _NOVELTY_CLASS_NAMES
    predicted_names: list[str | None] = []
    for class_index, row_decision in zip(model.predict_from_decision(decision), decision, strict=True):
        is_finite = np.isfinite(row_decision).all()
        predicted_names.append(class_names[class_index] if is_finite else None)
    return predicted_names


def _with_skipped_rows(entries: list[Any], is_used: Mask) -> list[Any]:
    """Return the entries of the rows that were used, with None put in for each other row of the file."""
    remaining_entries = iter(entries)
    return [next(remaining_entries) if is_row_used else None for is_row_used in is_used.tolist()]


def _to_json_values(results: Mapping[str, Any], has_solution: bool) -> dict[str, Any]:
    """Return the results in a form for JSON. If the problem has no solution, they are all None."""
    if not has_solution:
        return dict.fromkeys(results, None)
    return {key: _to_json_value(value) for key, value in results.items()}


def _to_json_value(value: Any) -> Any:
    """Convert a number or an array to plain numbers and lists. JSON has no NaN or ∞, so they become None."""
    if value is None:
        return None
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    numbers = np.asarray(value)
    return np.where(np.isfinite(numbers), numbers.astype(object), np.array(None)).tolist()
