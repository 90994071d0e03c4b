import base64
import json
from pathlib import Path

import pytest
from PIL import Image

from pong import Settings
from pong.cli import main
from pong.match.events import Returned, Scored, Served
from pong.replay.file import load, save
from pong.replay.highlights import Highlights
from pong.replay.library import Library
from pong.replay.rerun import Rerun
from tests.replay.recording import Shaky, parts_of, play, recorded, session_of, write_parts

FILE = Path("match.pongreplay")


@pytest.fixture
def pong(capsys):
    def run(*arguments):
        status = main(["replay", *map(str, arguments)])
        out, error = capsys.readouterr()
        return status, out + error

    return run


@pytest.fixture
def frames():
    replay, frames = recorded("chaos", 1200)
    save(replay, FILE)
    return frames


def test_json_describes_the_match(pong):
    session = session_of(Settings().replace({"match.points_to_win": 2}), (Shaky(1), Shaky(2)))
    save(play(session, 9000)[0], FILE)
    status, text = pong(FILE, "--json", "--check")
    report = json.loads(text)
    match = session.match
    assert (status, report["check"]) == (0, {"same": True, "first_difference": None})
    assert (report["winner"], report["score"]) == (match.winner, list(match.score))
    assert (report["seconds"], max(report["score"])) == (match.tick / 120, 2)
    assert len(report["points"]) == sum(match.score)


def test_with_no_file_it_takes_the_newest(pong):
    assert pong("--json") == (2, "pong: no replay has been saved yet, so name a FILE\n")
    Library().keep(recorded(None, 10)[0])
    assert json.loads(pong("--json")[1])["ticks"] == 10


def test_a_bad_file_is_refused_in_one_line_before_any_window(pong):
    FILE.write_text("hello")
    assert pong(FILE) == (2, "pong: match.pongreplay: it is not a replay\n")


def test_a_retune_is_checked_too(pong):
    session = session_of(Settings())
    play(session, 200)
    session.retune(Settings().replace({"deflection.cone_degrees": 20}).deflection)
    save(play(session, 600)[0], FILE)
    assert pong(FILE, "--check") == (0, "All 800 ticks are the same.\n")


def test_check_names_the_tick_of_a_changed_move(pong, frames):
    header, tracks = parts_of(FILE)
    moves = bytearray(base64.urlsafe_b64decode(tracks["moves"][1]))
    moves[76] ^= 0x40
    tracks["moves"][1] = base64.urlsafe_b64encode(moves).decode()
    status, text = pong(write_parts(FILE, header, tracks), "--check")
    assert (status, text) == (1, "It first differs at tick 77 (0:00), in the motion.\n")


def test_another_cone_strays_at_the_first_hit(frames):
    header, tracks = parts_of(FILE)
    header["rules"]["deflection.cone_degrees"] = 20
    first_hit = next(f.view.tick for f in frames if any(type(e) is Returned for e in f.events))
    replay = load(write_parts(FILE, header, tracks))
    rerun = Rerun(replay)
    assert not rerun.play_to(replay.ticks)
    assert rerun.match.tick == first_hit


def test_a_difference_names_its_tick_and_its_track(frames):
    header, tracks = parts_of(FILE)
    tracks["checksums"][1] = [240, "0" * 16]  # the one after two seconds
    rerun = Rerun(load(write_parts(FILE, header, tracks)))
    rerun.play_to(300)
    difference = rerun.first_difference()
    assert (difference.tick, difference.what) == (240, "checksums")


@pytest.mark.parametrize(("track", "value"), [("checksums", "0" * 16), ("returns", 5.0)])
def test_check_finds_a_forged_row(pong, frames, track, value):
    header, tracks = parts_of(FILE)
    tracks[track][1][-1] = value
    status, text = pong(write_parts(FILE, header, tracks), "--check")
    assert status == 1
    assert f"tick {tracks[track][1][0]} " in text
    assert track in text


def test_a_missing_rule_takes_no_default(pong, frames):
    header, tracks = parts_of(FILE)
    del header["rules"]["ball.radius"]
    status, text = pong(write_parts(FILE, header, tracks), "--check")
    assert status == 2
    assert "the rules have changed" in text
    assert pong(FILE, "--json")[0] == 0


def test_a_users_rule_has_to_be_given(pong):
    def flat(hit):
        return 5, 2

    Path("mine.py").write_text("flat = lambda hit: (5, 2)\nother = lambda hit: (6, 2)")
    save(play(session_of(Settings(), rule=flat), 600)[0], FILE)
    status, text = pong(FILE, "--check")
    assert status == 2
    assert "--rule FILE.py:flat" in text
    assert pong(FILE, "--check", "--rule", "mine.py:flat")[0] == 0
    assert pong(FILE, "--check", "--rule", "mine.py:other")[0] == 1


def test_the_highlights_are_those_of_the_match():
    replay, frames = recorded()
    events = [event for frame in frames for event in frame.events]
    highlights = Highlights(replay)
    goals = [event for event in events if type(event) is Scored]
    assert [(p.end, p.scorer) for p in highlights.points if p.scorer] == [
        (goal.tick, goal.side) for goal in goals
    ]
    assert highlights.best_rally.rally == max(frame.view.rally for frame in frames)
    assert highlights.best_rally.start in [e.tick for e in events if type(e) is Served]
    shots = [event for event in events if type(event) is Returned]
    assert highlights.fastest_shot.tick == max(shots, key=lambda shot: shot.velocity.length).tick
    first, second = highlights.points[:2]
    watched = [highlights.index_at(tick) for tick in (0, first.end, second.end, replay.ticks)]
    assert watched == [0, 0, 1, len(highlights.points) - 1]


def test_a_gif_shows_the_point_in_real_time(pong):
    replay, frames = play(session_of(Settings(), (Shaky(1), Shaky(2))), 300)
    save(replay, FILE)
    assert pong(FILE, "--gif", "out.gif", "--point", 1) == (0, "Saved out.gif\n")
    serve = next(frame.view.tick for frame in frames if frame.view.balls)
    with Image.open("out.gif") as gif:
        assert gif.n_frames == int((300 - serve) / 4.8) + 1
        gif.seek(10)
        assert gif.info["duration"] == 40
        (ball,) = frames[serve + 48 - 1].view.balls
        picture = gif.convert("RGB")
        assert min(picture.getpixel((ball.x / 2, ball.y / 2))) > 200
        assert max(picture.getpixel((320, 180))) < 100  # the served ball has been wiped away
    assert pong(FILE, "--gif", "out.gif", "--point", 2)[0] == pong(FILE, "--gif", FILE)[0] == 2
    assert load(FILE) == replay
