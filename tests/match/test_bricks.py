"""Bumpers and bricks in play."""

import pytest

from pong import Vec2
from pong.match.events import Bounced
from tests.helpers import ball, only, run
from tests.match.helpers import match_among

BRICK = {"start": [500, 100], "radius": 11, "hits": 2}  # its mirror image is at x = 780
POST = {"start": [640, 600], "radius": 11}  # its own mirror image


def standing(view):
    return [(brick.shape.start.x, brick.hits_left, brick.hits) for brick in view.bricks]


def hit_the_left_brick(match):
    shot = ball(478, 100, 480, 0)
    match.add(shot, shot.velocity)
    bounces = only(Bounced, match.step(0, 0))
    match.remove(shot)
    return [(bounce.off, bounce.position) for bounce in bounces]


def test_a_brick_wears_down_and_goes_and_is_back_at_the_next_serve():
    match = match_among(bumper=[BRICK, POST])
    assert hit_the_left_brick(match) == [("bumper", (489, 100))]
    assert standing(match.view()) == [(500, 1, 2), (780, 2, 2)]
    assert list(match.layout.lives.values()) == [1, 2]
    assert hit_the_left_brick(match) == [("bumper", (489, 100))]
    assert [shape.start.x for shape in match.view().bumpers] == [640, 780]
    assert hit_the_left_brick(match) == []
    match.serve(ball(640, 360, 480, 0))
    assert standing(match.view()) == [(500, 2, 2), (780, 2, 2)]


def test_a_fixed_bumper_never_wears_and_is_laid_once():
    match = match_among(bumper=[POST, POST])
    match.serve(ball(618, 600, 480, 0))
    (bounce,) = run(match, 1)
    assert (bounce.off, bounce.tick, bounce.ball) == ("bumper", 1, 1)
    assert match.view().bumpers == (((640, 600), (640, 600), 11),)
    assert match.layout.after_hit(match.layout.bumpers[0]) is match.layout


def test_a_retune_and_a_copy_keep_worn_bricks():
    match = match_among(bumper=[BRICK])
    hit_the_left_brick(match)
    match.retune(match.rules.deflection.model_copy(update={"base_speed": 600}))
    assert standing(match.copy().view()) == [(500, 1, 2), (780, 2, 2)]
    assert (match.layout.guard.least_vx, match.settings.deflection.base_speed) == (270, 600)


def test_a_mirrored_view_has_the_worn_brick_at_the_other_end():
    match = match_among(bumper=[BRICK, POST])
    hit_the_left_brick(match)
    mirrored = match.view().mirrored()
    assert standing(mirrored) == [(780, 1, 2), (500, 2, 2)]
    assert [shape.start for shape in mirrored.bumpers] == [(640, 600), (780, 100), (500, 100)]


@pytest.mark.parametrize(
    ("normal", "incoming", "leaving"),
    [
        ((0, 1), (360, -270), (360, 270)),  # a plain mirror
        ((0, 1), (400, -0.5), (400, 0.5)),
        ((0, 1), (400, 0), (400, 0)),  # a graze, along the surface
        ((0, 1), (-400, 0), (-400, 0)),
        ((0.6, 0.8), (400, -300), (400, 300)),  # a graze on a slope is turned away from it
        ((-0.6, 0.8), (-400, -300), (-400, 300)),
        ((-1, 0), (0, 360), (-216, 288)),  # upright, so it is flattened away from the bumper
    ],
)
def test_a_bumper_mirrors_a_ball_and_keeps_it_crossing(normal, incoming, leaving):
    (post,) = match_among(bumper=[POST]).layout.bumpers
    assert post.bounce(ball(0, 0, *incoming), Vec2(*normal)) == pytest.approx(leaving)


def test_a_ball_that_flattening_would_turn_back_into_a_bumper_goes_the_other_way():
    # Mirrored, it leaves as (-100, 240), and flattened as (-216, 144.72): into the bumper.
    (post,) = match_among(bumper=[POST]).layout.bumpers
    normal = Vec2(0.8, 0.6)
    incoming = ball(0, 0, -100 - 128 * 0.8, 240 - 128 * 0.6)
    assert post.bounce(incoming, normal) == pytest.approx((216, 144.72), abs=0.005)


def test_a_door_stands_but_no_hit_wears_it_down():
    layout = match_among(bumper=[BRICK]).layout
    door = layout.bricks[0]._replace(hits_left=-1)
    layout = layout.with_bricks((door,))
    assert (layout.shapes, layout.lives) == ((door.shape,), {})
