"""Loading a function or class from a user's file. Only the command line ever names one."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from pong.blame import blame, describe
from pong.storage.files import read_at_most

_LARGEST_FILE = 16 * 1024 * 1024  # room for a network's weights
_folders: list[str] = []  # that were added to sys.path, the latest first


class CodeError(ValueError):
    """A user's code can't be used. The message names the file, and the line if there is one."""


class Source(NamedTuple):
    path: Path
    name: str

    @classmethod
    def parse(cls, text: str, default_name: str = "") -> Self:
        """From FILE.py[:NAME].

        >>> Source.parse("bots/wall.py:Wall").name, Source.parse("C:/wall.py", "move").name
        ('Wall', 'move')
        """
        file, _, name = (
            (text, "", default_name) if text.lower().endswith(".py") else text.rpartition(":")
        )
        if not (file.lower().endswith(".py") and name):
            form = "FILE.py[:NAME]" if default_name else "FILE.py:NAME"
            raise CodeError(f"{text!r} is not of the form {form}")
        return cls(Path(file), name)

    def load(self) -> Callable[..., Any]:
        """Run the file afresh, and return what it defines under the name."""
        return self.pick(self.run())

    def run(self) -> dict[str, Any]:
        """Run the file afresh, and return all that it defines."""
        try:
            # Not `import`, whose cache can miss a change saved within the same second.
            text = read_at_most(self.path, _LARGEST_FILE)
            code = compile(text, str(self.path), "exec", dont_inherit=True)
        except OSError as error:
            raise self.fault(f"the file can't be read ({error.strerror})") from None
        except SyntaxError as error:
            raise self.fault(error.msg, line=error.lineno or 1) from None
        module = ModuleType(f"_pong_user_{self.path.stem}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module  # dataclasses look their module up there
        with _neighbours_of(self.path), self.running():
            exec(code, vars(module))
        return vars(module)

    def pick(self, names: dict[str, Any]) -> Callable[..., Any]:
        found: Callable[..., Any] | None = names.get(self.name)
        if not callable(found):
            raise self.fault(f"there is no function or class called {self.name}")
        return found

    @contextmanager
    def running(self) -> Iterator[None]:
        """Around the user's code: it prints to standard error, and fails with a `CodeError`."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            raise self.blame(error) from error

    def blame(self, error: BaseException, function: object = None) -> CodeError:
        return CodeError(blame(str(self.path), describe(error), error, function))

    def fault(self, what: str, function: object = None, line: int = 0) -> CodeError:
        return CodeError(blame(str(self.path), what, function=function, line=line))


class Saves:
    """Notices when a file is saved. Poll it a few times a second."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.version = self._seen = self._look()  # the one in use

    def poll(self) -> bool:
        """A change counts once it has been seen twice, so a half-written file is never run."""
        before, self._seen = self._seen, self._look()
        if self._seen != before or before == self.version:
            return False
        self.version = before
        return True

    def catch_up(self) -> None:
        """The file as it is now is the one in use."""
        self.version = self._look()

    def _look(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


@contextmanager
def _neighbours_of(path: Path) -> Iterator[None]:
    """Lets a file import others from its folder, as a script can. They too are run afresh."""
    folder, before = path.resolve().parent, set(sys.modules)
    # After the libraries, so that a bot called random.py hides nothing, and before other users'.
    if str(folder) not in sys.path or str(folder) in _folders:
        _folders[:] = dict.fromkeys([str(folder), *_folders])
        sys.path[:] = [each for each in sys.path if each not in _folders] + _folders
    try:
        yield
    finally:
        for name in sys.modules.keys() - before:
            if getattr(sys.modules[name], "__file__", None) == str(folder / f"{name}.py"):
                del sys.modules[name]
