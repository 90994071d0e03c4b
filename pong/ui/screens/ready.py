"""The check before a game between two friends."""

from pong.court import INDEX, SIDES, Side
from pong.play.game import Game
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.page import Pointer
from pong.ui.kit.pictures import Text
from pong.ui.screens.cards import paddle_card
from pong.ui.screens.play import steering_help
from pong.ui.screens.screen import Screen

_FIRM_PUSH = 0.5  # of a stick's travel
_TALLEST_HALF = 360  # points


class ReadyScreen(Screen):
    """Two friends each find their own keys, gamepad or half of the screen."""

    title = "Ready?"

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.ready: set[Side] = set()
        self.note = f"Arena: {game.match.rules.setup.arena.label}.  {game.series.tally}"
        self._game = game

    @property
    def animated(self) -> bool:
        return True  # a gamepad is asked, and sends no event

    def state(self) -> object:
        return set(self.ready)

    def body(self) -> Box:
        halves = (self._half(side) for side in SIDES)
        return Row(*halves, gap=2 * style.MARGIN)

    def actions(self) -> list[Action]:
        both_ready = Action("both ready", self.app.pop, key="enter", pad="start")
        return [both_ready, self.back_action("title menu")]

    def update(self, seconds: float) -> None:
        devices = self.app.devices
        for side in SIDES:
            pushed = any(pad.steer(_FIRM_PUSH).y for pad in devices.pads_of(side, alone=False))
            if devices.latest_of(devices.keys_of(side)) or pushed:
                self.ready.add(side)
        if len(self.ready) == len(SIDES):
            self.app.pop()

    def on_press(self, pointer: Pointer) -> None:
        # It counts on the way down, so that a thumb can land and stay there to steer.
        is_on_left = pointer.point.x < self.layout.root.rect.centre.x
        self.ready.add("left" if is_on_left else "right")

    def on_back(self) -> None:
        self.app.go_home()

    def _half(self, side: Side) -> Box:
        match = self._game.match
        name = self._game.series.names[INDEX[side]]
        paddle = match.rules.setup.paddles[INDEX[side]]
        size = style.HEADING if self.app.devices.by_touch else style.BANNER
        return Column(
            Text(name, size, side, "centre"),
            self._prompt(side),
            paddle_card(paddle, match.settings, side, owner="", grow=1),
            grow=1,
            height=_TALLEST_HALF,
        )

    def _prompt(self, side: Side) -> Text:
        devices = self.app.devices
        if side in self.ready:
            return Text("READY", style.VALUE, "good", "centre")
        if devices.by_touch:
            return Text("Touch this side", style.VALUE, align="centre")
        ways = steering_help(devices, side, alone=False)
        if devices.last_used == "keys" and devices.pads_of(side, alone=False):
            ways += " or gamepad"
        return Text(f"Try yours: {ways}", style.VALUE, align="centre")
