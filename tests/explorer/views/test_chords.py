import numpy as np
import pytest

from explorer.scene.window import Window
from explorer.views.chords import clip_line_to_window

WINDOW = Window(x=(0, 4), y=(0, 2))


@pytest.mark.parametrize(
    ("w", "b", "ends"),
    [
        ((1, 1), -1, [[1, 0], [0, 1]]),
        ((-2, 0), 6, [[3, 0], [3, 2]]),
        ((0, 1), -1, [[0, 1], [4, 1]]),
        ((1e-16, 1), -1, [[0, 1], [4, 1]]),
        ((-1e-16, 1), -1, [[0, 1], [4, 1]]),
        ((1, 1), -7, []),
        ((0, 1), 1, []),
        ((0, 0), 0, []),
    ],
)
def test_a_line_is_cut_to_the_window(w, b, ends):
    assert clip_line_to_window(np.array(w, float), b, WINDOW) == pytest.approx(np.reshape(ends, (-1, 2)))
