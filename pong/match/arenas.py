"""The walls, bumpers and bricks of an arena, as obstacles for the physics.

A bumper is an obstacle in mid-court. A brick is a bumper that can go: hits wear it down, unless it
is a door. The guard is the rule that keeps a ball from going too fast, or too steeply to cross.
"""

from copy import copy

from pong.content.arenas import Arena
from pong.court import walls
from pong.match.guard import Guard
from pong.match.rules import Rules
from pong.match.view import BrickView, BumperView
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2

_DOOR_HITS = -1  # the `hits_left` of a door, which no hit wears down


class Bumper(Capsule):
    """An obstacle in mid-court. A brick is one too, for as long as it stands."""

    def __init__(self, start: Vec2, end: Vec2, radius: float, guard: Guard) -> None:
        super().__init__(start, end, radius)
        self._guard = guard

    def touches(self, ball: Ball) -> bool:
        return not ball.ghost

    def bounce(self, ball: Ball, normal: Vec2) -> Vec2:
        """Return the ball's mirrored velocity, held to the guard's limits.

        The guard is applied here so that predicted paths include it.
        """
        mirrored = super().bounce(ball, normal)
        # A ball that would leave straight up or down is sent towards the side that was hit.
        guarded = self._guard.limit(mirrored, heading=normal.x)
        if guarded.dot(normal) > 0:
            return guarded
        # The guard turned it back into the bumper. Flip it, the nearest way that leads out.
        x, y = guarded
        flips = (Vec2(-x, y), Vec2(x, -y))  # opposites, so at least one leads out
        ways_out = [flip for flip in flips if flip.dot(normal) >= 0]
        return max(ways_out, key=mirrored.dot)  # the one that is most like the plain bounce


class Layout:
    """The walls, bumpers and bricks as they stand at one moment.

    A layout never changes, so copies of a match share it. A hit on a brick gives a new one.
    """

    bricks: tuple[BrickView, ...]  # those that still stand
    shapes: tuple[BumperView, ...]  # of the fixed bumpers, and then of the bricks that stand
    bumpers: tuple[Bumper, ...]  # one for each shape at a serve, even once its brick has gone
    scenery: tuple[Capsule, ...]  # all that a ball can bounce off, except the paddles
    lives: dict[Capsule, int]  # the hits left in each brick that a hit wears down

    def __init__(self, rules: Rules) -> None:
        fixed, bricks = _bumpers_and_bricks(rules.setup.arena)
        all_shapes = [*fixed, *(brick.shape for brick in bricks)]
        self.guard = Guard(rules)
        self._fixed = fixed
        self._walls = walls()
        # A shape is plain data, for a view. Its `Bumper` is what the physics bounces balls off.
        self._bumper_of = {
            shape: Bumper(shape.start, shape.end, shape.radius, self.guard) for shape in all_shapes
        }
        self.bumpers = tuple(self._bumper_of[shape] for shape in all_shapes)
        self.whole = self  # the layout at a serve, with every brick standing
        self._set_bricks(bricks)

    def with_bricks(self, bricks: tuple[BrickView, ...]) -> "Layout":
        """Return this layout with only these bricks standing."""
        layout = copy(self)
        layout._set_bricks(bricks)
        return layout

    def after_hit(self, bumper: Capsule) -> "Layout":
        """Return the layout after a hit on this bumper. A brick is worn down, or gone."""
        wears_down = bumper in self.lives
        if not wears_down:
            return self
        shape_hit = BumperView(bumper.start, bumper.end, bumper.radius)
        standing = []
        for brick in self.bricks:
            if brick.shape != shape_hit:
                standing.append(brick)
            elif brick.hits_left > 1:
                standing.append(brick._replace(hits_left=brick.hits_left - 1))
        return self.with_bricks(tuple(standing))

    def _set_bricks(self, bricks: tuple[BrickView, ...]) -> None:
        """Work out all that depends on which bricks stand."""
        self.bricks = bricks
        self.shapes = (*self._fixed, *[brick.shape for brick in bricks])
        # A mirrored view can show a brick that this arena has only at its other end.
        standing = [self._bumper_of[shape] for shape in self.shapes if shape in self._bumper_of]
        self.scenery = (*self._walls, *standing)
        self.lives = {}  # the hits left in each brick; a door has no count, and is left out
        for brick in bricks:
            if brick.hits_left > 0 and brick.shape in self._bumper_of:
                self.lives[self._bumper_of[brick.shape]] = brick.hits_left


def _bumpers_and_bricks(arena: Arena) -> tuple[tuple[BumperView, ...], tuple[BrickView, ...]]:
    """Return an arena's fixed bumpers and its bricks, with their mirror images and no repeats."""
    fixed: list[BumperView] = []
    bricks: dict[BumperView, BrickView] = {}
    for shape in arena.bumper:  # each [[bumper]] table of the arena's file
        for start, end in shape.images(both_ends=arena.BOTH_ENDS):
            image = BumperView(start, end, shape.radius)
            if shape.can_go:  # it is a brick or a door
                hits_left = shape.hits or _DOOR_HITS  # a door has no count of hits
                bricks[image] = BrickView(image, hits_left, shape.hits)
            elif image not in fixed:
                fixed.append(image)
    return tuple(fixed), tuple(bricks.values())
