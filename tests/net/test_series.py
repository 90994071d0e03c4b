"""A series of network games over the simulated link, played as the game itself plays them."""

from types import SimpleNamespace

import pytest

from benchmarks.link import SimulatedLink
from pong import Settings
from pong.play.activity import Context
from pong.play.network import NetworkGame
from pong.settings.store import SettingsStore

# A fast ball and short paddles, so that a game is soon over.
ONE_POINT = {"points_to_win": 1, "countdown_seconds": 0.5, "base_speed": 2000, "paddle.length": 40}


class Seat:
    """Plays every game that falls due at one end, by a computer."""

    def __init__(self, end):
        self.connection = SimpleNamespace(end=end)
        self.game = None

    def update(self, peer, seconds):
        if not peer.lobby.due:
            if self.game:
                self.game.tick()
        elif self.game:
            self.game.play_next()
        else:
            self.game = NetworkGame(Context(SettingsStore()), self.connection, peer, "easy")


def begin_game(link):
    assert link.run(1, lambda: all(peer and peer.lobby.terms for peer in link.peers))
    for peer in link.peers:
        peer.lobby.get_ready()
    assert link.run(1, lambda: all(peer.running and peer.in_mid_match for peer in link.peers))


@pytest.mark.parametrize("host_side", ["left", "right"])
def test_a_guest_who_rejoins_in_the_second_game_gets_the_tally_back(host_side):
    link = SimulatedLink(settings=Settings().replace(ONE_POINT))
    link.host.offer = link.host.offer.model_copy(update={"best_of": 3, "host_side": host_side})
    link.seats = [Seat(end) for end in link.ends]
    begin_game(link)
    assert link.finish(60)
    first_winner = link.rollbacks[0].confirmed.winner
    tally = (1, 0) if first_winner == "left" else (0, 1)

    begin_game(link)
    link.restart_guest(after=2)
    link.seats[1] = Seat(link.guest)
    assert link.run(4, lambda: link.seats[1].game)

    for seat in link.seats:
        assert seat.game.series.wins == tally
        assert seat.game.series.best_of == 3
