"""The app from Python."""

import sys
import webbrowser
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.errors import InputError
from core.estimator import SVM
from core.kernels import Kernel
from explorer.data import loading
from explorer.data.reading import guess, select, table_from_arrays
from explorer.export.figures import Plane, caption, planes_figure
from explorer.scene.points import Points
from explorer.scene.value import Scene
from explorer.scene.window import Window
from explorer.server import serving
from explorer.server.start import Start


def plot(model: SVM, X: Any, y: Any) -> go.Figure:
    """The picture of a fitted `core.SVM` on two columns.

    If X and y are not what it was fitted on, they are drawn hollow beside those, as a test set.
    """
    if not isinstance(model, SVM) or not hasattr(model, "classes_"):
        raise InputError("plot needs a fitted core.SVM.")
    fit, names = model._fit, [str(name) for name in getattr(X, "columns", ["x₁", "x₂"])]
    if fit.X.shape[1:] != (2,) or np.shape(X)[1:] != (2,) or np.shape(y) != np.shape(X)[:1]:
        raise InputError(
            "plot draws the plane: the model and X need exactly two columns, and y a label per row."
        )
    if not np.isin(y, model.classes_).all():
        raise InputError(
            f"y holds labels that the model does not know; its classes are {model.classes_.tolist()}."
        )
    given = _unlimited(np.asarray(X, float), np.where(np.asarray(y) == model.classes_[1], 1, -1))
    points = _unlimited(fit.X, fit.y)
    scene = Scene.model_construct(
        points=points,
        test=Points() if given == points else given,
        classes=(str(model.classes_[0]), str(model.classes_[1])),
        axes=(names[0], names[1]),
        equal_axes=loading.share_a_scale(fit.X),
    )
    plane = Plane(caption(scene, fit), fit, Window.around(fit.X, given.X))
    return go.Figure(planes_figure(scene, [plane]), layout_template="none")


def _unlimited(X: Any, y: Any) -> Points:
    """Points for a figure, to which the page's limit does not apply."""
    ids, targets = tuple(range(len(y))), tuple((y > 0).astype(float))
    return Points.model_construct(
        id=ids, x=tuple(X[:, 0]), y=tuple(X[:, 1]), target=targets, weight=(1.0,) * len(y)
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
    if len(table.classes(label)) != 2:
        raise InputError(f"y must hold two classes; it holds {len(table.classes(label))}.")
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
