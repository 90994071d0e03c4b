"""The window's size and full screen, remembered from one run to the next."""

from collections.abc import Callable

from pydantic import Field

from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.storage.files import data_folder
from pong.storage.stored import Stored, StoredFile

SMALLEST = 667, 375  # a small phone's screen, which every layout fits
_FIRST_SHARE = 0.85  # of the desktop, which leaves room for a title bar and a task bar


class Placement(Stored):
    """The size of the window, and whether it fills the screen."""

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


def placement_file(warn: Callable[[str], object]) -> StoredFile[Placement]:
    return StoredFile(data_folder() / "window.json", Placement, warn)


class PlacementSaver:
    """Saves a window's placement when it has changed, so one left alone undoes no other's."""

    def __init__(self, file: StoredFile[Placement], opened_as: Placement) -> None:
        self._file = file
        self._last = opened_as

    def note(self, placement: Placement) -> None:
        """Save the placement, if it is not the last that was noted."""

        def place(saved: Placement) -> None:
            saved.width = placement.width
            saved.height = placement.height
            saved.full_screen = placement.full_screen

        if placement == self._last:
            self._file.retry()
        else:
            self._last = placement
            self._file.change(place)
