"""Checks that a homework's question has one answer on a student's points, and that it can be found."""

from core.errors import InputError
from core.models.fit import Status
from core.models.model import Model
from explorer.lessons.file_schema import Question
from explorer.lessons.grading import solve_question
from explorer.lessons.lesson import Step
from explorer.lessons.live_numbers import measure, resolve_reference
from explorer.lessons.question_change import apply_question_change
from explorer.scene.scene import Scene
from explorer.views.context import Context

_MIN_DISTANCE_FROM_MARGIN = 0.1  # in y·f, for a point that is no support vector
_MIN_SHARE_OF_LARGEST_ALPHA = 0.02
_MIN_CHANGE = 0.02  # of a quantity that rises or falls, as a share of its size
_NO_CHANGE = 1e-9
_MAX_RANGE_OF_B = 1e-7
_QUANTITIES_WITHOUT_B = {
    "norm", "margin", "penalty", "slack", "objective", "primal", "dual", "support", "alpha_sum",
    "pair_kernel",
}  # fmt: skip
"""These are the same at each optimal b, if there are several."""


def require_clear_questions(step: Step) -> None:
    """Raise an InputError that says why one of the step's questions is unclear, if one is."""
    for build in step.builds:
        if build.question and build.asks and build.question.kind != "choice":
            _require_clear(build.question, build.scene)


def _require_clear(question: Question, scene: Scene) -> None:
    solve_question(question, scene)
    changed_scene = apply_question_change(question, scene)
    model = _unique_model(question, changed_scene)
    if question.kind == "support":
        _require_clear_support(model)
    if question.kind == "trend":
        _unique_model(question, scene)
        before, after = (measure(question.quantity or "", each) for each in (scene, changed_scene))
        if _NO_CHANGE < abs(after - before) < _MIN_CHANGE * max(abs(before), abs(after)):
            raise InputError("The quantity changes too little to tell whether it rises, falls or stays.")


def _unique_model(question: Question, scene: Scene) -> Model:
    """Return the model that the question is about. It must be optimal, and leave no choice of answer."""
    if question.quantity:
        scene = scene.with_changes(active=resolve_reference(question.quantity, scene).panel_index)
    model = Context(scene).solved_model
    if model.status != Status.OPTIMAL:
        raise InputError("The solver finds no optimum.")
    depends_on_b = (question.quantity or "").rpartition(".")[2] not in _QUANTITIES_WITHOUT_B
    if depends_on_b and any(machine.b_half_width > _MAX_RANGE_OF_B for machine in model.machines):
        raise InputError("No support vector is on the margin, so the optimal b is not unique.")
    return model


def _require_clear_support(model: Model) -> None:
    for fit in model.machines:
        is_support = fit.alpha > 0
        is_near_margin = fit.y * fit.f < 1 + _MIN_DISTANCE_FROM_MARGIN
        has_tiny_alpha = fit.alpha < _MIN_SHARE_OF_LARGEST_ALPHA * fit.alpha.max()
        is_classifier = type(model) is Model
        if (is_support & has_tiny_alpha).any() or (is_classifier and (~is_support & is_near_margin).any()):
            raise InputError("A point is too close to the margin to tell whether it is a support vector.")
