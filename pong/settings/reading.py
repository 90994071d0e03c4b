"""Finding the one file in force, and reading it."""

import errno
import os
import re
import tomllib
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
LARGEST_FILE = 64 * 1024
LINE_END = re.compile(r"\r\n?|\n")
_MOST_ITEMS = 1000
_ITEM, _COMMENT = re.compile(r"[=,.\[]"), re.compile(r"#.*")
_PADDING = re.compile(r"\n(?:\s|#.*)*")  # blank lines and comments, over which tomlkit is slow
_BOOLEAN = re.compile(r"^([\w .\t]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
_REASONS = {"Cannot overwrite a value": "the key is given twice"}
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
        return read_at_most(path, LARGEST_FILE).decode()
    except FileNotFoundError:
        fault = "the file is missing (no such file)"
    except OSError as error:
        fault = f"the file can't be read ({error.strerror})"
        if error.errno == errno.EFBIG:
            fault = "the file is over 64 KiB, too large to be a settings or content file"
    except UnicodeDecodeError:
        fault = "the file is not UTF-8 text; save it again as UTF-8"
    raise SettingsError(path, [fault])


def as_toml(text: str) -> str:
    """Without the differences that editors make, and that TOML refuses."""
    text = LINE_END.sub("\n", text.removeprefix(BYTE_ORDER_MARK))
    return _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text)


def parse(text: str, source: Path) -> Settings:
    return check(entries_of(read_tables(text, source)), source)


def read_tables(text: str, source: object, most_items: int = _MOST_ITEMS) -> dict[str, Any]:
    text = as_toml(text)
    # A running game reads the file between two frames, so the work has to be bounded.
    if len(_ITEM.findall(_COMMENT.sub("", text))) > most_items:
        fault = f"the file has over {most_items} keys and values, far more than it can use"
        raise SettingsError(source, [fault])
    try:
        return tomllib.loads(text)  # ten times as fast as tomlkit
    except RecursionError:
        raise SettingsError(source, ["the file has lists or tables nested too deeply"]) from None
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")
    except ValueError:  # Python refuses to read a number of thousands of digits
        longest = max(text.split("\n"), key=lambda line: sum(map(str.isdigit, line)))
        raise SettingsError(source, [f"a number is too long:\n    {brief(longest)}"]) from None

    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    if "{" in line or "\\" in line:  # perhaps TOML 1.1, which tomllib reads only from Python 3.15
        with suppress(TOMLKitError, ValueError, RecursionError):
            return tomlkit.parse(_PADDING.sub("\n", text)).unwrap()
    slips = (advice for slip, advice in _SLIPS.items() if re.search(slip, line))
    reason = next(slips, _REASONS.get(reason, brief(reason)))
    fault = f"line {number} is not valid TOML ({reason}):\n    {brief(line)}"
    raise SettingsError(source, [fault])
