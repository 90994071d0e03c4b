"""A replay's file is two lines of JSON, in gzip. It may come from anyone, so all is checked.

The first line is the "header": the players, the result and the rules. The second holds the
"tracks", which are lists of all that happened.
"""

import errno
import gzip
import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from pydantic import ValidationError

from pong.replay.format import FORMAT, VERSION, Header, Tracks
from pong.replay.replay import Replay
from pong.replay.rows import MOST_TICKS
from pong.storage.files import read_at_most, write_atomically, write_new

SUFFIX = ".pongreplay"
_KIB = 2**10
_MIB = 2**20
MOST_BYTES = 8 * _MIB
MOST_UNPACKED_BYTES = 16 * _MIB
MOST_HEADER_BYTES = 256 * _KIB
MOST_VALUES = 2_000_000  # a short value takes far more room in memory than in the file
# A message quotes at most this many characters of a fault's place and of its cause.
_LONGEST_PLACE = 60
_LONGEST_CAUSE = 100

_GZIP_OPENING = b"\x1f\x8b"
# How every version starts, so that a newer one is known for what it is.
_OPENING = re.compile(
    rb'\{\s*"format":\s*"%b",\s*"version":\s*(?P<version>\d{1,9})\b' % FORMAT.encode()
)


class ReplayError(ValueError):
    """A replay can't be used. The message says why, in one line."""


def save(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Write the file whole, or raise an OSError. The same match always gives the same content."""
    write_atomically(Path(path), pack(replay, path), limit=MOST_BYTES)


def save_new(replay: Replay, path: Path) -> Path:
    """Write the file under a name that no other file has, and return the path that it got."""
    return write_new(path, pack(replay, path), limit=MOST_BYTES)


def pack(replay: Replay, path: str | os.PathLike[str]) -> bytes:
    """Return the bytes of a replay's file. Raises OSError, naming `path`, if it is past a limit."""
    header = replay.header.model_dump_json().encode()
    tracks = replay.tracks.model_dump_json().encode()
    text = b"%b\n%b\n" % (header, tracks)
    if limit_passed := _limit_passed(text):
        raise OSError(errno.EFBIG, f"The replay {limit_passed}", str(path))
    # The fastest level, as a replay is saved between two frames.
    return gzip.compress(text, compresslevel=1, mtime=0)


def load(path: str | os.PathLike[str]) -> Replay:
    """Read a replay from its file. Raises ReplayError if it can't be used."""
    header, second_line = _read(Path(path))
    with _refusing_bad_data():
        # Not pydantic's own parser, which takes five times the memory for short lists.
        tracks = Tracks.model_validate(json.loads(second_line.decode()))
        tracks.require_to_fit(header)
    return Replay(header, tracks)


def load_header(path: Path) -> Header:
    """Read only a replay's header. Raises ReplayError if the file is cut or damaged.

    This is much quicker than `load`.
    """
    header, _ = _read(path)
    return header


def _read(path: Path) -> tuple[Header, bytes]:
    """Return a file's header, checked, and its second line, not yet parsed."""
    text = _unpack(path)
    opening = _OPENING.match(text)
    if not opening:
        raise ReplayError("it is not a replay")
    version = int(opening["version"])
    if version > VERSION:
        raise ReplayError(f"it is from a newer Pong (format {version}; this one reads {VERSION})")
    if limit_passed := _limit_passed(text):
        raise ReplayError(f"it {limit_passed}")
    first_line, _, rest = text.partition(b"\n")
    with _refusing_bad_data():
        return Header.model_validate(json.loads(first_line.decode())), rest


def _unpack(path: Path) -> bytes:
    """Return a file's text, up to one byte past the limit. Raises ReplayError if that fails."""
    try:
        if path.exists() and not path.is_file():  # a pipe could keep us waiting for ever
            raise ReplayError("it is not an ordinary file")
        packed = read_at_most(path, MOST_BYTES)
    except OSError as error:
        raise ReplayError(f"it can't be read ({error.strerror})") from None
    if _OPENING.match(packed):  # it starts as a replay's JSON does, with no gzip round it
        raise ReplayError("it has been unpacked; compress it with gzip again")
    if not packed.startswith(_GZIP_OPENING):
        raise ReplayError("it is not a replay")
    try:
        return gzip.GzipFile(fileobj=BytesIO(packed)).read(MOST_UNPACKED_BYTES + 1)
    except EOFError:
        raise ReplayError("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise ReplayError("it is damaged") from None


def _limit_passed(text: bytes) -> str | None:
    """Return words that say which limit a file's text is past, or None if it is within all."""
    if len(text) > MOST_UNPACKED_BYTES:
        return f"unpacks to more than the limit of {MOST_UNPACKED_BYTES // _MIB} MiB"
    first_line, _, _ = text.partition(b"\n")
    if len(first_line) > MOST_HEADER_BYTES:
        return f"has a first line over the limit of {MOST_HEADER_BYTES // _KIB} KiB"
    # One of these signs comes before each value, so values can be counted without parsing.
    value_count = sum(text.count(sign) for sign in (b",", b"[", b"{", b":"))
    if value_count > MOST_VALUES:
        return f"holds more than the limit of {MOST_VALUES:,} values"
    return None


@contextmanager
def _refusing_bad_data() -> Iterator[None]:
    """Turn any failure to parse or check a line into a ReplayError."""
    try:
        yield
    except ValidationError as error:
        raise ReplayError(_describe_first_fault(error)) from None
    except (ValueError, RecursionError) as error:
        raise ReplayError(f"it is damaged ({str(error)[:_LONGEST_CAUSE]})") from None


def _describe_first_fault(error: ValidationError) -> str:
    """Return one short, printable line on the first thing that pydantic found wrong."""
    fault = error.errors(include_input=False)[0]
    if fault["loc"] == ("ticks",) and fault["type"] == "less_than_equal":
        return f"it is longer than the limit of {MOST_TICKS:,} ticks"
    place = ".".join(map(str, fault["loc"]))[:_LONGEST_PLACE]
    cause = f"{place}: {fault['msg']}" if place else fault["msg"]
    cause = cause.replace("Value error, ", "")
    escaped = ascii(cause)[1:-1]  # without the quotes that `ascii` adds
    return f"it is damaged ({escaped})"
