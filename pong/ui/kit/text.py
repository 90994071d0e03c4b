"""Text that has to fit, such as a player's name."""

from pong.ui.host.fonts import Face
from pong.ui.kit.canvas import Canvas


def fitted(canvas: Canvas, text: str, size: float, room: float, face: Face = "bold") -> str:
    """The text, cut short with "…" if it is wider than `room`."""
    if canvas.width(text, size, face) <= room:
        return text
    text = text[: int(4 * room / size)]  # no letter is narrower than this allows for
    while text and canvas.width(f"{text}…", size, face) > room:
        text = text[:-1]
    return f"{text}…"
