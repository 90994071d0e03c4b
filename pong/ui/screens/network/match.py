"""What the play screen shows of a game against another machine, and its result."""

import math
from collections.abc import Callable
from functools import partial

from pong.court import CENTRE, COURT_WIDTH
from pong.net.discovery import is_loopback
from pong.net.errors import Gone
from pong.net.handshake import Host
from pong.net.peer import Peer
from pong.play.network import NetworkGame
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.page import Page
from pong.ui.kit.widgets import Button
from pong.ui.screens.match import GameOverlay
from pong.ui.screens.result import ResultScreen


class NetworkMatchOverlay(GameOverlay[NetworkGame]):
    def __init__(
        self,
        app: App,
        game: NetworkGame,
        to_lobby: Callable[[], None],
        stop: Callable[[Exception], None],
    ) -> None:
        super().__init__(app, game)
        self.to_lobby, self._stop = to_lobby, stop

    def update(self) -> None:
        """A match that starts while nobody is looking waits."""
        game, app = self.activity, self.app
        away = app.minimised or (not app.focused and self.pauses_without_focus)
        if away and game.series.people and not game.session.over:
            self.screen.pause()

    def hints(self) -> list[Hint]:
        game, hints = self.activity, super().hints()
        if game.peer.lobby.ready and not game.session.over:
            hints.append(Hint("backspace", "don't start again", game.peer.lobby.withdraw, pad="b"))
        elif self._is_silent:
            gone = Gone(f"You stopped waiting for {game.peer.rival_name}.")
            hints.append(Hint("backspace", "give up", partial(self._stop, gone), pad="b"))
        return hints

    @property
    def shows_hints(self) -> bool:
        return super().shows_hints or self._is_silent or self.activity.peer.lobby.ready

    @property
    def _is_silent(self) -> bool:
        return self.activity.peer.link.is_silent and not self.activity.session.over

    @property
    def pauses_without_focus(self) -> bool:
        """Of two windows on one machine, one never has the focus."""
        address = self.activity.connection.end.address
        return bool(self.activity.series.people and address and not is_loopback(address[0]))

    def result(self) -> Page:
        return NetworkResultScreen(self)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        peer, theme = self.activity.peer, canvas.theme
        if peer.clock.ping is not None:
            ping = f"PING {peer.clock.ping:.0f} ms"
            canvas.text(ping, (COURT_WIDTH - 150, 44), style.LABEL, theme.quiet, "right")
        if (peer.lobby.ready or peer.lobby.rival_ready) and not self.activity.session.over:
            wish = f"{peer.rival_name} would like to start again. To agree, pause and choose it."
            if peer.lobby.ready:
                wish = f"It starts again if {peer.rival_name} chooses that too."
            canvas.text(wish, (CENTRE.x, 126), style.SMALL, theme.good, "centre")

    def draw_in_front(self, canvas: Canvas) -> None:
        game, peer, theme = self.activity, self.activity.peer, canvas.theme
        detail = ""
        if self._is_silent:
            text, detail = silence_warning(peer), game.connection.send_problem
            if isinstance(host := game.connection.end, Host) and not detail:
                detail = (
                    f"They can join again with the code {host.code}, and play goes on from here."
                )
        elif peer.catching_up:
            text = "Catching up with the match …"
        elif game.waiting and peer.link.rival.match < peer.lobby.matches and game.match.tick:
            text = f"{peer.rival_name} is back, and is catching up …"
        elif game.waiting and peer.link.rival.paused:
            text = f"{peer.rival_name} has paused"
        else:
            return
        half = (
            max(canvas.width(text, style.VALUE), min(1000, canvas.width(detail, style.NOTE))) / 2
            + 28
        )
        canvas.panel(
            (CENTRE.x - half, 146, CENTRE.x + half, 198 + 26 * bool(detail)),
            theme.bad if self._is_silent else None,
        )
        canvas.text(text, (CENTRE.x, 172), style.VALUE, theme.text, "centre")
        canvas.text(detail, (CENTRE.x, 200), style.NOTE, theme.quiet, "centre", room=1000)


class NetworkResultScreen(ResultScreen):
    def __init__(self, overlay: NetworkMatchOverlay) -> None:
        game = overlay.activity
        self._network_game, self._peer, self._to_lobby = game, game.peer, overlay.to_lobby
        lobby = Button("Change set-up", overlay.to_lobby)
        super().__init__(overlay.app, game, game.restart, overlay.replay, last=[lobby])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._network_game.ended_by and len(self.menu.widgets) > 2:  # there can be no rematch
            rows = [Button("Back", self._to_lobby), Button("Title menu", self.on_back)]
            self.menu = Menu(rows, CENTRE.x - 250, 464, 500)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        peer, theme = self._peer, canvas.theme
        if self._network_game.ended_by or peer.link.is_silent:
            news, colour = self._network_game.ended_by or silence_warning(peer), theme.bad
        elif peer.lobby.ready:
            news, colour = f"Waiting for {peer.rival_name} …", theme.text
        else:
            news, colour = (
                f"{peer.rival_name} would like a rematch." * peer.lobby.rival_ready,
                theme.good,
            )
        canvas.text(news, (CENTRE.x, 650), style.STRONG, colour, "centre")


def silence_warning(peer: Peer) -> str:
    left = math.ceil(peer.seconds_left)
    return f"No word from {peer.rival_name}. Waiting {left} s more."
