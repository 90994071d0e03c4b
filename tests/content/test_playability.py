"""An arena in which no ball can be served is refused, wherever it comes from."""

import base64
import json
import zlib
from pathlib import Path

import pytest

from pong import Settings
from pong.content.arenas import Arena
from pong.content.catalogue import catalogue
from pong.content.challenges import Room
from pong.content.faults import conflict_in
from pong.content.links import read_link
from pong.net.parcels import Parcel
from pong.replay.file import load, save
from pong.settings.faults import SettingsError
from tests.content.files import ARENA, write
from tests.replay.recording import parts_of, play, session_of, write_parts

CAUSE = r"bumper\[2\] covers the centre spot, and the serve is pushed out of play"
ASIDE = {"start": [300, 100]}
HUGE = {"start": [640, 360], "radius": 400}
HUGE_FILE = ARENA + "bumper = [{ start = [300, 100] }, { start = [640, 360], radius = 400 }]"


@pytest.mark.parametrize(
    "shape",
    [
        HUGE,
        {"start": [640, 360], "radius": 1000},
        {"start": [640, 360], "radius": 358},  # the smallest ball's centre would be at y = -1
        {"start": [640, -1000], "end": [640, 2000], "radius": 600},  # behind a paddle
    ],
)
def test_a_serve_that_is_pushed_out_of_play_is_refused(shape):
    with pytest.raises(ValueError, match=CAUSE):
        Arena(bumper=[ASIDE, shape])


@pytest.mark.parametrize(
    "shape",
    [
        {"start": [640, 360], "radius": 30},
        {"start": [640, 360], "radius": 350},
        {"start": [640, 0], "end": [640, 720], "radius": 5},
        {"start": [640, 1300], "radius": 950},  # from the bottom wall to just above the spot
    ],
)
def test_a_serve_that_is_only_moved_is_accepted(shape):
    assert len(Arena(bumper=[shape]).bumper) == 1


def test_a_room_has_no_serve_to_block():
    assert Room(par=1, feed=[{}], bumper=[HUGE | {"hits": 1}]).bumper


def test_a_file_is_refused_with_the_cause():
    with pytest.raises(SettingsError, match=CAUSE):
        catalogue().at_path(write("huge.toml", HUGE_FILE)).content()


def test_a_link_is_refused_with_the_cause():
    packed = base64.urlsafe_b64encode(zlib.compress(HUGE_FILE.encode())).decode().rstrip("=")
    with pytest.raises(SettingsError, match=CAUSE):
        read_link(f"huge.{packed}")


def test_an_offer_is_refused_with_the_cause():
    offer = json.dumps({"paddle": {}, "arena": {"bumper": [ASIDE, HUGE]}})
    with pytest.raises(ValueError, match=CAUSE) as refusal:
        Parcel.read(1, zlib.compress(f"{offer}\n".encode()))
    assert conflict_in(refusal.value).startswith("bumper[2] covers")


def test_a_replay_keeps_the_arena_that_it_was_played_in():
    path = Path("old.pongreplay")
    recorded, _ = play(session_of(Settings()), 10)
    save(recorded, path)
    header, tracks = parts_of(path)
    header["gear"]["arena"]["bumper"] = [HUGE]
    assert load(write_parts(path, header, tracks)).setup.arena.bumper[0].radius == 400
