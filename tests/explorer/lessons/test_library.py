"""What each built-in step claims about its scenes, and the answer to each question."""

import re
from importlib.resources import files

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from core.analysis.hulls import closest_points
from core.analysis.probability import calibrate, fit_platt_sigmoid
from core.analysis.replay import Replay
from core.formulations.c_svm import fit
from core.kernels import RBF, Linear, Subsequence, parse_kernel
from core.models.model import Model
from explorer.data.extra_columns import find_extra_columns
from explorer.lessons import built_in, read_lesson, slug
from explorer.lessons.grading import choice_labels, judge, solve_question
from explorer.lessons.live_numbers import PLACEHOLDER, measure
from explorer.lessons.runtime_checks import find_runtime_mistakes
from explorer.plane.all_columns import svm_on_all_columns
from explorer.plane.models import solve_cached
from explorer.scene.protocol.lessons import LessonPosition
from explorer.views.context import Context
from explorer.views.optimisation.replay import current_frame
from tests.explorer.scenes import drawn, fit_of, placed, value
from tests.explorer.views.shown import Shown

near = pytest.approx


class Facts:
    """Of one build."""

    def __init__(self, build):
        self.question, self.scene = build.question, build.scene
        self.X, self.y = build.scene.points.X, build.scene.points.signs

    def __getitem__(self, reference):
        return measure(reference, self.scene)

    @property
    def fit(self):
        return fit_of(self.scene)

    @property
    def shown(self):
        """The whole view, even where the lesson shows only its figure."""
        options = self.scene.options | {f"bare-{self.scene.view}": False}
        return Shown(self.scene.with_changes(options=options), self.scene.view)

    @property
    def votes(self):
        return self.shown.traces("bars")[0]["x"]

    @property
    def replay(self):
        return Replay(Context(self.scene).svm, seconds=30)

    @property
    def smo(self):
        return current_frame(Context(self.scene)).step

    def curve(self, chart, name=""):
        return np.array(self.shown.trace(chart, name)["y"])

    def picking(self, rows):
        return judge(
            self.question, self.scene, self.scene.with_changes(selected=self.scene.points.ids[rows].tolist())
        ).right

    def errors(self, kernel):
        return [fit(self.X, self.y, kernel, C).training_error for C in (1e-3, 1, 1e3, 1e6)]


def rising(values):
    return (np.diff(values) >= -1e-8).all()


def valley(cells):
    """Whether the good cells have lower C where γ is higher."""
    good = np.array(cells) <= np.min(cells) + 2
    return np.corrcoef(*np.nonzero(good))[0, 1] < -0.3


def is_at_the_star(s):
    """Whether the panel has the best setting of the grid search."""
    best = s.shown.after("Use the best").scene.panel
    return (best.parsed_kernel, best.C) == (s.scene.panel.parsed_kernel, s.scene.panel.C)


def is_right_on_all_columns(s, row):
    return not solve_cached(
        svm_on_all_columns(s.scene, 0, find_extra_columns(s.scene))[0]
    ).machine.misclassified[row]


def dual_of(s):
    signed = s.fit.alpha * s.y
    return s.fit.alpha.sum() - signed @ s.X @ s.X.T @ signed / 2


def gain_is_the_parabola(s):
    (step, frames), y = (s.smo, s.replay.frames), s.y
    t, gain = step.new_j - step.old_j, frames[3].dual - frames[2].dual
    return (
        gain == near(s["smo_slope"] * t - step.eta * t**2 / 2)
        and step.eta == near(((s.X[step.i] - s.X[step.j]) ** 2).sum())
        and step.new_i == near(step.old_i - y[step.i] * y[step.j] * t)
    )


def lights_up(s):
    """The letters of the planted motif add more to f than the others."""
    new, shares = s.scene.options["new-string"], np.array(s.shown.traces("string-letters")[0]["z"][-1])
    inside = np.zeros(len(new), bool)
    for found in re.finditer("GAT.TACA|GATT.ACA", new):
        inside[slice(*found.span())] = True
    return inside.sum() == 16 and shares[inside].mean() > 3 * abs(shares[~inside].mean())


def left_ink_means_8(s):
    X = svm_on_all_columns(s.scene, 0, find_extra_columns(s.scene))[0].X
    pixels = SVC(kernel="linear", C=1).fit(
        load_digits().data[is_3_or_8] / 16, load_digits().target[is_3_or_8]
    )
    return len(X) == is_3_or_8.sum() and pixels.coef_.reshape(8, 8)[2:6, 1:4].sum() > 1


is_3_or_8 = np.isin(load_digits().target, (3, 8))

