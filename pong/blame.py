"""Saying which line of a user's own code went wrong: a bot's, or a rule's."""

import inspect
import traceback
from types import CodeType

_LONGEST_REASON = 200  # characters


class UserCodeError(ValueError):
    """A user's bot or rule failed. The message is one line that says where, made by `blame`."""


def describe(error: BaseException) -> str:
    """Return an error's type and its message, if it has one, as in "KeyError: 'x'"."""
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def code_of(function: object) -> CodeType | None:
    """Return the Python code that a call would run, or None if there is none.

    It sees through a partial, a decorator or an object that can be called.
    """
    inner = getattr(function, "func", function)  # a partial keeps its function there
    if not callable(inner):
        return None
    inner = inspect.unwrap(inner)
    routine = inner if inspect.isroutine(inner) else type(inner).__call__
    return getattr(routine, "__code__", None)


def blame(
    file: str, what: str, error: BaseException | None = None, function: object = None, line: int = 0
) -> str:
    """Return a message of one line that says what went wrong in a user's file, and where.

    It names the last line of the file in the traceback of `error`. Failing that it names the first
    line of `function`, and failing that `line`.

    >>> blame("mine.py", "it took\\n too long", line=3)
    'mine.py, line 3: it took too long'
    """
    code = code_of(function)
    if code and code.co_filename == file:
        line = code.co_firstlineno
    if error:
        for frame, frame_line in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == file:
                line = frame_line
    place = f"{file}, line {line}" if line else file
    return f"{place}: {_as_short_line(what)}"


def _as_short_line(text: str) -> str:
    line = " ".join(text[:_LONGEST_REASON].split())
    if len(text) > _LONGEST_REASON:
        line += "..."
    return line
