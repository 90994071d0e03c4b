"""How to test a rule: a few shots worked by hand, some laws, and a whole match."""

import pytest
from eased import eased

from pong import Computer, DeflectionSettings, Match, Settings, Vec2, deflect

SETTINGS = DeflectionSettings(base_speed=400, cone_degrees=120, min_scale=1, max_scale=3)
OFFSETS = [tenths / 10 for tenths in range(11)]


def shot_at(offset):
    return deflect(offset, Vec2(-400, 0), SETTINGS, rule=eased)


@pytest.mark.parametrize(("offset", "angle", "scale"), [(0, 0, 1), (0.5, 7.5, 1.5), (1, 60, 3)])
def test_shots_worked_by_hand(offset, angle, scale):
    shot = shot_at(offset)
    assert (shot.angle_degrees, shot.scale) == pytest.approx((angle, scale))


@pytest.mark.parametrize("offset", OFFSETS)
def test_the_bottom_mirrors_the_top(offset):
    x, y = shot_at(offset).velocity
    assert shot_at(-offset).velocity == pytest.approx((x, -y))


def test_risk_pays_as_no_shot_crosses_slower_than_one_from_the_middle():
    assert min(OFFSETS, key=lambda offset: shot_at(offset).velocity.x) == 0


def test_skill_still_wins():
    match = Match(Settings().replace({"match.points_to_win": 5}), seed=1, rule=eased)
    left = Computer("easy", "left", seed=1)
    right = Computer("expert", "right", seed=1)
    while match.winner is None:
        match.step(left.move(match), right.move(match))
    assert match.winner == "right"
