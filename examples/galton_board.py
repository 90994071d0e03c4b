"""Balls fall through pegs and land in a bell curve: the physics, on the public API alone."""

from collections import Counter
from random import Random

from pong import Ball, Capsule, Contact, Vec2, World

GAP, ROWS = 40, 8


def drop(x: float) -> tuple[int, list[Contact]]:
    """The slot in which a ball lands, and what it met on the way."""
    spots = [
        Vec2(GAP * (column + row % 2 / 2), GAP * row)
        for row in range(ROWS)
        for column in range(-ROWS, ROWS + 1)
    ]
    world = World([Capsule(spot, spot, radius=6, keep=0.4) for spot in spots], gravity=Vec2(0, 900))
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
    slots = Counter(drop(random.uniform(-5, 5))[0] for _ in range(60))
    for slot in range(min(slots), max(slots) + 1):
        print(f"{slot:3} {'#' * slots[slot]}")
