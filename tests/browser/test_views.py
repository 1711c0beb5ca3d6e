import time

import numpy as np
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from core.analysis.model_selection import cross_validate
from tests.browser.formulas import assert_typeset, symbols_in
from tests.explorer.scenes import drawn, fit_of, placed, value

RINGS = drawn("rings", "quadratic", size=30)
LINEAR = drawn("overlapping", "linear", 1, size=30)


def test_off_centre_data_is_explained_with_two_ways_out(page):
    page.open(
        RINGS.with_changes(
            points=RINGS.points.model_dump() | {"x": [x + 3 for x in RINGS.points.x]}, view="lift"
        )
    )
    assert "treats x and −x alike" in page.text() and page.statistics()["training error"] != "0.0%"
    assert page.press("Use (1 + ⟨x, z⟩)²").statistics()["training error"] == "0.0%"
    assert page.act("undo").press("Centre the data", ".remark").statistics()["training error"] in (
        "0.0%",
        "3.3%",
    )
    assert np.mean(page.scene["points"]["x"]) == pytest.approx(0)


def test_primal_and_dual_follow_the_points_and_the_hard_margin(page):
    page.open(placed([[-1, 0, -1], [1, 0, 1]], C=0.25, window={"x": [-3, 3], "y": [-2, 2]})).act(
        "view", "duality"
    )
    assert [page.facts()[name] for name in ("½‖w‖²", "C·Σξ", "primal value", "dual value")] == [
        "0.125",
        "0.25",
        "0.375",
        "0.375",
    ]
    red, green, blue = min((page.colour(1.5, dy) for dy in (-0.01, 0, 0.01)), key=lambda colour: colour[0])
    assert green > blue > red  # the slack's segment
    page.type(page.parameter("C"), "inf").drag((1, 0), (2, 0))
    assert value(page.facts()["M = 1/‖w‖"]) == pytest.approx(1.5, abs=0.02) and "C·Σξ" not in page.facts()
    assert symbols_in(page, "#pane") & {"ξ", "α"} == {"α"}


def test_the_account_sorts_and_is_linked_both_ways(page):
    page.open(LINEAR).act("view", "account").press("y·f")
    assert int(page.table()[1][0]) - 1 == (fit_of(LINEAR, 0).f * LINEAR.points.signs).argmin()
    row = page.all("#pane tbody tr")[2]
    index = int(row.get_attribute("data-point"))
    assert page.click(row).scene["selected"] == [index] and page.marked() == [index]
    far = int((fit_of(LINEAR, 0).f * LINEAR.points.signs).argmax())
    assert page.tap(*LINEAR.points.X[far]).find("tr.selected").get_attribute("data-point") == str(far)
    facts = page.press("Fit the support vectors alone").facts()
    support = page.panel("support")
    assert (
        facts["b, alone"] == facts["b, all points"]
        and page.statistics()["support vectors"] == f"{support} of {support}"
    )


def test_a_line_dragged_by_hand_can_match_the_machine(page):
    page.open(placed([[-1, -1, -1], [1, 1, 1]], window={"x": [-3, 3], "y": [-2, 2]})).act("view", "challenge")
    assert page.panel("support") == "0" and value(page.table()[-1][1]) > 5
    page.drag((0, 0.6), (-1, 1)).drag((0.212, 0.212), (0.99, 0.99))
    assert value(page.table()[-1][1]) == pytest.approx(0.25, abs=0.02) and page.table()[-1][2] == "0.25"
    assert page.press("Show the machine's answer").panel("support") == "2"


def test_the_probe_goes_where_the_plane_is_clicked(page):
    scene = drawn()
    page.open(scene).act("view", "probe").tap(-0.5, 0)
    f = fit_of(scene, 0).decision(np.array([page.scene["options"]["probe"]]))[0]
    assert page.panel("points") == "60" and value(page.facts()["f(x)"]) == pytest.approx(f, rel=1e-3)
    assert sum(page.traces("bars")[0]["x"]) == pytest.approx(f - fit_of(scene, 0).b)
    assert page.type("x₁", "1.25").scene["options"]["probe"][0] == 1.25