# The first step of these lessons opens with a build on real data. Here are the claims on that build.
OPENINGS = {
    "hyperplane": lambda s: s["training_error"] == 0,
    "margin": lambda s: s["training_error"] == 0,
    "slack": lambda s: fit(s.X, s.y, Linear(), np.inf).status == "not separable",
    "kernel-trick": lambda s: s["training_error"] > 0.08,
    "rbf": lambda s: s["training_error"] < 0.02 and s["test_error"] > 0.1,
}
SUMMARIES = {
    "hyperplane": lambda b: b[0]["training_error"] == 0,
    "margin": lambda b: b[0]["support"] <= 3,
    "slack": lambda b: 0 < b[0]["training_error"] < 0.07,
    "kernel-trick": lambda b: b[0]["training_error"] < 0.045,
    "rbf": lambda b: b[0]["1.test_error"] > 1.5 * b[0]["2.test_error"],
}

# For each step, a claim on the list of its builds, without such an opening one.
CLAIMS = {
    "start": [
        lambda b: b[0]["points"] == 100 and b[0].scene.classes == ("setosa", "versicolor"),
        lambda b: b[0]["training_error"] == 0 and not judge(b[0].question, b[0].scene, b[0].scene).right,
        lambda b: b[0]["margin"] == near(np.abs(b[0].fit.f).min() / b[0]["norm"]),
        lambda b: b[0]["support"] == np.isclose(b[0].y * b[0].fit.f, 1).sum() < 5,
        lambda b: (
            b[1]["training_error"] == 0 < b[1]["margin"] < b[0]["margin"] / 4
            and b[2]["point_yf"] < 0
            and b[2]["margin"] > 0.9 * b[0]["margin"]
        ),
        lambda b: min(b[0].errors(Linear())) > 0.25 and b[3]["training_error"] == 0,
    ],
    "lagrange": [
        lambda b: b[0]["training_error"] == 0,
        lambda b: (
            [*b[0].fit.w, b[0]["b"], b[0]["dual"], b[0]["alpha_sum"]] == near([1, 0, 0, 0.5, 1])
            and b[-1].curve("meeting", "dual") == near((t := np.linspace(0, 2, 81)) - t**2 / 2)
        ),
        lambda b: (
            b[2].fit.w == near(b[2].fit.alpha * b[2].y @ b[2].X)
            and b[3]["positive_sum"] == near(b[3]["negative_sum"])
        ),
        lambda b: b[2]["alpha_sum"] - b[2]["penalty"] == near(dual_of(b[2])) == b[3]["primal"],
        lambda b: b[0]["support"] < 5,
    ],
    "digits-and-messages": [
        lambda b: len(b[3].shown.main_figures) == 1 and left_ink_means_8(b[0]),
        lambda b: "says: spam" in b[2].shown.text,
    ],
    "feature-maps": [
        lambda b: min(b[0].errors(Linear())) > 0.2 and b[3]["training_error"] == 0,
        lambda b: b[0]["training_error"] > 0.25 and b[3]["training_error"] == 0,
        lambda b: (
            b[0]["training_error"] > 0.25
            and b[0].errors(parse_kernel("mapped(linear, [x1, x2, x1^2 + x2^2])"))[2] == 0
        ),
    ],
    "hyperplane": [
        lambda b: b[0]["training_error"] == 0 and b[3]["probe_f"] > 0 > b[4]["probe_f"],
        lambda b: (
            b[1]["probe_distance"]
            == near(np.abs(b[1].fit.w @ [0.9, 1.1] + b[1].fit.b) / np.hypot(*b[1].fit.w))
        ),
    ],
    "margin": [
        lambda b: (
            b[2]["margin"] == near(np.abs(b[2].fit.f).min() / b[2]["norm"])
            and not judge(b[0].question, b[0].scene, b[0].scene).right
        ),
        lambda b: b[4]["norm"] == near(1 / b[4]["margin"]) and b[6]["norm"] > 1.5 * b[5]["norm"],
        lambda b: (
            b[0].picking(b[0].fit.support)
            and not b[0].picking(b[0].fit.support[1:])
            and b[2].fit.w == near(b[1].fit.w)
            and b[3]["margin"] < 0.8 * b[2]["margin"]
        ),
        lambda b: 0 < b[1]["margin"] < b[0]["margin"] / 5 and b[2].fit.status == "not separable",
    ],
    "slack": [
        lambda b: (
            b[2]["objective"] == near(b[2]["penalty"] + b[2]["C"] * b[2]["slack"])
            and b[3]["point_slack"] == 0 < b[4]["point_slack"] < 1 < b[7]["point_slack"]
        ),
        lambda b: (
            b[2]["point_slack"] == near(1 - b[2]["point_yf"]) and b[4]["hinge"] > b[4]["training_error"] > 0
        ),
        lambda b: (
            b[0]["support"] == (b[0].y * b[0].fit.f < 1 + 1e-9).sum() and b[3]["margin"] > b[0]["margin"]
        ),
        lambda b: (
            rising(norm := b[0].curve("sweep-1"))
            and rising(-b[0].curve("sweep-2"))
            and rising(-b[0].curve("sweep-3"))
            and norm[-5] == near(norm[-1]) == b[2]["norm"]
        ),
    ],
    "why-margin": [
        lambda b: (
            0
            < b[3]["perceptron_nearest"]
            < b[3]["logistic_nearest"]
            < b[3]["svm_nearest"]
            == near(b[3]["margin"])
        ),
        lambda b: [len(own.shown.traces("baseline-losses")) for own in b[1:4]] == [2, 3, 4],
        lambda b: b[2]["perceptron_spread"] > 2 * b[2]["logistic_spread"] > 4 * b[2]["svm_spread"],
        lambda b: 0 < b[4]["leave_one_out"] < b[4]["support_share"] == b[4]["support"] / 40,
    ],
    "duality": [
        lambda b: (
            b[0].fit.w == near(b[0].fit.alpha * b[0].y @ b[0].X)
            and b[3]["positive_sum"] == near(b[3]["negative_sum"])
            and b[4].fit.alpha.max() == b[4]["C"]
        ),
        lambda b: (
            b[4]["alpha_sum"] - b[4]["penalty"] == near(dual_of(b[4])) == b[8]["dual"]
            and b[8]["dual"] == near(b[8]["primal"])
            and b[7].scene.view == "duality"
            and b[7].curve("meeting", "dual").max() <= b[7].curve("meeting", "primal").min() + 1e-6
        ),
        lambda b: (
            [set(np.sign((b[0].y * b[0].fit.f - 1).round(9))[b[0].fit.alpha_states == n]) for n in range(3)]
            == [{1}, {0}, {-1}]
            and {row[-3] for row in b[-1].shown.table()[1:]} == {"0", "free", "C"}
        ),
        lambda b: (
            b[0]["support"] < b[0]["points"] / 2
            and b[0].picking(np.flatnonzero(b[0].fit.alpha == 0))
            and not b[0].picking(b[0].fit.support[:1])
            and b[2].shown.facts["b, all points"] == b[2].shown.facts["b, alone"]
        ),
        lambda b: (
            0 < b[2]["point_alpha"] < b[2]["C"] and b[3]["free_y"] - b[3]["free_dot"] == near(b[3]["b"])
        ),
    ],
    "dual-geometry": [
        lambda b: (
            b[3].fit.w == near(b[3]["positive_sum"] * np.diff(ends := closest_points(b[3].fit), axis=0)[0])
            and b[3].fit.decision(ends.mean(axis=0)[None]) == near([0])
            and b[4]["margin"] == near(b[4]["hull_distance"] / 2)
            and b[7]["hull_distance"] > 1.3 * b[6]["hull_distance"]
        ),
        lambda b: (b[3].fit.alpha * b[3].y) @ b[3].X @ [b[3].fit.w[1], -b[3].fit.w[0]] == near(0, abs=1e-9),
        lambda b: (
            b[0]["hand_dual"] == 0
            and b[1]["hand_norm"] < b[1]["norm"] < b[2]["hand_norm"]
            and max(b[1]["hand_dual"], b[2]["hand_dual"]) < b[4]["hand_dual"] == near(b[4]["dual"])
            and b[4]["hand_gap"] == 0
            and b[3].fit.alpha[0] == near(b[3]["point_alpha"])
        ),
    ],
    "smo": [
        lambda b: (
            b[0]["smo_step"] == 3 and gain_is_the_parabola(b[4]) and b[5]["smo_top"] == b[5]["smo_new_j"]
        ),
        lambda b: (
            b[0]["smo_step"] == 4
            and b[0].y[b[0].smo.i] != b[0].y[b[0].smo.j]
            and b[0]["smo_top"] > b[0]["smo_H"] == b[0]["smo_new_j"]
            and b[0]["smo_L"] == near(b[0].smo.old_j - b[0].smo.old_i)
        ),
        lambda b: (
            rising([frame.dual for frame in b[0].replay.frames])
            and not rising([-frame.primal for frame in b[0].replay.frames])
            and 0 < b[1]["smo_primal"] - b[1]["smo_dual"] < 0.01 * b[1]["smo_dual"]
        ),
        lambda b: (
            b[0]["descent_primal"]
            > b[2]["descent_primal"]
            > b[3]["descent_primal"]
            > b[3]["objective"]
            > 0.9 * b[3]["descent_primal"]
        ),
    ],
    "kernel-trick": [
        lambda b: min(b[0].errors(Linear())) > 0.25 and b[4]["training_error"] == 0,
        lambda b: b[3]["margin"] > 0.2 and b[4].shown.facts["the cut"] == "an ellipse",
        lambda b: (
            b[2]["pair_kernel"]
            == near(b[5]["pair_features"])
            == np.dot(*b[2].X[b[2].scene.selected_rows]) ** 2
        ),
        lambda b: (
            b[4]["probe_f"] == near(b[3]["probe_f"])
            and b[4].scene.options["probe"] == [-v for v in b[3].scene.options["probe"]]
        ),
    ],
    "features": [
        lambda b: (
            b[1]["pair_kernel"] == near(b[3]["pair_features"])
            and b[4]["dimension"] == 6
            and b[7]["training_error"] == 0
        ),
        lambda b: b[1]["training_error"] == 0 and b[2]["dimension"] == 45,
        lambda b: max(b[0][f"{n}.training_error"] for n in (1, 2, 3)) < 0.1,
    ],
    "rbf": [
        lambda b: (
            all(own["support"] == own["points"] == 3 for own in b)
            and b[2]["gamma"] > b[0]["gamma"] > b[3]["gamma"]
        ),
        lambda b: b[3]["taylor_error"] > b[4]["taylor_error"] > 0.01 > b[5]["taylor_error"] > 0,
        lambda b: b[0]["bayes_error"] < b[0]["true_error"] < 0.11 and b[1]["training_error"] == 0,
        lambda b: (
            b[0].curve("sweep-errors", "training")[-1] == 0
            and b[0].curve("sweep-errors", "cross")[-1] > 3 * b[0].curve("sweep-errors", "cross").min()
            and b[0]["true_error"] > b[1]["true_error"] < b[2]["true_error"]
        ),
        lambda b: (
            b[0].curve("sweep-0")[0] > 0.95 * b[0]["points"]
            and b[2]["training_error"] < b[0]["training_error"]
        ),
        lambda b: (
            valley(b[0].shown.traces("grid")[0]["z"])
            and b[0]["true_error"] > 1.5 * b[0]["bayes_error"]
            and b[1]["true_error"] < b[1]["bayes_error"] + 0.01
        ),
    ],
    "mixture": [
        lambda b: (
            min(b[0]["1.true_error"], b[0]["2.true_error"]) > b[0]["bayes_error"] + 0.08
            and b[0]["2.support"] > b[0]["1.support"]
        ),
        lambda b: (
            b[0]["2.true_error"] < b[0]["1.true_error"] < 0.26
            and abs(b[0].fit.decision(np.array([[30.0, 30]]))[0]) > 1000
        ),
        lambda b: (
            b[0]["true_error"] < b[0]["bayes_error"] + 0.02
            and SVC(kernel="rbf", gamma=1, C=1).fit(b[1].X, b[1].y).decision_function(b[1].X)
            == near(b[1].fit.f, abs=2e-3)
        ),
    ],
    "valid-kernels": [
        lambda b: b[0]["least_eigenvalue"] >= 0 and b[4]["rank"] == b[4]["dimension"] == 3,
        lambda b: b[0]["least_eigenvalue"] < -1 and b[0].fit.margin is None,
        lambda b: b[2].shown.facts["from all"] == "0" and 0.5 < b[2]["spectral_share"] < 1,
        lambda b: len({str(own.shown.main_figures[0].items[1].figure["data"]) for own in b[:6]}) == 6,
        lambda b: b[1]["training_error"] == 0 < b[0]["training_error"],
    ],
    "strings": [
        lambda b: (
            b[2]["string_kernel"] == near(0.4**4)
            and b[0].shown.traces("string-features")[0]["text"][0][:2] == ["λ²", "λ³"]
        ),
        lambda b: (
            b[0].shown.traces("string-matrix")[0]["z"][3][4]
            > 0.15
            > b[0].shown.traces("string-matrix")[0]["z"][3][5]
        ),
        lambda b: (
            len(b[0].scene.strings.texts) == 60
            and b[0]["string_f"] < 0 < b[1]["string_f"]
            and lights_up(b[1])
        ),
    ],
    "memory": [
        lambda b: (
            b[1]["primal_training"] == 1000 * 5050
            and b[2]["primal_rule"] == 5051
            and b[4]["primal_training"] < b[4]["kernel_training"]
            and b[5]["primal_rule"] > b[5]["kernel_rule"]
        ),
        lambda b: b[0]["slack"] > 0 and b[3]["dimension"] == np.inf and b[3]["support"] < b[3]["points"] / 2,
    ],
    "many-classes": [
        lambda b: [own["points"] for own in b[:5]] == [15, 10, 10, 10, 15] and b[4]["machines"] == 3,
        lambda b: sorted(b[0].votes) == [0, 1, 2] and b[3].votes == b[4].votes == [1, 1, 1],
        lambda b: (b[3].fit.f < 0).all() and b[4]["1.training_error"] == 0 < b[4]["2.training_error"],
        lambda b: (
            (z := np.array(b[0].shown.traces("confusion")[0]["z"]))[0, 2] == z[2, 0] == 0 < z[0, 1] + z[1, 0]
        ),
    ],
    "unbalanced": [
        lambda b: b[1]["training_error"] < 0.1 and b[1]["recall"] < 0.5 and b[1]["precision"] == 1,
        lambda b: b[4]["recall"] > 0.8 and b[4].fit.alpha.max() == 9,
        lambda b: b[0]["point_yf"] < 0 < b[1]["point_yf"] and b[2]["point_yf"] > 1.5,
        lambda b: b[0]["probe_f"] > 0 and 0.6 < b[1]["probe_p"] < 0.9,
    ],
    "nu": [
        lambda b: (
            b[0].fit.f == near(b[2].fit.f, abs=0.01) and b[4]["slack_share"] <= 0.3 <= b[4]["support_share"]
        ),
        lambda b: fit(b[1].X, b[1].y, RBF(0.7), b[1]["C"]).f == near(b[1].fit.f),
        lambda b: (
            b[0]["largest_nu"] == 0.2
            and (b[3].fit.alpha == b[3].fit.bounds)[b[3].y > 0].all()
            and b[6].fit.w_is_zero > b[5].fit.w_is_zero
        ),
    ],
    "regression": [
        lambda b: (
            b[6]["point_slack"] > 0 and b[6]["point_alpha"] == 1 and b[5]["support"] < b[5]["points"] / 2
        ),
        lambda b: b[4]["support"] == 0 and 0 < b[5]["slack_share"] <= 0.3 and 0 < b[5]["epsilon"] < 0.4,
        lambda b: 0 < b[4]["training_error"] <= 0.15,
    ],
    "real-data": [
        lambda b: b[3]["training_error"] > 3 * b[4]["training_error"] and b[0].X[:, 1].max() < 6,
        lambda b: b[5].fit.misclassified[44] and is_right_on_all_columns(b[5], 44),
        lambda b: (
            b[1]["training_error"] < 0.02 < b[5]["cv_error"] < b[1]["cv_error"] / 2 and is_at_the_star(b[5])
        ),
    ],
}


