import math

import pytest

from pong import DeflectionSettings, Match, Settings, Vec2, deflect
from pong.content.cast import PaddleFile
from pong.content.setup import Setup
from pong.match.dice import Dice
from pong.match.events import Bounced, Counted, Returned, Scored, Served, Won
from pong.match.rules import at_match_point
from pong.physics.world import TICK
from tests.helpers import ball, only, rally, run, tuned
from tests.slow import slow

# At the start the left paddle covers x 40 to 56 and y 300 to 420.


def test_the_contact_point_decides_the_shot():
    match = rally(ball(100, 330, -480, 0))  # half way up: 27.5° at 1.5 × 480
    assert len(only(Returned, run(match, 12))) == 1
    assert match.balls[0].velocity == pytest.approx((638.65, -332.46), abs=0.005)


def test_an_edge_shot_crosses_sooner_than_a_centre_shot():
    edge, centre = (deflect(at, Vec2(-1, 0), Settings().deflection).velocity.x for at in (1, 0))
    assert edge > centre


@pytest.mark.parametrize("speed", [6000, 20_000])
def test_no_ball_passes_through_a_paddle(speed):
    match = rally(ball(200, 360, -speed, 0), deflection={"base_speed": 2000, "max_scale": 10})
    assert len(only(Returned, run(match, 6))) == 1
    assert match.score == (0, 0)


def test_a_ball_leaving_the_paddle_is_not_hit_again():
    match = rally(ball(55, 340, 400, 10))
    assert run(match, 10) == []
    assert match.balls[0].velocity == (400, 10)


@pytest.mark.parametrize(("y", "offset"), [(294, 1), (426, -1)])
def test_clipping_a_tip_is_one_return(y, offset):
    (hit,) = only(Returned, run(rally(ball(100, y, -480, 0)), 30))
    assert hit.shot.offset == offset


@pytest.mark.parametrize("y", [270, 10], ids=["in the open", "against the wall"])
def test_a_paddles_end_running_into_a_ball_returns_it_once(y):
    target = ball(62, y, -220, 0)
    match = rally(target)
    match.paddles[0].move_to(y + 85)
    events = []
    for _ in range(30):
        before = target.position
        events += match.step(-1, 0)
        assert math.dist(before, target.position) <= 1440 * TICK + 1e-9
    assert len(only(Returned, events)) == 1


def test_a_ball_past_the_paddles_back_is_not_returned():
    match = rally(ball(39, 295, -220, 0))
    assert only(Returned, run(match, 30, left=-1)) == []
    assert match.score == (0, 1)


def test_paddles_keep_their_speed_and_stop_at_the_walls():
    match = Match(tuned())
    run(match, 12, left=-5, right=0.5)
    assert [paddle.top for paddle in match.paddles] == pytest.approx([230, 335])
    run(match, 120, left=-1, right=1)
    assert (match.paddles[0].top, match.paddles[1].bottom) == (0, 720)
    assert [paddle.face_x for paddle in match.paddles] == [56, 1224]


def test_a_handicap_changes_one_paddle():
    match = Match(tuned(accessibility={"left_paddle": 150}))
    assert [paddle.bottom - paddle.top for paddle in match.paddles] == [180, 120]


def test_a_point_counts_once_and_the_serve_goes_to_whoever_conceded():
    match = rally(ball(2, 50, -480, 0))
    events = run(match, 181)
    assert match.score == (0, 1)
    assert events[1:] == [Counted(3), Counted(2), Counted(1), Served("left")]
    assert match.balls[0].vx < 0


@pytest.mark.long
@pytest.mark.parametrize("serves", [100, slow(1000)])
def test_every_serve_is_near_level_and_either_side_may_get_the_first(serves):
    directions = set()
    for seed in range(serves):
        match = Match(seed=seed)
        match.countdown = 1
        match.step(0, 0)
        x, y = match.balls[0].velocity
        assert abs(math.degrees(math.atan(y / x))) <= 30
        assert math.hypot(x, y) == pytest.approx(480)
        directions.add(x > 0)
    assert directions == {True, False}


