"""Each layer's marks, against the mathematics that they stand for."""

from itertools import combinations

import numpy as np
import pytest

from explorer.plane.layers import DRAW_FUNCTIONS, LAYER_TITLES
from explorer.plane.layers.context import LayerContext
from explorer.plane.layers.labels import place_view_captions
from explorer.plane.marks import label
from explorer.scene.panel import LAYERS
from explorer.scene.protocol.frames import Canvas, Line
from tests.explorer.frame_marks import computed_layers, shows_model, view_marks
from tests.explorer.page import CANVAS, frame_of, strict_json
from tests.explorer.scenes import drawn, fit_of, placed, value
from tests.explorer.views.test_awkward_states import STATES

SOFT = drawn("overlapping", "linear", 1, size=30)
PIXELS = CANVAS["width"] / np.ptp(CANVAS["window"]["x"])


def with_layers(scene, *layers, **panel):
    return scene.with_changes(panels=[dict(scene.panel) | {"layers": layers} | panel])


def marks(scene, layer, kind, **panel):
    return [
        mark
        for mark in computed_layers(frame_of(with_layers(scene, layer, **panel)))[layer]
        if mark.kind == kind
    ]


def places(mark):
    rows = np.array([mark.x, mark.y], float).T
    return rows[~np.isnan(rows).any(axis=1)]


def test_each_layer_has_a_title():
    assert set(LAYER_TITLES) == set(LAYERS)


def test_w_stands_on_the_boundary_and_the_span_joins_the_margins():
    assert not marks(SOFT, "w", "path"), "no span without the margins"
    drawn = computed_layers(frame_of(with_layers(SOFT, "w", "margins")))["w"]
    fit, (arrow, span, _, label) = fit_of(SOFT), drawn
    (foot, tip), ends = places(arrow), places(span)[-2:]
    assert (tip - foot) / np.hypot(*(tip - foot)) == pytest.approx(fit.w / fit.norm_w)
    assert fit.decision(np.array([foot, *ends])) == pytest.approx([0, -1, 1], abs=1e-9)
    width = value(label.text.split(" = ")[1])
    assert np.hypot(*(ends[1] - ends[0])) == pytest.approx(2 / fit.norm_w) == pytest.approx(width, rel=5e-3)


@pytest.mark.parametrize("scene", [SOFT, drawn("separable", "linear", "inf")])
def test_the_forces_are_as_long_as_alpha_press_on_the_margins_and_balance(scene):
    fit = fit_of(scene)
    tails, heads = np.array([places(arrow) for arrow in marks(scene, "forces", "arrow")]).transpose(1, 0, 2)
    forces, lengths = heads - tails, np.hypot(*(heads - tails).T)
    assert np.sort(lengths / lengths.max()) == pytest.approx(
        np.sort(fit.alpha[fit.support] / fit.alpha.max())
    )
    at_heads, at_tails = np.abs(fit.decision(heads)), np.abs(fit.decision(tails))
    assert at_heads == pytest.approx(at_heads[0]) and (at_tails > at_heads).all()
    assert 0 < (at_heads[0] - 1) * fit.margin < lengths.max() / 4
    assert forces.sum(axis=0) == pytest.approx([0, 0], abs=1e-9)
    assert (heads[:, 0] * forces[:, 1] - heads[:, 1] * forces[:, 0]).sum() == pytest.approx(0, abs=1e-9)


def test_a_soft_margin_shows_reduced_hulls_inside_the_whole_ones():
    whole, reduced, *_ = polygons = marks(SOFT, "hulls", "polygon")
    assert [polygon.filled for polygon in polygons] == [False, True, False, True]
    assert min(whole.x) < min(reduced.x) < max(reduced.x) < max(whole.x)


def test_hulls_that_meet_are_drawn_where_there_is_no_hard_margin():
    scene = drawn("xor", "linear", "inf")
    assert len(marks(scene, "hulls", "polygon")) == 2 and not marks(scene, "hulls", "path")


@pytest.mark.parametrize(("scene", "error"), [(SOFT, 1e-9), (drawn(C=0.5), 0.01)])
def test_slack_leads_from_each_point_that_has_some_to_its_own_margin(scene, error):
    fit = fit_of(scene)
    starts, ends = (
        np.concatenate([places(line) for line in marks(scene, "slack", "path")])
        .reshape(-1, 2, 2)
        .transpose(1, 0, 2)
    )
    rows = [fit.X.tolist().index(start) for start in starts.tolist()]
    assert sorted(rows) == np.flatnonzero(fit.slack > 1e-6).tolist() != []
    assert fit.decision(ends) == pytest.approx(fit.y[rows], abs=error)


