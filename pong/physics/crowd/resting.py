"""Balls that lie on something under gravity: they roll, pile up and stop, and never shiver.

A touch is a ball and the ball or obstacle that it is against, with the normal and the gap between
them. A pile is a group of slow touches that share balls. A crush is a heap with too many impacts to
follow one by one, which is treated as a pile.
"""

from math import fsum, sqrt
from operator import attrgetter

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.overlap import ways_apart
from pong.physics.crowd.solver import Solution, solve
from pong.physics.crowd.touch import SLOP, Touch, find_touches, islands
from pong.physics.elastic import slide
from pong.physics.maths import hypot
from pong.physics.sweep import CREEP
from pong.physics.vector import ZERO, Vec2, clamp

PILE_SLOP = 0.25  # px; an overlap this small is undone only if there is energy to pay for it
_SHORTEST_FALL = 0.04  # seconds; a bounce that would rise for less is no bounce
_STILL = 5e-4  # seconds; a pile may stop dead if it is slower than a fall this long
_GUESS_ROUNDS = 3  # how often a ball's load is shared out again among what is under it


class Supports:
    """Supports bear the balls' weight during one step.

    The world calls `begin` after the first half of gravity's pull, and `end` after the second.
    A ball's stored velocity is that of the middle of the step. `since_middle` is what gravity adds
    from then until the moment in question, so the two together are the true velocity.
    """

    def __init__(
        self, balls: list[Ball], obstacles: list[Capsule], gravity: Vec2, seconds: float
    ) -> None:
        self._balls = balls
        self._obstacles = obstacles
        self.gravity = gravity
        self._seconds = seconds
        # Things that meet slower than this never bounce. It is a little over one step of falling.
        self._no_bounce_speed = 1.2 * gravity.length * seconds
        # A ball that is this many px from a support may come to rest on it in this step.
        self._resting_reach = max(self._no_bounce_speed, gravity.length * _SHORTEST_FALL) * seconds
        self.supported: set[Ball] = set()  # on an obstacle, or on balls that are
        self.crushed: set[Ball] = set()  # in a heap with too many impacts to follow
        # The latest impulse between each two things, of which one rests on the other.
        self._impulses: dict[frozenset[Ball | Capsule], float] = {}
        self._solver_error = 0.0  # px/s; how far off a big pile's solution may be
        self._energy_given: list[float] = []  # to the balls, by each act of the supports

    @property
    def hold_everything_still(self) -> bool:
        """Whether every ball is supported, and none moves."""
        if len(self.supported) != len(self._balls):
            return False
        return not any(ball.vx or ball.vy for ball in self._balls)

    def catches(self, touch: Touch, closing_speed: float) -> bool:
        """Return whether two things meet so slowly that the bounce would be too short to see."""
        if closing_speed < self._no_bounce_speed:
            return True
        pull_together = -self.gravity.dot(touch.normal)
        if touch.is_pair:  # either ball may be the one on top
            pull_together = abs(pull_together)
        # Gravity would end such a bounce within `_SHORTEST_FALL` seconds.
        return closing_speed < _SHORTEST_FALL * pull_together

    def bears(self, ball: Ball, obstacle: Capsule) -> bool:
        """Return whether the ball has already come to rest on the obstacle in this step."""
        return frozenset((ball, obstacle)) in self._impulses

    def begin(self) -> list[tuple[Touch, Vec2]]:
        """Remove the gravity that supports absorb in the first half-step.

        Returns the touches that carry weight, each with the velocity that its ball had.
        """
        touches = find_touches(self._balls, self._obstacles, self._resting_reach)
        return self._hold_up(touches, since_middle=self.gravity * (-self._seconds / 2))

    def land(self, ball: Ball, obstacles: list[Capsule], normal: Vec2, since_middle: Vec2) -> None:
        """Settle a ball on a surface that it meets in the course of the step.

        `since_middle` is the velocity that gravity adds between the middle of the step and now.
        """
        grip = max([obstacle.grip for obstacle in obstacles])
        vx, vy = slide(ball.velocity, normal, grip)  # along the surface, less friction
        self._set_velocity(ball, vx, vy, since_middle)
        for obstacle in obstacles:
            # An entry marks the ball as resting there. How hard it presses is found later.
            self._impulses[frozenset((ball, obstacle))] = 0.0

    def end(self) -> None:
        """Remove the gravity that supports absorb in the second half-step."""
        touches = find_touches(self._balls, self._obstacles, self._resting_reach)
        # Lift out balls that have sunk in. Only a hard landing takes more than one pass.
        # The first pass allows only what rounding and the solver's error explain, in px.
        first_allowance = SLOP + self._solver_error * self._seconds
        for allowed_overlap in (first_allowance, PILE_SLOP, PILE_SLOP):
            if all(touch.gap >= -allowed_overlap for touch in touches):
                break
            self._lift()
            touches = find_touches(self._balls, self._obstacles, self._resting_reach)
        self._hold_up(touches, since_middle=ZERO)  # the stored velocities are now the true ones
        self._take_back_energy()

    def _take_back_energy(self) -> None:
        """Slow the balls by any energy that the supports gave them. True supports give none."""
        energy_given = fsum(self._energy_given)
        if energy_given <= 0:
            return
        energy = self._kinetic_energy()
        if energy == 0:
            return
        share = sqrt(max(0.0, 1 - energy_given / energy))  # energy goes with the square of speed
        for ball in self.supported:
            ball.vx *= share
            ball.vy *= share

    def _lift(self) -> None:
        """Move apart the balls that have sunk into things.

        Raising a ball takes energy, which must later come out of the balls' motion. If they have
        too little, they are moved only a share of the way.
        """
        shifts = ways_apart(self._balls, self._obstacles)
        self.supported.update(shifts)
        cost = -fsum([ball.raw_mass * self.gravity.dot(shift) for ball, shift in shifts.items()])
        share = 1.0
        if cost > 0:
            spare_energy = self._kinetic_energy() - fsum(self._energy_given)
            share = clamp(spare_energy / cost, 0, 1)
        for ball, shift in shifts.items():
            ball.x += shift.x * share
            ball.y += shift.y * share
        self._energy_given.append(cost * share)

    def _hold_up(self, touches: list[Touch], since_middle: Vec2) -> list[tuple[Touch, Vec2]]:
        """Change the velocities in every pile, so that no ball sinks into what it rests on.

        Returns the touches that carry weight, each with the velocity that its ball had.
        """
        resting = [touch for touch in _without_hidden_obstacles(touches) if self._rests(touch)]
        weight_bearing = []
        for pile in islands(resting):
            if all(touch.is_pair for touch in pile):
                continue  # it touches no obstacle, and in free fall nothing weighs on anything
            # A change of velocity for each ball, and how hard each touch pushes.
            changes, impulses, error = self._solve_pile(pile)
            for touch, impulse in zip(pile, impulses, strict=True):
                if impulse:
                    weight_bearing.append((touch, touch.ball.velocity))
            comes_to_rest = self._comes_to_rest(changes, error)
            for ball, change in changes.items():
                if comes_to_rest:
                    self._set_velocity(ball, 0.0, 0.0, since_middle)
                else:
                    self._set_velocity(ball, ball.vx + change.x, ball.vy + change.y, since_middle)
        return weight_bearing

    def _solve_pile(self, pile: list[Touch]) -> Solution:
        """Find the impulses that hold up one pile, and keep them as the next guess."""
        keys = [frozenset((touch.ball, touch.other)) for touch in pile]
        guesses = [self._impulses.get(key, 0.0) for key in keys]
        if not any(guesses):
            guesses = _guess_impulses(pile, self.gravity * (self._seconds / 2))
        # Two things may still approach by just enough to close the gap between them.
        speeds_to_remove = [
            touch.closing_speed - max(touch.gap, 0.0) / self._seconds for touch in pile
        ]
        solution = solve(pile, speeds_to_remove, guesses, with_grip=True)
        self._impulses.update(zip(keys, solution.impulses, strict=True))
        self._solver_error = max(self._solver_error, solution.error)
        return solution

    def _rests(self, touch: Touch) -> bool:
        """Return whether a touch is part of a pile: it is too slow to bounce, or in a crush."""
        if touch.ball in self.crushed and (touch.other in self.crushed or not touch.is_pair):
            return True
        return self.catches(touch, touch.closing_speed)

    def _comes_to_rest(self, changes: dict[Ball, Vec2], error: float) -> bool:
        """Return whether these changes of velocity leave a pile all but still, and not toppling.

        A pile that is starting to topple is slow too, but is gaining speed. `error` is how far off
        the changes may be, in px/s.
        """
        fastest_after = max([hypot(ball.vx + x, ball.vy + y) for ball, (x, y) in changes.items()])
        still_speed = _STILL * self.gravity.length  # what a very short fall would give
        if fastest_after > still_speed:
            return False
        # Compare with the speeds before gravity's last half-step of pull.
        pull_x, pull_y = self.gravity * (self._seconds / 2)
        fastest_before = max([hypot(ball.vx - pull_x, ball.vy - pull_y) for ball in changes])
        leeway = 10 * error  # the solver's `error` is only its last correction, so allow several
        return fastest_after <= fastest_before + leeway + CREEP

    def _set_velocity(self, ball: Ball, vx: float, vy: float, since_middle: Vec2) -> None:
        """Give a ball the velocity that its support leaves it, and note the work that this does."""
        # Work is the impulse times the mean of the true velocities before and after.
        mean_vx = (vx + ball.vx) / 2 + since_middle.x
        mean_vy = (vy + ball.vy) / 2 + since_middle.y
        self._energy_given.append(
            ball.raw_mass * ((vx - ball.vx) * mean_vx + (vy - ball.vy) * mean_vy)
        )
        ball.vx, ball.vy = vx, vy
        self.supported.add(ball)

    def _kinetic_energy(self) -> float:
        """Return the energy of motion of all the supported balls."""
        balls = self.supported
        return fsum([ball.raw_mass * (ball.vx * ball.vx + ball.vy * ball.vy) for ball in balls]) / 2


