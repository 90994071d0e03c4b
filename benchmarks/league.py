"""How long it takes to rate 200 players, and to play a league of twenty bots."""

import os
import tempfile
import time
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

from pong.cli import main
from pong.study.ratings import rate

EXAMPLES = Path(__file__).parents[1] / "examples" / "bots"

# Like a class that has copied the examples and changed a number: (file, old, new).
VARIANTS = [
    *(("follower", "ball.y if", f"ball.y + {offset} if") for offset in (-45, -30, -15, 0, 20, 40)),
    *(("follower", "/ 20", f"/ {gain}") for gain in (5, 40, 80, 160)),
    *(("predictor", "length / 3", f"length / {part}") for part in (-3, -2.2, 2.2, 3, 4, 6)),
    *(("predictor", "/ 20", f"/ {gain}") for gain in (8, 50)),
    *(("sniper", "/ 6", f"/ {gain}") for gain in (6, 30)),
]


def rate_200():
    """Time two leagues. In one the stronger player always wins, which is the hardest to fit."""
    random = Random(1)
    names = [f"bot{number}" for number in range(200)]
    for league, upsets in (("with upsets", 0.3), ("in a strict order", 0)):
        wins = Counter()  # by winner and loser
        for stronger, weaker in combinations(names, 2):
            for _ in range(4):
                if random.random() < upsets:
                    wins[weaker, stronger] += 1
                else:
                    wins[stronger, weaker] += 1
        start = time.process_time()
        rate(names, wins)
        print(f"Ratings for 200 players {league}: {time.process_time() - start:.2f} s of CPU")


if __name__ == "__main__":
    rate_200()
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, old, new) in enumerate(VARIANTS):
            code = (EXAMPLES / f"{name}.py").read_text()
            assert old in code
            Path(folder, f"{name}{number}.py").write_text(code.replace(old, new))
        Path(folder, "defaults.toml").touch()
        start = time.perf_counter()
        main(["tournament", folder, "--matches", "4", "--settings", f"{folder}/defaults.toml"])
    cpu = os.times().children_user + os.times().children_system  # 0 on Windows
    print(f"{time.perf_counter() - start:.0f} s, with {cpu:.0f} s of CPU in all")
