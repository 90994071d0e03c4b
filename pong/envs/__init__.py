"""These are environments for reinforcement learning. Importing them registers `ContactPong-v0`."""

try:
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ImportError as error:
    raise ImportError('pong.envs needs the extra `rl`: pip install ".[rl]"') from error

from pong.envs.observation import observe
from pong.envs.parallel import ParallelPong as parallel_env
from pong.envs.players import PolicyBot as as_bot

gymnasium.register("ContactPong-v0", "pong.envs.single:ContactPong")

__all__ = ["as_bot", "observe", "parallel_env"]