def test_the_replay_steps_plays_pauses_and_scrubs(page):
    page.open(LINEAR).act("view", "replay")
    assert page.panel("support") == "2" and page.press("Step").facts()["step"].startswith("2 of")
    lines = {line.split(" = ")[0]: [value(v) for v in cell.split(",  ")] for line, cell in page.table()[1:]}
    (low, high), (wish,) = lines["L"], lines["αⱼ + yⱼ(Eᵢ − Eⱼ)/η"]
    assert lines["new αⱼ: that, clipped to [L, H]"] == [min(max(wish, low), high)] and lines["η"][0] > 0
    page.find(".play").click()
    page.until(lambda: int(page.facts()["step"].split()[0]) >= 4)
    paused = page.click(".play").facts()
    assert value(paused["dual"]) < value(paused["primal"])
    page.control("Frame").send_keys(Keys.END)
    end = page.settle().facts()
    assert end["step"] != paused["step"] and value(end["dual"]) == pytest.approx(
        value(end["primal"]), rel=1e-4
    )
    assert page.panel("support") == str(len(fit_of(LINEAR, 0).support))


def test_a_sweeps_pictures_and_curves_set_the_panel(page):
    page.open(drawn()).act("view", "sweep").click(page.all(".thumbnail")[1])
    assert page.parameter("C").get_property("value") == "0.01"
    page.press("Along γ")
    training = page.traces("sweep-errors")[0]
    page.click_in_chart("sweep-errors", 30, training["y"][training["x"].index(30)])
    assert page.parameter("γ").get_property("value") == "30"


def test_the_map_fills_in_restarts_after_an_edit_and_sets_the_panel(page, monkeypatch):
    monkeypatch.setattr("explorer.views.tuning.incremental_jobs.SECONDS_PER_REQUEST", 0.001)

    def slow_until_the_edit(X, *rest):
        time.sleep(1 if len(X) == 80 else 0.05)
        return cross_validate(X, *rest)

    monkeypatch.setattr("explorer.views.tuning.grid_search.cross_validate", slow_until_the_edit)
    page.open(drawn(size=80))
    page.js("window.seen = [];"
            "new MutationObserver(() => seen.push(document.querySelector('progress')?.value))"
            ".observe(document.getElementById('pane'), "
            "{subtree: true, childList: true, attributes: true})")  # fmt: skip
    page.act("view", "sweep").find("#pane").find_element(By.XPATH, ".//button[.='C–γ map']").click()
    page.until(lambda: page.js("return seen.some(done => done >= 3)"))
    page.tap(0, -1)
    steps = [done for done in page.js("return seen") if done]
    assert steps != sorted(steps) and not page.all("progress")
    page.click_in_chart("grid", 2, 1)
    assert [page.parameter(name).get_property("value") for name in "γC"] == ["100", "10"]
    page.open(drawn(size=6, view="grid")).shows("the smaller class has 3")


def test_the_truth_shows_overfitting_and_notices_edits(page):
    page.open(drawn("ripley", "rbf(gamma=1000)", size=100)).act("view", "truth")
    facts = page.facts()
    assert facts["training error"] == "0.0%" and value(facts["true error"]) > 2 * value(facts["Bayes error"])
    assert [row[1:3] for row in page.table()[1:]] == [["50", "0"], ["0", "50"]] and page.traces("roc")
    page.tap(0, 0).shows("refer to the generator")


def test_the_gram_matrix_marks_pairs_and_shades_by_the_kernel(page):
    scene = drawn(size=12)
    page.open(scene).act("view", "gram").hover_in_chart("gram", 1, 8)
    assert page.marked() == [2, 5] and page.facts()["positive semi-definite"] == "yes"
    red, green, blue = page.tap(*scene.points.X[5]).colour(*(scene.points.X[5] - 0.15))
    assert blue > red > green + 15
    page.open(drawn(kernel="sigmoid", view="gram"))
    assert page.facts()["positive semi-definite"] == "no" and value(page.facts()["aᵀKa"]) < 0


def test_the_spectral_map_keeps_its_axes_across_edits(page):
    page.open(drawn(size=30)).act("view", "spectral").shows("only a projection")
    places = (
        "viewer.source.subject().points.filter(({id}) => id < 30).sort((a, b) => a.id - b.id).map(p => p.at)"
    )
    before, after = np.array(page.in_3d(places)), np.array(page.tap(0.2, -0.9).in_3d(places))
    assert ((before * after).sum(axis=0) > 0).all() and (before != after).any()


