"""The choices that turn a table into points: label, classes, columns, scaling and test set."""

from collections.abc import Iterator
from dataclasses import replace

from dash import html

from core.analysis.selection import split
from explorer.data import loading
from explorer.data.reading import Choice, Table, guess, scales_differ, select
from explorer.scene.value import MAX_POINTS
from explorer.ui.blocks import Block, button, note, row, table
from explorer.views.context import Context
from explorer.views.controls import choice, entry, switch, typed_number

MOST_LISTED = 500
REST = "\0rest"  # no class can have this name
SHARES = {"0": "none", "0.2": "20% of the rows", "0.3": "30% of the rows", "0.5": "50% of the rows"}


def split_controls(context: Context, key: str, share: str | None = None) -> tuple[float, int, list[Block]]:
    """`share` is what the scene has, where the control shows the scene and not a choice of its own."""
    chosen, share_control = choice(context, f"{key}.share", "Set aside for testing", SHARES, value=share)
    seed, seed_control = entry(context, f"{key}.seed", "Split seed", "0", kind="short")
    return float(chosen), int(typed_number(seed, "The split's seed")), [share_control, seed_control]


def _listed(names: list[str] | tuple[str, ...], *needed: str) -> dict[str, str]:
    return {name: name[:60] for name in [*names[:MOST_LISTED], *needed]}


def preview(
    context: Context,
    key: str,
    title: str,
    data: Table,
    test: Table | None,
    notices: list[str],
    standardise: bool = False,
) -> Iterator[Block]:
    """`key` keeps each table's options apart. Every change is applied at once."""
    yield row(
        note(f"{title}: {data.rows:,} rows, {len(data.names):,} columns.", "quiet"),
        button("Use this data", kind="primary", action="tell", value="use=1"),
    )
    names = data.names[:12]
    yield table(
        [html.Span(name) for name in names],
        ([cell[:40] for cell in cells[:12]] for cells in data.head(3)),
        "The first rows",
    )
    label, label_control = choice(
        context, f"{key}.label", "Label", _listed(data.label_candidates), guess(data).label
    )
    key, counts = f"{key}.{label}", dict(data.classes(label))
    classes = {name: f"{name[:50]} ({count:,})" for name, count in list(counts.items())[:MOST_LISTED]}
    likely = guess(data, label).classes
    positive, positive_control = choice(context, f"{key}.positive", "Class +1", classes, likely[1])
    others = {name: text for name, text in classes.items() if name != positive} | (
        {REST: "all the rest"} if len(counts) > 2 else {}
    )
    negative, negative_control = choice(context, f"{key}.negative", "Class −1", others, likely[0])
    yield row(label_control, negative_control, positive_control)

    best = guess(data, label, (positive, None) if negative == REST else (negative, positive))
    numeric = _listed([name for name in data.numeric if name != label], *best.columns)
    picks = [
        choice(context, f"{key}.column-{n}", axis, numeric, name)
        for n, (axis, name) in enumerate(zip(("Horizontal", "Vertical"), best.columns, strict=False))
    ]
    pca, pca_control = switch(context, f"{key}.pca", "First two principal components of all columns")
    scaled, scaled_control = switch(context, f"{key}.standardise", "Standardise", standardise)
    pca = pca and len(data.features(label)) > 1
    yield None if pca else row(*(control for _, control in picks))
    yield row(scaled_control, pca_control if len(data.features(label)) > 1 else None)
    chosen: Choice = replace(
        best,
        columns=data.features(label) if pca else tuple(name for name, _ in picks),
        pca=pca,
        standardise=scaled,
    )
    yield note(
        "These columns' scales differ widely or are far from 1, so most kernels will do badly. "
        "Standardising is suggested."
        if not scaled and scales_differ(data, chosen)
        else ""
    )

    share, seed, controls = split_controls(context, key.partition(".")[0])
    training, held_out = select(data, chosen), None
    assert training.y is not None
    yield note(" ".join([*notices, *training.notices]))
    yield row(
        *(
            [note(f"Test set: {context.files['test'].name}", "quiet"), button("Remove", action="drop-test")]
            if test
            else [*controls, button("Test file…", action="open-file", value="test")]
        )
    )
    if test:
        held_out = training.apply(test, need_labels=True)
        yield note(" ".join(f"Test file: {notice}" for notice in (*test.notices, *held_out.notices)))
    elif share:
        training, held_out = training.split(split(training.y, share, seed))
    if (rows := max(len(training.X), len(held_out.X) if held_out else 0)) > MAX_POINTS:
        sampled, control = switch(context, "sample", f"Use a stratified sample of {MAX_POINTS:,}")
        yield note(loading.too_many(rows), "" if sampled else "problem")
        yield row(control)
        if not sampled:
            return
    if context.changed.keys() - {"source"}:  # a look at the tab alone replaces nothing
        context.edit = loading.data_of(loading.from_dataset(training, held_out))
