"""Small things that are remembered from one run to the next, such as the window's size."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, Self

from pydantic import BaseModel

from pong.storage.files import data_folder, read_stored, write_atomically

_LARGEST_FILE = 16 * 1024  # bytes


class Remembered(BaseModel, extra="allow"):
    """The base of a model that is kept as one small JSON file in the data folder.

    A file that can't be read or written is passed over, but a damaged one is set aside and kept.
    """

    file_name: ClassVar[str]

    @classmethod
    def load(cls, warn: Callable[[str], object]) -> Self:
        """Return what was saved, or else the defaults. `warn` is told of a damaged file."""
        path = data_folder() / cls.file_name
        with suppress(OSError):
            return read_stored(path, cls.model_validate_json, _LARGEST_FILE, warn) or cls()
        return cls()

    def save(self) -> None:
        path = data_folder() / self.file_name
        with suppress(OSError):
            # What is there must be readable, or have been set aside, before it is replaced.
            read_stored(path, self.model_validate_json, _LARGEST_FILE, warn=lambda _: None)
            write_atomically(path, self.model_dump_json() + "\n", limit=_LARGEST_FILE)
