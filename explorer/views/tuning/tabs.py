"""What the three tabs of the Tuning view share. Each tab is a view with a name of its own."""

from core.analysis.parameter_grid import Value
from core.kernels import Kernel
from core.kernels.base import Parameter
from explorer.plane import panel_setup
from explorer.plane.kernel_names import parameter_labels
from explorer.scene.scene import Scene
from explorer.ui.options import NumberOption

TITLE = "Tuning"
TABS = {"sweep": "Validation curves", "grid": "C–γ map", "tuning": "Your own values"}

MAX_FOLDS = 100
FOLD_COUNT = NumberOption("folds", default=5, low=2, high=MAX_FOLDS)

Parameters = dict[str, tuple[Parameter, Value]]
"""For each path, the parameter's description and its present value."""


def tunable_parameters(scene: Scene, kernel: Kernel) -> Parameters:
    """Return those of C, ν and ε that the selected panel uses, and then the kernel's parameters."""
    parameters: Parameters = {}
    for path in panel_setup.panel_parameter_paths(scene, scene.panel):
        parameter = panel_setup.panel_parameter(scene, scene.active, path)
        parameters[path] = (parameter, float(getattr(scene.panel, path)))
    parameters.update(kernel.parameters_by_path())
    return parameters


def labels_by_path(parameters: Parameters, kernel: Kernel) -> dict[str, str]:
    """Return each parameter's symbol. In a built kernel, it is preceded by the name of its part."""
    symbols = {path: parameter.symbol for path, (parameter, _) in parameters.items()}
    return symbols | parameter_labels(kernel)
