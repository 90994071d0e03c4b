"""Finds the settings file that is in force, and reads it or any other TOML file."""

import errno
import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from pong.settings.faults import SettingsError, brief, check, entries_of
from pong.settings.presets import with_preset
from pong.settings.schema import Settings
from pong.storage.files import config_folder, read_at_most

FILE_NAME = "settings.toml"
BYTE_ORDER_MARK = "\ufeff"
LARGEST_FILE = 64 * 1024  # bytes
LINE_END = re.compile(r"\r\n?|\n")
_MOST_ITEMS = 1000  # keys and values in a file
_ITEM_SIGN = re.compile(r"[=,.\[]")  # there is about one of these for each key or value
_COMMENT = re.compile(r"#.*")
_BLANKS_AND_COMMENTS = re.compile(r"\n(?:\s|#.*)*")  # tomlkit is slow over such lines
_BOOLEAN = re.compile(
    r"^(?P<assignment>[\w .\t]+=[ \t]*)(?P<value>true|false)\b", re.IGNORECASE | re.MULTILINE
)
# Plainer words for tomllib's reasons.
_PLAIN_REASONS = {"Cannot overwrite a value": "the key is given twice"}
# Common slips, each as a pattern to look for in the bad line, with the advice to give.
_ADVICE_FOR_SLIPS = {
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
    settings = parse(read_text(file), file) if file else Settings()
    return with_preset(settings, preset)


def user_file() -> Path:
    """Return where the settings file in the config folder is, or would be."""
    return config_folder() / FILE_NAME


def find_file() -> Path | None:
    """Return the settings file in the working folder, or else the user's, or else None."""
    for path in (Path(FILE_NAME), user_file()):
        if os.path.lexists(path):  # so that a broken link is reported rather than passed over
            return path
    return None


def read_text(path: Path) -> str:
    """Return a file's text. Raises SettingsError if it can't be read.

    Any byte order mark and the line ends are left as they are, so that saving can keep them.
    """
    return text_from(lambda: read_at_most(path, LARGEST_FILE), source=path)


def text_from(read: Callable[[], bytes], source: object) -> str:
    """Return what `read` gives as text. Raises a SettingsError about `source` if that fails."""
    try:
        return read().decode()
    except FileNotFoundError:
        fault = "the file is missing (no such file)"
    except OSError as error:
        if error.errno == errno.EFBIG:
            fault = "the file is over 64 KiB, too large to be a settings or content file"
        else:
            fault = f"the file can't be read ({error.strerror})"
    except UnicodeDecodeError:
        fault = "the file is not UTF-8 text; save it again as UTF-8"
    raise SettingsError(source, [fault])


def as_toml(text: str) -> str:
    """Mend what TOML would refuse: a byte order mark, odd line ends, and True for true."""
    text = LINE_END.sub("\n", text.removeprefix(BYTE_ORDER_MARK))
    return _BOOLEAN.sub(lambda found: found["assignment"] + found["value"].lower(), text)


def parse(text: str, source: Path) -> Settings:
    """Build Settings from a file's text. Raises a SettingsError that names `source`."""
    return check(entries_of(read_tables(text, source)), source)


def read_tables(text: str, source: object, most_items: int = _MOST_ITEMS) -> dict[str, Any]:
    """Parse TOML text. Raises a SettingsError that names `source` and quotes the bad line."""
    text = as_toml(text)
    # A running game reads the file between two frames, so the work has to be bounded.
    without_comments = _COMMENT.sub("", text)
    if len(_ITEM_SIGN.findall(without_comments)) > most_items:
        fault = f"the file has over {most_items} keys and values, far more than it can use"
        raise SettingsError(source, [fault])
    try:
        return tomllib.loads(text)  # ten times as fast as tomlkit
    except RecursionError:
        raise SettingsError(source, ["the file has lists or tables nested too deeply"]) from None
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")  # "Invalid value (at line 3, column 7)"
    except ValueError:  # Python refuses to read a number of thousands of digits
        longest = max(text.split("\n"), key=_count_digits)
        raise SettingsError(source, [f"a number is too long:\n    {brief(longest)}"]) from None

    number, line = _line_at(place, text)
    if "{" in line or "\\" in line:  # perhaps TOML 1.1, which tomllib reads only from Python 3.15
        with suppress(TOMLKitError, ValueError, RecursionError):
            return tomlkit.parse(_BLANKS_AND_COMMENTS.sub("\n", text)).unwrap()
    fault = f"line {number} is not valid TOML ({_plain_reason(reason, line)}):\n    {brief(line)}"
    raise SettingsError(source, [fault])


def _count_digits(line: str) -> int:
    return sum(character.isdigit() for character in line)


def _line_at(place: str, text: str) -> tuple[int, str]:
    """Return the number and text of the line that tomllib means by "line 3, column 7".

    Any other place, such as "end of document", means the last line.
    """
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    return number, lines[number - 1].strip()


def _plain_reason(reason: str, line: str) -> str:
    """Return advice if a bad line has a common slip, or else tomllib's reason for refusing it."""
    for slip, advice in _ADVICE_FOR_SLIPS.items():
        if re.search(slip, line):
            return advice
    return _PLAIN_REASONS.get(reason, brief(reason))
