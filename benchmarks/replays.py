"""A replay's size, and the time of a seek beside that of playing the moves again."""

import gc
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from pong import Computer, Match, Settings
from pong.physics.world import TICK_RATE
from pong.replay.file import load, save
from pong.replay.recorder import Recorder
from pong.session.session import Session
from pong.settings.presets import with_preset
from pong.ui.screens.replays.playhead import Playhead

MINUTES = 20
SEEKS = 300
TICKS = MINUTES * 60 * TICK_RATE


class Noise(Random):
    """A player whose moves are random, and so can't be compressed."""

    def move(self, view):
        return self.uniform(-1, 1)


def without_end(preset):
    """Return a preset with no end in reach, as 99 points take less than 20 minutes of chaos."""
    settings = with_preset(Settings(), preset)
    endless = settings.match.model_copy(update={"points_to_win": 10_000})
    return settings.model_copy(update={"match": endless})


def timed(action, *arguments):
    """Call the action, and return the processor ms that it took and its result."""
    start = time.process_time()
    result = action(*arguments)
    return 1000 * (time.process_time() - start), result


def measure(name, preset, left, right, path):
    """Record, save, load and seek in one long match, and print its row of the table."""
    match = Match(without_end(preset), seed=1)
    recorder = Recorder(match, ("left", "right"))
    session = Session(match, left, right, watchers=[recorder])
    for _ in range(TICKS):
        session.step()
    saving, _ = timed(save, recorder.replay(), path)
    loading, replay = timed(load, path)
    assert replay.ticks == TICKS
    playhead = Playhead(replay)
    random = Random(1)
    seeks = [timed(playhead.seek, random.randrange(TICKS))[0] for _ in range(SEEKS)]
    again = Match(match.settings, seed=1)
    moves = zip(*(side[: TICKS // 2] for side in replay.moves), strict=True)
    peer, _ = timed(lambda: [again.step(left / 127, right / 127) for left, right in moves])
    size = path.stat().st_size / 1000 / MINUTES
    median = statistics.median(seeks)
    print(
        f"| {name} | {size:.1f} | {saving:.0f} | {loading:.0f} | {median:.1f} | {max(seeks):.1f} "
        f"| {peer / median:.0f}× |"
    )


if __name__ == "__main__":
    gc.freeze()  # as the window does
    print("| Match | KB a minute | Save ms | Load ms | Seek ms | Worst | Faster than moves alone |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "match"
        for preset in ("default", "chaos"):
            measure(preset, preset, Computer("hard", "left", 1), Computer("hard", "right", 1), file)
        measure("default, random moves", "default", Noise(1), Noise(2), file)
