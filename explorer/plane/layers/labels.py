"""Captions, and a label beside each point, placed so that they cover no point and no other words."""

import math
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints
from explorer.plane.layers.subject import Subject
from explorer.scene.protocol.frames import Label, Line, Mark, Tags
from explorer.ui.client import CLIENT
from explorer.ui.style import format_number

MOST = 300  # that are tried; those for which there is no room are left out
MOST_IN_A_HURRY = 60
LETTER = np.array([7.3, 14.0])  # the room for one, in pixels, at the size that the page draws them
CAPTION_LETTER = np.array([7.2, 16.0])
REACH, RINGED_REACH = 7.0, 12.0  # of a marker, and of a support vector's
GAPS = np.array([0.0, 10, 22, 36, 52])  # by which a caption may move away; a pointer then leads to it
SIDES = np.array([[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]])


def offsets(points: Floats, rows: list[int], sizes: Floats, room: Floats, reach: Floats) -> dict[int, Floats]:
    """For each row in turn, the way from its point to its label's middle: on the first side that is free."""
    centres = np.concatenate([points, np.empty((len(rows), 2))])
    halves = np.empty_like(centres)
    halves[: len(points)] = reach[:, None]
    placed: dict[int, Floats] = {}
    for row, half in zip(rows, sizes / 2, strict=True):
        taken = len(points) + len(placed)
        near = (np.abs(centres[:taken] - points[row]) < halves[:taken] + 2 * (half + reach[row])).all(axis=1)
        middles = points[row] + SIDES * (half + reach[row] + 0.5)
        covers = (np.abs(middles[:, None] - centres[:taken][near]) < half + halves[:taken][near]).all(axis=2)
        is_free = ~covers.any(axis=1) & ((middles >= half) & (middles <= room - half)).all(axis=1)
        if is_free.any():
            centres[taken], halves[taken] = middles[is_free.argmax()], half
            placed[row] = centres[taken] - points[row]
    return placed


def captions(subject: Subject, *wanted: Label, lines: Sequence[Floats] = ()) -> list[Mark]:
    """Each as near to its place as it can be without covering anything, or else where it covers least.

    The pixels of `lines` may be covered sooner than a point or a word.
    """
    size, room = CLIENT.get().style.magnification, np.array([subject.canvas.width, subject.canvas.height])
    anchors = subject.pixels(np.array([(label.x, label.y) for label in wanted]))
    points, placed = subject.pixels(subject.scene.whole.points.X), list[Mark]()
    for label, anchor in zip(wanted, anchors, strict=True):
        half = size * CAPTION_LETTER * (len(label.text), 1) / 2
        ways = (SIDES * (half + size * (RINGED_REACH + 0.5 + GAPS[:, None, None]))).reshape(-1, 2)
        middles = anchor + ways
        if ((anchor >= 0) & (anchor <= room)).all():
            middles = np.clip(middles, half + 3, room - half - 3)
        reach = half + size * REACH
        cost = 10 * _covered(middles, reach, np.concatenate([anchors, points, *subject.taken]))
        cost += _covered(middles, half + size * 2, np.concatenate([np.empty((0, 2)), *lines])) > 0
        middle = middles[cost.argmin()]
        subject.taken.append(middle + np.outer(np.arange(7 - half[0], half[0], 10), [1, 0]))
        placed.append(label.model_copy(update={"offset": tuple((middle - anchor).tolist())}))
    return placed


def _covered(middles: Floats, half: Floats, pixels: Floats) -> Ints:
    """How many of the pixels a box at each middle holds."""
    near = ((pixels > middles.min(axis=0) - half) & (pixels < middles.max(axis=0) + half)).all(axis=1)
    return (np.abs(middles[:, None] - pixels[near]) < half).all(axis=2).sum(axis=1)


def with_room(subject: Subject, marks: list[Mark]) -> list[Mark]:
    """A view's marks, with its longer labels as captions. A single letter stays by its point."""
    wordy = [mark for mark in marks if isinstance(mark, Label) and len(mark.text) > 1]
    if not wordy:
        return marks
    lines = []
    for line in (mark for mark in marks if isinstance(mark, Line) and len(mark.x) == 2):
        start, end = subject.pixels(np.array([line.x, line.y], float).T)
        lines.append(np.linspace(start, end, int(np.fmin(2 + math.dist(start, end) / 6, 600))))
    return [mark for mark in marks if mark not in wordy] + captions(subject, *wordy, lines=lines)


def are_cut_short(subject: Subject) -> bool:
    return (
        subject.hurried and "labels" in subject.panel.layers and len(subject.scene.points) > MOST_IN_A_HURRY
    )


def tags(subject: Subject) -> list[Mark]:
    """Support vectors have the first choice of room. α is shown only where it is not 0."""
    X, canvas = subject.scene.points.X, subject.canvas
    kind, room = subject.panel.labels, np.array([canvas.width, canvas.height])
    alpha = np.zeros(len(X))
    if subject.model and (kind == "alpha" or "support" in subject.panel.layers):  # or the room would tell
        alpha[slice(None) if subject.rows is None else subject.rows] = subject.model.alpha
    pixels = subject.pixels(X)
    in_view = ((pixels >= 0) & (pixels <= room)).all(axis=1) & ((alpha > 0) | (kind != "alpha"))
    rows = [row for row in np.argsort(alpha == 0, kind="stable").tolist() if in_view[row]]
    rows = rows[: MOST_IN_A_HURRY if subject.hurried else MOST]

    def text(row: int) -> str:
        if kind == "coordinates":
            return f"({', '.join(format_number(value, 3) for value in X[row])})"
        return format_number(alpha[row], 3) if kind == "alpha" else str(subject.scene.number(row))

    texts, size = {row: text(row) for row in rows}, CLIENT.get().style.magnification
    sizes = size * LETTER * np.array([[len(texts[row]), 1] for row in rows]).reshape(-1, 2)
    others = np.concatenate([pixels, *subject.taken])
    reach = np.pad(np.where(alpha > 0, RINGED_REACH, REACH), (0, len(others) - len(X)), constant_values=REACH)
    placed = offsets(others, rows, sizes, room, size * reach)
    return [
        Tags(
            tags=[(X[row, 0], X[row, 1], right, up, texts[row]) for row, (right, up) in placed.items()],
            colour="alpha" if kind == "alpha" else "ink",
        )
    ]
