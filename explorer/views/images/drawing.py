"""The tab "Draw" of the view "Images", in which the SVM classifies what the user draws."""

import re

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.models.vote import Vote
from explorer.data.images import ImageShape
from explorer.scene.protocol.blocks import Chart, DrawingPad, Picture
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, note, row
from explorer.ui.controls import button, svg_data_url, type_checked_handler
from explorer.ui.number_format import format_number
from explorer.ui.options import TextOption
from explorer.ui.style import TINTS, colour
from explorer.views.feature_fit import FeatureFit
from explorer.views.images.drawing_to_image import prepare_drawing
from explorer.views.images.pictures import ink_svg

PAD_SIDE = 30  # in cells
DRAWING = TextOption("drawing")
"""A "1" for each cell of the pad that has ink, and a "0" for each other, from the top left along the rows."""

_BLANK = "0" * PAD_SIDE**2
_CELLS = re.compile(f"[01]{{{PAD_SIDE**2}}}")
_MAX_NAME_LENGTH = 12


def drawing_pad(scene: Scene) -> DrawingPad:
    def store(cells: str) -> Reaction:
        if not _CELLS.fullmatch(cells):
            raise InputError("The drawing could not be read. Draw it again.")
        return react_with_edits(DRAWING.edit(cells))

    handler = type_checked_handler(store, str)
    return DrawingPad(name="drawing", side=PAD_SIDE, cells=_stored_cells(scene), handler=handler)


def _stored_cells(scene: Scene) -> str:
    cells = DRAWING.read(scene)
    return cells if _CELLS.fullmatch(cells) else _BLANK


def drawing_blocks(fit: FeatureFit, shape: ImageShape) -> Blocks:
    """Yield the pad, the image that the SVM gets from it, and what the SVM says about that."""
    scene = fit.scene
    cells = _stored_cells(scene)
    is_blank = cells == _BLANK
    ink = np.zeros((shape.side, shape.side))
    if not is_blank:
        drawing = np.array(list(cells), float).reshape(PAD_SIDE, PAD_SIDE)
        ink = prepare_drawing(drawing, examples=shape.ink(fit.training_rows.values))
    picture = Picture(image=svg_data_url(ink_svg(ink)), caption="What the SVM sees")
    yield row(drawing_pad(scene), picture, look="drawing", is_figure=True)
    clear_button = button("Clear the drawing", DRAWING.reset(), disabled=is_blank)
    if is_blank:
        yield row(
            clear_button,
            note("Draw in the left square, as large as you can. The SVM says what it is.", "quiet"),
        )
        return

    decision = fit.decision(shape.row(ink)[None])
    (predicted_class,) = fit.model.predict_from_decision(decision)
    yield row(clear_button, note(f"The SVM says: {scene.classes[predicted_class]}", "prediction"))
    if isinstance(fit.model, Vote):
        yield _scores_chart(scene, fit.model, decision[0])
    else:
        yield facts(("f(x)", format_number(decision[0], 3)), ("f > 0 means", scene.class_name(1)))


def _scores_chart(scene: Scene, model: Vote, scores: Floats) -> Chart:
    """Return a bar for each class. The highest is the prediction."""
    classes = model.classes.tolist()
    if model.scheme == "ovo":
        scores = scores.round()  # Each is a number of votes, plus less than a third that breaks ties.
    bars = charts.bars(list(range(len(classes))), scores, "", "ink")
    bars["marker"] = {"color": [colour(TINTS[index]) for index in classes]}
    names = [charts.escape_for_plotly(scene.classes[index][:_MAX_NAME_LENGTH]) for index in classes]
    x_axis = charts.axis(tickvals=bars["x"], ticktext=names)
    y_axis = charts.axis("votes" if model.scheme == "ovo" else "f(x)", nticks=4)
    return chart("class-scores", charts.figure([bars], x_axis, y_axis), "Each class's score for the drawing")
