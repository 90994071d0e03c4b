import pytest

from pong import Computer, DeflectionSettings, Match, events
from pong.players.player import Still
from pong.session.session import Session
from tests.helpers import ball, only, rally, tuned


class Holds:
    def __init__(self, move):
        self.move = lambda view: move


class Listener(list):
    def watch(self, frame, match):
        self.append(frame)


def test_a_session_plays_the_match_that_a_plain_loop_does():
    def players():
        return Computer("hard", "left", 3), Computer("easy", "right", 3)

    session = Session(Match(seed=3), *players())
    match = Match(seed=3)
    left, right = players()
    for _ in range(3000):
        assert session.step() == match.step(left.move(match), right.move(match))
    assert session.match.checksum() == match.checksum()


def test_a_move_is_rounded_to_a_byte():
    seen = Listener()
    Session(Match(tuned()), Holds(0.3), Holds(-7), watchers=[seen]).step()
    assert seen[0].moves == (38, -127)
    assert seen[0].view.me.centre_y == pytest.approx(360 + 38 / 127 * 700 / 120)
    with pytest.raises(ValueError, match="a move must be a number"):
        Session(Match(), Holds(float("nan")), Still()).step()


def test_a_retune_goes_in_with_one_tick():
    seen = Listener()
    narrow = DeflectionSettings(cone_degrees=20)
    session = Session(Match(tuned()), Still(), Still(), watchers=[seen])
    session.step()
    session.retune(narrow)
    session.step()
    session.retune(narrow)
    session.step()
    assert [frame.retune for frame in seen] == [None, narrow, None]
    assert session.view.me.deflection == narrow


def test_nobody_hears_of_a_tick_until_it_is_confirmed():
    seen = Listener()
    session = Session(rally(ball(66, 360, -480, 0)), Still(), Still(), watchers=[seen])
    frame = session.advance(0, 0)
    assert only(events.Returned, frame.events)
    assert (seen, session.statistics.longest_rally) == ([], 0)
    session.confirm(frame, session.match)
    assert (seen, session.statistics.longest_rally) == ([frame], 1)


def test_an_endless_rally_has_no_winner():
    session = Session(
        Match(tuned(match={"points_to_win": 1}), 1, scoring=False), Holds(1), Holds(1)
    )
    happened = [event for _ in range(2000) for event in session.step()]
    assert len(only(events.Scored, happened)) > 2
    assert (only(events.Won, happened), session.over) == ([], False)

    first_goal = only(events.Scored, happened)[0]
    next_serve = only(events.Served, happened)[1]
    assert next_serve.tick - first_goal.tick == 180  # the whole countdown, of 1.5 s
