"""The collision loop beside pymunk on the same scenes, then piles and a long check."""

import gc
import math
import statistics
import time
import timeit
from typing import NamedTuple

import pymunk

from benchmarks.scenes import deepest_overlap, energy, lattice, lost, pile, scatter
from pong import Capsule, Vec2
from pong.physics.world import TICK, TICK_RATE

SECONDS = 5
TURN = 40  # steps
BIGGER = math.sqrt(10)


class Scene(NamedTuple):
    """The arguments of `scatter`."""

    count: int  # of balls
    width: float
    height: float
    top_speed: float  # at the start


SCENES = [
    Scene(count, 1280 * scale, 720 * scale, speed)
    for speed in (1500, 4000)
    for count, scale in ((12, 1), (200, 1), (2000, BIGGER))
]


class Runner:
    """One engine at work on one scene, with the processor time that it has used."""

    def __init__(self, engine, balls):
        self.engine = engine
        self.balls = balls
        self.first_energy = energy(balls)
        self.seconds = 0.0

    def take_turn(self):
        """Take TURN steps, and read the positions back at every second one, as a game would."""
        engine = self.engine
        balls = self.balls
        start = time.process_time()
        for step in range(TURN):
            engine.step(TICK)
            if step % 2:
                _ = [ball.position for ball in balls]
        self.seconds += time.process_time() - start

    def microseconds_a_step(self):
        return self.seconds / (SECONDS * TICK_RATE) * 1e6

    def energy_drift(self):
        return energy(self.balls) / self.first_energy - 1

    def balls_lost(self, scene):
        return lost((ball.position for ball in self.balls), scene.width, scene.height)


def in_pymunk(world):
    """Return a pymunk space with the same walls and balls as the world, and its bodies."""
    space = pymunk.Space()
    for wall in world.obstacles:  # the same walls, 2,000 px thick
        shape = pymunk.Segment(space.static_body, tuple(wall.start), tuple(wall.end), wall.radius)
        shape.elasticity = 1
        space.add(shape)
    for ball in world.balls:
        body = pymunk.Body(ball.mass, math.inf)
        body.position = tuple(ball.position)
        body.velocity = tuple(ball.velocity)
        shape = pymunk.Circle(body, ball.radius)
        shape.elasticity = 1
        space.add(body, shape)
    return space, list(space.bodies)


def compare():
    """Print a table of both engines. They take turns, so that a busy machine slows them alike."""
    ours = {}
    theirs = {}
    for scene in SCENES:
        world = scatter(*scene)
        ours[scene] = Runner(world, world.balls)
        theirs[scene] = Runner(*in_pymunk(world))
    gc.freeze()  # or each scene would pay for walking all the others
    for _ in range(SECONDS * TICK_RATE // TURN):
        for scene in SCENES:
            ours[scene].take_turn()
            theirs[scene].take_turn()

    print("| Balls | Top speed | Pong µs | pymunk µs | Ratio | Lost | Energy drift |")
    print("|---|---|---|---|---|---|---|")
    for scene in SCENES:
        print_row(scene, ours[scene], theirs[scene])
    some = [ours[scene].seconds for scene in SCENES if scene.count == 200]
    many = [ours[scene].seconds for scene in SCENES if scene.count == 2000]
    print(f"\nTen times the balls: {many[0] / some[0]:.1f}× and {many[1] / some[1]:.1f}×")


def print_row(scene, ours, theirs):
    print(
        f"| {scene.count} | {scene.top_speed} | {ours.microseconds_a_step():.0f} "
        f"| {theirs.microseconds_a_step():.0f} | {ours.seconds / theirs.seconds:.1f}× "
        f"| {ours.balls_lost(scene)} / {theirs.balls_lost(scene)} "
        f"| {ours.energy_drift():.0e} / {theirs.energy_drift():.0e} |"
    )


def timed_tick(world):
    """Tick the world once, and return the processor seconds that it took."""
    start = time.process_time()
    world.tick()
    return time.process_time() - start


def first_second():
    """Time a start from a lattice, where the gaps tempt the forecast to look too far ahead."""
    runs = {200: [], 2000: []}
    for _ in range(5):
        for count in runs:
            world = lattice(count, speed=400)
            gc.freeze()
            runs[count].append([timed_tick(world) for _ in range(TICK_RATE)])
    few = best_of_each_step(runs[200])
    many = best_of_each_step(runs[2000])
    print(
        f"From a lattice, 2,000 balls cost {sum(many) / sum(few):.1f}× 200 in the first second; "
        f"the worst step takes {1000 * max(many):.0f} ms, "
        f"{max(many) / statistics.median(many):.1f}× the median"
    )


def best_of_each_step(runs):
    return [min(times) for times in zip(*runs, strict=True)]


def microseconds_a_call(function):
    calls = 10_000
    return min(timeit.repeat(function, timer=time.process_time, number=calls)) / calls * 1e6


def quiet_step():
    """Time one slow ball among bumpers, beside a loop that only moves it."""
    world = scatter(1, 1280, 720, top_speed=1)
    world.obstacles += [Capsule(Vec2(x, 3), Vec2(x, 3), 2) for x in range(100, 1100, 100)]
    free = [ball.copy() for ball in world.balls]

    def drift():
        for ball in free:
            ball.x += ball.vx * TICK
            ball.y += ball.vy * TICK

    ours = microseconds_a_call(world.tick)
    bare = microseconds_a_call(drift)
    print(f"A quiet step: {ours:.2f} µs, {ours / bare:.1f}× the drift alone")


def piles():
    """Time balls that fall into a pile, until they have been at rest for a second."""
    print("\n| Balls | At rest after | Mean ms until then | Worst ms | At rest, ms | Overlap px |")
    print("|---|---|---|---|---|---|")
    gc.freeze()
    for count, width in ((6, 70), (30, 130), (100, 200)):
        world = pile(count, width)
        times = []  # of each tick, in ms
        still = 0  # ticks since anything moved
        while still < TICK_RATE:
            times.append(1000 * timed_tick(world))
            still = 0 if energy(world.balls) else still + 1
            assert len(times) < 20 * TICK_RATE, "it never came to rest"
        falling = times[:-still]
        resting = times[-still:]
        print(
            f"| {count} | {len(falling) * TICK:.1f} s | {statistics.mean(falling):.1f} "
            f"| {max(times):.0f} | {statistics.mean(resting):.1f} | {deepest_overlap(world):.0e} |"
        )
        assert world.capped_steps == 0


def closed_box():
    """Check that a minute of fast balls loses no ball and no energy, and has no overlap."""
    world = scatter(200, 1280, 720, top_speed=4000)
    before = energy(world.balls)
    overlap = 0.0
    escaped = 0
    impacts = 0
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
