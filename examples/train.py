"""This learns to play from nothing but goals, by the cross-entropy method, and saves a bot.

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

WEIGHT_COUNT = 8
POPULATION = 24  # sets of weights tried in each generation
ELITE = 5  # how many of the best the next generation is drawn from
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
    """Return a move from -1 to 1, as a weighted sum of four vertical things.

    Up and down are alike, so nothing else counts. Each of the four has two weights: a constant
    one, and one that is multiplied by the ball's x.
    """
    my_y, _, rival_y, _ = observation[:4].tolist()
    _, ball_x, ball_below, _, ball_vy = observation[4:9].tolist()
    inputs = [ball_below, ball_vy, my_y, rival_y]
    divisors = [1, 1, 4, 20]  # the paddles' places should matter less than the ball's
    move = 0.0
    for index, value in enumerate(inputs):
        weight = weights[2 * index] + weights[2 * index + 1] * ball_x
        move += weight * value / divisors[index]
    return move


def play(env, weights, seed):
    """Play one episode, and return the goals for less the goals against."""
    observation, _ = env.reset(seed=seed)
    total = 0.0
    while True:
        observation, reward, terminated, truncated, _ = env.step(policy(weights, observation))
        total += reward
        if terminated or truncated:
            return total


def train(generations, opponent, seed):
    """Return the weights that the last generation settles on."""
    # Every trial lasts as long, with no match point to cut it short and little waiting.
    settings = {"match.points_to_win": 99, "match.countdown_seconds": 0.5}
    env = make(opponent=opponent, settings=settings, max_seconds=SECONDS)
    random = np.random.default_rng(seed)
    mean = np.zeros(WEIGHT_COUNT)
    spread = SPREAD
    for generation in range(generations):
        tries = random.normal(mean, spread, (POPULATION, len(mean)))
        serve_seed = int(random.integers(1000, 2**31))
        scores = np.array([play(env, weights, serve_seed) for weights in tries.tolist()])
        best_first = np.argsort(-scores, kind="stable")
        elite = tries[best_first[:ELITE]]
        # Some noise is added, or the search would close in on its first lucky guess.
        noise = SPREAD * 0.3 * (1 - generation / generations)
        mean = elite.mean(axis=0)
        spread = np.hypot(elite.std(axis=0), noise)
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
    wins = 0
    for seed in range(options.matches):
        if play(env, weights, seed) > 0:
            wins += 1
    print(f"Saved {options.out}. It won {wins} of {options.matches} fresh matches.")


if __name__ == "__main__":
    main()
