"""Writes the lesson that was built in the page as TOML, in keys that its author can go on editing."""

from contextlib import suppress

import tomlkit
from tomlkit.exceptions import InvalidStringError

from core.errors import InputError
from explorer.lessons.staging import staged
from explorer.lessons.written import Keys, WrittenBuild
from explorer.scene.formats import packed, scene_from_link
from explorer.scene.protocol.lessons import Draft
from explorer.scene.refusals import validated
from explorer.scene.value import Scene
from explorer.views.strings.editor import PRESETS

MOST_ROWS = 200


def _essence(scene: Scene) -> object:
    """All but the points' IDs, which no lesson can tell, and the order of the layers."""
    fields = scene.model_dump(exclude={"points": {"id"}, "next_id": True, "selected": True})
    panels = [panel | {"layers": sorted(panel["layers"])} for panel in fields["panels"]]
    return fields | {"panels": panels}, scene.selected_rows


def _gives(keys: Keys, before: Scene, scene: Scene) -> bool:
    with suppress(InputError):
        return _essence(staged(validated(WrittenBuild, keys), before, str.encode, is_step=True)) == _essence(
            scene
        )
    return False


def _keys(scene: Scene, before: Scene) -> Keys:
    """The plainest keys that give this scene. A link holds any."""
    settings: Keys = {
        "panels": [
            {"kernel": p.kernel, "C": p.C}
            | p.model_dump(mode="json", exclude_defaults=True, exclude={"ghost"})
            for p in scene.panels
        ],
        "panel": scene.active and scene.active + 1,
        "view": scene.view,
        "options": {name: value for name, value in scene.options.items() if value is not None},
        "selected": [row + 1 for row in scene.selected_rows],
        "strings": scene.strings != before.strings
        and next((name for name, (_, make) in PRESETS.items() if make() == scene.strings), None),
    }
    settings = {name: value for name, value in settings.items() if value}
    sources: list[Keys] = [{}]
    if scene.source:
        sources.append({"data": scene.source.model_dump()})
    if len(points := scene.points) <= MOST_ROWS:
        sources.append(
            {
                "points": [
                    [x, y, int(sign)] for x, y, sign in zip(points.x, points.y, points.signs, strict=True)
                ]
            }
        )
    for source in sources:
        for window in ({}, {"window": scene.window.model_dump(mode="json")}):
            if _gives(keys := source | window | settings, before, scene):
                return keys
    return {"link": f"#scene={packed(scene)}"}


def _quoted(text: str) -> object:
    """In single quotes if it can be, where a formula's backslashes are safe."""
    with suppress(InvalidStringError):
        return tomlkit.string(text, literal=True, multiline="\n" in text or "'" in text)
    return text


def as_toml(draft: Draft) -> str:
    if not draft.steps:
        raise InputError("Your lesson has no steps yet. Add this scene as the first.")
    steps, before = [], Scene()
    for number, step in enumerate(draft.steps, 1):
        scene = scene_from_link(step.scene)
        words = {"title": _quoted(step.title or f"Step {number}"), "text": _quoted(step.text.strip())}
        steps.append(words | {"controls": ["points", "C", "parameters"]} | _keys(scene, before))
        before = scene
    return tomlkit.dumps({"title": draft.title, "step": steps})
