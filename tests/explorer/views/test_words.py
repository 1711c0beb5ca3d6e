"""The view "Words", and how a table of messages opens."""

import csv

import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

from core.datasets import read_messages
from tests.explorer.page import Page
from tests.explorer.scenes import MARKUP, value
from tests.explorer.tables import bundled, opened_file, with_test_file
from tests.explorer.views.shown import Shown

_, *ROWS = csv.reader(read_messages().splitlines())
TEXTS, LABELS = zip(*ROWS, strict=True)
MESSAGE = "Free lunch, FREE cake: call Zebedee now"


@pytest.mark.parametrize("standardise", [False, True])
def test_the_shares_of_a_message_add_up_to_scikit_learns_f(standardise):
    scaling = [FunctionTransformer(lambda counts: counts.toarray()), *[StandardScaler()] * standardise]
    peer = make_pipeline(CountVectorizer(), *scaling, SVC(kernel="linear", C=10, tol=1e-9)).fit(TEXTS, LABELS)
    shown = Shown(bundled("messages", standardise=standardise), "words").after("Type a message", MESSAGE)
    shares = {word: cells for word, *cells in shown.table()[1:]}
    without, with_free, whole = peer.decision_function(["", "free", MESSAGE])
    assert shares["free"][0] == "2"
    assert value(shares["free"][2]) == pytest.approx(2 * (with_free - without), rel=0.01)
    assert value(shares["the offset b"][2]) == pytest.approx(without, rel=0.01)
    assert value(shares["the sum f"][2]) == pytest.approx(whole, rel=0.01)
    assert 'no weight for "zebedee"' in shown.text
    assert "made up and model-labelled" in shown.text


def test_a_table_about_messages_opens_as_words_with_the_linear_kernel():
    def text(rows):
        lines = [f'{len(message) / 7:.2f},"{message}",{label}' for message, label in rows]
        return "\n".join(["seconds,review,label", *lines])

    page = Page()
    scene = with_test_file(page, opened_file(page, text(ROWS[:90])), text(ROWS[90:]))
    assert scene.panel.kernel == "linear" and scene.table.pca
    peer = make_pipeline(CountVectorizer(), SVC(kernel="linear", C=10, tol=1e-9)).fit(TEXTS[:90], LABELS[:90])
    mistakes = sum(peer.predict(TEXTS[90:]) != LABELS[90:])
    assert Shown(scene, "words", page).facts["test errors"].startswith(f"{mistakes} of 30")
    dialog = Shown(scene, "data", page)
    assert dialog.control("Show the words") and 'Left out "seconds"' in dialog.text


def test_a_column_of_remarks_does_not_displace_the_measurements():
    lines = [f'{n % 7 / 3:.2f},{n % 11 / 5},"{text}",{label}' for n, (text, label) in enumerate(ROWS)]
    scene = opened_file(Page(), "\n".join(["width,height,notes,label", *lines]))
    assert scene.table.columns == ("width", "height") and scene.panel.kernel != "linear"


def test_a_class_name_stays_text_in_the_chart():
    shown = Shown(bundled("messages").with_changes(classes=[MARKUP, "<b>"]), "words")
    assert "<" not in "".join(trace["name"] for trace in shown.traces("word-weights"))


def test_among_many_digits_the_messages_are_offered_at_once():
    shown = Shown(bundled("digits"), "words").after("Use the made-up messages")
    assert shown.control("Type a message")


def test_a_second_table_that_is_dropped_too_is_not_ignored_in_silence():
    reply = Page().open(bundled("iris"), {"a.csv": read_messages(), "b.csv": read_messages()})
    assert "Only a.csv was opened" in reply.problem
