"""A panel as a scikit-learn script, in which users' text stays text."""

import math
import textwrap

import numpy as np

from core.errors import InputError
from core.kernels import RBF, Kernel, Linear, Mapped, Normalized, Poly, Quadratic, Sigmoid
from core.kernels.derived import MAPS
from core.models.fit import Fit, Status
from explorer.scene.value import Scene

_NORMALIZED = """
def normalized(kernel, A, B):
    lengths = [np.sqrt([kernel(x[None], x[None])[0, 0] for x in rows]) for rows in (A, B)]
    scale = np.outer(*lengths)
    return np.divide(kernel(A, B), scale, out=np.zeros_like(scale), where=scale > 0)
"""


def _svc_arguments(kernel: Kernel) -> tuple[str, str]:
    """What the script must define first, and SVC's arguments for the kernel."""
    if isinstance(kernel, Linear | Quadratic | Poly | RBF | Sigmoid):
        native = Poly(2, 1, 0) if isinstance(kernel, Quadratic) else kernel
        return "", ", ".join(
            f"{key}={value!r}" for key, value in ({"kernel": native.name} | vars(native)).items()
        )
    parts = [part for _, part in kernel.walk()]
    maps = sorted({part.map for part in parts if isinstance(part, Mapped)})
    helpers = [f"\ndef {name}(A):\n    return {MAPS[name].source}\n" for name in maps]
    helpers += [_NORMALIZED] * any(isinstance(part, Normalized) for part in parts)
    return "\n" + "\n".join(
        [*helpers, f"\ndef kernel(A, B):\n    return {kernel.source('A', 'B')}\n\n"]
    ), "kernel=kernel"


def _array(values: object) -> str:
    return (
        "np.array([\n"
        + textwrap.fill(repr(values)[1:-1], 100, initial_indent="    ", subsequent_indent="    ")
        + "\n])"
    )


def script(scene: Scene, fit: Fit) -> str:
    if fit.status == Status.NOT_SEPARABLE:
        raise InputError(f"There is no model to export. {fit.remark}")
    definitions, arguments = _svc_arguments(fit.kernel)
    C, notes = fit.C, ""
    if math.inf == C:
        C = float(10 ** np.ceil(np.log10(100 * max((fit.alpha / scene.points.weights).max(), 1e-3))))
        notes += "# SVC has no hard margin. A C above every multiplier gives the same model.\n"
    if not fit.kernel.definite:
        notes += "# This kernel can be indefinite, so SVC may settle on another KKT point than the app.\n"
    weighted = not scene.points.is_unweighted
    weights = f"weights = {_array(list(scene.points.weight))}\n" * weighted
    imports = "from sklearn.metrics.pairwise import rbf_kernel\n" if "rbf_kernel" in definitions else ""
    return f'''"""An SVM Explorer panel in scikit-learn: {fit.kernel!s}, C = {fit.C:g}."""

import numpy as np
{imports}from sklearn.svm import SVC

columns = {scene.axes!a}
classes = {scene.classes!a}  # -1 and +1
X = {_array(fit.X.tolist())}
y = {_array(fit.y.astype(int).tolist())}
{weights}{definitions}
{notes}model = SVC({arguments}, C={C!r}, tol=1e-7, max_iter=50_000_000).fit(X, y{", weights" * weighted})
decision = model.decision_function(X)

print("support vectors:", len(model.support_))
print("training error:", np.mean((decision > 0) != (y > 0)))
'''
