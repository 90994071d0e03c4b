"""A player written by the user: a function `move(view)`, or a class with that method."""

import math
import reprlib
import sys
from collections.abc import Callable
from typing import Any

from pong.match.court import Side
from pong.match.view import View
from pong.players.user_code import CodeError, Saves, Source

DEFAULT_NAME = "move"


class Bot:
    """One bot in one match. Whatever goes wrong in it comes out as a `CodeError`.

    Its file is run afresh at the first move, so nothing is carried over from another match.
    """

    def __init__(self, source: Source, side: Side) -> None:
        self.source, self._mirrors = source, side == "right"
        self._think: Callable[[View], Any] | None = None
        self._saves = Saves(source.path)

    def move(self, view: View, /) -> float:
        think = self._think or self.load()
        if self._mirrors:
            view = view.mirrored()
        # Standard output may be carrying JSON. This is redirect_stdout, at a tenth of the cost.
        output, sys.stdout = sys.stdout, sys.stderr
        try:
            answer = think(view)
        except (Exception, SystemExit) as error:
            raise self.source.blame(error, think) from error
        finally:
            sys.stdout = output
        try:
            if math.isfinite(answer):
                return float(answer)
        except (TypeError, ValueError, OverflowError):
            pass
        raise self.source.fault(
            f"a move must be a number from -1 to 1, not {reprlib.repr(answer)}", think
        )

    def load(self) -> Callable[[View], Any]:
        """Run the file, and make a new bot from it."""
        self._think = None
        self._saves.catch_up()
        names, name = self.source.run(), self.source.name
        if name == DEFAULT_NAME and name not in names:
            name = _only_bot_class(names) or name
        think = self.source._replace(name=name).pick(names)
        if isinstance(think, type):
            if not callable(getattr(think, "move", None)):
                raise CodeError(f"{self.source.path}: the class {name} has no method called move")
            with self.source.running():
                think = think().move
        self._think = think
        return think

    def notice_save(self) -> bool:
        """If the file has changed, the next move runs it afresh. Call this a few times a second."""
        if saved := self._saves.poll():
            self._think = None
        return saved


def _only_bot_class(names: dict[str, Any]) -> str | None:
    found = [
        name
        for name, value in names.items()
        if isinstance(value, type)
        and value.__module__ == names["__name__"]
        and hasattr(value, "move")
    ]
    return found[0] if len(found) == 1 else None
