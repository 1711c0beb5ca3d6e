"""The flag --grid of `svm-explorer fit`, which fits the SVM at each combination of listed values."""

import math
from typing import Any

from core.analysis.parameter_grid import (
    Combination,
    Error,
    Experiment,
    Scores,
    Value,
    all_combinations,
)
from core.errors import InputError
from core.formulations.svr import Svr
from core.kernels.base import Parameter
from explorer.data.reading.wording import join_quoted, quoted
from explorer.data.typed_lists import parse_typed_list
from explorer.scene.panel import PANEL_PARAMETERS

_MAX_NAMES_LISTED = 20


def read_grid(arguments: list[str], experiment: Experiment) -> list[Combination]:
    """Return the combinations for arguments such as "C=0.1,1,10" and "gamma=0.5,2"."""
    parameters = _parameters(experiment)
    lists: dict[str, list[Value]] = {}
    for argument in arguments:
        name, equals_sign, typed = argument.partition("=")
        if not equals_sign:
            raise InputError(
                f"--grid takes lists such as C=0.1,1,10, without spaces; {quoted(argument)} is none. "
                "Name the data file before --grid."
            )
        path = next((path for path in parameters if path.lower() == name.strip().lower()), None)
        if path is None:
            known = join_quoted(list(parameters), _MAX_NAMES_LISTED)
            raise InputError(f"--grid names {quoted(name)}, but this SVM's parameters are {known}.")
        if path in lists:
            raise InputError(f"--grid names {path} twice; give it one list.")
        lists[path] = parse_typed_list(typed, path, parameters[path])
        if not lists[path]:
            raise InputError(f"--grid gives {path} no values; write them as in {path}=0.1,0.5.")
    return all_combinations(lists)


def _parameters(experiment: Experiment) -> dict[str, Parameter]:
    """Return the parameters that have an effect on the experiment's SVM, by their paths."""
    svm = experiment.svm
    has_nu = getattr(svm, "nu", None) is not None
    paths = {"nu" if has_nu else "C"}
    if isinstance(svm, Svr):
        paths = {"C", "nu" if has_nu else "epsilon"}
    parameters: dict[str, Parameter] = {
        path: parameter for path, parameter in PANEL_PARAMETERS.items() if path in paths
    }
    for path, (parameter, _) in experiment.kernel.parameters_by_path().items():
        parameters[path] = parameter
    return parameters


def grid_entry(experiment: Experiment, combination: Combination, scores: Scores) -> dict[str, Any]:
    """Return one entry of the report's "grid", ready for JSON."""
    entry: dict[str, Any] = {
        path: "inf" if value == math.inf else value for path, value in combination.items()
    }
    entry |= {"status": scores.status, "remark": scores.remark, "support_vectors": scores.support_count}

    errors = {"training": scores.training}
    if experiment.folds:
        errors["cv"] = scores.cross_validated
    if experiment.test is not None:
        errors["test"] = scores.test
    for name, error in errors.items():
        known = error or Error(math.nan, 0, None)
        entry[f"{name}_error"] = known.value if math.isfinite(known.value) else None
        if not isinstance(experiment.svm, Svr):
            entry[f"{name}_mistakes"] = known.mistakes
    return entry
