"""What the window asks of whatever it shows. It knows nothing of the game."""

from collections.abc import Callable
from pathlib import Path

from pong.content.palette import NIGHT, Theme
from pong.court import CENTRE, COURT_WIDTH
from pong.physics.vector import Vec2
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu

SLIDE_SECONDS = 0.16


class Page:
    """The window hands input to the top page of its stack, in court coordinates."""

    hints_centre = CENTRE.x
    lists_content = False  # whether the config folder is followed while it is on top
    steered_by_touch = False  # whether a finger moves the paddle on its half
    notices_low = False  # where the top of the screen has something that must stay in sight
    notices_right: float = COURT_WIDTH  # they keep to the left of this, if they can

    def __init__(self) -> None:
        self.menu = Menu()
        self.age = 0.0  # seconds since it came to the top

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
        return Vec2(48 * max(0.0, 1 - self.age / SLIDE_SECONDS) ** 2, 0)

    @property
    def animated(self) -> bool:
        """Whether it moves by itself. A still page is drawn only a few times a second."""
        return False

    @property
    def hides_pointer(self) -> bool:
        return False

    @property
    def follows_pointer(self) -> bool:
        """Whether `on_point` goes on outside the window, as it does while the pointer is hidden."""
        return False

    @property
    def shows_hints(self) -> bool:
        """Hints that are out of sight still work as keys."""
        return True

    def hints(self) -> list[Hint]:
        return []

    def followed_files(self) -> list[tuple[Path, Callable[[], object]]]:
        """The user's files that it plays by, each with what reloads it."""
        return []

    def update(self, seconds: float) -> None:
        pass

    def update_beneath(self, seconds: float) -> None:
        """In place of `update`, while another page lies over this one."""

    def draw(self, canvas: Canvas) -> None:
        self.menu.draw(canvas)

    def draw_in_front(self, canvas: Canvas) -> None:
        """Draw what no hint or notice may hide."""

    def draw_as_backdrop(self, canvas: Canvas) -> None:
        """The whole picture, for a page that lies over this one."""
        self.draw(canvas)
        canvas.flush()
        self.draw_in_front(canvas)

    def on_key(self, key: str) -> bool:
        """Take a key before anything else can, by returning True."""
        return False

    def on_text(self, text: str) -> None:
        """Characters were typed."""

    def on_command(self, command: Command) -> None:
        pass

    def on_point(self, point: Vec2) -> None:
        self.menu.point(point)

    def on_press(self, point: Vec2) -> None:
        pass

    def on_other_press(self, point: Vec2) -> None:
        """The right mouse button."""

    def on_release(self, point: Vec2) -> None:
        self.menu.release()

    def on_scroll(self, rows: int) -> None:
        menu = self.menu
        if 0 <= menu.focus + rows < len(menu.widgets):
            menu.obey("down" if rows > 0 else "up")

    def on_pointer_leave(self) -> None:
        pass

    def on_drop(self, path: Path) -> None:
        """A file was dropped on the window."""

    def on_saved_elsewhere(self) -> None:
        """Another copy of the game has changed the records or the choices."""

    def checkpoint(self) -> None:
        """Save what is under way on it. Any interruption calls this, so it may come many times."""

    def on_close(self) -> None:
        """It has left the stack, or the program is ending."""

    def on_interrupt(self) -> None:
        """The player's hands are off: the window lost focus, or a gamepad was unplugged."""
        self.menu.release()

    def on_settings(self) -> None:
        """The settings have changed."""

    def on_content(self) -> None:
        """A content file has come, gone or changed."""

    def when_applied(self, key: str) -> str:
        """When a changed setting takes effect on this page, if not at once."""
        return ""
