"""Works out how a step begins, which is what the next step inherits. It also resolves the key `use`.

With `use = "duality/3"`, a step takes the third step of the built-in lesson "duality". It then inherits what
that step inherits in its own lesson, wherever it stands.
"""

from functools import cache
from typing import NamedTuple

from core.errors import InputError
from explorer.lessons.file_schema import TomlTable, WrittenBuild
from explorer.lessons.library_files import built_in_tables
from explorer.lessons.step_scene import ReadFile, make_step_scene
from explorer.scene.scene import Scene
from explorer.scene.validation import validated

SOURCE_KEYS = ("scene", "link", "data", "points")
"""The keys that give a step or a build points of its own."""
SCENE_KEYS = (
    *SOURCE_KEYS, "move", "weigh", "window", "strings", "selected", "view", "options",
    "panels", "panel", "kernel", "C", "setup", "layers", "show", "hide", "labels",
)  # fmt: skip
"""All the keys that change the scene."""

_KEYS_ABOUT_THE_POINTS = (*SOURCE_KEYS, "move", "weigh", "window")


class StepStart(NamedTuple):
    """The settings with which a step begins. The defaults are what a lesson's first step inherits."""

    scene: Scene = Scene()
    readout: bool = True


def refuse_file(name: str) -> bytes:
    """Stand in for the reader of files, for a lesson that has none."""
    raise InputError(f"There is no file {name[:60]}.")


def resolve_use(table: TomlTable, inherited: StepStart) -> tuple[TomlTable, StepStart]:
    """Return a step's keys with those of any built-in step that it uses, and what it then inherits."""
    if "use" not in table:
        return table, inherited
    used_table, used_inherited = _built_in_step(str(table["use"]))
    own_keys = {key: value for key, value in table.items() if key != "use"}
    if any(key in own_keys for key in SOURCE_KEYS):
        used_table = {key: value for key, value in used_table.items() if key not in _KEYS_ABOUT_THE_POINTS}
    return used_table | own_keys, used_inherited


def start_of_step(table: TomlTable, inherited: StepStart, read_file: ReadFile = refuse_file) -> StepStart:
    """Return how the step with these keys begins. Its words are not looked at."""
    table, inherited = resolve_use(table, inherited)
    written = validated(WrittenBuild, {key: table[key] for key in (*SCENE_KEYS, "readout") if key in table})
    readout = inherited.readout if written.readout is None else written.readout
    return StepStart(make_step_scene(written, inherited.scene, read_file), readout)


@cache
def _built_in_step(reference: str) -> tuple[TomlTable, StepStart]:
    """Return the keys of a step such as "duality/3", and what it inherits in its own lesson."""
    name, _, number = reference.partition("/")
    lessons = built_in_tables()
    if name not in lessons:
        raise InputError(f"There is no built-in lesson named {name[:40]}; there are {', '.join(lessons)}.")
    tables = lessons[name]["step"]
    if number not in [str(index) for index in range(1, len(tables) + 1)]:
        raise InputError(f"The lesson {name} has the steps {name}/1 to {name}/{len(tables)}.")

    inherited = StepStart()
    for table in tables[: int(number) - 1]:
        inherited = start_of_step(table, inherited)
    return tables[int(number) - 1], inherited
