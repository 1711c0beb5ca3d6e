"""Takes the pictures in docs/media from the running app.

Run: python -m scripts.media [NAME ...]

The names are those in SCENES. Without a name, all pictures are taken.
"""

import math
import sys
from pathlib import Path
from typing import Any

from PIL import Image
from selenium.webdriver.support.select import Select

from benchmarks.servers import OURS, running
from tests.browser.page import Page, new_driver
from tests.browser.room import Phone, Teacher

MEDIA = Path(__file__).resolve().parents[1] / "docs" / "media"
HOLD = "const [{story, viewer}] = svmExplorer.figures; story.targetPhase = arguments[0]; viewer.redraw()"


def _film(name: str, frames: list[Image.Image], durations: list[int] | int) -> None:
    first, *rest = (frame.resize((960, 540), Image.Resampling.LANCZOS) for frame in frames)
    first.save(MEDIA / name, save_all=True, append_images=rest, duration=durations, loop=0, quality=70)


def _save(name: str, picture: Image.Image) -> None:
    picture.save(MEDIA / f"{name}.webp", quality=75, method=6)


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


def compare(page: Any) -> None:
    """Four kernels are fitted to the same points."""
    page.open().act("compare").click("#messages .icon-close")  # The message would cover a panel.
    page.screenshot().save(MEDIA / "compare.png", optimize=True)


def lesson(page: Any) -> None:
    """A slide derives the dual, in the dark theme."""
    page.open(link="#lesson=duality&step=2&build=4&present").act("theme", "dark")
    page.screenshot().save(MEDIA / "lesson.png", optimize=True)


def editor(page: Any) -> None:
    """A copy of a built-in lesson is open in the editor."""
    page.resize(1440, 860)
    page.open(link="#lesson=slack&step=3").act("edit-copy")
    page.screenshot().save(MEDIA / "editor.png", optimize=True)
    page.resize(1280, 720)


def live_class(page: Any) -> None:
    """The teacher's screen stands beside a phone, after two students have placed their points."""
    teacher: Any = Teacher(page.driver, page.url)
    teacher.open().start().have("Everyone places points")
    places = {
        "first": [(-1.2, 0.6), (-0.5, -0.4), (-1.5, -1)],
        "second": [(0.7, 0.5), (1.5, -0.6), (1.4, 1.2)],
    }
    phones: list[Any] = [Phone(page.driver, page.url, name, (390, 720)).scan(teacher) for name in places]
    for phone, points in zip(phones, places.values(), strict=True):
        for point in points:
            phone.can("place").tap(*point)

    picture = Image.new("RGB", (1280 + 20 + 390, 720), "grey")
    picture.paste(teacher.holds(6).screenshot(), (0, 0))
    phones[0].holds(6).told("support vector")
    picture.paste(phones[0].screenshot(), (1300, 0))
    _save("live-class", picture)
    for phone in phones:
        phone.driver.close()
    teacher.press("End the class…", teacher.under("class")).press("End it", "#messages")


def _expect(actual: object, promised: object) -> None:
    if actual != promised:
        raise SystemExit(f"docs/tutorial.md promises {promised!r}, but the page shows {actual!r}.")


def _expect_number(page: Any, name: str, promised: str, panel: int = 0) -> None:
    _expect(page.statistics(panel)[name], promised)


def _margin(page: Any) -> float:
    """Return the margin to one decimal place, since a click places a point only to the nearest pixel."""
    return round(float(page.statistics()["margin 1/‖w‖"]), 1)


def _choose_kernel(page: Any, title: str) -> None:
    Select(page.find('select[data-control="kernel"]')).select_by_visible_text(title)
    page.settle()


def _place_points(page: Any) -> None:
    page.act("clear")
    _choose_kernel(page, "Linear")
    for name, side in ("Class −1", -1), ("Class +1", 1):
        page.press(name, "#bar")
        for x, y in (1, 0), (1.5, 1), (1.5, -1):
            page.tap(side * x, y)
    _expect_number(page, "support vectors", "2 of 6")
    _expect(_margin(page), 1)
    _save("tutorial-points", page.screenshot())


