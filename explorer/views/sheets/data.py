"""Where the points come from: a generator, a bundled data set, or the user's file."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from core.analysis.selection import split
from core.datasets import BUNDLED, GENERATORS, bundled
from core.errors import InputError
from explorer.data import loading
from explorer.data.reading import Table, table_from_arrays
from explorer.data.uploads import in_page_words
from explorer.scene.value import MAX_POINTS, Points
from explorer.ui.blocks import Block, button, heading, note, row
from explorer.views.context import Context, View
from explorer.views.controls import choice, entry, slider, typed_number
from explorer.views.sheets.preview import SHARES, preview, split_controls

SOURCES = {"generator": "Generate", "bundled": "Real data", "file": "Your file"}


@lru_cache(maxsize=len(BUNDLED))
def _bundled_table(name: str) -> Table:
    return table_from_arrays(*bundled(name))


def _whole(typed: str, what: str, low: int, high: int) -> int:
    value = typed_number(typed, what)
    if not (value.is_integer() and low <= value <= high):
        raise InputError(f"{what} must be a whole number from {low} to {high:,}; it is {typed[:20]}.")
    return int(value)


def _generator(context: Context) -> Iterator[Block]:
    source, changed = context.scene.source, context.changed
    name = changed.get("generator", source.generator if source else "")
    yield row(
        *(
            button(g.title, kind="current" * (key == name), action="tell", value=f"generator={key}")
            for key, g in GENERATORS.items()
        ),
        kind="tiles",
    )
    if name in GENERATORS:
        noise = source.noise if source and "generator" not in changed else round(GENERATORS[name].noise, 4)
        size, size_control = entry(
            context, "size", "Points", value=str(source.size if source else 100), kind="short"
        )
        noise, noise_control = slider(
            context, "noise", "Noise", 0, max(1.5, noise), noise, step=0.01, value=noise
        )
        next_seed = (source.seed if source else 0) + ("redraw" in changed)
        seed, seed_control = entry(context, "seed", "Seed", value=str(next_seed), kind="short")
        yield row(
            size_control, seed_control, button("Draw again", action="tell", value="redraw=1"), noise_control
        )
        if changed.keys() & {"generator", "size", "noise", "seed", "redraw"}:
            settings = {
                "size": _whole(size, "The number of points", 2, MAX_POINTS),
                "seed": _whole(seed, "The seed", 0, 2**32 - 1),
            }
            context.edit = loading.data_of(loading.generated(name, noise=noise, **settings))
    yield heading("Test set")
    aside_now = len(context.scene.test) / max(len(context.scene.test) + len(context.scene.points), 1)
    nearest = min(list(SHARES)[1:], key=lambda share: abs(float(share) - aside_now)) if aside_now else "0"
    share, seed_of_split, controls = split_controls(context, "points", nearest)
    yield row(*controls)
    if changed.keys() & {"points.share", "points.seed"} or (context.edit and share):
        scene = context.scene.changed(**context.edit or {})
        X, y = (
            np.concatenate([scene.points.X, scene.test.X]),
            np.concatenate([scene.points.signs, scene.test.signs]),
        )
        aside = split(y, share, seed_of_split) if share else np.zeros(len(y), bool)
        context.edit = loading.data_of(
            scene.changed(
                points=Points.of(X[~aside], y[~aside]), test=Points.of(X[aside], y[aside]), selected=[]
            )
        )
    yield note("Test points are drawn hollow and never fitted. Each panel shows its error on them.", "quiet")


def _file(context: Context) -> Iterator[Block]:
    yield row(
        button("Choose a file…", kind="primary", action="open-file"),
        note(
            "Or drop it on the page, or paste cells from a spreadsheet. CSV, TSV, text, xlsx and LIBSVM.",
            "quiet",
        ),
    )
    if (upload := context.files.get("data")) is None:
        return
    decimal, decimal_control = choice(
        context, "decimal", "Decimal mark", {"auto": "detect", "point": "point", "comma": "comma"}
    )
    header, header_control = choice(
        context, "header", "Header row", {"auto": "detect", "yes": "yes", "no": "no"}
    )
    sheet, sheet_control = entry(context, "sheet", "Sheet")
    yield row(
        decimal_control, header_control, sheet_control if upload.name.lower().endswith(".xlsx") else None
    )
    decimal_mark = None if decimal == "auto" else decimal
    table = upload.table(
        decimal=decimal_mark, header={"yes": True, "no": False}.get(header), sheet=sheet or None
    )
    test = context.files["test"].table(decimal=decimal_mark) if "test" in context.files else None
    yield from preview(
        context, "file", upload.name, table, test, [in_page_words(notice) for notice in table.notices]
    )


def render(context: Context) -> Iterator[Block]:
    source, control = choice(context, "source", "Source", SOURCES, radio=True)
    yield row(control)
    if source == "generator":
        yield from _generator(context)
    elif source == "bundled":
        name, control = choice(context, "bundled", "Data set", BUNDLED, radio=True)
        yield row(control)
        yield from preview(context, name, BUNDLED[name], _bundled_table(name), None, [], standardise=True)
    else:
        yield from _file(context)


VIEW = View("Data", None, render, live=False)
