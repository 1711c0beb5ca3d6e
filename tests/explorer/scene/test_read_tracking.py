"""The page asks again only when a part that was read changes, so no other part may bear on an answer."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.data.generated_points import generate_scene
from explorer.scene.panel import Panel
from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import Note
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.read_tracking import track_reads
from explorer.scene.scene import Scene
from explorer.views import VIEWS
from tests.explorer.page import Page, frame_of
from tests.explorer.scene.test_formats import as_json
from tests.explorer.scenes import drawn, kernel_for, renumbered, weighted
from tests.explorer.views.shown import Shown

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))]
OPTIONS = {
    "probe": [0.3, 0.1], "votes": False, "support-alone": True, "replay-frame": 2, "hand-reveal": True,
    "hand-margin": 0.2, "folds": "2", "lift": 0.5, "account-sort": "ξ", "judged-on": "training",
    "taylor-terms": 5, "memory-kernel": "rbf", "build-rule": "scale", "new-string": "art",
    "baselines-shown": "logistic", "baselines-figure": "wobble", "alpha-1": 0.2, "alpha-2": 0.3,
}  # fmt: skip


def two_scenes(view, seed):
    """They differ in every part, and any mixture of their parts is a scene too."""
    rng, scenes = np.random.default_rng(seed), []
    kernel = kernel_for(view)
    size = 4 if view == "multipliers" else 12
    for n, generator in enumerate(["rings", "moons"]):
        panels = [
            {"kernel": text, "C": round(rng.uniform(0.5, 5), 3), "layers": ["points"] * n}
            | {"ghost": {"x": [0, n], "y": [0, 1]}}
            for text in [[kernel, kernel], ["rbf(gamma=2)", "poly(degree=2)"]][n]
        ]
        scenes.append(
            weighted(generate_scene(generator, size=size, seed=seed), rng.uniform(0.5, 2, size)).with_changes(
                test=renumbered(generate_scene(generator, size=6, seed=seed + 9), range(20, 26)).points,
                next_id=30 + n,
                classes=[f"a{n}", f"b{n}"],
                axes=[f"x{n}", f"y{n}"],
                equal_axes=bool(n),
                split={"share": 0.2 + n / 10, "seed": n},
                panels=panels,
                active=(seed + n) % 2,
                selected=[2 + n],
                view=[view, "help"][n],
                options=OPTIONS if (seed + n) % 2 else {},
                strings={"q": 2 - n},
            )
        )
    return scenes


def with_unread_parts_of(other, scene, reads):
    own, theirs = as_json(scene), as_json(other)

    def part(path, mine, new):
        return mine if any(path[:n] in reads for n in range(len(path) + 1)) else new

    mixed = {name: part((name,), own[name], theirs[name]) for name in own}
    mixed["options"] = {
        name: value
        for name in OPTIONS
        if (value := part(("options", name), scene.options.get(name), other.options.get(name))) is not None
    }
    mixed["panels"] = [
        {name: part(("panels", n, name), panel[name], theirs["panels"][n][name]) for name in panel}
        for n, panel in enumerate(own["panels"])
    ] + part(("panels", "length"), [], [{}])
    mixed = Scene.model_validate(mixed)
    assert mixed != scene
    return mixed


def check(answer, scene, other):
    before = answer(scene)
    after = answer(with_unread_parts_of(other, scene, set(before.reads)))
    assert after.model_dump_json(exclude={"reads"}) == before.model_dump_json(exclude={"reads"}), "it differs"
    assert set(after.reads) == set(before.reads)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("view", VIEWS)
def test_a_view_depends_only_on_what_it_has_read(view, seed):
    check(lambda scene: Shown(scene, view).reply, *two_scenes(view, seed))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("panel", [0, 1])
@pytest.mark.parametrize("view", [None, *(name for name, view in VIEWS.items() if view.overlay)])
def test_a_frame_depends_only_on_what_it_has_read(view, panel, seed):
    check(lambda scene: frame_of(scene, panel), *two_scenes(view, seed))


@pytest.mark.parametrize(
    "place", [LessonPosition(name="slack", step=3), LessonPosition(name="why-margin", step=1)], ids=str
)
def test_a_lessons_card_depends_only_on_what_it_has_read(place):
    check(lambda scene: Shown(scene, place).reply, *two_scenes(None, 0))


def test_a_view_that_reads_behind_the_trackers_back_fails_the_check(monkeypatch):
    def peek(context):
        yield Note(text=context.scene._original.axes[0])

    monkeypatch.setitem(VIEWS, "help", replace(VIEWS["help"], render=peek))
    with pytest.raises(AssertionError, match="it differs"):
        check(lambda scene: Shown(scene, "help").reply, *two_scenes(None, 0))


@pytest.mark.parametrize("view", ["sweep", "grid", "replay", "strings"])
def test_an_answer_from_a_cache_reads_all_that_computing_it_read(view):
    scene, _ = two_scenes(view, 100 + len(view))
    computed = Page().ask(routes.VIEW, scene=scene, subject=view)
    Shown(scene, view)
    assert set(computed.reads) <= set(Shown(scene, view).reply.reads)


@pytest.mark.parametrize("view", [name for name, view in VIEWS.items() if view.group])
def test_a_view_reads_neither_the_window_nor_another_panel(view):
    reads = Shown(two_scenes(view, 0)[0], view).reply.reads
    assert reads and not {(), ("window",), ("options",), ("panels",)} & set(reads)
    compares = view == "truth"  # which overlays the panels' ROC curves
    assert bool([path for path in reads if path[:2] == ("panels", 1)]) == compares


def test_a_frame_reads_its_own_panel_and_no_other():
    reads = set(frame_of(two_scenes(None, 0)[0], 1).reads)
    assert {("points",), ("panels", 1, "C"), ("panels", 1, "kernel")} <= reads
    assert not {(), ("window",), ("selected",), ("strings",), ("panels", 0, "C")} & reads


def test_properties_count_as_what_they_read_and_a_copy_as_everything():
    scene, reads = track_reads(drawn().with_changes(panels=[Panel(), Panel(C=3)], active=1))
    assert scene.panel.cost == 3 and scene.stored_option("absent") is None
    assert reads == {("active",), ("panels", "length"), ("panels", 1, "C"), ("options", "absent")}
    scene.with_changes(view=None)
    assert () in reads
