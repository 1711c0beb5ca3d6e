import numpy as np
import pytest

from tests.explorer.scenes import drawn, fit_of, placed, value
from tests.explorer.views.peer import LINEAR, close, svc, vector
from tests.explorer.views.shown import Shown


def test_primal_and_dual():
    peer, facts = svc(LINEAR, kernel="linear"), Shown(LINEAR, "duality").facts
    w, b, alpha = peer.coef_[0], peer.intercept_[0], np.abs(peer.dual_coef_).sum()
    slack, norm = np.maximum(0, 1 - LINEAR.points.signs * (LINEAR.points.X @ w + b)).sum(), np.linalg.norm(w)
    expected = {"½‖w‖²": norm**2 / 2, "C·Σξ": slack, "primal value": norm**2 / 2 + slack, "Σα": alpha}
    expected |= {
        "dual value": alpha - norm**2 / 2,
        "relative gap": 0,
        "Σ αᵢyᵢ": 0,
        "b": b,
        "largest KKT violation": 0,
    }
    expected |= {"M = 1/‖w‖": 1 / norm, "u₀ = b/‖w‖": b / norm, "⟨w, φ(xᵢ)⟩": value(facts["yᵢ"]) - b}
    assert [name for name in expected if not close(facts[name], expected[name])] == []
    assert vector(facts["w = Σ αᵢyᵢφ(xᵢ)"]) == pytest.approx(w, rel=1e-3)
    assert vector(facts["u = w/‖w‖"]) == pytest.approx(w / norm, rel=1e-3)


def test_the_hard_margin_has_no_slack_and_no_mu():
    scene = drawn("separable", "linear", "inf")
    shown = Shown(scene, "duality")
    assert "\\xi" not in shown.text and "\\mu" not in shown.text and "C·Σξ" not in shown.facts
    assert not {"ξ", "μ"} & set(Shown(scene, "account").table()[0])


def test_without_a_free_support_vector_the_interval_is_shown():
    scene = placed([[0, 0, -1], [1, 0, -1], [3, 0, 1], [6, 0, 1]], C=0.01)
    assert Shown(scene, "duality").facts["interval"] == "[−1, 0.52]"


@pytest.mark.parametrize(
    ("generator", "C"), [("overlapping", 0.1), ("overlapping", 100), ("separable", "inf")]
)
def test_in_the_figure_no_primal_value_is_below_a_dual_one_and_they_meet_at_the_answer(generator, C):
    scene = drawn(generator, "linear", C)
    primal, dual = Shown(scene, "duality").traces("meeting")[:2]
    best = fit_of(scene).dual
    assert min(v for v in primal["y"] if v is not None) == pytest.approx(best, rel=1e-6)
    assert primal["y"][primal["x"].index(1)] == pytest.approx(best, rel=1e-6)
    assert best * (1 - 1e-3) < max(dual["y"]) <= best * (1 + 1e-9)
    assert (primal["y"][0] is None) == (C == "inf")


def test_a_large_C_does_not_put_a_price_on_rounding():
    scene = drawn("overlapping", "poly(degree=10, gamma=10, coef0=1)", 1e6, size=200)
    assert fit_of(scene).slack.max() > 1e-10 and Shown(scene, "duality").facts["C·Σξ"] == "0"
