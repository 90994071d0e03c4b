"""Where two players meet. It lies under their matches, and keeps the link alive until it closes."""

from functools import partial

from pong.net.errors import Gone, NetworkError
from pong.net.handshake import Guest, Host
from pong.net.lobby import OfferNumbers
from pong.net.peer import Peer
from pong.net.udp import OFFLINE, Connection
from pong.play.network import NetworkGame
from pong.players.roster import HUMAN
from pong.players.user_code import CodeError
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Centred, Panel, Row
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.network.match import NetworkMatchScreen
from pong.ui.screens.network.pictures import Ping, silence_warning, two_machines
from pong.ui.screens.network.terms import TermsView
from pong.ui.screens.screen import Screen

_MESSAGE_WIDTH = 480  # points
_MOST_ADDRESSES = 3


class LobbyScreen(Screen):
    """Waits for the other player, shows the terms, and begins a match when both are ready."""

    title = "Network game"

    def __init__(self, app: App, connection: Connection, player: str = HUMAN) -> None:
        """`player` says who plays at this end: a person, a level or a bot."""
        super().__init__(app)
        self.connection = connection
        self.player = player
        self.game: NetworkGame | None = None
        self._met: Peer | None = None  # the peer for which `game` was made
        self._offers_seen: OfferNumbers | None = None
        self._match_screen: NetworkMatchScreen | None = None

    @property
    def peer(self) -> Peer | None:
        return self.connection.end.peer

    # Keeping the link alive.

    @property
    def animated(self) -> bool:
        """A packet waits for the next frame, so slow frames would show in the ping."""
        return self.peer is not None and not self.connection.problem

    def update(self, seconds: float) -> None:
        if self.connection.problem:
            return
        try:
            self.connection.receive()
            if peer := self.peer:
                self._follow(peer)
        except (NetworkError, CodeError) as error:
            self.stop(error)
        if self._match_screen not in self.app.screens:  # which sends once it has ticked
            self.connection.send()

    def update_beneath(self, seconds: float) -> None:
        self.update(seconds)

    def on_close(self) -> None:
        self.connection.close()

    def stop(self, error: Exception) -> None:
        """End the series. A host whose guest has gone waits for another. A result stays in view."""
        rival_has_gone = isinstance(error, Gone)
        end = self.connection.end
        if self.game:
            self.game.ended_by = str(error)
        if rival_has_gone and isinstance(end, Host):
            self.connection.wait_again()
            end.news = str(error)
        else:
            self.connection.problem = str(error)
            self.connection.close()
        if not (rival_has_gone and self._is_between_games):
            self.app.back_to(self)

    @property
    def _is_between_games(self) -> bool:
        return self.game is not None and self.game.session.over

    def _follow(self, peer: Peer) -> None:
        """Answer whatever has changed at the other end."""
        lobby = peer.lobby
        if peer is not self._met:
            self._meet(peer)
        if lobby.offer_numbers != self._offers_seen:
            self._offers_seen = lobby.offer_numbers
            if self._is_between_games and self._match_screen in self.app.screens:
                self.app.back_to(self)  # so that nobody is ready for what they haven't seen
        rematch_is_wanted = self._is_between_games and lobby.rival_ready
        if self.player != HUMAN and (self.game is None or rematch_is_wanted):
            lobby.get_ready()
        if lobby.due:
            self._begin(peer)

    def _meet(self, peer: Peer) -> None:
        self._met = peer
        self.game = None
        self.app.back_to(self)
        self.app.audio.play("select")

    def _begin(self, peer: Peer) -> None:
        self.app.notices.show("")
        if self.game:
            self.game.play_next()
        else:
            self.game = NetworkGame(self.app, self.connection, peer, self.player)
        if self._match_screen and self._match_screen in self.app.screens:
            self._match_screen.resume()
        else:
            to_lobby = partial(self.app.back_to, self)
            self._match_screen = NetworkMatchScreen(self.app, self.game, to_lobby, self.stop)
            self.app.back_to(self, then=self._match_screen)

    # What is shown.

    def state(self) -> object:
        connection = self.connection
        problems = connection.problem, connection.send_problem
        if peer := self.peer:
            lobby = peer.lobby
            return (
                problems,
                peer,
                lobby.offer_numbers,
                lobby.ready,
                lobby.rival_ready,
                self._warning,
            )
        if isinstance(connection.end, Host) and not connection.problem:
            return problems, connection.end.news, connection.addresses
        return problems

    @property
    def _warning(self) -> str:
        peer = self.peer
        if peer and peer.link.is_silent and not self.connection.problem:
            return silence_warning(peer)
        return ""

    def actions(self) -> list[Action]:
        if self.connection.problem:
            return [self.back_action()._replace(by_touch=False)]
        return [self.back_action("leave" if self.peer else "cancel")]

    def heading(self) -> Box:
        way_back, _ = self.buttons()
        news = Text(self._warning, style.NOTE, "bad", "right", grow=1)
        has_ping = not (self._warning or self.connection.problem)
        ping = Ping(self.peer) if self.peer and has_ping else None
        return Row(*way_back, Text(self.title, style.HEADING), news, ping)

    def body(self) -> Box:
        end = self.connection.end
        if self.connection.problem:
            return self._message(
                two_machines(height=90, linked=False),
                Text(self.connection.problem, style.VALUE, align="centre"),
                Button("Back", self.on_back, main=True, width=160),
            )
        if self.peer and (terms := self.peer.lobby.terms):
            return TermsView(self.app, self.peer, terms, end.name).box()
        if isinstance(end, Host):
            return self._invitation(end)
        return self._calling(end)

    def _invitation(self, host: Host) -> Box:
        """Return what a host tells the other player, while it waits for them."""
        addresses = self.connection.addresses[:_MOST_ADDRESSES]
        where = Text(OFFLINE, style.BODY, "bad", "centre")
        if addresses:
            words = "and, if your game is not on their list, your address:"
            where = Text(words, style.BODY, "quiet", "centre")
        return self._message(
            Text("Tell the other player this code", style.BODY, "quiet", "centre"),
            Text(host.code, style.GIANT, "left", "centre"),
            where,
            *(Text(address, style.HEADING, align="centre") for address in addresses),
            Text(f"{host.news} Waiting for a guest …".strip(), style.BODY, "good", "centre"),
        )

    def _calling(self, guest: Guest) -> Box:
        address, port = guest.address
        problem = self.connection.send_problem
        return self._message(
            two_machines(lit="right", height=90),
            Text(f"Calling {address}:{port} …", style.HEADING, align="centre"),
            Text(problem, style.BODY, "bad", "centre") if problem else None,
        )

    def _message(self, *lines: Box | None) -> Box:
        return Centred(Panel(*lines, width=_MESSAGE_WIDTH * self.app.text_scale))
