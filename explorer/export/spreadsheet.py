"""Writes a panel's points as a CSV file, with what the panel's model says about each point.

Names that the user has typed are escaped, so that a spreadsheet program never runs one as a formula.
"""

from collections.abc import Sequence
from typing import Any

from core.arrays import Floats
from core.models.fit import MARGIN_TOLERANCE
from core.models.model import Model
from core.models.novelty import Novelty
from core.models.regression import Regression
from core.models.vote import Vote
from explorer.data.csv_text import escape_csv_text, format_csv
from explorer.scene.points import Points
from explorer.scene.scene import Scene

ALPHA_STATE_NAMES = ("not a support vector", "free support vector", "bounded support vector")
"""The words for the column "role", indexed by `AlphaState`."""
POSITION_NAMES = ("outside the margin", "on the margin", "inside the margin", "misclassified")
"""The words for the column "position" with two classes, indexed by `Position`."""
SLACK_DECIMALS = 12

Columns = dict[str, Sequence[Any]]
"""The cells of some columns, by the columns' names."""


def points_csv(scene: Scene, model: Model | None) -> str:
    """Return a CSV file with a row for each training point, and then for each test point.

    Without a model, the columns that would come from it stay empty.
    """
    names = _column_names(scene)
    header = [*map(escape_csv_text, scene.axes), *names]
    training_rows = _rows(scene.points, names, _training_columns(scene, model))
    test_rows = _rows(scene.test, names, _test_columns(scene, model))
    return format_csv([header, *training_rows, *test_rows])


def _column_names(scene: Scene) -> list[str]:
    """Return the names of the columns that follow the two coordinates."""
    names = []
    if not scene.points.is_unweighted:
        names.append("weight")
    names += ["alpha", "xi", "f", "role", _position_column_name(scene)]
    if scene.mode == "many":
        names.append("predicted")
    if scene.task == "classify":
        names += ["class_index", "class"]
    return names


def _position_column_name(scene: Scene) -> str:
    return "tube_position" if scene.task == "regress" else "position"


def _rows(points: Points, names: list[str], columns: Columns) -> list[tuple[Any, ...]]:
    """Return each point's coordinates and its cells in the named columns. A missing column is left blank."""
    blank_column = [""] * len(points)
    named_columns = [columns.get(name, blank_column) for name in names]
    return list(zip(points.x, points.y, *named_columns, strict=True))


def _training_columns(scene: Scene, model: Model | None) -> Columns:
    """Return the columns for the training points. With many classes, α and ξ are a point's largest."""
    columns = _data_columns(scene, scene.points)
    if model is None or len(scene.points) == 0:
        return columns
    columns |= _decision_columns(scene, model, scene.points, model.f)
    if isinstance(model, Regression):
        columns["alpha"] = model.coefficients[0].tolist()  # This is α − α*, with its sign.
    else:
        columns["alpha"] = model.alpha.tolist()
    columns["xi"] = [round(slack, SLACK_DECIMALS) for slack in model.slack.tolist()]
    columns["role"] = [ALPHA_STATE_NAMES[state] for state in model.alpha_states]
    columns[_position_column_name(scene)] = _describe_positions(model)
    return columns


def _test_columns(scene: Scene, model: Model | None) -> Columns:
    columns = _data_columns(scene, scene.test)
    columns["role"] = ["test point"] * len(scene.test)
    if model is not None and len(scene.test) > 0:
        decision = model.decision(scene.inputs(scene.test))
        columns |= _decision_columns(scene, model, scene.test, decision)
    return columns


def _data_columns(scene: Scene, points: Points) -> Columns:
    """Return the columns that need no model."""
    class_indices = [int(target) for target in points.target]
    return {
        "weight": points.weight,
        "class_index": class_indices,
        "class": [escape_csv_text(scene.classes[index]) for index in class_indices],
    }


def _decision_columns(scene: Scene, model: Model, points: Points, decision: Floats) -> Columns:
    """Return the column "f", and with many classes "predicted". There f is the score of the true class."""
    if not isinstance(model, Vote):
        return {"f": decision.tolist()}

    scores_by_class = dict(zip(model.classes.tolist(), decision.T.tolist(), strict=True))
    f_cells = []
    for row, target in enumerate(points.target):
        class_scores = scores_by_class.get(int(target))
        # A test point may be of a class that has no training points, and so no score.
        f_cells.append("" if class_scores is None else class_scores[row])
    predicted = [escape_csv_text(scene.classes[index]) for index in model.predict_from_decision(decision)]
    return {"f": f_cells, "predicted": predicted}


def _describe_positions(model: Model) -> list[str]:
    """Return words for where each training point lies, such as "on the margin" or "outside the tube"."""
    if isinstance(model, Vote):
        return ["misclassified" if is_wrong else "classified rightly" for is_wrong in model.mistakes]
    if isinstance(model, Regression):
        are_outside = model.slack > MARGIN_TOLERANCE * model.machines[0].decision_scale
        return ["outside the tube" if is_outside else "in the tube" for is_outside in are_outside]
    if isinstance(model, Novelty):
        return ["outlier" if is_outlier else "inlier" for is_outlier in model.mistakes]
    return [POSITION_NAMES[position] for position in model.machine.positions]
