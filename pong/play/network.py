"""Games against another machine."""

import getpass
import time
from collections.abc import Callable
from contextlib import ExitStack

from pong.content.cast import STANDARD, PaddleFile
from pong.content.reading import load_content
from pong.court import Side
from pong.match.events import Event
from pong.match.view import View
from pong.net.errors import Gone
from pong.net.handshake import Host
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


def name_for(player: str, choices: Choices) -> str:
    """What the rival sees, unless the player gives a name."""
    if player != HUMAN:
        return label_of_player(player)
    try:
        return plain_name(choices.names[0] or getpass.getuser())
    except (OSError, KeyError, ImportError):  # an account with no name
        return plain_name("")


def bring_paddle(context: Context, connection: Connection, player: str) -> None:
    """The host's `paddle.left`; a guest's `paddle.right` or `paddle.left`; or a rival's own."""
    paddles, end = context.playable().paddle, connection.end
    names = [paddles.left] if isinstance(end, Host) else [paddles.right, paddles.left]
    names.append(getattr(player != HUMAN and make_player(player, "left", 0), "paddle", STANDARD))
    name = next((name for name in names if name != STANDARD), STANDARD)
    end.offer = end.offer.model_copy(update={"paddle": load_content(PaddleFile, name)})


class NetworkGame(Game):
    """Its owner takes in the packets, and calls `play_next` when both ends are ready again."""

    keeps_own_time = False
    ended_by = ""  # why there can be no more games, once its owner knows

    def __init__(self, context: Context, connection: Connection, peer: Peer, player: str) -> None:
        super().__init__(context, Series((player, REMOTE)))
        self.connection, self.peer, self._player_name = connection, peer, player
        self._host_side: Side | None = None  # in the last game
        self.play_next()

    @property
    def speed(self) -> float:
        return self.peer.clock.speed

    @property
    def waiting(self) -> bool:
        return not (self.peer.running or self.session.over)

    def play_next(self) -> None:
        peer, old = self.peer, self.series
        if self._host_side:
            self.close()
            old.next_game()
            peer.lobby.wins = old.wins if self._host_side == "left" else old.wins[::-1]
        match = peer.next_match()
        assert peer.lobby.playing
        if self._host_side and peer.lobby.playing.best_of != old.best_of:
            peer.lobby.wins = (0, 0)
        self._host_side = peer.lobby.playing.host_side
        players, names = (self._player_name, REMOTE), (self.connection.end.name, peer.rival_name)
        if peer.lobby.side == "right":
            players, names = players[::-1], names[::-1]
        self.series = Series(players, names, peer.lobby.playing.best_of)
        self.series.wins = peer.lobby.wins if self._host_side == "left" else peer.lobby.wins[::-1]
        self.play(match, self.players(match.seed))
        self.rollback = peer.begin(self.session)
        self.follow_settings()

    def follow_settings(self) -> None:
        self.peer.clock.fixed_delay = self.context.settings.network.input_delay

    def step(self) -> tuple[View, list[Event]]:
        self.peer.step()
        return self.rollback.picture.next(self.rollback.predicted.view())

    def end_frame(self, *, paused: bool) -> None:
        self.peer.paused = paused and not self.session.over
        self.connection.send()

    def restart(self) -> None:
        """Ask for it, or take the request back. It happens once the rival has asked too."""
        (self.peer.lobby.withdraw if self.peer.lobby.ready else self.peer.lobby.get_ready)()

    def when_applied(self, key: str) -> str:
        fixed = key in RULE_KEYS or key == "accessibility.game_speed"
        return "after this network game" if fixed else ""


def play_unattended(
    context: Context, connection: Connection, player: str, tell: Callable[[str], object]
) -> None:
    """Play one game in real time, by a level or a bot."""
    game: NetworkGame | None = None
    ticker, end, last, news, held_until = Ticker(), connection.end, time.perf_counter(), "", 0.0
    with ExitStack() as closing:
        while not (end.peer and end.peer.win_is_agreed):
            time.sleep(TICK - time.perf_counter() % TICK)
            try:
                connection.receive()
            except Gone as error:
                if game and game.session.over:
                    return  # one end has to leave first
                if game or not isinstance(end, Host):
                    raise
                tell(f"{error} Waiting again.")
                connection.wait_again()
            now, peer = time.perf_counter(), end.peer
            if game and peer is not game.peer:
                return  # the match was over, and someone else has come
            if game and game.waiting:
                held_until = now + COUNT_IN_SECONDS * bool(game.match.balls)
            elif game and now > held_until:
                for _ in ticker.ticks(now - last, game.speed):
                    game.tick()
            elif peer and not game:
                peer.lobby.get_ready()
                if peer.lobby.due:
                    game = NetworkGame(context, connection, peer, player)
                    closing.callback(game.close)
            latest = getattr(end, "news", "")
            if peer:
                latest = (
                    f"{'No word from' if peer.link.is_silent else 'Connected to'} {peer.rival_name}"
                )
            if latest and latest != news:
                tell(news := latest)
            last = now
            connection.send()
