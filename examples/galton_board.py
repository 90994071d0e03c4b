"""Balls fall through pegs and land in a bell curve: the physics, on the public API alone."""

from collections import Counter
from random import Random

from pong import Ball, Capsule, Contact, Vec2, World

GAP = 40  # px between pegs, and the width of a slot
ROWS = 8


def make_pegs() -> list[Capsule]:
    """Return the rows of pegs, with every other row shifted by half a gap."""
    pegs = []
    for row in range(ROWS):
        shift = 0.5 if row % 2 == 1 else 0.0
        for column in range(-ROWS, ROWS + 1):
            spot = Vec2(GAP * (column + shift), GAP * row)
            pegs.append(Capsule(spot, spot, radius=6, keep=0.4))
    return pegs


def drop(x: float) -> tuple[int, list[Contact]]:
    """Drop a ball from this x. Return the slot in which it lands, and what it met on the way."""
    world = World(make_pegs(), gravity=Vec2(0, 900))
    ball = Ball(Vec2(x, -GAP), radius=8)
    world.add(ball)
    contacts: list[Contact] = []
    for _ in range(200):  # a ball may balance on a peg, so don't wait for ever
        contacts += world.step(0.1)
        if ball.position.y > GAP * ROWS:
            break
    world.remove(ball)
    return round(ball.position.x / GAP), contacts


if __name__ == "__main__":
    random = Random(1)
    slots: Counter[int] = Counter()
    for _ in range(60):
        slot, _contacts = drop(random.uniform(-5, 5))
        slots[slot] += 1
    for slot in range(min(slots), max(slots) + 1):
        print(f"{slot:3} {'#' * slots[slot]}")
