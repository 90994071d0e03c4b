"""Seeded boxes of balls, and what to measure in them."""

import math
from itertools import combinations
from pathlib import Path
from random import Random

from pong import Ball, Vec2, World

SIXTY_BRICKS = str(Path(__file__).with_name("sixty_bricks.toml"))


def scatter(count, width, height, top_speed, seed=1):
    """Return a world with balls of mixed size and mass, clear of each other, in a closed box."""
    random = Random(seed)
    columns = int(width // 40)
    rows = int(height // 40)
    world = World.box(width, height)
    for cell in random.sample(range(columns * rows), count):
        position = Vec2(cell % columns * 40 + 20, cell // columns * 40 + 20)
        velocity = Vec2(random.uniform(0, top_speed), 0).rotated(random.uniform(0, 360))
        world.add(Ball(position, velocity, random.uniform(4, 14), random.uniform(0.5, 8)))
    return world


def lattice(count, speed, gap=60, seed=1):
    """Return a world with equal balls in rows, all at one speed, in a box that just holds them."""
    random = Random(seed)
    columns = math.ceil(math.sqrt(count))
    world = World.box(gap * columns, gap * math.ceil(count / columns))
    for number in range(count):
        row, column = divmod(number, columns)
        velocity = Vec2(speed, 0).rotated(random.uniform(0, 360))
        world.add(Ball(Vec2(column + 0.5, row + 0.5) * gap, velocity, 9))
    return world


def energy(balls):
    return math.fsum(ball.mass * ball.velocity.dot(ball.velocity) / 2 for ball in balls)


def deepest_overlap(world):
    """Return the deepest overlap in px, by brute force, which owes nothing to the engine."""
    circles = [(ball.x, ball.y, ball.radius) for ball in world.balls]
    between = (
        radius + other_radius - math.hypot(x - other_x, y - other_y)
        for (x, y, radius), (other_x, other_y, other_radius) in combinations(circles, 2)
    )
    solid = [obstacle for obstacle in world.obstacles if obstacle.solid]
    against = (radius - each.clearance(x, y) for x, y, radius in circles for each in solid)
    return max(0.0, *between, *against)


def lost(positions, width, height):
    """Return how many of the positions are outside the box."""
    return sum(not (0 <= x <= width and 0 <= y <= height) for x, y in positions)


def pile(count, width, seed=1):
    """Return a world with equal balls in loose rows, about to fall into a pile."""
    random = Random(seed)
    columns = int(width // 22)
    world = World.box(width, 700, gravity=Vec2(0, 900), restitution=0.5)
    for number in range(count):
        row, column = divmod(number, columns)
        world.add(Ball(Vec2(11 + 22 * column + random.uniform(-1, 1), 680 - 22 * row), radius=10))
    return world
