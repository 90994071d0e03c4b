"""Whole games over the simulated link, and one end driven by hand."""

from collections import Counter
from itertools import pairwise

import pytest

from benchmarks.link import SimulatedLink, Weather
from benchmarks.network import SHORT, play_in_bad_weather
from pong import Settings
from pong.match.events import Bounced, Returned, Scored, Won
from pong.net.errors import Mismatch
from pong.net.rollback import Rollback
from pong.players.player import Still
from pong.session.session import Session
from tests.helpers import ball, only, rally
from tests.slow import slow

QUICK = Settings().replace(SHORT)


class Steady:
    def __init__(self, move):
        self.move = lambda view: move


class Mouse:
    def move(self, view):
        return (200 - view.paddles[0].centre_y) / (700 / 120)


class Log(list):
    def watch(self, frame, match):
        assert match.tick == frame.view.tick
        self.append(frame)


def left_end(match, player=None, watchers=()):
    return Rollback(Session(match, player or Still(), Still(), watchers=watchers), "left")


def play(end, ticks):
    """What the player is shown: the last view, and the events."""
    events = []
    for _ in range(ticks):
        end.step()
        view, news = end.picture.next(end.predicted.view())
        events += news
    return view, events


def started(weather=None, settings=None, **options):
    link = SimulatedLink(weather, settings, **options)
    assert link.run(3, lambda: all(peer and peer.running for peer in link.peers))
    return link


def test_your_own_paddle_answers_after_two_ticks_with_no_word_from_the_rival():
    end = left_end(rally(ball(640, 360, 10)), Steady(1))
    heights = [play(end, 1)[0].me.centre_y for _ in range(4)]
    assert heights == pytest.approx([360, 360, 360 + 700 / 120, 360 + 1400 / 120])


def test_a_mouse_does_not_overshoot_for_the_delay():
    end = left_end(rally(ball(640, 360, 10)), Mouse())
    end.receive(2, [0] * 60)
    heights = [play(end, 1)[0].me.centre_y for _ in range(60)]
    assert min(heights) == pytest.approx(200, abs=0.05) == heights[-1]


def test_it_stalls_after_24_predicted_ticks_and_still_corrects_them():
    end = left_end(rally(ball(640, 360, 10)))
    play(end, 30)
    assert (end.tick, end.confirmed.tick, end.stalled_ticks) == (26, 2, 4)
    end.receive(2, [127])
    end.settle()
    assert (end.tick, end.confirmed.tick, end.rollbacks) == (26, 3, 1)
    assert end.predicted.view().rival.centre_y == pytest.approx(360 + 24 * 700 / 120)


def test_a_right_guess_costs_no_rollback():
    end = left_end(rally(ball(640, 360, 10)))
    play(end, 20)
    end.receive(0, [0] * 12)
    end.receive(5, [0] * 3)  # old news
    end.settle()
    assert (end.confirmed.tick, end.rollbacks) == (12, 0)


def near_miss(watchers=()):
    """The ball passes 40 px under a still paddle's tip at tick 12, and is out by tick 19."""
    match = rally(ball(1115, 460, 1080), match={"points_to_win": 1})
    return left_end(match, watchers=watchers)


def test_a_predicted_goal_is_not_shown_and_can_be_taken_back():
    log = Log()
    end = near_miss([log])
    view, events = play(end, 24)
    assert end.predicted.winner == "left"
    assert (view.score, view.winner, events, len(log)) == ((0, 0), None, [], 2)
    end.receive(2, [127] * 40)
    end.settle()
    view, events = play(end, 10)
    assert [type(event) for event in events] == [Returned]
    assert (view.score, end.confirmed.winner) == ((0, 0), None)
    assert [frame.view.tick for frame in log] == list(range(1, end.tick + 1))


def test_a_goal_is_shown_once_it_is_confirmed():
    end = near_miss()
    play(end, 24)
    end.receive(2, [0] * 40)
    end.settle()
    view, events = play(end, 3)
    assert ([type(event) for event in events], view.score) == ([Scored, Won], (1, 0))


def test_a_bounce_is_heard_once_however_often_it_is_played_again():
    end = left_end(rally(ball(640, 60, 100, -600)))
    _, events = play(end, 20)
    for number in range(2, 20):
        end.receive(number, [number])
        end.settle()
        events += play(end, 1)[1]
    assert (end.rollbacks, len(only(Bounced, events))) == (18, 1)


