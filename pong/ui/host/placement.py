"""The window's size and full screen, remembered from one run to the next."""

from pydantic import Field

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.storage.remembered import Remembered

SMALLEST = COURT_WIDTH // 2, COURT_HEIGHT // 2
_FIRST_SHARE = 0.85  # of the desktop, which leaves room for a title bar and a task bar


class Placement(Remembered):
    file_name = "window.json"

    width: int = Field(default=COURT_WIDTH, ge=1, le=100_000)
    height: int = Field(default=COURT_HEIGHT, ge=1, le=100_000)
    full_screen: bool = False

    def fitted(self, desktop: tuple[float, float]) -> "Placement":
        """As it was left; or, on a first run or if that no longer fits, to suit the desktop."""
        if (
            "width" in self.model_fields_set
            and self.width <= desktop[0]
            and self.height <= desktop[1]
        ):
            return self
        room = _FIRST_SHARE * min(desktop[0] / COURT_WIDTH, desktop[1] / COURT_HEIGHT)
        width, height = (round(side * min(room, 1)) for side in (COURT_WIDTH, COURT_HEIGHT))
        return Placement(width=width, height=height, full_screen=self.full_screen)
