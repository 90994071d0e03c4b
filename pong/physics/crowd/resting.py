"""Balls that lie on something under gravity: they roll, pile up and stop, and never shiver."""

from itertools import compress
from math import fsum, sqrt
from operator import attrgetter

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.overlap import ways_apart
from pong.physics.crowd.solver import solve
from pong.physics.crowd.touch import SLOP, Touch, find_touches, islands
from pong.physics.elastic import slide
from pong.physics.maths import hypot
from pong.physics.sweep import CREEP
from pong.physics.vector import ZERO, Vec2, clamp

PILE_SLOP = 0.25  # px; an overlap this small is undone only if there is energy to pay for it
_SHORTEST_FALL = 0.04  # seconds; a bounce that would rise for less is no bounce
_STILL = 5e-4  # seconds; a pile may stop dead if it is slower than a fall this long


class Supports:
    """What bears the balls' weight during one step."""

    def __init__(
        self, balls: list[Ball], obstacles: list[Capsule], gravity: Vec2, seconds: float
    ) -> None:
        self._balls, self._obstacles = balls, obstacles
        self.gravity, self._seconds = gravity, seconds
        self._slow = 1.2 * gravity.length * seconds  # a little more than one step of falling gives
        self._reach = max(self._slow, gravity.length * _SHORTEST_FALL) * seconds
        self.supported: set[Ball] = set()  # on an obstacle, or on balls that are
        self.crushed: set[Ball] = set()  # in a heap with too many impacts to follow
        self._impulses: dict[frozenset[Ball | Capsule], float] = {}
        self._error = 0.0  # px/s; how far off a big pile's solution may be
        self._work: list[float] = []  # the energy that the supports have given the balls

    @property
    def hold_everything_still(self) -> bool:
        balls = self._balls
        return len(self.supported) == len(balls) and not any(ball.vx or ball.vy for ball in balls)

    def catches(self, touch: Touch, closing_speed: float) -> bool:
        """Whether they meet so slowly that the bounce would be too short to see."""
        if closing_speed < self._slow:
            return True
        pull = -self.gravity.dot(touch.normal)
        return closing_speed < _SHORTEST_FALL * (abs(pull) if touch.is_pair else pull)

    def bears(self, ball: Ball, obstacle: Capsule) -> bool:
        return frozenset((ball, obstacle)) in self._impulses

    def begin(self) -> list[tuple[Touch, Vec2]]:
        """Remove the gravity that supports absorb in the first half-step.

        Returns the touches that carry weight, each with the velocity that its ball had.
        """
        touches = find_touches(self._balls, self._obstacles, self._reach)
        return self._hold_up(touches, self.gravity * (-self._seconds / 2))

    def land(self, ball: Ball, obstacles: list[Capsule], normal: Vec2, since_middle: Vec2) -> None:
        """Settle a ball on a surface that it meets in the course of the step."""
        grip = max([obstacle.grip for obstacle in obstacles])
        self._turn(ball, *slide(ball.velocity, normal, grip), since_middle)
        for obstacle in obstacles:
            self._impulses[frozenset((ball, obstacle))] = 0.0

    def end(self) -> None:
        """Remove the gravity that supports absorb in the second half-step."""
        touches = find_touches(self._balls, self._obstacles, self._reach)
        # Only a hard landing takes more than one pass.
        for allowed in (SLOP + self._error * self._seconds, PILE_SLOP, PILE_SLOP):
            if all(touch.gap >= -allowed for touch in touches):
                break
            self._lift()
            touches = find_touches(self._balls, self._obstacles, self._reach)
        self._hold_up(touches, ZERO)
        # True supports do no work, so any that these did is paid for out of the balls' speed.
        work = fsum(self._work)
        if work > 0 and (motion := self._motion()):
            share = sqrt(max(0.0, 1 - work / motion))
            for ball in self.supported:
                ball.vx, ball.vy = ball.vx * share, ball.vy * share

    def _lift(self) -> None:
        """Undo what balls sank into each other, as far as there is energy to pay for it."""
        shifts = ways_apart(self._balls, self._obstacles)
        self.supported.update(shifts)
        cost = -fsum([ball.raw_mass * self.gravity.dot(shift) for ball, shift in shifts.items()])
        share = clamp((self._motion() - fsum(self._work)) / cost, 0, 1) if cost > 0 else 1
        for ball, (x, y) in shifts.items():
            ball.x, ball.y = ball.x + x * share, ball.y + y * share
        self._work.append(cost * share)

    def _hold_up(self, touches: list[Touch], since_middle: Vec2) -> list[tuple[Touch, Vec2]]:
        loads = []
        for island in islands(filter(self._rests, _exposed(touches))):
            if all(touch.is_pair for touch in island):
                continue  # in free fall, nothing weighs on anything
            keys = [frozenset(touch[:2]) for touch in island]
            guesses = [self._impulses.get(key, 0.0) for key in keys]
            changes, impulses, error = solve(
                island,
                # A gap may close, and no more.
                [it.closing_speed - max(it.gap, 0.0) / self._seconds for it in island],
                guesses if any(guesses) else _weights(island, self.gravity * (self._seconds / 2)),
                with_grip=True,
            )
            self._impulses.update(zip(keys, impulses, strict=True))
            self._error = max(self._error, error)
            loaded = compress(island, impulses)
            loads += [(touch, touch.ball.velocity) for touch in loaded]
            still = self._stops(changes, error)
            for ball, (x, y) in changes.items():
                x, y = ZERO if still else (ball.vx + x, ball.vy + y)
                self._turn(ball, x, y, since_middle)
        return loads

    def _rests(self, touch: Touch) -> bool:
        in_crush = touch.ball in self.crushed and (touch.other in self.crushed or not touch.is_pair)
        return in_crush or self.catches(touch, touch.closing_speed)

    def _stops(self, changes: dict[Ball, Vec2], error: float) -> bool:
        """Whether a pile is all but still, and isn't starting to topple."""
        kick_x, kick_y = self.gravity * (self._seconds / 2)
        after = max([hypot(ball.vx + x, ball.vy + y) for ball, (x, y) in changes.items()])
        if after > _STILL * self.gravity.length:
            return False
        before = max([hypot(ball.vx - kick_x, ball.vy - kick_y) for ball in changes])
        return after <= before + 10 * error + CREEP

    def _turn(self, ball: Ball, x: float, y: float, since_middle: Vec2) -> None:
        mean_x, mean_y = (x + ball.vx) / 2 + since_middle.x, (y + ball.vy) / 2 + since_middle.y
        self._work.append(ball.raw_mass * ((x - ball.vx) * mean_x + (y - ball.vy) * mean_y))
        ball.vx, ball.vy = x, y
        self.supported.add(ball)

    def _motion(self) -> float:
        return fsum([it.raw_mass * (it.vx * it.vx + it.vy * it.vy) for it in self.supported]) / 2


