"""What sets a rival apart from a level: its calm, its breather and its weakness."""

from dataclasses import replace

import pytest

from pong import Computer
from pong.match.events import Returned
from pong.players.levels import Level
from tests.helpers import ball, only, rally

BLOCKER = Level(reaction=0, misjudgement=0, recovery=1, scatter=0)


def reply_to(offset, level, seed=1, returns_so_far=0):
    """Play a shot from this offset, and return the offset of the reply, or None for a miss."""
    match = rally(ball(90, 360, -480, 0))
    match.rally = returns_so_far
    match.paddles[0].move_to(360 + 60 * offset)
    computer = Computer(level, "right", seed)
    while match.balls:
        for hit in only(Returned, match.step(0, computer.move(match))):
            if hit.side == "right":
                return hit.shot.offset
    return None


def is_troubled(offset, level):
    """Say whether a blocker takes any of six such shots well off its middle, or misses."""
    replies = [reply_to(offset, level, seed) for seed in range(6)]
    return any(reply is None or abs(reply) > 0.3 for reply in replies)


def test_a_calm_rival_misjudges_a_smash_but_no_block():
    shaky = replace(BLOCKER, misjudgement=400)
    calm = replace(shaky, calm=1)
    assert is_troubled(0, shaky)
    assert not is_troubled(0, calm)
    assert is_troubled(0.7, calm)


@pytest.mark.parametrize(("offset", "troubles"), [(-0.7, True), (0.7, False)])
def test_a_downward_shot_is_told_by_how_it_left_though_a_wall_turns_it(offset, troubles):
    level = replace(BLOCKER, weakness="downward", weakness_error=200)
    assert is_troubled(offset, level) == troubles


def test_a_breather_of_two_leaves_every_second_shot_unaimed():
    smasher = replace(BLOCKER, boldness=0.9, habit="fast", habit_worth=2, breather=2)
    replies = [reply_to(0, smasher, returns_so_far=returns) for returns in (0, 2, 4, 6)]
    assert [abs(reply) > 0.5 for reply in replies] == [True, False, True, False]
