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
    """Return valid settings in which each number is at an end of its range, or at its default."""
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


class Checker:
    """Checks, after each tick, what must always be true of a match."""

    def __init__(self, match, settings):
        self.match = match
        self.most_balls = settings.power_ups.max_balls
        left, right = match.paddles
        self.crossing_seconds = (right.face_x - left.face_x) / settings.deflection.base_speed
        self.goals = 0
        self.seen = set()  # the ids of the balls that are in play or have scored
        self.last_met = {}  # by ball, the tick at which it appeared or was last returned

    def check(self, events):
        self.check_that_each_ball_scores_once(events)
        assert len(self.match.balls) <= self.most_balls
        assert self.match.world.capped_steps == 0, "the impact cap was reached"
        returns = [event.position for event in events if isinstance(event, Returned)]
        for ball in self.match.balls:
            self.check_ball(ball, returns)

    def check_that_each_ball_scores_once(self, events):
        in_play = {ball.id for ball in self.match.balls}
        scored = [event.ball for event in events if isinstance(event, Scored)]
        burst = {event.ball for event in events if isinstance(event, Returned) and event.burst}
        self.seen.update(in_play, scored)
        self.seen -= burst - in_play
        self.goals += len(scored)
        expected = len(self.match.balls) + self.goals
        assert len(self.seen) == expected, "a ball didn't score exactly once"

    def check_ball(self, ball, returns):
        """Check that a ball is on the court, is not too fast, and meets a paddle now and then."""
        tick = self.match.tick
        top_speed = self.match.layout.guard.top_speed
        assert all(map(math.isfinite, (*ball.position, *ball.velocity)))
        assert 0 <= ball.x <= 1280
        assert 0 <= ball.y <= 720
        assert ball.velocity.length <= top_speed * (1 + 1e-9)
        reach = top_speed * TICK * 2
        just_returned = any(math.dist(place, ball.position) <= reach for place in returns)
        if just_returned or ball not in self.last_met:
            self.last_met[ball] = tick
        assert (tick - self.last_met[ball]) * TICK <= 3 * self.crossing_seconds, "a ball stalled"


def soak(settings, seed, seconds):
    """Play a match under every check, and return its events, to compare with another run's."""
    random = Random(seed)
    match = Match(settings, seed)
    left = Computer(random.choice(list(LEVELS)), "left", seed)
    right = Computer(random.choice(list(LEVELS)), "right", seed)
    checker = Checker(match, settings)
    history = []
    while match.winner is None and match.tick < seconds * TICK_RATE:
        events = match.step(left.move(match), right.move(match))
        checker.check(events)
        history += events
    assert sum(event.points for event in history if isinstance(event, Scored)) == sum(match.score)
    return history


def check_corner(seed):
    """Soak one corner of the settings twice, and return how many events of each kind it had."""
    history = soak(corner(seed), seed, seconds=90)
    assert history == soak(corner(seed), seed, seconds=90), f"seed {seed} gave two matches"
    return Counter(type(event).__name__ for event in history)


def check_default(seed):
    """Soak one whole match at the default settings, and return counts of its power-ups."""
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