@pytest.mark.parametrize(
    ("score", "goals", "by_two", "winner"),
    [
        ((6, 6), "l", False, "left"),
        ((6, 6), "l", True, None),
        ((8, 7), "l", True, "left"),
        ((6, 6), "lr", False, None),
        ((7, 7), "r", False, "right"),
        ((6, 5), "lr", False, "left"),
        ((6, 5), "lr", True, None),
        ((5, 6), "ll", False, "left"),
    ],
)
def test_goals_in_one_tick_all_count_before_anyone_wins(score, goals, by_two, winner):
    balls = [
        ball(1279, 50 + 40 * row, 480, 0) if side == "l" else ball(1, 50 + 40 * row, -480, 0)
        for row, side in enumerate(goals)
    ]
    match = rally(*balls, match={"win_by_two": by_two})
    match.score = score
    events = match.step(0, 0)
    assert match.score == (score[0] + goals.count("l"), score[1] + goals.count("r"))
    assert match.winner == winner
    assert only(Won, events) == ([Won(winner)] if winner else [])


def test_after_a_goal_each_the_side_that_is_behind_receives():
    match = rally(ball(1279, 50, 480, 0), ball(1, 50, -480, 0))
    match.score = (3, 1)
    assert only(Served, run(match, 200)) == [Served("right")]


def test_the_next_serve_waits_for_the_last_ball():
    match = rally(ball(1, 50, -480, 0), ball(100, 50, 480, 0))
    events = run(match, 280)
    assert (len(only(Scored, events)), only(Served, events), len(match.balls)) == (1, [], 1)


def test_nothing_happens_once_the_match_is_won():
    match = rally(ball(1, 50, -480, 0), ball(20, 90, -480, 0), match={"points_to_win": 1})
    run(match, 500)
    assert (match.score, match.winner) == ((0, 1), "right")


def test_match_point():
    assert at_match_point((6, 5), Match().rules) == ["left"]
    assert at_match_point((6, 6), Match().rules) == ["left", "right"]
    assert at_match_point((6, 6), Match(tuned(match={"win_by_two": True})).rules) == []


@pytest.mark.parametrize("model", ["vector", "linear", "segments", "mirror"])
def test_the_speed_up_is_capped_and_never_compounds(model):
    rules = {"rally_speedup": 0.25, "max_speedup": 1.6}
    match = rally(ball(100, 360, -480, 0), match=rules, deflection={"model": model})
    speeds = [hit.velocity.length for hit in only(Returned, run(match, 1200))]
    assert speeds[:6] == pytest.approx([480, 600, 720, 768, 768, 768])


def test_mirror_keeps_the_speed_that_a_ball_was_served_at():
    match = rally(ball(80, 330, -400, 300), deflection={"model": "mirror"})
    run(match, 10)
    assert match.balls[0].velocity == pytest.approx((400, 300))


def test_retuning_applies_from_the_next_hit():
    match = rally(ball(100, 330, -480, 0))
    match.retune(DeflectionSettings(cone_degrees=0, max_scale=4))
    assert match.balls[0].velocity == (-480, 0)
    run(match, 12)
    assert match.balls[0].velocity == pytest.approx((960, 0))


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="a move must be a number"):
        Match().step(math.nan, 0)
    with pytest.raises(ValueError, match="at least one ball"):
        Match().serve()


def test_the_rally_count_starts_again_at_a_serve():
    match = rally(ball(70, 360, -480, 0), match={"rally_speedup": 0.25})
    run(match, 6)
    match.serve(ball(70, 360, -480, 0))
    (hit,) = only(Returned, run(match, 6))
    assert (match.rally, hit.speedup) == (1, 1)


def test_a_retune_rescales_the_speed_of_the_serve():
    match = rally(ball(80, 330, -480, 140), deflection={"model": "mirror"})
    match.retune(DeflectionSettings(model="mirror", base_speed=960))
    run(match, 10)
    assert match.balls[0].velocity == pytest.approx((960, 280))


