"""A match is plain data: it can be copied, compared, mirrored, and fed any kind of number."""

from fractions import Fraction
from random import Random

import pytest

from pong import Ball, Computer, Match, Settings, Vec2, deflect, load_settings
from tests.helpers import ball, offer, rally, run


@pytest.mark.long
@pytest.mark.parametrize("ticks", [900, pytest.param(1800, marks=pytest.mark.slow)])
def test_rolling_back_at_every_tick_changes_nothing(ticks):
    match = Match(load_settings(preset="chaos"), 5)
    left = Computer("expert", "left", 1)
    right = Computer("expert", "right", 1)
    history = []  # the last four ticks: the match before each, and its moves
    most_balls = 0
    for _ in range(ticks):
        moves = left.move(match), right.move(match)
        history = [*history[-3:], (match.copy(), moves)]
        events = match.step(*moves)
        oldest, _ = history[0]
        mispredicted = oldest.copy()
        again = oldest.copy()
        run(mispredicted, 2, left=1, right=-1)
        replayed = [again.step(*old) for _, old in history]
        assert (again.checksum(), replayed[-1]) == (match.checksum(), events)
        most_balls = max(most_balls, len(match.balls))
    assert most_balls >= 3


@pytest.mark.long
def test_playing_a_copy_to_the_end_leaves_the_original_alone():
    match = rally(ball(70, 360, -480, 0), power_ups={"enabled": True})
    offer(match, "multiball", 200, 360)
    before = match.checksum()
    twin = match.copy()
    run(twin, 20_000, left=0.01, right=1)
    assert match.checksum() == before
    assert twin.winner is not None


@pytest.mark.parametrize(
    "change",
    [
        lambda match: setattr(match.balls[0], "mass", 2),
        lambda match: setattr(match.balls[0], "x", 100 + 1e-13),
        lambda match: setattr(match, "score", (1, 0)),
        lambda match: match.paddles[1].move_to(361),
        lambda match: match.spawner.dice.bits(),
        lambda match: match.grant("wide_cone", "left", match.balls[0]),
        lambda match: match.retune(Settings().replace({"deflection.max_scale": 4}).deflection),
    ],
)
def test_any_change_of_state_changes_the_checksum(change):
    match = rally(ball(100, 330, -480, 0))
    twin = match.copy()
    change(twin)
    assert twin.checksum() != match.checksum()


def test_preferences_and_the_sign_of_zero_do_not():
    quiet = Settings().replace({"sound.volume": 0, "controls.pause": "o"})
    assert Match(quiet, 1).checksum() == Match(Settings(), 1).checksum()
    assert rally(ball(9, 9, 1, 0.0)).checksum() == rally(ball(9, 9, 1, -0.0)).checksum()


@pytest.mark.parametrize("kind", ["float32", "float64", "int64", "Fraction"])
@pytest.mark.long
def test_any_type_of_number_gives_the_same_match(kind):
    def play(number):
        settings = Settings().replace(
            {"paddle.speed": number(700), "match.points_to_win": number(9)}
        )
        match = Match(settings, number(4))
        random = Random(1)
        rival = Computer("hard", seed=number(4))
        match.serve(Ball(Vec2(number(640), number(300)), Vec2(number(470), number(90)), number(9)))
        for _ in range(1500):
            match.step(number(random.choice((-1, 0, 1))), rival.move(match))
        shot = deflect(
            number(1), Vec2(number(-7), number(3)), settings.deflection, motion=number(1)
        )
        return match.checksum(), repr(shot)

    number = Fraction if kind == "Fraction" else getattr(pytest.importorskip("numpy"), kind)
    assert play(number) == play(float)


def test_a_view_is_a_moment_that_nobody_can_change():
    match = rally(ball(100, 330, -480, 0), match={"arena": "pillars"})
    view = match.view()
    run(match, 5, left=1)
    assert (view.balls[0].position, view.me.top, view.tick) == ((100, 330), 300, 0)
    for part, name in (
        (view, "score"),
        (view.me, "top"),
        (view.balls[0], "x"),
        (view.rules, "arena"),
    ):
        with pytest.raises(AttributeError):
            setattr(part, name, 0)


def test_a_mirrored_view_puts_the_right_player_on_the_left():
    match = rally(ball(1000, 330, 480, 7), accessibility={"right_paddle": 150})
    match.score = (1, 2)
    match.grant("wide_cone", "right", match.balls[0])
    offer(match, "multiball", 600, 200)
    view = match.view().mirrored()
    assert (view.me.top, view.me.face_x, view.rival.face_x, view.score) == (270, 56, 1224, (2, 1))
    assert (view.balls[0].position, view.balls[0].velocity) == ((280, 330), (-480, 7))
    assert (view.pickups[0].position, view.effects[0].owner) == ((680, 200), "left")
    assert (view.me.deflection.cone_degrees, view.rules.paddle_lengths) == (146, (180, 120))
    assert view.mirrored() == match.view()


def test_events_say_when_and_to_which_ball():
    match = rally(ball(600, 300, 480, 0), ball(74, 360, -480, 0))
    (hit,) = run(match, 5)
    assert (hit.tick, hit.ball) == (3, 2)  # 9 px at 4 px a tick


def test_a_view_shows_all_of_a_ball_and_so_does_its_mirror_image():
    match = rally(ball(500, 100, 480, 7))
    extra = ball(300, 200, -400, 5, radius=10)
    match.add(extra, extra.velocity, "left", 2)
    match.grant("heavy_ball", "left", extra)
    extra.ghost = True
    view = match.view()
    assert view.balls == (
        (1, 500, 100, 480, 7, 9, None, False, False, 0),
        (2, 300, 200, -400, 5, 16, "left", True, True, 2),
    )
    assert view.mirrored().balls[1] == (2, 980, 200, 400, 5, 16, "right", True, True, 2)
    again = view.balls[1].as_ball()
    assert (*again.position, *again.velocity) == (300, 200, -400, 5)
    assert (again.radius, again.ghost) == (16, True)


def test_a_mirrored_view_swaps_the_receiver_and_the_winner():
    match = rally(ball(1, 50, -480, 0), match={"points_to_win": 1})
    match.step(0, 0)
    view = match.view().mirrored()
    assert (view.receiver, view.winner) == ("right", "left")


def test_a_copy_plays_on_alike_and_by_itself():
    match = rally(ball(70, 330, -480, 0), power_ups={"enabled": True})
    offer(match, "multiball", 200, 260)
    before = match.checksum()
    twin = match.copy()
    events = run(twin, 40, right=1)
    assert match.checksum() == before
    assert (run(match, 40, right=1), match.checksum()) == (events, twin.checksum())
