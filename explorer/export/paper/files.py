"""Makes the files that the dialogs for figures and exercises save."""

from typing import NamedTuple

from explorer.export.exercise import chosen_exercise, read_seed
from explorer.export.paper.exam import exam_zip
from explorer.export.paper.exercise_pages import exercise_zip
from explorer.export.paper.render import render_figure
from explorer.export.paper.settings import FigureSettings
from explorer.scene.protocol.messages import FigureRequest


class NamedFile(NamedTuple):
    name: str
    content: bytes


def make_file(request: FigureRequest) -> NamedFile:
    """Return a figure for print, or a zip file with the question and solution of an exercise or an exam."""
    scene = request.scene
    if request.what == "exercise":
        seed = read_seed(scene)
        return NamedFile(f"svm-exercise-{seed}.zip", exercise_zip(chosen_exercise(scene), seed))
    settings = FigureSettings.from_scene(scene)
    if request.what == "pair":  # an exam's question and its solution, not a pair of classes
        return NamedFile("svm-exam.zip", exam_zip(scene, settings))
    return NamedFile(f"svm-figure.{settings.format}", render_figure(scene, settings).content)
