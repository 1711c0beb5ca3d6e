"""Adds, moves and removes a draft's steps, and gives a step or a build another scene.

A step inherits data and panels from the one before it. So after each such change, any step that would now
begin differently is given the keys with which it begins as it did.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.errors import InputError
from explorer.lessons.editor.document import Document, StepText, new_build
from explorer.lessons.editor.scene_keys import is_same_scene, keys_for_scene
from explorer.lessons.file_schema import TomlTable, WrittenBuild
from explorer.lessons.homework.variants import STUDENT_SEED, with_seed
from explorer.lessons.step_scene import make_build_scene
from explorer.lessons.step_start import (
    SCENE_KEYS,
    StepStart,
    refuse_file,
    resolve_use,
    start_of_step,
)
from explorer.scene.base_types import MAX_BUILDS, MAX_STEPS
from explorer.scene.scene import Scene
from explorer.scene.validation import validated

SLIDE_CONTROLS = ("points", "C", "parameters")  # the controls that a new step keeps in presenter mode

_KEYS_FOR_POINTS = ("data", "seed", "points", "move", "weigh")
_ANY_SEED = 1  # It stands in for seed = "student" while scenes are compared.


class MovableStep(NamedTuple):
    """A step, with what it needs to begin in the same way after any other step."""

    text: StepText
    start: StepStart
    data: TomlTable | None  # the latest table `data` up to this step, which may be the source of its points


def _start(table: TomlTable, inherited: StepStart) -> StepStart:
    return start_of_step(with_seed(table, _ANY_SEED), inherited)


def movable_steps(document: Document) -> list[MovableStep]:
    steps = []
    start = StepStart()
    data = None
    for text in document.steps:
        table = text.table(0)
        start = _start(table, start)
        own_data = with_seed(table, STUDENT_SEED).get("data")
        data = own_data if isinstance(own_data, dict) else data
        steps.append(MovableStep(text, start, data))
    return steps


def with_steps(document: Document, steps: Sequence[MovableStep]) -> Document:
    """Return the document with these steps in this order, each of which begins as it did."""
    if len(steps) > MAX_STEPS:
        raise InputError(f"A lesson has at most {MAX_STEPS} steps.")
    inherited = StepStart()
    texts = []
    for step in steps:
        texts.append(_text_after(step, inherited))
        inherited = step.start
    return replace(document, steps=tuple(texts))


def _text_after(step: MovableStep, inherited: StepStart) -> StepText:
    """Return the step's text with any keys added that it needs after a step that begins like this."""
    table = step.text.table(0)
    if "use" in table:  # It inherits from its own lesson.
        return step.text

    def read_back(keys: TomlTable) -> Scene:
        # A link replaces the whole scene, and is read before the step's other keys.
        return _start(keys | table, inherited).scene

    known_data = [] if step.data is None else [step.data]
    added = keys_for_scene(step.start.scene, read_back, known_data)
    changes: TomlTable = {key: value for key, value in added.items() if key not in table or key == "link"}
    if "link" in changes and step.data and step.data.get("seed") == STUDENT_SEED and step.start.scene.source:
        raise InputError("That would give all students the same points in a step that now draws their own.")
    if "link" in changes:
        changes |= dict.fromkeys(key for key in SCENE_KEYS if key in table and key != "link")
    if "readout" not in table and step.start.readout != inherited.readout:
        changes["readout"] = step.start.readout
    return step.text.with_changes(0, changes) if changes else step.text


def spelled_out(step: MovableStep) -> MovableStep:
    """Return the step with the keys of any built-in step that it uses written out, for editing."""
    own_table = step.text.whole_table
    if "use" not in own_table:
        return step
    table, _ = resolve_use(own_table, StepStart())
    added = {key: value for key, value in table.items() if key not in own_table and key != "build"}
    text = step.text.with_changes(0, {"use": None} | added)
    if "build" not in own_table:
        text = StepText((text.parts[0], *StepText.from_table(table).parts[1:]))
    return step._replace(text=text)


def step_for_scene(scene: Scene, title: str, shows_plane: bool = True) -> MovableStep:
    """Return a new step without words."""
    table: TomlTable = {"title": title, "text": ""}
    table |= {"controls": SLIDE_CONTROLS} if shows_plane else {"plane": False}
    return MovableStep(StepText.from_table(table), StepStart(scene), data=None)


def with_new_build(step: MovableStep, position: int) -> MovableStep:
    """Return the step with an empty build at this position among its parts."""
    parts = step.text.parts
    if len(parts) > MAX_BUILDS:
        raise InputError(f"A step has at most {MAX_BUILDS} builds.")
    return step._replace(text=StepText((*parts[:position], new_build({}), *parts[position:])))


def as_written(scene: Scene, shown: Scene, written: Scene) -> Scene:
    """Return the written scene of a slide, with the changes that lead from the shown one to `scene`.

    The shown one differs if it has a student's points, hides a homework's layers, or has a line to place.
    """
    unchanged = {
        name: getattr(written, name)
        for name in ("window", "view", "options")
        if getattr(scene, name) == getattr(shown, name)
    }
    if scene.points == shown.points:
        unchanged |= {name: getattr(written, name) for name in ("points", "test", "source", "split")}
    panels = list(scene.panels)
    for index, (panel, shown_panel, written_panel) in enumerate(
        zip(panels, shown.panels, written.panels, strict=False)
    ):
        if (panel.layers, panel.labels) == (shown_panel.layers, shown_panel.labels):
            panels[index] = panel.model_copy(update=written_panel.model_dump(include={"layers", "labels"}))
    return scene.with_changes(**({"window": scene.window} | unchanged), panels=panels)


def with_scene(
    step: MovableStep, build: int, scene: Scene, shown: Scene, before: Scene | None
) -> MovableStep:
    """Return the step in which one part has this scene.

    `shown` is the part's scene so far. `before` is what a build inherits, and None for the step's own keys.
    """
    table = step.text.table(build)
    # If the points are those of the slide, the keys for them stay. They may give each student their own.
    keeps_points = scene.points == shown.points
    replaced_keys = {*SCENE_KEYS, *_KEYS_FOR_POINTS}
    if keeps_points:
        replaced_keys -= set(_KEYS_FOR_POINTS)
    removed: TomlTable = {key: None for key in table if key in replaced_keys}
    if before is None:
        scene = as_written(scene, shown, written=step.start.scene)
        # `with_steps` adds the keys for this start.
        return step._replace(text=step.text.with_changes(0, removed), start=step.start._replace(scene=scene))

    inherited = before.with_data(shown.data) if keeps_points and before.points != shown.points else before

    def read_back(keys: TomlTable) -> Scene:
        return make_build_scene(validated(WrittenBuild, keys), inherited, refuse_file)

    keys = {} if is_same_scene(scene, inherited) else keys_for_scene(scene, read_back)
    return step._replace(text=step.text.with_changes(build, removed | keys))
