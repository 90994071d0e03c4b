"""The menus with 500 content files in the config folder, beside the same menus with none.

Needs a display; on a server, run it under `xvfb-run`. Each run is a process of its own, so that
first uses count. Only the title's time includes drawing, which would hide the rest.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.frames import frame, game_window, in_turns

ALPS = Path(__file__).parents[1] / "examples/alps"
FILES = 500
REPEATS = 9
PRESSES = 10  # of each of two keys, on each tab
POLLED_FRAMES = 180
TABS = {"Opponent": 0, "Your paddle": 1, "Arena": 3}  # each by its place on the screen
OURS_CHOSEN = ("crab", "fan", "gates")  # on those tabs
OWN_CHOSEN = ("pack9/eagle", "pack9/ice_axe", "pack9/summit")


class Menus:
    """The real window, at its title. This is all that the benchmark knows of the screens."""

    def __init__(self):
        self.window = game_window()
        self.shell = self.window.shell
        self.app = self.shell.app
        frame(self.window)

    def choose(self, opponent, paddle, arena):
        self.app.choices.choose_opponent(opponent)
        self.app.choices.choose_rule("paddle.left", paddle, self.app.settings)
        self.app.choices.choose_rule("match.arena", arena, self.app.settings)

    def open_play(self):
        self.app.screen.open_match_for_one()
        return self.shell.screen  # which lays it out

    def go_to_tab(self, number):
        """Open a tab, and move the focus down to its pictures."""
        self.shell.screen.layout.control_with(("tab", number)).activate()
        self.press("down")

    def press(self, key):
        self.shell.key_down([key])
        self.shell.key_up(key)
        return self.shell.screen  # which lays it out again

    def update(self):
        self.shell.update(1 / 60)


def fill(config):
    """Copy the example pack again and again, and make up the number with loose paddles."""
    packs, loose = divmod(FILES, len(list(ALPS.rglob("*.toml"))))
    for number in range(packs):
        shutil.copytree(ALPS, config / f"pack{number}")
    for number in range(loose):
        shutil.copy(ALPS / "paddles/ski.toml", config / f"loose{number}.toml")


def ms_for(action, *arguments):
    """Return the processor time of one call, leaving out the threads that draw."""
    start = time.thread_time()
    action(*arguments)
    return 1000 * (time.thread_time() - start)


def time_play(menus, chosen, when):
    """Open Play, and press keys on its tabs. No frame passes, so no reading goes on meanwhile."""
    menus.choose(*chosen)
    times = {f"Play opens, {when}": ms_for(menus.open_play)}
    for tab, number in TABS.items():
        menus.go_to_tab(number)
        presses = [ms_for(menus.press, key) for key in ("right", "left") * PRESSES]
        times[f"A key on {tab}, {when}"] = statistics.median(presses)
    return times


def measure(chosen):
    """Start the game, and return the ms that each thing takes, by its name."""
    menus = Menus()
    times = {"From start to the title": 1000 * time.process_time()}
    frame(menus.window)  # in which the window finishes starting
    times |= time_play(menus, chosen, "files unread")

    menus.choose(*chosen)
    reading = [ms_for(menus.update) for _ in range(30)]  # by when the folder has been noticed
    while menus.app.listing.is_reading:
        reading.append(ms_for(menus.update))
    times["Worst update, reading"] = max(reading)
    times["All updates until read"] = sum(reading)

    polling = [ms_for(menus.update) for _ in range(POLLED_FRAMES)]
    times["Worst update, polling"] = max(polling)
    times["Mean update, polling"] = statistics.fmean(polling)

    menus.app.go_home()
    times |= time_play(menus, chosen, "files read")
    assert not menus.app.listing.faults
    return times


def apart(config_home, chosen):
    """Run `measure` in a process of its own, with records of its own."""
    with tempfile.TemporaryDirectory() as data_home:
        environment = os.environ | {"XDG_DATA_HOME": data_home, "XDG_CONFIG_HOME": config_home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game has its bytecode
        command = [sys.executable, "-m", "benchmarks.content", *chosen]
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    return json.loads(result.stdout)


def main():
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        fill(Path(full) / "pong")
        no_files, *with_files = in_turns(
            REPEATS,
            lambda: apart(empty, OURS_CHOSEN),
            lambda: apart(full, OURS_CHOSEN),
            lambda: apart(full, OWN_CHOSEN),
        )
    print(f"| Measure | No files | {FILES} files | With three of them chosen |")
    print("|---|---|---|---|")
    for name in no_files[0]:
        peer = statistics.median(run[name] for run in no_files)
        medians = [statistics.median(run[name] for run in runs) for runs in with_files]
        cells = " | ".join(f"{ms:.2f} ms, {ms / peer:.2f}×" for ms in medians)
        print(f"| {name} | {peer:.2f} ms | {cells} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(sys.argv[1:])))
    else:
        main()
