"""A room's luck: the chance that a player who takes each ball at a random offset solves it.

Each offset on the solver's grid is as likely as any other, if the paddle can get there.
"""

from collections import defaultdict
from contextlib import suppress
from random import Random

from pong.play.solver import Position, Search


def exact_luck(search: Search, start: Position, balls: int) -> float:
    """Return the chance of solving a room with at most this many balls, over every offset.

    Raises a TimeoutError if the search runs out of time.
    """
    luck = 0.0
    positions = {start.state: start}
    chances = {start.state: 1.0}  # of being in each state, with the room not yet solved
    for _ in range(balls):
        next_chances: dict[object, float] = defaultdict(float)
        for state, chance in chances.items():
            position = positions[state]
            offsets = position.offsets
            for offset in offsets:
                result = search.after(position, offset)
                if result.machine.solved:
                    luck += chance / len(offsets)
                else:
                    positions[result.state] = result
                    next_chances[result.state] += chance / len(offsets)
        chances = next_chances
    return luck


def random_games(search: Search, start: Position, balls: int, most_games: int) -> list[bool]:
    """Play seeded games until the search runs out of time, and say of each whether it was won."""
    dice = Random(0)
    games = []
    with suppress(TimeoutError):
        for _ in range(most_games):
            position = start
            for _ in range(balls):
                if position.machine.solved:
                    break
                position = search.after(position, dice.choice(position.offsets))
            games.append(position.machine.solved)
    return games
