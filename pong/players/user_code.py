"""This loads a function or class from a user's file. Only the command line ever names one.

The code is a bot, which chooses moves, or a rule, which makes the shot for a hit. Its owner is a
number that says which: 0 is the left bot, 1 the right bot, and 2 the rule.
"""

import signal
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from pong.blame import UserCodeError, blame, describe
from pong.players.imports import Imports
from pong.players.watchdog import NO_USER_CODE, OWNER_COUNT, RULE, TOO_LONG, Stuck, on_duty


class CodeError(UserCodeError):
    """A user's code can't be used. The message names the file, and the line if there is one."""

    owner = NO_USER_CODE  # whose code it was


class Source(NamedTuple):
    """A source says where a user's code is: a file, and a function or class in it."""

    path: Path
    name: str

    @classmethod
    def parse(cls, text: str, default_name: str = "") -> Self:
        """Read a source from text of the form FILE.py[:NAME]. Raises CodeError if it isn't.

        >>> Source.parse("bots/wall.py:Wall").name, Source.parse("C:/wall.py", "move").name
        ('Wall', 'move')
        """
        if text.lower().endswith(".py"):
            file = text
            name = default_name
        else:
            file, _, name = text.rpartition(":")
        if not (file.lower().endswith(".py") and name):
            form = "FILE.py[:NAME]" if default_name else "FILE.py:NAME"
            raise CodeError(f"{text!r} is not of the form {form}")
        return cls(Path(file), name)

    def load(self, seed: int | None = None) -> Callable[..., Any]:
        """Run the file afresh, and return the function that it defines under the name."""
        return Program(self, RULE, seed).function()

    def fault(self, what: str, function: object = None, line: int = 0) -> CodeError:
        """Return an error, for the caller to raise, that blames this file for `what`."""
        return CodeError(blame(str(self.path), what, function=function, line=line))


class Program:
    """A program is one fresh run of a user's file, with its own copies of the modules beside it."""

    def __init__(self, source: Source, owner: int, seed: int | None) -> None:
        """Run the file. `owner` says whose code it is: the left's, the right's or the rule's."""
        self.source = source
        self._owner = owner
        self._path = str(source.path)
        own_seed = None
        if seed is not None:
            own_seed = OWNER_COUNT * seed + owner  # so that each owner's random numbers differ
        self._imports = Imports(source.path.resolve().parent, own_seed)
        module = ModuleType(f"_pong_user_{source.path.stem}")
        module.__file__ = self._path
        sys.modules[module.__name__] = module  # dataclasses look their module up there
        self.names = vars(module)  # all that the file defines
        self.call_while_loading(self._run_file)

    @property
    def files(self) -> list[Path]:
        """The files that have been run: this one, and all that it imported from beside it."""
        return self._imports.files

    def function(self) -> Callable[..., Any]:
        """Return the rule that the source names, wrapped so that each use goes through `call`."""
        rule = self.pick(self.source.name)

        @wraps(rule)
        def guarded_rule(hit: object) -> Any:
            any_tick = 0  # a rule isn't told the tick, and None would mean that it is loading
            return self.call(any_tick, rule, hit)

        return guarded_rule

    def pick(self, name: str) -> Callable[..., Any]:
        """Return the file's function or class of this name. Raises CodeError if there is none."""
        found: Callable[..., Any] | None = self.names.get(name)
        if not callable(found):
            raise self.fault(f"there is no function or class called {name}")
        return found

    def call(self, tick: int | None, function: Callable[..., Any], *arguments: object) -> Any:
        """Call a function of the user's, and return its answer. Raises CodeError if it fails.

        It is watched for a hang, and what it prints goes to standard error. `tick` is None while
        the file is being loaded, for which it gets more time.
        """
        real_stdout = sys.stdout
        sys.stdout = sys.stderr  # standard output may be carrying JSON
        self._imports.enter()  # switch to the file's own modules and random numbers
        try:
            try:
                for watchdog in on_duty:  # there is one at most
                    watchdog.begin(self._owner, self._path, tick)
                return function(*arguments)
            finally:
                for watchdog in on_duty:
                    watchdog.end()
        except CodeError:  # which names its file and line already
            raise
        except BaseException as error:
            # A worker process ignores Ctrl+C, so there the code must have raised this itself.
            if isinstance(error, KeyboardInterrupt) and not _in_a_worker():
                raise  # the user pressed Ctrl+C, which is no fault of the code
            raise self.fault(_in_words(error), function, error) from error
        finally:
            self._imports.leave()
            sys.stdout = real_stdout

    def call_while_loading(self, function: Callable[[], Any]) -> Any:
        """Do as `call` does, but with the longer time limit for loading a file."""
        return self.call(tick=None, function=function)

    def fault(
        self, what: str, function: object = None, error: BaseException | None = None, line: int = 0
    ) -> CodeError:
        """Return an error, for the caller to raise, that says what went wrong, and whose it is."""
        fault = CodeError(blame(self._path, what, error, function, line))
        fault.owner = self._owner
        return fault

    def _run_file(self) -> None:
        """Compile and run the user's file, so that `names` holds all that it defines."""
        try:
            code = self._imports.compile(self.source.path)
        except OSError as error:
            raise self.fault(f"the file can't be read ({error.strerror})") from None
        except SyntaxError as error:
            raise self.fault(error.msg, line=error.lineno or 1) from None
        exec(code, self.names)


def _in_a_worker() -> bool:
    """Return whether this process is a pool's worker, which is known by its ignoring Ctrl+C."""
    return signal.getsignal(signal.SIGINT) == signal.SIG_IGN


def _in_words(error: BaseException) -> str:
    """Return what to tell the user about an error that came out of their code."""
    debugger_gave_up = type(error).__name__ == "BdbQuit"  # as it does when it can read no input
    if debugger_gave_up and _in_a_worker():
        return "a debugger needs the terminal: use --jobs 1, with pong simulate"
    if isinstance(error, Stuck):  # the watchdog stopped code that hung
        return TOO_LONG
    return describe(error)