# What a ball stands on: (the touch's index, the normal's x and y towards the ball, the support).
_Footing = tuple[int, float, float, Ball | Capsule]


def _guess_impulses(touches: list[Touch], pull: Vec2) -> list[float]:
    """Guess the impulses in a pile: from the top down, each ball hands its load to its supports.

    `pull` is the velocity that gravity has just added to every ball.
    """

    def depth(ball: Ball) -> tuple[float, float, float]:
        return ball.x * pull.x + ball.y * pull.y, ball.x, ball.y  # x and y settle a tie

    footings_of = _footings(touches, down=pull)  # what each ball stands on
    impulses = [0.0] * len(touches)
    load_on: dict[Ball | Capsule, tuple[float, float]] = {}
    for ball in sorted(footings_of, key=depth):
        # Its load is what lies on it, and its own weight.
        load_x, load_y = load_on.get(ball, ZERO)
        load_x += ball.raw_mass * pull.x
        load_y += ball.raw_mass * pull.y
        # Each support in turn pushes back against what is left of the load, but never pulls.
        for _ in range(_GUESS_ROUNDS):
            for index, normal_x, normal_y, _support in footings_of[ball]:
                push = max(-(load_x * normal_x + load_y * normal_y), -impulses[index])
                impulses[index] += push
                load_x += push * normal_x
                load_y += push * normal_y
        # Each support is then loaded by as much as it pushes.
        for index, normal_x, normal_y, support in footings_of[ball]:
            x, y = load_on.get(support, ZERO)
            load_on[support] = (x - impulses[index] * normal_x, y - impulses[index] * normal_y)
    return impulses


