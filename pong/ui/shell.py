"""The game as a host sees it: events and time go in, and frames come out."""

from collections.abc import Callable
from pathlib import Path

from pong.content.palette import HIGH_CONTRAST
from pong.court import CENTRE
from pong.physics.vector import ZERO, Vec2
from pong.settings.store import SettingsStore
from pong.ui.app import App
from pong.ui.kit.audio import Speakers
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import KEY_COMMANDS, PAD_COMMANDS, Command, Repeater
from pong.ui.kit.devices import Devices
from pong.ui.kit.hints import Hint, HintBar
from pong.ui.kit.pads import Pads
from pong.ui.kit.page import SLIDE_SECONDS
from pong.ui.screens.title import TitleScreen
from pong.ui.shortcuts import hints_of, take_key

_AWAKE_SECONDS = 0.5  # of full frame rate after any input
_NOWHERE = Vec2(-1, -1)


class Shell:
    """Keys come by name, and points in the court's coordinates."""

    def __init__(
        self, store: SettingsStore, canvas: Canvas, speakers: Speakers, close: Callable[[], None]
    ) -> None:
        self.canvas, self.pads = canvas, Pads(self)
        self.app = App(store, Devices(self.pads), speakers, close)
        self._hint_bar, self._repeater = HintBar(), Repeater()
        self._pointer, self._on_pad, self._awake_for = _NOWHERE, False, 0.0
        self.app.push(TitleScreen(self.app))

    @property
    def busy(self) -> bool:
        """Whether it needs every frame. Otherwise a few a second will do."""
        screen = self.app.screen
        return screen.animated or screen.age < SLIDE_SECONDS or self._awake_for > 0

    def hints(self) -> list[Hint]:
        """Those in sight."""
        return hints_of(self.app) if self.app.screen.shows_hints else []

    def update(self, seconds: float) -> None:
        self._awake_for -= seconds
        if command := self._repeater.due(seconds, self.app.screen):
            self._wake()
            self.app.screen.on_command(command)
        self.app.devices.watcher = self.app.screen
        self.app.screen.age += seconds
        self.app.update(seconds)
        self.app.audio.update(seconds, self.app.screen.music)

    def draw(self) -> None:
        app, canvas, screen = self.app, self.canvas, self.app.screen
        canvas.theme = HIGH_CONTRAST if app.settings.accessibility.high_contrast else screen.theme
        error = app.store.error
        standing = f"{error}\nThe last good settings stay in force." if error else None
        with canvas.frame():
            with canvas.layer(shift=ZERO if app.calm else screen.slide):
                screen.draw(canvas)
            self._hint_bar.draw(
                canvas, self.hints(), screen.hints_centre, self._on_pad, self._pointer
            )
            app.notices.draw(canvas, standing, low=screen.notices_low, right=screen.notices_right)
            canvas.flush()
            screen.draw_in_front(canvas)

    def key_down(self, names: list[str], *, with_ctrl: bool = False) -> None:
        """`names` are all that one key stands for, its own first."""
        self._wake(on_pad=False)
        self.app.devices.by_touch &= names == ["escape"]  # which the page's own button sends
        if take_key(self.app, names, with_ctrl=with_ctrl):
            return
        for name in names:
            self.app.devices.press(name)
        if command := next(filter(None, map(self._command_of, names)), None):
            self._repeater.press(command, self.app.screen)
            self.app.screen.on_command(command)

    def key_up(self, name: str) -> None:
        self.app.devices.release(name)
        self._repeater.release(self._command_of(name))

    def type_text(self, text: str) -> None:
        self._wake(on_pad=False)
        self.app.screen.on_text(text)

    def point(self, point: Vec2) -> None:
        self.app.screen.on_point(self._track(point))

    def press(self, point: Vec2, *, main_button: bool = True) -> None:
        screen, hint = self.app.screen, self._hint_bar.at(self._track(point), self.hints())
        if not main_button:
            screen.on_other_press(point)
        elif hint and hint.action and not screen.hides_pointer:
            hint.action()
        else:
            screen.on_press(point)

    def release(self, point: Vec2) -> None:
        self.app.screen.on_release(self._track(point))

    def touch(self, fingers: list[Vec2]) -> bool:
        """Every finger on the screen. False if it is not a court, where one is then a pointer."""
        self._wake(on_pad=False)
        self.app.devices.by_touch = True
        if is_court := self.app.screen.steered_by_touch:
            self.app.devices.touches = {"left" if x < CENTRE.x else "right": y for x, y in fingers}
        return is_court

    def scroll(self, rows: int) -> None:
        """The mouse's wheel: down is positive."""
        self._wake(on_pad=False)
        self.app.screen.on_scroll(rows)

    def pointer_left(self) -> None:
        self._pointer = _NOWHERE
        self.app.screen.on_pointer_leave()

    def drop(self, path: Path) -> None:
        self._wake()
        self.app.screen.on_drop(path)

    def on_pad_button(self, button: str) -> None:
        self._wake(on_pad=True)
        screen = self.app.screen
        action = next((hint.action for hint in screen.hints() if hint.pad == button), None)
        if action:
            action()
        elif button in PAD_COMMANDS:
            screen.on_command(PAD_COMMANDS[button])

    def on_pad_direction(self, direction: Command | None) -> None:
        self._wake(on_pad=True)
        self._repeater.held = None
        if direction:
            self._repeater.press(direction, self.app.screen)
            self.app.screen.on_command(direction)

    def on_pad_plugged(self, connected: bool) -> None:
        self.app.notices.show("Gamepad connected" if connected else "Gamepad unplugged")
        if not connected:
            self._on_pad = False
            self.interrupt()

    def interrupt(self) -> None:
        """The player's hands are off."""
        self.forget_keys()
        self.app.screen.on_interrupt()

    def forget_keys(self) -> None:
        """No release is ever reported for a key that was down when the focus went."""
        self.app.devices.forget()
        self._repeater.held = None

    def _command_of(self, name: str) -> Command | None:
        controls = self.app.settings.controls
        bound: dict[str, Command] = {controls.left_up: "up", controls.left_down: "down"}
        return KEY_COMMANDS.get(name) or bound.get(name)

    def _track(self, point: Vec2) -> Vec2:
        self._wake(on_pad=False)
        self._pointer = point
        return point

    def _wake(self, on_pad: bool | None = None) -> None:
        self._on_pad = self._on_pad if on_pad is None else on_pad
        self._awake_for = _AWAKE_SECONDS
