"""Reads lesson files. A mistake is reported with its file and step."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from core.errors import InputError
from explorer.data import loading
from explorer.data.reading.files import naming, read_bytes
from explorer.data.reading.limits import check_bytes
from explorer.lessons.quantities import PLACEHOLDER, locate
from explorer.scene.formats import scene_from_file
from explorer.scene.value import Panel, Scene, Value, validated
from explorer.views import VIEWS
from explorer.views.strings.editor import PRESETS

Control = Literal["points", "kernel", "C", "parameters", "panels", "zoom", "data", "views"]


class Question(Value):
    """Either pick points on the plane, or predict how a quantity answers a change of the selected panel."""

    text: str
    pick: Literal["removable", "support"] | None = None
    quantity: str | None = None
    change: dict[Literal["kernel", "C"], Any] | None = None
    because: str = ""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.pick is None) != bool(self.quantity and self.change):
            raise ValueError("a question needs either pick, or both quantity and change")
        return self


class _WrittenStep(Value):
    title: str
    text: str
    task: Annotated[str, Field(alias="try")] = ""
    scene: str | None = None
    data: dict[str, Any] | None = None
    points: list[tuple[float, float, Literal[-1, 1]]] | None = None
    strings: str | None = None
    panels: list[Panel] | None = None
    view: str | None = None
    options: dict[str, Any] | None = None
    selected: list[int] | None = None
    controls: tuple[Control, ...] = ("points",)
    question: Question | None = None


class _WrittenLesson(Value):
    title: str
    step: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=100)]


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    task: str
    scene: Scene
    controls: tuple[str, ...]
    question: Question | None

    @property
    def picking(self) -> bool:
        return bool(self.question and self.question.pick)

    def scene_on(self, own: Scene) -> Scene:
        """The step on the user's data. Positions on the plane belong to its own data, and are dropped."""
        options = {name: value for name, value in self.scene.options.items() if not isinstance(value, list)}
        return self.scene.changed(**loading.data_of(own) | {"options": options, "selected": []})


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


def _scene(written: _WrittenStep, before: Scene, folder: Path) -> Scene:
    """A step keeps the data and the panels of the one before, unless it says otherwise."""
    scene = before.changed(view=None, options={}, selected=[])
    if written.scene:
        data = read_bytes(folder / written.scene)
        with naming(written.scene):
            scene = scene_from_file(data)
    if written.data:
        settings = dict(written.data)
        scene = scene.changed(
            **loading.data_of(loading.generated(str(settings.pop("generator", "")), **settings))
        )
    if written.points is not None:
        points = {name: [point[n] for point in written.points] for n, name in enumerate(("x", "y", "label"))}
        scene = scene.changed(**loading.data_of(Scene()) | {"points": points})
    if written.strings:
        if written.strings not in PRESETS:
            raise InputError(
                f"There are no strings named {written.strings[:40]}; there are {', '.join(PRESETS)}."
            )
        scene = scene.changed(strings=PRESETS[written.strings][1]())
    if written.view and not (written.view in VIEWS and VIEWS[written.view].group):
        names = ", ".join(name for name, view in VIEWS.items() if view.group)
        raise InputError(f"There is no view named {written.view[:40]}; there are {names}.")
    given: dict[str, Any] = {"panels": written.panels, "view": written.view, "options": written.options}
    given |= {
        "selected": written.selected and [n - 1 for n in written.selected],
        "active": 0 if written.panels else None,
    }
    return scene.changed(**{name: value for name, value in given.items() if value is not None})


def _step(data: dict[str, Any], before: Scene, folder: Path) -> Step:
    written: _WrittenStep = validated(_WrittenStep, data)
    scene, question = _scene(written, before, folder), written.question
    for reference in PLACEHOLDER.findall(
        " ".join([written.text, written.task, question.text + question.because if question else ""])
    ):
        locate(reference, scene)
    if question and question.quantity:
        locate(question.quantity, scene)
        validated(Panel, question.change)
    return Step(written.title, written.text, written.task, scene, written.controls, question)


def read_lesson(path: Path) -> Lesson:
    data = read_bytes(path)
    with naming(path.name):
        check_bytes(len(data))
        try:
            written: _WrittenLesson = validated(_WrittenLesson, tomllib.loads(data.decode("utf-8-sig")))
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
                steps.append(_step(step, steps[-1].scene if steps else Scene(), path.parent))
    return Lesson(written.title, tuple(steps))


def slug(path: Path) -> str:
    """A lesson's name in links: its file name, without the number that orders it."""
    return re.sub(r"[^a-z0-9]+", "-", re.sub(r"^\d+-", "", path.stem.lower())).strip("-")


@cache
def built_in() -> dict[str, Lesson]:
    return {
        slug(path): read_lesson(path) for path in sorted((Path(__file__).parent / "library").glob("*.toml"))
    }
