"""Host or join. No socket is opened until one of them is chosen."""

from collections.abc import Callable
from functools import partial

from pong.court import CENTRE
from pong.net.discovery import Browser, HostedGame
from pong.net.errors import NetworkError
from pong.net.invitation import CODE_LENGTH, PORT, new_code, parse_address, parse_code, parse_port
from pong.net.udp import OFFLINE, Connection
from pong.play.network import bring_paddle, name_for
from pong.players.roster import HUMAN
from pong.storage.names import LONGEST_NAME
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.network.lobby import LobbyScreen
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.typing import TextField, TypingScreen

_WIDTH = 640
_LEFT = CENTRE.x - _WIDTH / 2
_MOST_LISTED = 8
_LONGEST_ADDRESS = 64


def _enter_lobby(app: App, connect: Callable[[], Connection]) -> None:
    try:
        connection = connect()
    except (NetworkError, ValueError) as error:
        app.notices.show(str(error), problem=True)
    else:
        bring_paddle(app, connection, HUMAN)
        app.notices.show("")
        app.push(LobbyScreen(app, connection))


class NetworkScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.name, self.port = name_for(HUMAN, app.choices), str(PORT)
        widgets = [
            Button("Host a game", partial(_enter_lobby, app, self._host)),
            Button("Join a game", lambda: app.push(JoinScreen(app, self.name))),
            TextField(app, "Your name", lambda: self.name, self._rename, LONGEST_NAME),
            TextField(app, "Port to host on", lambda: self.port, partial(setattr, self, "port"), 5),
            Button("Back", self.on_back),
        ]
        self.menu = Menu(widgets, _LEFT, 200, _WIDTH)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Network", "Two players on two machines")
        self.menu.draw(canvas)
        notes = (
            "The host's settings give the rules. There is no server in between, so you",
            "need to be on one network or one VPN, or the host must forward the port.",
        )
        for row, note in enumerate(notes):
            canvas.text(note, (_LEFT + 18, 470 + 26 * row), style.BODY, canvas.theme.quiet)

    def _rename(self, name: str) -> None:
        choices = self.app.choices
        choices.choose_name("left", name)
        self.name = choices.names[0] or name_for(HUMAN, choices)

    def _host(self) -> Connection:
        port = parse_port(self.port.strip(), lowest=0)
        return Connection.host(new_code(), self.name, self.app.playable(), port=port)


class JoinScreen(Screen):
    """Choosing a game, or typing its address, leads on to the code, and that to the lobby."""

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name, self._address, self._code = name, "", ""
        self._browser = Browser()
        self._keys: list[str] = []  # what each row stands for, so that the focus stays on it
        self._list([])

    def update(self, seconds: float) -> None:
        if (games := self._browser.games[:_MOST_LISTED]) != self._games:
            self._list(games)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Join a game")
        note = "Games on this network" if self._games else "Looking for games on this network …"
        note = note if self._browser.addresses else OFFLINE
        canvas.text(note, (_LEFT + 18, 164), style.BODY, canvas.theme.quiet)
        self.menu.draw(canvas)

    def on_close(self) -> None:
        self._browser.close()

    def _list(self, games: list[HostedGame]) -> None:
        self._games = games
        addresses = [f"{game.address}:{game.port}" for game in games]
        rows = [
            Button(
                game.name + " (another version)" * game.other_version,
                partial(self._ask_for_code, address),
                partial(str, address),
            )
            for game, address in zip(games, addresses, strict=True)
        ]
        typed = TextField(
            self.app,
            "Type an address",
            lambda: self._address,
            self._ask_for_code,
            _LONGEST_ADDRESS,
            show=str,
        )
        focused = self._keys[self.menu.focus] if self._keys else ""
        self.menu = Menu([*rows, typed, Button("Back", self.on_back)], _LEFT, 200, _WIDTH)
        self._keys = [*addresses, "type", "back"]
        self.menu.focus = self._keys.index(focused if focused in self._keys else "type")

    def _ask_for_code(self, address: str) -> None:
        self._address = address
        try:
            parse_address(address)
        except ValueError as error:
            self.app.notices.show(str(error), problem=True)
        else:
            title = "The code on the host's screen"
            self.app.push(TypingScreen(self.app, title, self._code, self._join, CODE_LENGTH))

    def _join(self, code: str) -> None:
        self._code, address = code.upper(), parse_address(self._address)
        _enter_lobby(self.app, lambda: Connection.join(parse_code(code), self._name, address))
