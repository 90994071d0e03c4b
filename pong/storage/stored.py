"""The one way in which a small JSON file is kept, which several copies of the game may share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel

from pong.storage.files import locked, read_at_most, set_aside, write_atomically

LARGEST_STORED_FILE = 256 * 1024  # bytes


class Stored(BaseModel, extra="allow", defer_build=True):
    """The base of what a stored file holds. Unknown keys are kept, as a later release's may be."""


_Model = TypeVar("_Model", bound=BaseModel)


def print_warning(text: str) -> None:
    print(text, file=sys.stderr)


class StoredFile(Generic[_Model]):
    """A file that holds one pydantic model. Read it from `value`, and alter it only by `change`.

    A missing file holds the model's defaults. A damaged one is set aside, and one that can't be
    read is left as it is. `warn` is told of each problem once.
    """

    def __init__(
        self,
        path: Path,
        model: type[_Model],
        warn: Callable[[str], object] = print_warning,
        parse: Callable[[str], _Model] | None = None,
        limit: int = LARGEST_STORED_FILE,
    ) -> None:
        """`parse` is for a file with versions. It raises ValueError if the text is damaged."""
        self.path = path
        self.value = model()  # what the file holds, with any changes that wait to be saved
        self._model = model
        self._parse = parse or model.model_validate_json
        self._limit = limit  # bytes
        self._warn = warn
        self._content: bytes | None = None  # as last read or written; None if there was no file
        self._waiting: list[Callable[[_Model], object]] = []  # changes that could not be saved
        self._problem = ""  # the last that was told, while it lasts
        self.refresh()

    def change(self, change: Callable[[_Model], object]) -> None:
        """Apply `change` to the file as it is now, and save it, so that no other copy's is lost.

        If that fails, `value` has the change all the same, and `refresh` tries again.
        So `change` is called more than once, and must alter nothing but the model that it is given.
        """
        change(self.value)
        self._waiting.append(change)
        try:
            self._save(wait=True)
        except OSError as error:
            self._report(error)

    def refresh(self) -> bool:
        """Take up what other copies have saved, and try again to save what is waiting.

        Returns whether the file has changed. It is cheap enough to call several times a second.
        """
        before = self._content
        try:
            if self._waiting:
                self._save(wait=False)
            elif self._read() != before:
                self._load_or_set_aside()
        except OSError as error:
            self._report(error)
        return self._content != before

    def retry(self) -> None:
        """Try again to save what is waiting. With nothing waiting, this costs nothing."""
        if self._waiting:
            self.refresh()

    def _save(self, *, wait: bool) -> None:
        with locked(self.path, wait=wait):
            if self._read() != self._content:  # otherwise `value` is up to date already
                self._load_under_lock()
            content = (self.value.model_dump_json(indent=1) + "\n").encode()
            if content != self._content:
                write_atomically(self.path, content, limit=self._limit)
        self._content = content
        self._waiting = []
        self._problem = ""

    def _load_or_set_aside(self) -> None:
        """Load the file. Only a damaged one needs the lock, as another copy may be replacing it."""
        try:
            self._load()
        except (ValueError, RecursionError):
            with locked(self.path):
                self._load_under_lock()

    def _load_under_lock(self) -> None:
        """Load the file, or set it aside if it is damaged."""
        try:
            self._load()
        except (ValueError, RecursionError):
            aside = set_aside(self.path)
            self._warn(f"The {self.path.stem} file was damaged. It is kept as {aside}.")
            self._load()

    def _load(self) -> None:
        """Make `value` from the file and the waiting changes. Raises ValueError if it's damaged."""
        content = self._read()
        value = self._model() if content is None else self._parse(content.decode("utf-8-sig"))
        for change in self._waiting:
            change(value)
        self.value = value
        self._content = content

    def _read(self) -> bytes | None:
        try:
            return read_at_most(self.path, self._limit)
        except FileNotFoundError:
            return None

    def _report(self, error: OSError) -> None:
        """Warn that the file can't be used, unless the player was last told just that."""
        problem = (
            f"{self.path} is left as it is: {error.strerror}. "
            "What is new is saved as soon as it can be, or lasts until you quit."
        )
        if problem != self._problem:
            self._problem = problem
            self._warn(problem)
