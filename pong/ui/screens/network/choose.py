"""The screens on which a player hosts or joins. No socket is opened until one is chosen."""

from collections.abc import Callable
from functools import partial

from pong.net.discovery import Browser, HostedGame
from pong.net.errors import NetworkError
from pong.net.invitation import CODE_LENGTH, PORT, new_code, parse_address, parse_code, parse_port
from pong.net.udp import OFFLINE, Connection
from pong.physics.vector import Vec2
from pong.play.network import bring_paddle, name_for
from pong.players.roster import HUMAN
from pong.storage.names import LONGEST_NAME
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Panel, Row
from pong.ui.kit.controls import Button, Card
from pong.ui.kit.pictures import Text
from pong.ui.screens.network.lobby import LobbyScreen
from pong.ui.screens.network.pictures import two_machines
from pong.ui.screens.screen import Screen
from pong.ui.screens.typing import TextField, ask_for_text

_WIDTH = 620  # points
_MOST_LISTED = 8
_LONGEST_ADDRESS = 64
_LONGEST_PORT = 5
_HOW_TO_REACH = (
    "There is no server in between.\n"
    "Be on one network or one VPN, or have the host forward the port."
)


class NetworkScreen(Screen):
    """The choice between hosting and joining, with the player's name and the port."""

    title = "Network"
    note = "Two players on two machines"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._port = str(PORT)

    @property
    def _name(self) -> str:
        return self.app.choices.names[0] or name_for(HUMAN, self.app.choices)

    def body(self) -> Box:
        app = self.app
        host = _way("Host a game", "Your settings give the rules", self._host, is_host=True)
        join = _way("Join a game", "With the host's code", self._join, is_host=False)
        rename = partial(app.choices.choose_name, "left")
        name = TextField(app, "Your name", self._name, rename, LONGEST_NAME)
        port = TextField(app, "Port to host on", self._port, self._set_port, _LONGEST_PORT)
        choices = Column(
            Box(grow=1),
            Row(host, join, grow=3, height=110),
            name,
            port,
            Text(_HOW_TO_REACH, style.NOTE, "quiet", "centre"),
            Box(grow=1),
            gap=5,
            width=_WIDTH * app.text_scale,
            grow=1,
        )
        return Column(choices)

    def _set_port(self, port: str) -> None:
        self._port = port

    def _host(self) -> None:
        def listen() -> Connection:
            port = parse_port(self._port.strip(), lowest=0)
            return Connection.host(new_code(), self._name, self.app.playable(), port=port)

        _enter_lobby(self.app, listen)

    def _join(self) -> None:
        self.app.push(JoinScreen(self.app, self._name))


class JoinScreen(Screen):
    """Choosing a game, or typing its address, leads on to the code, and that to the lobby."""

    title = "Join a game"

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name = name
        self._address = ""
        self._code = ""
        self._browser = Browser()
        self._has_found_a_game = False

    def update(self, seconds: float) -> None:
        """Move the focus to the first game that is found, so that Enter joins it."""
        games = self._browser.games
        if games and not self._has_found_a_game:
            self._has_found_a_game = True
            self.focus_on(games[0])

    def state(self) -> object:
        return self._browser.games, bool(self._browser.addresses)

    def body(self) -> Box:
        games = self._browser.games[:_MOST_LISTED]
        if games:
            nearby = Panel(*map(self._game_button, games), gap=4, padding=style.GAP, grow=1)
        else:
            is_online = bool(self._browser.addresses)
            news = "Looking for games on this network …" if is_online else OFFLINE
            words = Text(news, style.BODY, "quiet", "centre")
            picture = two_machines(linked=is_online, height=90)
            nearby = Panel(picture, words, align="middle", grow=1)
        address = TextField(
            self.app, "Type an address", self._address, self._ask_for_code, _LONGEST_ADDRESS
        )
        label = Text("Games on this network", style.STRONG, "quiet")
        return Column(Column(label, nearby, address, width=_WIDTH * self.app.text_scale, grow=1))

    def on_close(self) -> None:
        self._browser.close()

    def _game_button(self, game: HostedGame) -> Button:
        address = f"{game.address}:{game.port}"
        label = f"{game.name} (another version)" if game.other_version else game.name
        button = Button(label, partial(self._ask_for_code, address), address)
        button.key = game  # two hosts may have one name
        return button

    def _ask_for_code(self, address: str) -> None:
        self._address = address
        try:
            parse_address(address)
        except ValueError as error:
            self.app.notices.show(str(error), problem=True)
            return
        ask_for_text(self.app, "The code on the host's screen", self._code, self._join, CODE_LENGTH)

    def _join(self, code: str) -> None:
        self._code = code.upper()
        address = parse_address(self._address)
        _enter_lobby(self.app, lambda: Connection.join(parse_code(code), self._name, address))


def _way(label: str, note: str, action: Callable[[], None], *, is_host: bool) -> Card:
    """Return the large card for hosting, or for joining."""
    content = Column(
        two_machines(lit="left" if is_host else "right", grow=1),
        Text(label, style.HEADING, align="centre"),
        Text(note, style.NOTE, "quiet", "centre"),
        gap=0,
    )
    card = Card(label, content, action, grow=1)
    card.padding = Vec2(style.MARGIN, style.GAP)
    return card


def _enter_lobby(app: App, connect: Callable[[], Connection]) -> None:
    """Host or join by calling `connect`, and open the lobby; or else say why that failed."""
    try:
        connection = connect()
    except (NetworkError, ValueError) as error:
        app.notices.show(str(error), problem=True)
        return
    bring_paddle(app, connection, HUMAN)  # tells the other end which paddle this one has chosen
    app.notices.show("")  # clears the message of any earlier try
    app.push(LobbyScreen(app, connection))
