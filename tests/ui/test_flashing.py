"""Nothing flashes more than three times a second.

The measure follows the Web Content Accessibility Guidelines: a flash is a rise and a fall of a
tenth in relative luminance. Here it is taken over squares of 80 px, which is under a third of the
least area that the guidelines count.
"""

import pytest
from PIL import Image

from pong.content.palette import linear, rgb
from pong.settings.presets import PRESETS
from pong.ui.court.celebration import TOUR, Celebration
from tests.helpers import ball
from tests.slow import slow

FPS = 20
SQUARES = (16, 9)
TO_LINEAR = [round(255 * linear(rgb(value))[2]) for value in range(256)] * 3
LUMINANCE = (0.2126, 0.7152, 0.0722, 0)


def luminances(picture):
    grey = picture.point(TO_LINEAR).convert("L", LUMINANCE)
    return [value / 255 for value in grey.resize(SQUARES, Image.Resampling.BOX).tobytes()]


def swings(values):
    """The frames at which the light has turned round, and gone a tenth the other way."""
    low = high = values[0]
    last_way = None
    for frame, value in enumerate(values):
        low = min(low, value)
        high = max(high, value)
        rose = last_way != "up" and value - low >= 0.1
        fell = last_way != "down" and high - value >= 0.1
        if rose or fell:
            last_way = "up" if rose else "down"
            low = high = value
            yield frame


def most_flashes_in_a_second(frames):
    most = 0
    for square in zip(*frames, strict=True):
        turns = list(swings(square))
        for first in turns:
            most = max(most, sum(first <= turn < first + FPS for turn in turns))
    return most / 2


def film(game, seconds):
    frames = []
    for _ in range(seconds * FPS):
        game.wait(1 / FPS, fps=FPS)
        frames.append(luminances(game.picture()))
    return frames


def test_the_measure_sees_one_square_that_blinks_five_times_a_second():
    dark = Image.new("RGB", (1280, 720))
    lit = Image.new("RGB", (1280, 720))
    lit.paste((128, 128, 128), (160, 160, 240, 240))
    assert most_flashes_in_a_second(list(map(luminances, [dark, dark, lit, lit] * 8))) == 5


def test_a_crowd_of_balls_and_goal_after_goal(game):
    game.app.change(PRESETS["chaos"], passing=True)
    match = game.play()
    # Eight balls, which reach the goal a sixth of a second apart.
    match.serve(*(ball(1200 - 80 * number, 100 + number % 2 * 30, 480, 0) for number in range(8)))
    frames = film(game, 2)
    assert match.score[0] > 3
    assert most_flashes_in_a_second(frames) <= 3


@pytest.mark.parametrize(("of_goal", "of_result"), [(1, 1), slow(2, 3)])
def test_the_winning_goal_and_the_biggest_celebration(game, of_goal, of_result):
    match = game.play(match__points_to_win=1)
    match.serve(ball(1250, 100, 480, 0))
    frames = film(game, of_goal)
    game.see_the_result()
    assert game.showing == "Result"
    game.screen._celebration = Celebration(TOUR, game.app.audio)
    assert most_flashes_in_a_second(frames + film(game, of_result)) <= 3
