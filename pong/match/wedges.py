"""How a ball that is wedged among bumpers comes out.

A ball can be driven into a gap that narrows, because the guard never lets it slow down across the
court. It can also grow, or be served, where it has no room. Either way it would stick there, and
each tick would take hundreds of impacts. So it squeezes through, as an overdue ball does.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from pong.court import COURT_HEIGHT
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.impacts import Contact
from pong.physics.vector import clamp

WEDGED_IMPACTS = 24  # for one ball in one tick; a ball with room to move has a few at most
_STUCK_DEPTH = 0.001  # px; a shallower overlap is only rounding


def free_wedged_balls(
    balls: list[Ball], contacts: list[Contact], scenery: Sequence[Capsule]
) -> None:
    """Let each ball that this tick has wedged pass through bumpers, until a paddle returns it."""
    impacts = _impacts_by_ball(contacts)
    for ball in balls:
        if impacts[ball] >= WEDGED_IMPACTS or _has_no_room(ball, scenery):
            ball.ghost = True  # a ghost passes through bumpers and other balls
            # A bumper may have pushed it into a wall.
            ball.y = clamp(ball.y, ball.radius, COURT_HEIGHT - ball.radius)


def _impacts_by_ball(contacts: list[Contact]) -> Counter[Ball]:
    """Count each ball's impacts. Bumpers that are met at once share a normal, and count as one."""
    impacts = groupby(contacts, key=lambda contact: (contact.ball, contact.normal))
    return Counter(ball for (ball, _normal), _contacts in impacts)


def _has_no_room(ball: Ball, scenery: Sequence[Capsule]) -> bool:
    """Return whether a ball is beyond a wall, or is still inside something that it should hit."""
    if not 0 <= ball.y <= COURT_HEIGHT:
        return True
    for obstacle in scenery:
        depth = ball.radius - obstacle.clearance(ball.x, ball.y)
        if depth > _STUCK_DEPTH and obstacle.touches(ball):
            return True
    return False
