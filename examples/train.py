"""Learns to play from nothing but goals, by the cross-entropy method, and saves itself as a bot.

    python examples/train.py
    pong play --right learned.py

The policy is eight weights. Each generation tries many sets of them on the same serves, and the
next is drawn from around the best few.
"""

import argparse
import inspect
from pathlib import Path

import gymnasium
import numpy as np

import pong.envs  # noqa: F401 (it registers the environment)

POPULATION, ELITE = 24, 5
SPREAD = 10  # of the first weights
SECONDS = 60  # of play in each trial

BOT = '''"""Written by train.py."""

from pong.envs import as_bot

WEIGHTS = {weights}


{policy}

move = as_bot(lambda observation: policy(WEIGHTS, observation), frame_skip=4, continuous=True)
'''


def make(**options):
    return gymnasium.make("ContactPong-v0", continuous=True, frame_skip=4, **options)


def policy(weights, observation):
    """Up and down are alike, so only what is vertical gets a weight, which varies with x."""
    me, _, rival, _, _, x, below, _, vy = observation[:9].tolist()
    a, b, c, d, e, f, g, h = weights
    return (a + b * x) * below + (c + d * x) * vy + (e + f * x) * me / 4 + (g + h * x) * rival / 20


def play(env, weights, seed):
    """Goals for, less goals against."""
    (observation, _), total, over = env.reset(seed=seed), 0.0, False
    while not over:
        observation, reward, won, late, _ = env.step(policy(weights, observation))
        total, over = total + reward, won or late
    return total


def train(generations, opponent, seed):
    # Every trial lasts as long, with no match point to cut it short and little waiting.
    settings = {"match.points_to_win": 99, "match.countdown_seconds": 0.5}
    env = make(opponent=opponent, settings=settings, max_seconds=SECONDS)
    random = np.random.default_rng(seed)
    mean, spread = np.zeros(8), SPREAD
    for generation in range(generations):
        tries = random.normal(mean, spread, (POPULATION, len(mean)))
        serves = int(random.integers(1000, 2**31))
        scores = np.array([play(env, weights, serves) for weights in tries.tolist()])
        elite = tries[np.argsort(-scores, kind="stable")[:ELITE]]
        # Some noise is added, or the search would close in on its first lucky guess.
        noise = SPREAD * 0.3 * (1 - generation / generations)
        mean, spread = elite.mean(axis=0), np.hypot(elite.std(axis=0), noise)
        print(f"generation {generation + 1}: goal difference {scores.mean():+.1f}", flush=True)
    return mean


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--opponent", default="easy")
    parser.add_argument("--matches", type=int, default=100, help="to test it on")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("learned.py"))
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists already; name another file with --out")

    weights = train(options.generations, options.opponent, options.seed).round(3).tolist()
    with options.out.open("x", encoding="utf-8") as file:
        file.write(BOT.format(weights=weights, policy=inspect.getsource(policy)))
    env = make(opponent=options.opponent)
    wins = sum(play(env, weights, seed) > 0 for seed in range(options.matches))
    print(f"Saved {options.out}. It won {wins} of {options.matches} fresh matches.")


if __name__ == "__main__":
    main()
