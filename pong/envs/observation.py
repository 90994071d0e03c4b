"""An observation is a view as a short list of numbers from -1 to 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.match.view import BallView, View
from pong.physics.vector import clamp

Observation = NDArray[np.float32]

BALLS = 3  # any more are left out, as they matter least
_NUMBERS_FOR_A_PADDLE = 2
_NUMBERS_FOR_A_BALL = 5
SIZE = 2 * _NUMBERS_FOR_A_PADDLE + BALLS * _NUMBERS_FOR_A_BALL
_FASTEST = 5  # times the serve's speed, which covers every plain shot at the default settings


def observe(view: View) -> Observation:
    """Return what the left player sees. As a bot's view is mirrored, a bot can call this too.

    It has each paddle's y and length; then for each ball, the most urgent first: 1, x, how far it
    is below my paddle, vx and vy. A missing ball is all zeros.
    """
    me, rival = view.paddles
    numbers = [
        2 * me.centre_y / COURT_HEIGHT - 1,
        me.length / COURT_HEIGHT,
        2 * rival.centre_y / COURT_HEIGHT - 1,
        rival.length / COURT_HEIGHT,
    ]
    fastest = _FASTEST * view.rules.deflection.base_speed
    for ball in _most_urgent_balls(view):
        numbers += [
            1.0,  # there is a ball
            2 * ball.x / COURT_WIDTH - 1,
            (ball.y - me.centre_y) / COURT_HEIGHT,
            clamp(ball.vx / fastest, -1, 1),
            clamp(ball.vy / fastest, -1, 1),
        ]
    observation = np.zeros(SIZE, np.float32)
    observation[: len(numbers)] = numbers
    return observation


def _most_urgent_balls(view: View) -> Sequence[BallView]:
    """Return up to `BALLS` balls, in the order in which they will reach the left paddle."""
    if len(view.balls) <= 1:
        return view.balls
    my_x = view.me.face_x
    rival_x = view.rival.face_x

    def place_in_line(ball: BallView) -> tuple[bool, float]:
        has_passed = ball.x < my_x  # such a ball goes last
        there_and_back = 2 * rival_x - ball.x - my_x  # for a ball that must reach the rival first
        distance = ball.x - my_x if ball.vx < 0 else there_and_back
        seconds = distance / (abs(ball.vx) + 1)  # the 1 keeps it from dividing by zero
        return has_passed, seconds

    return sorted(view.balls, key=place_in_line)[:BALLS]
