"""Loading a function or class from a user's file. Only the command line ever names one."""

import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self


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

    def load(self) -> Any:
        """Run the file afresh, and return what it defines under the name."""
        try:
            # Not `import`, whose cache can miss a change saved within the same second.
            code = compile(self.path.read_bytes(), str(self.path), "exec", dont_inherit=True)
        except OSError as error:
            raise CodeError(f"{self.path}: the file can't be read ({error.strerror})") from None
        except SyntaxError as error:
            raise CodeError(f"{self.path}, line {error.lineno or 1}: {error.msg}") from None
        module = ModuleType(f"_pong_user_{self.path.stem}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module  # dataclasses look their module up there
        folder = str(self.path.resolve().parent)
        if folder not in sys.path:  # so that it can import its neighbours, as a script can
            sys.path.append(folder)
        try:
            exec(code, vars(module))
        except (Exception, SystemExit) as error:
            raise self.blame(error) from error
        found = getattr(module, self.name, None)
        if not callable(found):
            raise CodeError(f"{self.path}: there is no function or class called {self.name}")
        return found

    def blame(self, error: BaseException) -> CodeError:
        """The error, with the last line of this file that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(self.path)]
        return CodeError(
            f"{self.path}{lines[-1] if lines else ''}: {type(error).__name__}: {error}"
        )
