"""The kinds of value that only settings have: a key on the keyboard, and a content file."""

import os
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from pong.fields import ANY_CASE
from pong.settings.keys import is_key_name
from pong.storage.installed import installed
from pong.storage.packs import is_path

LONGEST_PATH = 400  # characters


def _digits_as_text(value: object) -> object:
    """Turn a whole number into text, so that `rack = 15` means the same as `rack = "15"`."""
    return str(value) if type(value) is int else value


def _known_key(name: str) -> str:
    if not is_key_name(name):
        raise ValueError("is not the name of a key")
    return name


def _known_file(kind: str, name: str, info: ValidationInfo) -> str:
    """Return a content file's name or path, tidied. Raises ValueError if there is no such file.

    A name that is in use already is let through, even if its file has gone since.
    """
    name = name.strip()
    if not is_path(name) and "/" not in name:  # a bare name, which may be typed in any case
        name = name.lower()
    if info.context and (kind, name) in info.context["names_in_use"]:  # from `Settings.replace`
        return name
    if len(name) > LONGEST_PATH or not installed().has(kind, name):
        raise ValueError(f"there is no {kind} called that")
    return name


def _path_as_text(value: object) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value


DIGITS_AS_TEXT = BeforeValidator(_digits_as_text)
Key = Annotated[str, ANY_CASE, DIGITS_AS_TEXT, AfterValidator(_known_key)]
_NameOrPath = Annotated[str, BeforeValidator(_path_as_text)]
ArenaName = Annotated[_NameOrPath, AfterValidator(partial(_known_file, "arena"))]
PaddleName = Annotated[_NameOrPath, AfterValidator(partial(_known_file, "paddle"))]


def content_file(kind: str, default: str, title: str, about: str) -> Any:
    """Declare a field that names one of our files, one of the player's, or a path."""
    extra: dict[str, Any] = {"kind": "file", "of": kind}
    return Field(default, title=title, description=about, json_schema_extra=extra)
