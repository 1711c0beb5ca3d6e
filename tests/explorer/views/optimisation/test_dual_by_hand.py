import math

import numpy as np
import pytest

from explorer.scene.protocol.blocks import Row, Slider
from explorer.views.context import Context
from explorer.views.optimisation.dual_by_hand import ALPHAS, read_trial
from tests.explorer.frame_marks import shows_model, view_marks
from tests.explorer.page import frame_of, strict_json
from tests.explorer.scenes import drawn, placed
from tests.explorer.views.shown import Shown

THREE = [[1, 1, -1], [3, 1, 1], [1, 3, 1]]
ALPHA_NAMES = [option.name for option in ALPHAS]


def scene_with(*alpha, rows=THREE, C=10, **options):
    return placed(
        rows, C=C, view="multipliers", options=dict(zip(ALPHA_NAMES, alpha, strict=False)) | options
    )


def trial_of(shown):
    return read_trial(Context(shown.scene))


@pytest.mark.parametrize(("label", "alpha"), [("three", [1, 0.5, 0.5]), ("four", [1, 0.5, 0.5, 0])])
def test_the_examples_have_a_simple_optimum(label, alpha):
    shown = Shown(drawn(C=0.1, options={"alpha-1": 3, "alpha-2": 3}), "multipliers")
    shown = shown.after(f"Load {label} points")
    (sliders,) = (row.items for row in shown.every(Row) if isinstance(row.items[0], Slider))
    assert [(slider.name, slider.value) for slider in sliders] == [
        (name, 0) for name in ALPHA_NAMES[: len(alpha)]
    ]
    best = trial_of(shown := shown.after("Set the optimum"))
    assert [*best.alpha, *best.w, best.b, best.dual, best.primal] == pytest.approx([*alpha, 1, 1, -3, 1, 1])
    assert best.gap == 0 and not shown.after("Start again").scene.options


def test_few_points_keep_their_places_when_only_the_kernel_is_wrong():
    shown = Shown(placed(THREE[:2], "rbf"), "multipliers").after("Use the linear kernel")
    assert len(shown.every(Slider)) == 2


def test_half_the_optimum_leaves_a_gap_which_a_hard_margin_makes_infinite():
    soft, hard = (read_trial(Context(scene_with(0.5, 0.25, 0.25, C=C))) for C in (10, "inf"))
    assert [*soft.w, soft.b, soft.dual, soft.primal, soft.gap] == [0.5, 0.5, -1, 0.75, 10.25, 9.5]
    assert (hard.dual, hard.primal, hard.gap) == (0.75, math.inf, math.inf)
    past = read_trial(Context(scene_with(2, 1, 1, C="inf")))
    assert [past.b, past.norm**2, past.dual, past.primal] == pytest.approx([-6, 8, 0, 4])


def test_a_slider_moves_the_other_class_and_stops_at_C():
    shown = Shown(scene_with(C=0.8), "multipliers").after("alpha-1", 0.5)
    assert shown.scene.options == {"alpha-1": 0.5, "alpha-2": 0.25, "alpha-3": 0.25}
    assert trial_of(shown.after("alpha-2", 0.8)).alpha == pytest.approx([0.8, 0.55, 0.25])


def test_the_figure_closes_in_on_the_optimum_on_a_fixed_axis():
    shown = [Shown(scene_with(t, t / 2, t / 2), "multipliers") for t in (0, 0.5, 0.9, 1)]
    primal, dual = ([each.trace("gap", name)["y"][0] for each in shown] for name in ("primal", "dual"))
    assert (np.diff(primal) < 0).all() and (np.diff(dual) > 0).all()
    assert [primal[-1], dual[-1]] == pytest.approx([0, 0], abs=1e-9)


def test_the_plane_shows_the_line_of_the_hand_and_the_machines_only_when_asked():
    frame = frame_of(scene_with(0.5, 0.25, 0.25))
    lines = {mark.colour: mark for mark in view_marks(frame) if mark.kind == "path" and mark.width >= 2}
    for tint, f in (("negative", -1), ("accent", 0), ("positive", 1)):
        assert np.add(lines[tint].x, lines[tint].y) / 2 - 1 == pytest.approx([f, f])
    labels = {mark.text for mark in view_marks(frame) if mark.kind == "label"}
    assert labels == {"α₁ = 0.5", "α₂ = 0.25", "α₃ = 0.25", "w = (0.5, 0.5)"}
    assert not shows_model(frame)
    assert shows_model(frame_of(scene_with(**{"alpha-reveal": True})))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("C", [1e-100, 10, 1e100, "inf"])
@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
@pytest.mark.parametrize("alpha", [(1e100, 1e100, 1e100), (-1, "x", 3), (5e-324, 5e-324, 0), (7, [1], True)])
def test_any_multipliers_from_a_link_are_made_feasible(alpha, unit, C):
    scene = scene_with(*alpha, rows=np.multiply(THREE, [unit, unit, 1]), C=C)
    own, shown = read_trial(Context(scene)).alpha, Shown(scene, "multipliers")
    assert own[0] == pytest.approx(own[1:].sum()) and 0 <= own.min() <= own.max() <= float(C)
    assert not shown.problems and strict_json(shown.reply) and strict_json(frame_of(scene))
    assert not shown.after("alpha-2", shown.control("alpha-2").high).problems


@pytest.mark.parametrize(
    ("typed", "is_feasible"),
    [("1/3, 1/7, 4/21", True), ("0.33333 ,0.14286 ,0.19048", True), ("0.33, 0.14, 0.2", False)],
)
def test_typed_multipliers_may_be_rounded_but_not_wrong(typed, is_feasible):
    shown = Shown(placed([[0, 0, -1], [2, 1, 1], [1, 3, 1]]), "multipliers").after("alpha-typed", typed)
    assert ("is not feasible" not in shown.text) == is_feasible
