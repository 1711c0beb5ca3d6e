import pytest
from explorer.views.controls import typed_number
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from explorer.scene.value import Strings
from explorer.views.strings.editor import as_lines, from_lines


@pytest.mark.parametrize(
    ("typed", "number"), [("1,000", 1000), ("0,125", 0.125), ("−1,5", -1.5), (" 2e3 ", 2000)]
)
def test_numbers_as_people_type_them(typed, number):
    assert typed_number(typed, "x") == number


@given(st.lists(st.text('ab ,"\t\n', max_size=6), min_size=1, max_size=4))
def test_the_editor_gives_back_the_strings_that_it_shows(texts):
    strings = Strings(texts=texts, labels=[1] * len(texts))
    assert from_lines(as_lines(strings), strings.classes)["texts"] == texts


def test_lines_pasted_from_a_spreadsheet_and_bad_lines():
    assert from_lines("a, b\tyes\n\nNA\tno\n", ("x", "y")) == {
        "texts": ["a, b", "NA"],
        "labels": [1, -1],
        "classes": ["no", "yes"],
    }
    with pytest.raises(InputError, match="Line 3 brings a third class"):
        from_lines("a,1\nb,2\nc,3", ("x", "y"))
