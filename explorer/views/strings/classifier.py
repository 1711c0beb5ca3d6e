"""The view "String kernels", in which the user trains the same SVM as on the plane, but on strings.

On the left, the user edits the labelled strings and the kernel's settings, and types a new string to
classify. On the right is a choice of figures, the table of features, and what two of the strings share.

This module computes the kernel matrix, trains the SVM, and puts the page together from the modules beside it.
Both computations have a time limit. When one stops early, the button "Go on" gives it more time.
`raw_K` is the subsequence kernel's matrix, and `K` is the one that the SVM uses, which may be normalised.
"""

import threading
from functools import partial
from typing import NamedTuple

import numpy as np

from core.analysis.strings import StringGram, normalise_kernel_values
from core.arrays import Floats, has_both_classes
from core.errors import InputError
from core.formulations.c_svm import CSvm
from core.kernels import Subsequence
from core.kernels.precomputed import PrecomputedKernel
from core.models.fit import Fit, Status
from explorer.cache import Cache, ResultCache
from explorer.edition import IS_SITE, needs_installed_app
from explorer.plane.models import FULL_SECONDS, solve_cached
from explorer.scene.protocol.blocks import Button, Chart
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene
from explorer.scene.strings_page import StringsPage
from explorer.ui.blocks import Blocks, NextColumn, heading, main_figure, note, row
from explorer.ui.controls import button
from explorer.ui.notation import remark_in_notation
from explorer.ui.number_format import format_percent
from explorer.ui.options import ChoiceOption
from explorer.views.context import Context
from explorer.views.strings.editor import editor, is_preset
from explorer.views.strings.embedding import compute_embedding, place_new_string
from explorer.views.strings.feature_table import feature_chart, feature_table
from explorer.views.strings.letter_contributions import letter_chart
from explorer.views.strings.map_chart import PlacedString, map_chart
from explorer.views.strings.matrix_chart import matrix_chart
from explorer.views.strings.prediction import (
    NEW_STRING,
    decision_values,
    kernel_values,
    prediction_blocks,
    read_new_string,
)
from explorer.views.strings.shared_subsequences import STRING_S, STRING_T, shared_subsequences_section
from explorer.views.view import View

FIGURE_TITLES = {
    "both": "Matrix and map",
    "matrix": "Matrix",
    "map": "Map",
    "features": "Features",
    "letters": "Letters",
}
FIGURE = ChoiceOption("strings-figure", choices=FIGURE_TITLES)
EMBEDDING = ChoiceOption("embedding", choices={"spectral": "Spectral projection", "tsne": "t-SNE"})

GRAM_CACHE_BYTES = 24 * 2**20
GRAM_OVERHEAD_BYTES = 200_000  # an allowance for all that an entry holds besides its matrix


class _CachedGram(NamedTuple):
    gram: StringGram
    lock: threading.Lock  # Only one request at a time may work on the matrix.


_gram_cache: Cache[_CachedGram] = ResultCache(
    GRAM_CACHE_BYTES, lambda entry: entry.gram.K.nbytes + GRAM_OVERHEAD_BYTES
)
_embedding_cache: Cache[Floats] = Cache(64)


class TrainingResult(NamedTuple):
    """The kernel matrix that an SVM on strings uses, and its fit."""

    K: Floats
    fit: Fit | None  # None unless the strings have two classes


def cached_string_gram(strings: StringsPage, go_on: bool) -> StringGram:
    """Return the strings' raw kernel matrix from a cache. It is incomplete if its time ran out.

    Only the first call, and a call with `go_on`, work on it. Otherwise each request for an incomplete matrix
    would take the full time limit.
    """
    kernel = Subsequence(strings.q, strings.decay)
    gram, lock = _gram_cache.get_or_compute(
        (strings.texts, kernel), lambda: _CachedGram(StringGram(strings.texts, kernel), threading.Lock())
    )
    with lock:
        if not gram.complete and (go_on or not gram.begun):
            gram.work(FULL_SECONDS)
    return gram


def train_string_svm(strings: StringsPage, raw_K: Floats, go_on: bool) -> TrainingResult:
    """Train a C-SVM on the strings. With `go_on`, a fit that ran out of time earlier is given more."""
    K = normalise_kernel_values(raw_K, raw_K.diagonal(), raw_K.diagonal()) if strings.normalised else raw_K
    y = np.array(strings.labels, float)
    if not has_both_classes(y):
        return TrainingResult(K, None)
    # The solver's input for a string is only its index, by which the kernel looks its values up in K.
    X = np.arange(len(y), dtype=float)[:, None]
    svm = CSvm(X, y, PrecomputedKernel(K), float(strings.C))
    return TrainingResult(K, solve_cached(svm, go_on=go_on).machine)


def new_string_decision_value(context: Context) -> float | None:
    """Return the decision value f of the new string, for a lesson to quote. It is None without an SVM."""
    strings = context.scene.strings
    if not strings.texts:
        return None
    gram = cached_string_gram(strings, go_on=False)
    if not gram.complete:
        return None
    fit = train_string_svm(strings, gram.K, go_on=False).fit
    if fit is None:
        return None
    new_string = read_new_string(context.scene)
    if fit.status == Status.NOT_SEPARABLE:
        return None
    return float(decision_values(strings, gram.K, fit, [new_string], new_string)[0])


