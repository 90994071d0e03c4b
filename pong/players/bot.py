"""A bot is a player that the user wrote: a function `move(view)`, or a class with that method."""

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
from pong.players.imports import top_package
from pong.players.user_code import Program, Source

DEFAULT_NAME = "move"  # what a bot is called in its file, unless the command line says otherwise
_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign


class Bot:
    """This plays one bot in one match. Whatever goes wrong in it comes out as a `CodeError`.

    Its file is run afresh at the first move, so nothing is carried over from another match.
    """

    def __init__(self, source: Source, side: Side, seed: int | None = None) -> None:
        self.source = source
        self.files = [source.path]  # its own, and those that it has imported from beside it
        self.seconds = 0.0  # spent on its moves
        self._side = side
        self._seed = seed
        self._move_function: Callable[[View], Any] | None = None  # the user's, once it is loaded

    def move(self, view: View, /) -> float:
        """Return the move that the user's code chooses, seeing itself on the left."""
        move_function = self._move_function or self.load()
        if self._side == "right":
            view = view.mirrored()
        began = time.perf_counter()
        answer = self._program.call(view.tick, move_function, view)  # which stops it if it hangs
        self.seconds += time.perf_counter() - began
        problem = check_move(answer)
        if problem:
            raise self._program.fault(problem, move_function)
        return float(answer)

    def load(self) -> Callable[[View], Any]:
        """Run the bot's file afresh, and return the function or method that chooses its moves."""
        self._move_function = None  # if loading fails, the next move tries again
        self._program = Program(self.source, owner=INDEX[self._side], seed=self._seed)
        self.files = self._program.files
        self._move_function = _find_move_function(self._program)
        return self._move_function

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"{self.source.path} can't be copied: both copies would share its variables"
        )


def check_move(answer: Any) -> str | None:
    """Return what is wrong with a bot's answer, or None if it is a finite number."""
    try:
        if math.isfinite(answer):
            return None
    except (TypeError, ValueError, OverflowError):
        pass
    return f"a move must be a number from -1 to 1, not {reprlib.repr(answer)}"


def _find_move_function(program: Program) -> Callable[[View], Any]:
    """Return the bot's function or, if the bot is a class, the `move` of a new instance.

    `program` is the user's file, after it has been run. If no name was given and the file has no
    `move`, its one class with that method is the bot.
    """
    name = program.source.name
    defined_in_file = program.names
    if name == DEFAULT_NAME and name not in defined_in_file:
        name = _only_bot_class(defined_in_file) or name
    found = program.pick(name)
    if not isinstance(found, type):
        return found
    if not callable(getattr(found, "move", None)):
        raise program.fault(f"the class {name} has no method called move")
    instance = program.call_while_loading(found)  # calling a class makes an instance
    method: Callable[[View], Any] = instance.move
    return method


def _only_bot_class(names: dict[str, Any]) -> str | None:
    """Return the name of a file's class that has a `move`, or None unless there is just one.

    `names` is the file's global variables. A class that it only imports doesn't count.
    """
    found = []
    for name, value in names.items():
        is_own_class = isinstance(value, type) and value.__module__ == names["__name__"]
        if is_own_class and hasattr(value, "move"):
            found.append(name)
    return found[0] if len(found) == 1 else None


def helpers_among(files: list[Path]) -> list[Path]:
    """Return the files that only help a bot, and so are no players. No file is run to find out.

    A helper defines no `move`. Also, either another file imports it, or it only defines things.
    """
    trees = {}
    for file in files:
        # A file that can't be parsed counts as a bot, so that its fault is reported.
        with suppress(SyntaxError, ValueError, OSError, RecursionError):
            trees[file] = ast.parse(file.read_bytes())
    imported = set()
    for tree in trees.values():
        imported |= _imported_names(tree)

    helpers = []
    for file, tree in trees.items():
        if any(_may_define_move(node) for node in ast.walk(tree)):
            continue
        if file.stem in imported or _only_defines(tree):
            helpers.append(file)
    return helpers


def _imported_names(tree: ast.Module) -> set[str]:
    """Return the top-level name of each module that a file imports."""
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
        elif isinstance(node, ast.Import | ast.ImportFrom):  # `import a`, or `from . import a`
            modules += [alias.name for alias in node.names]
    return {top_package(module) for module in modules}


def _may_define_move(node: ast.AST) -> bool:
    """Return whether a piece of code could give the name `move` a value."""
    if isinstance(node, ast.Name):  # move = ...
        return node.id == DEFAULT_NAME and isinstance(node.ctx, ast.Store)
    if isinstance(node, ast.alias):  # from ... import move
        return (node.asname or node.name) in (DEFAULT_NAME, "*")
    return isinstance(node, ast.FunctionDef) and node.name == DEFAULT_NAME


def _only_defines(tree: ast.Module) -> bool:
    """Return whether a file is empty, or only defines functions, constants and plain classes."""
    statements = tree.body
    if ast.get_docstring(tree):
        statements = statements[1:]
    if not statements:
        return True
    defines_something = False
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.If):
            continue  # these settle nothing; an `if` is usually the test for "__main__"
        if not isinstance(statement, _DEFINITIONS):
            return False
        if isinstance(statement, ast.ClassDef) and statement.bases:
            return False  # it could inherit a `move`
        defines_something = True
    return defines_something
