"""What the play screen shows of a game against another machine, and its result."""

import math

from pong.match.court import CENTRE
from pong.net.discovery import is_loopback
from pong.net.peer import WAIT_SECONDS, WARN_SECONDS, Peer
from pong.play.network import NetworkGame
from pong.settings.schema import COURT_WIDTH
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.page import Page
from pong.ui.screens.match import GameOverlay
from pong.ui.screens.result import ResultScreen


class NetworkMatchOverlay(GameOverlay[NetworkGame]):
    @property
    def pauses_without_focus(self) -> bool:
        """Of two windows on one machine, one never has the focus."""
        address = self.activity.connection.end.address
        return bool(self.activity.contest.people and address and not is_loopback(address[0]))

    def result(self) -> Page:
        return NetworkResultScreen(self)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        peer, theme = self.activity.peer, canvas.theme
        if peer.ping is not None:
            ping = f"PING {peer.ping:.0f} ms"
            canvas.text(ping, (COURT_WIDTH - 150, 44), style.LABEL, theme.quiet, "right")
        if (peer.ready or peer.rival_ready) and not self.activity.session.over:
            wish = f"{peer.rival_name} would like to start again. To agree, pause and choose it."
            if peer.ready:
                wish = f"It starts again if {peer.rival_name} chooses that too."
            canvas.text(wish, (CENTRE.x, 126), style.SMALL, theme.good, "centre")

    def draw_in_front(self, canvas: Canvas) -> None:
        game, peer, theme = self.activity, self.activity.peer, canvas.theme
        silent = peer.silence > WARN_SECONDS and not game.session.over
        if silent or (game.waiting and peer.rival.paused):
            text = silence_warning(peer) if silent else f"{peer.rival_name} has paused"
            half = canvas.width(text, style.VALUE) / 2 + 28
            rect = (CENTRE.x - half, 146, CENTRE.x + half, 198)
            canvas.flush()
            canvas.box(rect, theme.panel, corner=9)
            canvas.box(rect, theme.bad if silent else theme.line, corner=9, outline=1.5)
            canvas.text(text, (CENTRE.x, 172), style.VALUE, theme.text, "centre")


class NetworkResultScreen(ResultScreen):
    def __init__(self, overlay: NetworkMatchOverlay) -> None:
        game = overlay.activity
        super().__init__(overlay.app, game, game.restart, overlay.replay)
        self._connection, self._peer = game.connection, game.peer

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        peer, theme = self._peer, canvas.theme
        if self._connection.problem or peer.silence > WARN_SECONDS:
            news, colour = self._connection.problem or silence_warning(peer), theme.bad
        elif peer.ready:
            news, colour = f"Waiting for {peer.rival_name} …", theme.text
        else:
            news, colour = f"{peer.rival_name} would like a rematch." * peer.rival_ready, theme.good
        canvas.text(news, (CENTRE.x, 650), style.STRONG, colour, "centre")


def silence_warning(peer: Peer) -> str:
    left = math.ceil(WARN_SECONDS + WAIT_SECONDS - peer.silence)
    return f"No word from {peer.rival_name}. Waiting {left} s more."
