"""The colours that every screen shares."""

from dataclasses import dataclass

Colour = tuple[float, float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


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
    glows: bool

    def of(self, side: str | None) -> Colour:
        return self.left if side == "left" else self.right if side == "right" else self.quiet


NIGHT = Theme(
    court=rgb(0x0B0E17),
    panel=rgb(0x131928),
    line=rgb(0x27304A),
    quiet=rgb(0x8A95B2),
    text=rgb(0xECF1FF),
    left=rgb(0x41CCFF),
    right=rgb(0xFFA143),
    good=rgb(0x9FF0B8),
    bad=rgb(0xFF7385),
    cloth=rgb(0x0E2A31),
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
    glows=False,
)
