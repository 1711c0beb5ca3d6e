import json

import pytest

from explorer.cli.fit import run


@pytest.fixture
def file(tmp_path):
    def write(text, name="data.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def fit(capsys):
    def report(*arguments):
        assert run([*map(str, arguments), "--json"]) == 0
        out, err = capsys.readouterr()
        answer = json.loads(out, parse_constant=pytest.fail)
        assert err.splitlines() == [f"note: {notice}" for notice in answer["notices"]]
        return answer

    return report


@pytest.fixture
def refusal(capsys):
    def message(*arguments):
        assert run(list(map(str, arguments))) == 2
        out, err = capsys.readouterr()
        assert (out, len(err.splitlines())) == ("", 1)
        return err

    return message
