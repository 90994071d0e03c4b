"""Game seconds a second, beside Atari Pong in ale-py (`pip install ".[bench]"`)."""

import time
from random import Random

from ale_py import ALEInterface, LoggerMode, roms

from benchmarks.players import PLAYERS
from benchmarks.scenes import SIXTY_BRICKS
from pong import Settings
from pong.players.levels import LEVELS
from pong.study.simulation import play_batch

REPEATS = 5
CONTENT = {
    "With paddles, beside none": ({"paddle.left": "dart", "paddle.right": "wall"}, {}),
    "Among 60 bricks, beside pinball": ({"arena": SIXTY_BRICKS}, {"arena": "pinball"}),
}


def atari(frames=20_000):
    """Return the game seconds a second of the emulator itself, with no Gymnasium wrapper.

    It is observed through its RAM, and skips no frames.
    """
    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    random = Random(1)
    ale.setInt("frame_skip", 1)
    ale.loadROM(roms.get_rom_path("pong"))
    actions = ale.getMinimalActionSet()
    start = time.process_time()
    for _ in range(frames):
        ale.act(random.choice(actions))
        ale.getRAM()
        if ale.game_over():
            ale.reset_game()
    return frames / 60 / (time.process_time() - start)


def ours(level, changes=None):
    """Return the game seconds a second of two computers of this level, with one ball."""
    one_ball = Settings().replace({"power_ups.enabled": False} | (changes or {}))
    start = time.process_time()
    outcomes = play_batch(one_ball, PLAYERS[level], PLAYERS[level], matches=5, seed=1)
    return sum(outcome.seconds for outcome in outcomes) / (time.process_time() - start)


if __name__ == "__main__":
    # They take turns, so that a slow spell of the machine can't spoil every run of one.
    runs = [(atari(), *map(ours, LEVELS)) for _ in range(REPEATS)]
    peer, *speeds = map(max, zip(*runs, strict=True))
    print(f"Atari Pong: {peer:.0f}× real time")
    for level, speed in zip(LEVELS, speeds, strict=True):
        print(f"{level} against {level}: {speed:.0f}× real time, {speed / peer:.1f}× Atari Pong")

    for name, (changes, plain) in CONTENT.items():
        turns = [(ours("hard", changes), ours("hard", plain)) for _ in range(REPEATS)]
        speed, plain_speed = map(max, zip(*turns, strict=True))
        print(f"{name}: {speed / plain_speed:.2f}× the speed")
