"""Saying which line of a user's own code went wrong: a bot's, or a rule's."""

import inspect
import traceback
from types import CodeType

_LONGEST_REASON = 200  # characters


class UserCodeError(ValueError):
    """Its message was made by `blame`."""


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def code_of(function: object) -> CodeType | None:
    """Through a partial, a decorator or an object that can be called."""
    inner = getattr(function, "func", function)
    if not callable(inner):
        return None
    inner = inspect.unwrap(inner)
    return getattr(inner if inspect.isroutine(inner) else type(inner).__call__, "__code__", None)


def blame(
    file: str, what: str, error: BaseException | None = None, function: object = None, line: int = 0
) -> str:
    """One line: the file, its last line that `error` passed or else `function`'s first, and what.

    >>> blame("mine.py", "it took\\n too long", line=3)
    'mine.py, line 3: it took too long'
    """
    if (code := code_of(function)) and code.co_filename == file:
        line = code.co_firstlineno
    for frame, number in traceback.walk_tb(error.__traceback__ if error else None):
        line = number if frame.f_code.co_filename == file else line
    what = " ".join(what[:_LONGEST_REASON].split()) + "..." * (len(what) > _LONGEST_REASON)
    return f"{file}, line {line}: {what}" if line else f"{file}: {what}"
