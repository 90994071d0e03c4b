"""The window's size and full screen, remembered from one run to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH
from pong.storage.files import data_folder, read_at_most, write_atomically

SMALLEST = COURT_WIDTH // 2, COURT_HEIGHT // 2
_LARGEST_FILE = 1024
_FIRST_SHARE = 0.85  # of the desktop, which leaves room for a title bar and a task bar


class Placement(BaseModel):
    """Nothing here is worth a message: a file that can't be read or written is passed over."""

    width: int = Field(default=COURT_WIDTH, ge=1, le=100_000)
    height: int = Field(default=COURT_HEIGHT, ge=1, le=100_000)
    full_screen: bool = False

    @classmethod
    def remembered(cls, desktop: tuple[float, float]) -> Self:
        """As it was left; or, if that no longer fits the desktop, as on a first run."""
        placement = cls()
        with suppress(OSError, ValidationError):
            placement = cls.model_validate_json(read_at_most(_file(), _LARGEST_FILE))
            if placement.width <= desktop[0] and placement.height <= desktop[1]:
                return placement
        room = _FIRST_SHARE * min(desktop[0] / COURT_WIDTH, desktop[1] / COURT_HEIGHT)
        width, height = (round(side * min(room, 1)) for side in (COURT_WIDTH, COURT_HEIGHT))
        return cls(width=width, height=height, full_screen=placement.full_screen)

    def save(self) -> None:
        with suppress(OSError):
            write_atomically(_file(), self.model_dump_json() + "\n", limit=_LARGEST_FILE)


def _file() -> Path:
    return data_folder() / "window.json"
