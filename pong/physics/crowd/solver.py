"""The least change that makes every touch part as fast as it needs to, by pushes alone.

Impacts at one instant, piles and overlaps all come down to this. The method is box2d-lite's: go
round the touches, correcting one impulse at a time and never letting it pull. On its own that takes
thousands of sweeps under a heavy ball, so each sweep also carries on in the direction of the last
(the nonsmooth nonlinear conjugate gradient method).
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
_WORK = 2500  # about how many corrections a solution may take, which bounds its time
_FEWEST_SWEEPS = 24


class Solution(NamedTuple):
    changes: dict[Ball, Vec2]
    impulses: Sequence[float]  # along each touch's normal
    error: float  # the last sweep's greatest correction, in the units of the changes


class _Row(NamedTuple):
    """A touch in bare numbers. Body 0 stands for every obstacle."""

    a: int
    b: int
    x: float
    y: float
    need: float
    guess: float
    grip: float
    sliding: float  # the speed along the surface, where there is grip


def solve(
    touches: Sequence[Touch],
    needs: Sequence[float],
    guesses: Sequence[float] = (),
    with_grip: bool = False,
    effort: int = 1,
) -> Solution:
    """`needs` says by how much each touch must part; `guesses` are impulses to start from."""
    bodies: dict[Ball, int] = {}
    rows = []
    for (ball, other, (x, y), _), need, guess in zip(
        touches, needs, guesses or [0.0] * len(touches), strict=True
    ):
        a, b, grip, sliding = bodies.setdefault(ball, len(bodies) + 1), 0, 0.0, 0.0
        if not isinstance(other, Capsule):
            b = bodies.setdefault(other, len(bodies) + 1)
        elif with_grip and other.grip:
            grip, sliding = other.grip, ball.vy * x - ball.vx * y
        rows.append(_Row(a, b, x, y, need, guess, grip, sliding))
    inverse_masses = (0.0, *[1 / ball.raw_mass for ball in bodies])
    sweeps = effort * max(_FEWEST_SWEEPS, _WORK // (len(rows) + 10))
    xs, ys, impulses, error = _sweep(tuple(rows), inverse_masses, sweeps)
    return Solution({ball: Vec2(xs[at], ys[at]) for ball, at in bodies.items()}, impulses, error)


@lru_cache(maxsize=64)  # a pile at rest asks the same question in every step
def _sweep(
    rows: tuple[_Row, ...], inverse_masses: tuple[float, ...], sweeps: int
) -> tuple[list[float], list[float], list[float], float]:
    xs, ys = [0.0] * len(inverse_masses), [0.0] * len(inverse_masses)
    impulses, plan = [], []
    for at, (a, b, x, y, need, guess, _, _) in enumerate(rows):
        on_a, on_b = inverse_masses[a], inverse_masses[b]
        xs[a], ys[a] = xs[a] + guess * on_a * x, ys[a] + guess * on_a * y
        xs[b], ys[b] = xs[b] - guess * on_b * x, ys[b] - guess * on_b * y
        impulses.append(guess)
        plan.append((at, a, b, x, y, need, on_a, on_b, 1 / (on_a + on_b)))
    grips = [(at, row) for at, row in enumerate(rows) if row.grip]
    impulses += [0.0] * len(grips)  # those along the surfaces

    goal = _TOLERANCE * max([1.0] + [row.need for row in rows])
    before = xs.copy(), ys.copy(), impulses.copy()
    last_size, lightest = 0.0, max(inverse_masses)
    for sweeps_left in reversed(range(sweeps)):
        earlier, before = before, (xs.copy(), ys.copy(), impulses.copy())
        size = 0.0
        for at, a, b, x, y, need, on_a, on_b, mass in plan:
            push = (need - (xs[a] - xs[b]) * x - (ys[a] - ys[b]) * y) * mass
            if push < -impulses[at]:
                push = -impulses[at]
            if push:
                impulses[at] += push
                size += push * push / mass
                x, y = push * x, push * y
                xs[a] += on_a * x
                ys[a] += on_a * y
                xs[b] -= on_b * x
                ys[b] -= on_b * y
        for slot, (at, (a, _, x, y, _, _, grip, sliding)) in enumerate(grips, len(rows)):
            most, on_a = grip * impulses[at], inverse_masses[a]
            wanted = impulses[slot] - (sliding + ys[a] * x - xs[a] * y) / on_a
            push = min(max(wanted, -most), most) - impulses[slot]
            impulses[slot] += push
            size += push * push * on_a
            xs[a] -= push * on_a * y
            ys[a] += push * on_a * x
        error = sqrt(size * lightest)
        if error <= goal or not sweeps_left:
            break
        if size < last_size:
            carry = size / last_size
            xs, ys, impulses = (
                [now + carry * (old - older) for now, old, older in zip(*lists, strict=True)]
                for lists in zip((xs, ys, impulses), before, earlier, strict=True)
            )
        else:
            before = xs.copy(), ys.copy(), impulses.copy()
        last_size = size
    return xs, ys, impulses[: len(rows)], error
