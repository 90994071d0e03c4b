"""The commands that open a window.

A "pack" is a folder or a zip of content files, and a "tour" is a ladder of rivals. An "entry" is a
content file as read: its `result` is the content, or else its `fault`.
"""

import argparse
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from pong.cli.options import (
    USER_MISTAKE,
    Commands,
    add_command,
    add_players,
    add_rule,
    load_rule,
    open_store,
)
from pong.content.catalogue import catalogue, in_order, load_content
from pong.content.challenges import Challenge
from pong.content.setup import Setup
from pong.content.tours import Tour
from pong.settings.faults import SettingsError, brief
from pong.settings.store import SettingsStore
from pong.storage.names import printable

if TYPE_CHECKING:
    from pong.ui.app import App
    from pong.ui.screens.title import TitleScreen

# The commands that go straight to a screen, each with its line in --help.
_SCREENS = {
    "tour": "beat eight rivals, and win their paddles",
    "practice": "drills, puzzle rooms and Survival",
    "lab": "see the deflection and tune it live",
    "dodge": "keep clear of more and more balls",
    "billiards": "clear the table in the fewest shots",
    "ramps": "draw lines and drop a ball on them",
}


def register(commands: Commands) -> None:
    play = add_command(commands, "play", "go straight into a match", run)
    add_players(play, left="human", right="normal", human=True)
    play.add_argument("--seed", type=int, metavar="N", help="repeat the same serves and pickups")
    screens = {name: add_command(commands, name, text, run) for name, text in _SCREENS.items()}
    screens["practice"].add_argument("file", nargs="?", metavar="NAME_OR_FILE", help="a challenge")
    screens["tour"].add_argument(
        "file", nargs="?", metavar="FILE_OR_PACK", help="a tour of your own, or a pack that has one"
    )
    add_rule(play)
    add_rule(screens["lab"])


def run(options: argparse.Namespace) -> int:
    """Open the window at the command's screen, or with no command at the title menu."""
    # Every file is read first, so that a bad one is reported with or without a display.
    store = open_store(options)
    rule = load_rule(options)
    file = getattr(options, "file", None)
    if file and options.command == "tour":
        tours = _tours_meant_by(file)
        if len(tours) > 1:
            _list_tours(file, tours)
            return 0
        file = tours[0].reference  # a name or a path that finds just this tour
    elif file:
        load_content(Challenge, file)
    if options.command == "play":
        Setup.of(store.current)  # reads the paddles and the arena

    def start(app: "App") -> None:
        app.rule = rule
        title = cast("TitleScreen", app.screen)  # the window always starts there
        if options.command == "play":
            title.play((options.left, options.right), options.seed)
        elif options.command == "tour":
            title.open_tour(file or "tour")
        elif file:
            title.open_challenge(file)
        elif options.command:
            openers = {
                "practice": title.open_challenges,
                "lab": title.open_lab,
                "dodge": title.open_dodge,
                "billiards": title.open_billiards,
                "ramps": title.open_ramps,
            }
            openers[options.command]()

    return open_window(store, start)


def _tours_meant_by(name: str) -> list[Tour]:
    """Return the tour with this name or path, or else all the tours of the pack of that name.

    Raises a SettingsError if there is none that can be played.
    """
    entry = catalogue().find(Tour, name)
    pack = catalogue().installed.pack_called(name.rstrip("/"))
    if pack is None or entry.fault is None:
        return [entry.content()]
    entries = catalogue().entries_in(pack)
    tours = [each.result for each in entries if isinstance(each.result, Tour)]
    if tours:
        return in_order(tours)
    for each in entries:
        could_be_a_tour = each.kind in (Tour.KIND, "")  # "" is a file too broken to tell
        if each.fault and could_be_a_tour:
            raise each.fault
    raise SettingsError(brief(name), ["this pack has no tour"])


def _list_tours(pack: str, tours: list[Tour]) -> None:
    """Print what to give `pong tour` for each tour of a pack, which is named as it was typed."""
    print(f"{printable(pack)} has {len(tours)} tours. Give one of these to `pong tour`:")
    for tour in tours:
        print(f"  {printable(pack.rstrip('/'))}/{tour.name}  {tour.title}".rstrip())


def open_window(store: SettingsStore, start: Callable[["App"], None]) -> int:
    """Open the window, call `start`, and run the game until it closes. Return the exit status."""
    from pong.ui.host.launch import NoWindowError, launch  # slow, and most commands need no window

    try:
        launch(store, start)
    except NoWindowError as error:
        print(f"pong: {error}", file=sys.stderr)
        return USER_MISTAKE
    return 0