def test_a_hit_that_a_correction_moves_to_another_tick_is_heard_once():
    """The ball is met on the paddle's rounded end, and later if the paddle has moved away."""
    log = Log()
    end = left_end(rally(ball(1180, 415, 240)), watchers=[log])
    (heard,) = play(end, 25)[1]
    end.receive(2, [-127, -127] + [0] * 40)
    end.settle()
    (real,) = (event for frame in log for event in frame.events)
    assert (type(real), real.tick > heard.tick, play(end, 5)[1]) == (Returned, True, [])


def test_a_correction_is_spread_over_many_ticks():
    end = left_end(rally(ball(640, 360, 10)))
    heights = [play(end, 22)[0].rival.centre_y]
    end.receive(2, [127] * 18 + [0] * 80)  # a jump of 18 × 700 / 120 = 105 px
    end.settle()
    heights += [play(end, 1)[0].rival.centre_y for _ in range(60)]
    assert max(abs(b - a) for a, b in pairwise(heights)) < 105 / 5
    assert heights[-1] == pytest.approx(465)


@pytest.mark.parametrize("seed", [0, slow(1), slow(2)])
def test_both_ends_agree_with_an_offline_run_in_bad_weather(seed):
    assert all(end.rollbacks for end in play_in_bad_weather(seed).rollbacks)


def test_every_goal_and_return_of_a_match_is_shown():
    link = started(Weather(0.2, 0.02, 0.1), QUICK, players=("hard", "hard"))
    end = link.rollbacks[0]
    log = Log()
    end.session.watchers.append(log)
    assert link.finish()
    _view, events = end.picture.next(end.predicted.view())
    shown = Counter(type(event) for event in events)
    real = Counter(type(event) for frame in log for event in frame.events)
    assert (shown[Scored], shown[Won]) == (sum(end.confirmed.score), 1)
    assert 0 < real[Returned] <= shown[Returned] <= real[Returned] + real[Scored]


def test_clocks_that_differ_are_kept_together():
    """Left alone, 2% would put the guest 19 ticks ahead in 8 s."""
    link = started(Weather(0.12, loss=0.08, drift=0.02))
    link.run(8)
    host, guest = link.rollbacks
    assert abs(host.tick - guest.tick) <= 4
    assert host.stalled_ticks == guest.stalled_ticks == 0
    assert link.bytes_a_second() < 12_000
    assert 120 <= link.host.peer.clock.ping <= 120 + 2 * 1000 / 120  # a frame's wait at each end


def test_a_pause_at_either_end_stops_both():
    link = started(Weather(0.1))
    link.run(0.5)
    link.guest.peer.paused = True
    link.run(0.2)
    ticks = [end.tick for end in link.rollbacks]
    link.run(12)
    assert [(end.tick, end.stalled_ticks) for end in link.rollbacks] == [(n, 0) for n in ticks]
    link.guest.peer.paused = False
    link.run(1)
    assert all(end.tick > max(ticks) + 90 for end in link.rollbacks)


@pytest.mark.parametrize("fault", [{"score": (0, 1)}, {"winner": "left"}])
def test_a_mismatch_is_noticed_within_half_a_second(fault):
    link = started(Weather(0.05))
    link.run(0.3)
    end = link.rollbacks[1]
    vars(end.confirmed).update(fault)
    if end.confirmed.winner:  # as if it had seen a win that the other end never will
        end.checksums[end.confirmed.tick] = end.confirmed.checksum()
    with pytest.raises(Mismatch):
        link.run(0.5)


def test_a_rematch_needs_both_has_a_new_seed_and_ignores_the_last_match():
    link = started(Weather(0.05), QUICK)
    assert link.finish()
    seeds = [link.rollbacks[0].confirmed.seed]
    link.host.peer.lobby.get_ready()
    assert not link.run(0.5, lambda: any(peer.lobby.due for peer in link.peers))
    link.guest.peer.lobby.get_ready()
    for peer in link.peers:  # the guest goes on sending the last match's packets for a while
        assert link.run(0.5, lambda peer=peer: peer.lobby.due)
        end = peer.begin(Session(peer.next_match(), Steady(1), Steady(-1)))
        link.run(0.1)
        assert peer.link.silence < 0.02
        assert peer.lobby.side == "right" or (end.tick, list(end.theirs)) == (0, [0, 0])
    assert link.finish()
    assert link.rollbacks[1].confirmed.checksum() == link.offline().checksum()
    assert link.rollbacks[0].confirmed.seed not in seeds
