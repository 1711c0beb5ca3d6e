"""Makes the scene of a lesson's step or build from the keys that its author wrote.

A scene is the whole state of the page: the points, the panels, the open view and its options. A step is a
list of builds, and a build is what one press of Next shows. An author writes only what differs from the scene
before, so each function here takes a scene and returns a changed copy. A lesson counts points and panels
from 1. A key that cannot be applied raises an InputError with a message for the author.
"""

from collections.abc import Callable

import numpy as np

from core.analysis.exercise_kinds import EXERCISE_GENERATORS
from core.errors import InputError
from core.kernels import Linear
from explorer.data import generated_points
from explorer.data.reading.files import errors_named_after_file
from explorer.data.table_selection import Selection, load_source_table
from explorer.export.exercise import solved_scene
from explorer.lessons.file_schema import (
    Change,
    PointMoves,
    PointWeights,
    TomlTable,
    WrittenBuild,
    WrittenExercise,
)
from explorer.scene.files_and_links import scene_from_file, scene_from_link
from explorer.scene.panel import LAYERS, Panel
from explorer.scene.points import Points
from explorer.scene.scene import Data, Scene
from explorer.scene.sources import Split, TableSource
from explorer.scene.strings_page import StringsPage
from explorer.scene.validation import validated
from explorer.ui.options import combine_edits
from explorer.views import VIEWS
from explorer.views.optimisation import margin_by_hand
from explorer.views.stage import stage_option
from explorer.views.strings.editor import STRING_PRESETS

ReadFile = Callable[[str], bytes]
"""A function that returns the content of a file that a lesson names."""

_TEST_SET_KEYS = ("share", "seed")  # in the `data` table of a bundled data set


def make_step_scene(written: WrittenBuild, previous: Scene, read_file: ReadFile) -> Scene:
    """Return the scene with which a step begins.

    It inherits the data and the panels of `previous`, but not its view, options or selection.
    """
    inherited = previous.with_changes(view=None, options={}, selected=[])
    return _apply_keys(inherited, written, read_file, merge_options=False)


def make_build_scene(written: WrittenBuild, previous: Scene, read_file: ReadFile) -> Scene:
    """Return the scene of a later build of a step, which inherits everything from `previous`."""
    return _apply_keys(previous, written, read_file, merge_options=True)


def _apply_keys(scene: Scene, written: WrittenBuild, read_file: ReadFile, merge_options: bool) -> Scene:
    """Apply all the written keys. With `merge_options`, written options are added to the scene's."""
    scene = _apply_data_keys(scene, written, read_file)
    scene = _apply_panel_keys(scene, written)
    if written.view:
        _check_view_name(written.view)

    changes: dict[str, object] = {"window": written.window or scene.window}
    if written.view is not None:
        changes["view"] = written.view or None  # An author closes the view with view = "".
    if written.options is not None:
        changes["options"] = scene.options | written.options if merge_options else written.options
    if written.selected is not None:
        changes["selected"] = [scene.points.id[_point_row(number, scene)] for number in written.selected]
    return scene.with_changes(**changes)


def _check_view_name(name: str) -> None:
    """Raise an InputError unless the Explore menu has a view of this name."""
    names_in_menu = [view_name for view_name, view in VIEWS.items() if view.group]
    if name not in names_in_menu:
        raise InputError(f"There is no view named {name[:40]}; there are {', '.join(names_in_menu)}.")


# The data


def _apply_data_keys(scene: Scene, written: WrittenBuild, read_file: ReadFile) -> Scene:
    """Apply the keys that load a whole scene or change its data. Each overrides those before it."""
    if written.scene:
        content = read_file(written.scene)
        with errors_named_after_file(written.scene):
            scene = scene_from_file(content)
    if written.link:
        scene = linked_scene(written.link)
    if written.data and "exercise" in written.data:
        scene = _with_exercise(scene, written.data)
    elif written.data:
        scene = scene.with_data(_load_data(written.data))
    if written.points is not None:
        rows = np.array(written.points, float).reshape(-1, 3)  # x, y and label
        scene = scene.with_data(Data(points=Points.from_arrays(rows[:, :2], rows[:, 2])))
    scene = move_and_weigh_points(scene, written.move, written.weigh)
    if written.strings:
        scene = scene.with_changes(strings=_preset_strings(written.strings))
    return scene


def linked_scene(link: str) -> Scene:
    """Return the scene in the value of a `link` key, which is a whole address or only the scene's code."""
    after_marker = link.rpartition("#scene=")[2]
    packed_scene = after_marker.partition("&")[0]
    return scene_from_link(packed_scene)


