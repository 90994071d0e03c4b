"""A series of network games over the simulated link, played as the game itself plays them."""

from random import Random
from types import SimpleNamespace

import pytest

from benchmarks.link import ADDRESSES, CODE, GUEST, HOST, SimulatedLink, Weather
from pong import Settings
from pong.net.errors import Gone, NetworkError
from pong.net.handshake import Guest
from pong.play.activity import Context
from pong.play.network import NetworkGame
from pong.players.roster import HUMAN, make_player
from pong.settings.store import SettingsStore
from pong.storage.book import NetworkResult
from pong.storage.records import Records
from tests.slow import slow, slow_except

# A fast ball and short paddles, so that a game is soon over.
ONE_POINT = {"points_to_win": 1, "countdown_seconds": 0.5, "base_speed": 2000, "paddle.length": 40}
NAMES = ("Host", "Guest")
RESULT_FRAMES = 30  # for which a player looks at a result, before asking for the next game


class Seat:
    """A person at one end, with records of their own, who plays until the series is decided."""

    def __init__(self, end, records_path):
        self.connection = SimpleNamespace(end=end)
        store = SettingsStore()
        self.context = Context(store, lambda side, alone: make_player("easy", side, 0))
        self.context.records = Records(records_path)
        self.game = None
        self.wants_to_play = True
        self.frames_since_win = 0

    def update(self, peer, seconds):
        if peer.lobby.due:
            self.begin(peer)
        elif self.game:
            self.game.tick()
            if self.game.session.over:
                self.frames_since_win += 1
        if self.wants_to_play and (not self.game or self.wants_next_game):
            peer.lobby.get_ready()

    def begin(self, peer):
        self.frames_since_win = 0
        if self.game:
            self.game.play_next()
        else:
            self.game = NetworkGame(self.context, self.connection, peer, HUMAN)

    @property
    def wants_next_game(self):
        return self.frames_since_win > RESULT_FRAMES and self.game.series.undecided


class Table:
    """A host and a guest in a best of several, and the winner of each game that the host saw."""

    def __init__(self, folder, best_of=3, host_side="left", weather=None, seed=0):
        self.link = SimulatedLink(weather, Settings().replace(ONE_POINT), seed)
        self.host_side = host_side
        self.paths = [folder / "host.json", folder / "guest.json"]
        self.winners = {}  # sides, by the match's number
        host = self.link.host
        host.offer = host.offer.model_copy(update={"best_of": best_of, "host_side": host_side})
        self.link.seats = [Seat(host, self.paths[HOST]), Seat(self.link.guest, self.paths[GUEST])]

    def run(self, seconds, until=lambda: False):
        def note_and_check():
            if self.has_won(HOST):
                peer = self.link.host.peer
                self.winners[peer.lobby.matches] = peer.rollback.confirmed.winner
            return until()

        return self.link.run(seconds, note_and_check)

    def game(self, end):
        return self.link.seats[end].game

    def number(self, end):
        """The number of the latest game that an end has begun."""
        peer = self.link.peers[end]
        return peer.lobby.matches if peer else 0

    def has_won(self, end):
        """Whether an end has confirmed the winning tick of its latest game."""
        return bool(self.game(end) and self.game(end).session.over)

    def crash_guest(self, after=1.5):
        self.link.restart_guest(after)
        self.link.seats[GUEST] = Seat(self.link.guest, self.paths[GUEST])

    def bring_stranger(self, records_path):
        self.link.restart_guest(after=1.5)
        self.link.guest = Guest(CODE, "Stranger", ADDRESSES[HOST], b"stranger's nonce")
        self.link.seats[GUEST] = Seat(self.link.guest, records_path)

    def is_decided(self):
        games = [self.game(HOST), self.game(GUEST)]
        return all(game and game.series.champion and game.peer.win_is_agreed for game in games)

    def finish_and_check(self, best_of=3):
        """Play to the end, and compare each tally and record with the games that were won."""
        assert self.run(200, self.is_decided)
        sides = list(self.winners.values())
        tally = (sides.count("left"), sides.count("right"))
        assert max(tally) == best_of // 2 + 1
        assert len(sides) == self.number(HOST) == self.number(GUEST)
        host_wins = sides.count(self.host_side)
        for end in (HOST, GUEST):
            assert self.game(end).series.wins == tally
            assert self.game(end).series.best_of == best_of
            saved = Records(self.paths[end]).head_to_head(NAMES)
            assert saved == (host_wins, len(sides) - host_wins)


def in_game(number, condition):
    return lambda table: table.number(GUEST) == number and condition(table)


MOMENTS = {
    "lobby": lambda table: table.link.host.peer,
    "countdown": lambda table: table.number(HOST) == 2,
    "guest has begun": lambda table: table.number(GUEST) == 2,
    "rally": in_game(2, lambda table: table.game(GUEST).match.balls),
    "win is predicted": in_game(1, lambda table: table.game(GUEST).rollback.predicted.winner),
    "guest sees the win": in_game(1, lambda table: table.has_won(GUEST)),
    "host sees the win": in_game(2, lambda table: table.has_won(HOST)),
    "between games": in_game(1, lambda table: table.link.guest.peer.lobby.ready),
    "host sees the last win": lambda table: table.game(HOST) and table.game(HOST).series.champion,
    "after the last game": Table.is_decided,
}


