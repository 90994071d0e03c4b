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
from pong.ui.recovery import Recovery, guards_entry_points
from pong.ui.screens.title import TitleScreen
from pong.ui.shortcuts import hints_of, take_key

_AWAKE_SECONDS = 0.5  # of full frame rate after any input
_NOWHERE = Vec2(-1, -1)  # where the pointer is while it is outside the window


@guards_entry_points
class Shell:
    """Passes a host's events and time to the top screen, and draws each frame.

    Keys come by name, and points in the court's coordinates.
    """

    def __init__(
        self, store: SettingsStore, canvas: Canvas, speakers: Speakers, close: Callable[[], None]
    ) -> None:
        self.canvas = canvas
        self.pads = Pads(self)
        self.app = App(store, Devices(self.pads), speakers, close)
        self.recovery = Recovery(self.app)
        self._hint_bar = HintBar()
        self._repeater = Repeater()  # repeats a menu command while its key is held
        self._pointer = _NOWHERE
        self._on_pad = False  # whether the last input came from a gamepad
        self._awake_for = 0.0  # seconds of full frame rate that are left
        self.app.push(TitleScreen(self.app))

    @property
    def busy(self) -> bool:
        """Whether the game needs every frame. Otherwise a few a second will do."""
        screen = self.app.screen
        if screen.lists_content and self.app.listing.is_reading:
            return True
        return screen.animated or screen.age < SLIDE_SECONDS or self._awake_for > 0

    def hints(self) -> list[Hint]:
        """Return the hints to show in the hint bar."""
        return hints_of(self.app) if self.app.screen.shows_hints else []

    def update(self, seconds: float) -> None:
        self._awake_for -= seconds
        self.app.arrow_held = self._repeater.held is not None
        if command := self._repeater.due(seconds, self.app.screen):
            self._wake()
            self.app.screen.on_command(command)
        self.app.devices.watcher = self.app.screen
        self.app.screen.age += seconds
        self.app.update(seconds)
        self.app.audio.update(seconds, self.app.screen.music)

    def draw(self) -> None:
        canvas = self.canvas
        screen = self.app.screen
        high_contrast = self.app.settings.accessibility.high_contrast
        canvas.theme = HIGH_CONTRAST if high_contrast else screen.theme
        error = self.app.store.error
        warning = f"{error}\nThe last good settings stay in force." if error else None
        with canvas.frame():
            with canvas.layer(shift=ZERO if self.app.calm else screen.slide):
                screen.draw(canvas)
            self._hint_bar.draw(
                canvas, self.hints(), screen.hints_centre, self._on_pad, self._pointer
            )
            self.app.notices.draw(
                canvas, warning, low=screen.notices_low, right=screen.notices_right
            )
            canvas.flush()
            screen.draw_in_front(canvas)

    def key_down(self, names: list[str], *, with_ctrl: bool = False) -> None:
        """Handle the press of one key. `names` are all that it stands for, its own name first."""
        self._wake(on_pad=False)
        if names != ["escape"]:  # on a touch screen, the web page's own button sends Esc
            self.app.devices.by_touch = False
        if take_key(self.app, names, with_ctrl=with_ctrl):
            return
        for name in names:
            self.app.devices.press(name)
        for name in names:
            if command := self._command_of(name):
                self._repeater.press(command, self.app.screen)
                self.app.screen.on_command(command)
                return

    def key_up(self, name: str) -> None:
        self.app.devices.release(name)
        self._repeater.release(self._command_of(name))

    def type_text(self, text: str) -> None:
        self._wake(on_pad=False)
        self.app.screen.on_text(text)

    def point(self, point: Vec2) -> None:
        """Handle a move of the pointer."""
        self._track(point)
        self.app.screen.on_point(point)

    def press(self, point: Vec2, *, main_button: bool = True) -> None:
        """Handle a click, which goes to the hint under the pointer or else to the screen."""
        self._track(point)
        screen = self.app.screen
        hint = self._hint_bar.at(point, self.hints())
        if not main_button:
            screen.on_other_press(point)
        elif hint and hint.action and not screen.hides_pointer:
            hint.action()
        else:
            screen.on_press(point)

    def release(self, point: Vec2) -> None:
        self._track(point)
        self.app.screen.on_release(point)

    def touch(self, fingers: list[Vec2]) -> bool:
        """Steer each paddle by the finger on its half of the court.

        Returns False if the top screen has no paddles. The host then treats a finger as a pointer.
        """
        self._wake(on_pad=False)
        self.app.devices.by_touch = True
        if not self.app.screen.steered_by_touch:
            return False
        self.app.devices.touches = {"left" if x < CENTRE.x else "right": y for x, y in fingers}
        return True

    def scroll(self, rows: int) -> None:
        """Handle a turn of the mouse's wheel. Down is positive."""
        self._wake(on_pad=False)
        self.app.screen.on_scroll(rows)

    def pointer_left(self) -> None:
        self._pointer = _NOWHERE
        self.app.screen.on_pointer_leave()

    def drop(self, path: Path) -> None:
        """Handle a file that was dropped on the window."""
        self._wake()
        self.app.screen.on_drop(path)

    def on_pad_button(self, button: str) -> None:
        """Do what the hint for this button says, or else give the button's menu command."""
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
        """Pause a match, and save what is under way, as the player has lost the controls."""
        self.forget_keys()
        self.app.screen.on_interrupt()
        self.app.checkpoint()

    def forget_keys(self) -> None:
        """Treat every key as released: none is reported for a key held as the focus goes."""
        self.app.devices.forget()
        self._repeater.held = None

    def _command_of(self, name: str) -> Command | None:
        """Return a key's menu command, if any. The left paddle's keys also move through menus."""
        controls = self.app.settings.controls
        bound: dict[str, Command] = {controls.left_up: "up", controls.left_down: "down"}
        return KEY_COMMANDS.get(name) or bound.get(name)

    def _track(self, point: Vec2) -> None:
        """Note that the pointer has been used, and where it is."""
        self._wake(on_pad=False)
        self._pointer = point

    def _wake(self, on_pad: bool | None = None) -> None:
        """Run at the full frame rate for a while, and note the input's device if it is known."""
        if on_pad is not None:
            self._on_pad = on_pad
        self._awake_for = _AWAKE_SECONDS
