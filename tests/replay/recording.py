"""Matches for the tests of replays, and files that have been tampered with."""

import gzip
import json
from copy import deepcopy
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


ODD_VALUES = [0, 1, -1, 2, 255, 700, 1200, 0.0, 1e-300, 0.5, -999_999.0, 1e6, 1e300, 10**30]
ODD_VALUES += [None, True, "", "left", "ball", "multiball", "mirror", "\ud800", "\n", [], {}, [[]]]


def mutants(path, count, seed):
    """Yield files with sound gzip, in which a few values have been changed, copied or removed."""
    random = Random(seed)
    text = json.dumps(parts_of(path))
    for _ in range(count):
        header, tracks = json.loads(text)
        for _ in range(random.choice([1, 1, 2, 3])):
            part = tracks if random.random() < 0.8 else header
            holder, key = random_place(part, random)
            tamper_with(holder, key, random)
        yield write_parts(path.with_name("mutant"), header, tracks)


def random_place(holder, random):
    """Return a list or a dict from any depth of `holder`, and one of its keys."""
    while True:
        keys = list(holder) if type(holder) is dict else range(len(holder))
        key = random.choice(keys)
        can_go_deeper = type(holder[key]) in (dict, list) and len(holder[key]) > 0
        if not can_go_deeper or random.random() < 0.1:
            return holder, key
        holder = holder[key]


def tamper_with(holder, key, random):
    roll = random.random()
    if roll < 0.6:
        same_type = [each for each in ODD_VALUES if type(each) is type(holder[key])]
        holder[key] = deepcopy(random.choice(same_type))
    elif roll < 0.85:
        holder[key] = deepcopy(random.choice(ODD_VALUES))
    elif roll < 0.95 or type(holder) is dict:
        del holder[key]
    else:
        holder.insert(key, holder[key])
