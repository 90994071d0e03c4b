"""Where the last shot in a room went, so that the player can correct the next one by it."""

from collections.abc import Iterable

from pong.match.events import Returned
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.vector import ZERO, Vec2
from pong.session.session import Frame

Corners = list[Vec2]  # of a path, with its start and its end


class ShotPaths:
    """Watches a room, and keeps the paths of the last ball that was hit and of any it knocked."""

    def __init__(self, earlier: Iterable[Corners] = ()) -> None:
        """The `earlier` paths, such as those of the last try, are kept until a ball is hit."""
        self.paths = list(earlier)
        self._followed: dict[int, Corners] = {}  # by ball id
        self._velocities: dict[int, Vec2] = {}  # in the tick before, by ball id

    def watch(self, frame: Frame, match: Match) -> None:
        """Begin afresh at a hit, and add this tick to the path of each ball that is followed."""
        for event in frame.events:
            if isinstance(event, Returned):
                self._begin(event, match)
        for ball in match.balls:
            if ball.id in self._followed and ball.velocity != ZERO:
                self._extend(ball)

    def _begin(self, hit: Returned, match: Match) -> None:
        """Start a path at each ball. A resting ball's stays one point unless it is knocked."""
        self._followed = {ball.id: [ball.position] for ball in match.balls}
        self._followed[hit.ball] = [hit.position]
        self._velocities = {}
        self.paths = list(self._followed.values())

    def _extend(self, ball: Ball) -> None:
        """Move the end of a ball's path up to the ball, and leave a corner if it has turned."""
        path = self._followed[ball.id]
        if ball.velocity == self._velocities.get(ball.id):
            path[-1] = ball.position
        else:
            path.append(ball.position)
        self._velocities[ball.id] = ball.velocity
