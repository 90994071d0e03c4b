"""Every way of playing, with no window."""

from pathlib import Path

import pytest

from pong import Computer
from pong.match.events import Scored, Served
from pong.play.activity import Context
from pong.play.casual import Rally, TakeOver
from pong.play.game import LocalGame
from pong.play.practice import Practice
from pong.play.series import Series
from pong.players.player import Still
from pong.replay.file import load
from pong.replay.library import Library
from pong.replay.rerun import Rerun
from pong.settings.store import SettingsStore
from pong.storage.records import Records
from pong.study.draft import Draft
from tests.helpers import ball


@pytest.fixture
def context():
    return Context(SettingsStore())


def finish(activity):
    for _ in range(120 * 300):
        activity.tick()
        if activity.finished:
            return
    raise AssertionError("it never finished")


def win(game, side="left", loser_has=0):
    game.match.score = (6, loser_has) if side == "left" else (loser_has, 6)
    game.match.serve(ball(1275, 40, 480, 0) if side == "left" else ball(5, 40, -480, 0))
    finish(game)


def friends(best_of=1, **changes):
    return Series(("human", "human"), ("Ada", "Bo"), best_of, changes)


def test_a_best_of_three_ends_at_two_wins_and_then_starts_afresh(context):
    game, seen = LocalGame(context, Series(("human", "easy"), best_of=3)), []
    for side in ("left", "right", "left"):
        win(game, side)
        seen.append((game.series.wins, game.series.champion, game.next_level))
        game.restart()
    assert seen == [((1, 0), None, None), ((1, 1), None, None), ((2, 1), "left", "normal")]
    assert game.series.wins == (0, 0)
    tally = Records().book().opponents["easy"]
    assert (tally.wins, tally.losses, len(Library().files())) == (2, 1, 3)


def test_starting_an_unfinished_game_again_counts_for_nobody(context):
    game = LocalGame(context, friends(best_of=3))
    game.match.score = (6, 0)
    game.restart()
    assert (game.match.score, game.series.wins, Records().book().rivalries) == ((0, 0), (0, 0), [])


def test_a_handicap_stays_with_its_player_and_marks_the_result(context):
    game = LocalGame(context, friends(**{"accessibility.left_paddle": 150}))
    win(game)
    game.restart()
    lengths = dict(zip(game.names, (paddle.length for paddle in game.match.paddles), strict=True))
    assert lengths == {"Ada": 180, "Bo": 120}
    assert Records().book(["handicap"]).head_to_head(("Ada", "Bo")) == (1, 0)


def test_the_best_margin_is_kept(context):
    game = LocalGame(context, Series(("human", "easy")))
    for conceded in (4, 2, 5):
        win(game, loser_has=conceded)
        game.restart()
    assert Records().best["margin_easy"] == 5


def test_stepping_by_hand_or_showing_the_maths_marks_only_that_game(context):
    game = LocalGame(context, Series(("human", "easy")))
    game.match.serve(ball(640, 360, 480, 0))
    game.tick(by_hand=True)
    game.shows_maths = True
    game.tick()
    assert game.badges == {"slowed game", "landing spot shown"}
    game.restart()
    assert game.badges == set()


@pytest.mark.parametrize(("met", "medal"), [(3, None), (4, "bronze"), (6, "silver"), (7, "gold")])
def test_a_drill_of_eight_balls_saves_its_medal_once(context, met, medal):
    # A still paddle takes a level feed at 360 in its middle, so it goes back to y = 360.
    feed = "[[feed]]\ny = {}\nspeed = 1400\ntarget = {{ top = {}, bottom = {} }}\n".format
    feeds = feed(360, 300, 420) * met + feed(30, 0, 100) * (8 - met)
    Path("test.toml").write_text(f'kind = "challenge"\n{feeds}')
    practice = Practice(context, "test.toml")
    finish(practice)
    practice.tick()
    book = Records().book()
    assert (book.medals.get("test"), len(book.accuracy["aim"])) == (medal, 1)
    assert practice.match.score == (0, 0)


def test_a_rally_never_ends_and_always_counts_down_to_the_serve(context):
    context.store.change({"match.points_to_win": 1})
    rally = Rally(context, Draft(context.store), Still(), "easy")
    rally.match.serve(ball(5, 40, -480, 0))
    goal, serve = (
        event for _ in range(190) for event in rally.tick()[1] if isinstance(event, Scored | Served)
    )
    assert (serve.tick - goal.tick, rally.finished, rally.match.score) == (180, False, (0, 0))


def test_a_take_over_sets_no_records_and_its_retries_share_one_replay(context):
    context.store.change({"match.points_to_win": 1})
    finish(LocalGame(context, Series(("easy", "expert")), seed=1))
    start = Rerun(load(Library().files()[0]))
    assert start.play_to(200)
    context.person = lambda side, alone: Computer("easy", side, seed=1)
    take_over = TakeOver(context, start, "left", "expert")
    for _ in range(3):
        take_over.tick()
        take_over.restart()
    assert take_over.match.tick == 200
    finish(take_over)
    assert (len(Library().files()), Records().best) == (2, {})
