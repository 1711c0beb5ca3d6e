"""Takes the pictures in docs/media from the running app. Run: python -m scripts.media"""

import math
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.servers import OURS, running
from explorer.data.loading import generated
from tests.browser.page import Page, new_driver

MEDIA = Path(__file__).resolve().parents[1] / "docs" / "media"


def animation(page: Any) -> None:
    """A support vector is dragged round in a loop, in one panel and then in four."""
    frames: list[Image.Image] = []
    for compared in (False, True):
        page.open()
        if compared:
            page.act("compare")
        points = page.scene["points"]
        x, y = min(zip(points["x"], points["y"], strict=True), key=lambda p: math.dist(p, (0, -0.13)))
        page.pointer(page.pixel(x, y), "down")
        for step in range(1, 25):
            angle = 2 * math.pi * step / 24
            page.pointer(page.pixel(x + 0.45 * math.sin(angle), y + 0.3 * (1 - math.cos(angle))))
            frames.append(page.screenshot().resize((960, 540), Image.Resampling.LANCZOS))
        page.pointer("up")
    frames[0].save(
        MEDIA / "drag.webp", save_all=True, append_images=frames[1:], duration=90, loop=0, quality=70
    )


def main() -> None:
    MEDIA.mkdir(exist_ok=True)
    with running(OURS) as (url, _), new_driver() as driver:
        page = Page(driver, url)
        page.resize(1280, 720)
        page.open().act("compare").screenshot().save(MEDIA / "compare.png", optimize=True)
        rings = generated("rings", size=80).changed(panels=[{"kernel": "quadratic", "C": 10}], view="lift")
        page.open(rings).screenshot().save(MEDIA / "lift.png", optimize=True)
        page.open(link="#lesson=rbf&step=4").act("theme", "dark").screenshot().save(
            MEDIA / "lesson.png", optimize=True
        )
        animation(page)


if __name__ == "__main__":
    main()
