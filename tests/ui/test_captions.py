"""What is said between points: a rival's hints, and the warning of match point."""

from pathlib import Path

import pytest

from pong import Match
from pong.content.cast import Rival
from pong.content.catalogue import load_content, ours
from pong.ui.court.captions import caption_of
from pong.ui.court.scene import Scene
from tests.helpers import ball, tuned

LINES = '[lines]\nconcedes = ["Oh."]\nhints = ["Not that!"]\n'


def rival_with(weakness, lines=LINES, calm=0):
    skill = f'[skill]\nweakness = "{weakness}"\ncalm = {calm}'
    Path("moth.toml").write_text(f'kind = "rival"\n{skill}\n{lines}')
    return load_content(Rival, "moth.toml")


def said_after(rival, *shots):
    """Return what a rival says after the last of these goals, each a height and an offset.

    A ball that has no offset is a serve, which goes straight in.
    """
    match = Match(tuned(), seed=1)
    scene = Scene(match.view(), ("you", "moth"))
    scene.rivals = {"right": rival}
    for y, offset in shots:
        match.serve(ball(1100, y, 480, 0) if offset is None else ball(90, y, -480, 0))
        match.paddles[0].move_to(y + 60 * (offset or 0))
        while match.balls:
            match.paddles[1].move_to(660 if match.balls[0].y < 360 else 60)  # out of the way
            events = match.step(0, 0)
            scene.show(match.view(), events)
    assert match.score == (len(shots), 0)
    return scene.speech_of("right")


# From the middle of the paddle a shot is level, at the speed of a serve.
HIGH_BLOCK = (100, 0)
MIDDLE_BLOCK = (360, 0)
LOW_BLOCK = (620, 0)
# This leaves at 49.5° and 2.7 times that speed, so it climbs 1,300 px, by way of two walls.
SMASH = (360, 0.9)
# This leaves at 25.3° and 1.38 times, so it climbs about 540 px and meets no wall.
RISING_DRIVE = (620, 0.46)
FALLING_DRIVE = (100, -0.46)
# This leaves at 38.5° and 2.1 times, so it climbs 240 px to the wall and falls about 670.
LOW_BANK = (250, 0.7)


@pytest.mark.parametrize(
    ("weakness", "its_shot", "another_shot"),
    [
        ("high", HIGH_BLOCK, LOW_BLOCK),
        ("high", RISING_DRIVE, MIDDLE_BLOCK),
        ("low", LOW_BLOCK, RISING_DRIVE),
        ("corner", LOW_BLOCK, MIDDLE_BLOCK),
        ("middle", MIDDLE_BLOCK, HIGH_BLOCK),
        ("banked", SMASH, RISING_DRIVE),
        ("direct", RISING_DRIVE, SMASH),
        ("fast", SMASH, RISING_DRIVE),
        ("downward", FALLING_DRIVE, LOW_BANK),
        ("slow", MIDDLE_BLOCK, SMASH),
        ("slow", MIDDLE_BLOCK, (360, None)),
    ],
)
def test_a_hint_follows_only_a_shot_that_it_is_true_of(weakness, its_shot, another_shot):
    rival = rival_with(weakness)
    assert said_after(rival, another_shot, its_shot) == "Not that!"
    assert said_after(rival, its_shot, another_shot) == "Oh."


def test_a_calm_rival_hints_only_after_a_shot_that_was_hard_and_angled():
    rival = rival_with("low", calm=1)
    assert said_after(rival, LOW_BLOCK) == "Oh."
    assert said_after(rival, LOW_BANK) == "Not that!"


@pytest.mark.parametrize("shot", [HIGH_BLOCK, LOW_BLOCK])
def test_a_rival_with_no_hints_concedes_any_goal(shot):
    assert said_after(rival_with("high", '[lines]\nconcedes = ["Oh."]'), shot) == "Oh."


def test_each_of_our_rivals_has_hints_and_other_lines():
    assert all(rival.lines.hints and rival.lines.concedes for rival in ours(Rival))


@pytest.mark.parametrize(
    ("score", "words"),
    [((3, 3), ""), ((4, 4), "Match point, with a goal in a zone"), ((6, 4), "Match point")],
)
def test_match_point_is_warned_of_once_a_goal_in_a_zone_would_win(score, words):
    Path("mine.toml").write_text('kind = "arena"\n[[goal]]\ntop = 0\nbottom = 100\npoints = 3')
    match = Match(tuned(match={"arena": "mine.toml", "points_to_win": 7}), seed=1)
    match.score = score
    assert caption_of(Scene(match.view(), ("Ada", "Bo")))[0] == words