def _footings(touches: list[Touch], down: Vec2) -> dict[Ball, list[_Footing]]:
    """Return what each ball stands on. Of two balls that touch, the upper stands on the lower.

    Each footing is (the touch's index, the x and y of the normal towards the ball, the support).
    """
    footings_of: dict[Ball, list[_Footing]] = {}
    for index, (ball, other, normal, _gap) in enumerate(touches):
        x, y = normal  # from the other towards the ball
        if isinstance(other, Ball) and x * down.x + y * down.y > 0:  # the other is on top
            footings_of.setdefault(other, []).append((index, -x, -y, ball))
        else:
            footings_of.setdefault(ball, []).append((index, x, y, other))
    return footings_of


def _without_hidden_obstacles(touches: list[Touch]) -> list[Touch]:
    """Return the touches, less those with an obstacle that lies behind a nearer one.

    Otherwise a rolling ball would trip on the joint between two obstacles that lie in line.
    """
    exposed = []
    nearer_surfaces: dict[Ball, list[Touch]] = {}
    for touch in sorted(touches, key=attrgetter("gap")):
        if isinstance(touch.other, Capsule):
            nearer = nearer_surfaces.setdefault(touch.ball, [])
            if any(_lies_behind(touch, touch.other, surface) for surface in nearer):
                continue
            nearer.append(touch)
        exposed.append(touch)
    return exposed


def _lies_behind(touch: Touch, obstacle: Capsule, surface: Touch) -> bool:
    """Return whether an obstacle is hidden from a ball by a nearer surface.

    `touch` is between the ball and the obstacle, and `surface` between the ball and the nearer one.
    Hidden means that its nearest part doesn't stick out beyond the plane of that surface.
    """
    radius = touch.ball.radius
    to_axis = radius + obstacle.radius + touch.gap  # from the ball's centre to the obstacle's axis
    # Both distances are from the ball's centre, straight towards the surface.
    to_obstacle = to_axis * touch.normal.dot(surface.normal) - obstacle.radius
    to_surface = radius + surface.gap
    return to_obstacle > to_surface - SLOP
