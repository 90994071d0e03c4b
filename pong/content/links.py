"""A paddle or an arena as the end of a web address, and keeping a file that came from elsewhere."""

import base64
import re
import zlib
from pathlib import Path

from pong.content.catalogue import catalogue
from pong.content.reading import parse_content
from pong.settings.faults import SettingsError
from pong.settings.reading import LARGEST_FILE, read_text
from pong.storage.files import write_new
from pong.storage.packs import own_folder, shipped

SHARED_KINDS = ("paddle", "arena")
_LONGEST_LINK = 16 * 1024
_LINK = re.compile(r"([a-z0-9_-]{1,40})\.([\w-]+)", re.ASCII)


def link_to(path: Path) -> str:
    """Its name, a dot, and its text, compressed, in base64."""
    catalogue().at_path(path).content()
    packed = (
        base64.urlsafe_b64encode(zlib.compress(read_text(path).encode(), 9)).decode().rstrip("=")
    )
    if len(packed) > _LONGEST_LINK - 41:
        raise SettingsError(path.name, ["it is too large for a link; send the file"])
    return f"{re.sub(r'[^a-z0-9_-]', '_', path.stem.lower())[:40]}.{packed}"


def read_link(link: str) -> tuple[str, str]:
    """The name and the text, checked as a file is, or a SettingsError."""
    found = _LINK.fullmatch(link) if len(link) <= _LONGEST_LINK else None
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(found[2] + "==") if found else b""
        text = unpacker.decompress(packed, LARGEST_FILE + 1).decode()
    except (ValueError, zlib.error):
        text = ""
    if len(text.encode()) > LARGEST_FILE or len(link) > _LONGEST_LINK:
        raise SettingsError("The link", ["it is too large"])
    if not (found and text and unpacker.eof):
        raise SettingsError("The link", ["it is damaged or cut short"])
    if _kind_of(text, found[1], "The link") not in SHARED_KINDS:
        raise SettingsError("The link", ["only a paddle or an arena can be shared as one"])
    return found[1], text


def keep_content(name: str, text: str) -> Path:
    """Among the player's own files, and never over another. Or a SettingsError, or an OSError."""
    name = re.sub(r"[^\w-]", "_", name.lower())[:36] or "shared"
    kind = _kind_of(text, name, f"{name}.toml")
    path = own_folder(kind) / f"{name}{'_2' * (name in shipped(kind))}.toml"
    same = (
        each
        for each in sorted(path.parent.glob(f"{path.stem}*"))
        if each.read_bytes() == text.encode()
    )
    return next(same, None) or write_new(path, text)


def _kind_of(text: str, name: str, source: str) -> str:
    kind, result = parse_content(text, name, source)
    if isinstance(result, SettingsError):
        raise result
    return kind
