"""The style sheets hold to the oldest browsers that the README names."""

import re
from pathlib import Path

import pytest

SHEETS = sorted((Path(__file__).resolve().parents[1] / "assets" / "css").glob("*.css"))


def nested_selectors(css):
    around = []
    for prelude, mark in re.findall(r"([^{};]*)([{};])", re.sub(r'/\*.*?\*/|"[^"]*"', "", css, flags=re.S)):
        if mark == "{":
            if any(not own.startswith("@") for own in around):
                yield prelude.strip()
            around.append(prelude.strip())
        elif mark == "}":
            around.pop()


def test_nested_selectors_are_told_from_those_in_a_query():
    css = "@media print { a { b: c; d e { f: g } } } .h { @media print { i { j: k; } } }"
    assert list(nested_selectors(css)) == ["d e", "@media print", "i"]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_no_nested_selector_begins_with_an_elements_name(sheet):
    """Chrome before 120 and Safari before 17.2 drop such a rule."""
    assert [own for own in nested_selectors(sheet.read_text(encoding="utf-8")) if own[0].isalpha()] == []


@pytest.mark.parametrize("name", ["mask", "print-color-adjust"])
def test_what_chrome_114_knows_only_with_a_prefix_has_it(name):
    css = "".join(sheet.read_text(encoding="utf-8") for sheet in SHEETS)
    assert re.findall(rf"[ {{]{name}: ([^;]+)", css) == re.findall(rf"-webkit-{name}: ([^;]+)", css) != []