def the(truths):
    """The one choice that holds."""
    (choice,) = (choice for choice, holds in truths.items() if holds)
    return choice


def who_moves(s):
    kept = np.argsort(s.y * s.fit.f)[:-1]
    logistic = [
        LogisticRegression(C=10, tol=1e-12).fit(s.X[rows], s.y[rows]).coef_[0] for rows in (kept, slice(None))
    ]
    svm = fit(s.X[kept], s.y[kept], Linear(), 10).w != near(s.fit.w, abs=1e-9)
    return the({"The SVM's": svm, "Logistic regression's": logistic[0] != near(logistic[1], abs=1e-7)})


def borders_run(s):
    model = Context(s.scene).model

    def minds(axis):
        shuffled = s.X.copy()
        shuffled[:, axis] = shuffled[::-1, axis]
        return (
            model.predict_from_decision(model.decision(shuffled))
            != model.predict_from_decision(model.decision(s.X))
        ).any()

    across, up = minds(0), minds(1)
    return the(
        {"Around the three clouds": across and up, "Straight up": not up, "Straight across": not across}
    )


def luck_of_the_best(s):
    """The setting that is best on half of the test set, there and on the other half."""
    X, y = s.scene.test.X, s.scene.test.signs
    settings = [(RBF(gamma), C) for gamma in np.logspace(-3, 1, 5) for C in np.logspace(-1, 3, 5)]
    wrong = np.array([fit(s.X, s.y, *setting).decision(X) * y <= 0 for setting in settings])
    halves = np.random.default_rng(0).random((200, len(y))) < 0.5
    rows = [(wrong[wrong[:, half].sum(axis=1).argmin()], half) for half in halves]
    bias = np.mean([best[half].mean() - best[~half].mean() for best, half in rows])
    return the({"That error would be too low": bias < 0, "That error would be too high": bias > 0})


