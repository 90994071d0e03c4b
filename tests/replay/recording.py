"""Matches for the tests of replays, and files that have been tampered with."""

import gzip
import json
from functools import cache
from random import Random

from pong import Computer, Match, Settings
from pong.replay.recorder import Recorder
from pong.session.session import Session
from pong.settings.presets import with_preset

MINUTE = 7200


class Frames(list):
    def watch(self, frame, match):
        self.append(frame)


class Shaky:
    """A new move at every tick, which is the worst case for a file's size."""

    def __init__(self, seed):
        self.random = Random(seed)

    def move(self, view):
        return self.random.uniform(-1, 1)


def session_of(settings, players=None, seed=1, rule=None):
    """A session, whose watchers are a recorder and a list of the frames as they truly were."""
    match = Match(settings, seed, rule=rule)
    players = players or (Computer("hard", "left", seed), Computer("easy", "right", seed))
    return Session(match, *players, watchers=[Recorder(match, ("hard", "easy")), Frames()])


def play(session, ticks):
    for _ in range(ticks):
        session.step()
    recorder, frames = session.watchers
    return recorder.replay(), frames


@cache
def recorded(preset=None, ticks=MINUTE):
    return play(session_of(with_preset(Settings(), preset)), ticks)


def parts_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def write_parts(path, *parts):
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, parts)).encode(), 1))
    return path
