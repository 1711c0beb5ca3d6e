import json
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def test_tsc_checks_each_script_that_biome_checks():
    patterns = json.loads((PROJECT / "biome.json").read_text(encoding="utf-8"))["files"]["includes"]
    unchecked = {
        f"!{path.relative_to(PROJECT).as_posix()}"
        for path in (PROJECT / "assets" / "js").rglob("*.js")
        if not path.read_text(encoding="utf-8").startswith("// @ts-check\n")
    }
    assert unchecked == {
        pattern for pattern in patterns if pattern.startswith("!") and pattern.endswith(".js")
    }
