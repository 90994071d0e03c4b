"""Arenas are data: the bumpers of one quarter of the court, mirrored into the other three."""

from pong.match.court import CENTRE, walls
from pong.match.guard import Guard
from pong.match.rules import Rules
from pong.match.view import BumperView
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2
from pong.settings.schema import ArenaName

# (x, y) of one end, (x, y) of the other, and the radius, measured from the centre of the court.
# Each stays clear of the serve. It either leaves the largest ball room to pass, or is sunk in a
# wall. A steep shot meets nearly everything, so faces that would turn it back are kept small.
_Shape = tuple[tuple[float, float], tuple[float, float], float]
ARENAS: dict[ArenaName, list[_Shape]] = {
    "open": [],
    "pillars": [((0, 130), (0, 130), 18), ((400, 545), (400, 545), 200)],
    "gates": [((220, 400), (460, 364), 40)],
    "pinball": [((330, 760), (330, 760), 422), ((0, 185), (150, 172), 7)],
}


class Bumper(Capsule):
    def __init__(self, start: Vec2, end: Vec2, radius: float, guard: Guard) -> None:
        super().__init__(start, end, radius)
        self._guard = guard

    def touches(self, ball: Ball) -> bool:
        return not ball.ghost

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        """A mirror, with the stall guard applied here so that predicted paths include it."""
        mirrored = super().bounce(ball, normal)
        x, y = guarded = self._guard.limit(mirrored, normal.x)
        if guarded.dot(normal) > 0:
            return guarded
        # Flattening turned it back into the bumper: take the nearest way that leads out.
        ways_out = [way for way in (Vec2(-x, y), Vec2(x, -y), -guarded) if way.dot(normal) >= 0]
        return max(ways_out, key=mirrored.dot)


def shapes_of(arena: ArenaName) -> tuple[BumperView, ...]:
    shapes = (
        BumperView(
            CENTRE + Vec2(x * across, y * down), CENTRE + Vec2(end_x * across, end_y * down), radius
        )
        for (x, y), (end_x, end_y), radius in ARENAS[arena]
        for across in (-1, 1)
        for down in (-1, 1)
    )
    return tuple(dict.fromkeys(shapes))  # a shape on an axis is its own mirror image


class Layout:
    """What follows from the rules alone. It never changes, so copies of a match share it."""

    def __init__(self, rules: Rules) -> None:
        self.guard = Guard(rules)
        self.shapes = shapes_of(rules.arena)
        self.bumpers = tuple(Bumper(*shape, self.guard) for shape in self.shapes)
        self.scenery = (*walls(), *self.bumpers)
