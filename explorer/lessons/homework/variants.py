"""Draws a student's variant of a homework: chooses their seeds, and hides all that gives an answer away."""

import unicodedata
from dataclasses import replace

from core.digest import digest
from explorer.export.question_scene import question_scene
from explorer.lessons.file_schema import TomlTable
from explorer.lessons.lesson import Build, Step
from explorer.scene.scene import Scene
from explorer.ui.options import combine_edits
from explorer.views.kernel.probe import SHOW_VOTES
from explorer.views.stage import stage_option

STUDENT_SEED = "student"
MAX_ATTEMPTS = 60  # to draw points on which all questions are clear

_VIEWS_TO_WORK_WITH = (None, "tuning")  # The table of "Your own values" shows only what is typed into it.


def normalise_id(typed: str) -> str:
    """Return a student's ID in a spelling that does not depend on case, spaces or the keyboard."""
    return "".join(unicodedata.normalize("NFKC", typed).upper().split())


def student_seed(title: str, student: str, attempt: int) -> int:
    """Return the seed of a student's points. Files that are handed in depend on it, so it must not change."""
    return int.from_bytes(digest(title, student, str(attempt))[:4], "big")


def with_seed(table: TomlTable, seed: int | str) -> TomlTable:
    """Return a step's or a build's keys with this seed in place of each seed = "student".

    That key may stand in the table `data`, or beside it.
    """
    seeded = dict(table)
    data = table.get("data")
    if isinstance(data, dict) and STUDENT_SEED in (data.get("seed"), table.get("seed")):
        seeded.pop("seed", None)
        seeded["data"] = data | {"seed": seed}
    builds = table.get("build")
    if isinstance(builds, list):
        seeded["build"] = [with_seed(build, seed) if isinstance(build, dict) else build for build in builds]
    return seeded


def has_student_seed(table: TomlTable) -> bool:
    return with_seed(table, 0) != table


def without_answers(step: Step) -> Step:
    """Return the step without the builds that show answers, and without the panels' fits and numbers."""
    builds = [_without_fit(build) for build in step.builds if not build.shows_answer]
    if any(build.question for build in builds):
        builds = [replace(build, scene=_without_telling_view(build)) for build in builds]
    return replace(step, builds=tuple(builds))


def _without_telling_view(build: Build) -> Scene:
    """Return the build's scene without a view that shows the fit's numbers."""
    scene = build.scene
    is_line_to_place = build.question is not None and build.question.kind == "line"
    if scene.view in _VIEWS_TO_WORK_WITH or is_line_to_place:
        return scene
    if scene.view == "probe":  # Its marker stays on the plane, since a question may be about it.
        edit = combine_edits(stage_option("probe").edit("closed"), SHOW_VOTES.edit(False))
        return scene.with_changes(options=scene.options | edit.options)
    return scene.with_changes(view=None)


def _without_fit(build: Build) -> Build:
    scene = build.scene.with_changes(panels=question_scene(build.scene).panels)
    return replace(build, scene=scene, readout=False)
