"""The app from Python."""

import sys
import webbrowser
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.errors import InputError, as_input_error
from core.estimators import SVM
from core.kernels import Kernel
from core.models.fit import Status
from core.models.vote import Vote
from explorer.data import loading
from explorer.data.reading.arrays import table_from_arrays
from explorer.data.reading.dataset import select
from explorer.data.reading.guessing import guess
from explorer.export.figures import EXPORTED, Plane, heading, planes_figure
from explorer.plane.picture import picture
from explorer.scene.base import MAX_CLASSES
from explorer.scene.points import Points
from explorer.scene.value import Panel, Scene
from explorer.scene.window import Window
from explorer.server import serving
from explorer.server.start import Start


def plot(model: SVM, X: Any, y: Any) -> go.Figure:
    """The picture of a fitted `core.SVM` on two columns.

    If X and y are not what it was fitted on, they are drawn hollow beside those, as a test set.
    """
    if not isinstance(model, SVM) or not hasattr(model, "classes_"):
        raise InputError("plot needs a fitted core.SVM.")
    fitted, names = model._model, [str(name) for name in getattr(X, "columns", ["x₁", "x₂"])]
    inputs, classes = model._training.X, model.classes_.tolist()
    if not isinstance(model.kernel_, Kernel):
        raise InputError("plot needs one of the app's kernels, not a function or a precomputed one.")
    if inputs.shape[1:] != (2,) or np.shape(X)[1:] != (2,) or np.shape(y) != np.shape(X)[:1]:
        raise InputError(
            "plot draws the plane: the model and X need exactly two columns, and y a label per row."
        )
    if len(classes) > MAX_CLASSES:
        raise InputError(f"plot draws at most {MAX_CLASSES} classes; the model has {len(classes)}.")
    with as_input_error():
        X, y, training = np.asarray(X, float), np.asarray(y), model._training
    if np.array_equal(X, training.given):  # without the rows of weight 0
        X, y = X[training.rows], y[training.rows]
    if not np.isin(y, model.classes_).all():
        raise InputError(f"y holds labels that the model does not know; its classes are {classes}.")
    given = _unlimited(X, [classes.index(label) for label in y.tolist()])
    points = _unlimited(inputs, fitted.labels if isinstance(fitted, Vote) else fitted.machine.y > 0)
    setup = {"formulation": "nu-svm", "nu": model.nu} if model.nu else {"C": model.C}
    scene = Scene.model_construct(
        points=points,
        test=Points() if given == points else given,
        classes=tuple(map(str, classes)),
        axes=(names[0], names[1]),
        equal_axes=loading.share_a_scale(inputs),
        panels=(
            Panel.model_construct(None, kernel=str(model.kernel_), multiclass=model.multiclass, **setup),
        ),
    )
    window, drawn = Window.around(inputs, given.X), None if fitted.status == Status.NOT_SEPARABLE else fitted
    plane = Plane(
        heading(scene, 0, drawn), scene, drawn, picture(drawn, window, *EXPORTED) if drawn else None, window
    )
    return go.Figure(planes_figure([plane]), layout_template="none")


def _unlimited(X: Any, targets: Any) -> Points:
    """Points for a figure, to which the page's limit does not apply."""
    ids = tuple(range(len(X)))
    return Points.model_construct(
        id=ids, x=tuple(X[:, 0]), y=tuple(X[:, 1]), target=tuple(map(float, targets)), weight=(1.0,) * len(X)
    )


def show(
    X: Any,
    y: Any,
    *,
    kernel: str | Kernel = "rbf(gamma=1)",
    C: float = 1.0,
    port: int = 0,
    browser: bool = True,
    block: bool | None = None,
) -> str:
    """Open the app on these points, on the loopback address, and return its URL.

    More than two columns are shown by their first two principal components. A script waits here until
    Ctrl+C; in a notebook or at a prompt the app runs in the background. `block` overrides that.
    """
    table = table_from_arrays(X, y)
    label = table.names[-1]
    if not 2 <= len(table.classes(label)) <= MAX_CLASSES:
        raise InputError(
            f"y must hold from two to {MAX_CLASSES} classes; it holds {len(table.classes(label))}."
        )
    columns = table.names[:-1]
    dataset = select(table, replace(guess(table, label), columns=columns, pca=len(columns) > 2))
    notices = [*dataset.notices, *loading.sampling_notice(len(dataset.X))]
    scene = Scene().with_data(loading.from_dataset(dataset)).changed(panels=[{"kernel": str(kernel), "C": C}])
    listener = serving.listen("127.0.0.1", port)
    serving.prepare()
    server, url = (
        serving.make_server(Start(scene, notices=notices), listener),
        serving.address(listener),
    )
    print(f"SVM Explorer is at {url}", flush=True)
    if browser:
        webbrowser.open(url)
    interactive = hasattr(sys, "ps1") or bool(sys.flags.interactive) or "ipykernel" in sys.modules
    if not interactive if block is None else block:
        server.run()
    else:
        serving.serve_in_background(server)
    return url
