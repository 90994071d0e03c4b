"""The game's font, and the machine's own for names in scripts that it lacks."""

from contextlib import suppress
from functools import cache, lru_cache

import arcade
from PIL import ImageFont

from pong.ui.kit.style import Face

_FONT_FILES = {"regular": "Sans_Regular", "bold": "Sans_Bold"}
# Pillow looks for these in the system's folders.
_WINDOWS_FONTS = ("arial.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf")
_MAC_FONTS = ("Arial Unicode.ttf",)
_LINUX_FONTS = ("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "FreeSans.ttf")
_SYSTEM_FONTS = _WINDOWS_FONTS + _MAC_FONTS + _LINUX_FONTS
_NO_LETTER = "\uffff"  # no font has this, so each draws its sign for a missing letter


def font_for(text: str, face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    """Return the game's own font, or else the installed one that lacks fewest of these letters.

    The game's own is Liberation, which has Latin, Greek and Cyrillic.
    """
    own = _own_file(face)
    if text.isascii() or _count_missing(own, text) == 0:
        # The basic layout puts each letter on a whole pixel, which keeps small text even.
        return _load(own, pixels, ImageFont.Layout.BASIC)
    best = min([own, *_installed()], key=lambda path: _count_missing(path, text))
    return _load(best, pixels)


@cache
def _own_file(face: Face) -> str:
    name = f":system:fonts/ttf/Liberation/Liberation_{_FONT_FILES[face]}.ttf"
    return str(arcade.resources.resolve(name))


@cache
def _installed() -> list[str]:
    """Return the paths of those system fonts that this machine has."""
    found = []
    for name in _SYSTEM_FONTS:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


@lru_cache(maxsize=128)
def _load(
    path: str, pixels: float, layout: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(pixels, 1), layout_engine=layout)


def _count_missing(path: str, text: str) -> int:
    """Count the letters that a font lacks: those that it draws just as it draws no letter."""
    placeholder = _picture_of(path, _NO_LETTER)
    pictures = [_picture_of(path, letter) for letter in text if not letter.isascii()]
    return pictures.count(placeholder)


@lru_cache(maxsize=2048)
def _picture_of(path: str, letter: str) -> bytes:
    return bytes(_load(path, 16, ImageFont.Layout.BASIC).getmask(letter))
