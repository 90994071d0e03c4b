"""Run inside Pyodide by the web build: compiles the Python ahead, which halves the start-up."""

import importlib
import marshal
import pkgutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/build")
# How the names of modules that the game never needs begin. Any that it has imported is kept.
UNUSED = (
    "_pydecimal", "_pyrepl", "asyncio", "curses", "dbm", "doctest", "email", "encodings/cp",
    "encodings/iso", "encodings/mac", "ensurepip", "ftplib", "http", "idlelib", "imaplib",
    "logging/", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools", "pydoc", "smtplib",
    "sqlite3", "tarfile", "tkinter", "turtle", "unittest", "venv", "wsgiref", "xml", "zipapp",
)  # fmt: skip


def compiled(source, name):
    """Return the bytes of a .pyc file for this source."""
    code = compile(source, name, "exec", dont_inherit=True)
    header = MAGIC_NUMBER + bytes(12)  # no flags, and no time or size of a source file
    return header + marshal.dumps(code)


def add(archive, name, data):
    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)


def files_that_the_game_imports():
    """Import every module of the game, and return the paths of all the modules then loaded."""
    b"x".decode("cp437")  # imports the codec that zip files need
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(WORK / "game"))
    for module in pkgutil.walk_packages([str(WORK / "game/pong")], "pong."):
        importlib.import_module(module.name)
    return {getattr(module, "__file__", "") for module in sys.modules.values()}


def pack_standard_library(used):
    """Write python_stdlib.zip, with the used modules compiled and the UNUSED ones left out."""
    library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(library) as old, zipfile.ZipFile(WORK / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            if f"{library}/{name}" in used and name.endswith(".py"):
                add(new, f"{name}c", compiled(old.read(name), name))
            elif not name.startswith(UNUSED):
                add(new, name, old.read(name))


def pack_game(used):
    """Write game.zip, with the game, its libraries and its assets. Used modules are compiled."""
    with zipfile.ZipFile(WORK / "game.zip", "w") as game:
        for path in sorted((WORK / "game").rglob("*")):
            name = str(path.relative_to(WORK / "game"))
            if path.suffix == ".py" and str(path) in used:
                add(game, f"{name}c", compiled(path.read_bytes(), name))
            elif path.is_file():
                add(game, name, path.read_bytes())


used_files = files_that_the_game_imports()
pack_standard_library(used_files)
pack_game(used_files)
