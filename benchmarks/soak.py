"""Seeded computer matches across the arenas and the corners of the settings, checked every tick."""

import argparse
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

from pydantic import ValidationError

from pong import Computer, Match, Settings
from pong.match.events import Bounced, PickedUp, Returned, Scored
from pong.physics.world import TICK, TICK_RATE
from pong.players.levels import LEVELS
from pong.settings.schema import RULE_SECTIONS, SCHEMA
from pong.settings.values import build


def corner(seed):
    """Valid settings in which each number is at an end of its range, or at its default."""
    random = Random(seed)
    while True:
        values = {"accessibility.left_paddle": random.choice((50, 100, 200))}
        for key, setting in SCHEMA.items():
            if setting.section in RULE_SECTIONS and setting.kind in ("number", "whole"):
                values[key] = random.choice((setting.low, setting.high, setting.default))
            elif setting.section in RULE_SECTIONS and setting.kind == "choice":
                values[key] = random.choice(setting.choices)
        values["match.win_by_two"] = random.random() < 0.5
        try:
            return build(values)
        except ValidationError:
            continue


def soak(settings, seed, seconds):
    """Play under every check. Returns the events, for comparing one run with another."""
    goals = 0
    random = Random(seed)
    match = Match(settings, seed)
    left, right = (Computer(random.choice(list(LEVELS)), side, seed) for side in ("left", "right"))
    crossing = (match.paddles[1].face_x - match.paddles[0].face_x) / settings.deflection.base_speed
    history, seen, last_met = [], set(), {}
    while match.winner is None and match.tick < seconds * TICK_RATE:
        events = match.step(left.move(match), right.move(match))
        history += events
        seen.update(ball.id for ball in match.balls)
        seen.update(event.ball for event in events if isinstance(event, Scored))
        burst = {event.ball for event in events if isinstance(event, Returned) and event.burst}
        seen -= burst - {ball.id for ball in match.balls}
        goals += sum(isinstance(event, Scored) for event in events)
        assert len(seen) == len(match.balls) + goals, "a ball didn't score exactly once"
        assert len(match.balls) <= settings.power_ups.max_balls
        assert match.world.capped_steps == 0, "the impact cap was reached"
        returns = [event.position for event in events if isinstance(event, Returned)]
        for ball in match.balls:
            assert all(map(math.isfinite, (*ball.position, *ball.velocity)))
            assert 0 <= ball.x <= 1280
            assert 0 <= ball.y <= 720
            assert ball.velocity.length <= match.layout.guard.top_speed * (1 + 1e-9)
            reach = match.layout.guard.top_speed * TICK * 2
            if ball not in last_met or any(math.dist(at, ball.position) <= reach for at in returns):
                last_met[ball] = match.tick
            assert (match.tick - last_met[ball]) * TICK <= 3 * crossing, "a ball stalled"
    assert sum(event.points for event in history if isinstance(event, Scored)) == sum(match.score)
    return history


def check_corner(seed):
    history = soak(corner(seed), seed, seconds=90)
    assert history == soak(corner(seed), seed, seconds=90), f"seed {seed} gave two matches"
    return Counter(type(event).__name__ for event in history)


def check_default(seed):
    history = soak(Settings(), seed, seconds=3600)
    taken = Counter(event.kind for event in history if isinstance(event, PickedUp))
    met = any(isinstance(event, Bounced) and event.off == "ball" for event in history)
    return taken + Counter(
        {"matches with a multiball": taken["multiball"] > 0, "balls met in": met}
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=400)
    seeds = range(parser.parse_args().matches)
    with ProcessPoolExecutor() as pool:
        for name, check in (("default", check_default), ("corner", check_corner)):
            totals = sum(pool.map(check, seeds), Counter())
            print(
                f"{len(seeds)} {name} matches, no fault: {dict(totals.most_common())}", flush=True
            )


if __name__ == "__main__":
    main()
