"""One made-up table, saved the way other tools save it. `expected.json` says what must hold for each file."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from explorer.cli.fit import run

FOLDER = Path(__file__).parent / "field-inputs"
CASES = json.loads((FOLDER / "expected.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[" ".join([case["file"], *case["flags"]]) for case in CASES])
def test_a_file_from_the_field_is_read_or_explained(case, fit, capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    clean = fit("clean.csv")
    status = run([case["file"], "--json", *case["flags"]])
    out, err = capsys.readouterr()
    answer = json.loads(out) if status == 0 else {}

    def equal(one, other):
        return one is not None and len(one) == len(other) and np.allclose(one, other, atol=1e-9)

    is_clean = equal(answer.get("decision"), clean["decision"])
    is_training = equal(answer.get("test_decision"), answer.get("decision"))
    is_training = is_training and answer["test_error"] == answer["training_error"]
    holds = {
        "same_as_clean": lambda _: is_clean,
        "same_or_says": lambda words: is_clean or re.search(words, err),
        "says": lambda words: re.search(words, err),
        "columns": lambda names: answer["columns"] == names,
        "rows": lambda count: len(answer["rows"]) == count,
        "notices": lambda count: len(answer["notices"]) == count,
        "test_is_training_or_says": lambda words: is_training or re.search(words, err),
        "test_is_training_or_refused": lambda _: is_training or (status == 2 and re.search('"0".*"-1"', err)),
    }
    for key in case.keys() - {"file", "flags", "why"}:
        assert holds[key](case[key]), (key, err)
