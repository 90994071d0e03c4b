"""The collision loop beside pymunk on the same scenes, then the long closed-box check."""

import math
import time

import pymunk

from benchmarks.scenes import deepest_overlap, energy, lost, scatter
from pong.physics.world import TICK, TICK_RATE

REPEATS = 5
BIGGER = math.sqrt(10)
SCENES = [  # balls, width, height, top starting speed, seconds
    (12, 1280, 720, 1500, 20),
    (200, 1280, 720, 1500, 4),
    (2000, 1280 * BIGGER, 720 * BIGGER, 1500, 4),
    (12, 1280, 720, 4000, 20),
    (200, 1280, 720, 4000, 4),
    (2000, 1280 * BIGGER, 720 * BIGGER, 4000, 4),
]


def in_pymunk(world):
    space = pymunk.Space()
    for wall in world.obstacles:  # the same walls, 2,000 px thick
        shape = pymunk.Segment(space.static_body, tuple(wall.start), tuple(wall.end), wall.radius)
        shape.elasticity = 1
        space.add(shape)
    for ball in world.balls:
        body = pymunk.Body(ball.mass, math.inf)
        body.position, body.velocity = tuple(ball.position), tuple(ball.velocity)
        shape = pymunk.Circle(body, ball.radius)
        shape.elasticity = 1
        space.add(body, shape)
    return space, list(space.bodies)


def run(engine, balls, width, height, seconds):
    """Microseconds a step, balls lost, and the relative change in energy."""
    before, steps = energy(balls), seconds * TICK_RATE
    start = time.perf_counter()
    for step in range(steps):
        engine.step(TICK)
        if step % 2:
            positions = [ball.position for ball in balls]
    elapsed = time.perf_counter() - start
    return elapsed / steps * 1e6, lost(positions, width, height), energy(balls) / before - 1


def compare():
    print("| Balls | Top speed | Pong µs | pymunk µs | Ratio | Lost | Energy drift |")
    print("|---|---|---|---|---|---|---|")
    for count, width, height, speed, seconds in SCENES:
        ours, theirs = [], []
        for _ in range(REPEATS):
            world = scatter(count, width, height, speed)
            theirs.append(run(*in_pymunk(world), width, height, seconds))
            ours.append(run(world, world.balls, width, height, seconds))
        (time_a, lost_a, drift_a), (time_b, lost_b, drift_b) = min(ours), min(theirs)
        print(
            f"| {count} | {speed} | {time_a:.0f} | {time_b:.0f} | {time_a / time_b:.1f}× "
            f"| {lost_a} / {lost_b} | {drift_a:.0e} / {drift_b:.0e} |",
            flush=True,
        )


def closed_box():
    world = scatter(200, 1280, 720, top_speed=4000)
    before, overlap, escaped, impacts = energy(world.balls), 0.0, 0, 0
    for _ in range(60 * TICK_RATE):
        impacts += len(world.step(TICK))
        overlap = max(overlap, deepest_overlap(world))
        escaped = max(escaped, lost((ball.position for ball in world.balls), 1280, 720))
    drift = abs(energy(world.balls) / before - 1)
    print(
        f"\n200 balls for 60 s: {impacts} impacts, {escaped} lost, "
        f"deepest overlap {overlap:.0e} px, "
        f"energy drift {drift:.0e}, impact cap reached {world.capped_steps} times"
    )
    assert (escaped, world.capped_steps) == (0, 0)
    assert overlap <= 0.01
    assert drift <= 1e-9


if __name__ == "__main__":
    compare()
    closed_box()
