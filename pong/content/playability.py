"""Whether an arena can be played at all. One that merely plays badly is left to `pong check`."""

from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, PADDLE_INSET, walls
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.world import World

# The context in which a replay's arena is validated. It has been played, so it is never refused.
ALREADY_PLAYED = "already played"

_SMALLEST_BALL = 3  # the least `ball.radius`, so that what any settings could play is accepted


def covers_the_serve(bumper: Capsule) -> bool:
    """Return whether a ball on the centre spot would be inside this bumper."""
    return bumper.clearance(CENTRE.x, CENTRE.y) < _SMALLEST_BALL


def has_room_to_serve(bumpers: list[Capsule]) -> bool:
    """Return whether a serve starts between the walls, and in front of both paddles.

    A bumper on the centre spot pushes the ball out to its edge, which does no harm if it is small.
    """
    ball = Ball(CENTRE, radius=_SMALLEST_BALL)
    world = World([*walls(), *bumpers])
    world.add(ball)
    world.tick()
    is_between_walls = 0 <= ball.y <= COURT_HEIGHT
    is_between_paddles = PADDLE_INSET <= ball.x <= COURT_WIDTH - PADDLE_INSET
    return is_between_walls and is_between_paddles
