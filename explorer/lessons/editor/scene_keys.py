"""Finds the keys with which a step or a build has a given scene.

A link could hold any scene, but an author cannot edit a link. So this module tries readable keys first, such
as `data` and `panels`, and reads them back to see whether they give the scene. Only if none do, it
writes a link.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product

from core.errors import InputError
from explorer.lessons.file_schema import TomlTable
from explorer.scene.files_and_links import encode_scene
from explorer.scene.panel import Panel
from explorer.scene.scene import Scene
from explorer.views.strings.editor import STRING_PRESETS

MAX_LISTED_POINTS = 200  # More points than this are not written out as rows.
MAX_CHANGED_POINTS = 10

ReadBack = Callable[[TomlTable], Scene]
"""Returns the scene that the step or the build has with these keys."""


def keys_for_scene(scene: Scene, read_back: ReadBack, known_data: Sequence[TomlTable] = ()) -> TomlTable:
    """Return the plainest keys that give the scene. `known_data` are tables `data` that may suit it."""
    window_candidates: list[TomlTable] = [{}, {"window": scene.window.model_dump(mode="json")}]
    panel_candidates: list[TomlTable] = [{}, _panel_keys(scene)]
    for data_keys in _data_key_candidates(scene, known_data):
        for window_keys, panel_keys in product(window_candidates, panel_candidates):
            with suppress(InputError):
                keys = data_keys | window_keys | panel_keys
                keys |= _point_changes(scene, read_back(keys))
                if not _has_same_points(scene, read_back(keys)):
                    break
                keys |= _remaining_keys(scene, read_back(keys))
                if is_same_scene(read_back(keys), scene):
                    return keys
    return {"link": f"#scene={encode_scene(scene)}"}


def _data_key_candidates(scene: Scene, known_data: Sequence[TomlTable]) -> list[TomlTable]:
    """Return ways to write the scene's points, the plainest first. Some may not give the right points."""
    candidates: list[TomlTable] = [{}]  # With no key, the points are inherited.
    candidates += [{"data": data} for data in known_data]
    if scene.source:
        candidates.append({"data": scene.source.model_dump()})
    if scene.table and scene.table.bundled:
        choices = scene.table.model_dump(mode="json", exclude_defaults=True, exclude={"rows"})
        if None not in choices.get("classes", ()):  # TOML has no such value.
            candidates.append({"data": choices | scene.split.model_dump(exclude_defaults=True)})
    points = scene.points
    if len(points) <= MAX_LISTED_POINTS:
        rows = [[x, y, int(sign)] for x, y, sign in zip(points.x, points.y, points.signs, strict=True)]
        candidates.append({"points": rows})
    return candidates


def _point_changes(wanted: Scene, present: Scene) -> TomlTable:
    """Return the keys `move` and `weigh`, as far as a few of the present points have to be changed."""
    if wanted.points.target != present.points.target:
        return {}
    positions = zip(wanted.points.X.tolist(), present.points.X.tolist(), strict=True)
    weights = zip(wanted.points.weight, present.points.weight, strict=True)
    changes = {
        "move": [[number, *new] for number, (new, old) in enumerate(positions, 1) if new != old],
        "weigh": [[number, new] for number, (new, old) in enumerate(weights, 1) if new != old],
    }
    limit = min(MAX_CHANGED_POINTS, len(wanted.points) / 2)
    return {key: rows for key, rows in changes.items() if 0 < len(rows) <= limit}


def _has_same_points(first: Scene, second: Scene) -> bool:
    return (first.points.x, first.points.y) == (second.points.x, second.points.y)


def _panel_keys(scene: Scene) -> TomlTable:
    keys: TomlTable = {"panels": [_settings_of(panel) for panel in scene.panels]}
    if scene.active > 0:
        keys["panel"] = scene.active + 1
    return keys


def _settings_of(panel: Panel) -> TomlTable:
    """Return a panel's kernel and C, and those of its other settings that differ from their defaults."""
    other_settings = panel.model_dump(mode="json", exclude_defaults=True, exclude={"ghost"})
    return {"kernel": panel.kernel, "C": panel.C} | other_settings


def _remaining_keys(wanted: Scene, present: Scene) -> TomlTable:
    """Return the keys for the view, its options, the selection and the strings, where those differ."""
    keys: TomlTable = {}
    if wanted.view != present.view:
        keys["view"] = wanted.view or ""
    options = {name: value for name, value in wanted.options.items() if value != present.options.get(name)}
    if options and not any(
        value is None or (isinstance(value, list) and None in value) for value in options.values()
    ):
        keys["options"] = options
    if wanted.selected_rows != present.selected_rows:
        keys["selected"] = [row + 1 for row in wanted.selected_rows]
    if wanted.strings != present.strings:
        for name, (_, make_strings) in STRING_PRESETS.items():
            if make_strings() == wanted.strings:
                keys["strings"] = name
    return keys


def is_same_scene(first: Scene, second: Scene) -> bool:
    return _comparable_fields(first) == _comparable_fields(second)


def _comparable_fields(scene: Scene) -> dict[str, object]:
    """Return the scene's fields without what a lesson cannot state: points' IDs, and the order of layers."""
    fields = scene.model_dump(exclude={"points": {"id"}, "next_id": True, "selected": True})
    for panel in fields["panels"]:
        panel["layers"] = sorted(panel["layers"])
    fields["selected_rows"] = scene.selected_rows
    return fields