def no_kernel(s):
    K1, K2 = RBF(1)(s.X), Linear()(s.X)
    return the(
        {
            name: np.linalg.eigvalsh(K)[0] < -1e-9
            for name, K in {"k₁ + k₂": K1 + K2, "k₁ − k₂": K1 - K2, "k₁²": K1**2}.items()
        }
    )


def cheaper(s, **options):
    scene = s.scene.with_changes(options=s.scene.options | options)
    return (
        "The primal"
        if measure("primal_training", scene) < measure("kernel_training", scene)
        else "The kernel form"
    )


def far_away(s):
    machine = fit_of(s.scene, 1)
    f = machine.decision(np.array([[50.0, 50]]))[0]
    return the({"It tends to 0": f == near(0), "It tends to b": f == near(machine.b)})


def doubled(s):
    machine = fit(s.X / 2, s.y, Linear(), np.inf)  # its w is twice as long
    f = s.X @ machine.w + 2 * machine.b
    return the(
        {
            "Only the values of f": f == near(2 * s.fit.f)
            and f / machine.norm_w == near(s.fit.f / s.fit.norm_w)
        }
    )


def right_test(s):
    wrong = fit(s.X, np.append(-s.y[:1], s.y[1:]), Linear(), 1.0)
    tests = {"f > 0": wrong.f > 0, "y·f > 0": wrong.y * wrong.f > 0, "y + f > 0": wrong.y + wrong.f > 0}
    return the({name: (holds != wrong.misclassified).all() for name, holds in tests.items()})


