"""A ball that is wedged among bumpers comes out, and takes little work."""

from pathlib import Path

import pytest

from pong import Match, Settings, Vec2
from pong.cli import main
from pong.content.arenas import Arena
from pong.content.challenges import Room
from pong.content.setup import Setup
from pong.match.events import Bounced
from pong.physics.path import trace
from pong.play.machine import match_for
from pong.play.room import RoomMachine
from pong.players.player import Still
from pong.session.session import Session
from tests.helpers import ball, only, run

# It meets the top wall at a shallow angle. A ball of radius 9 fits under it until x = 468.
SLOPE = {"start": (300, 60), "end": (600, 0), "radius": 8}
OLD_REPLAY = Path(__file__).parents[1] / "released" / "wedged.pongreplay"


def among(*bumpers):
    setup = Setup.of(Settings()).model_copy(update={"arena": Arena(bumper=bumpers)})
    return Match(Settings().replace({"power_ups.enabled": False}), 0, setup=setup)


def impacts_per_tick(match, ticks):
    return [len(only(Bounced, match.step(0, 0))) for _ in range(ticks)]


def test_a_ball_that_is_driven_into_a_narrowing_gap_squeezes_through():
    match = among(SLOPE)
    match.serve(ball(440, 10, 300, -400))
    impacts = impacts_per_tick(match, 60)
    assert len([count for count in impacts if count >= 24]) == 1
    assert match.balls[0].x >= 440 + 216 / 2 - 2  # half a second at the guard's least speed


def test_a_ball_does_not_rattle_along_a_channel_that_barely_holds_it():
    # With 0.02 px to spare and 400 px/s up or down, it would have 167 impacts in each tick.
    match = among({"start": (200, 28.02), "end": (600, 28.02), "radius": 10})
    match.serve(ball(250, 9.01, 300, -400))
    first, *rest = impacts_per_tick(match, 20)
    assert first == pytest.approx(167, abs=1)
    assert sum(rest) <= 1


def test_a_ball_with_no_room_is_freed_at_once_and_stays_on_the_court():
    match = among({"start": (200, 20), "end": (600, 20), "radius": 10})
    match.serve(ball(250, 9, 480, 0))
    match.step(0, 0)
    pushes = match.world.pushes
    assert match.balls[0].ghost
    assert match.balls[0].y >= 9
    run(match, 20)
    assert match.world.pushes == pushes


def test_a_ball_that_is_only_pushed_off_a_bumper_still_bounces():
    match = among({"start": (640, 360), "radius": 30})
    match.serve(ball(640, 360, 480, 0))
    match.step(0, 0)
    assert match.world.pushes > 0
    assert not match.balls[0].ghost


def test_many_bumpers_that_are_met_at_once_are_no_wedge():
    fan = [{"start": (400, 360), "end": (500, 330 + step), "radius": 10} for step in range(60)]
    match = among(*fan)
    match.serve(ball(379, 360, 480, 0))
    assert impacts_per_tick(match, 1) == [60]
    assert not match.balls[0].ghost


def test_in_a_room_a_wedged_ball_is_spent():
    tube = {"start": (0, 360), "end": (1000, 360), "radius": 355}  # 5 px short of each wall
    room = Room(par=1, feed=[{}], ring=[{"at": (600, 360), "radius": 300}], bumper=[tube])
    machine = RoomMachine(room)
    session = Session(match_for(room), Still(), Still(), machine)
    while not session.over:
        session.step()
    assert session.statistics.returns["left"] == 4  # par, and three more for bronze
    assert not machine.rings_hit


def test_a_replay_from_before_this_rule_still_passes_its_check():
    """Its ball is stuck for the last four ticks."""
    assert main(["replay", str(OLD_REPLAY), "--check"]) == 0


def test_a_bumper_outlasts_a_brick_in_the_same_place():
    layout = among({"start": (280, 100), "hits": 1}, {"start": (280, 100)}).layout
    assert [bumper.start for bumper in layout.bumpers] == [each.start for each in layout.shapes]
    # It meets the pair, then their mirror image at x = 1000, and then the bumper that is left.
    path = trace(ball(400, 100, -480, 0), layout.scenery, 0, 1280, legs=3, lives=layout.lives)
    assert [round(point.x) for point in path] == [400, 309, 971, 309]
    after = layout.after_hit(next(iter(layout.lives)))
    assert Vec2(280, 100) in [shape.start for shape in after.shapes]