def test_a_bounce_is_reported_where_the_ball_touched():
    (bounce,) = only(Bounced, run(rally(ball(600, 21, 480, -480)), 6))
    assert (bounce.off, *bounce.position, *bounce.normal) == pytest.approx(("wall", 612, 0, 0, 1))


def test_serves_rise_and_fall_and_have_the_radius_of_the_settings():
    matches = [Match(tuned(ball={"radius": 20}), seed) for seed in range(12)]
    for match in matches:
        run(match, 180)
    served = {(each.vx * each.vy > 0, each.radius) for match in matches for each in match.balls}
    assert served == {(True, 20), (False, 20)}


def test_a_ball_beside_the_paddles_back_half_is_still_returned():
    assert len(only(Returned, run(rally(ball(46, 289, -220, 0)), 2, left=-1))) == 1


def test_linear_keeps_the_crossing_speed_of_the_serve():
    match = rally(ball(100, 330, -480, 0), deflection={"model": "linear"})
    match.paddles[1].move_to(120)
    hits = only(Returned, run(match, 320))
    assert [abs(hit.velocity.x) for hit in hits] == pytest.approx([480, 480])


@pytest.mark.parametrize(("start", "lengths"), [(10, [120, 60, 120]), (0, [120, 120, 120])])
@pytest.mark.long
def test_in_overtime_the_paddles_shrink_away_in_forty_seconds(start, lengths):
    match = rally(ball(640, 360, 480, 0), match={"overtime_seconds": start})
    seen = []
    for seconds in (10, 20, 23):
        run(match, seconds * 120)
        seen.append(match.paddles[0].length)
    assert (seen, sum(match.score)) == (lengths, 1 if start else 0)


@pytest.mark.long
def test_a_point_is_scored_though_nobody_moves():
    match = Match(Settings().replace({"deflection.model": "segments"}), seed=6)
    assert only(Scored, run(match, 120 * 120))


def test_a_goal_says_how_near_the_miss_was():
    (goal,) = only(Scored, run(rally(ball(100, 281, -480, 0)), 30))
    assert goal.miss == (10, (48, 281), 360)  # the paddle's top is at 300, and the radius is 9


@pytest.mark.parametrize(("length", "span", "radius"), [(200, 184, 8), (16, 0, 8), (10, 0, 5)])
def test_a_resized_paddle_is_a_capsule_of_that_length(length, span, radius):
    paddle = Match().paddles[0]  # 16 wide
    for step in (60, length, 4, length):
        paddle.resize(step)
        assert paddle.clearance(paddle.x, 360 + step / 2 + 3) == 3
    assert (paddle.span, paddle.radius) == (span, radius)


def test_the_countdown_beats_three_times_and_then_serves():
    match = Match(tuned(match={"countdown_seconds": 0.5}, ball={"radius": 20}), seed=1)
    *counts, serve = run(match, 60)
    assert [(count.beat, count.tick) for count in counts] == [(3, 1), (2, 20), (1, 40)]
    assert (serve.towards, serve.tick, serve.ball) == (match.receiver, 60, 1)
    assert (match.countdown, match.view().beat, match.balls[0].radius) == (0, 0, 20)


def test_a_serve_takes_its_side_and_its_angle_from_the_seed():
    dice = Dice(5, "serves")
    towards = dice.choice([-1, 1])
    velocity = Vec2(480 * towards, 0).rotated(dice.uniform(-18, 18))
    match = Match(tuned(), seed=5)
    run(match, 180)
    assert (match.balls[0].position, match.balls[0].velocity) == ((640, 360), velocity)
    assert match.spawner.dice.state == Dice(5, "pickups").state


