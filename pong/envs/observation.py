"""A view as a short list of numbers from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.match.view import View
from pong.physics.vector import clamp

Observation = NDArray[np.float32]

BALLS = 3  # any more are left out, as they matter least
SIZE = 4 + 5 * BALLS
_FASTEST = 5  # times the serve's speed, which covers every plain shot at the default settings


def observe(view: View) -> Observation:
    """What the left player sees. As a bot's view is mirrored, a bot can call this too.

    Each paddle's y and length; then for each ball, the most urgent first: 1, x, how far it is
    below my paddle, vx and vy. A missing ball is all zeros.
    """
    (me, rival), balls = view.paddles, list(view.balls)
    if len(balls) > 1:
        near, far = me.face_x, rival.face_x
        # By the seconds until it reaches my paddle, there and back if it is on its way out.
        balls.sort(
            key=lambda ball: (
                ball.x < near,
                (ball.x - near if ball.vx < 0 else 2 * far - ball.x - near) / (abs(ball.vx) + 1),
            )
        )
    y, fastest = me.centre_y, _FASTEST * view.rules.deflection.base_speed
    numbers = [2 * y / COURT_HEIGHT - 1, me.length / COURT_HEIGHT]
    numbers += 2 * rival.centre_y / COURT_HEIGHT - 1, rival.length / COURT_HEIGHT
    for ball in balls[:BALLS]:
        x, below = 2 * ball.x / COURT_WIDTH - 1, (ball.y - y) / COURT_HEIGHT
        vx, vy = clamp(ball.vx / fastest, -1, 1), clamp(ball.vy / fastest, -1, 1)
        numbers += 1.0, x, below, vx, vy
    observation = np.zeros(SIZE, np.float32)
    observation[: len(numbers)] = numbers
    return observation
