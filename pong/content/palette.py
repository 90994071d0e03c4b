"""The colours that every screen shares."""

from dataclasses import dataclass, replace
from functools import lru_cache

Colour = tuple[float, float, float, float]  # red, green, blue and opacity, each from 0 to 1
LEAST_CONTRAST = 4.5  # that the Web Content Accessibility Guidelines ask of text


def rgb(code: int) -> Colour:
    """Return the colour that is written as 0xRRGGBB."""
    red, green, blue = code.to_bytes(3)
    return red / 255, green / 255, blue / 255, 1.0


def from_code(code: str) -> Colour:
    """Return the colour that is written as "#rrggbb"."""
    return rgb(int(code.removeprefix("#"), 16))


def linear(colour: Colour) -> list[float]:
    """Return a colour's red, green and blue as amounts of light, by the sRGB formula."""
    red, green, blue, _ = colour
    return [_light_of(red), _light_of(green), _light_of(blue)]


def _light_of(channel: float) -> float:
    if channel <= 0.04045:
        return channel / 12.92
    return float(((channel + 0.055) / 1.055) ** 2.4)


def _luminance(colour: Colour) -> float:
    red, green, blue = linear(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Colour, other: Colour) -> float:
    """Return the contrast of two colours, as the Web Content Accessibility Guidelines measure it.

    >>> round(contrast(rgb(0xFFFFFF), rgb(0)), 6)
    21.0
    """
    dark, light = sorted([_luminance(one), _luminance(other)])
    return (light + 0.05) / (dark + 0.05)


def faded(colour: Colour, opacity: float) -> Colour:
    red, green, blue, alpha = colour
    return red, green, blue, alpha * opacity


def mixed(start: Colour, end: Colour, share: float) -> Colour:
    """Return the colour that is `share` of the way from `start` to `end`."""
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha


@dataclass(frozen=True)
class Theme:
    """A colour for each part of the picture."""

    court: Colour
    panel: Colour
    line: Colour
    quiet: Colour  # for text that matters less
    text: Colour
    left: Colour
    right: Colour
    good: Colour
    bad: Colour
    cloth: Colour  # of the billiard table
    accent: Colour
    glows: bool

    def of(self, side: str | None) -> Colour:
        """Return a side's colour. What belongs to neither side is quiet."""
        if side == "left":
            return self.left
        if side == "right":
            return self.right
        return self.quiet


NIGHT = Theme(
    court=rgb(0x0B0E17),
    panel=rgb(0x131928),
    line=rgb(0x27304A),
    quiet=rgb(0x9CA6C2),
    text=rgb(0xECF1FF),
    left=rgb(0x41CCFF),
    right=rgb(0xFFA143),
    good=rgb(0x9FF0B8),
    bad=rgb(0xFF7385),
    cloth=rgb(0x0E2A31),
    accent=rgb(0x5F7BD0),
    glows=True,
)
HIGH_CONTRAST = Theme(
    court=rgb(0x000000),
    panel=rgb(0x161616),
    line=rgb(0x8C8C8C),
    quiet=rgb(0xE0E0E0),
    text=rgb(0xFFFFFF),
    left=rgb(0x4DF0FF),
    right=rgb(0xFFE23D),
    good=rgb(0x7DFF8F),
    bad=rgb(0xFF9C9C),
    cloth=rgb(0x000000),
    accent=rgb(0xE0E0E0),
    glows=False,
)


@lru_cache(maxsize=128)
def warmed(theme: Theme, heat: float) -> Theme:
    """Return the theme of a heated rally. At a heat of 1 the court glows like an ember."""
    court = mixed(theme.court, rgb(0x2E0F12), 0.8 * heat * heat)
    line = mixed(theme.line, rgb(0xD9622B), 0.75 * heat)
    return replace(theme, court=court, line=line)
