"""Takes the pictures in docs/media from the running app. Run: python -m scripts.media"""

import math
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.servers import OURS, running
from tests.browser.page import Page, new_driver

MEDIA = Path(__file__).resolve().parents[1] / "docs" / "media"
HOLD = "const [{story, viewer}] = svmExplorer.figures; story.wanted = arguments[0]; viewer.redraw()"


def _film(name: str, frames: list[Image.Image], durations: list[int] | int) -> None:
    first, *rest = (frame.resize((960, 540), Image.Resampling.LANCZOS) for frame in frames)
    first.save(MEDIA / name, save_all=True, append_images=rest, duration=durations, loop=0, quality=70)


def drag(page: Any) -> None:
    """A support vector is dragged round in a loop."""
    points, frames = page.open().scene["points"], []
    x, y = min(zip(points["x"], points["y"], strict=True), key=lambda p: math.dist(p, (0, -0.13)))
    page.pointer(page.pixel(x, y), "down")
    for step in range(1, 25):
        angle = 2 * math.pi * step / 24
        page.pointer(page.pixel(x + 0.45 * math.sin(angle), y + 0.3 * (1 - math.cos(angle))))
        frames.append(page.screenshot())
    page.pointer("up")
    _film("drag.webp", frames, 90)


def lift(page: Any) -> None:
    """The lift's story, held at each frame. It begins on the cut, which a viewer without animation shows."""
    page.open().act("view", "lift").screenshot().save(MEDIA / "lift.png", optimize=True)
    frames, durations = [page.screenshot(), page.press("Edge-on").screenshot()], [2000, 2000]
    page.press("Oblique")
    for phase in [n / 28 for n in range(28)] + [1 + n / 12 for n in range(36)]:
        page.js(HOLD, phase)
        frames.append(page.settle().screenshot())
        durations.append(1000 if phase.is_integer() else 90)
    _film("lift.webp", frames, durations)


def main() -> None:
    MEDIA.mkdir(exist_ok=True)
    with running(OURS) as (url, _), new_driver() as driver:
        page = Page(driver, url)
        page.resize(1280, 720)
        page.open().act("compare").screenshot().save(MEDIA / "compare.png", optimize=True)
        lift(page)
        drag(page)
        page.open(link="#lesson=duality&step=2&build=4&present").act("theme", "dark").screenshot().save(
            MEDIA / "lesson.png", optimize=True
        )


if __name__ == "__main__":
    main()
