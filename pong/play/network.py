"""Games against another machine, with a window or without one."""

import getpass
import time
from collections.abc import Callable
from typing import TypeVar

from pong.content.cast import STANDARD, PaddleFile
from pong.content.held import load_last_good
from pong.court import INDEX, OTHER, Side
from pong.match.events import Event
from pong.match.view import View
from pong.net.errors import Gone
from pong.net.handshake import Host
from pong.net.offers import Terms
from pong.net.packets import plain_name
from pong.net.peer import Peer
from pong.net.udp import Connection
from pong.physics.world import TICK
from pong.play.activity import COUNT_IN_SECONDS, Context
from pong.play.choices import Choices
from pong.play.game import Game
from pong.play.series import Series
from pong.players.roster import HUMAN, REMOTE, label_of_player, make_player
from pong.session.session import Ticker
from pong.settings.schema import RULE_KEYS
from pong.storage.book import NetworkResult
from pong.storage.records import label_for

_T = TypeVar("_T")


def name_for(player: str, choices: Choices) -> str:
    """Return the name that the rival sees, for a player who gives none on joining or hosting."""
    if player != HUMAN:
        return label_of_player(player)
    chosen_name = choices.names[0]
    try:
        return plain_name(chosen_name or getpass.getuser())
    except (OSError, KeyError, ImportError):  # an account with no name
        return plain_name("")


def bring_paddle(context: Context, connection: Connection, player: str) -> None:
    """Put this end's paddle in its first offer.

    It is the first of these that is not the standard one: `paddle.right` (for a guest only),
    `paddle.left`, and the paddle of a computer rival who plays at this end.
    """
    paddles = context.playable().paddle
    end = connection.end
    names = [paddles.left] if isinstance(end, Host) else [paddles.right, paddles.left]
    if player != HUMAN:
        computer = make_player(player, "left", 0)
        names.append(getattr(computer, "paddle", STANDARD))
    name = next((name for name in names if name != STANDARD), STANDARD)
    end.offer = end.offer.model_copy(update={"paddle": load_last_good(PaddleFile, name)})


class NetworkGame(Game):
    """A series of games against a player at another machine.

    Its owner takes in the packets, and calls `play_next` when both ends are ready again.
    """

    keeps_own_time = False
    delays = dict.fromkeys([*RULE_KEYS, "accessibility.game_speed"], "after this network game")
    ended_by = ""  # why there can be no more games, once its owner knows

    def __init__(self, context: Context, connection: Connection, peer: Peer, player: str) -> None:
        super().__init__(context, Series((player, REMOTE)))
        self.connection = connection
        self.peer = peer
        self._player_name = player  # who plays at this end: a person, a level or a bot
        self._terms: Terms | None = None  # of the latest game
        self.play_next()

    @property
    def speed(self) -> float:
        return self.peer.clock.speed

    @property
    def waiting(self) -> bool:
        return not self.peer.running and not self.session.over

    def play_next(self) -> None:
        """Begin the game that the two ends have agreed on, or on rejoining, the latest one."""
        lobby = self.peer.lobby
        last_terms = self._terms
        if last_terms:
            self.checkpoint()
            self.series.next_game()
            lobby.wins = _swap_if_on_right(self.series.wins, last_terms.host_side)
        match = self.peer.next_match()
        assert lobby.playing
        self._terms = lobby.playing
        if last_terms and last_terms.best_of != self._terms.best_of:
            lobby.wins = (0, 0)  # another number of games makes it another series
        self.series = self._series_under(self._terms)
        self.peer.series_is_undecided = self.series.undecided
        self.play(match, self.players(match.seed))
        self.rollback = self.peer.begin(self.session)
        self.follow_settings()

    def _series_under(self, terms: Terms) -> Series:
        """Return the series so far, with each player on the side that these terms give."""
        lobby = self.peer.lobby
        players = _swap_if_on_right((self._player_name, REMOTE), lobby.side)
        names = _swap_if_on_right((self.connection.end.name, self.peer.rival_name), lobby.side)
        series = Series(players, names, terms.best_of)
        series.wins = _swap_if_on_right(lobby.wins, terms.host_side)
        return series

    def _count_game(self, winner: Side) -> None:
        super()._count_game(winner)
        self.peer.series_is_undecided = self.series.undecided

    def _save_head_to_head(self, winner: Side) -> None:
        """Count the game once, though a guest who rejoins may come to its end again."""
        game = NetworkResult(
            seed=self.match.seed,
            winning_side=winner,
            winner=self.series.names[INDEX[winner]],
            loser=self.series.names[INDEX[OTHER[winner]]],
            label=label_for(self.badges),
        )
        self.context.records.add_network_result(game)

    def follow_settings(self) -> None:
        self.peer.clock.fixed_delay = self.context.settings.network.input_delay

    def step(self) -> tuple[View, list[Event]]:
        self.peer.step()
        return self.rollback.picture.next(self.rollback.predicted.view())

    def end_frame(self, *, paused: bool) -> None:
        self.peer.paused = paused and not self.session.over
        self.connection.send()

    def restart(self) -> None:
        """Ask for a new game, or take that back. It begins once the rival has asked too."""
        if self.peer.catching_up:
            return  # this game may turn out to be over, and must then count
        lobby = self.peer.lobby
        if lobby.ready:
            lobby.withdraw()
        else:
            lobby.get_ready()


