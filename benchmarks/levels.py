"""How the levels fare: seeded matches at default settings, half of them from each side."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

from benchmarks.players import PLAYERS
from pong import Settings
from pong.players.levels import LEVELS
from pong.study.simulation import Series, play_series

PAIRINGS = [
    *((higher, lower) for lower, higher in pairwise(LEVELS)),
    *((level, level) for level in LEVELS),
    ("beginner", "easy"),
    ("beginner", "hard"),
    ("expert", "aimless expert"),
    ("expert", "flawless"),
    *(("still", level) for level in LEVELS),
]


def measure(job):
    (first, second), power_ups, matches = job
    settings = Settings.model_validate({"power_ups": {"enabled": power_ups}})
    one, other = PLAYERS[first], PLAYERS[second]
    from_left = Series(list(play_series(settings, one, other, matches // 2, seed=1)))
    from_right = Series(list(play_series(settings, other, one, matches // 2, seed=2)))
    both = Series(from_left.outcomes + from_right.outcomes)
    share = (from_left.wins("left") + from_right.wins("right")) / len(both.outcomes)
    minutes = (both.median_match_seconds or 0) / 60
    unfinished = f" ({both.wins(None)} unfinished)" if both.wins(None) else ""
    return f"{share:.1%}{unfinished} | {both.median_rally:g} | {minutes:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    matches = parser.parse_args().matches
    jobs = [(pairing, power_ups, matches) for pairing in PAIRINGS for power_ups in (False, True)]
    print("| Pairing | Wins, power-ups off | Rally | Minutes | Wins, on | Rally | Minutes |")
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        results = pool.map(measure, jobs)
        for first, second in PAIRINGS:
            print(f"| {first} against {second} | {next(results)} | {next(results)} |", flush=True)


if __name__ == "__main__":
    main()
