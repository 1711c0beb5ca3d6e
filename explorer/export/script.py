"""A panel as a scikit-learn script, in which users' text stays text."""

import math
import textwrap

import numpy as np

from core.errors import InputError
from core.kernels import RBF, Kernel, Linear, Mapped, Normalized, Poly, Quadratic, Sigmoid
from core.kernels.derived import MAPS
from core.models.fit import Status
from core.models.model import Model
from core.problems.formulation import Formulation
from core.problems.many_classes import ManyClasses, nu_limit
from core.problems.nu_svm import NuSvm
from core.problems.one_class import OneClass
from core.problems.svr import Svr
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


def _estimator(svm: Formulation, model: Model) -> tuple[str, dict[str, float], str]:
    """scikit-learn's class, its numbers, and what to say of them."""
    nu, C = getattr(svm, "nu", None), getattr(svm, "C", 1.0)
    if isinstance(svm, Svr):
        return ("NuSVR", {"C": C, "nu": nu}, "") if nu else ("SVR", {"C": C, "epsilon": svm.epsilon}, "")
    if nu:
        name = "OneClassSVM" if isinstance(svm, OneClass) else "NuSVC"
        limit = (
            1.0
            if isinstance(svm, OneClass)
            else nu_limit(
                svm.y > 0 if isinstance(svm, NuSvm) else svm.y,
                svm.point_weights,
                getattr(svm, "scheme", "ovo"),
            )
        )
        note = f"# {name} fails at the largest nu, so this is just below it, where b may differ.\n"
        return name, {"nu": min(nu, limit * (1 - 1e-7))}, note * (nu > limit * (1 - 1e-7))
    if math.inf > C:
        return "SVC", {"C": C}, ""
    C = float(10 ** np.ceil(np.log10(100 * max((model.alpha / svm.point_weights).max(), 1e-3))))
    return "SVC", {"C": C}, "# SVC has no hard margin. A C above every multiplier gives the same model.\n"


def _use(svm: Formulation, estimator: str, weights: str) -> str:
    """`estimator` is a call that lacks its closing bracket."""
    support = 'print("support vectors:", len(model.support_))'
    if isinstance(svm, Svr):
        error = 'print("training RMSE:", np.sqrt(np.mean((decision - y) ** 2)))'
        return f"model = {estimator}).fit(X, y{weights})\ndecision = model.predict(X)\n\n{support}\n{error}"
    fitted = f"model = {estimator}).fit(X, y{weights})\ndecision = model.decision_function(X)"
    if isinstance(svm, OneClass):
        return f'{fitted}\n\n{support}\nprint("outliers:", np.mean(decision < -1e-5 * abs(model.offset_)))'
    if not isinstance(svm, ManyClasses):
        return f'{fitted}\n\n{support}\nprint("training error:", np.mean((decision > 0) != (y > 0)))'
    if svm.scheme == "ovr":
        fitted = f"models = [{estimator}).fit(X, y == own{weights}) for own in np.unique(y)]\n"
        fitted += "decision = np.column_stack([model.decision_function(X) for model in models])"
        support = 'print("support vectors:", len({row for model in models for row in model.support_}))'
    elif len(svm.parts) == 1:
        fitted += "[:, None] * [-1, 1]"
    error = 'print("training error:", np.mean(np.unique(y)[decision.argmax(axis=1)] != y))'
    return f"{fitted}\n\n{support}\n{error}"


def script(scene: Scene, svm: Formulation, model: Model) -> str:
    if model.status == Status.NOT_SEPARABLE or any(fit.vanished for fit in model.machines):
        raise InputError(f"There is no model to export. {model.remark}")
    definitions, arguments = _svc_arguments(svm.kernel)
    name, numbers, notes = _estimator(svm, model)
    if not svm.kernel.definite:
        notes += f"# This kernel can be indefinite, so {name} may settle on another KKT point than the app.\n"
    settings = ", ".join(f"{key}={value!r}" for key, value in numbers.items())
    weighted = (svm.point_weights != 1).any()
    weights = f"weights = {_array(svm.point_weights.tolist())}\n" if weighted else ""
    imports = "from sklearn.metrics.pairwise import rbf_kernel\n" if "rbf_kernel" in definitions else ""
    meaning = "-1 and +1" if scene.mode == "two" else "0, 1, 2 and so on"
    classes = f"classes = {scene.classes!a}  # {meaning}\n" if scene.task == "classify" else ""
    estimator = f"{name}({arguments}, {settings}, tol=1e-7, max_iter=50_000_000"
    return f'''"""An SVM Explorer panel in scikit-learn: {svm.kernel!s}, {settings}."""

import numpy as np
{imports}from sklearn.svm import {name}

columns = {scene.axes!a}
{classes}X = {_array(svm.X.tolist())}
y = {_array((svm.y if isinstance(svm, Svr) else svm.y.astype(int)).tolist())}
{weights}{definitions}
{notes}{_use(svm, estimator, ", weights" if weighted else "")}
'''
