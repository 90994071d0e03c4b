"""The collision loop beside pymunk on the same scenes, then piles and a long check."""

import gc
import math
import statistics
import time
import timeit

import pymunk

from benchmarks.scenes import deepest_overlap, energy, lattice, lost, pile, scatter
from pong import Capsule, Vec2
from pong.physics.world import TICK, TICK_RATE

SECONDS = 5
TURN = 40  # steps
BIGGER = math.sqrt(10)
SCENES = [  # balls, width, height, top starting speed
    (count, 1280 * scale, 720 * scale, speed)
    for speed in (1500, 4000)
    for count, scale in ((12, 1), (200, 1), (2000, BIGGER))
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


def run(engine, balls):
    """Processor seconds for one turn, with the positions read back every second step."""
    start = time.process_time()
    for step in range(TURN):
        engine.step(TICK)
        if step % 2:
            _ = [ball.position for ball in balls]
    return time.process_time() - start


def compare():
    """All the scenes of both engines take turns, so that a busy machine slows them alike."""
    worlds = [scatter(*scene) for scene in SCENES]
    engines = [each for world in worlds for each in ((world, world.balls), in_pymunk(world))]
    before = [energy(balls) for _, balls in engines]
    gc.freeze()  # or each scene would pay for walking all the others
    turns = [[run(*each) for each in engines] for _ in range(SECONDS * TICK_RATE // TURN)]
    micros = [sum(times) / (SECONDS * TICK_RATE) * 1e6 for times in zip(*turns, strict=True)]
    drifts = [energy(balls) / was - 1 for (_, balls), was in zip(engines, before, strict=True)]
    print("| Balls | Top speed | Pong µs | pymunk µs | Ratio | Lost | Energy drift |")
    print("|---|---|---|---|---|---|---|")
    for at, (count, width, height, speed) in zip(range(0, len(engines), 2), SCENES, strict=True):
        ours, theirs = micros[at : at + 2]
        gone = [lost((it.position for it in balls), width, height) for _, balls in engines[at:][:2]]
        print(
            f"| {count} | {speed} | {ours:.0f} | {theirs:.0f} | {ours / theirs:.1f}× "
            f"| {gone[0]} / {gone[1]} | {drifts[at]:.0e} / {drifts[at + 1]:.0e} |"
        )
    print(f"\nTen times the balls: {micros[4] / micros[2]:.1f}× and {micros[10] / micros[8]:.1f}×")


def first_second():
    """Balls that start far apart tempt the forecast to look too far ahead."""
    runs = {200: [], 2000: []}
    for count in [*runs] * 5:
        world, times = lattice(count, speed=400), []
        gc.freeze()
        for _ in range(TICK_RATE):
            start = time.process_time()
            world.tick()
            times.append(time.process_time() - start)
        runs[count].append(times)
    few, many = ([min(step) for step in zip(*each, strict=True)] for each in runs.values())
    print(
        f"From a lattice, 2,000 balls cost {sum(many) / sum(few):.1f}× 200 in the first second; "
        f"the worst step takes {1000 * max(many):.0f} ms, "
        f"{max(many) / statistics.median(many):.1f}× the median"
    )


def quiet_step():
    """One slow ball among bumpers, beside a loop that only moves it."""
    world = scatter(1, 1280, 720, top_speed=1)
    world.obstacles += [Capsule(Vec2(x, 3), Vec2(x, 3), 2) for x in range(100, 1100, 100)]
    free = [ball.copy() for ball in world.balls]

    def drift():
        for ball in free:
            ball.x += ball.vx * TICK
            ball.y += ball.vy * TICK

    ours, bare = (
        min(timeit.repeat(step, timer=time.process_time, number=10_000)) * 100
        for step in (world.tick, drift)
    )
    print(f"A quiet step: {ours:.2f} µs, {ours / bare:.1f}× the drift alone")


def piles():
    print("\n| Balls | At rest after | Mean ms until then | Worst ms | At rest, ms | Overlap px |")
    print("|---|---|---|---|---|---|")
    gc.freeze()
    for count, width in ((6, 70), (30, 130), (100, 200)):
        world, times, still = pile(count, width), [], 0
        while still < TICK_RATE:
            start = time.process_time()
            world.tick()
            times.append(1000 * (time.process_time() - start))
            still = 0 if energy(world.balls) else still + 1
            assert len(times) < 20 * TICK_RATE, "it never came to rest"
        falling, resting = times[:-still], times[-still:]
        print(
            f"| {count} | {len(falling) * TICK:.1f} s | {statistics.mean(falling):.1f} "
            f"| {max(times):.0f} | {statistics.mean(resting):.1f} | {deepest_overlap(world):.0e} |"
        )
        assert world.capped_steps == 0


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
    first_second()
    quiet_step()
    piles()
    closed_box()
