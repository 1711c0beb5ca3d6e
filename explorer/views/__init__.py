"""The side pane's views. A new one is a module with a `VIEW`, named in the list below."""

from importlib import import_module

from core.errors import InputError
from explorer.plane.marks import Overlay
from explorer.views.context import Context, View

GROUPS = ("Feature space", "Optimisation", "Tuning", "Kernel")
_MODULES = {
    **{name: f"feature_space.{name}" for name in ("lift", "surface", "features", "spectral", "taylor")},
    "duality": "optimisation.duality",
    "account": "optimisation.kkt",
    **{name: f"optimisation.{name}" for name in ("challenge", "probe", "replay")},
    "sweep": "tuning.sweep",
    "grid": "tuning.c_gamma_map",
    "truth": "tuning.true_error",
    **{name: f"kernel.{name}" for name in ("gram", "builder", "memory")},
    "strings": "strings.classifier",
    **{name: f"sheets.{name}" for name in ("data", "points", "help")},
}
VIEWS: dict[str, View] = {name: import_module(f"{__name__}.{path}").VIEW for name, path in _MODULES.items()}


def overlay_of(context: Context) -> Overlay:
    """What the open view draws on the plane. If it cannot, its pane says why, and the plane goes on."""
    view = VIEWS.get(context.scene.view or "")
    try:
        return view.overlay(context) if view and view.overlay else Overlay()
    except InputError:
        return Overlay()
