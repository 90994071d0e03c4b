"""The game's font, and the machine's own for names in scripts that it lacks."""

from contextlib import suppress
from functools import cache, lru_cache

import arcade
from PIL import ImageFont

from pong.ui.kit.style import Face

_FONT_FILES = {"regular": "Sans_Regular", "bold": "Sans_Bold"}
_SYSTEM_FONTS = (  # Pillow looks for them in the system's folders
    *("arial.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf"),  # Windows
    "Arial Unicode.ttf",  # macOS
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "FreeSans.ttf"),  # Linux
)
_NO_LETTER = "\uffff"


def font_for(text: str, face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    """Liberation, which has Latin, Greek and Cyrillic; or a font that has more of the letters."""
    path = _own_file(face)
    if text.isascii() or not _count_missing(path, text):
        # The basic layout puts each letter on a whole pixel, which keeps small text even.
        return _load(path, pixels, ImageFont.Layout.BASIC)
    return _load(min((path, *_installed()), key=lambda each: _count_missing(each, text)), pixels)


@cache
def _own_file(face: Face) -> str:
    name = f":system:fonts/ttf/Liberation/Liberation_{_FONT_FILES[face]}.ttf"
    return str(arcade.resources.resolve(name))


@cache
def _installed() -> list[str]:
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
    box = _picture_of(path, _NO_LETTER)
    return sum(_picture_of(path, letter) == box for letter in text if not letter.isascii())


@lru_cache(maxsize=2048)
def _picture_of(path: str, letter: str) -> bytes:
    return bytes(_load(path, 16, ImageFont.Layout.BASIC).getmask(letter))
