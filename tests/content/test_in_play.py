"""Paddles, bricks and goal zones in a match, and in its replay."""

import math
from pathlib import Path

import pytest

from pong import Computer, Match, Settings, Vec2
from pong.cli import main
from pong.content.saving import save_paddle
from pong.match.events import Bounced, Returned, Scored
from pong.players.roster import setup_for
from pong.replay.file import load, save
from pong.replay.rerun import Rerun
from tests.helpers import ball, only, rally, run
from tests.replay.recording import parts_of, play, session_of, write_parts

PADDLE = """kind = "paddle"
[deflection]
cone_degrees = 60
max_scale = 4
[paddle]
length = 200
speed = 360
"""
ARENA = """kind = "arena"
[[bumper]]
start = [400, 100]
radius = 21
hits = 2
[[goal]]
top = 0
bottom = 60
points = 3
"""


@pytest.fixture(autouse=True)
def files():
    Path("mine.toml").write_text(PADDLE)
    Path("cross.toml").write_text(ARENA)


def among_bricks(*balls):
    return rally(*balls, match={"arena": "cross.toml"})


def test_each_side_hits_by_its_own_paddle():
    # Both balls are half way to the top tip: 50 of 100 px on the left, and 30 of 60 on the right.
    match = rally(ball(100, 310, -480, 0), ball(1180, 330, 480, 0), paddle={"left": "mine.toml"})
    shots = {hit.side: hit.velocity for hit in only(Returned, run(match, 20))}
    standard = Settings().deflection
    for side, way, cone, scale in (
        ("left", 1, 60, 4),
        ("right", -1, standard.cone_degrees, standard.max_scale),
    ):
        angle, speed = math.radians(cone / 4), 480 * scale / 2
        assert shots[side] == pytest.approx(
            Vec2(way * speed * math.cos(angle), -speed * math.sin(angle))
        )


def test_a_paddle_has_its_own_length_and_speed():
    match = rally(ball(640, 360), paddle={"left": "mine.toml", "speed": 720})
    run(match, 10, 1, 1)
    assert [paddle.length for paddle in match.paddles] == [200, 120]
    assert [abs(paddle.centre_y - 360) for paddle in match.paddles] == pytest.approx([30, 60])


def test_what_a_paddle_leaves_out_comes_from_the_settings():
    shared = {"min_scale": 1.5, "cone_degrees": 90}
    match = rally(ball(640, 360), paddle={"right": "mine.toml"}, deflection=shared)
    left, right = (paddle.deflection for paddle in match.view().paddles)
    assert (left.cone_degrees, right.cone_degrees, right.min_scale) == (90, 60, 1.5)


@pytest.mark.parametrize(
    ("own", "expected"),
    [("min_scale = 2.5", (2.5, 2.5)), ("max_scale = 1.2", (1.2, 1.2)), ("max_scale = 4", (1.5, 4))],
)
def test_a_paddle_that_sets_one_end_of_the_scale_range_pushes_the_other_along(own, expected):
    Path("one_end.toml").write_text(f'kind = "paddle"\n[deflection]\n{own}')
    shared = {"min_scale": 1.5, "max_scale": 2}
    match = rally(ball(640, 360), paddle={"left": "one_end.toml"}, deflection=shared)
    deflection = match.view().me.deflection
    assert (deflection.min_scale, deflection.max_scale) == expected


def test_a_rival_brings_its_paddle_unless_its_side_has_another():
    crab = Computer("crab", "right", seed=1)
    assert setup_for(Settings(), None, crab).right.name == "fan"
    chosen = Settings().replace({"paddle.right": "needle"})
    assert setup_for(chosen, None, crab).right.name == "needle"


def test_a_paddle_saved_from_the_lab_is_found_by_name_and_replaces_none():
    name = save_paddle("My Spoon", Settings().replace({"cone_degrees": 33}))
    with pytest.raises(FileExistsError):
        save_paddle("my spoon", Settings())
    match = Match(Settings().replace({"paddle.left": name}))
    assert match.view().me.deflection.cone_degrees == 33


def test_a_brick_bounces_exactly_breaks_alone_and_is_back_at_the_serve():
    match = among_bricks(ball(330, 100, 480, 0), ball(560, 100, -480, 0))  # one from each side
    bounces = only(Bounced, run(match, 34))
    assert [each.position for each in bounces] == [Vec2(379, 100), Vec2(421, 100)]
    assert [each.velocity for each in match.balls] == [Vec2(-480, 0), Vec2(480, 0)]
    assert [(brick.shape.start.x, brick.hits_left) for brick in match.view().bricks] == [(880, 2)]
    assert [brick.shape.start.x for brick in match.view().mirrored().bricks] == [400]
    assert [bumper.start.x for bumper in match.view().mirrored().bumpers] == [400]
    match.serve(ball(5, 600, -480, 0))
    run(match, 240)
    assert [brick.hits_left for brick in match.view().bricks] == [2, 2]


def test_a_copy_of_a_match_breaks_only_its_own_bricks():
    match = among_bricks(ball(300, 100, 480, 0))
    run(copy := match.copy(), 30)
    assert [brick.hits_left for brick in copy.view().bricks] == [1, 2]
    assert [brick.hits_left for brick in match.view().bricks] == [2, 2]


@pytest.mark.parametrize(("y", "points"), [(30, 3), (90, 1)])
@pytest.mark.parametrize(("x", "vx", "order"), [(1270, 480, 1), (10, -480, -1)])
def test_a_goal_zone_counts_at_both_ends(y, points, x, vx, order):
    match = among_bricks(ball(x, y, vx, 0))
    (goal,) = only(Scored, run(match, 20))
    assert (goal.points, match.score) == (points, (points, 0)[::order])


@pytest.fixture
def replay():
    settings = Settings().replace({"paddle.left": "mine.toml", "match.arena": "cross.toml"})
    recorded, frames = play(session_of(settings), 2400)
    save(recorded, Path("game.pongreplay"))
    for name in ("mine.toml", "cross.toml"):
        Path(name).unlink()
    return Path("game.pongreplay"), frames


def test_a_replay_needs_none_of_the_files(replay):
    path, frames = replay
    assert main(["replay", str(path), "--check"]) == 0
    rerun = Rerun(load(path))
    assert rerun.play_to(2400)
    assert rerun.match.view().bricks == frames[-1].view.bricks
    assert rerun.match.paddles[0].length == 200


def test_a_pickup_or_shape_from_a_later_game_is_still_drawn(replay):
    path, _ = replay
    header, tracks = parts_of(path)
    tracks["pickups"] = [[0, [["teleport", 640, 200]]]]
    tracks["pieces"][0][0] = "spinner"
    view = load(write_parts(path, header, tracks)).view(0)
    assert ([pickup.kind for pickup in view.pickups], len(view.bumpers)) == (["teleport"], 2)
