"""What the shell asks of whatever it shows. It knows nothing of the game."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from pong.content.palette import NIGHT, Theme
from pong.physics.vector import Vec2
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command, Direction
from pong.ui.kit.controls import Control
from pong.ui.kit.layout import Layout

SLIDE_SECONDS = 0.16
_SLIDE_POINTS = 36
_KEY_SCROLL = 2 * style.ROW_HEIGHT  # points, for one press of an arrow


class Pointer(NamedTuple):
    """A finger, or the mouse with its button down. Its places are in the window's points."""

    id: int
    point: Vec2
    start: Vec2  # where it went down
    is_finger: bool


class Page:
    """One screen. It says what it has in `build`, and the kit lays that out.

    It is built again after every press, and whenever its `state` or the window changes.
    """

    lists_content = False  # whether the config folder is followed while it is on top
    steered_by_touch = False  # whether a finger moves the paddle on its half
    follows_pointer = False  # whether `on_point` goes on outside the window
    deaf_seconds = 0.0  # after it opens, in which late presses of play's keys are ignored
    delays: Mapping[str, str] = {}  # by key, when each setting applies that doesn't at once here

    def __init__(self) -> None:
        self.age = 0.0  # seconds since it came to the top
        self.layout = Layout(Box())
        self._built_for: object = None  # all that the layout depends on, as it then was
        self._wanted_focus: object = None

    # What a screen says about itself.

    def build(self) -> Box:
        """Return all that is on the screen."""
        raise NotImplementedError

    def state(self) -> object:
        """Return whatever `build` shows that can change with no press, such as a rival's name."""
        return None

    def actions(self) -> list[Action]:
        return []

    @property
    def theme(self) -> Theme:
        return NIGHT

    @property
    def music(self) -> dict[str, float]:
        """How loud each layer should be."""
        return {"menu": 1.0}

    @property
    def slide(self) -> Vec2:
        """How far all of it is from its place, as it comes in."""
        share_left = max(0.0, 1 - self.age / SLIDE_SECONDS)
        return Vec2(_SLIDE_POINTS * share_left**2, 0)

    @property
    def animated(self) -> bool:
        """Whether it moves by itself. A still page is drawn only a few times a second."""
        return False

    @property
    def hides_pointer(self) -> bool:
        return False

    def followed_files(self) -> list[tuple[Path, Callable[[], object]]]:
        """List the user's files that it plays by, each with what reloads it."""
        return []

    def to_court(self, point: Vec2) -> Vec2:
        """Return where on its court a point of the window is, if it is `steered_by_touch`."""
        raise NotImplementedError

    # Laying out and drawing.

    @property
    def focus(self) -> Control | None:
        return self.layout.focus

    def refresh(self) -> None:
        """Have the screen built again before it is next shown."""
        self._built_for = None

    def focus_on(self, key: object) -> None:
        """Move the focus to the control with this key, once the screen has been built again."""
        self._wanted_focus = key
        self.refresh()

    def lay_out(self, ruler: Ruler, surroundings: object) -> None:
        """Build the screen and place its boxes, unless nothing has changed since the last time."""
        needs = (surroundings, self.state(), self.focus and self.focus.key)
        if needs == self._built_for:
            return
        # What is built may tell of the control that has the focus, which is known only afterwards.
        for _ in range(2):
            focus_before = self.focus and self.focus.key
            self._build_and_place(ruler)
            if (self.focus and self.focus.key) == focus_before:
                break
        self._built_for = (surroundings, self.state(), self.focus and self.focus.key)

    def _build_and_place(self, ruler: Ruler) -> None:
        root = self.build()
        root.place(ruler, ruler.canvas.viewport.safe)
        old = self.layout
        self.layout = Layout(root)
        self.layout.carry_on_from(old)
        if wanted := self.layout.control_with(self._wanted_focus):
            self.layout.set_focus(wanted)
        self._wanted_focus = None

    def control_at(self, point: Vec2) -> Control | None:
        return self.layout.control_at(point)

    def draw(self, canvas: Canvas) -> None:
        """Draw the screen's boxes. A screen may add what lies behind them, such as a backdrop."""
        for box in self.layout.drawn:
            box.draw(canvas)

    def update(self, seconds: float) -> None:
        """Move on by one frame."""

    def update_beneath(self, seconds: float) -> None:
        """Move on by one frame while another page lies over this one."""

    # Input.

    def obey(self, command: Command) -> bool:
        """Move the focus or work its control, and return whether there was any to work."""
        if command == "back" or command == "pause":
            return False
        if command == "confirm":
            if self.focus:
                self.focus.activate()
            return self.focus is not None
        return self._obey_arrow(command)

    def _obey_arrow(self, direction: Direction) -> bool:
        way = 1 if direction in ("down", "right") else -1
        is_sideways = direction in ("left", "right")
        if not is_sideways and self.layout.scroll_words(way * _KEY_SCROLL):
            return True
        if self.focus is None:
            return False
        if is_sideways and self.focus.adjusts:
            self.focus.adjust(way)
        elif neighbour := self.layout.neighbour(self.focus, direction):
            self.layout.set_focus(neighbour)
            if neighbour.on_focus:
                neighbour.on_focus()
        return True

    def on_command(self, command: Command) -> None:
        """Answer an arrow, Enter or Esc, or the same from a gamepad."""
        self.obey(command)

    def on_key(self, key: str) -> bool:
        """Take a key before anything else can, by returning True."""
        is_letter = len(key) == 1 or key.startswith(("key_", "scan_"))
        return is_letter and self.focus is not None and self.focus.takes_text

    def on_text(self, text: str) -> None:
        """Take characters that were typed."""
        if text.strip() and self.focus and self.focus.takes_text:
            self.focus.type_text(text)

    def on_point(self, point: Vec2) -> None:
        """Follow the mouse as it moves. The focus goes to the control under it."""
        control = self.control_at(point)
        if control and control.takes_focus:
            self.layout.set_focus(control, scroll=False)

    def on_press(self, pointer: Pointer) -> None:
        """Answer a pointer that has gone down where there is no control."""

    def on_drag(self, pointer: Pointer) -> None:
        """Follow that pointer as it moves."""

    def on_release(self, pointer: Pointer) -> None:
        """Answer that pointer's lifting."""

    def on_cancel(self, pointer: Pointer) -> None:
        """Forget that pointer, which was taken away without lifting."""

    def on_other_press(self, point: Vec2) -> None:
        """Answer the right mouse button."""

    def on_scroll(self, point: Vec2, distance: float) -> None:
        """Answer the mouse's wheel, by scrolling what is under the mouse. Down is positive."""
        if column := self.layout.scrolling_column_at(point):
            column.scroll_to(column.scroll + distance)
        else:
            self.layout.scroll_words(distance)

    def on_pointer_leave(self) -> None:
        """Answer the mouse's leaving the window."""

    def on_drop(self, path: Path) -> None:
        """Take a file that was dropped on the window."""

    # News.

    def on_saved_elsewhere(self) -> None:
        """Another copy of the game has changed the records or the choices."""

    def checkpoint(self) -> None:
        """Save what is under way on it. Any interruption calls this, so it may come many times."""

    def on_close(self) -> None:
        """Tidy up, as it has left the stack or the program is ending."""

    def on_interrupt(self) -> None:
        """Answer the player's losing the controls: the focus has gone, or a gamepad has."""

    def on_settings(self) -> None:
        """Take up the settings, which have just changed."""

    def on_content(self) -> None:
        """Take up the lists of content, as a file has come, gone or changed."""
