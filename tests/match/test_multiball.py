"""Where the extra balls of a multiball start, and how fast."""

import pytest

from pong import Capsule, Vec2
from pong.match.flight import Flight
from pong.match.multiball import _has_room, extra_balls
from tests.helpers import ball, rally

FLIGHT = Flight(Vec2(480, 0), radius=9, mass=2, since=0)


def split(first, others=(), scenery=()):
    return extra_balls(first, FLIGHT, 480, [first, *others], scenery)


@pytest.mark.parametrize(
    ("x", "vx", "fast", "slow"),
    [
        (540, 1000, 700 / 1.4, 700 / 2.1),  # 700 px to go, which takes the first ball 0.7 s
        (740, -1000, 700 / 1.4, 700 / 2.1),
        (1000, 380, 380 / 1.7, 380 / 2.4),  # a run counts as at least 380 px
        (760, 100, 480 / 2.7, 480 / 3.4),  # and a speed as at least half the base speed
    ],
)
def test_they_start_either_side_at_the_mean_of_the_speeds_that_they_need(x, vx, fast, slow):
    above, below = split(ball(x, 300, vx, 0))
    across = (fast + slow) / 2 * vx / abs(vx)
    lead = 9 * (fast - slow) / 2 / (2 * 144)
    assert (*above.position, *above.velocity) == pytest.approx((x - lead, 258, across, 144))
    assert (*below.position, *below.velocity) == pytest.approx((x + lead, 342, across, -144))
    assert (above.radius, above.mass) == (9, 2)


def test_they_never_meet_so_far_off_centre_that_they_only_graze():
    above, _ = split(ball(540, 300, 20_000, 0))
    assert above.x == pytest.approx(540 - 0.6 * 9)


@pytest.mark.parametrize(("y", "heights"), [(40, [18, 102]), (680, [618, 702])])
def test_by_a_wall_they_start_a_radius_clear_of_it(y, heights):
    assert [extra.y for extra in split(ball(540, y, 1000, 0))] == heights


@pytest.mark.parametrize("blocker", ["ball", "bumper"])
def test_one_whose_spot_is_taken_starts_on_the_next_circle_round_it(blocker):
    first = ball(540, 300, 1000, 0)
    spot = split(first)[0].position
    if blocker == "ball":
        above, _ = split(first, others=[ball(*spot)])
    else:
        above, _ = split(first, scenery=[Capsule(spot, spot, 9)])
    assert above.position == pytest.approx(spot + Vec2(0, 20))


def test_they_stay_in_the_court_and_need_room():
    assert all(0 < extra.x < 1280 for x in (0, 1280) for extra in split(ball(x, 300, 1000, 0)))
    everywhere = Capsule(Vec2(540, 300), Vec2(540, 300), 500)
    assert split(ball(540, 300, 1000, 0), scenery=[everywhere]) == []


@pytest.mark.parametrize(("most", "count"), [(1, 1), (2, 2), (12, 3)])
def test_the_match_adds_them_for_the_side_that_took_the_pickup(most, count):
    match = rally(ball(540, 300, 1000, 0), power_ups={"max_balls": most, "extra_ball_hits": 2})
    match.grant("multiball", "right", match.balls[0])
    extras = match.view().balls[1:]
    assert len(match.balls) == count
    assert all((extra.hitter, extra.hits_left) == ("right", 2) for extra in extras)
    assert {flight.served for flight in match.flights.values()} == {(1000, 0)}


def test_spots_on_a_circle_are_tried_an_eighth_of_a_turn_apart():
    first = ball(540, 300, 1000, 0)
    spot = split(first)[0].position
    above, _ = split(first, others=[ball(*spot), ball(spot.x, spot.y + 20, radius=1)])
    assert above.position == pytest.approx(spot + Vec2(-14.142, 14.142), abs=0.001)


@pytest.mark.parametrize(
    ("x", "has_room"),
    [(0, False), (0.5, True), (1280, False), (118, False), (119, True), (519, False), (520, True)],
)
def test_a_ball_has_no_room_on_a_goal_line_or_touching_anything(x, has_room):
    post = Capsule(Vec2(500, 300), Vec2(500, 300), 10)
    assert _has_room(Vec2(x, 300), 9, [ball(100, 300)], [post]) is has_room


def test_two_spent_balls_never_both_burst():
    match = rally(ball(600, 100, 480, 0))
    first = match.balls[0]
    for extra in (ball(66, 360, -480, 0), ball(1214, 360, 480, 0)):
        match.add(extra, extra.velocity, hits=1)
    match.remove(first)
    assert [hit.burst for hit in match.step(0, 0)] == [True, True]
    assert [each.hits_left for each in match.view().balls] == [0]


def test_a_return_uses_up_one_hit_and_the_last_ball_needs_none():
    match = rally(ball(600, 100, 480, 0), ball(600, 600, 480, 0))
    extra = ball(66, 360, -480, 0)
    match.add(extra, extra.velocity, hits=3)
    match.step(0, 0)
    match.remove(match.balls[0])
    assert match.view().balls[-1].hits_left == 2
    match.remove(match.balls[0])
    assert match.view().balls[-1].hits_left == 0