def test_overtime_starts_on_time_and_a_goal_ends_it():
    match = rally(ball(640, 360, 480, 0), match={"overtime_seconds": 0.1})
    run(match, 12)
    assert match.overtime == 0
    run(match, 48)  # a hundredth of the forty seconds
    assert (match.view().overtime, match.paddles[1].length) == pytest.approx((0.01, 118.8))
    match.tick += 9600
    match.step(0, 0)
    assert (match.overtime, match.paddles[1].length) == (1, 0)
    match.balls[0].position = Vec2(1279, 360)
    match.step(0, 0)
    assert (match.overtime, match.paddles[1].length) == (0, 120)


def test_a_return_reports_each_step_from_the_hit_to_the_velocity():
    slicing = {"motion_degrees": 10, "cone_degrees": 0}
    match = rally(ball(66, 360, -480, 0), deflection=slicing, match={"rally_speedup": 0.25})
    match.rally = 2
    (hit,) = match.step(-0.5, 0)
    assert (hit.side, hit.position, hit.incoming) == ("left", (65, 360), (-480, 0))
    assert (hit.motion, hit.shot.angle_degrees, hit.speedup) == pytest.approx((0.5, 5, 1.5))
    assert (hit.deflection, match.rally) == (match.settings.deflection, 3)
    assert match.flights[1] == ((-480, 0), 9, 1, 1, "left", 0, None, hit.shot.offset)


def test_a_users_rule_decides_the_shot():
    match = Match(tuned(deflection={"model": "linear"}), rule=lambda hit: (0, 2))
    match.serve(ball(66, 330, -300, 400))
    match.balls[0].velocity = Vec2(-600, 0)
    (hit,) = match.step(0, 0)
    assert (hit.incoming, hit.velocity) == ((-500, 0), (960, 0))


def test_a_ball_that_was_put_in_at_rest_counts_as_served_at_base_speed():
    match = rally(ball(66, 330))
    match.balls[0].velocity = Vec2(-600, 0)
    (hit,) = match.step(0, 0)
    assert hit.incoming == (-480, 0)


@pytest.mark.parametrize(("move", "motion"), [(-3, 1), (0.5, -0.5), (3, -1), (0, 0)])
def test_a_paddles_motion_is_its_share_of_full_speed_upwards(move, motion):
    match = Match(tuned())
    assert match.paddles[0].motion == 0
    match.step(1, 0)
    match.step(move, 0)
    assert match.paddles[0].motion == pytest.approx(motion)


def test_a_paddle_that_is_too_long_leaves_a_gap_of_two_balls():
    settings = tuned(accessibility={"left_paddle": 200})
    long = PaddleFile.model_validate({"paddle": {"length": 400, "speed": 240}})
    setup = Setup.of(settings).model_copy(update={"left": long})
    rules = Match(settings, gear=setup).rules
    assert (rules.paddle_lengths, rules.paddle_speeds) == ((684, 120), (240, 700))
    rules = Match(settings, setup=setup.swapped()).rules
    assert (rules.paddle_lengths, rules.paddle_speeds) == ((240, 400), (700, 240))


def test_a_serve_is_refused_with_its_reason():
    match = rally(ball(1, 50, -480, 0), match={"points_to_win": 1})
    with pytest.raises(TypeError, match=r"^serve takes each Ball .*: serve\(a, b\)$"):
        match.serve([ball(600, 300)])
    with pytest.raises(ValueError, match=r"^a serve needs .* only once$"):
        match.serve(*[ball(600, 300)] * 2)
    match.step(0, 0)
    with pytest.raises(ValueError, match=r"^the match is over$"):
        match.serve(ball(600, 300))


def test_a_return_and_a_bounce_in_one_tick_are_both_reported():
    match = rally(ball(66, 360, -480, 0), ball(600, 12, 480, -480))
    match.balls[0].ghost = True
    assert [type(event) for event in match.step(0, 0)] == [Returned, Bounced]
    assert match.view().balls[0].ghost is False


def test_overtime_can_be_switched_off():
    match = rally(ball(640, 360, 480, 0), match={"overtime_seconds": 0})
    run(match, 2)
    assert match.overtime == 0
