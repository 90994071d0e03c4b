"""Finding the one file in force, and reading it."""

import os
import re
import tomllib
from pathlib import Path

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from pong.settings.faults import SettingsError, check, entries_of
from pong.settings.presets import with_preset
from pong.settings.schema import Settings
from pong.storage.files import config_folder

FILE_NAME = "settings.toml"
BYTE_ORDER_MARK = "\ufeff"
_LARGEST_FILE = 64 * 1024
_BOOLEAN = re.compile(r"^([\w .\t]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
_SLIPS = {
    "\xa0": "it has a no-break space; type an ordinary one",
    r"= *\d+,\d": "write a decimal with a point, as in 2.5",
    r"= *(?!true|false)[a-zA-Z“]": 'put a word in straight quotes, as in "vector"',
}


def load_settings(
    path: str | os.PathLike[str] | None = None, preset: str | None = None
) -> Settings:
    """Read the file at `path`; with no path, the file in force, or else the defaults.

    A preset is laid over the result. A bad file raises a ValueError that names all its faults.
    """
    file = find_file() if path is None else Path(path)
    return with_preset(parse(read_text(file), file) if file else Settings(), preset)


def user_file() -> Path:
    return config_folder() / FILE_NAME


def find_file() -> Path | None:
    # lexists, so that a broken link is reported rather than passed over.
    return next((path for path in (Path(FILE_NAME), user_file()) if os.path.lexists(path)), None)


def read_text(path: Path) -> str:
    """The file as it is stored, with any byte order mark and line ends, for saving to keep."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
        if len(content) <= _LARGEST_FILE:
            return content.decode()
        fault = "the file is over 64 KiB, too large to be a settings file"
    except FileNotFoundError:
        fault = "the file is missing (no such file)"
    except OSError as error:
        fault = f"the file can't be read ({error.strerror})"
    except UnicodeDecodeError:
        fault = "the file is not UTF-8 text; save it again as UTF-8"
    raise SettingsError(path, [fault])


def to_document(text: str, source: Path) -> tomlkit.TOMLDocument:
    text = text.removeprefix(BYTE_ORDER_MARK).replace("\r\n", "\n")
    text = _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text)  # TOML refuses True
    try:
        document = tomlkit.parse(text)
        document.unwrap()  # tomlkit notices some repeated keys only here
    except TOMLKitError as error:
        raise SettingsError(source, [_bad_toml(text, error)]) from None
    return document


def parse(text: str, source: Path) -> Settings:
    return check(entries_of(to_document(text, source).unwrap()), source)


def _bad_toml(text: str, error: TOMLKitError) -> str:
    lines = text.split("\n")
    number = min(error.line, len(lines)) if isinstance(error, ParseError) else 0
    if not number or error.__cause__:
        # A repeated key or table comes with no line, or a later one; the standard parser has it.
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError as located:
            found = re.search(r"at line (\d+)", str(located))
            number = int(found[1]) if found else len(lines)
    line = lines[number - 1].strip()
    slips = (advice for slip, advice in _SLIPS.items() if re.search(slip, line))
    reason = next(slips, str(error).partition(" at line ")[0])
    return f"line {number} is not valid TOML ({reason}):\n    {line}"
