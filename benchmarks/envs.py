"""Steps a second of the environments, beside ALE/Pong-v5 (`pip install ".[rl,bench]"`)."""

import time
from random import Random

import ale_py
import gymnasium

import pong.envs

ROUNDS = 3


def single(name, steps, **options):
    """Return a function that takes random steps in an environment, and the number of steps.

    The environment has the wrappers that `gymnasium.make` gives it, and resets are timed too.
    """
    env = gymnasium.make(name, **options)
    random = Random(1)
    actions = [random.randrange(env.action_space.n) for _ in range(steps)]

    def run():
        env.reset(seed=1)
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return run, steps


def parallel(steps):
    """Return a function that takes random steps for two agents, and the number of steps."""
    env = pong.envs.parallel_env()
    random = Random(1)
    actions = [{agent: random.randrange(3) for agent in env.possible_agents} for _ in range(steps)]

    def run():
        env.reset(seed=1)
        for action in actions:
            env.step(action)
            if not env.agents:
                env.reset()

    return run, steps


if __name__ == "__main__":
    gymnasium.register_envs(ale_py)
    cases = {
        "ALE/Pong-v5": single("ALE/Pong-v5", 1000),
        "ContactPong-v0": single("ContactPong-v0", 10_000),
        "against expert": single("ContactPong-v0", 10_000, opponent="expert"),
        "frame_skip=4": single("ContactPong-v0", 5000, frame_skip=4),
        "frame_skip=8": single("ContactPong-v0", 3000, frame_skip=8),
        "parallel_env": parallel(10_000),
    }
    best = dict.fromkeys(cases, 0.0)
    for _ in range(ROUNDS):  # in turns, so that a busy spell slows them all
        for name, (run, steps) in cases.items():
            start = time.process_time()
            run()
            best[name] = max(best[name], steps / (time.process_time() - start))
    for name, speed in best.items():
        print(f"{name:<15} {speed:7,.0f} steps a second  {speed / best['ALE/Pong-v5']:4.1f}×")