def render(context: Context) -> Blocks:
    """Yield the page's two columns. The editor comes first, so that it is there even if the rest fails."""
    scene = context.scene
    strings = scene.strings
    yield from editor(strings)
    _require_features(strings)

    # A press of "Go on" counts for this one request.
    go_on = context.state.attempt > 0
    context.state = context.state_with(attempt=0)
    gram = cached_string_gram(strings, go_on)
    if not gram.complete:
        yield note(
            f"Stopped early: {FULL_SECONDS:g} s were enough for {format_percent(gram.progress)} of the "
            "kernel matrix."
        )
        yield row(_go_on_button(context))
        return
    raw_K = gram.K
    K, fit = train_string_svm(strings, raw_K, go_on)
    yield from _classification_section(context, raw_K, fit)

    yield NextColumn()
    yield from _figure_section(scene, raw_K, K, fit)
    yield from feature_table(strings)
    yield from shared_subsequences_section(scene, raw_K)


def _require_features(strings: StringsPage) -> None:
    """Raise an InputError unless some string is long enough to have a subsequence of q letters."""
    if not strings.texts:
        raise InputError("There are no strings yet. Type some, or choose a preset.")
    max_length = max(len(text) for text in strings.texts)
    if max_length < strings.q:
        raise InputError(
            f"No string has {strings.q} letters, so there are no features. Lower q to {max(max_length, 1)}."
        )


def _go_on_button(context: Context) -> Button:
    """Return the button that asks for more time, by way of the view's state in the next request."""
    return button("Go on", on_press=lambda: Reaction(state=context.state_with(attempt=1)), look="primary")


def _classification_section(context: Context, raw_K: Floats, fit: Fit | None) -> Blocks:
    """Yield the section "Classify a new string", or the reason why there is no SVM to classify with."""
    yield heading("Classify a new string")
    if fit is None:
        yield note("Give the strings two classes to train an SVM on them.")
        return
    if fit.remark:
        yield row(note(remark_in_notation(fit.remark)), _go_on_button(context) if fit.out_of_time else None)
    if fit.status != Status.NOT_SEPARABLE:
        yield from prediction_blocks(context.scene, raw_K, fit)


def _figure_section(scene: Scene, raw_K: Floats, K: Floats, fit: Fit | None) -> Blocks:
    """Yield the tabs that choose a figure, and the chosen figure."""
    strings = scene.strings
    # t-SNE has no time limit. On many strings it would hold up the static site, which has only one thread.
    offers_tsne = not IS_SITE or is_preset(strings)
    method = EMBEDDING.read(scene) if offers_tsne else "spectral"
    figure_name = FIGURE.read(scene)
    has_map = figure_name in ("both", "map")
    yield row(
        FIGURE.control(scene, "Figure", tabs=True),
        EMBEDDING.control(scene, "Embedding", tabs=True) if has_map and offers_tsne else None,
    )

    if figure_name == "features":
        yield main_figure(feature_chart(strings), look="low")
    elif figure_name == "letters" and fit is not None and fit.status != Status.NOT_SEPARABLE:
        decision_function = partial(decision_values, strings, raw_K, fit)
        yield main_figure(letter_chart(strings, read_new_string(scene), decision_function), look="low")
        yield note("A letter has the colour of the class towards which it moves f.", "quiet")
    elif has_map:
        string_map = _build_map(scene, raw_K, K, fit, method)
        matrix = matrix_chart(strings, K) if figure_name == "both" else None
        yield main_figure(matrix, string_map, look="low")
        if not offers_tsne:
            yield note(needs_installed_app("A t-SNE map of your own strings"), "quiet")
    else:  # The matrix also stands in for "letters" when there is no SVM.
        yield main_figure(matrix_chart(strings, K), look="low")


def _build_map(scene: Scene, raw_K: Floats, K: Floats, fit: Fit | None, method: str) -> Chart:
    """Return the map. It has the new string too, unless that is a training string or is shorter than q."""
    strings = scene.strings
    cache_key = (strings.texts, strings.q, strings.decay, strings.normalised, method)
    positions = _embedding_cache.get_or_compute(cache_key, lambda: compute_embedding(K, method))

    new_string = read_new_string(scene)
    if new_string in strings.texts or len(new_string) < strings.q:
        return map_chart(strings, positions, fit, None)

    (k,) = kernel_values(strings, raw_K, np.arange(len(K)), [new_string], new_string)
    if strings.normalised:
        k_self = 1.0
    else:
        (k_self,) = Subsequence(strings.q, strings.decay).diagonal(np.array([new_string], object))
    new_position = place_new_string(k, k_self, K, positions, method)
    return map_chart(strings, positions, fit, PlacedString(new_string, new_position))


VIEW = View(
    title="String kernels",
    summary="The same SVM, on words",
    group="Advanced",
    render=render,
    updates_during_drag=False,
    lead="only",
    options=(STRING_S, STRING_T, NEW_STRING, EMBEDDING, FIGURE),
    modes=None,
)
