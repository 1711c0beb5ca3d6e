"""The "Words" view, which shows how a linear SVM classifies messages.

Each message is a bag of words: a point with one coordinate for each word, which counts it. So w has a weight
for each word. The student sees the largest weights, and types a message to see what each word adds to its f.
"""

from core.datasets import MESSAGES_NOTICE
from core.kernels import Linear
from explorer.data.first_settings import bundled_source
from explorer.data.reading.wording import join_quoted
from explorer.plane.panel_controls import set_kernel
from explorer.scene.protocol.blocks import Chart
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, main_figure, note, row, table
from explorer.ui.controls import button
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number
from explorer.ui.options import TextOption
from explorer.views.bundled_example import table_requirement
from explorer.views.context import Context
from explorer.views.feature_fit import fit_on_features, scene_features
from explorer.views.view import View
from explorer.views.words.weights import WordWeights

MESSAGE = TextOption("message")

_WORDS_OF_EACH_SIGN = 8
_MAX_WORD_LENGTH = 16  # in the chart
_MAX_NAME_LENGTH = 16
_MAX_UNKNOWN_WORDS_LISTED = 10


def render(context: Context) -> Blocks:
    scene = context.scene
    if not isinstance(scene.panel.parsed_kernel, Linear):
        yield note("Only the linear kernel has one weight for each word.")
        yield row(button("Use the linear kernel", set_kernel(scene.active, "linear"), look="primary"))
        return

    yield row(MESSAGE.control(scene, "Type a message", live=True))
    fit = fit_on_features(scene)
    weights = WordWeights.from_fit(fit)
    yield main_figure(_weights_chart(scene, weights), look="low")
    message = MESSAGE.read(scene)
    if message.strip():
        yield from _reading_blocks(scene, weights, message)
    yield fit.error_facts()
    if len(weights.by_word) == len(fit.table.names):
        yield fit.small_print("words")
    else:
        yield fit.small_print("features")
        yield note(
            "For a typed message, the features that are not its words are held at their means.", "quiet"
        )
    if scene.table and scene.table.bundled:
        yield note(MESSAGES_NOTICE, "quiet")


def _weights_chart(scene: Scene, weights: WordWeights) -> Chart:
    """Return a horizontal bar for each of the words with the largest weights, with the word beside it."""
    strongest = weights.strongest(_WORDS_OF_EACH_SIGN)
    positions = {word: position for position, word in enumerate(strongest)}
    traces = []
    for sign, tint, _ in charts.sign_styles(scene):
        words = [word for word, weight in strongest.items() if sign * weight > 0]
        bars = charts.bars([strongest[word] for word in words], [positions[word] for word in words], "", tint)
        name = charts.escape_for_plotly(scene.class_name(sign)[:_MAX_NAME_LENGTH])
        traces.append(bars | {"orientation": "h", "name": f"speaks for {name}", "showlegend": True})

    labels = [charts.escape_for_plotly(word[:_MAX_WORD_LENGTH]) for word in strongest]
    y_axis = charts.axis(tickvals=list(positions.values()), ticktext=labels, showgrid=False, zeroline=False)
    x_axis = charts.axis(in_notation("the word's weight in @w"))
    figure = charts.figure(traces, x_axis, y_axis, barmode="overlay")
    return chart("word-weights", figure, "The words with the largest weights")


def _reading_blocks(scene: Scene, weights: WordWeights, message: str) -> Blocks:
    """Yield the message's class, and the sum that gives its f."""
    reading = weights.read(message)
    predicted_name = scene.class_name(1 if reading.f > 0 else -1)
    yield note(f"The SVM says: {predicted_name} (f = {format_number(reading.f, 3)})", "prediction")

    rows = [
        [entry.word, str(entry.times), format_number(entry.weight, 3), format_number(entry.share, 3)]
        for entry in reading.shares
    ]
    rows.append([in_notation("the offset @b"), "", "", format_number(weights.offset, 3)])
    rows.append(["the sum f", "", "", format_number(reading.f, 3)])
    yield table(["word", "count", "weight", "share of f"], rows, "Each word's share")
    if reading.unknown_words:
        unknown = join_quoted(reading.unknown_words, _MAX_UNKNOWN_WORDS_LISTED)
        yield note(f"The SVM has no weight for {unknown}.", "quiet")


def _has_words(scene: Scene) -> bool:
    features = scene_features(scene)
    return features is not None and bool(features.words)


VIEW = View(
    title="Words",
    summary="Classify a message",
    group="Main views",
    render=render,
    requirement=table_requirement(
        is_met=_has_words,
        reason="This view needs a table with a column of messages or sentences, opened in this browser.",
        button_label="Use the made-up messages",
        example=lambda scene: bundled_source("messages", "classify"),
    ),
    updates_during_drag=False,
    options=(MESSAGE,),
)