def reading(s, message):
    return Shown(s.scene.with_changes(options={"message": message}), "words").table()[-1]


def is_flattered(s):
    machine = fit(s.X, s.y, RBF(300), 1e3)
    own = fit_platt_sigmoid(machine.f, s.y, np.ones(len(s.y)))
    return own(np.ones(1)) > 0.98 > calibrate(Model((machine,))).sigmoids[0](np.ones(1))


# The right choice of each step's choices and trends, in order, worked out from the step's builds.
ANSWERS = {
    ("start", 4): lambda b: [
        the(
            {
                "It stays where it is": fit(
                    b[0].X[rows := b[0].fit.support], b[0].y[rows], Linear(), np.inf
                ).w
                == near(b[0].fit.w)
            }
        )
    ],
    ("lagrange", 2): lambda b: [f"{b[0]['alpha_sum']:.6g}"],
    ("lagrange", 3): lambda b: [f"{b[0].fit.alpha[(b[0].y * b[0].fit.f).argmax()]:g}"],
    ("lagrange", 4): lambda b: [
        the(
            {
                "Only inner products": fit(b[0].X[:, ::-1], b[0].y, Linear(), np.inf).alpha
                == near(b[0].fit.alpha)
            }
        )
    ],
    ("digits-and-messages", 1): lambda b: [
        the(
            {
                "Those that are hardest to tell apart": (b[0].y * b[0].fit.f)[b[0].fit.support].max()
                < np.median(b[0].y * b[0].fit.f)
            }
        )
    ],
    ("digits-and-messages", 2): lambda b: [
        the({"It stays the same": reading(b[2], "free prize") == reading(b[2], "prize free")})
    ],
    ("feature-maps", 1): lambda b: [
        the(
            {
                name: fit(b[0].X[:, :1] ** power, b[0].y, Linear(), 1e3).training_error == 0
                for name, power in {"2x₁": 1, "x₁²": 2, "x₁³": 3}.items()
            }
        )
    ],
    ("feature-maps", 2): lambda b: ["It falls"],
    ("real-data", 1): lambda b: [borders_run(b[1])],
    ("real-data", 2): lambda b: [
        the({"It makes fewer than half the errors": b[2]["all_cv_error"] < b[2]["cv_error"] / 2})
    ],
    ("real-data", 3): lambda b: [luck_of_the_best(b[2])],
    ("hyperplane", 1): lambda b: [right_test(b[0])],
    ("hyperplane", 2): lambda b: [doubled(b[0])],
    ("slack", 1): lambda b: [the({"ξ > 1": ((b[0].fit.slack > 1) == b[0].fit.misclassified).all()})],
    ("slack", 3): lambda b: ["It falls", "It rises"],
    ("why-margin", 2): lambda b: [who_moves(b[0])],
    ("duality", 3): lambda b: [the({"C": set(b[0].fit.alpha[b[0].fit.misclassified]) == {b[0]["C"]}})],
    ("dual-geometry", 2): lambda b: [
        the({"The upper": b[5].fit.alpha[5] > b[5].fit.alpha[6] > 0 and b[5].X[5, 1] > b[5].X[6, 1]})
    ],
    ("smo", 1): lambda b: [
        the(
            {
                "Σαy would not stay 0": all(
                    frame.alpha @ b[0].y == near(0, abs=1e-12) for frame in b[0].replay.frames
                )
            }
        )
    ],
    ("smo", 3): lambda b: ["It rises"],
    ("kernel-trick", 1): lambda b: ["It falls"],
    ("features", 1): lambda b: [
        the(
            {
                name: fit(column[:, None], b[0].y, Linear(), 1e3).training_error == 0
                for name, column in {
                    "x₁": b[0].X[:, 0],
                    "x₁²": b[0].X[:, 0] ** 2,
                    "x₁x₂": b[0].X.prod(axis=1),
                }.items()
            }
        )
    ],
    ("features", 2): lambda b: ["It falls"],
    ("rbf", 3): lambda b: ["It rises"],
    ("rbf", 5): lambda b: ["It rises"],
    ("mixture", 1): lambda b: [
        the(
            {
                "The large C": b[0]["1.margin"] > b[0]["2.margin"],
                "The small C": b[0]["2.margin"] > b[0]["1.margin"],
            }
        )
    ],
    ("mixture", 2): lambda b: [far_away(b[0])],
    ("valid-kernels", 4): lambda b: [no_kernel(b[0])],
    ("valid-kernels", 5): lambda b: ["It falls"],
    ("strings", 1): lambda b: [f"{Subsequence(2, 0.4)(['cat'], ['bar'])[0, 0]:g}"],
    ("strings", 2): lambda b: ["With the ing-words" if b[3]["string_f"] > 0 else "With the others"],
    ("memory", 1): lambda b: [
        cheaper(b[3], **{"memory-m": 6}),
        cheaper(b[6], **{"memory-kernel": "rbf", "memory-m": 7}),
    ],
    ("many-classes", 1): lambda b: [f"{measure('machines', drawn('ten')):g}"],
    ("many-classes", 2): lambda b: [the({"Yes, one vote each": b[3].votes == [1, 1, 1]})],
    ("many-classes", 3): lambda b: [
        the(
            {
                name: fit(b[0].X, 2.0 * (b[0].scene.points.targets == n) - 1, Linear(), 1e3).training_error
                > 0.2
                for n, name in enumerate(["A, the circles", "B, the diamonds", "C, the squares"])
            }
        )
    ],
    ("unbalanced", 1): lambda b: [f"{np.mean(b[0].y > 0):.0%}"],
    ("unbalanced", 2): lambda b: ["It falls"],
    ("unbalanced", 3): lambda b: ["It stays"],
    ("unbalanced", 4): lambda b: [the({"One that has not seen it": is_flattered(b[0])})],
    ("nu", 1): lambda b: ["It rises"],
    ("nu", 2): lambda b: ["It falls"],
    ("regression", 1): lambda b: ["It stays"],
    ("regression", 2): lambda b: ["It falls"],
    ("regression", 3): lambda b: [the({"None": b[6]["training_error"] == 0})],
}
STEPS = [(name, n) for name, lesson in built_in().items() for n in range(1, len(lesson.steps) + 1)]


