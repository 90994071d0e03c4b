"""Run inside Pyodide by the web build: compiles the Python ahead, and leaves out what is not run.

Each kilobyte of it must come before the title, and compiling it there would double the start-up.
"""

import ast
import importlib
import marshal
import pkgutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

GAME = Path("/build/game")
LIBRARIES = Path("/build/libraries")
STANDARD_LIBRARY = Path("/build/python/standard")
CODECS = ("ascii", "cp437", "latin_1", "unicode_escape", "utf_8_sig", "utf_16", "utf_32")
# Python imports these only when it needs them: for a codec, a long number or an error's message.
IMPORTED_LATE = ("_ast_unparse", "_pylong", *(f"encodings.{name}" for name in CODECS))
# Python runs this as it starts. Nearly all that it then makes lasts for good, so looking for
# garbage only takes time. pong/ui/web.py turns the collector on again.
SITE_CUSTOMIZE = "import gc; gc.disable()"
WITHOUT_DOCSTRINGS = 2  # a level of `compile`, which leaves out asserts too


def drop_signature_types(tree):
    """Remove the annotations of functions, which only mypy reads. Pydantic needs a class's."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def write_compiled(source, name, folder):
    """Write the .pyc of a module in a folder. `name` is the path of its source within that."""
    tree = ast.parse(source, name)
    if name.startswith("pong/"):
        drop_signature_types(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=WITHOUT_DOCSTRINGS)
    header = MAGIC_NUMBER + bytes(12)  # no flags, and no time or size of a source file
    path = (folder / name).with_suffix(".pyc")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header + marshal.dumps(code))


def files_that_the_game_imports():
    """Import every module of the game, and return the files of all the modules then loaded."""
    sys.dont_write_bytecode = True
    sys.path += [str(GAME), str(LIBRARIES)]
    for module in pkgutil.walk_packages([str(GAME / "pong")], "pong."):
        importlib.import_module(module.name)
    for name in IMPORTED_LATE:
        importlib.import_module(name)
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    return {spec.origin for spec in specs if spec}


def compile_standard_library(used):
    """Write the modules that are used, and no others."""
    zip_path = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(zip_path) as library:
        for name in library.namelist():
            if f"{zip_path}/{name}" in used:
                write_compiled(library.read(name), name, STANDARD_LIBRARY)
    write_compiled(SITE_CUSTOMIZE, "sitecustomize.py", STANDARD_LIBRARY)


def compile_folder(folder, used):
    """Compile the modules in a folder that are used. The rest stay as source."""
    for path in sorted(folder.rglob("*.py")):
        if str(path) in used:
            write_compiled(path.read_bytes(), str(path.relative_to(folder)), folder)
            path.unlink()


used_files = files_that_the_game_imports()
compile_standard_library(used_files)
compile_folder(LIBRARIES, used_files)
compile_folder(GAME, used_files)
