"""The real window: it passes events to the top screen, and paces the frames."""

import gc
from contextlib import ExitStack
from pathlib import Path

import arcade
import pyglet
from arcade import key

from pong.content.palette import HIGH_CONTRAST, NIGHT
from pong.physics.vector import Vec2
from pong.settings.store import SettingsStore
from pong.storage.files import ASSETS
from pong.ui.app import App
from pong.ui.host.gamepads import Gamepads
from pong.ui.host.keyboard import Keyboard
from pong.ui.host.placement import SMALLEST, Placement
from pong.ui.host.platforms import PLATFORM, Key
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import KEY_COMMANDS, PAD_COMMANDS, Command, Repeater
from pong.ui.kit.devices import Devices
from pong.ui.kit.hints import Hint, HintBar
from pong.ui.kit.keys import name_of
from pong.ui.kit.letterbox import Letterbox
from pong.ui.screens.screen import quit_game
from pong.ui.shortcuts import hints_of, take_key

_IDLE_INTERVAL = 1 / 10
_AWAKE_SECONDS = 0.5  # of full frame rate after any input
_ADAPT_SECONDS = 0.5
_CTRL = key.MOD_CTRL | key.MOD_COMMAND
_NOWHERE = Vec2(-1, -1)


class Window(arcade.Window):
    # Arcade doesn't pass `file_drops` on to pyglet, which would set this to False.
    _file_drops = property(lambda _: True, lambda *_: None)

    def __init__(self, store: SettingsStore, placement: Placement) -> None:
        size = max(placement.width, SMALLEST[0]), max(placement.height, SMALLEST[1])
        super().__init__(*size, "Pong", resizable=True, antialiasing=False, vsync=True)
        PLATFORM.attach(self)
        self.set_minimum_size(*SMALLEST)
        self._keyboard, self._adapt_in = Keyboard(), 0.0
        self._painter = Canvas(self)  # pyglet has a `canvas` of its own
        self.app = App(store, Devices(Gamepads(self)), close=arcade.exit)
        self._hint_bar, self._repeater = HintBar(), Repeater()
        self._pointer, self._pointer_hidden = _NOWHERE, False
        self._outside: tuple[float, float] | None = None  # the pointer, once it has left
        self._on_pad = self._minimised = self._focus_lost = self._started = self._drawn = False
        self._awake_for, self.interval = 0.0, 0.0
        self._refresh_rate = _refresh_rate(self)
        self._windowed = size
        self._adapt_keyboard()
        if placement.full_screen:
            self.switch_full_screen()

    @property
    def placement(self) -> Placement:
        width, height = self._windowed if self.fullscreen else self.get_size()
        return Placement(width=max(width, 1), height=max(height, 1), full_screen=self.fullscreen)

    def switch_full_screen(self) -> None:
        if not self.fullscreen:
            # pyglet comes back to the size that was last asked for, not the one the user gave it.
            self._windowed = self._requested_width, self._requested_height = self.get_size()
        self.set_fullscreen(not self.fullscreen)
        self._decorate()
        self._forget_keys()
        self._refresh_rate = _refresh_rate(self)

    def on_update(self, delta_time: float) -> None:
        if self._drawn and not self._started:
            self._start_devices()
        if self._focus_lost:
            self._interrupt()
        self._awake_for -= delta_time
        self._adapt_in -= delta_time
        if self._adapt_in <= 0:  # no event tells of a new layout
            self._adapt_keyboard()
        if command := self._repeater.due(delta_time, self.app.screen):
            self._wake()
            self.app.screen.on_command(command)
        self._follow_pointer()
        self.app.devices.watcher = self.app.screen
        self.app.update(delta_time)
        if self._pointer_hidden != self.app.screen.hides_pointer:
            self._pointer_hidden = not self._pointer_hidden
            self.set_mouse_visible(not self._pointer_hidden)
        self._pace()

    def draw(self, dt: float) -> None:
        if not self._minimised:
            super().draw(dt)

    def flip(self) -> None:
        super().flip()
        PLATFORM.after_flip(self)

    def on_draw(self) -> None:
        # Arcade misses a change of scale, and rounds down at a fractional one.
        width, height = ((side + 0.5) / self.scale for side in self.get_framebuffer_size())
        self.viewport = (0, 0, width, height)
        app, canvas, screen = self.app, self._painter, self.app.screen
        canvas.theme = HIGH_CONTRAST if app.settings.accessibility.high_contrast else NIGHT
        error = app.store.error
        standing = f"{error}\nThe last good settings stay in force." if error else None
        with canvas.frame():
            screen.draw(canvas)
            self._hint_bar.draw(
                canvas, self.hints(), screen.hints_centre, self._on_pad, self._pointer
            )
            app.notices.draw(canvas, standing, low=screen.notices_low, right=screen.notices_right)
            canvas.flush()
            screen.draw_in_front(canvas)
        self._drawn = True

    def on_key_press(self, pressed: Key | int, modifiers: int) -> None:
        self._wake(on_pad=False)
        self._adapt_keyboard()
        symbols = self._keyboard.press(pressed)
        if modifiers & key.MOD_ALT and symbols[0] in (key.ENTER, key.NUM_ENTER):
            symbols[:] = [key.F11]  # which is what its release will then be
        if key.F11 in symbols or take_key(self.app, symbols, with_ctrl=bool(modifiers & _CTRL)):
            return
        for symbol in symbols:
            self.app.devices.press(symbol)
        if command := next(filter(None, map(self._command_of, symbols)), None):
            self._repeater.press(command, self.app.screen)
            self.app.screen.on_command(command)

    def on_key_release(self, released: Key | int, modifiers: int) -> None:
        for symbol in self._keyboard.release(released):
            self.app.devices.release(symbol)
            self._repeater.release(self._command_of(symbol))
            if symbol == key.F11:  # on the press, X11 would swallow the next F11
                self.switch_full_screen()
            elif symbol in (key.LCOMMAND, key.RCOMMAND):  # macOS reports no release under Cmd
                self._forget_keys()

    def on_text(self, text: str) -> None:
        self._wake(on_pad=False)
        self.app.screen.on_text(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._outside = None
        self.app.screen.on_point(self._track(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        point, screen = self._track(x, y), self.app.screen
        hint = self._hint_bar.at(point, self.hints())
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
            self.app.screen.on_drop(Path(paths[0]))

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
                    steps.callback(screen.on_close)

    def hints(self) -> list[Hint]:
        """Those in sight."""
        return hints_of(self.app) if self.app.screen.shows_hints else []

    def _adapt_keyboard(self) -> None:
        self._adapt_in = _ADAPT_SECONDS
        self._keyboard.adapt(self.app.settings.controls, PLATFORM.layout(self))

    def _decorate(self) -> None:
        """X11 makes a new window for each switch of full screen."""
        if not self.fullscreen:
            self.set_minimum_size(*SMALLEST)
        self.set_icon(pyglet.image.load(str(ASSETS / "icons" / "window.png")))

    def _follow_pointer(self) -> None:
        """No event tells of a pointer outside the window, so ask where it is."""
        place, screen = self._outside and PLATFORM.pointer(self), self.app.screen
        if place and place != self._outside:
            self._outside = place
            if screen.hides_pointer or screen.follows_pointer:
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
        self._keyboard.forget()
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
        self._decorate()
        self.app.audio.start()
        self.app.devices.gamepads.start()
        gc.freeze()  # spares the collector from ever walking the libraries again in mid-rally


def _refresh_rate(window: arcade.Window) -> float:
    rate: float = getattr(window.screen.get_mode(), "rate", None) or 0
    return rate if 60 <= rate <= 500 else 60