def builds_of(name, number):
    return built_in()[name].steps[number - 1].builds


def facts_of(name, number):
    first = 1 if number == 1 and name in OPENINGS else 0
    return list(map(Facts, builds_of(name, number)[first:]))


def texts_of(build):
    question, line = build.question, build.line
    asked = [question.text, question.because] if question else []
    return " ".join(
        [build.text, build.say or "", *asked, *([line.formula, line.why, line.value] if line else [])]
    )


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_a_step_shows_what_it_claims_and_has_all_its_numbers(name, number):
    assert [*CLAIMS[name], SUMMARIES.get(name)][number - 1](facts_of(name, number))
    if number == 1 and name in OPENINGS:
        assert OPENINGS[name](Facts(builds_of(name, 1)[0]))
    for build in builds_of(name, number):
        assert not np.isnan([measure(own, build.scene) for own in PLACEHOLDER.findall(texts_of(build))]).any()


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_the_answers_are_those_of_the_fit(name, number):
    builds = builds_of(name, number)
    asking = [build for build in builds if build.asks and choice_labels(build.question)]
    marked = [choice_labels(own.question)[solve_question(own.question, own.scene).choice] for own in asking]
    assert marked == ANSWERS.get((name, number), lambda b: [])(facts_of(name, number))
    for build in (build for build in builds if build.asks and build.question.kind == "number"):
        shown = solve_question(build.question, build.scene).sentence.rpartition(" is ")[2][:-1]
        assert judge(build.question, build.scene, build.scene, shown).right
        assert not judge(build.question, build.scene, build.scene, str(1.3 * value(shown))).right


