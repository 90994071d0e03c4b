"""Where content files are: ours in `assets`, and the player's in the config folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pong.storage.files import ASSETS, config_folder

Kind = Literal["paddle", "rival", "arena", "challenge", "tour"]
SUFFIX = ".toml"


def is_path(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def shipped(kind: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((ASSETS / f"{kind}s").glob(f"*{SUFFIX}"))}


def own_folder(kind: str) -> Path:
    return config_folder() / f"{kind}s"


def own_files() -> list[Path]:
    """In the config folder, or in a folder within it. Each says its own kind."""
    with suppress(OSError):
        found = [*config_folder().glob("*"), *config_folder().glob("*/*")]
        return sorted(
            path
            for path in found
            if is_path(path.name)
            and not path.name.startswith((".", "settings."))
            and path.is_file()
        )
    return []


def locate(kind: str, name: str) -> list[Path]:
    """The files that a name or a path could mean, the likeliest first."""
    if is_path(name):
        places = [Path(name), own_folder(kind) / name, config_folder() / name]
        return [path for path in places if os.path.isfile(path)]  # noqa: PTH113 (it never raises)
    if name.isidentifier() and (ours := ASSETS / f"{kind}s" / f"{name}{SUFFIX}").is_file():
        return [ours]
    named = [path for path in own_files() if path.stem.lower() == name.lower()]
    return sorted(named, key=lambda path: path.parent != own_folder(kind))