def _drag_points(page: Any) -> None:
    before = page.statistics()
    page.drag((1.5, 1), (2, 0.5))
    _expect(page.statistics(), before)
    page.drag((1, 0), (0, 0))
    _expect(_margin(page), 0.5)


def _change_cost(page: Any) -> None:
    _expect(page.parameter("C").get_property("value"), "10")
    page.type(page.parameter("C"), "0.1")
    _expect(_margin(page), 1.8)
    _expect_number(page, "support vectors", "6 of 6")
    _expect_number(page, "training error", "16.7%")
    _save("tutorial-soft-margin", page.screenshot())
    page.type(page.parameter("C"), "10")


def _change_kernel(page: Any) -> None:
    page.act("sheet", "data").press("Rings").click('[data-action="close-pane"]')
    page.js("document.querySelector('#messages button:last-child')?.click()")  # It would cover some points.
    _expect(page.panel("points"), "100")
    _expect_number(page, "training error", "31.0%")
    _choose_kernel(page, "RBF")
    _expect_number(page, "training error", "0.0%")
    _save("tutorial-kernel", page.screenshot())


def _compare_kernels(page: Any) -> None:
    page.act("compare")
    for panel in 1, 2, 3:
        _expect_number(page, "training error", "0.0%", panel)
    _expect_number(page, "support vectors", "3 of 100", panel=1)
    _save("tutorial-compare", page.screenshot())
    _expect(len(page.act("compare").scene["panels"]), 1)


def _lift_points(page: Any) -> None:
    _choose_kernel(page, "Quadratic ⟨x, z⟩²")
    page.press("3D", "#panels")
    _expect(page.facts()["the cut"], "an ellipse")
    _save("tutorial-lift", page.screenshot())
    page.press("Edge-on").press("Play").click('[data-action="close-pane"]')


def _open_lesson(page: Any) -> None:
    own_points = page.scene["points"]
    page.click('[data-menu="lessons"] summary').press("The widest margin", "#bar")
    page.press("Next", "#lesson").shows("Check my line", "#lesson")
    _save("tutorial-lesson", page.screenshot())
    page.press("Check my line", "#lesson").press("Next", "#lesson").press("Leave", "#lesson")
    _expect(page.scene["points"], own_points)


def _load_data(page: Any) -> None:
    _choose_kernel(page, "RBF")
    page.act("sheet", "data").press("Real data").press("Iris")
    page.choose("Horizontal", "petal length").choose("Vertical", "petal width")
    _expect((page.panel("points"), len(page.scene["classes"])), ("150", 3))
    _save("tutorial-data", page.screenshot())
    page.choose("Set aside for testing", "30% of the rows")
    _expect("test error" in page.statistics(), True)
    page.click('[data-action="close-pane"]')


def _share(page: Any) -> None:
    page.click('[data-menu="share"] summary').press("Save a picture…", "#bar").find(".preview")
    _save("figure", page.settle().screenshot())
    page.click('[data-action="close-pane"]')

    page.js("navigator.clipboard.writeText = async (text) => { window.copied = text; }")
    page.click('[data-menu="share"] summary').press("Copy a link", "#bar")
    link = page.until(lambda: page.js("return window.copied"), "the link")
    points = page.scene["points"]
    _expect(page.open(link=link[link.index("#") :]).scene["points"], points)


def tutorial(page: Any) -> None:
    """Follow docs/tutorial.md, a function for each step. Stop if the page does not do what the text says."""
    page.open()
    _expect(page.panel("points"), "60")
    _save("tutorial-start", page.screenshot())
    _place_points(page)
    _drag_points(page)
    _change_cost(page)
    _change_kernel(page)
    _compare_kernels(page)
    _lift_points(page)
    _open_lesson(page)
    _load_data(page)
    _share(page)


SCENES = {scene.__name__: scene for scene in (tutorial, compare, lift, drag, lesson, editor, live_class)}


def main(names: list[str]) -> None:
    if not set(names) <= set(SCENES):
        raise SystemExit(f"Choose from: {', '.join(SCENES)}.")
    MEDIA.mkdir(exist_ok=True)
    with running(OURS) as (url, _), new_driver() as driver:
        page = Page(driver, url)
        page.resize(1280, 720)
        for name in names or SCENES:
            SCENES[name](page)


if __name__ == "__main__":
    main(sys.argv[1:])
