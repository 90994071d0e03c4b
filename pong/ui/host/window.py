"""The real window: it passes events to the shell, and paces the frames."""

import gc
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import arcade
import pyglet
from arcade import key

from pong.physics.vector import Vec2
from pong.settings.store import SettingsStore
from pong.storage.files import ASSETS, prepare_locks
from pong.ui.app import App
from pong.ui.host.gamepads import Gamepads
from pong.ui.host.gpu import GlSurface
from pong.ui.host.keyboard import Keyboard, name_of
from pong.ui.host.placement import SMALLEST, Placement
from pong.ui.host.platforms import PLATFORM, Key
from pong.ui.host.speakers import ArcadeSpeakers
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.pointers import MOUSE
from pong.ui.screens.title import quit_game
from pong.ui.shell import Shell

_IDLE_INTERVAL = 1 / 10  # seconds between two frames of a still screen
_OVER_REFRESH = 1.25  # frames asked for, for each one that the display shows
_ADAPT_SECONDS = 0.5  # between two looks at the keyboard's layout
_WHEEL_STEP = 60  # CSS px, for one click of the mouse's wheel
_CTRL = key.MOD_CTRL | key.MOD_COMMAND


class Window(arcade.Window):
    """The desktop's window. Arcade calls its `on_...` methods, and they tell the shell."""

    # Arcade doesn't pass `file_drops` on to pyglet, which would set this to False.
    _file_drops = property(lambda _: True, lambda *_: None)

    def __init__(self, store: SettingsStore, placement: Placement) -> None:
        least_width, least_height = SMALLEST
        width = max(placement.width, least_width)
        height = max(placement.height, least_height)
        super().__init__(width, height, "Pong", resizable=True, antialiasing=False, vsync=True)
        PLATFORM.attach(self)
        self.set_minimum_size(*SMALLEST)
        self._keyboard = Keyboard()
        self._adapt_in = 0.0  # seconds until the next look at the keyboard's layout
        self.shell = Shell(store, Canvas(GlSurface(self)), ArcadeSpeakers(), close=arcade.exit)
        self.app.copy_text = self.set_clipboard_text
        self.gamepads = Gamepads(self.shell.pads)
        self._pointer_hidden = False
        self._outside: tuple[float, float] | None = None  # the pointer, once it has left
        self._minimised = False
        self._focus_lost = False  # and the game has yet to be told
        self._drawn = False  # whether the first frame is up
        self._devices_started = False
        self._refresh_rate = _refresh_rate(self)
        self._frame_seconds = 0.0  # between the last two updates
        self.interval = 0.0  # seconds between frames, as last asked for
        self._windowed = (width, height)  # the size to come back to from full screen
        self._adapt_keyboard()
        if placement.full_screen:
            self.switch_full_screen()

    @property
    def app(self) -> App:
        return self.shell.app

    @property
    def placement(self) -> Placement:
        """The size to remember for the next run, and whether the window fills the screen."""
        width, height = self._windowed if self.fullscreen else self.get_size()
        return Placement(width=max(width, 1), height=max(height, 1), full_screen=self.fullscreen)

    def switch_full_screen(self) -> None:
        if not self.fullscreen:
            self._windowed = self.get_size()
            # pyglet comes back to the size that was last asked for, not the one the user gave it.
            self._requested_width, self._requested_height = self._windowed
        self.set_fullscreen(not self.fullscreen)
        self._decorate()
        self._forget_keys()
        self._refresh_rate = _refresh_rate(self)

    def on_update(self, delta_time: float) -> None:
        """Catch up with the devices and the focus, then move the game on by one frame."""
        if self._drawn and not self._devices_started:
            self._start_devices()
        if self._focus_lost:
            self._interrupt()
        self._adapt_in -= delta_time
        if self._adapt_in <= 0:  # no event tells of a new layout
            self._adapt_keyboard()
        self.app.minimised = self._minimised
        self._follow_pointer()
        self._frame_seconds = delta_time
        self.shell.update(delta_time)
        if self._pointer_hidden != self.app.screen.hides_pointer:
            self._pointer_hidden = not self._pointer_hidden
            self.set_mouse_visible(not self._pointer_hidden)
        self._pace()

    def draw(self, dt: float) -> None:
        if not self._minimised:
            self.shell.note_frame(self._frame_seconds)  # arcade's `dt` has some of earlier frames
            super().draw(dt)

    def flip(self) -> None:
        super().flip()
        PLATFORM.after_flip(self)

    def on_draw(self) -> None:
        # Arcade misses a change of scale, and rounds down at a fractional one.
        width, height = ((side + 0.5) / self.scale for side in self.get_framebuffer_size())
        self.viewport = (0, 0, width, height)
        self.shell.draw()
        self._drawn = True

    def dispatch_event(self, *event: Any) -> None:
        super().dispatch_event(*event)
        is_built = hasattr(self, "interval")  # pyglet sends events while `__init__` still runs
        if is_built and not self.closed:
            self._pace()  # any input wakes a still screen at once

    def on_key_press(self, pressed: Key | int, modifiers: int) -> None:
        """Tell the shell every name that a pressed key goes by. F11 acts only on its release."""
        self._adapt_keyboard()
        symbols = self._keyboard.press(pressed)
        if modifiers & key.MOD_ALT and symbols[0] in (key.ENTER, key.NUM_ENTER):
            # Alt+Enter is F11. The keyboard keeps this same list, so its release is F11 too.
            symbols[:] = [key.F11]
        if key.F11 not in symbols:
            names = [name_of(symbol) for symbol in symbols]
            self.shell.key_down(names, with_ctrl=bool(modifiers & _CTRL))

    def on_key_release(self, released: Key | int, modifiers: int) -> None:
        """Tell the shell of a released key, and switch full screen if it is F11."""
        for symbol in self._keyboard.release(released):
            self.shell.key_up(name_of(symbol))
            if symbol == key.F11:  # on the press, X11 would swallow the next F11
                self.switch_full_screen()
            elif symbol in (key.LCOMMAND, key.RCOMMAND):  # macOS reports no release under Cmd
                self._forget_keys()

    def on_text(self, text: str) -> None:
        self.shell.type_text(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._outside = None
        self.shell.pointer_moved(MOUSE, self._place(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.shell.pointer_down(MOUSE, self._place(x, y))
        else:
            self.shell.other_press(self._place(x, y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.shell.pointer_up(MOUSE, self._place(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self.shell.scroll(-scroll_y * _WHEEL_STEP)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._outside = (x, y)
        self.shell.mouse_left()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.shell.drop(Path(paths[0]))

    def on_deactivate(self) -> None:
        # Acted on at the next update: X11 also takes the focus and hands it straight back.
        self._focus_lost = True
        self.app.focused = False
        self._forget_keys()

    def on_activate(self) -> None:
        self._focus_lost = False
        self.app.focused = True

    def on_hide(self) -> None:
        self._minimised = True
        self._interrupt()

    def on_show(self) -> None:
        self._minimised = False

    def on_close(self) -> None:
        quit_game(self.app)

    def close(self) -> None:
        """Close every screen, save, and close the window. An error or Ctrl-C ends here too."""
        with ExitStack() as steps:  # each is taken even if another fails, the last first
            steps.callback(super().close)
            if not self.closed and hasattr(self, "shell"):
                for screen in self.app.screens:
                    steps.callback(screen.on_close)
                steps.callback(self.app.checkpoint)

    def _adapt_keyboard(self) -> None:
        """Tell the keyboard the present bindings and layout."""
        self._adapt_in = _ADAPT_SECONDS
        self._keyboard.adapt(self.app.settings.controls, PLATFORM.layout(self))

    def _decorate(self) -> None:
        """Set the icon and the least size, which X11 loses at each switch of full screen."""
        if not self.fullscreen:
            self.set_minimum_size(*SMALLEST)
        self.set_icon(pyglet.image.load(str(ASSETS / "icons" / "window.png")))

    def _follow_pointer(self) -> None:
        """Ask where the pointer is while it is outside the window, as no event tells of that."""
        if self._outside is None:
            return
        place = PLATFORM.pointer(self)
        if place and place != self._outside:
            self._outside = place
            screen = self.app.screen
            if screen.hides_pointer or screen.follows_pointer:
                self.shell.pointer_moved(MOUSE, self._place(*place))

    def _place(self, x: float, y: float) -> Vec2:
        """Turn pyglet's place, whose y runs up, into the shell's, in CSS px with y down."""
        width, height = self.get_size()
        pixels_wide, _ = self.get_framebuffer_size()
        css_px_per_unit: float = pixels_wide / max(width, 1) / self.scale
        return Vec2(x, height - y) * css_px_per_unit

    def _interrupt(self) -> None:
        """Tell the game that the player has gone to another window, so that it can pause."""
        self._focus_lost = False
        self._forget_keys()
        self.shell.interrupt()

    def _forget_keys(self) -> None:
        """Treat every key as released, for when its real release may never be reported."""
        self.shell.forget_keys()
        self._keyboard.forget()
        getattr(self, "pressed_keys", set()).clear()  # X11 would swallow that key's next press

    def _pace(self) -> None:
        """Ask for frames a little faster than the display shows them, or for few if all is still.

        Vsync then sets the pace, and without vsync the program sleeps between frames.
        """
        busy = not self._minimised and self.shell.busy
        interval = 1 / (_OVER_REFRESH * self._refresh_rate) if busy else _IDLE_INTERVAL
        if interval != self.interval:
            self.interval = interval
            self.set_update_rate(interval)
            self.set_draw_rate(interval)

    def _start_devices(self) -> None:
        """Start the icon, sound and gamepads. They are slow, so they wait for the first frame."""
        self._devices_started = True
        self._decorate()
        self.app.audio.start()
        self.gamepads.start()
        prepare_locks()
        gc.freeze()  # spares the collector from ever walking the libraries again in mid-rally


def _refresh_rate(window: arcade.Window) -> float:
    """Return the display's frames a second, or 60 if it gives no likely figure."""
    rate: float = getattr(window.screen.get_mode(), "rate", None) or 0
    return rate if 60 <= rate <= 500 else 60
