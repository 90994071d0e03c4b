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
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import count
from pathlib import Path

import platformdirs

# Our own files are inside an installed package, or beside it in a clone.
_PACKAGE = Path(__file__).resolve().parents[1]
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"

_APP = "pong"
_DRAFT_SUFFIX = ".pong-draft"  # a file is written as a draft, and renamed once it is whole
_ABANDONED_SECONDS = 60  # no write takes this long, so an older draft is from a killed game
_LOCK_SECONDS = 2  # the longest wait for another copy of the game
_REPLACE_RETRIES = 20
_OPENING_BYTES = 16  # enough of a file's start to tell its kind
_KIB = 2**10
_MIB = 2**20


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def read_at_most(path: Path, limit: int) -> bytes:
    """Return the whole file. Raises OSError if it has more than `limit` bytes."""
    with path.open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise OSError(errno.EFBIG, f"It is over the limit of {_size(limit)}", str(path))
    return content


def write_atomically(
    path: Path, content: str | bytes, *, limit: int | None = None, overwrite: bool = True
) -> None:
    """Write the file whole or not at all, through any symlink, keeping its permissions."""
    data = content.encode() if isinstance(content, str) else content
    if limit is not None and len(data) > limit:
        raise OSError(errno.EFBIG, f"It would be over the limit of {_size(limit)}", str(path))
    try:
        target = Path(os.path.realpath(path))
        _require_writable(path, target, overwrite=overwrite)
        _write_through_draft(target, data, overwrite=overwrite)
    except OSError as error:
        # The error should name the file that was asked for, and not its draft.
        error.filename = str(path)
        error.filename2 = None
        raise


def write_new(path: Path, content: str | bytes, *, limit: int | None = None) -> Path:
    """Write under this name or, if it is taken, with -2, -3 and so on. Return the path used."""
    number = 1
    candidate = path
    while True:
        try:
            write_atomically(candidate, content, limit=limit, overwrite=False)
        except FileExistsError:
            if not os.path.lexists(candidate):  # the name is free, but its folder is a file
                raise
            number += 1
            candidate = path.with_stem(f"{path.stem}-{number}")
        else:
            return candidate


def require_replaceable(path: Path, kind: str, *openings: bytes) -> None:
    """Raise FileExistsError if `path` holds a file that starts with none of the `openings`.

    `kind` names the expected kind of file in the message, as in "a GIF".
    """
    if not path.is_file() or path.stat().st_size == 0:
        return
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
    if not opening.startswith(openings):
        problem = f"It exists and is not {kind}, so it is left as it is"
        raise FileExistsError(errno.EEXIST, problem, str(path))


def set_aside(path: Path) -> Path:
    """Rename a damaged file to the first free name like `records.damaged-1.json`, and return it."""
    candidates = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    free = next(candidate for candidate in candidates if not os.path.lexists(candidate))
    return path.rename(free)


def _require_writable(path: Path, target: Path, *, overwrite: bool) -> None:
    """Raise OSError if what is at `path` must stay. `target` is `path` with its links followed."""
    if os.path.lexists(path) and not overwrite:
        raise FileExistsError(errno.EEXIST, "The file exists already", str(path))
    if os.path.lexists(target) or path.exists():
        # A rename needs only the folder's permission, and would replace a device as readily.
        if not target.is_file():
            raise OSError(errno.EINVAL, "It is not an ordinary file", str(path))
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only", str(path))


def _write_through_draft(target: Path, data: bytes, *, overwrite: bool) -> None:
    """Write a draft beside the target, and give it the target's name once it is safe on disk."""
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    _remove_drafts(target.parent, ".*", older_than=_ABANDONED_SECONDS)
    draft = target.with_name(f".{_tag(target)}-{secrets.token_hex(4)}{_DRAFT_SUFFIX}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            _replace(draft, target)
        else:
            _create(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def prepare_locks() -> None:
    """Load what `locked` needs, so that the first save doesn't hold up a frame of play."""
    import_module("filelock")


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Keep other copies of the game waiting while this one reads, changes and writes a file.

    Raises OSError if another holds the lock: after a moment, or at once without `wait`.
    """
    if sys.platform == "emscripten":  # a browser's tab has one thread, and the page merges tabs
        yield
        return
    from filelock import FileLock, Timeout  # slow to import, and most runs save nothing

    target = Path(os.path.realpath(path))
    # Not beside the file: a lock file has to stay, and that folder is the user's.
    lock_file = Path(tempfile.gettempdir()) / f"{_APP}-{_tag(target)}.lock"
    timeout = _LOCK_SECONDS if wait else 0
    try:
        held = FileLock(lock_file).acquire(timeout=timeout, poll_interval=0.002)
    except Timeout:
        raise OSError(errno.EBUSY, "Another copy of Pong is holding it", str(path)) from None
    with held:
        _remove_drafts(target.parent, f".{_tag(target)}-*")
        yield


def _replace(draft: Path, target: Path) -> None:
    """Rename the draft over the target, trying again for a moment if that is refused."""
    # Windows refuses for as long as anything is reading the target, such as another game.
    for _ in range(_REPLACE_RETRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.01)
    draft.replace(target)


def _create(draft: Path, target: Path) -> None:
    """Give the draft the target's name. Raises FileExistsError if that name is taken."""
    try:
        target.hardlink_to(draft)  # unlike a rename, this fails if the name has just been taken
    except FileExistsError:
        raise
    except (OSError, NotImplementedError):  # a memory stick or a browser has no links
        draft.rename(target)


def _remove_drafts(folder: Path, pattern: str, older_than: float | None = None) -> None:
    """Delete drafts that were left behind: all that match, or those over `older_than` seconds."""
    with suppress(OSError):
        for draft in folder.glob(pattern + _DRAFT_SUFFIX):
            if older_than is None or time.time() - draft.stat().st_mtime > older_than:
                draft.unlink()


def _tag(target: Path) -> str:
    """Return a short hash of a file's path, with which its lock and its drafts are named."""
    return hashlib.sha256(os.fsencode(os.path.normcase(target))).hexdigest()[:16]


def _size(byte_count: int) -> str:
    """Return a size as text, such as "64 KiB"."""
    if byte_count >= _MIB:
        return f"{byte_count / _MIB:g} MiB"
    return f"{byte_count / _KIB:g} KiB"
