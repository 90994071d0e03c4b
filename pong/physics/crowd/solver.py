"""The least change that makes every touch part as fast as it needs to, by pushes alone.

Impacts at one instant, piles and overlaps all come down to this. The method is box2d-lite's: go
round the touches, correcting one impulse at a time and never letting it pull. On its own that takes
thousands of sweeps under a heavy ball, so each sweep also carries on in the direction of the last
(the nonsmooth nonlinear conjugate gradient method).

A touch is a ball against a ball or an obstacle, and a row is a touch in bare numbers. Its need is
the speed or the distance by which the two must part. Its two bodies, a and b, are numbers that
index the lists of masses and changes. A sweep corrects every row once. Grip is friction.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.touch import Touch
from pong.physics.vector import Vec2

_TOLERANCE = 1e-12  # as a share of the greatest need
_CORRECTIONS_ALLOWED = 2500  # about how many one solution may take, which bounds its time
_SWEEP_OVERHEAD = 10  # what a sweep costs beyond its rows, counted in corrections
_FEWEST_SWEEPS = 24
_FIXED_BODY = 0  # stands for every obstacle; balls are numbered from 1


class Solution(NamedTuple):
    """A solution says how each ball must change, and how hard each touch pushes."""

    changes: dict[Ball, Vec2]  # of velocity if the needs were speeds, of position if depths
    impulses: Sequence[float]  # along each touch's normal
    error: float  # the last sweep's greatest correction, in the units of the changes


class _Row(NamedTuple):
    """A row is one touch in bare numbers."""

    a: int  # the number of the ball's body
    b: int  # the number of the other's body
    normal_x: float
    normal_y: float
    need: float
    guess: float
    grip: float
    sliding: float  # the speed along the surface, where there is grip


class _State(NamedTuple):
    """A state is the answer so far. The sweeps change its lists in place."""

    change_x: list[float]  # for each body, the change to its vx (or to its x, for an overlap)
    change_y: list[float]
    impulses: list[float]  # one along each row's normal, then one along each surface with grip

    def copy(self) -> "_State":
        return _State(self.change_x.copy(), self.change_y.copy(), self.impulses.copy())


# All that a sweep reads for one row, as a plain tuple, which is the quickest to unpack:
# (index, a, b, normal_x, normal_y, need, a's inverse mass, b's inverse mass, their joint mass).
_Push = tuple[int, int, int, float, float, float, float, float, float]


def solve(
    touches: Sequence[Touch],
    needs: Sequence[float],
    guesses: Sequence[float] = (),
    with_grip: bool = False,
    effort: int = 1,
) -> Solution:
    """Return the least change to the balls that makes each touch part by as much as it needs.

    `guesses` are impulses to start from. `effort` multiplies the number of sweeps allowed.
    """
    if not guesses:
        guesses = [0.0] * len(touches)
    body_of: dict[Ball, int] = {}  # balls are numbered from 1; all obstacles share one fixed body
    rows = []
    for touch, need, guess in zip(touches, needs, guesses, strict=True):
        ball = touch.ball
        other = touch.other
        normal_x, normal_y = touch.normal
        a = body_of.setdefault(ball, len(body_of) + 1)
        b = _FIXED_BODY
        grip = 0.0
        sliding = 0.0
        if not isinstance(other, Capsule):
            b = body_of.setdefault(other, len(body_of) + 1)
        elif with_grip and other.grip:
            grip = other.grip
            sliding = ball.vy * normal_x - ball.vx * normal_y  # its speed along the surface
        rows.append(_Row(a, b, normal_x, normal_y, need, guess, grip, sliding))

    inverse_masses = [0.0]  # nothing can move the fixed body
    inverse_masses += [1 / ball.raw_mass for ball in body_of]
    # The more rows there are, the fewer sweeps they get, so that the time stays bounded.
    sweeps = effort * max(_FEWEST_SWEEPS, _CORRECTIONS_ALLOWED // (len(rows) + _SWEEP_OVERHEAD))
    state, error = _solve_rows(tuple(rows), tuple(inverse_masses), sweeps)
    changes = {}
    for ball, body in body_of.items():
        changes[ball] = Vec2(state.change_x[body], state.change_y[body])
    return Solution(changes, state.impulses[: len(rows)], error)


@lru_cache(maxsize=64)  # a pile at rest asks the same question in every step
def _solve_rows(
    rows: tuple[_Row, ...], inverse_masses: tuple[float, ...], sweeps: int
) -> tuple[_State, float]:
    """Sweep until the answer is good enough or the sweeps run out. Return it and its error."""
    state, pushes = _start_from_guesses(rows, inverse_masses)
    grips = [(index, row) for index, row in enumerate(rows) if row.grip]
    state.impulses.extend([0.0] * len(grips))  # a friction impulse for each, after the others
    good_enough = _TOLERANCE * max([1.0] + [row.need for row in rows])
    greatest_inverse_mass = max(inverse_masses)

    last_start = state.copy()  # the state from which the last sweep started
    last_size = 0.0
    for sweeps_left in reversed(range(sweeps)):
        start = state.copy()
        size = _sweep_pushes(state, pushes)  # of all its corrections together, squared
        if grips:
            size = _sweep_grips(state, grips, inverse_masses, size)
        error = sqrt(size * greatest_inverse_mass)  # the same, as a speed or a distance
        if error <= good_enough or sweeps_left == 0:
            break
        if size < last_size:  # the corrections are shrinking, so the direction is a good one
            state = _carried_on(state, start, last_start, size / last_size)
            last_start = start
        else:  # forget the direction
            last_start = state.copy()
        last_size = size
    return state, error


def _start_from_guesses(
    rows: tuple[_Row, ...], inverse_masses: tuple[float, ...]
) -> tuple[_State, list[_Push]]:
    """Return the state that the guessed impulses give, and the rows made ready for sweeping."""
    change_x = [0.0] * len(inverse_masses)
    change_y = [0.0] * len(inverse_masses)
    impulses = []
    pushes = []
    for index, (a, b, normal_x, normal_y, need, guess, _, _) in enumerate(rows):
        inverse_a = inverse_masses[a]
        inverse_b = inverse_masses[b]
        change_x[a] += guess * inverse_a * normal_x
        change_y[a] += guess * inverse_a * normal_y
        change_x[b] -= guess * inverse_b * normal_x
        change_y[b] -= guess * inverse_b * normal_y
        impulses.append(guess)
        mass = 1 / (inverse_a + inverse_b)  # the impulse that parts the two by one unit
        pushes.append((index, a, b, normal_x, normal_y, need, inverse_a, inverse_b, mass))
    return _State(change_x, change_y, impulses), pushes


def _sweep_pushes(state: _State, pushes: list[_Push]) -> float:
    """Correct each touch's impulse in turn. Return the size of all the corrections together.

    `inverse_a` and `inverse_b` are 1 over each body's mass, and `mass` is the impulse that parts
    the two by one unit. The state's lists are changed in place.
    """
    change_x, change_y, impulses = state
    size = 0.0
    for index, a, b, normal_x, normal_y, need, inverse_a, inverse_b, mass in pushes:
        # Push by as much as is still needed, after what the two bodies part by already.
        parting_x = change_x[a] - change_x[b]
        parting_y = change_y[a] - change_y[b]
        push = (need - parting_x * normal_x - parting_y * normal_y) * mass
        if push < -impulses[index]:  # a touch may take back its push, but never pull
            push = -impulses[index]
        if push:
            impulses[index] += push
            size += push * push / mass
            push_x = push * normal_x
            push_y = push * normal_y
            change_x[a] += inverse_a * push_x
            change_y[a] += inverse_a * push_y
            change_x[b] -= inverse_b * push_x
            change_y[b] -= inverse_b * push_y
    return size


def _sweep_grips(
    state: _State, grips: list[tuple[int, _Row]], inverse_masses: tuple[float, ...], size: float
) -> float:
    """Correct the friction along each surface with grip. Return `size` plus these corrections.

    `grips` has each row with grip, and its index. A ball is body `row.a`, and the state holds the
    change to its velocity so far. Friction acts at right angles to the normal.
    """
    change_x, change_y, impulses = state
    first_friction = len(impulses) - len(grips)  # the friction impulses come last in the list
    for friction_index, (load_index, row) in enumerate(grips, start=first_friction):
        friction = impulses[friction_index]
        load = impulses[load_index]  # how hard the surface pushes the ball
        inverse_mass = inverse_masses[row.a]
        sliding = row.sliding + change_y[row.a] * row.normal_x - change_x[row.a] * row.normal_y
        friction_to_stop = friction - sliding / inverse_mass
        limit = row.grip * load
        push = min(max(friction_to_stop, -limit), limit) - friction
        impulses[friction_index] += push
        size += push * push * inverse_mass
        change_x[row.a] -= push * inverse_mass * row.normal_y
        change_y[row.a] += push * inverse_mass * row.normal_x
    return size


def _carried_on(state: _State, start: _State, last_start: _State, share: float) -> _State:
    """Return the state, moved on by a share of the way from `last_start` to `start`.

    `start` and `last_start` are the states from which the last two sweeps began. A state is three
    lists of numbers, and each number moves by itself.
    """
    moved = []
    for values, newer, older in zip(state, start, last_start, strict=True):
        triples = zip(values, newer, older, strict=True)
        moved.append([value + share * (new - old) for value, new, old in triples])
    return _State(*moved)
