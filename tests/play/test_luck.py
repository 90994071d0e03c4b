"""A room's luck, from a search that remembers its shots."""

import pytest

from pong.content.challenges import Room
from pong.play.luck import exact_luck, random_games
from pong.play.machine import match_for
from pong.play.solver import Position, Search

RING = {"at": (400, 360)}
WALL = {"start": (500, 0), "end": (500, 720)}  # so that each shot is soon over


def start_of(**tables):
    room = Room.model_validate({"par": 2, "ring": [RING], "bumper": [WALL], **tables})
    return Position.at_start(match_for(room), room)


def test_each_ball_has_the_chance_of_its_own_feed():
    near, far = {"y": 360}, {"y": 150}
    first = exact_luck(Search(), start_of(feed=[near]), balls=1)
    second = exact_luck(Search(), start_of(feed=[far]), balls=1)
    assert first != second
    both = exact_luck(Search(), start_of(feed=[near, far]), balls=2)
    assert both == pytest.approx(1 - (1 - first) * (1 - second))


def test_random_games_agree_with_the_exact_luck():
    search = Search()
    start = start_of(feed=[{}])
    games = random_games(search, start, balls=2, most_games=2000)
    # The standard error of 2000 games is at most 0.5 / sqrt(2000), or 0.011.
    assert games.count(True) / 2000 == pytest.approx(exact_luck(search, start, 2), abs=0.035)


def test_a_search_that_is_out_of_time_plays_no_more():
    start = start_of(feed=[{}])
    assert random_games(Search(seconds=-1), start, balls=2, most_games=10) == []
    with pytest.raises(TimeoutError):
        exact_luck(Search(seconds=-1), start, balls=2)
