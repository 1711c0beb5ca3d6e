"""The dialog "Exercise by hand", which makes a small problem from a seed.

It shows the question and the worked solution. The user can save both as PDF files, or put the exercise's
points on the plane in place of the present ones. The static site lacks Matplotlib, so it has neither the PDF
files nor the figure.
"""

from explorer.data.typed_numbers import parse_typed_seed
from explorer.edition import IS_SITE, needs_installed_app
from explorer.export.dialogs.preview import preview_figure
from explorer.export.exercise import (
    KIND,
    SEED,
    SEED_COUNT,
    Step,
    chosen_exercise,
    question_steps,
    read_seed,
    solution_steps,
    solved_scene,
)
from explorer.export.paper.settings import FigureSettings
from explorer.export.question_scene import question_scene
from explorer.scene.edits import OpenScene
from explorer.scene.protocol.blocks import Prose
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.ui.blocks import Blocks, fold, note, row, typeset_prose
from explorer.ui.controls import action_button, button, text_field
from explorer.views.context import Context
from explorer.views.view import View

_PREVIEW_SETTINGS = FigureSettings(width=11, height=9.5)


def render(context: Context) -> Blocks:
    """Yield the dialog's content: the controls, a figure of the points, the question and the solution."""
    seed = read_seed(context.scene)
    generated_exercise = chosen_exercise(context.scene)
    unsolved_scene = question_scene(solved_scene(generated_exercise))

    def put_on_plane() -> Reaction:
        # The options are carried over, since they hold the seed and the user's other choices.
        scene = unsolved_scene.with_changes(options=context.scene.options)
        message = "To see the boundary, choose Layers. Undo brings your points back."
        return Reaction(edits=(OpenScene(scene=scene),), message=message)

    yield row(KIND.control(context.scene, "Kind", tabs=True))
    controls = (
        text_field("seed", "Seed", str(seed), _change_seed, look="short"),
        button("Another", SEED.edit((seed + 1) % SEED_COUNT)),
        button("Put it on the plane", on_press=put_on_plane),
    )
    if IS_SITE:
        yield row(*controls)
        yield note(needs_installed_app("Saving the exercise as PDF"), "quiet")
    else:
        yield row(*controls, action_button("Save two PDFs", "save-figure", "exercise", look="primary"))
        yield preview_figure(unsolved_scene, _PREVIEW_SETTINGS).block
    for step in question_steps(generated_exercise):
        yield _typeset_step(step)
    yield fold("Worked solution", *map(_typeset_step, solution_steps(generated_exercise)))


def _change_seed(text: str) -> Reaction:
    return react_with_edits(SEED.edit(parse_typed_seed(text, "The seed")))


def _typeset_step(step: Step) -> Prose:
    """Return a step as a paragraph, followed by a bulleted list of its formulas."""
    bullets = "\n".join(f"- {formula}" for formula in step.formulas)
    return typeset_prose(f"{step.text}\n\n{bullets}")


VIEW = View(
    title="Exercise by hand",
    group=None,
    render=render,
    updates_during_drag=False,
    lead="sheet",  # the protocol's word for a dialog
    options=(SEED, KIND),
    modes=None,
)
