"""`svm-explorer fit` on tables of messages, against scikit-learn's `CountVectorizer`."""

import csv
import io
import unicodedata

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from core.datasets import read_messages
from explorer.data.reading.columns import words

_, *ROWS = csv.reader(read_messages().splitlines())
TRAINING, TEST = ROWS[:90], ROWS[90:]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def peer():
    texts, labels = zip(*TRAINING, strict=True)
    return make_pipeline(CountVectorizer(), SVC(kernel="linear", tol=1e-9)).fit(texts, labels)


LAYOUTS = {
    "clean": lambda rows: written([["message", "class"], *rows]),
    "label first, tabs, no header": lambda rows: written([row[::-1] for row in rows], delimiter="\t"),
    "with IDs": lambda rows: written([["id", "text", "label"], *([n, *row] for n, row in enumerate(rows))]),
    "with empty columns": lambda rows: written(
        [["v1", "v2", "", ""], *([*row[::-1], "", ""] for row in rows)]
    ),
    "in capitals": lambda rows: written(
        [["message", "class"], *([text.upper(), label] for text, label in rows)]
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_messages_become_scikit_learns_bag_of_words(fit, file, peer, layout):
    write = LAYOUTS[layout]
    report = fit(file(write(TRAINING)), "--kernel", "linear", "--test", file(write(TEST), "test.csv"))
    assert [name.split(":")[1] for name in report["columns"]] == list(peer[0].get_feature_names_out())
    expected = peer.decision_function([text for text, _ in TEST])
    np.testing.assert_allclose(report["test_decision"], expected, atol=1e-5)


def test_beside_measurements_a_text_is_used_only_if_it_is_chosen(fit, file):
    path = file(written([["length", "message", "class"], *([len(row[0]), *row] for row in ROWS)]))
    assert fit(path)["columns"] == ["length"]
    assert "message:free" in fit(path, "--columns", "message")["columns"]


def test_a_large_vocabulary_keeps_the_commonest_words_and_says_so(fit, file, monkeypatch):
    monkeypatch.setattr(words, "MAX_WORDS", 3)
    report = fit(file(read_messages()))
    assert report["columns"] == ["message:the", "message:you", "message:your"]
    assert any("the 3 commonest are counted" in notice for notice in report["notices"])


def test_an_accent_gives_the_same_word_in_either_encoding():
    assert words.split_into_words(unicodedata.normalize("NFD", "Café, NAÏVE x")) == ["café", "naïve"]


def test_remarks_do_not_displace_a_day_or_a_measurement_with_gaps(fit, file):
    days = [["day", "notes", "sales"], *([n + 1, text, 3.5 * n + n % 4] for n, (text, _) in enumerate(ROWS))]
    assert fit(file(written(days)), "--task", "regress")["columns"] == ["day"]
    gaps = [["u", "notes", "label"], *([n % 7 / 3 if n % 5 < 2 else "", *row] for n, row in enumerate(ROWS))]
    assert fit(file(written(gaps)))["columns"] == ["u"]
