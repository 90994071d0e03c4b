"""Links: a small pack as the end of a web address. docs/platforms.md describes both versions.

A link is LABEL.VERSION.DATA, and version 1 is LABEL.DATA. Its "main" file is the one to play. An
"entry" is a file as read: its `places` are its own, and then those of the files that it names.
"""

import base64
import re
import zlib

from pydantic import BaseModel, ValidationError

from pong.content.base import Content
from pong.content.bundles import Bundle, bundle_of_pack
from pong.content.catalogue import Entry, catalogue
from pong.content.reading import parse_content, text_of
from pong.settings.faults import SettingsError
from pong.storage.packs import SUFFIX, Pack, PackFile, name_of, our_pack

CANNOT_OPEN = "The link can't be opened"  # how each message about a bad link begins
_LONGEST_LINK = 16 * 1024  # characters
_MOST_UNPACKED = 2**20  # bytes
_LINK = re.compile(r"(?P<label>[a-z0-9_-]{1,40})\.(?P<version>\d+\.)?(?P<packed>[\w-]+)", re.ASCII)
_VERSION = "2."  # the first version had no number


class _Payload(BaseModel, defer_build=True):
    """What a link holds, as JSON."""

    name: str
    files: dict[str, str]  # each file's text, by its path in the pack
    main: str  # the path of the file to play, or "" for a whole pack


def link_to(entry: Entry[Content]) -> str:
    """Return a link to one file and those that it names, leaving out the game's own.

    Raises a SettingsError if any has a fault, or if they don't fit in a link.
    """
    name = entry.content().name
    main_file = entry.places[0].file
    file_at: dict[str, PackFile] = {}  # by its path in the link
    for place in entry.places:
        kind = catalogue().entry_at(place).kind
        its_name = name_of(place.file.file_name)
        path = _path_in_link(kind, its_name)
        first_at_this_path = file_at.setdefault(path, place.file)
        if first_at_this_path != place.file:
            fault = f"it uses two {kind}s called {its_name}; rename one"
            raise SettingsError(main_file, [fault])

    texts = {
        path: text_of(file)
        for path, file in file_at.items()
        if file == main_file or file not in our_pack().files
    }
    return _packed(_Payload(name=name, files=texts, main=_path_in_link(entry.kind, name)))


def link_to_pack(pack: Pack) -> str:
    """Return a link to all of a pack's content, and to none of its other files.

    Raises a SettingsError if nothing in it can be played, or if it doesn't fit in a link.
    """
    entries = catalogue().entries_in(pack)
    faults = [entry.fault for entry in entries if entry.fault]
    if not entries:
        raise SettingsError(pack.name, ["it has no content files"])
    if len(faults) == len(entries):
        raise faults[0]
    content_files = [entry.places[0].file for entry in entries if entry.kind]
    # Any part that can't be read is passed on too, so that this raises its fault.
    bundle = bundle_of_pack(Pack(pack.name, pack.path, [*content_files, *pack.unreadable]))
    return _packed(_Payload(name=bundle.name, files=bundle.texts, main=""))


def read_link(address: str) -> Bundle:
    """Return the files in a link, or in a whole address. Raises a SettingsError if it is bad."""
    link = address.rpartition("#")[-1].strip()
    if len(link) > _LONGEST_LINK:
        raise _too_large()
    parts = _LINK.fullmatch(link)
    if parts is None:
        raise _damaged()
    if parts["version"] not in (None, _VERSION):
        raise SettingsError(CANNOT_OPEN, ["it is from a newer version of the game"])
    text = _unpacked(parts["packed"])

    if parts["version"] is None:
        return _first_version(parts["label"], text)
    try:
        payload = _Payload.model_validate_json(text)
    except ValidationError:
        raise _damaged() from None
    if payload.main and payload.main not in payload.files:
        raise _damaged()
    return Bundle(payload.name, payload.files, payload.main)


def _first_version(name: str, text: str) -> Bundle:
    """Return the bundle for a link of the first version, which holds the text of one file."""
    kind, result = parse_content(text, name, CANNOT_OPEN)
    if isinstance(result, SettingsError):
        raise result
    path = _path_in_link(kind, name)
    return Bundle(name, {path: text}, main=path)


def _path_in_link(kind: str, name: str) -> str:
    return f"{kind}s/{name}{SUFFIX}"


def _packed(payload: _Payload) -> str:
    """Return the link: a label for people to read, the version, and the compressed payload."""
    data = payload.model_dump_json().encode()
    packed = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    label = "-".join(re.findall(r"[a-z0-9_]+", payload.name)) or "pong"
    link = f"{label}.{_VERSION}{packed}"
    if len(link) > _LONGEST_LINK or len(data) > _MOST_UNPACKED:
        fault = "it is too large for a link, which holds 16 KiB; send a file or a zip"
        raise SettingsError(payload.name, [fault])
    return link


def _unpacked(packed: str) -> str:
    """Return the text that was compressed, without ever unpacking more than the limit."""
    unpacker = zlib.decompressobj()
    try:
        # A link leaves off base64's padding, and too much of that does no harm.
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MOST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise _damaged() from None
    if len(data) > _MOST_UNPACKED:
        raise _too_large()
    if not unpacker.eof:
        raise _damaged()
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise _damaged() from None


def _damaged() -> SettingsError:
    return SettingsError(CANNOT_OPEN, ["it is damaged or cut short"])


def _too_large() -> SettingsError:
    return SettingsError(CANNOT_OPEN, ["it is too large"])
