"""An arena as obstacles."""

from copy import copy

from pong.court import walls
from pong.match.guard import Guard
from pong.match.rules import Rules
from pong.match.view import BrickView, BumperView
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2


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


class Layout:
    """Walls, bumpers and bricks as they stand. It never changes, so copies of a match share it."""

    def __init__(self, rules: Rules) -> None:
        arena, self.guard = rules.setup.arena, Guard(rules)
        fixed: dict[BumperView, None] = {}
        bricks: dict[BumperView, BrickView] = {}
        for shape in arena.bumper:
            for ends in shape.images(both_ends=arena.BOTH_ENDS):
                image = BumperView(*ends, shape.radius)
                if shape.can_go:
                    bricks[image] = BrickView(image, shape.hits or -1, shape.hits)
                else:
                    fixed[image] = None
        self._fixed, self._walls = tuple(fixed), walls()
        self._capsules = {shape: Bumper(*shape, self.guard) for shape in (*fixed, *bricks)}
        self.bumpers = tuple(self._capsules.values())  # with every brick, even once it has gone
        self.whole = self  # as it is at a serve
        self._stand(tuple(bricks.values()))

    def with_bricks(self, bricks: tuple[BrickView, ...]) -> "Layout":
        layout = copy(self)
        layout._stand(bricks)
        return layout

    def after_hit(self, bumper: Capsule) -> "Layout":
        if bumper not in self.lives:
            return self
        hit = BumperView(bumper.start, bumper.end, bumper.radius)
        worn = (
            brick._replace(hits_left=brick.hits_left - 1) if brick.shape == hit else brick
            for brick in self.bricks
        )
        return self.with_bricks(tuple(brick for brick in worn if brick.hits_left))

    def _stand(self, bricks: tuple[BrickView, ...]) -> None:
        self.bricks, capsules = bricks, self._capsules
        self.shapes = (*self._fixed, *[brick.shape for brick in bricks])
        self.scenery = (
            *self._walls,
            *[capsules[shape] for shape in self.shapes if shape in capsules],
        )
        self.lives: dict[Capsule, int] = {
            capsules[shape]: left for shape, left, _ in bricks if left > 0 and shape in capsules
        }
