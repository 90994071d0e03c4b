"""What a goal is worth, and who receives after it."""

import pytest

from pong import Match
from pong.match.events import Scored, Won
from pong.match.rules import at_match_point, trailing
from tests.helpers import ball, only, rally, run, tuned
from tests.match.helpers import match_among


def points_for(shot, *zones):
    match = match_among(goal=zones)
    match.serve(shot)
    (goal,) = only(Scored, match.step(0, 0))
    assert sum(match.score) == goal.points
    return goal.points


@pytest.mark.parametrize(("y", "points"), [(50, 1), (120, 2), (170, 3), (230, 3), (270, 1)])
@pytest.mark.parametrize("order", [list, reversed])
def test_where_zones_overlap_a_goal_is_worth_the_most_of_them(y, points, order):
    zones = [{"top": 100, "bottom": 200, "points": 2}, {"top": 150, "bottom": 250, "points": 3}]
    assert points_for(ball(1279, y, 480, 0), *order(zones)) == points


@pytest.mark.parametrize(("x", "vx"), [(1279, 960), (1, -960)], ids=["right goal", "left goal"])
@pytest.mark.parametrize(
    ("y", "vy", "points"),
    [(199.4, 480, 3), (199.6, 480, 1), (200.4, -480, 3), (200.6, -480, 1), (99.4, 480, 1)],
)
def test_a_goal_is_judged_where_the_ball_crossed_the_line(x, vx, y, vy, points):
    # The ball is 1 px short of the line. It crosses 0.5 px up or down, and ends the tick at 4 px.
    zone = {"top": 100, "bottom": 200, "points": 3}
    assert points_for(ball(x, y, vx, vy), zone) == points


@pytest.mark.parametrize(("y", "vy"), [(10, -1200), (710, 1200)])
def test_a_crossing_is_never_taken_to_be_outside_the_court(y, vy):
    # It is far past the line and bounces, so its path leads back through the wall.
    at_the_walls = [{"top": 0, "bottom": 0.5}, {"top": 719.5, "bottom": 720}]
    assert points_for(ball(1300, y, 480, vy), *at_the_walls) == 2


@pytest.mark.parametrize(("x", "vx", "side"), [(4, -480, "right"), (1276, 480, "left")])
def test_a_ball_on_the_line_is_not_yet_a_goal(x, vx, side):
    match = rally(ball(x, 50, vx, 0))
    assert match.step(0, 0) == []
    assert [goal.side for goal in match.step(0, 0)] == [side]


def test_a_goal_says_who_scored_where_when_and_with_which_ball():
    match = rally(ball(600, 50, 480, 0), ball(1279, 50, 480, 0), match={"points_to_win": 1})
    match.rally = 5
    goal, won = match.step(0, 0)
    assert (goal.side, goal.position, goal.rally) == ("left", (1283, 50), 5)
    assert (goal.tick, goal.ball, goal.points) == (1, 2, 1)
    assert (won, won.tick) == (Won("left"), 1)


def test_a_miss_at_the_right_is_measured_from_the_right_paddle():
    (goal,) = only(Scored, run(rally(ball(1180, 281, 480, 0)), 30))
    assert goal.miss == (10, (1232, 281), 360)


def test_after_a_goal_each_at_a_level_score_either_side_may_receive():
    receivers = set()
    for seed in range(6):
        match = rally(ball(1279, 50, 480, 0), ball(1, 50, -480, 0), seed=seed)
        match.step(0, 0)
        receivers.add(match.receiver)
    assert receivers == {"left", "right"}


def test_the_side_that_let_a_goal_in_receives_even_if_it_leads():
    match = rally(ball(1279, 50, 480, 0))
    match.score = (0, 5)
    match.step(0, 0)
    assert match.receiver == "right"


def test_who_is_behind():
    assert [trailing(score) for score in ((1, 2), (2, 2), (2, 1))] == ["left", None, "right"]


def test_there_is_no_match_point_once_the_match_is_won():
    assert at_match_point((7, 0), Match().rules) == []


def test_a_match_that_does_not_score_or_serve_does_neither():
    match = Match(tuned(), 1, scoring=False, serving=False)
    assert (match.beat, run(match, 2)) == (0, [])
    match.serve(ball(1279, 50, 480, 0))
    assert len(run(match, 3)) == 1
    assert (match.score, match.beat) == ((0, 0), 0)
