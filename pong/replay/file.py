"""A replay's file: two lines of JSON, in gzip. It may come from anyone, so all of it is checked."""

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

from pong.replay.format import FORMAT, MOST_TICKS, VERSION, Header, Tracks
from pong.replay.replay import Replay
from pong.storage.files import read_at_most, write_atomically, write_new

SUFFIX = ".pongreplay"
MOST_BYTES, MOST_UNPACKED_BYTES, MOST_HEADER_BYTES = 8 * 2**20, 16 * 2**20, 2**18
MOST_VALUES = 2_000_000  # a short value takes far more room in memory than in the file

# How every version starts, so that a newer one is known for what it is.
_OPENING = re.compile(rb'\{\s*"format":\s*"%b",\s*"version":\s*(\d{1,9})\b' % FORMAT.encode())


class ReplayError(ValueError):
    """One line on why a replay can't be used."""


def save(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Write the file whole, or raise an OSError. The same match always gives the same content."""
    write_atomically(Path(path), pack(replay, path), limit=MOST_BYTES)


def save_new(replay: Replay, path: Path) -> Path:
    """The same, but never over another file. Gives the name that it got."""
    return write_new(path, pack(replay, path), limit=MOST_BYTES)


def pack(replay: Replay, path: str | os.PathLike[str]) -> bytes:
    header, tracks = (part.model_dump_json().encode() for part in (replay.header, replay.tracks))
    text = b"%b\n%b\n" % (header, tracks)
    if excess := _excess(text):
        raise OSError(errno.EFBIG, f"The replay {excess}", str(path))
    return gzip.compress(text, 6, mtime=0)


def load(path: str | os.PathLike[str]) -> Replay:
    """The replay, or a ReplayError."""
    header, rest = _read(Path(path))
    with _as_damage():
        # Not pydantic's own parser, which takes five times the memory for short lists.
        tracks = Tracks.model_validate(json.loads(rest.decode()))
        tracks.require_to_fit(header)
    return Replay(header, tracks)


def load_header(path: Path) -> Header:
    """Much quicker than `load`, and still finds a file that is cut or damaged."""
    return _read(path)[0]


def _read(path: Path) -> tuple[Header, bytes]:
    text = _unpack(path)
    if not (opening := _OPENING.match(text)):
        raise ReplayError("it is not a replay")
    if (version := int(opening[1])) > VERSION:
        raise ReplayError(f"it is from a newer Pong (format {version}; this one reads {VERSION})")
    if excess := _excess(text):
        raise ReplayError(f"it {excess}")
    first_line, _, rest = text.partition(b"\n")
    with _as_damage():
        return Header.model_validate(json.loads(first_line.decode())), rest


def _unpack(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():  # a pipe could keep us waiting for ever
            raise ReplayError("it is not an ordinary file")
        packed = read_at_most(path, MOST_BYTES)
    except OSError as error:
        raise ReplayError(f"it can't be read ({error.strerror})") from None
    if _OPENING.match(packed):
        raise ReplayError("it has been unpacked; compress it with gzip again")
    if not packed.startswith(b"\x1f\x8b"):
        raise ReplayError("it is not a replay")
    try:
        return gzip.GzipFile(fileobj=BytesIO(packed)).read(MOST_UNPACKED_BYTES + 1)
    except EOFError:
        raise ReplayError("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise ReplayError("it is damaged") from None


def _excess(text: bytes) -> str | None:
    if len(text) > MOST_UNPACKED_BYTES:
        return f"unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MiB"
    if len(text.partition(b"\n")[0]) > MOST_HEADER_BYTES:
        return f"has a first line over the limit of {MOST_HEADER_BYTES >> 10} KiB"
    if sum(map(text.count, (b",", b"[", b"{", b":"))) > MOST_VALUES:
        return f"holds more than the limit of {MOST_VALUES:,} values"
    return None


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        if (fault["loc"], fault["type"]) == (("ticks",), "less_than_equal"):
            raise ReplayError(f"it is longer than the limit of {MOST_TICKS:,} ticks") from None
        place = ".".join(map(str, fault["loc"]))[:60]
        cause = f"{place}: {fault['msg']}".removeprefix(": ").replace("Value error, ", "")
        raise ReplayError(f"it is damaged ({ascii(cause)[1:-1]})") from None
    except (ValueError, RecursionError) as error:
        raise ReplayError(f"it is damaged ({str(error)[:100]})") from None
