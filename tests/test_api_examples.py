"""The scripts that show the public API. mypy checks their types, along with the package's."""

import runpy
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_counting_returns():
    script = runpy.run_path(str(EXAMPLES / "count_returns.py"))
    assert script["returns"].total() == len(script["shots"]) > 0
    assert max(script["match"].score) == 2


def test_the_galton_board_is_symmetric():
    drop = runpy.run_path(str(EXAMPLES / "galton_board.py"))["drop"]
    (slot, contacts), (mirrored, _) = drop(3), drop(-3)
    assert slot == -mirrored
    assert contacts[0].other.start == (0, 0)
