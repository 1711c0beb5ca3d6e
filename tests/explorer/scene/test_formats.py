import base64
import json
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from explorer.data.loading import generated
from explorer.scene.formats import link_code, scene_from_file, scene_from_link
from explorer.scene.value import VERSION, Scene

FORMATS = Path(__file__).parent / "formats"
SAVED = json.loads((FORMATS / "1.json").read_text(encoding="utf-8"))
CODE = (FORMATS / "1.link").read_text().strip()


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


def test_every_format_has_a_fixture_that_uses_every_field():
    assert {path.name for path in FORMATS.iterdir()} == {
        f"{n}.{kind}" for n in range(1, VERSION + 1) for kind in ("json", "link")
    }
    assert [name for name, default in Scene().as_json().items() if SAVED[name] == default] == ["version"]


def test_format_1_opens_whole_from_a_file_and_from_a_link():
    assert scene_from_file((FORMATS / "1.json").read_bytes()).as_json() == SAVED
    assert scene_from_link(CODE).as_json() == SAVED


def test_a_link_keeps_every_digit():
    scene = Scene().changed(points={"x": [0.1 + 0.2, 1e-300], "y": [1e9 + 1e-7, -0.0], "label": [1, -1]})
    assert scene_from_link(link_code(scene)) == scene


def test_a_scene_too_large_for_a_link_is_offered_as_a_file():
    with pytest.raises(InputError, match=r"too large for a link.*file"):
        link_code(generated("moons", size=5000))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"version": None}, "no version"),
        ({"points": {"x": [1], "y": [], "label": []}}, "equally long"),
        ({"points": {"x": [float("nan")], "y": [0], "label": [1]}}, "points.x.0"),
        ({"points": {"x": [0] * 10_001, "y": [0] * 10_001, "label": [1] * 10_001}}, "limit is 10,000"),
        ({"panels": [{}] * 5}, "limit is 4"),
        ({"panels": [{"C": 0}]}, "C must be"),
        ({"panels": [{"kernel": "rbf(gamma=0)"}]}, "gamma must be"),
        ({"panels": [{"kernel": "subsequence"}]}, "works on strings"),
        ({"selected": [99]}, "selected point"),
        ({"colour": "red"}, "no such field"),
        ({"strings": {"texts": ["a"] * 501, "labels": [1] * 501}}, "limit is 500"),
        ({"strings": {"texts": ["a" * 20_001], "labels": [1]}}, "limit is 20,000"),
        ({"strings": {"q": 11}}, "10"),
    ],
)
def test_a_bad_scene_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        scene_from_link(packed(json.dumps(SAVED | changes).encode()))


@given(st.integers(0, len(CODE) - 2), st.integers(0, 5), st.text(max_size=3))
def test_a_damaged_link_is_refused_or_still_the_same_scene(place, length, inserted):
    for code in (CODE[:place], CODE[:place] + inserted + CODE[place + length :]):
        try:
            assert scene_from_link(code).as_json() == SAVED
        except InputError as refusal:
            assert "damaged" in str(refusal)


def leaves(data, path=()):
    yield path
    for key, inner in (
        data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    ):
        yield from leaves(inner, (*path, key))


@pytest.mark.parametrize(
    "junk",
    [None, True, -1, 1e308, 10**400, float("inf"), "", "\ud800", [], {}, [[[]]], {"a": None}],
    ids=repr,
)
def test_junk_in_any_place_gives_a_scene_or_a_refusal(junk):
    for *way, last in list(leaves(SAVED))[1:]:
        data = place = json.loads(json.dumps(SAVED))
        for key in way:
            place = place[key]
        place[last] = junk
        try:
            scene = scene_from_file(json.dumps(data).encode())
        except InputError as refusal:
            assert len(str(refusal).encode()) < 300
        else:
            assert scene_from_link(link_code(scene)) == scene


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_links_that_unpack_past_the_limits_are_refused_under_a_memory_cap():
    code = """
import base64, resource, zlib, psutil
from explorer.scene.formats import InputError, scene_from_link
def packed(head, piece, times, tail=b""):
    packer = zlib.compressobj(1)
    parts = [packer.compress(head), *(packer.compress(piece) for _ in range(times)), packer.compress(tail)]
    return base64.urlsafe_b64encode(b"".join(parts) + packer.flush()).decode()
links = [
    packed(b"", b" " * 2**20, 600),
    packed(b'{"version": 1, "panels": [', b"{}," * 2**18, 24, b"{}]}"),
    packed(b'{"version": 1, "points": {"x": [', b"0.1," * 2**18, 19, b"0]}}"),
]
cap = psutil.Process().memory_info().vms + 250 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for link in links:
    try:
        scene_from_link(link)
    except InputError as refusal:
        print(refusal)
"""
    lines = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120).splitlines()
    assert ["20 MB" in lines[0], "too many" in lines[1], "too many" in lines[2]] == [True] * 3
