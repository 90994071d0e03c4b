"""How the levels fare: seeded matches at default settings, half of them from each side."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

from benchmarks.players import PLAYERS
from pong import Settings
from pong.players.levels import LEVELS
from pong.study.simulation import Batch, play_batch

PAIRINGS = [
    ("good aimer", "good blocker"),
    ("middling aimer", "middling blocker"),
    *((higher, lower) for lower, higher in pairwise(LEVELS)),
    ("beginner", "easy"),
    ("middling aimer", "normal"),
    ("good aimer", "hard"),
    ("still", "easy"),
]


def measure(job):
    """Play one pairing, and return its row of the table."""
    (first, second), matches = job
    one = PLAYERS[first]
    other = PLAYERS[second]
    from_left = Batch(list(play_batch(Settings(), one, other, matches // 2, seed=1)))
    from_right = Batch(list(play_batch(Settings(), other, one, matches // 2, seed=2)))
    both = Batch(from_left.outcomes + from_right.outcomes)
    share = (from_left.wins("left") + from_right.wins("right")) / len(both.outcomes)
    minutes = both.median_match_seconds / 60
    return f"| {first} against {second} | {share:.1%} | {both.median_rally:g} | {minutes:.1f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    matches = parser.parse_args().matches
    print("| Pairing | Wins | Rally | Minutes |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for row in pool.map(measure, [(pairing, matches) for pairing in PAIRINGS]):
            print(row, flush=True)


if __name__ == "__main__":
    main()
