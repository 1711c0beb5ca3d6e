"""What each built-in step claims about its scene."""

import numpy as np
import pytest

from core.analysis.replay import Replay
from core.kernels import RBF, Linear, parse_kernel
from core.problems.c_svm import fit
from explorer.lessons import built_in
from explorer.lessons.card import judge_pick, judge_trend
from explorer.lessons.quantities import PLACEHOLDER, filled_in, measure
from explorer.views.context import Context
from tests.explorer.scenes import drawn, fit_of, value
from tests.explorer.views.shown import Shown


class Facts:
    def __init__(self, step):
        self.step, self.scene = step, step.scene
        self.X, self.y = step.scene.points.X, step.scene.points.signs

    def __getitem__(self, reference):
        return measure(reference, self.scene)

    @property
    def fit(self):
        return fit_of(self.scene)

    @property
    def shown(self):
        return Shown(self.scene, self.scene.view)

    @property
    def replay(self):
        return Replay(Context(self.scene).svm, seconds=30)

    def curve(self, chart, name=""):
        return np.array(self.shown.trace(chart, name)["y"])

    def after(self, reference):
        return measure(reference, self.step.question.change.made_in(self.scene))

    def answer(self, trend):
        return judge_trend(self.step.question, trend, Context(self.scene))[0]

    def picking(self, rows):
        return judge_pick(
            self.step.question, Context(self.scene.changed(selected=self.scene.points.ids[rows].tolist()))
        )[0]

    def errors(self, kernel):
        return [fit(self.X, self.y, kernel, C).training_error for C in (1e-3, 1, 1e3, 1e6)]


def rising(values):
    return (np.diff(values) >= -1e-8).all()


def valley_slants(cells):
    """The good cells have lower C where γ is higher."""
    good = np.array(cells) <= np.min(cells) + 2
    return np.corrcoef(*np.nonzero(good))[0, 1] < -0.3


