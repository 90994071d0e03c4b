"""Searches for a solution to each puzzle room, and writes them where the tests replay them.

Given the names of some rooms, it searches only those, and keeps the other solutions.
"""

import json
import sys
import tomllib
from pathlib import Path

from pong.content.catalogue import load_content
from pong.content.challenges import Challenge, Room
from pong.play.machine import match_for
from pong.play.solver import Position, solve
from pong.storage.packs import shipped

SOLUTIONS = Path(__file__).resolve().parents[1] / "tests/play/solutions.toml"
HEADER = """\
# For each ball of each room, the lowest and highest offset of a stretch of the paddle that works.
# Made by `python -m scripts.make_solutions`.
"""


def shipped_rooms():
    """Return the game's own rooms, by name."""
    challenges = {name: load_content(Challenge, name) for name in shipped("challenge")}
    return {name: each for name, each in challenges.items() if isinstance(each, Room)}


def start_of(room):
    """Return the room's position before its first ball."""
    match = match_for(room)
    return Position.at_start(match, room)


def main(names):
    rooms = shipped_rooms()
    if unknown := set(names) - rooms.keys():
        raise SystemExit(f"There is no room called {min(unknown)}.")
    stored = tomllib.loads(SOLUTIONS.read_text(encoding="utf-8")) if names else {}
    lines = [HEADER]
    for name, room in rooms.items():
        is_kept = name in stored and name not in names
        spots = stored[name] if is_kept else solve(start_of(room), room.par)
        if spots is None:
            raise SystemExit(f"{name} has no solution at par.")
        lines.append(f"{name} = {json.dumps(spots)}")
    SOLUTIONS.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