@pytest.mark.parametrize("name", built_in())
def test_a_lesson_has_two_questions_a_reason_for_each_step_of_a_derivation_and_words_for_any_screen(name):
    (path,) = (own for own in (files("explorer.lessons") / "library").iterdir() if slug(own) == name)
    lesson = read_lesson(path)
    builds = [build for step in lesson.steps for build in step.builds]
    assert [*lesson.warnings, *find_runtime_mistakes(lesson)] == [] and sum(
        build.asks for build in builds
    ) >= 2
    assert all(build.line.why or build.say for build in builds if build.line)
    assert all(build.question.hint and build.question.because for build in builds if build.asks)
    words = " ".join([*map(texts_of, builds), *(step.task for step in lesson.steps)])
    assert not re.findall(r"click|\btap\b|on the (?:left|right)|wheel|hover|scroll", words, re.I)


def test_nothing_is_shown_before_it_is_introduced():
    first = {}
    for name, number in (step for step in STEPS if step[0] != "start"):
        for build in builds_of(name, number):
            assert not build.readout
            for layer in (layer for panel in build.scene.panels for layer in panel.layers):
                first.setdefault(layer, (name, number))
    assert [first[layer] for layer in ("w", "margins", "support", "slack", "labels")] == [
        ("hyperplane", 2), ("margin", 1), ("margin", 3), ("slack", 1), ("lagrange", 3),
    ]  # fmt: skip
    assert builds_of("hyperplane", 1)[0].scene.panel.layers == ("points",)
    assert builds_of("kernel-trick", 2)[0].scene.options["lift-step"] == "plane"


