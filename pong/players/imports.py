"""What one user's file can import from beside it, and its dice. No other file shares either."""

import random
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from pong.storage.files import read_at_most

_LARGEST_FILE = 16 * 1024 * 1024  # room for a network's weights
_LIBRARIES = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]


class Imports:
    """Between `enter` and `leave`, `import` finds this folder's files as they are now."""

    def __init__(self, folder: Path, seed: int | None) -> None:
        self.files: list[Path] = []  # that have been run
        self._folder, self._seed = str(folder), seed
        self._own: dict[str, ModuleType | None] = {}  # by name; None hides another of that name
        self._outside: dict[str, ModuleType | None] = {}
        self._numpy_dice: Any = None  # a bit generator: ours when outside, and the other inside
        sys.path_importer_cache.pop(self._folder, None)  # it may not know of a new file
        nearby = {path.stem for path in folder.iterdir()} if folder.is_dir() else set()
        clashing = {name for name in nearby & sys.modules.keys() if self.find_spec(name)}
        self._own |= {name: None for name in sys.modules if name.partition(".")[0] in clashing}
        if seed is not None:
            self._own["random"] = _own_random(seed)

    def enter(self) -> None:
        self._outside = _swap_modules(self._own)
        sys.meta_path.insert(0, self)
        self._swap_numpy_dice()

    def leave(self) -> None:
        self._swap_numpy_dice()
        sys.meta_path.remove(self)
        self._own = _swap_modules(self._outside)

    def compile(self, path: Path) -> CodeType:
        """From the text, as Python's cache can miss a change saved within the same second."""
        self.files.append(path)
        text = read_at_most(path, _LARGEST_FILE)
        if b"numpy" in text and self._seed is not None and self._numpy_dice is None:
            with suppress(ImportError):
                self._numpy_dice = import_module("numpy.random").MT19937(self._seed % 2**64)
                self._swap_numpy_dice()
        return compile(text, str(path), "exec", dont_inherit=True)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        """Python asks this first. A library wins, so that a bot called random.py hides nothing."""
        package = name.partition(".")[0]
        if package == "pong" or package in sys.stdlib_module_names:
            return None
        if path is not None and package not in self._outside:
            return None
        spec = PathFinder.find_spec(name, path or [self._folder])
        if spec is None or (path is None and PathFinder.find_spec(name, _LIBRARIES)):
            return None
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FreshLoader(name, spec.loader.path, self)
        if spec.submodule_search_locations is not None:
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        self._outside.setdefault(name, None)
        return spec

    def _swap_numpy_dice(self) -> None:
        if self._numpy_dice is not None:
            numpy_random = sys.modules["numpy.random"]
            other = numpy_random.get_bit_generator()
            numpy_random.set_bit_generator(self._numpy_dice)
            self._numpy_dice = other


class _FreshLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, imports: Imports) -> None:
        super().__init__(name, path)
        self._imports = imports

    def get_code(self, fullname: str) -> CodeType:
        return self._imports.compile(Path(self.path))


def _swap_modules(wanted: dict[str, ModuleType | None]) -> dict[str, ModuleType | None]:
    """Put these in `sys.modules`, and give those that were there."""
    replaced = {}
    for name, module in wanted.items():
        replaced[name] = sys.modules.pop(name, None)
        if module:
            sys.modules[name] = module
    return replaced


def _own_random(seed: int) -> ModuleType:
    """A copy of the module `random` whose functions roll dice of their own."""
    module, dice = ModuleType("random"), random.Random(seed)
    for name, value in vars(random).items():
        is_roll = isinstance(getattr(value, "__self__", None), random.Random)
        setattr(module, name, getattr(dice, name) if is_roll else value)
    return module