def _load_data(table: TomlTable) -> Data:
    """Return the data that a `data` table describes: a bundled data set, or a generator's points."""
    if "bundled" in table:
        split_settings = {key: value for key, value in table.items() if key in _TEST_SET_KEYS}
        source_settings = {key: value for key, value in table.items() if key not in _TEST_SET_KEYS}
        split = validated(Split, split_settings)
        source = with_full_column_names(validated(TableSource, source_settings))
        return Selection.from_source(source, split).data()
    settings = dict(table)
    generator = str(settings.pop("generator", ""))
    return generated_points.generate_scene(generator, **settings)


def with_full_column_names(source: TableSource) -> TableSource:
    """Return the source with each column's real name, where only one name matches what the author wrote.

    Case and spacing may differ, and the name may go on, as "sepal length (cm)" does after "sepal length".
    """
    table = load_source_table(source)

    def full_name(name: str) -> str:
        longer_names = [other for other in table.names if other.lower().startswith(name.lower())]
        return table.find(name) or (longer_names[0] if len(longer_names) == 1 else name)

    columns = None if source.columns is None else tuple(map(full_name, source.columns))
    return source.model_copy(update={"columns": columns, "without": tuple(map(full_name, source.without))})


def _with_exercise(scene: Scene, table: TomlTable) -> Scene:
    """Return the scene with the points of an exercise to solve by hand, and with its one panel."""
    written = validated(WrittenExercise, table)
    exercise_scene = solved_scene(EXERCISE_GENERATORS[written.exercise](written.seed))
    return scene.with_data(exercise_scene.data).with_changes(
        panels=exercise_scene.panels, active=0, window=exercise_scene.window
    )


def _preset_strings(name: str) -> StringsPage:
    """Return the preset of this name for the string kernels."""
    if name not in STRING_PRESETS:
        raise InputError(f"There are no strings named {name[:40]}; there are {', '.join(STRING_PRESETS)}.")
    _title, make_strings = STRING_PRESETS[name]
    return make_strings()


def move_and_weigh_points(scene: Scene, moves: PointMoves, new_weights: PointWeights) -> Scene:
    """Return the scene in which some points have new positions or weights. Its window stays as it is."""
    xs = list(scene.points.x)
    ys = list(scene.points.y)
    weights = list(scene.points.weight)
    for number, x, y in moves:
        row = _point_row(number, scene)
        xs[row], ys[row] = x, y
    for number, weight in new_weights:
        weights[_point_row(number, scene)] = weight
    if not moves and not new_weights:
        return scene
    points = dict(scene.points.model_dump(), x=xs, y=ys, weight=weights)
    return scene.with_changes(points=points, window=scene.window)


def _point_row(number: int, scene: Scene) -> int:
    """Return the index of the point with this number, or raise an InputError if there is none."""
    if not 1 <= number <= len(scene.points):
        raise InputError(f"Point {number} does not exist; there are {len(scene.points)}, counted from 1.")
    return number - 1


# The panels


def _apply_panel_keys(scene: Scene, written: WrittenBuild) -> Scene:
    """Replace the panels, select one and change its settings, and then set the layers of all of them."""
    if written.panels is not None:
        scene = scene.with_changes(panels=written.panels, active=0)
    if written.panel is not None:
        if written.panel > len(scene.panels):
            raise InputError(f"There is no panel {written.panel}.")
        scene = scene.with_changes(active=written.panel - 1)
    change = Change(kernel=written.kernel, C=written.C, setup=written.setup)
    scene = change_panel(scene, scene.active, change)
    return scene.with_changes(panels=[_apply_layer_keys(panel, written) for panel in scene.panels])


def change_panel(scene: Scene, index: int, change: Change) -> Scene:
    """Return the scene in which the panel at this index has the kernel, C and setup that the change gives."""
    settings = change.model_dump(include={"kernel", "C"}, exclude_none=True)
    if change.setup is not None:
        settings |= change.setup.model_dump(exclude_unset=True)
    panels = list(scene.panels)
    panels[index] = panels[index].model_copy(update=settings)
    return scene.with_changes(panels=panels)


def _apply_layer_keys(panel: Panel, written: WrittenBuild) -> Panel:
    """Apply the keys `layers`, `show`, `hide` and `labels` to one panel."""
    base_layers = panel.layers if written.layers is None else written.layers
    visible = {*base_layers, *written.show} - set(written.hide)
    layers = tuple(name for name in LAYERS if name in visible)
    return panel.model_copy(update={"layers": layers, "labels": written.labels or panel.labels})


def with_movable_line(scene: Scene, show_best_line: bool) -> Scene:
    """Return the scene with a line that the student can drag, for a question that asks for the best line.

    The view "challenge" draws that line on the plane. Its side pane stays closed.
    """
    if not isinstance(scene.panel.parsed_kernel, Linear):
        raise InputError("To place a line, the panel needs the linear kernel.")
    edit = combine_edits(
        stage_option("challenge").edit("closed"),
        margin_by_hand.SHOW_MARGINS.edit(False),
        margin_by_hand.REVEAL.edit(show_best_line),
    )
    return scene.with_changes(view="challenge", options=scene.options | edit.options)