def _weights(touches: list[Touch], kick: Vec2) -> list[float]:
    """A first guess at the impulses in a pile: each ball hands its load to what is under it."""
    under: dict[Ball, list[tuple[int, float, float, Ball | Capsule]]] = {}
    for at, (ball, other, (x, y), _) in enumerate(touches):
        if isinstance(other, Ball) and x * kick.x + y * kick.y > 0:
            ball, other, x, y = other, ball, -x, -y
        under.setdefault(ball, []).append((at, x, y, other))
    weights = [0.0] * len(touches)
    loads: dict[Ball | Capsule, tuple[float, float]] = {}
    for ball in sorted(under, key=lambda it: (it.x * kick.x + it.y * kick.y, it.x, it.y)):
        load_x, load_y = loads.get(ball, ZERO)
        load_x, load_y = load_x + ball.raw_mass * kick.x, load_y + ball.raw_mass * kick.y
        for at, x, y, _ in under[ball] * 3:
            push = max(-(load_x * x + load_y * y), -weights[at])
            weights[at] += push
            load_x, load_y = load_x + push * x, load_y + push * y
        for at, x, y, other in under[ball]:
            load_x, load_y = loads.get(other, ZERO)
            loads[other] = load_x - weights[at] * x, load_y - weights[at] * y
    return weights


def _exposed(touches: list[Touch]) -> list[Touch]:
    """Without the obstacles that lie behind a nearer one, or a ball would trip on flat joints."""
    kept = []
    surfaces: dict[Ball, list[Touch]] = {}
    for touch in sorted(touches, key=attrgetter("gap")):
        ball, other, normal, gap = touch
        if isinstance(other, Capsule):
            nearer, to_axis = surfaces.setdefault(ball, []), ball.radius + other.radius + gap
            if any(
                to_axis * normal.dot(it.normal) - other.radius > ball.radius + it.gap - SLOP
                for it in nearer
            ):
                continue
            nearer.append(touch)
        kept.append(touch)
    return kept
