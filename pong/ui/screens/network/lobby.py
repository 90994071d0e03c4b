"""Where two players meet. It lies under their matches, and keeps the link alive until it closes."""

import textwrap

from pong.match.court import CENTRE, INDEX, OTHER, SIDES, Side
from pong.net.handshake import Host
from pong.net.peer import WARN_SECONDS, Gone, NetworkError, Peer
from pong.net.udp import Connection
from pong.play.network import NetworkGame
from pong.players.roster import HUMAN
from pong.players.user_code import CodeError
from pong.settings.schema import RULE_KEYS, SCHEMA, Settings
from pong.settings.values import value_of
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.network.match import NetworkMatchOverlay, silence_warning
from pong.ui.screens.play import PlayScreen
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.setting_widgets import in_words

_LEFT, _WIDTH = 58, 440
_RULES_LEFT, _COLUMN = 560, 340


class LobbyScreen(Screen):
    def __init__(self, app: App, connection: Connection, player: str = HUMAN) -> None:
        super().__init__(app)
        self.connection, self.player = connection, player
        self._addresses = connection.addresses[:3]
        self.game: NetworkGame | None = None
        self._offer(Button("Cancel", app.pop))

    @property
    def peer(self) -> Peer | None:
        return self.connection.end.peer

    @property
    def animated(self) -> bool:
        """A packet waits for the next frame, so slow frames would show in the ping."""
        return bool(self.peer) and not self.connection.problem

    def update(self, seconds: float) -> None:
        if self.connection.problem:
            return
        met = self.peer
        try:
            self.connection.receive()
            if peer := self.peer:
                if not met:
                    self._greet(peer)
                if peer.due:
                    self._begin(peer)
        except (NetworkError, CodeError) as error:
            self._stop(error)
        if not self.game:  # which sends once it has ticked
            self.connection.send()

    def update_beneath(self, seconds: float) -> None:
        self.update(seconds)

    def on_close(self) -> None:
        self.connection.close()

    def draw(self, canvas: Canvas) -> None:
        theme, end = canvas.theme, self.connection.end
        heading(canvas, "Network game")
        if self.connection.problem:
            for row, line in enumerate(textwrap.wrap(self.connection.problem, 70)[:7][::-1]):
                canvas.text(line, (CENTRE.x, 330 - 38 * row), style.MESSAGE, theme.text, "centre")
        elif self.peer:
            self._draw_players(canvas, self.peer)
            _draw_rules(canvas, self.peer.settings)
        elif isinstance(end, Host):
            self._draw_invitation(canvas, end.code)
            _draw_rules(canvas, end.settings)
        else:
            canvas.text(
                "Calling {}:{} …".format(*end.address), (_LEFT, 170), style.MESSAGE, theme.text
            )
        self.menu.draw(canvas)

    def _offer(self, *buttons: Button) -> None:
        self.menu = Menu(buttons, _LEFT - 18, 520, _WIDTH)

    def _greet(self, peer: Peer) -> None:
        self.app.audio.play("select")
        self._offer(Button("Ready", peer.get_ready), Button("Leave", self.app.pop))
        if self.player != HUMAN:
            peer.get_ready()

    def _begin(self, peer: Peer) -> None:
        self.app.notices.show("")
        if self.game:
            self.game.play_next()
            self._play_screen.resume()
        else:
            self.game = NetworkGame(self.app, self.connection, peer, self.player)
            self._play_screen: PlayScreen = PlayScreen(NetworkMatchOverlay(self.app, self.game))
            self.app.back_to(self, then=self._play_screen)

    def _stop(self, error: Exception) -> None:
        self.connection.problem = str(error)
        self.connection.close()
        self.menu = Menu([Button("Back", self.app.pop)], CENTRE.x - 110, 390, 220)
        if not (isinstance(error, Gone) and self.game and self.game.session.over):
            self.app.back_to(self)  # but a result stays in view when the rival leaves

    def _draw_invitation(self, canvas: Canvas, code: str) -> None:
        theme = canvas.theme
        canvas.text("Tell the other player this code", (_LEFT, 130), style.BODY, theme.quiet)
        canvas.text(code, (_LEFT - 3, 196), style.GIANT, theme.left)
        canvas.text(
            "and, if your game is not on their list,", (_LEFT, 278), style.BODY, theme.quiet
        )
        canvas.text("your address:", (_LEFT, 302), style.BODY, theme.quiet)
        for row, address in enumerate(self._addresses):
            canvas.text(address, (_LEFT, 344 + 38 * row), style.BANNER, theme.text)
        canvas.text("Waiting for a guest …", (_LEFT, 480), style.BODY, theme.quiet)

    def _draw_players(self, canvas: Canvas, peer: Peer) -> None:
        theme = canvas.theme
        players: dict[Side, tuple[str, bool]] = {
            peer.side: (f"{self.connection.end.name} (you)", peer.ready),
            OTHER[peer.side]: (peer.rival_name, peer.rival_ready),
        }
        for side in SIDES:
            (name, ready), y = players[side], 150 + 110 * INDEX[side]
            canvas.text(name, (_LEFT, y), style.BANNER, theme.of(side), room=_WIDTH)
            state = f"On the {side}: {'ready' if ready else 'not ready yet'}"
            canvas.text(state, (_LEFT, y + 38), style.BODY, theme.good if ready else theme.quiet)
        if peer.silence > WARN_SECONDS:
            canvas.text(silence_warning(peer), (_LEFT, 480), style.BODY, theme.bad)
        elif peer.ping is not None:
            canvas.text(f"Ping {peer.ping:.0f} ms", (_LEFT, 480), style.BODY, theme.quiet)


def _draw_rules(canvas: Canvas, settings: Settings) -> None:
    theme, right = canvas.theme, _RULES_LEFT + 2 * _COLUMN
    canvas.box((_RULES_LEFT - 24, 96, right, 640), theme.panel, corner=14)
    canvas.text("The host's rules", (_RULES_LEFT, 130), style.VALUE, theme.text)
    note = "Those in colour are not the defaults."
    canvas.text(note, (right - 24, 131), style.SMALL, theme.quiet, "right")
    keys = sorted(RULE_KEYS, key=lambda key: not key.startswith("match."))
    rows = (len(keys) + 1) // 2
    for index, key in enumerate(keys):
        setting, value = SCHEMA[key], value_of(settings, key)
        x, y = _RULES_LEFT + _COLUMN * (index // rows), 180 + 462 * (index % rows) / rows
        canvas.text(setting.title, (x, y), style.NOTE, theme.quiet)
        room = _COLUMN - 40 - canvas.width(setting.title, style.NOTE)
        text = canvas.fitted(in_words(setting, value) or "none", style.LABEL, room)
        colour = theme.text if value == setting.default else theme.good
        canvas.text(text, (x + _COLUMN - 24, y), style.LABEL, colour, "right")