def _swap_if_on_right(pair: tuple[_T, _T], side: Side) -> tuple[_T, _T]:
    """Turn (a player's, the other's) into (left, right), or back, given that player's side."""
    first, second = pair
    return (first, second) if side == "left" else (second, first)


def play_unattended(
    context: Context, connection: Connection, player: str, tell: Callable[[str], object]
) -> None:
    """Play one game in real time with no window, by a level or a bot. `tell` is given the news."""
    _Unattended(context, connection, player, tell).run()


class _Unattended:
    """Does what the screens would: gets ready, plays the ticks that are due, and tells the news."""

    def __init__(
        self, context: Context, connection: Connection, player: str, tell: Callable[[str], object]
    ) -> None:
        self._context = context
        self._connection = connection
        self._player = player
        self._tell = tell
        self._game: NetworkGame | None = None
        self._ticker = Ticker()
        self._last_frame_at = time.perf_counter()
        self._held_until = 0.0  # the end of the count-in that follows a hold-up
        self._last_news = ""

    def run(self) -> None:
        """Play until both ends agree on the winner, or the rival leaves a finished game."""
        end = self._connection.end
        try:
            while not (end.peer and end.peer.win_is_agreed):
                time.sleep(TICK - time.perf_counter() % TICK)  # until the next tick is due
                if not self._receive():
                    return
                now = time.perf_counter()
                if self._game:
                    self._play(self._game, now)
                elif end.peer:
                    self._get_ready(end.peer)
                self._tell_news()
                self._last_frame_at = now
                self._connection.send()
        finally:
            if self._game:
                self._game.checkpoint()

    def _receive(self) -> bool:
        """Take in what has arrived, and return whether there is any more to do."""
        end = self._connection.end
        try:
            self._connection.receive()
        except Gone as error:
            if self._game and self._game.session.over:
                return False  # one end has to leave first
            if self._game or not isinstance(end, Host):
                raise
            self._tell(f"{error} Waiting again.")
            self._connection.wait_again()
        return True

    def _get_ready(self, peer: Peer) -> None:
        peer.lobby.get_ready()
        if peer.lobby.due:
            self._game = NetworkGame(self._context, self._connection, peer, self._player)

    def _play(self, game: NetworkGame, now: float) -> None:
        """Play the ticks that are due. After a hold-up in mid-rally, wait for the count-in."""
        if game.waiting:
            count_in = COUNT_IN_SECONDS if game.match.balls else 0
            self._held_until = now + count_in
        elif now > self._held_until:
            for _ in self._ticker.ticks(now - self._last_frame_at, game.speed):
                game.tick()

    def _tell_news(self) -> None:
        news = self._news()
        if news and news != self._last_news:
            self._last_news = news
            self._tell(news)

    def _news(self) -> str:
        end = self._connection.end
        if not end.peer:
            return end.news if isinstance(end, Host) else ""
        if end.peer.link.is_silent:
            return f"No word from {end.peer.rival_name}"
        return f"Connected to {end.peer.rival_name}"