def crash_and_finish(folder, moment, seed):
    """Crash the guest within a few ticks of a moment, and for an odd seed again soon after."""
    random = Random(f"{moment} {seed}")
    weather = Weather(random.choice([0, 0.05, 0.2]), jitter=0.01, loss=random.choice([0, 0.3]))
    best_of = random.choice([3, 3, 5])
    table = Table(folder, best_of, random.choice(["left", "right"]), weather, seed)
    assert table.run(200, lambda: MOMENTS[moment](table))
    table.run(random.choice([0, random.uniform(0, 0.1)]))
    table.crash_guest()
    if seed % 2:
        assert table.run(9, lambda: table.link.guest.peer)
        table.run(random.choice([0, random.uniform(0, 0.4), random.uniform(0, 3)]))
        table.crash_guest()
    table.finish_and_check(best_of)


@pytest.mark.parametrize(
    "moment", slow_except(["rally", "win is predicted", "between games"], MOMENTS)
)
def test_a_series_survives_a_rejoin_at_any_moment(tmp_path, moment):
    crash_and_finish(tmp_path, moment, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("moment", MOMENTS)
def test_a_series_survives_many_more_rejoins(tmp_path_factory, moment):
    for seed in range(2, 6):
        crash_and_finish(tmp_path_factory.mktemp("records"), moment, seed)


def after_one_game(folder):
    table = Table(folder)
    assert table.run(60, lambda: table.has_won(HOST) and table.link.host.peer.win_is_agreed)
    return table


def test_between_games_the_host_waits_as_long_as_in_a_match(tmp_path):
    table = after_one_game(tmp_path)
    table.crash_guest(after=30)
    table.finish_and_check()


def test_the_host_may_change_the_offer_while_the_guest_is_coming_back(tmp_path):
    table = after_one_game(tmp_path)
    table.crash_guest()
    lobby = table.link.host.peer.lobby
    assert table.run(3, lambda: lobby.offer.resumption)
    table.link._in_flight[GUEST].clear()  # the offer as it first went out is lost
    lobby.change_offer(arena=None)
    table.finish_and_check()


def test_a_win_that_only_the_guest_saw_is_played_again_and_counts_once(tmp_path):
    table = Table(tmp_path)
    assert table.run(60, lambda: table.game(GUEST) and table.game(GUEST).match.balls)
    rehearsal = after_one_game(tmp_path / "rehearsal")  # with the same seed, so the same game
    winning_tick = rehearsal.game(HOST).match.tick
    assert table.run(60, lambda: table.game(GUEST).match.tick > winning_tick - 10)
    send = table.link._send
    # From here on, none of the guest's packets arrive.
    table.link._send = lambda sender, packet: send(sender, packet if sender == HOST else None)
    assert table.run(1, lambda: table.has_won(GUEST))
    assert not table.has_won(HOST)
    assert sum(Records(table.paths[GUEST]).head_to_head(NAMES)) == 1
    table.link._send = send
    table.crash_guest()
    table.finish_and_check()


def test_a_game_that_ends_the_other_way_after_a_rejoin_replaces_its_first_result(tmp_path):
    records = Records(tmp_path / "records.json")
    won = {"winning_side": "left", "winner": "Ada", "loser": "Bo"}
    lost = {"winning_side": "right", "winner": "Bo", "loser": "Ada"}
    records.add_network_result(NetworkResult(seed=1, label="", **won))
    records.add_network_result(NetworkResult(seed=2, label="handicap", **won))
    assert records.head_to_head(("Ada", "Bo")) == (2, 0)
    records.add_network_result(NetworkResult(seed=2, label="", **lost))
    assert records.head_to_head(("Ada", "Bo")) == (1, 1)


@pytest.mark.parametrize("moment", ["rally", slow("between games"), slow("after the last game")])
def test_a_stranger_cannot_take_the_seat_of_a_guest_who_may_come_back(tmp_path, moment):
    table = Table(tmp_path)
    assert table.run(200, lambda: MOMENTS[moment](table))
    table.bring_stranger(tmp_path / "stranger.json")
    with pytest.raises(NetworkError, match="game is full"):
        table.run(9)
    table.crash_guest()
    table.finish_and_check()


def test_a_stranger_who_joins_after_the_wait_starts_from_nothing(tmp_path):
    table = after_one_game(tmp_path)
    table.crash_guest()
    assert table.run(9, lambda: table.has_won(GUEST))  # so the host's offer holds a tally
    table.crash_guest(after=999)
    table.link.weather.frames = (0.5, 0.5)  # for a quick wait
    with pytest.raises(Gone):
        table.run(130)
    table.link.weather = Weather()
    table.link.host.wait_again()
    table.link.seats[HOST] = Seat(table.link.host, table.paths[HOST])
    table.bring_stranger(tmp_path / "stranger.json")
    assert table.run(9, lambda: table.game(HOST) and table.game(GUEST))
    assert [table.game(end).series.wins for end in (HOST, GUEST)] == [(0, 0), (0, 0)]
    assert table.number(GUEST) == 1
    assert Records(tmp_path / "stranger.json").shelf.rivalries == []
