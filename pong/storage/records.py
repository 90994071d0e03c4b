"""Best results, kept in one small versioned file."""

from itertools import count
from pathlib import Path

from pydantic import BaseModel, ConfigDict, FiniteFloat, StrictInt, ValidationError

from pong.storage.files import data_folder, write_atomically

VERSION = 1


class _Header(BaseModel):
    version: StrictInt


class _RecordsFile(_Header):
    model_config = ConfigDict(strict=True, extra="allow")
    best: dict[str, FiniteFloat]


class Records:
    """The best value under each name. With a file that can't be used, they last for the run."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "records.json"
        self.best: dict[str, float] = {}
        self._problem: str | None = None
        self._writable = True
        self._read()

    def submit(self, name: str, value: float, *, lower_wins: bool = False) -> bool:
        """Keep `value` if it beats the best so far, and say whether it did."""
        stored = self._read()  # another window may have set a record since
        best = self.best.get(name)
        if best is not None and (value >= best if lower_wins else value <= best):
            return False
        self.best[name] = value
        if self._writable:
            stored.best = self.best
            try:
                write_atomically(self.path, stored.model_dump_json(indent=2) + "\n")
            except OSError as error:
                self._give_up(f"can't be saved ({error.strerror})")
        return True

    def take_problem(self) -> str | None:
        """What the player should be told about the file, once."""
        problem, self._problem = self._problem, None
        return problem

    def _read(self) -> _RecordsFile:
        stored = _RecordsFile(version=VERSION, best={})
        if not self._writable:
            return stored
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            if _Header.model_validate_json(text).version > VERSION:
                self._give_up("is from a newer version of Pong and is left alone")
            else:
                stored = _RecordsFile.model_validate_json(text)
        except FileNotFoundError:
            pass
        except OSError as error:
            self._give_up(f"can't be read ({error.strerror})")
        except (ValidationError, UnicodeDecodeError):
            self._set_aside()
        self.best |= stored.best
        return stored

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"records.damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
        except OSError as error:
            self._give_up(f"is damaged and can't be moved ({error.strerror})")
        else:
            self._problem = f"The records file was damaged. It is kept as {aside}."

    def _give_up(self, why: str) -> None:
        self._writable = False
        self._problem = f"{self.path} {why}. New records last until you quit."