@pytest.mark.parametrize("size", [20, 300])
@pytest.mark.parametrize("kind", ["number", "coordinates", "alpha"])
def test_labels_cover_no_point_and_no_other_label(kind, size):
    scene = drawn(size=size)
    (mark,) = marks(scene, "labels", "tags", labels=kind)
    # No digit of the page's fonts is wider than 0.6 of the type size.
    boxes = [
        (np.array([x, y]) * PIXELS + [right, up], np.array([7.2 * len(text), 12]) / 2)
        for x, y, right, up, text in mark.tags
    ]
    assert len(boxes) >= 4
    assert all((np.abs(a - b) >= p + q).any() for (a, p), (b, q) in combinations(boxes, 2))
    assert all(
        (np.abs(scene.points.X * PIXELS - middle) >= half + 6).any(axis=1).all() for middle, half in boxes
    )


def test_labels_say_the_number_the_place_or_alpha():
    scene = placed([[-1, 0, -1], [1, 0, 1], [2.5, 1, 1]])
    said = [
        [tag[-1] for tag in marks(scene, "labels", "tags", labels=kind)[0].tags]
        for kind in ("number", "coordinates", "alpha")
    ]
    assert said == [["1", "2", "3"], ["(−1, 0)", "(1, 0)", "(2.5, 1)"], ["0.5", "0.5"]]


def test_another_kernel_says_which_layers_need_the_linear_one():
    frame = frame_of(with_layers(drawn(), "hulls"))
    assert (computed_layers(frame), frame.remark) == ({}, "The layer “Convex hulls” needs the linear kernel.")
    assert [fix.name for fix in frame.fixes] == ["linear"]


def test_three_layers_that_need_the_linear_kernel_are_listed_with_a_comma():
    remark = frame_of(with_layers(drawn(), "w", "hulls", "forces")).remark
    assert "“Normal and width”, “Convex hulls” and “Multipliers as forces” need" in remark


def test_no_layer_gives_away_an_answer_that_a_view_hides():
    frame = frame_of(with_layers(SOFT.with_changes(view="challenge"), *DRAW_FUNCTIONS, labels="alpha"))
    assert {mark.kind for layer in computed_layers(frame).values() for mark in layer} == {
        "polygon",
        "tags",
    }
    assert computed_layers(frame)["labels"][0].tags == []
    assert not shows_model(frame)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("state", STATES)
def test_all_layers_together_leave_the_frame_sound_in_every_state(state):
    frame = frame_of(with_layers(STATES[state], *LAYERS))
    assert strict_json(frame) and frame.status == frame_of(STATES[state]).status


def test_the_captions_of_w_keep_clear_of_the_points():
    scene = drawn("overlapping", "linear", 1, size=60)
    for caption in marks(scene, "w", "label"):
        middle = PIXELS * np.array([caption.x, caption.y]) + caption.offset
        half = [3.6 * len(caption.text), 8]
        assert not (np.abs(PIXELS * scene.points.X - middle) < half).all(axis=1).any()


def test_a_views_caption_keeps_clear_of_its_line():
    scene = SOFT.with_changes(
        view="challenge", options={"hand-at": [0, 0], "hand-along": [1, 0], "hand-margins": False}
    )
    move, turn = (mark for mark in view_marks(frame_of(scene)) if mark.kind == "label")
    assert abs(move.offset[1]) > 12
    assert abs(turn.offset[1]) > 12


def test_a_caption_that_lines_hem_in_still_gets_a_side_of_its_own():
    subject = LayerContext(placed([[-2, -2, -1], [2, 2, 1]]), Canvas(**CANVAS), None)
    lines = [
        Line(x=[-2, 2], y=[y, y], colour="ink", width=1, dashed=False)
        for y in np.arange(-40, 41, 10) / PIXELS
    ]
    *_, first, second = place_view_captions(subject, [*lines, label((0, 0), "one"), label((0, 0), "two")])
    assert first.offset and second.offset and first.offset != second.offset
