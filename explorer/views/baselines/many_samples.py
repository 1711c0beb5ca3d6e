"""The "Many samples" view, which repeats a fit on fresh samples from the scene's generator.

The student sees the mean and the spread of the test error, for the SVM beside the perceptron and logistic
regression, and a learning curve over the number of points. This teaches that one sample proves little.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.arrays import Floats
from core.datasets import GENERATORS
from core.kernels import Linear
from explorer.cache import Cache, ResultCache
from explorer.data import generated_points
from explorer.data.replacing import replace_with_notice
from explorer.data.typed_numbers import parse_typed_integer
from explorer.scene.protocol.blocks import Button, Progress, Table, TextField
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, facts, main_figure, note, row, table
from explorer.ui.controls import action_button, button, text_field
from explorer.ui.number_format import format_percent
from explorer.ui.options import ChoiceOption, NumberOption
from explorer.views import tabs
from explorer.views.baselines.methods import METHODS
from explorer.views.baselines.sample_charts import learning_curve_chart, spread_chart
from explorer.views.baselines.sample_trials import TEST_SIZE, Sampler, Trial
from explorer.views.context import Context
from explorer.views.tuning.incremental_jobs import Job, gap_notice, run_jobs
from explorer.views.view import Requirement, View

FIGURE = ChoiceOption("samples-figure", choices={"spread": "Mean and spread", "curve": "Learning curve"})
SAMPLE_COUNT = NumberOption("samples-count", default=30, low=2, high=1000)
SAMPLE_SIZE = NumberOption("samples-size", low=2, high=1000)  # By default it is that of the plane.

CURVE_SIZES = (5, 10, 20, 50, 100, 200, 500)

_SVM = list(METHODS).index("svm")
_trial_cache: Cache[Trial] = ResultCache(15_000)


@dataclass(frozen=True)
class _Trials:
    """The finished trials of one size, and summaries of those in which the SVM has an optimum."""

    finished: list[Trial]

    @property
    def solved(self) -> list[Trial]:
        return [trial for trial in self.finished if not math.isnan(trial.support_count)]

    @property
    def training_errors(self) -> Floats:
        return np.array([trial.training_errors for trial in self.solved]).reshape(-1, len(METHODS))

    @property
    def test_errors(self) -> Floats:
        return np.array([trial.test_errors for trial in self.solved]).reshape(-1, len(METHODS))

    @property
    def support_counts(self) -> Floats:
        return np.array([[trial.support_count] for trial in self.solved]).reshape(-1, 1)


def _means(values: Floats) -> Floats:
    """Return the mean of each column, which is NaN without rows."""
    return np.asarray(values.mean(axis=0)) if len(values) > 0 else np.full(values.shape[1], math.nan)


def _deviations(values: Floats) -> Floats:
    """Return the sample standard deviation of each column, which is NaN with fewer than two rows."""
    return np.asarray(values.std(axis=0, ddof=1)) if len(values) > 1 else np.full(values.shape[1], math.nan)


def render(context: Context) -> Blocks:
    scene = context.scene
    shows_curve = FIGURE.read(scene) == "curve"
    size_option = SAMPLE_SIZE.with_default(len(scene.points))
    yield row(
        FIGURE.control(scene, "Figure", tabs=True),
        _whole_number_field(scene, SAMPLE_COUNT, "Samples", "The number of samples"),
        None if shows_curve else _whole_number_field(scene, size_option, "Points in each", "The size"),
    )

    sizes = CURVE_SIZES if shows_curve else (int(size_option.read(scene)),)
    count = int(SAMPLE_COUNT.read(scene))
    trials_by_size = _run_trials(context, sizes, count)
    if shows_curve:
        yield from _learning_curve_blocks(trials_by_size)
    else:
        yield from _spread_blocks(trials_by_size[sizes[0]])

    finished = [trial for trials in trials_by_size.values() for trial in trials.finished]
    if context.has_more_to_compute:
        total = count * len(sizes)
        yield Progress(text=f"{len(finished):,} of {total:,} samples", done=len(finished), total=total)
    unsolved_count = len(finished) - len(_Trials(finished).solved)
    if unsolved_count > 0:
        yield note(
            f"On {unsolved_count:,} of {len(finished):,} samples the SVM has no optimum, as happens with a "
            "hard margin on points that overlap. Those samples are left out for all three methods."
        )
    yield gap_notice(context, has_gaps=any(trial.ran_out_of_time for trial in finished))
    yield note(_small_print(scene), "quiet")


def _whole_number_field(scene: Scene, option: NumberOption, label: str, what: str) -> TextField:
    def store(typed: str) -> Reaction:
        return react_with_edits(
            option.edit(parse_typed_integer(typed, what, int(option.low), int(option.high)))
        )

    return text_field(option.name, label, str(int(option.read(scene))), store, "short")


def _run_trials(context: Context, sizes: tuple[int, ...], count: int) -> dict[int, _Trials]:
    """Run the trials in an order that fills in all sizes evenly. Return those that are finished."""
    sampler = Sampler.from_scene(context.scene)
    jobs = [
        Job((sampler, size, number), partial(sampler.run_trial, size, number))
        for number in range(count)
        for size in sizes
    ]
    trials = run_jobs(context, _trial_cache, jobs, is_complete=lambda trial: not trial.ran_out_of_time)
    return {
        size: _Trials([trial for trial in trials[index :: len(sizes)] if trial is not None])
        for index, size in enumerate(sizes)
    }


def _mean_and_spread_texts(errors: Floats) -> list[str]:
    pairs = zip(_means(errors), _deviations(errors), strict=True)
    return [f"{format_percent(mean)} ± {format_percent(deviation)}" for mean, deviation in pairs]


def _spread_blocks(trials: _Trials) -> Blocks:
    errors = trials.test_errors
    yield main_figure(spread_chart(errors, _means(errors), _deviations(errors)), look="low")
    if len(errors) > 1:
        yield _comparison_table(trials)
        (mean,), (deviation,) = _means(trials.support_counts), _deviations(trials.support_counts)
        yield facts(("support vectors", f"{mean:.1f} ± {deviation:.1f}"))


def _comparison_table(trials: _Trials) -> Table:
    errors = trials.test_errors
    svm_wins = [format_percent(share) for share in (errors[:, [_SVM]] < errors).mean(axis=0)]
    svm_wins[_SVM] = ""
    names = [method.label for method in METHODS.values()]
    training_texts = _mean_and_spread_texts(trials.training_errors)
    rows = zip(names, training_texts, _mean_and_spread_texts(errors), svm_wins, strict=True)
    return table(["method", "training error", "test error", "SVM is better"], rows, "The methods compared")


def _learning_curve_blocks(trials_by_size: dict[int, _Trials]) -> Blocks:
    all_trials = trials_by_size.values()
    curve_chart = learning_curve_chart(
        sizes=list(trials_by_size),
        training=np.array([_means(trials.training_errors) for trials in all_trials]),
        test=np.array([_means(trials.test_errors) for trials in all_trials]),
        deviations=np.array([_deviations(trials.test_errors) for trials in all_trials]),
    )
    yield main_figure(curve_chart, look="low")
    rows = [
        [str(size), *_mean_and_spread_texts(trials.test_errors)] for size, trials in trials_by_size.items()
    ]
    yield table(["points", *(method.label for method in METHODS.values())], rows, "The test errors by size")


def _small_print(scene: Scene) -> str:
    text = (
        f"Each sample is drawn afresh from the generator, without your edits, and is tested on {TEST_SIZE:,} "
        "other points. After ± stands the standard deviation over the samples."
    )
    if not isinstance(scene.panel.parsed_kernel, Linear):
        text += " The SVM has the panel's kernel, but the other two methods draw straight lines."
    return text


def _has_generator_of_two_classes(scene: Scene) -> bool:
    if scene.source is None or scene.whole.mode != "two":
        return False
    generator = GENERATORS[scene.source.generator]
    return generator.task == "classify" and generator.classes == 2


def _buttons_to_generate(scene: Scene) -> list[Button]:
    data = generated_points.generate_scene("overlapping").data
    return [
        button("Use generated points", on_press=partial(replace_with_notice, scene, data), look="primary"),
        action_button("Choose a generator…", "sheet", "data"),
    ]


VIEW = View(
    title="Many samples",
    group="Advanced",
    render=render,
    requirement=Requirement(
        is_met=_has_generator_of_two_classes,
        reason="This view draws fresh samples, so it needs points from a generator of two classes.",
        remedy_buttons=_buttons_to_generate,
        is_about_data=True,
    ),
    updates_during_drag=False,
    options=(FIGURE, SAMPLE_COUNT, SAMPLE_SIZE),
    tabs=tabs.BASELINES,
)
