"""What each save costs during play, and while a slider is dragged, beside one frame at 60 a second.

It needs a display, but draws nothing. The records are full, there are 50 replays, and the settings
file is the commented one. It exits with status 1 if any save takes a frame of processor time.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from pong.match.power_ups import POWER_UPS
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.game import LocalGame
from pong.play.series import Series
from pong.replay.library import KEPT, Library
from pong.replay.saver import Slot
from pong.settings.schema import Settings
from pong.settings.store import SettingsStore
from pong.settings.writing import as_file
from pong.storage.files import prepare_locks
from pong.storage.records import Score
from pong.ui.host.launch import open_window
from pong.ui.kit.pointers import MOUSE

FRAME_MS = 1000 / 60
REPEATS = 15
BOOKS = 8  # the standard one, and one for each set of badges
NAMES = 60  # of bests, medals and opponents in each book
SAMPLES = 200  # of each skill, which is all that a book keeps


def fill_book(book):
    for number in range(NAMES):
        book.add_best(f"best_{number}", number)
        book.add_medal(f"challenge_{number}", "silver")
        book.add_result(f"opponent_{number}", won=True)
    for number in range(SAMPLES):
        book.add_accuracy("aim", 0.5)
        book.add_accuracy("returns", 0.5)
        book.add_score("survival_2", number)
    for number in range(10):
        book.add_win(f"Friend {number}", "Guest")


def played_game(app):
    """Return a game between two computers that has been played to its end."""
    game = LocalGame(app, Series(("hard", "hard")), seed=1)
    while not game.session.over:
        game.tick()
    return game


def timed(actions):
    """Take each action, and return the milliseconds of each by the processor and by the clock."""
    times = []
    for action in actions:
        processor = time.process_time()
        clock = time.perf_counter()
        action()
        processor_ms = 1000 * (time.process_time() - processor)
        clock_ms = 1000 * (time.perf_counter() - clock)
        times.append((processor_ms, clock_ms))
    return times


def saves_in_play(app, game):
    """Return a list of actions for each kind of save, all of which change what is stored."""
    records = app.records
    recorder = game.recording.recorder

    def score(turn):
        records.raise_score("survival_2", Score(1000 + turn - 1, ""), Score(1000 + turn, ""))

    def medal(turn):
        records.change(lambda book: book.add_medal(f"challenge_{turn}", "gold"))

    def bests(turn):
        records.submit_all({"longest_rally": 1000 + turn, "fastest_shot": 9000 + turn})

    def checkpoint(_):
        app.replays.save(recorder.replay(), game.recording.slot)

    def won_match(_):
        records.change(lambda book: book.add_result("hard", won=True))
        app.replays.save(recorder.replay(), Slot())

    def repeated(save):
        return [partial(save, turn) for turn in range(REPEATS)]

    return {
        "A best": repeated(lambda turn: records.submit("longest_rally", 100 + turn)),
        "Two bests at one return": repeated(bests),
        "A pickup met": [partial(app.choices.meet, kind) for kind in POWER_UPS],
        "A Survival score": repeated(score),
        "A medal": repeated(medal),
        "Mute": [app.toggle_mute] * REPEATS,
        "A checkpoint: the replay so far": repeated(checkpoint),
        "A won match: its result and its replay": repeated(won_match),
    }


def slider_times(shell):
    """Drag a slider to and fro. Return the times of the drag's frames, and of letting go."""
    shell.app.screen.open_settings()
    row = shell.screen.layout.control_with("deflection.cone_degrees").rect
    zoom = shell.canvas.viewport.zoom

    def frame(event, x):
        event(MOUSE, Vec2(row.right - x, row.centre.y) * zoom)
        shell.update(1 / 60)
        return shell.screen  # which lays it out again

    dragging = []
    letting_go = []
    for turn in range(REPEATS):
        places = range(120, 160 + 4 * turn, 4)
        dragging += timed([partial(frame, shell.pointer_down, places[0])])
        dragging += timed(partial(frame, shell.pointer_moved, x) for x in places)
        letting_go += timed([partial(frame, shell.pointer_up, places[-1])])
        assert SettingsStore(shell.app.store.path).current == shell.app.settings != Settings()
    return {"A frame of dragging a slider": dragging, "Letting it go": letting_go}


def measure(folder):
    """Return the times of every kind of save, by its name."""
    (folder / "settings.toml").write_text(as_file(Settings()), encoding="utf-8")
    shell = open_window(SettingsStore(folder / "settings.toml")).shell
    app = shell.app
    prepare_locks()
    for book in range(BOOKS):
        app.records.change(fill_book, badges=[f"badge {book}"] if book else [])
    game = played_game(app)
    for _ in range(KEPT):
        Library().keep(game.recording.recorder.replay())
    gc.collect()
    gc.freeze()  # as the window does

    size = app.records.file.path.stat().st_size / 1024
    seconds = game.recording.recorder.ticks / TICK_RATE
    print(f"{size:.0f} KiB of records, {len(Library().files())} replays of {seconds:.0f} s each\n")
    times = {name: timed(actions) for name, actions in saves_in_play(app, game).items()}
    return times | slider_times(shell)


def main():
    os.environ["PONG_RAISE_ERRORS"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "HOME"):
            os.environ[name] = folder
        times = measure(Path(folder))
    print("| Save | Median ms | Worst ms | Worst, in frames | Median ms by the clock |")
    print("|---|---|---|---|---|")
    slowest = 0.0
    for name, pairs in times.items():
        by_processor, by_clock = zip(*pairs, strict=True)
        worst = max(by_processor)
        slowest = max(slowest, worst)
        print(
            f"| {name} | {statistics.median(by_processor):.1f} | {worst:.1f} "
            f"| {worst / FRAME_MS:.2f} | {statistics.median(by_clock):.1f} |"
        )
    sys.exit(1 if slowest >= FRAME_MS else 0)


if __name__ == "__main__":
    main()