CLAIMS = {
    "hyperplane": [
        lambda s: s["training_error"] == 0 and value(s.shown.facts["f(x)"]) > 0,
        lambda s: np.abs(s.fit.f[s.fit.support] / s["norm"]) == pytest.approx(s["margin"]),
    ],
    "margin": [
        lambda s: s.fit.status == "optimal" and "allows no slack" in s.shown.text,
        lambda s: s["primal"] == pytest.approx(0.5 / s["margin"] ** 2),
        lambda s: s["support"] <= 3 and s.picking(s.fit.support) and not s.picking(s.fit.support[1:]),
        lambda s: s.fit.status == "not separable",
    ],
    "slack": [
        lambda s: s.fit.slack.max() > 1 and ((s.fit.slack > 0.01) & (s.fit.slack < 1)).any(),
        lambda s: s["hinge"] > s["training_error"] > 0,
        lambda s: s.answer("falls") and not s.answer("rises"),
        lambda s: (
            rising(norm := s.curve("sweep-1"))
            and rising(-s.curve("sweep-3"))
            and norm[-5] == pytest.approx(norm[-1])
            and s.curve("sweep-0")[0] > 2 * s.curve("sweep-0")[-1]
        ),
    ],
    "duality": [
        lambda s: s.shown.facts["Σ αᵢyᵢ"] == "0",
        lambda s: (
            s["dual"] == pytest.approx(s["primal"])
            and all(frame.dual <= frame.primal for frame in s.replay.frames)
        ),
        lambda s: s["free"] > 0 and s["bounded"] > 0 and s["support"] < s["points"],
        lambda s: (
            s["support"] < s["points"] / 2
            and s.picking(np.flatnonzero(s.fit.alpha == 0))
            and not s.picking(s.fit.support[:1])
        ),
        lambda s: s.shown.facts["b, all points"] == s.shown.facts["b, alone"],
    ],
    "smo": [
        lambda s: np.count_nonzero(s.replay.frames[1].alpha) == 2,
        lambda s: (
            abs((step := s.replay.frames[1].step).new_j - step.old_j) < abs(step.unclipped - step.old_j)
        ),
        lambda s: (
            s.replay.converged
            and s.replay.frames[-1].steps > 500
            and not rising([-frame.primal for frame in s.replay.frames])
        ),
    ],
    "kernel-trick": [
        lambda s: min(s.errors(Linear())) > 0.25 and s.answer("falls") and s.after("training_error") == 0,
        lambda s: s["training_error"] == 0 and s["margin"] > 0.2 and "off centre" not in s.shown.text,
        lambda s: s.shown.facts["k(x, z)"] == s.shown.facts["⟨φ(x), φ(z)⟩"],
        lambda s: s.fit.decision(-s.X) == pytest.approx(s.fit.f),
    ],
    "features": [
        lambda s: (
            s["training_error"] == 0
            and max(s.shown.table()[1:-1], key=lambda row: abs(value(row[-1])))[0] == "√2·x₁x₂"
        ),
        lambda s: s.answer("falls"),
        lambda s: max(s[f"{n}.training_error"] for n in (1, 2, 3)) < 0.1,
    ],
    "rbf": [
        lambda s: 20 < s["support"] < s["points"] / 2,
        lambda s: value(s.shown.facts["largest error"]) > 0.1,
        lambda s: (
            s["bayes_error"] < s["true_error"] < 0.11 and s.answer("rises") and s.after("training_error") == 0
        ),
        lambda s: (
            s.curve("sweep-errors", "training")[-1] == 0
            and s.curve("sweep-errors", "cross")[-1] > 3 * s.curve("sweep-errors", "cross").min()
        ),
        lambda s: (
            s.curve("sweep-0")[0] > 0.95 * s["points"]
            and s.errors(RBF(10))[-1] < s["training_error"] < s.errors(RBF(10))[0]
        ),
        lambda s: valley_slants(s.shown.traces("grid")[0]["z"]) and s["true_error"] > 1.5 * s["bayes_error"],
    ],
    "mixture": [
        lambda s: (
            min(s["1.true_error"], s["2.true_error"]) > s["bayes_error"] + 0.08
            and s["2.support"] > s["1.support"]
            and s["2.margin"] > s["1.margin"]
        ),
        lambda s: (
            s["2.true_error"] < s["1.true_error"] < 0.26
            and abs(s.fit.decision(np.array([[30.0, 30]]))[0]) > 1000
        ),
        lambda s: s["true_error"] < s["bayes_error"] + 0.02,
    ],
    "valid-kernels": [
        lambda s: s.shown.facts["positive semi-definite"] == "yes",
        lambda s: (
            s.shown.facts["positive semi-definite"] == "no"
            and value(s.shown.facts["aᵀKa"]) < 0
            and s.fit.margin is None
        ),
        lambda s: (
            s.shown.facts["from all"] == "0" and 50 < value(s.shown.facts["share of the spectrum"]) < 100
        ),
        lambda s: (
            "convex mixture" in s.shown.text and s.fit.kernel == parse_kernel("0.3*linear + 0.7*rbf(2)")
        ),
        lambda s: s.answer("falls") and s.after("training_error") == 0,
    ],
    "strings": [
        lambda s: s.shown.table(1)[1:] == [["ca", "cat · car", f"{0.4**4:.3g}"]],
        lambda s: (
            s.shown.facts["predicted class"] == "ing-word"
            and s.shown.traces("string-matrix")[0]["z"][3][4] > 0.15
        ),
        lambda s: (
            s.scene.strings.normalised
            and s.shown.facts["predicted class"] == "motif"
            and s.shown.facts["errors"] == "0.0%"
        ),
    ],
    "memory": [
        lambda s: s.shown.facts["features n = d(d + 1)/2"] == "5,050",
        lambda s: s.shown.table()[1][1] == "m·n = ∞" and s["support"] < s["points"] / 2,
    ],
}
STEPS = [(name, n) for name, lesson in built_in().items() for n in range(len(lesson.steps))]


@pytest.mark.parametrize(("name", "n"), STEPS)
def test_a_step_shows_what_it_claims(name, n):
    step = built_in()[name].steps[n]
    assert CLAIMS[name][n](Facts(step))
    assert not np.isnan(
        [measure(name, step.scene) for name in PLACEHOLDER.findall(step.text + step.task)]
    ).any()
    assert "{{" not in filled_in(step.text + step.task, step.scene)


@pytest.mark.parametrize(("name", "n"), STEPS)
def test_a_step_runs_on_the_users_own_data(name, n):
    step, own = built_in()[name].steps[n], drawn("checkerboard", size=14, classes=("a", "b"), source=None)
    scene = step.scene_on(own)
    assert (scene.points, scene.classes, scene.panels) == (own.points, own.classes, step.scene.panels)
    assert "{{" not in filled_in(step.text, scene)


def test_a_sentence_with_a_number_that_does_not_exist_is_left_out():
    text = "It has {{points}} points. Its true error is {{true_error}}. Go on."
    assert filled_in(text, drawn(source=None)) == "It has 60 points. Go on."
