"""Reads lesson files. A mistake is reported with its file and step."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from core.errors import InputError
from explorer.data import loading
from explorer.data.reading.files import naming, read_bytes
from explorer.data.reading.limits import check_bytes
from explorer.lessons.quantities import PLACEHOLDER, locate
from explorer.scene.base import Value
from explorer.scene.formats import scene_from_file
from explorer.scene.options import PLANE_OPTIONS, Options
from explorer.scene.points import Points
from explorer.scene.protocol.messages import LessonControl
from explorer.scene.refusals import validated
from explorer.scene.value import Cost, Data, KernelText, Panel, Scene
from explorer.views import VIEWS
from explorer.views.strings.editor import PRESETS

ReadFile = Callable[[str], bytes]
"""Gives the content of a file that a lesson names."""


class Change(Value):
    kernel: KernelText | None = None
    C: Cost | None = None

    def made_in(self, scene: Scene) -> Scene:
        panel = scene.panel.model_copy(update=self.model_dump(exclude_none=True))
        return scene.changed(panels=[panel if n == scene.active else p for n, p in enumerate(scene.panels)])


class Question(Value):
    """Either pick points on the plane, or predict how a quantity answers a change of the selected panel."""

    text: str
    pick: Literal["removable", "support"] | None = None
    quantity: str | None = None
    change: Change | None = None
    because: str = ""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.pick is None) != bool(self.quantity and self.change and self.change != Change()):
            raise ValueError("a question needs either pick, or both quantity and change")
        return self


class _WrittenStep(Value):
    title: str
    text: str
    task: Annotated[str, Field(alias="try")] = ""
    scene: str | None = None
    data: dict[str, object] | None = None
    points: list[tuple[float, float, Literal[-1, 1]]] | None = None
    strings: str | None = None
    panels: list[Panel] | None = None
    view: str | None = None
    options: Options | None = None
    selected: list[int] | None = None
    controls: tuple[LessonControl, ...] = ("points",)
    question: Question | None = None


class _WrittenLesson(Value):
    title: str
    step: Annotated[list[dict[str, object]], Field(min_length=1, max_length=100)]


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    task: str
    scene: Scene
    controls: tuple[LessonControl, ...]
    question: Question | None

    @property
    def picking(self) -> bool:
        return bool(self.question and self.question.pick)

    def scene_on(self, own: Scene) -> Scene:
        """The step on the user's data. Positions on the plane belong to its own data, and are dropped."""
        options = {name: value for name, value in self.scene.options.items() if name not in PLANE_OPTIONS}
        return self.scene.with_data(own).changed(options=options)


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


def _scene(written: _WrittenStep, before: Scene, read_file: ReadFile) -> Scene:
    """A step keeps the data and the panels of the one before, unless it says otherwise."""
    scene = before.changed(view=None, options={}, selected=[])
    if written.scene:
        data = read_file(written.scene)
        with naming(written.scene):
            scene = scene_from_file(data)
    if written.data:
        settings = dict(written.data)
        scene = scene.with_data(loading.generated(str(settings.pop("generator", "")), **settings))
    if written.points is not None:
        rows = np.array(written.points, float).reshape(-1, 3)
        scene = scene.with_data(Data(points=Points.of(rows[:, :2], rows[:, 2])))
    if written.strings:
        if written.strings not in PRESETS:
            raise InputError(
                f"There are no strings named {written.strings[:40]}; there are {', '.join(PRESETS)}."
            )
        scene = scene.changed(strings=PRESETS[written.strings][1]())
    if written.view and not (written.view in VIEWS and VIEWS[written.view].group):
        names = ", ".join(name for name, view in VIEWS.items() if view.group)
        raise InputError(f"There is no view named {written.view[:40]}; there are {names}.")
    given: dict[str, object] = {"panels": written.panels, "view": written.view, "options": written.options}
    if written.selected is not None:
        if not all(1 <= number <= len(scene.points) for number in written.selected):
            raise InputError(f"A selected point does not exist; they count from 1 to {len(scene.points)}.")
        given["selected"] = [scene.points.id[number - 1] for number in written.selected]
    if written.panels:
        given["active"] = 0
    return scene.changed(**{name: value for name, value in given.items() if value is not None})


def _step(data: dict[str, object], before: Scene, read_file: ReadFile) -> Step:
    written = validated(_WrittenStep, data)
    scene, question = _scene(written, before, read_file), written.question
    for reference in PLACEHOLDER.findall(
        " ".join([written.text, written.task, question.text + question.because if question else ""])
    ):
        locate(reference, scene)
    if question and question.quantity:
        locate(question.quantity, scene)
    return Step(written.title, written.text, written.task, scene, written.controls, question)


def looks_like_lesson(name: str, data: bytes) -> bool:
    return name.lower().endswith(".toml") or bool(re.search(rb"^\s*\[\[step\]\]", data[:100_000], re.M))


def read_lesson(path: Path) -> Lesson:
    return lesson_from(read_bytes(path), path.name, lambda name: read_bytes(path.parent / name))


def lesson_from(data: bytes, name: str, read_file: ReadFile) -> Lesson:
    with naming(name):
        check_bytes(len(data))
        try:
            written = validated(_WrittenLesson, tomllib.loads(data.decode("utf-8-sig")))
        except UnicodeDecodeError:
            raise InputError("Save the lesson as UTF-8 text.") from None
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            line = re.search(r"line (\d+)", str(error))
            above = data.splitlines()[: int(line[1]) if line else None]
            count = sum(text.strip().startswith(b"[[step]]") for text in above)
            raise InputError(
                f"{f'step {count}: ' if count else ''}This is not valid TOML: {error}."
            ) from None
        steps: list[Step] = []
        for number, step in enumerate(written.step, 1):
            with naming(f"step {number}"):
                steps.append(_step(step, steps[-1].scene if steps else Scene(), read_file))
    return Lesson(written.title, tuple(steps))


def slug(path: Path) -> str:
    """A lesson's name in links: its file name, without the number that orders it."""
    return re.sub(r"[^a-z0-9]+", "-", re.sub(r"^\d+-", "", path.stem.lower())).strip("-")


@cache
def built_in() -> dict[str, Lesson]:
    return {
        slug(path): read_lesson(path) for path in sorted((Path(__file__).parent / "library").glob("*.toml"))
    }
