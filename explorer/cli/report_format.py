"""The keys and types of the JSON object that `svm-explorer fit --json` prints.

docs/command-line.md says what each key holds. A value is None, which is null in JSON, if it is not a finite
number. All results of the fit are None if a hard margin was asked for and does not exist.
"""

from typing import Any, TypedDict

NumberList = list[Any] | None
"""A list of numbers, or a list of such lists where there is a number for each class or each machine."""


class MachineReport(TypedDict, total=False):
    """One of the two-class SVMs, or machines, that make up a model of more than two classes."""

    status: str
    classes: list[str | None]  # the class −1 and the class +1. None stands for all the other classes.
    b: float | None
    primal: float | None
    dual: float | None
    gap: float | None
    violation: float | None
    norm_w: float | None
    margin: float | None


class Report(TypedDict, total=False):
    """The whole report. Its keys are printed in this order, and those that do not apply are left out."""

    status: str
    remark: str  # what the user should know about the fit, or ""
    kernel: str
    task: str
    C: float | str  # "inf" for a hard margin
    nu: float
    epsilon: float
    label: str
    classes: list[str]
    multiclass: str
    machines: list[MachineReport]
    columns: list[str]
    rows: list[int]  # the rows of the file that were trained on, counted from 0
    test_rows: list[int]
    predicted_class: list[str | None] | None  # Keys that begin with "predicted" are for --predict's file.
    b: float | None
    primal: float | None
    dual: float | None
    gap: float | None
    violation: float | None
    norm_w: float | None
    margin: float | None
    training_error: float | None
    cv_error: float | None
    support: list[int] | None  # indices into `rows`, and not rows of the file
    alpha: NumberList
    decision: NumberList  # f at the training rows
    probability: NumberList
    test_error: float | None
    test_decision: NumberList
    test_probability: NumberList
    predicted_decision: NumberList
    predicted_probability: NumberList
    grid: list[dict[str, Any]]  # an entry for each combination of --grid's values
    notices: list[str]
