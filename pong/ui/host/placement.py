"""The window's size and full screen, remembered from one run to the next."""

from pydantic import Field

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.storage.remembered import Remembered

SMALLEST = COURT_WIDTH // 2, COURT_HEIGHT // 2
_FIRST_SHARE = 0.85  # of the desktop, which leaves room for a title bar and a task bar


class Placement(Remembered):
    """The size of the window, and whether it fills the screen."""

    file_name = "window.json"

    width: int = Field(default=COURT_WIDTH, ge=1, le=100_000)
    height: int = Field(default=COURT_HEIGHT, ge=1, le=100_000)
    full_screen: bool = False

    def fitted(self, desktop: tuple[float, float]) -> "Placement":
        """Return this placement if it was saved and still fits, or else one to suit the desktop."""
        desktop_width, desktop_height = desktop
        was_saved = "width" in self.model_fields_set
        if was_saved and self.width <= desktop_width and self.height <= desktop_height:
            return self
        room = _FIRST_SHARE * min(desktop_width / COURT_WIDTH, desktop_height / COURT_HEIGHT)
        scale = min(room, 1)
        return Placement(
            width=round(COURT_WIDTH * scale),
            height=round(COURT_HEIGHT * scale),
            full_screen=self.full_screen,
        )
