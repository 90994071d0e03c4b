"""The game as a host sees it: events and time go in, and frames come out."""

from collections.abc import Callable
from pathlib import Path

from pong.content.palette import HIGH_CONTRAST
from pong.court import SIDES, Side
from pong.physics.vector import ZERO, Vec2
from pong.settings.store import SettingsStore
from pong.ui.app import App
from pong.ui.kit.audio import Speakers
from pong.ui.kit.boxes import Device, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import ARROWS, KEY_COMMANDS, PAD_COMMANDS, Command, Repeater
from pong.ui.kit.devices import Devices
from pong.ui.kit.ornament import Ornament
from pong.ui.kit.pads import Pads
from pong.ui.kit.page import SLIDE_SECONDS, Page
from pong.ui.kit.pointers import MOUSE, Pointers
from pong.ui.recovery import Recovery, guards_entry_points
from pong.ui.screens.title import TitleScreen
from pong.ui.shortcuts import take_key

_AWAKE_SECONDS = 0.5  # of full frame rate after any input


@guards_entry_points
class Shell:
    """Passes a host's events and time to the top screen, and draws each frame.

    Keys come by name. Places come in CSS pixels, from the window's top left corner.
    """

    def __init__(
        self, store: SettingsStore, canvas: Canvas, speakers: Speakers, close: Callable[[], None]
    ) -> None:
        self.canvas = canvas
        self.pads = Pads(self)
        self.app = App(store, Devices(self.pads), speakers, close)
        self.recovery = Recovery(self.app)
        self._repeater = Repeater()  # repeats a menu command while its key is held
        self._pointers = Pointers()
        self._ornament = Ornament()
        self._mouse = ZERO  # where it last was, in points
        self._awake_for = 0.0  # seconds of full frame rate that are left
        self.app.push(TitleScreen(self.app))

    @property
    def busy(self) -> bool:
        """Whether the game needs every frame. Otherwise a few a second will do."""
        screen = self.app.screen
        if screen.lists_content and self.app.listing.is_reading:
            return True
        return screen.animated or screen.age < SLIDE_SECONDS or self._awake_for > 0

    @property
    def screen(self) -> Page:
        """The top screen, laid out as things now stand."""
        app = self.app
        self.canvas.measure_window()
        self.canvas.text_scale = app.text_scale
        # A change to any of these may change what any screen shows, or where.
        surroundings = (
            self.canvas.viewport,
            app.devices.last_used,
            app.screen,
            app.notices.text,
            app.settings,
            app.store.error,
            app.records.shelf,
        )
        app.screen.lay_out(Ruler(self.canvas, app.devices.last_used), surroundings)
        return app.screen

    def note_frame(self, seconds: float) -> None:
        """Take the real time between two frames, so that a slow device can drop ornament."""
        if self.app.screen.animated:  # a still screen's frames are few on purpose
            self._ornament.note_frame(seconds)

    def update(self, seconds: float) -> None:
        self._awake_for -= seconds
        self.app.is_adjusting = self._repeater.held is not None or self._pointers.is_dragging
        if command := self._repeater.due(seconds, self.app.screen):
            self._awake_for = _AWAKE_SECONDS
            self._command(command)
        self._steer_by_thumbs()
        self.app.devices.watcher = self.app.screen
        self.app.screen.age += seconds
        self.app.update(seconds)
        self.app.audio.update(seconds, self.app.screen.music, silent=self.app.minimised)

    def draw(self) -> None:
        canvas = self.canvas
        screen = self.screen
        pressed = self._pointers.pressed_keys(screen)
        for control in screen.layout.controls:
            control.pressed = control.key in pressed
            control.focused = control is screen.focus and not self.app.devices.by_touch
        high_contrast = self.app.settings.accessibility.high_contrast
        canvas.theme = HIGH_CONTRAST if high_contrast else screen.theme
        canvas.has_ornament = self._ornament.is_shown
        with canvas.frame(), canvas.layer(shift=ZERO if self.app.calm else screen.slide):
            screen.draw(canvas)

    # Keys.

    def key_down(self, names: list[str], *, with_ctrl: bool = False) -> None:
        """Handle the press of one key. `names` are all that it stands for, its own name first."""
        self._use("keys")
        screen = self.screen
        if self._is_deaf() and self._is_key_of_play(names[0]):
            return
        if take_key(self.app, names, with_ctrl=with_ctrl):
            screen.refresh()
            return
        for name in names:
            self.app.devices.press(name)
        for name in names:
            if command := self._command_of(name):
                self._repeater.press(command, screen)
                self._command(command)
                return

    def key_up(self, name: str) -> None:
        self.app.devices.release(name)
        self._repeater.release(self._command_of(name))

    def type_text(self, text: str) -> None:
        self._use("keys")
        screen = self.screen
        screen.on_text(text)
        screen.refresh()

    # The mouse, and fingers.

    def pointer_down(self, pointer_id: int, place: Vec2) -> None:
        """Handle the press of the mouse's main button, or a finger's landing."""
        point = self._to_points(place)
        side: Side = "left" if point.x < self.canvas.viewport.whole.centre.x else "right"
        # It lands on the screen as that was seen, even if this is the first use of its device.
        self._pointers.down(self.screen, pointer_id, point, side)
        self._use("keys" if pointer_id == MOUSE else "touch")

    def pointer_moved(self, pointer_id: int, place: Vec2) -> None:
        """Handle a move of a finger, or of the mouse, whether or not its button is down."""
        point = self._to_points(place)
        self._awake_for = _AWAKE_SECONDS
        if pointer_id == MOUSE:
            self._mouse = point
            self._use("keys")
        if self._pointers.is_down(pointer_id):
            self.app.is_adjusting = True  # until the next frame shows whether it is a drag
            self._pointers.move(self.screen, pointer_id, point)
        if pointer_id == MOUSE and not self._pointers.holds_a_control(MOUSE):
            self.screen.on_point(point)

    def pointer_up(self, pointer_id: int, place: Vec2) -> None:
        self._awake_for = _AWAKE_SECONDS
        if self._pointers.up(self.screen, pointer_id, self._to_points(place)):
            self.app.audio.play("select")

    def pointer_cancelled(self, pointer_id: int) -> None:
        """Handle a finger that the system has taken for a gesture of its own."""
        self._pointers.cancel(pointer_id)

    def other_press(self, place: Vec2) -> None:
        """Handle the press of the right mouse button."""
        self._use("keys")
        self.screen.on_other_press(self._to_points(place))

    def scroll(self, distance: float) -> None:
        """Handle a turn of the mouse's wheel, by this many CSS pixels. Down is positive."""
        self._use("keys")
        self.screen.on_scroll(self._mouse, distance / self.canvas.viewport.zoom)

    def mouse_left(self) -> None:
        self.screen.on_pointer_leave()

    def drop(self, path: Path) -> None:
        """Handle a file that was dropped on the window."""
        self._awake_for = _AWAKE_SECONDS
        self.screen.on_drop(path)

    # Gamepads.

    def on_pad_button(self, button: str) -> None:
        """Do the screen's action for this button, or else give the button's menu command."""
        self._use("pad")
        screen = self.screen
        actions = [action.do for action in screen.actions() if action.pad == button and action.do]
        if actions:
            actions[0]()
            screen.refresh()
        elif button in PAD_COMMANDS:
            self._command(PAD_COMMANDS[button])

    def on_pad_direction(self, direction: Command | None) -> None:
        self._use("pad")
        self._repeater.held = None
        if direction and not self._is_deaf():
            self._repeater.press(direction, self.app.screen)
            self._command(direction)

    def on_pad_plugged(self, connected: bool) -> None:
        self.app.notices.show("Gamepad connected" if connected else "Gamepad unplugged")
        if not connected:
            if self.app.devices.last_used == "pad":
                self._use("keys")
            self.interrupt()

    # Interruptions.

    def interrupt(self) -> None:
        """Pause a match, and save what is under way, as the player has lost the controls."""
        self.forget_keys()
        self._pointers.cancel_all()
        self.app.screen.on_interrupt()
        self.app.checkpoint()

    def forget_keys(self) -> None:
        """Treat every key as released: none is reported for a key held as the focus goes."""
        self.app.devices.forget()
        self._repeater.held = None

    def _command(self, command: Command) -> None:
        screen = self.screen
        screen.on_command(command)
        if screen.focus:  # with none it is a game, where a key steers and changes no control
            screen.refresh()

    def _command_of(self, name: str) -> Command | None:
        """Return a key's menu command, if any. The left paddle's keys also move through menus."""
        controls = self.app.settings.controls
        bound: dict[str, Command] = {controls.left_up: "up", controls.left_down: "down"}
        return KEY_COMMANDS.get(name) or bound.get(name)

    def _is_deaf(self) -> bool:
        """Say whether the top screen has only just taken the place of play."""
        return self.app.screen.age < self.app.screen.deaf_seconds

    def _is_key_of_play(self, name: str) -> bool:
        return name in ARROWS or any(name in self.app.devices.keys_of(side) for side in SIDES)

    def _steer_by_thumbs(self) -> None:
        """Tell the players where on the court each thumb is."""
        thumbs = self._pointers.thumbs() if self.app.screen.steered_by_touch else {}
        touches = {side: self.screen.to_court(point).y for side, point in thumbs.items()}
        self.app.devices.touches = touches

    def _to_points(self, place: Vec2) -> Vec2:
        self.canvas.measure_window()
        return place / self.canvas.viewport.zoom

    def _use(self, device: Device) -> None:
        """Note the device that the player has just used, and run at the full rate for a while."""
        self.app.devices.last_used = device
        self._awake_for = _AWAKE_SECONDS