RELEASED = {
    "hyperplane": ["A line that decides", "How far from the line?"],
    "margin": [
        "Which line is best?",
        "A wide margin is a short vector",
        "The support vectors",
        "When no line works",
    ],
    "slack": [
        "The soft margin",
        "Slack is the hinge loss",
        "What C does",
        "All values of C at once",
    ],
    "duality": [
        "The Lagrangian of the soft margin",
        "The dual is a lower bound",
        "Three kinds of points",
        "Most points do not matter",
        "Back to the classifier",
    ],
    "smo": ["Two multipliers at a time", "Staying between 0 and C", "When to stop"],
    "kernel-trick": ["When no line works", "Lift the plane", "The trick", "Predicting without features"],
    "features": ["Six features from one formula", "More features, more shapes", "Three popular kernels"],
    "rbf": [
        "A sum of bumps",
        "Infinitely many features",
        "Overfitting",
        "Choosing γ",
        "Choosing C",
        "Both at once",
    ],
    "mixture": ["Two lines", "Two curves", "Close to the best possible"],
    "valid-kernels": [
        "What makes a kernel",
        "A kernel that is not valid",
        "Every valid kernel has features",
        "New kernels from old",
        "Put what you know into the kernel",
    ],
    "strings": ["Features of a word", "Without listing the features", "Finding a pattern in DNA"],
    "memory": ["What each form must store", "The SVM in four sentences"],
    "why-margin": [
        "Three lines",
        "Three losses",
        "How much the lines vary",
        "Few support vectors, few errors",
    ],
    "dual-geometry": ["The closest points of the hulls", "Multipliers as forces", "Setting α by hand"],
    "many-classes": [
        "One machine for each pair",
        "When the votes tie",
        "One against the rest",
        "Which classes get confused?",
    ],
    "unbalanced": [
        "A rare class",
        "A cost for each class",
        "A cost for each point",
        "From f to a probability",
    ],
    "nu": ["A parameter that counts points", "The same classifiers as with C", "The range of ν"],
    "regression": ["A tube in place of a margin", "Curves, and the width of the tube", "One class"],
    "real-data": ["One column can dominate the kernel", "More than two columns", "Tune without the test set"],
}


def test_each_released_link_opens_the_same_topic():
    for name, titles in RELEASED.items():
        assert [step.title for step in built_in()[name].steps[: len(titles)]] == titles


@pytest.mark.parametrize(
    "own",
    [drawn("checkerboard", size=14, source=None), placed([[0, 0, 1]]), placed([])],
    ids=["odd", "one class", "none"],
)
@pytest.mark.parametrize(("name", "number"), STEPS)
def test_a_step_runs_on_the_users_own_data(name, number, own):
    for build in builds_of(name, number):
        scene = build.scene_with_data(own)
        assert (scene.points, scene.panels) == (own.points, build.scene.panels)
    card = Shown(scene, LessonPosition(name=name, step=number, build=30, own=True))
    assert not card.problems and "On your data" in card.text and "{{" not in card.text
