"""Where the user's files live, and how one is replaced without ever being half written."""

import errno
import os
import secrets
import shutil
from pathlib import Path

import platformdirs

_APP = "pong"


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def write_atomically(path: Path, text: str) -> None:
    """Replace the file in one step, through any symlink, keeping its permissions."""
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        # A rename needs only the folder's permission, and would defeat a read-only file.
        raise PermissionError(errno.EACCES, "The file is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
