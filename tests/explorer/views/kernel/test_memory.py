from tests.explorer.scenes import placed
from tests.explorer.views.shown import Shown


def test_the_memory_table_by_hand():
    shown = Shown(
        placed([[0, 0, 1], [1, 0, -1], [2, 0, -1], [3, 0, -1]], options={"memory-m": 2, "memory-d": 1}),
        "memory",
    )
    assert shown.table()[1:] == [
        ["primal", "m·n = 5,500", "n + 1 = 56"],
        ["kernel", "m² = 10,000", "(d + 1)·|SV| + 1 = 551"],
    ]
