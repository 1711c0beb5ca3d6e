"""What the view "Prediction at a point" shows for more than two classes.

Such a model consists of several two-class SVMs, called machines. In one-vs-one, each machine votes for one
of its two classes, and the class with the most votes wins. In one-vs-rest, each class has one machine, and
the class with the largest f wins. The student sees a bar for each class, and a table of the machines.

Throughout, `f_values` has one row, which holds each machine's f at the point that the student has chosen.
"""

from core.arrays import Floats
from core.models.vote import Vote
from explorer.scene.class_pair import pair_names, pair_title
from explorer.scene.protocol.blocks import Chart, Table
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, table
from explorer.ui.number_format import format_number
from explorer.ui.style import TINTS, colour

_MAX_CLASS_NAME_LENGTH = 16  # on the chart's axis
_ROOM_FOR_BAR_LABELS = 1.35  # The axis is this many times as long as the longest possible bar of votes.


def multiclass_blocks(scene: Scene, model: Vote, f_values: Floats) -> Blocks:
    """Yield the predicted class, the chart of the classes, how a tie was broken, and each machine's vote."""
    predicted_class = model.predict_from_decision(model.combine(f_values))[0]
    yield facts(("predicted class", scene.classes[predicted_class]))
    yield main_figure(_class_chart(scene, model, f_values), look="low")

    is_tied = model.is_tied(f_values)[0]
    if is_tied and model.scheme == "ovo":
        yield note("The votes tie. Of the tied classes, the one with the largest summed f wins.")
    elif is_tied:
        yield note("No single class claims this place, so the largest f wins.")
    yield _machine_table(scene, model, f_values)


def _class_chart(scene: Scene, model: Vote, f_values: Floats) -> Chart:
    """Return a horizontal bar for each class: its votes in one-vs-one, or its machine's f in one-vs-rest."""
    class_count = len(model.classes)
    positions = list(range(class_count))

    if model.scheme == "ovo":
        bars = charts.bars(model.votes(f_values)[0].tolist(), positions, "", "ink", orientation="h")
        # Each bar is labelled with the sum of f in favour of its class, which breaks a tie.
        summed_f = (f_values @ model.class_signs)[0]
        bars |= {
            "text": [f"Σf = {format_number(total, 3)}" for total in summed_f],
            "textposition": "outside",
            "cliponaxis": False,
        }
        most_possible_votes = class_count - 1
        x_axis = charts.axis("votes", dtick=1, range=[0, _ROOM_FOR_BAR_LABELS * most_possible_votes])
    else:
        bars = charts.bars(f_values[0].tolist(), positions, "", "ink", orientation="h")
        x_axis = charts.axis("f against the rest")
    bars["marker"] = {"color": [colour(TINTS[class_index]) for class_index in model.classes]}

    names = [scene.classes[class_index] for class_index in model.classes]
    y_axis = charts.axis(
        autorange="reversed",
        showgrid=False,
        zeroline=False,
        tickvals=positions,
        ticktext=[charts.escape_for_plotly(name[:_MAX_CLASS_NAME_LENGTH]) for name in names],
    )
    return chart("bars", charts.figure([bars], x_axis, y_axis), "What each class gets")


def _machine_table(scene: Scene, model: Vote, f_values: Floats) -> Table:
    """Return a table with each machine's f, and the side that it votes for."""
    rows = []
    for pair, f in zip(model.pairs, f_values[0], strict=True):
        negative_name, positive_name = pair_names(scene, pair)
        winner = positive_name if f > 0 else negative_name
        rows.append([pair_title(scene, pair), format_number(f, 3), winner])
    return table(["machine", "f(x)", "votes for"], rows, "Each machine's vote")
