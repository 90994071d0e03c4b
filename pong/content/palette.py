"""The colours that every screen shares."""

from dataclasses import dataclass, replace
from functools import lru_cache

Colour = tuple[float, float, float, float]
LEAST_CONTRAST = 4.5


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


def from_code(code: str) -> Colour:
    return rgb(int(code.removeprefix("#"), 16))


def linear(colour: Colour) -> list[float]:
    """Red, green and blue as amounts of light."""
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour[:3]]


def contrast(one: Colour, other: Colour) -> float:
    """As the Web Content Accessibility Guidelines measure it.

    >>> round(contrast(rgb(0xFFFFFF), rgb(0)), 6)
    21.0
    """
    dark, light = sorted(
        0.2126 * red + 0.7152 * green + 0.0722 * blue
        for red, green, blue in map(linear, (one, other))
    )
    return (light + 0.05) / (dark + 0.05)


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * opacity


def mixed(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha


@dataclass(frozen=True)
class Theme:
    court: Colour
    panel: Colour
    line: Colour
    quiet: Colour
    text: Colour
    left: Colour
    right: Colour
    good: Colour
    bad: Colour
    cloth: Colour
    accent: Colour
    glows: bool

    def of(self, side: str | None) -> Colour:
        return self.left if side == "left" else self.right if side == "right" else self.quiet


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
    """At a heat of 1 the court glows like an ember, and is still dark enough to read on."""
    court = mixed(theme.court, rgb(0x2E0F12), 0.8 * heat * heat)
    line = mixed(theme.line, rgb(0xD9622B), 0.75 * heat)
    return replace(theme, court=court, line=line)
