"""Where the user's files live, and how they are read, written and locked.

Everything here fails with an OSError whose `strerror` names the cause.
"""

import errno
import hashlib
import os
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

import platformdirs

# Our own files are inside an installed package, or beside it in a clone.
_PACKAGE = Path(__file__).resolve().parents[1]
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"

_APP = "pong"
_DRAFT = ".pong-draft"
_ABANDONED_SECONDS = 60  # no write takes this long, so an older draft is from a killed game
_LOCK_SECONDS = 2
_Stored = TypeVar("_Stored")


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def read_at_most(path: Path, limit: int) -> bytes:
    """The whole file, which is refused if it has more than `limit` bytes."""
    with path.open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise OSError(errno.EFBIG, f"It is over the limit of {_size(limit)}", str(path))
    return content


def write_atomically(
    path: Path, content: str | bytes, *, limit: int | None = None, overwrite: bool = True
) -> None:
    """Write the file whole or not at all, through any symlink, keeping its permissions."""
    try:
        _write(path, content.encode() if isinstance(content, str) else content, limit, overwrite)
    except OSError as error:
        error.filename, error.filename2 = str(path), None  # and not the draft's, or none
        raise


def write_new(path: Path, content: str | bytes, *, limit: int | None = None) -> Path:
    """Write under this name or, if it is taken, with -2, -3 and so on. Gives the name used."""
    number, free = 1, path
    while True:
        try:
            write_atomically(free, content, limit=limit, overwrite=False)
        except FileExistsError:
            if not os.path.lexists(free):  # it is a file in the place of a folder
                raise
            number += 1
            free = path.with_stem(f"{path.stem}-{number}")
        else:
            return free


def require_replaceable(path: Path, kind: str, *openings: bytes) -> None:
    """Refuse a name that belongs to a file of another kind, which is told by its first bytes."""
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if not file.read(16).startswith(openings):
                problem = f"It exists and is not {kind}, so it is left as it is"
                raise FileExistsError(errno.EEXIST, problem, str(path))


def read_stored(
    path: Path, parse: Callable[[str], _Stored], limit: int, warn: Callable[[str], object]
) -> _Stored | None:
    """A file that the game keeps, if it is there. A damaged one is set aside, with a warning."""
    try:
        return parse(read_at_most(path, limit).decode("utf-8-sig"))
    except FileNotFoundError:
        return None
    except (ValueError, RecursionError):
        names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
        aside = path.rename(next(name for name in names if not os.path.lexists(name)))
        warn(f"The {path.stem} file was damaged. It is kept as {aside}.")
        return None


def _write(path: Path, data: bytes, limit: int | None, overwrite: bool) -> None:
    if limit is not None and len(data) > limit:
        raise OSError(errno.EFBIG, f"It would be over the limit of {_size(limit)}", str(path))
    target = Path(os.path.realpath(path))
    if os.path.lexists(path) and not overwrite:
        raise FileExistsError(errno.EEXIST, "The file exists already", str(path))
    if os.path.lexists(target) or path.exists():
        # A rename needs only the folder's permission, and would replace a device as readily.
        if not target.is_file():
            raise OSError(errno.EINVAL, "It is not an ordinary file", str(path))
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    _remove_drafts(target.parent, ".*", older_than=_ABANDONED_SECONDS)
    draft = target.with_name(f".{_tag(target)}-{secrets.token_hex(4)}{_DRAFT}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        (_replace if overwrite else _create)(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other copies of the game waiting while this one reads, changes and writes a file."""
    if sys.platform == "emscripten":  # a browser's tab has one thread, and the page merges tabs
        yield
        return
    from filelock import FileLock, Timeout  # slow to import, and most runs save nothing

    target = Path(os.path.realpath(path))
    # Not beside the file: a lock file has to stay, and that folder is the user's.
    lock_file = Path(tempfile.gettempdir()) / f"{_APP}-{_tag(target)}.lock"
    try:
        held = FileLock(lock_file).acquire(timeout=_LOCK_SECONDS, poll_interval=0.002)
    except Timeout:
        raise OSError(errno.EBUSY, "Another copy of Pong is holding it", str(path)) from None
    with held:
        _remove_drafts(target.parent, f".{_tag(target)}-*")
        yield


def _replace(draft: Path, target: Path) -> None:
    # Windows refuses for as long as anything is reading the target, such as another game.
    for _ in range(20):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.01)
    draft.replace(target)


def _create(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)  # unlike a rename, this fails if the name has just been taken
    except FileExistsError:
        raise
    except (OSError, NotImplementedError):  # a memory stick or a browser has no links
        draft.rename(target)


def _remove_drafts(folder: Path, pattern: str, older_than: float | None = None) -> None:
    with suppress(OSError):
        for draft in folder.glob(pattern + _DRAFT):
            if older_than is None or time.time() - draft.stat().st_mtime > older_than:
                draft.unlink()


def _tag(target: Path) -> str:
    """A short name that is this file's alone."""
    return hashlib.sha256(os.fsencode(os.path.normcase(target))).hexdigest()[:16]


def _size(count: int) -> str:
    return f"{count / 2**20:g} MiB" if count >= 2**20 else f"{count / 2**10:g} KiB"
