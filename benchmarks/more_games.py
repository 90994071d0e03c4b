"""Billiards' hardest shot and Ramps' fullest screen, against real time."""

import math
import time
from random import Random

from benchmarks.scenes import deepest_overlap
from pong import Vec2
from pong.extras import billiards
from pong.extras.ramps import MOST_SEGMENTS, Ramps

BREAKS = 20
TENTH = 12  # ticks


def timed(step):
    """Call `step`, and return the processor seconds that it took."""
    start = time.process_time()
    step()
    return time.process_time() - start


def busiest_tenth(ticks):
    """Return how many times faster than real time the slowest tenth of a second ran."""
    return 0.1 / max(sum(ticks[start : start + TENTH]) for start in range(len(ticks)))


def checked_break(seed):
    """Break 45 balls at full power, check every tick, and return the time that each took."""
    random = Random(seed)
    game = billiards.Billiards(45, restitution=random.choice((0.8, 0.96, 1)))
    degrees = random.uniform(-11, 11) if seed % 4 else random.uniform(0, 360)  # most at the rack
    game.shoot(Vec2(1, 0).rotated(degrees), 1)
    ticks = []
    while game.moving:
        ticks.append(timed(game.step))
        assert len(ticks) < 120 * 30, "it never settled"
        assert deepest_overlap(game.world) < 0.01
        for ball in game.world.balls:
            assert billiards.LEFT < ball.x < billiards.RIGHT, "a ball left the table"
            assert billiards.TOP < ball.y < billiards.BOTTOM, "a ball left the table"
    assert game.world.capped_steps == 0
    return ticks


def full_bowl():
    """Return a course with as many segments as are allowed, scribbled to and fro into a bowl."""
    game = Ramps()
    game.clear()
    angles = (1.3 * math.sin(step / 40) for step in range(MOST_SEGMENTS + 1))
    game.draw([Vec2(500 + 380 * math.sin(angle), 240 + 380 * math.cos(angle)) for angle in angles])
    game.drop(Vec2(200, 300))
    return game


if __name__ == "__main__":
    breaks = [checked_break(seed) for seed in range(BREAKS)]
    print(
        f"Billiards: {BREAKS} breaks settled, the longest in {max(map(len, breaks)) / 120:.1f} s; "
        f"busiest tenth of a second {min(map(busiest_tenth, breaks)):.1f}× real time"
    )
    ramps = full_bowl()
    speed = busiest_tenth([timed(ramps.step) for _ in range(120 * 20)])
    print(f"Ramps at {MOST_SEGMENTS} segments: busiest tenth of a second {speed:.1f}× real time")
