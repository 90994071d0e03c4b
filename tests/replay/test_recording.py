import pytest

from pong import Match, Settings
from pong.match.events import Returned, Scored
from pong.replay import recorder
from pong.replay.file import load, save
from pong.replay.painter import paint
from pong.replay.recorder import Recorder
from pong.settings.schema import SCHEMA
from tests.helpers import ball, rally
from tests.replay.recording import MINUTE, Shaky, play, recorded, session_of
from tests.slow import slow


class Holding:
    """Leans on the top wall, then on the bottom one."""

    def move(self, view):
        return -1 if view.tick % 400 < 200 else 1


def assert_same_picture(replay, frames):
    for _, _, true, events in frames:
        drawn = replay.view(true.tick)
        for name in ("tick", "score", "rally", "beat", "receiver", "winner", "effects", "bumpers"):
            assert getattr(drawn, name) == getattr(true, name)
        assert abs(drawn.overtime - true.overtime) <= 0.0051
        for ours, theirs in zip(drawn.pickups, true.pickups, strict=True):
            assert ours.kind == theirs.kind
            assert (ours.position - theirs.position).length < 0.01
        for ours, theirs in zip(drawn.balls, true.balls, strict=True):
            assert (ours.id, ours[6:]) == (theirs.id, theirs[6:])
            assert max(abs(a - b) for a, b in zip(ours[1:6], theirs[1:6], strict=True)) <= 0.1
        for ours, theirs in zip(drawn.paddles, true.paddles, strict=True):
            assert abs(ours.centre_y - theirs.centre_y) <= 0.11
            assert abs(ours.length - theirs.length) <= 0.2
            assert (ours.x, ours.width, ours.deflection) == (
                theirs.x,
                theirs.width,
                theirs.deflection,
            )
        told = replay.events(true.tick, true.tick)
        assert sorted((type(each).__name__, each.ball) for each in told) == sorted(
            (type(each).__name__, each.ball) for each in events
        )


@pytest.mark.parametrize("preset", [slow(None), "chaos"])
def test_a_saved_replay_shows_the_match_as_it_was(preset, tmp_path):
    replay, frames = recorded(preset)
    save(replay, tmp_path / "match")
    assert_same_picture(load(tmp_path / "match"), frames[:2400] + frames[2400::7])


def test_paddles_are_followed_against_the_walls_through_overtime_and_a_retune():
    slow = {"match.overtime_seconds": 1, "deflection.base_speed": 100, "match.points_to_win": 1}
    session = session_of(Settings().replace(slow), (Holding(), Shaky(1)))
    play(session, 500)
    session.retune(session.match.rules.deflection.model_copy(update={"cone_degrees": 20.0}))
    replay, frames = play(session, 3000)
    assert frames[-1].view.winner
    assert max(frame.view.overtime for frame in frames) > 0.05
    assert_same_picture(replay, frames)


def test_shots_and_misses_keep_their_numbers():
    replay, frames = recorded("chaos")
    true = [event for frame in frames for event in frame.events]
    told = replay.events(0, replay.ticks)
    for kind, numbers in (
        (Returned, lambda hit: (*hit.shot[:3], *hit.shot.velocity, *hit.velocity, *hit.incoming)),
        (Scored, lambda goal: (goal.rally, goal.miss.gap, *goal.miss.position, goal.miss.paddle_y)),
    ):
        expected = [pytest.approx(numbers(e), abs=0.0051) for e in true if isinstance(e, kind)]
        assert expected
        assert [numbers(event) for event in told if isinstance(event, kind)] == expected


@pytest.mark.parametrize("aimed_only", [False, True])
def test_which_shots_light_the_pickups_comes_from_the_file(aimed_only):
    replay, _ = play(session_of(Settings().replace({"power_ups.aimed_only": aimed_only})), 1)
    assert replay.view(1).rules.takes_pickups(0) != aimed_only


def test_a_minute_takes_little_room(tmp_path):
    shaky = session_of(Settings().replace({"match.points_to_win": 99}), (Shaky(1), Shaky(2)))
    for (replay, _), limit in (
        (recorded(), 25_000),
        (play(shaky, 2 * MINUTE), 25_000),
        (recorded("chaos"), 100_000),
    ):
        save(replay, tmp_path / "match")
        assert (tmp_path / "match").stat().st_size <= limit * replay.ticks / MINUTE


def test_any_name_and_any_rule_give_a_file_that_opens(tmp_path):
    session = session_of(Settings(), rule=lambda hit: (0, 1e200))
    session.watchers[0].names = ("\x1b[2J日本", "x" * 500)
    save(play(session, 600)[0], tmp_path / "match")
    replay = load(tmp_path / "match")
    assert replay.tracks.returns
    assert (replay.header.names, replay.header.rule) == (("?[2J日本", "x" * 40), "<lambda>")


def test_of_a_match_past_the_limit_the_first_part_is_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(recorder, "MOST_TICKS", 240)
    save(play(session_of(Settings()), 500)[0], tmp_path / "match")
    assert load(tmp_path / "match").ticks == 240


def test_a_recording_cannot_start_midway():
    match = Match(seed=1)
    match.step(0, 0)
    with pytest.raises(ValueError, match="start with the match"):
        Recorder(match, ("a", "b"))


def test_the_painter_puts_things_where_they_are():
    picture = paint(rally(ball(320, 180, 400, radius=20)).view(), (320, 180))
    assert (picture.mode, picture.size) == ("RGB", (320, 180))
    assert picture.getpixel((80, 45)) == (0xEC, 0xF1, 0xFF)
    assert picture.getpixel((12, 90)) == (0x41, 0xCC, 0xFF)
    assert picture.getpixel((308, 90)) == (0xFF, 0xA1, 0x43)
    assert picture.getpixel((80, 135)) == (0x0B, 0x0E, 0x17)


@pytest.mark.parametrize("arena", SCHEMA["match.arena"].choices)
def test_every_arena_fits_the_format(arena, tmp_path):
    replay, frames = play(session_of(Settings().replace({"match.arena": arena})), 1)
    save(replay, tmp_path / "match")
    assert_same_picture(load(tmp_path / "match"), frames)
