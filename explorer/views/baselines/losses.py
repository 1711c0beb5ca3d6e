"""What each method charges for a point, against y·f."""

from collections.abc import Sequence

import numpy as np

from explorer.scene.protocol.blocks import Chart
from explorer.ui import charts
from explorer.ui.blocks import chart
from explorer.views.baselines.methods import METHODS
from explorer.views.lettering import large_words

LOW, HIGH = -3, 3
MARGINS = np.linspace(LOW, HIGH, 121)
LOSSES = {
    "perceptron": np.maximum(0, -MARGINS),
    "logistic": np.logaddexp(0, -MARGINS),
    "svm": np.maximum(0, 1 - MARGINS),
}
# Each curve's name, its place, and the pixels to the right of that and up.
CAPTIONS = {
    "perceptron": ("<b>perceptron</b>", (-0.6, 0.4), -4, 0),
    "logistic": ("<b>logistic</b>", (1.2, 0.27), 4, 4),
    "svm": ("<b>hinge (SVM)</b>", (-1.3, 2.3), 8, 2),
}


def losses_chart(shown: Sequence[str]) -> Chart:
    step = {"fill": "tozeroy", "fillcolor": charts.faded("line", 0.45)}
    traces = [charts.line([LOW, 0, 0, HIGH], [1, 1, 0, 0], "0/1 loss", "muted", 1.2, "solid", **step)]
    words = [large_words((LOW, 1), "0/1 loss", "muted", 6, 2)]
    for key in shown:
        method, (caption, place, right, up) = METHODS[key], CAPTIONS[key]
        traces.append(charts.line(MARGINS, LOSSES[key], method.name, method.tint, 4, method.dash))
        words.append(large_words(place, caption, method.tint, right, up))
    sides = [large_words((0, 3.25), "← wrong", "muted", -8), large_words((0, 3.25), "right →", "muted", 8)]
    figure = charts.figure(
        traces,
        charts.axis("y·f(x)", range=[LOW, HIGH], dtick=1, showgrid=False, zerolinewidth=2),
        charts.axis("loss", range=[-0.08, 3.45], dtick=1, showgrid=False),
        annotations=words + sides,
        showlegend=False,
    )
    return chart("baseline-losses", figure, "Each method's loss against y·f")
