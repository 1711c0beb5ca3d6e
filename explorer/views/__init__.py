"""The side pane's views. A new one is a module with a `VIEW`, named in the list below."""

from importlib import import_module

from core.errors import InputError
from explorer.marks import Overlay
from explorer.views.context import Context, View

GROUPS = ("Feature space", "Optimisation", "Tuning", "Kernel")
_MODULES = (
    *("lift", "surface", "features", "spectral", "taylor"),
    *("duality", "account", "challenge", "probe", "replay"),
    *("sweep", "grid", "truth"),
    *("gram", "builder", "memory", "strings"),
    *("data", "points", "help"),
)
VIEWS: dict[str, View] = {name: import_module(f"{__name__}.{name}").VIEW for name in _MODULES}


def overlay_of(context: Context) -> Overlay:
    """What the open view draws on the plane. If it cannot, its pane says why, and the plane goes on."""
    view = VIEWS.get(context.scene.view or "")
    try:
        return view.overlay(context) if view and view.overlay else Overlay()
    except InputError:
        return Overlay()
