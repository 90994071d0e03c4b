"""Games against another machine."""

import getpass
import time
from collections.abc import Callable

from pong.match.events import Event
from pong.match.view import View
from pong.net.packets import plain_name
from pong.net.peer import WARN_SECONDS, Gone, Peer
from pong.net.udp import Connection
from pong.physics.world import TICK
from pong.play.activity import Context
from pong.play.choices import Choices
from pong.play.contest import YOU, Contest
from pong.play.game import Game
from pong.players.roster import HUMAN, REMOTE, label_of_player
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


class NetworkGame(Game):
    """Its owner takes in the packets, and calls `play_next` when both ends are ready again."""

    keeps_own_time = False

    def __init__(self, context: Context, connection: Connection, peer: Peer, player: str) -> None:
        mine, theirs = connection.end.name, peer.rival_name
        if theirs.lower() in (mine.lower(), YOU):
            theirs = "rival"
        if peer.side == "left":
            super().__init__(context, Contest((player, REMOTE), (mine, theirs)))
        else:
            super().__init__(context, Contest((REMOTE, player), (theirs, mine)))
        self.connection, self.peer = connection, peer
        self.play_next()

    @property
    def speed(self) -> float:
        return self.peer.speed

    @property
    def waiting(self) -> bool:
        return not (self.peer.running or self.session.over)

    def play_next(self) -> None:
        if self.peer.rollback:
            self.close()
        match = self.peer.next_match()
        self.play(match, self.players(match.seed))
        self.rollback = self.peer.begin(self.session)

    def step(self) -> tuple[View, list[Event]]:
        self.peer.step()
        return self.rollback.picture.next(self.rollback.predicted.view())

    def end_frame(self, *, paused: bool) -> None:
        self.peer.paused = paused and not self.session.over
        self.connection.send()

    def restart(self) -> None:
        """Ask for it. It happens once the rival has asked too."""
        self.peer.get_ready()

    def when_applied(self, key: str) -> str:
        fixed = key in RULE_KEYS or key == "accessibility.game_speed"
        return "after this network game" if fixed else ""


def play_unattended(
    context: Context, connection: Connection, player: str, tell: Callable[[str], object]
) -> None:
    """Play one game in real time, by a level or a bot."""
    game, ticker, end = None, Ticker(), connection.end
    last, news = time.perf_counter(), ""
    while not (end.peer and end.peer.agreed):
        time.sleep(TICK - time.perf_counter() % TICK)
        try:
            connection.receive()
        except Gone:
            if game and game.session.over:
                return  # one end has to leave first
            raise
        now = time.perf_counter()
        if peer := end.peer:
            if game:
                for _ in ticker.ticks(now - last, game.speed):
                    game.tick()
            else:
                peer.get_ready()
                game = NetworkGame(context, connection, peer, player) if peer.due else None
            silent = peer.silence > WARN_SECONDS
            latest = f"{'No word from' if silent else 'Connected to'} {peer.rival_name}"
            if latest != news:
                tell(news := latest)
        last = now
        connection.send()
