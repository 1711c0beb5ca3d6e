"""Gives all figures for print the same fonts, sizes and colours, whatever the user's environment."""

import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib.style
from matplotlib import font_manager

from explorer.export.paper.settings import FigureSettings
from explorer.scene.protocol.messages import DisplaySettings
from explorer.ui.current_client import CLIENT

_FALLBACK_FONTS = re.compile(r"Noto Sans CJK SC|Arial Unicode MS|Microsoft YaHei|PingFang SC|Malgun Gothic")
# Missing letters and a lack of room are reported to the user in the app's words instead.
_IGNORED_WARNINGS = "Glyph|Matplotlib currently|constrained_layout not applied"
_matplotlib_lock = threading.RLock()  # Matplotlib's settings are global, so one thread draws at a time.


@cache
def font_families() -> list[str]:
    """Return Matplotlib's bundled font, and then any installed fonts for East Asian letters."""
    installed_fallbacks = [name for name in font_manager.get_font_names() if _FALLBACK_FONTS.fullmatch(name)]
    return ["DejaVu Sans", *installed_fallbacks]


@contextmanager
def print_style(settings: FigureSettings) -> Iterator[None]:
    """Set up Matplotlib and the app for drawing a figure. Create, draw and save it inside this context.

    The page's theme and the user's Matplotlib configuration have no effect there. Only the user's notation
    (w or β) is kept.
    """
    rc_params = _rc_params(settings.font_size)
    client = CLIENT.get()
    default_style = DisplaySettings(notation=client.style.notation, symbols=client.style.symbols)
    token = CLIENT.set(client.model_copy(update={"style": default_style}))
    try:
        with _matplotlib_lock, matplotlib.style.context(["default", rc_params]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", _IGNORED_WARNINGS)
            yield
    finally:
        CLIENT.reset(token)


def _rc_params(font_size: float) -> dict[str, Any]:
    """Return the Matplotlib settings that differ from its defaults. Lengths grow with the font size."""
    rc_params: dict[str, Any] = {
        "font.family": font_families(),
        "font.size": font_size,
        "text.parse_math": False,  # A $ in a user's name is no formula.
        "svg.fonttype": "none",  # Words stay text.
        "svg.hashsalt": "svm",  # The same figure gets the same IDs each time.
        "pdf.fonttype": 42,  # This embeds the font as TrueType.
        "axes.linewidth": font_size / 16,
        "axes.titlesize": font_size,
        "axes.titlepad": font_size / 2,
        "axes.axisbelow": "line",
        "axes.formatter.limits": (-4, 7),
        "axes.formatter.offset_threshold": 6,
        "legend.frameon": False,
        "legend.fontsize": 0.9 * font_size,
        "legend.columnspacing": 1.1,
        "legend.handletextpad": 0.35,
        "legend.handlelength": 1.6,
        "legend.borderaxespad": 0.1,
        "legend.scatterpoints": 1,
        "hatch.linewidth": font_size / 20,
    }
    for tick in ("xtick", "ytick"):
        rc_params[f"{tick}.labelsize"] = 0.9 * font_size
        rc_params[f"{tick}.major.size"] = 0.3 * font_size
        rc_params[f"{tick}.major.width"] = font_size / 16
        rc_params[f"{tick}.major.pad"] = 0.25 * font_size
    return rc_params
