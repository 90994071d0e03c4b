"""Short ways to set up a match, play it and pick out its events."""

import sysconfig
from pathlib import Path

from pong import Ball, Match, Settings, Vec2
from pong.match.view import Pickup

PONG = str(Path(sysconfig.get_path("scripts")) / "pong")


def ball(x, y, vx=0, vy=0, radius=9, mass=1):
    return Ball(Vec2(x, y), Vec2(vx, vy), radius, mass)


def tuned(**tables):
    """Return plain settings, with the given tables laid over them.

    Rallies don't speed up, and the only pickups are those from `offer`, which any return takes.
    """
    plain = {"power_ups": {"enabled": False, "aimed_only": False}, "match": {"rally_speedup": 0}}
    return Settings.model_validate(
        {name: plain.get(name, {}) | tables.get(name, {}) for name in plain | tables}
    )


def rally(*balls, seed=1, **tables):
    """Return a match on `tuned` settings, with these balls in play."""
    match = Match(tuned(**tables), seed)
    match.serve(*balls)
    return match


def run(match, ticks, left=0, right=0):
    """Step the match with the same two moves at every tick, and return all its events."""
    return [event for _ in range(ticks) for event in match.step(left, right)]


def offer(match, kind, x, y):
    """Put a pickup on the court."""
    match.spawner.pickups += (Pickup(kind, Vec2(x, y)),)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
