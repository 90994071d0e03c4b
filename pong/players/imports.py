"""Each user's file gets its own copies of the modules beside it, and its own random numbers."""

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
_LIBRARY_FOLDERS = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]

_Modules = dict[str, ModuleType | None]  # by name; None means that no module has that name


class Imports:
    """This keeps the imports of one user's file apart from those of the game and of other files.

    Between `enter` and `leave`, `import` finds the files in its folder, as they are now.
    """

    def __init__(self, folder: Path, seed: int | None) -> None:
        self.files: list[Path] = []  # all that have been run
        self._folder = str(folder)
        self._seed = seed
        self._own_modules: _Modules = {}  # what `enter` puts into sys.modules
        self._outside_modules: _Modules = {}  # what `leave` puts back
        # Numpy's bit generator that is not in use: the file's own, or the game's while it runs.
        self._spare_numpy_generator: Any = None
        sys.path_importer_cache.pop(self._folder, None)  # the cache may not know of a new file
        if folder.is_dir():
            self._hide_namesakes(folder)
        if seed is not None:
            self._own_modules["random"] = _own_random(seed)

    def enter(self) -> None:
        """Switch to the file's own modules and random numbers, before its code runs."""
        self._outside_modules = _swap_modules(self._own_modules)
        sys.meta_path.insert(0, self)  # so that each import asks `find_spec` first
        self._swap_numpy_generator()

    def leave(self) -> None:
        """Switch back to the game's modules and random numbers."""
        self._swap_numpy_generator()
        sys.meta_path.remove(self)
        self._own_modules = _swap_modules(self._outside_modules)

    def compile(self, path: Path) -> CodeType:
        """Compile a file from its text, as Python's cache can miss a change within one second."""
        self.files.append(path)
        text = read_at_most(path, _LARGEST_FILE)
        if b"numpy" in text:  # importing numpy is slow, so do it only for a file that may use it
            self._seed_numpy()
        return compile(text, str(path), "exec", dont_inherit=True)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        """Find a module in the folder, or return None to let Python look elsewhere.

        Python calls this first at each import, with a `path` if the module is inside a package.
        A library wins over the folder, so that a bot called random.py hides nothing.
        """
        package = top_package(name)
        if package == "pong" or package in sys.stdlib_module_names:
            return None
        is_submodule = path is not None
        if is_submodule and package not in self._outside_modules:
            return None  # its package isn't from this folder
        spec = PathFinder.find_spec(name, path or [self._folder])
        if spec is None:
            return None
        if not is_submodule and PathFinder.find_spec(name, _LIBRARY_FOLDERS):
            return None  # an installed library has this name
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FreshLoader(name, spec.loader.path, self)  # skips Python's cached copy
        if spec.submodule_search_locations is not None:
            # A plain list stays put, where a namespace package's would follow sys.path.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        self._outside_modules.setdefault(name, None)  # so that `leave` takes it out of sys.modules
        return spec

    def _hide_namesakes(self, folder: Path) -> None:
        """Hide each module that is already imported under the name of one in the folder."""
        nearby = {path.stem for path in folder.iterdir()}
        already_imported = nearby & sys.modules.keys()
        # `find_spec` finds only those that the folder may supply, so no library is hidden.
        clashing = {name for name in already_imported if self.find_spec(name)}
        for name in list(sys.modules):
            if top_package(name) in clashing:
                self._own_modules[name] = None  # absent from sys.modules while the file runs

    def _seed_numpy(self) -> None:
        """Give the file a seeded generator for `numpy.random`, unless it has one already."""
        if self._seed is None or self._spare_numpy_generator is not None:
            return
        with suppress(ImportError):
            numpy_random = import_module("numpy.random")
            self._spare_numpy_generator = numpy_random.MT19937(self._seed % 2**64)
            self._swap_numpy_generator()  # the file is running now, so the game's becomes the spare

    def _swap_numpy_generator(self) -> None:
        """Exchange numpy's global random generator with the spare one, if there is a spare.

        One of the two is the file's own, and the other is the game's.
        """
        if self._spare_numpy_generator is not None:
            numpy_random = sys.modules["numpy.random"]
            in_use = numpy_random.get_bit_generator()
            numpy_random.set_bit_generator(self._spare_numpy_generator)
            self._spare_numpy_generator = in_use


class _FreshLoader(SourceFileLoader):
    """This loads a module from its text, and never from Python's cache of compiled files."""

    def __init__(self, name: str, path: str, imports: Imports) -> None:
        super().__init__(name, path)
        self._imports = imports

    def get_code(self, fullname: str) -> CodeType:
        return self._imports.compile(Path(self.path))


def top_package(module_name: str) -> str:
    """Return the part of a module's name before its first dot."""
    return module_name.partition(".")[0]


def _swap_modules(wanted: _Modules) -> _Modules:
    """Put these modules in `sys.modules`, and return those that they replace.

    In both, None stands for a name that has no module.
    """
    replaced = {}
    for name, module in wanted.items():
        replaced[name] = sys.modules.pop(name, None)
        if module:
            sys.modules[name] = module
    return replaced


def _own_random(seed: int) -> ModuleType:
    """Return a copy of the module `random` whose functions use a seeded generator of their own."""
    module = ModuleType("random")
    dice = random.Random(seed)
    for name, value in vars(random).items():
        # Functions such as `random.choice` are really methods of one hidden generator.
        owner = getattr(value, "__self__", None)
        if isinstance(owner, random.Random):
            setattr(module, name, getattr(dice, name))
        else:
            setattr(module, name, value)
    return module
