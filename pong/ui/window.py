"""The real window: it passes events to the top screen, and paces the frames."""

import gc
from contextlib import ExitStack
from pathlib import Path

import arcade
import pyglet
from arcade import key

from pong.physics.vector import Vec2
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH
from pong.settings.store import SettingsStore
from pong.ui import platforms
from pong.ui.app import App
from pong.ui.assets import ASSETS
from pong.ui.drawing.canvas import Canvas
from pong.ui.drawing.letterbox import Letterbox
from pong.ui.drawing.theme import HIGH_CONTRAST, NIGHT
from pong.ui.input.commands import KEY_COMMANDS, PAD_COMMANDS, Command, Repeater
from pong.ui.input.devices import Devices
from pong.ui.input.gamepads import Gamepads
from pong.ui.input.keys import FIXED_KEYS, name_of
from pong.ui.menus.hints import HintBar
from pong.ui.screens.quit import quit_game

_IDLE_INTERVAL = 1 / 10
_AWAKE_SECONDS = 0.5  # of full frame rate after any input
_CTRL = key.MOD_CTRL | key.MOD_COMMAND
_NOWHERE = Vec2(-1, -1)


class Window(arcade.Window):
    # Arcade doesn't pass `file_drops` on to pyglet, which would set this to False.
    _file_drops = property(lambda _: True, lambda *_: None)

    def __init__(self, store: SettingsStore) -> None:
        self._platform = platforms.current()
        super().__init__(
            COURT_WIDTH, COURT_HEIGHT, "Pong", resizable=True, antialiasing=False, vsync=True
        )
        self.set_minimum_size(COURT_WIDTH // 2, COURT_HEIGHT // 2)
        self.set_icon(pyglet.image.load(str(ASSETS / "icons" / "window.png")))
        self._painter = Canvas(self)  # pyglet has a `canvas` of its own
        self.app = App(store, Devices(Gamepads(self)), close=arcade.exit)
        self._hints, self._repeater = HintBar(), Repeater()
        self._pointer, self._pointer_hidden = _NOWHERE, False
        self._outside: tuple[float, float] | None = None  # the pointer, once it has left
        self._on_pad = self._minimised = self._focus_lost = self._started = self._drawn = False
        self._awake_for, self.interval = 0.0, 0.0
        self._refresh_rate = _refresh_rate(self)

    def on_update(self, delta_time: float) -> None:
        if self._drawn and not self._started:
            self._start_devices()
        if self._focus_lost:
            self._interrupt()
        self._awake_for -= delta_time
        if command := self._repeater.due(delta_time, self.app.screen):
            self._wake()
            self.app.screen.on_command(command)
        self._follow_pointer()
        self.app.update(delta_time)
        if self._pointer_hidden != self.app.screen.hides_pointer:
            self._pointer_hidden = not self._pointer_hidden
            self.set_mouse_visible(not self._pointer_hidden)
        self._pace()

    def draw(self, dt: float) -> None:
        if not self._minimised:
            super().draw(dt)

    def on_draw(self) -> None:
        app, canvas, screen = self.app, self._painter, self.app.screen
        canvas.theme = HIGH_CONTRAST if app.settings.accessibility.high_contrast else NIGHT
        error = app.store.error
        standing = f"{error}\nThe last good settings stay in force." if error else None
        with canvas.frame():
            screen.draw(canvas)
            self._hints.draw(
                canvas, screen.hints(), screen.hints_centre, self._on_pad, self._pointer
            )
            app.notices.draw(canvas, standing, low=screen.notices_low)
            canvas.flush()
            screen.draw_in_front(canvas)
        self._drawn = True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._wake(on_pad=False)
        app, screen = self.app, self.app.screen
        if symbol == key.F11 or screen.on_key(symbol):
            return
        name = FIXED_KEYS.get(symbol) or name_of(symbol)
        actions = {hint.key: hint.action for hint in screen.hints()}
        with_ctrl = actions.get(f"ctrl+{name}") if modifiers & _CTRL else None
        if action := with_ctrl or actions.get(name):
            action()
            return
        app.devices.press(symbol)
        in_a_menu = bool(screen.menu.widgets) and symbol in KEY_COMMANDS
        if name == app.settings.controls.mute and not in_a_menu:
            app.toggle_mute()
        if command := self._command_of(symbol):
            self._repeater.press(command, screen)
            screen.on_command(command)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.app.devices.release(symbol)
        self._repeater.release(self._command_of(symbol))
        if symbol == key.F11:  # on the press, X11 would swallow the next F11
            self.set_fullscreen(not self.fullscreen)
            self._forget_keys()
            self._refresh_rate = _refresh_rate(self)

    def on_text(self, text: str) -> None:
        self._wake(on_pad=False)
        self.app.screen.on_text(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._outside = None
        self.app.screen.on_point(self._track(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        point, screen = self._track(x, y), self.app.screen
        hint = self._hints.at(point, screen.hints())
        if button != arcade.MOUSE_BUTTON_LEFT:
            screen.on_other_press(point)
        elif hint and hint.action and not screen.hides_pointer:
            hint.action()
        else:
            screen.on_press(point)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.app.screen.on_release(self._track(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._pointer, self._outside = _NOWHERE, (x, y)
        self.app.screen.on_pointer_leave()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._wake()
        if paths:
            getattr(self.app.screen, "on_drop", lambda _: None)(Path(paths[0]))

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
            self._interrupt()

    def on_deactivate(self) -> None:
        # Acted on at the next update: X11 also takes the focus and hands it straight back.
        self._focus_lost = True
        self._forget_keys()

    def on_activate(self) -> None:
        self._focus_lost = False

    def on_hide(self) -> None:
        self._minimised = True
        self._interrupt()

    def on_show(self) -> None:
        self._minimised = False

    def on_close(self) -> None:
        quit_game(self.app)

    def close(self) -> None:
        """Every way out of the program ends here, an error or Ctrl-C too."""
        with ExitStack() as steps:  # each is taken even if another fails, the last first
            steps.callback(super().close)
            if not self.closed and hasattr(self, "app"):
                for screen in self.app.screens:
                    steps.callback(getattr(screen, "on_close", lambda: None))

    def _follow_pointer(self) -> None:
        """No event tells of a pointer outside the window, so ask where it is."""
        screen = self.app.screen
        if self._outside and (screen.hides_pointer or getattr(screen, "follows_pointer", False)):
            place = self._platform.pointer(self)
            if place and place != self._outside:
                self._outside = place
                screen.on_point(Letterbox.fit(*self.get_size()).to_court(*place))

    def _command_of(self, symbol: int) -> Command | None:
        controls = self.app.settings.controls
        bound: dict[str, Command] = {controls.left_up: "up", controls.left_down: "down"}
        return KEY_COMMANDS.get(symbol) or bound.get(name_of(symbol))

    def _track(self, x: int, y: int) -> Vec2:
        self._wake(on_pad=False)
        self._pointer = Letterbox.fit(*self.get_size()).to_court(x, y)
        return self._pointer

    def _interrupt(self) -> None:
        self._focus_lost = False
        self._forget_keys()
        self.app.screen.on_interrupt()

    def _forget_keys(self) -> None:
        """No release is ever reported for a key that was down when the focus went."""
        self.app.devices.forget()
        self._repeater.held = None
        getattr(self, "pressed_keys", set()).clear()  # X11 would swallow that key's next press

    def _wake(self, on_pad: bool | None = None) -> None:
        self._on_pad = self._on_pad if on_pad is None else on_pad
        self._awake_for = _AWAKE_SECONDS
        self._pace()

    def _pace(self) -> None:
        """A little faster than the display: vsync then sets the pace, and without it we sleep."""
        busy = not self._minimised and (self.app.screen.animated or self._awake_for > 0)
        interval = 1 / (1.25 * self._refresh_rate) if busy else _IDLE_INTERVAL
        if interval != self.interval:
            self.interval = interval
            self.set_update_rate(interval)
            self.set_draw_rate(interval)

    def _start_devices(self) -> None:
        """Slow things wait until the first frame is up."""
        self._started = True
        self.app.audio.start()
        self.app.devices.gamepads.start()
        gc.freeze()  # spares the collector from ever walking the libraries again in mid-rally


def _refresh_rate(window: arcade.Window) -> float:
    rate: float = getattr(window.screen.get_mode(), "rate", None) or 0
    return rate if 60 <= rate <= 500 else 60
