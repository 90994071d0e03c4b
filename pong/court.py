"""The court and its two sides."""

from typing import Literal

from pong.physics.capsule import Capsule, room
from pong.physics.vector import ZERO, Vec2

Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("left", "right")
OTHER: dict[Side, Side] = {"left": "right", "right": "left"}
INDEX: dict[Side, int] = {"left": 0, "right": 1}  # a side's place in a pair, such as the score
FORWARD: dict[Side, int] = {"left": 1, "right": -1}  # the sign of x in which a side hits

# Lengths are in px. The origin is the top left corner, and y runs down.
COURT_WIDTH = 1280
COURT_HEIGHT = 720
CENTRE = Vec2(COURT_WIDTH / 2, COURT_HEIGHT / 2)
PADDLE_INSET = 40  # from a goal line to the back of its paddle
MOVE_STEPS = 127  # each way, so that a rounded move fits in a byte
SERVE_DEGREES = 18  # the most that a serve is off level, up or down


def walls(
    width: float = COURT_WIDTH, height: float = COURT_HEIGHT, corner: Vec2 = ZERO
) -> list[Capsule]:
    """Return the top and the bottom wall of a court. Its two ends are open."""
    top, _, bottom, _ = room(width, height, corner)
    return [top, bottom]