def test_explicit_features_of_two_clicked_points(page):
    page.open(drawn(size=10)).act("view", "features").press("Use (1 + ⟨x, z⟩)²")
    x, z = drawn(size=10).points.X[[4, 7]]
    facts = page.tap(*x).tap(*z).facts()
    assert value(facts["k(x, z)"]) == pytest.approx((1 + x @ z) ** 2, rel=1e-3) and len(page.table()) == 8
    place = page.choose("Axis 1", "√2·x₂").in_3d("viewer.source.subject().points.find(({id}) => id === 4).at")
    assert place[0] == pytest.approx(2**0.5 * x[1])


def test_taylor_terms_converge_as_the_slider_adds_them(page):
    page.open().act("view", "taylor")
    assert value(page.facts()["largest error"]) > 0.1
    page.control("Terms").send_keys(Keys.END)
    assert value(page.settle().facts()["largest error"]) < 1e-10


def test_kernels_are_built_by_the_five_rules_or_typed(page):
    page.open(drawn()).act("view", "builder")
    for rule in ("Matrix", "Map the inputs", "Multiply", "Scale", "Mix"):
        page.press(rule).press("Apply this rule")
    assert (
        page.scene["panels"][0]["kernel"]
        == "0.5*(2*(mapped(bilinear([[2, 1], [1, 1]]), polar) * linear)) + 0.5*linear"
    )
    assert page.panel("status") == "optimal" and "convex mixture" in page.table()[-1][1]
    page.press("Scale").type("a", "-1").shows("negative multiple of a kernel")
    page.press("Matrix").type("A₂₂", "0").shows("must be positive definite")
    page.type("This panel's kernel, as text", "linear - rbf").shows("negative multiple")
    page.type("This panel's kernel, as text", "rbf(5)")
    assert page.text(".formula").endswith("exp(−5 ‖x − z‖²)".replace("5 ", "5\u2009"))
    assert_typeset(page, "#pane .block > .prose", r"$k(x, z) = \exp(-5\,\lVert x - z\rVert^{2})$")


def test_the_memory_table_follows_its_sliders(page):
    page.open().act("view", "memory").control("Input size d").send_keys(Keys.HOME)
    assert page.settle().table()[1] == ["primal", "m·n = 1,000", "n + 1 = 2"]
    assert page.press("RBF").table()[1][1] == "m·n = ∞"


def test_strings_are_typed_compared_classified_and_kept_in_links(page):
    page.open().act("view", "strings")
    assert page.table()[1][:4] == ["cat", "λ²", "λ³", "λ²"] and [
        mark.text for mark in page.all("mark")
    ] == list("caca")
    assert page.type("New string", "bart", enter=False).facts()["predicted class"] == "b-word"
    page.press("Eight words").press("t-SNE").click_in_chart("string-matrix", 4, 3)
    assert value(page.facts()["k(s, t)"]) == pytest.approx(0.17, abs=0.005)
    lines = "One string per line, then a comma and its class"
    page.type(lines, "ñu, a\nñandú, b", enter=False).keys(Keys.ENTER, "x").shows("Line 3 has no class")
    page.control("Length q").send_keys(Keys.ARROW_LEFT)
    strings = page.settle().scene["strings"]
    assert (strings["texts"], strings["q"]) == (["ñu", "ñandú"], 1)
    link = page.act("link").find(".message input").get_property("value")
    assert (
        page.open(link=link[link.index("#") :]).control(lines).get_property("value") == "ñu, a\nñandú, b\nx"
    )


def test_strings_load_from_a_file_and_a_huge_matrix_stops_early(page, tmp_path, monkeypatch):
    (tmp_path / "words.tsv").write_text(
        "".join(f"{word * 900}\t{len(word)}\n" for word in ("ab", "ba", "abc", "cab"))
    )
    page.open(placed([], view="strings"))
    monkeypatch.setattr("explorer.views.strings.classifier.FULL_SECONDS", 0)
    page.upload(tmp_path / "words.tsv").shows("Stopped early")
    monkeypatch.setattr("explorer.views.strings.classifier.FULL_SECONDS", 20)
    assert page.press("Go on").facts()["support strings"].endswith("of 4")
