import sysconfig
from pathlib import Path

from pong import Ball, Match, Settings, Vec2
from pong.match.view import Pickup

PONG = str(Path(sysconfig.get_path("scripts")) / "pong")


def ball(x, y, vx=0, vy=0, radius=9, mass=1):
    return Ball(Vec2(x, y), Vec2(vx, vy), radius, mass)


def tuned(**tables):
    """No speed-up, and no pickups but those offered, which any return takes; then the tables."""
    plain = {"power_ups": {"enabled": False, "aimed_only": False}, "match": {"rally_speedup": 0}}
    return Settings.model_validate(
        {name: plain.get(name, {}) | tables.get(name, {}) for name in plain | tables}
    )


def rally(*balls, seed=1, **tables):
    match = Match(tuned(**tables), seed)
    match.serve(*balls)
    return match


def run(match, ticks, left=0, right=0):
    return [event for _ in range(ticks) for event in match.step(left, right)]


def offer(match, kind, x, y):
    match.spawner.pickups += (Pickup(kind, Vec2(x, y)),)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
