"""A match against another machine, and its result."""

import math
from collections.abc import Sequence

from pong.match.court import CENTRE
from pong.net.discovery import is_loopback
from pong.net.peer import WAIT_SECONDS, WARN_SECONDS, Peer
from pong.net.udp import Connection
from pong.play.contest import Contest
from pong.players.user_code import CodeError
from pong.settings.schema import COURT_WIDTH, RULE_KEYS
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Widget
from pong.ui.screens.match import MatchScreen
from pong.ui.screens.result import ResultScreen


class NetworkMatchScreen(MatchScreen):
    """The lobby, beneath it, takes in the packets. This plays the ticks and sends."""

    bends_time = False

    def __init__(self, app: App, contest: Contest, connection: Connection, peer: Peer) -> None:
        super().__init__(app, contest, match=peer.next_match())
        self.connection, self.peer = connection, peer
        self.rollback = peer.begin(self.session)

    @property
    def held(self) -> bool:
        """Whether it is waiting for the rival to come back."""
        return not (self.peer.running or self.session.over)

    def update(self, seconds: float) -> None:
        self.peer.paused = False
        if self.held:
            self.count_in()  # as the rival will be
            self.app.devices.end_tick()
        else:
            self.speed = self.peer.speed / self.app.game_speed  # which must have no effect
            super().update(seconds)
        self.connection.send()

    def update_beneath(self, seconds: float) -> None:
        self.peer.paused = not self.session.over

    def tick(self) -> None:
        try:
            self.peer.step()
        except CodeError as error:  # this end's bot failed
            self.app.notices.show(str(error), problem=True)
            self.pause()
            return
        view, events = self.rollback.picture.next(self.rollback.predicted.view())
        self.show(events, view)
        self.take_last_look()

    def restart(self) -> None:
        self.peer.get_ready()
        self.app.notices.show(f"It starts again if {self.peer.rival_name} chooses that too.")

    def show_result(self) -> None:
        self.app.pop()
        self.app.push(NetworkResultScreen(self))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        peer, theme = self.peer, canvas.theme
        if peer.ping is not None:
            ping = f"PING {peer.ping:.0f} ms"
            canvas.text(ping, (COURT_WIDTH - 80, 62), style.LABEL, theme.quiet, "right")
        if peer.rival_ready and not self.session.over:
            wish = f"{peer.rival_name} would like to start again. To agree, pause and choose it."
            canvas.text(wish, (CENTRE.x, 126), style.SMALL, theme.good, "centre")

    def draw_in_front(self, canvas: Canvas) -> None:
        peer, theme = self.peer, canvas.theme
        if self.held:
            self.scene.draw_balls(canvas)
        else:
            super().draw_in_front(canvas)
        silent = peer.silence > WARN_SECONDS and not self.session.over
        if silent or (self.held and peer.rival.paused):
            text = silence_warning(peer) if silent else f"{peer.rival_name} has paused"
            half = canvas.width(text, style.VALUE) / 2 + 28
            rect, colour = (CENTRE.x - half, 146, CENTRE.x + half, 198), theme.text
            canvas.flush()
            canvas.box(rect, theme.panel, corner=9)
            canvas.box(rect, theme.bad if silent else theme.line, corner=9, outline=1.5)
            canvas.text(text, (CENTRE.x, 172), style.VALUE, colour, "centre")

    def pause_hints(self) -> list[Hint]:
        step = self.app.settings.controls.step
        return [hint for hint in super().pause_hints() if hint.key != step]

    def pause_widgets(self) -> Sequence[Widget]:
        return []

    def on_interrupt(self) -> None:
        # Of two windows on one machine, one never has the focus.
        address = self.connection.end.address
        if self.people and address and not is_loopback(address[0]):
            self.pause()

    def on_settings(self) -> None:
        """The rules stay the host's."""

    def when_applied(self, key: str) -> str:
        fixed = key in RULE_KEYS or key == "accessibility.game_speed"
        return "after this network game" if fixed else ""


class NetworkResultScreen(ResultScreen):
    def __init__(self, game: NetworkMatchScreen) -> None:
        app, self._connection, self._peer = game.app, game.connection, game.peer
        super().__init__(app, game.match, game.keeper, game.peer.get_ready, game.replay, print)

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

    def on_back(self) -> None:
        self.app.go_home()


def silence_warning(peer: Peer) -> str:
    left = math.ceil(WARN_SECONDS + WAIT_SECONDS - peer.silence)
    return f"No word from {peer.rival_name}. Waiting {left} s more."
