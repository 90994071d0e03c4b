"""When and where pickups appear, with dice whose throws are given."""

import pytest

from pong import Capsule, Match, Vec2
from pong.match.pickups import Spawner, useful_kinds
from pong.match.view import Pickup
from tests.helpers import ball, tuned

ALL_KINDS = ["multiball", "heavy_ball", "long_paddle", "short_paddle", "wide_cone", "power_shot"]


class LoadedDice:
    """Gives each uniform number at the next of these shares of its range, and the last choice."""

    def __init__(self, *shares):
        self.shares = list(shares)

    def uniform(self, low, high):
        return low + (high - low) * self.shares.pop(0)

    def choice(self, items):
        self.offered = items
        return items[-1]


def spawn(*shares, pickups=(), bumpers=(), has_split=False, **power_ups):
    """Return a spawner after the tick in which a pickup is due. The first share is the wait's."""
    rules = Match(tuned(power_ups=power_ups)).rules
    spawner = Spawner(rules, LoadedDice(*shares))
    spawner.wait = 2
    spawner.pickups = pickups
    spawner.has_split = has_split
    spawner.count_down(rules, bumpers)
    assert spawner.pickups == pickups
    spawner.count_down(rules, bumpers)
    return spawner


def in_a_row(*kinds):
    return tuple(Pickup(kind, Vec2(100 * place, 0)) for place, kind in enumerate(kinds))


@pytest.mark.parametrize(("every_seconds", "ticks"), [(9, 480), (2, 240)])
def test_the_first_wait_is_four_seconds_at_most(every_seconds, ticks):
    assert Match(tuned(power_ups={"every_seconds": every_seconds})).spawner.wait == ticks


def test_a_pickup_appears_where_the_dice_say_and_sets_the_next_wait():
    spawner = spawn(1, 0, 0.75)
    assert spawner.pickups == (("multiball", (450, 455)),)
    assert spawner.wait == 1404  # 1.3 × 9 s


def test_a_spot_near_the_serve_a_pickup_or_a_bumper_is_drawn_again():
    centre = (0.5, 0.5)
    corner = (0, 0)
    by_bumper = (1, 1)
    free = (1, 0)
    old = Pickup("wide_cone", Vec2(450, 170 + 84))
    bumper = Capsule(Vec2(830, 550 + 52), Vec2(830, 550 + 52), 10)
    spawner = spawn(0, *centre, *corner, *by_bumper, *free, pickups=(old,), bumpers=[bumper])
    assert spawner.pickups == (old, ("multiball", (830, 170)))


def test_with_no_free_spot_or_no_useful_kind_nothing_appears():
    assert spawn(0, *[0.5] * 60).pickups == ()
    assert spawn(0, kinds=[]).pickups == ()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["multiball", "wide_cone"], ["multiball", "wide_cone", "power_shot"]),
        (["wide_cone", "multiball", "heavy_ball"], ["multiball", "heavy_ball", "power_shot"]),
        (["multiball", "wide_cone", "heavy_ball"], ["wide_cone", "heavy_ball", "multiball"]),
    ],
)
def test_three_pickups_stay_and_one_is_a_multiball_until_a_ball_has_split(before, after):
    spawner = spawn(0, 0, 0, pickups=in_a_row(*before))
    assert [pickup.kind for pickup in spawner.pickups] == after


def test_after_a_split_the_kind_is_drawn_by_weight():
    offered = spawn(0, 0, 0, has_split=True).dice.offered
    assert [offered.count(kind) for kind in ALL_KINDS] == [6, 5, 5, 5, 5, 5]


def test_only_kinds_that_change_something_are_useful():
    def useful(rule=None, **tables):
        return useful_kinds(Match(tuned(**tables), rule=rule).rules)

    assert useful() == useful(power_ups={"max_balls": 2}) == ALL_KINDS
    assert useful(power_ups={"max_balls": 1}) == ALL_KINDS[1:]
    assert useful(deflection={"model": "segments"}) == ALL_KINDS[:5]
    assert useful(rule=lambda hit: (0, 1)) == ALL_KINDS[:4]


@pytest.mark.parametrize(
    ("x", "y", "vx", "vy", "taken"),
    [
        (563, 300, 480, 0, True),  # just touching: the two radii add up to 37
        (562, 300, 480, 0, False),
        (637, 302, 0, 480, True),  # it grazed the side
        (600, 264, 0, 480, True),
        (600, 262, 0, 480, False),
        (690, 300, 12_000, 0, True),  # it flew right through, in the last 100 px
        (740, 300, 12_000, 0, False),
        (600, 390, 0, 12_000, True),
        (600, 440, 0, 12_000, False),
    ],
)
def test_a_ball_takes_a_pickup_that_it_touched_in_the_last_tick(x, y, vx, vy, taken):
    spawner = Match().spawner
    other = Pickup("wide_cone", Vec2(100, 100))
    pickup = Pickup("multiball", Vec2(600, 300))
    spawner.pickups = (other, pickup)
    assert spawner.take(ball(x, y, vx, vy)) == (pickup if taken else None)
    assert spawner.pickups == ((other,) if taken else (other, pickup))
    assert spawner.copy().has_split is taken
