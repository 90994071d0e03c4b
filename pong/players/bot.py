"""A player written by the user: a function `move(view)`, or a class with that method."""

import ast
import math
import reprlib
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from pong.court import INDEX, Side
from pong.match.view import View
from pong.players.user_code import Program, Source

DEFAULT_NAME = "move"
_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign


class Bot:
    """One bot in one match. Whatever goes wrong in it comes out as a `CodeError`.

    Its file is run afresh at the first move, so nothing is carried over from another match.
    """

    def __init__(self, source: Source, side: Side, seed: int | None = None) -> None:
        self.source, self._side, self._seed = source, side, seed
        self.files = [source.path]  # its own, and those that it has imported from beside it
        self.seconds = 0.0  # spent on its moves
        self._think: Callable[[View], Any] | None = None

    def move(self, view: View, /) -> float:
        think = self._think or self.load()
        if self._side == "right":
            view = view.mirrored()
        began = time.perf_counter()
        answer = self._program.call(view.tick, think, view)
        self.seconds += time.perf_counter() - began
        if problem := check_move(answer):
            raise self._program.fault(problem, think)
        return float(answer)

    def load(self) -> Callable[[View], Any]:
        """Run the file, and make a new bot from it."""
        self._think = None
        self._program = program = Program(self.source, INDEX[self._side], self._seed)
        self.files, name = program.files, self.source.name
        if name == DEFAULT_NAME and name not in program.names:
            name = _only_bot_class(program.names) or name
        think = program.pick(name)
        if isinstance(think, type):
            if not callable(getattr(think, "move", None)):
                raise program.fault(f"the class {name} has no method called move")
            think = program.call(None, think).move
        self._think = think
        return think

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"{self.source.path} can't be copied: both copies would share its variables"
        )


def check_move(answer: Any) -> str | None:
    """What is wrong with it, if anything."""
    try:
        if math.isfinite(answer):
            return None
    except (TypeError, ValueError, OverflowError):
        pass
    return f"a move must be a number from -1 to 1, not {reprlib.repr(answer)}"


def helpers_among(files: list[Path]) -> list[Path]:
    """Those that hold no bot, and that another imports or that only define things. None is run."""
    trees = {}
    for file in files:
        with suppress(SyntaxError, ValueError, OSError, RecursionError):  # a broken bot, then
            trees[file] = ast.parse(file.read_bytes())
    imported = {
        (getattr(node, "module", None) or alias.name).partition(".")[0]
        for tree in trees.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    return [
        file
        for file, tree in trees.items()
        if not any(map(_could_be_a_bot, ast.walk(tree)))
        and (file.stem in imported or _only_defines(tree))
    ]


def _could_be_a_bot(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id == DEFAULT_NAME and isinstance(node.ctx, ast.Store)
    if isinstance(node, ast.alias):
        return (node.asname or node.name) in (DEFAULT_NAME, "*")
    return isinstance(node, ast.FunctionDef) and node.name == DEFAULT_NAME


def _only_defines(tree: ast.Module) -> bool:
    """Nor may it have a class with a base, from which it could inherit a `move`."""
    body = tree.body[1:] if ast.get_docstring(tree) else tree.body
    rest = [node for node in body if not isinstance(node, ast.Import | ast.ImportFrom | ast.If)]
    inherits = any(isinstance(node, ast.ClassDef) and node.bases for node in rest)
    return not body or (
        bool(rest) and not inherits and all(isinstance(n, _DEFINITIONS) for n in rest)
    )


def _only_bot_class(names: dict[str, Any]) -> str | None:
    found = [
        name
        for name, value in names.items()
        if isinstance(value, type)
        and value.__module__ == names["__name__"]
        and hasattr(value, "move")
    ]
    return found[0] if len(found) == 1 else None
