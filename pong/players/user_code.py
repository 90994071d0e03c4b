"""Loading a function or class from a user's file. Only the command line ever names one."""

import signal
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from pong.blame import UserCodeError, blame, describe
from pong.players.imports import Imports
from pong.players.watchdog import NOBODY, RULE, TOO_LONG, Stuck, on_duty


class CodeError(UserCodeError):
    """A user's code can't be used. The message names the file, and the line if there is one."""

    turn = NOBODY  # whose code it was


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

    def load(self, seed: int | None = None) -> Callable[..., Any]:
        """Run the file afresh, and give the function that it defines under the name."""
        return Program(self, RULE, seed).function()

    def fault(self, what: str, function: object = None, line: int = 0) -> CodeError:
        return CodeError(blame(str(self.path), what, function=function, line=line))


class Program:
    """One fresh run of a user's file, with its own copies of all that it imports from beside it."""

    def __init__(self, source: Source, turn: int, seed: int | None) -> None:
        self.source, self._turn, self._path = source, turn, str(source.path)
        own_seed = None if seed is None else 3 * seed + turn  # two bots don't roll alike
        self._imports = Imports(source.path.resolve().parent, own_seed)
        module = ModuleType(f"_pong_user_{source.path.stem}")
        module.__file__ = self._path
        sys.modules[module.__name__] = module  # dataclasses look their module up there
        self.names = vars(module)
        self.call(None, self._run_file)

    @property
    def files(self) -> list[Path]:
        return self._imports.files

    def function(self) -> Callable[..., Any]:
        """The one that the source names, to be called like any other."""
        function = self.pick(self.source.name)
        return wraps(function)(lambda hit: self.call(0, function, hit))

    def pick(self, name: str) -> Callable[..., Any]:
        found: Callable[..., Any] | None = self.names.get(name)
        if not callable(found):
            raise self.fault(f"there is no function or class called {name}")
        return found

    def call(self, tick: int | None, function: Callable[..., Any], *arguments: object) -> Any:
        """The code prints to standard error, is watched for a hang, and fails with a CodeError."""
        output, sys.stdout = sys.stdout, sys.stderr  # standard output may be carrying JSON
        self._imports.enter()
        try:
            try:
                for watchdog in on_duty:
                    watchdog.begin(self._turn, self._path, tick)
                return function(*arguments)
            finally:
                for watchdog in on_duty:
                    watchdog.end()
        except CodeError:
            raise
        except BaseException as error:
            if (
                isinstance(error, KeyboardInterrupt)
                and signal.getsignal(signal.SIGINT) != signal.SIG_IGN
            ):
                raise  # the user's, and not the code's own
            raise self.fault(_in_words(error), function, error) from error
        finally:
            self._imports.leave()
            sys.stdout = output

    def fault(
        self, what: str, function: object = None, error: BaseException | None = None, line: int = 0
    ) -> CodeError:
        fault = CodeError(blame(self._path, what, error, function, line))
        fault.turn = self._turn
        return fault

    def _run_file(self) -> None:
        try:
            code = self._imports.compile(self.source.path)
        except OSError as error:
            raise self.fault(f"the file can't be read ({error.strerror})") from None
        except SyntaxError as error:
            raise self.fault(error.msg, line=error.lineno or 1) from None
        exec(code, self.names)


def _in_words(error: BaseException) -> str:
    if type(error).__name__ == "BdbQuit" and signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        return "a debugger needs the terminal: use --jobs 1, with pong simulate"
    return TOO_LONG if isinstance(error, Stuck) else describe(error)
