"""The shot that is shown for a weakness must do in a real match what its picture says."""

from pathlib import Path
from typing import get_args

import pytest

from pong import Match
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival, Weakness
from pong.content.catalogue import load_content
from pong.content.challenges import Challenge
from pong.content.setup import Setup
from pong.content.tours import Tour
from pong.play.weakness import plays_on, telling_shot, training_for, weakness_in_words
from pong.players.goal_judge import GoalJudge
from tests.helpers import ball, tuned

KINDS = [kind for kind in get_args(Weakness) if kind != "none"]


def played(shot, arena):
    """Return a level ball from where the picture has the paddle, and judge the goal."""
    setup = Setup.model_construct(left=shot.paddle, right=shot.paddle, arena=arena)
    match = Match(tuned(), seed=1, setup=setup)
    match.serve(ball(90, shot.path[0].y, -480, 0))
    match.paddles[0].move_to(shot.paddle_y)
    match.paddles[1].move_to(660 if shot.path[-1].y < 360 else 60)  # out of the way
    judge = GoalJudge()
    while match.balls and match.rally < 2:
        events = match.step(0, 0)
        judge.follow(match.view(), events)
    return judge.scoring_shot


def check_the_shot(weakness, arena, calm=0):
    shot = telling_shot(weakness, load_content(PaddleFile, "standard"), arena, calm)
    goal = played(shot, arena)
    assert plays_on(weakness, calm, goal)
    assert goal.bounces == len(shot.path) - 2
    assert goal.landing == pytest.approx(shot.path[-1].y, abs=12)  # the flight of one tick


@pytest.mark.parametrize("arena", ["open", "pinball", "quarry"])
@pytest.mark.parametrize("weakness", KINDS)
def test_every_kind_of_weakness_has_a_real_shot(weakness, arena):
    check_the_shot(weakness, load_content(Arena, arena))


@pytest.mark.parametrize("lap", [0, 1])
def test_every_stop_of_the_tour_has_one(lap):
    for stage in load_content(Tour, "tour").stages:
        skill = stage.rival.skill
        check_the_shot(skill.weakness, stage.arena_on(lap), skill.calm)


def test_a_calm_rival_is_shown_a_placed_shot_where_another_is_shown_a_block():
    paddle = load_content(PaddleFile, "standard")
    arena = load_content(Arena, "open")
    assert abs(telling_shot("slow", paddle, arena).offset) < 0.1
    assert telling_shot("slow", paddle, arena, calm=1) is None
    # Half a threat takes 1.8 times a block's speed, which is 0.6 of the way to a tip.
    assert abs(telling_shot("middle", paddle, arena, calm=1).offset) >= 0.6


def test_the_words_for_a_calm_rival_ask_for_a_placed_shot():
    Path("moth.toml").write_text('kind = "rival"\n[skill]\nweakness = "high"\ncalm = 1')
    words = weakness_in_words(load_content(Rival, "moth.toml"))
    assert words == "It misjudges shots at the top of its goal, if hard and angled."


def test_a_paddle_with_no_such_shot_is_given_none():
    Path("soft.toml").write_text('kind = "paddle"\n[deflection]\nmax_scale = 1.5')
    soft = load_content(PaddleFile, "soft.toml")
    assert telling_shot("fast", soft, load_content(Arena, "open")) is None


@pytest.mark.parametrize("weakness", KINDS)
def test_a_stop_that_names_no_challenge_still_has_words_and_training(weakness):
    Path("moth.toml").write_text(f'kind = "rival"\n[skill]\nweakness = "{weakness}"')
    Path("mine.toml").write_text('kind = "tour"\n[[stop]]\nrival = "moth.toml"')
    (stage,) = load_content(Tour, "mine.toml").stages
    assert weakness_in_words(stage.rival).startswith("It misjudges ")
    assert load_content(Challenge, training_for(stage)).feed
