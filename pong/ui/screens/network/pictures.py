"""The pictures and the words that several of the network's screens show."""

import math
from functools import partial
from typing import Unpack

from pong.content.palette import faded
from pong.court import FORWARD, SIDES, Side
from pong.net.peer import Peer
from pong.physics.vector import Vec2
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Ruler, Sizing
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture

_DRAWING = Rect(0, 0, 240, 100)  # of the two machines, in its own units


def silence_warning(peer: Peer) -> str:
    return f"No word from {peer.rival_name}. Waiting {math.ceil(peer.seconds_left)} s more."


class Ping(Box):
    """The time of a round trip. It follows the link, with no need to build the screen again."""

    def __init__(self, peer: Peer) -> None:
        super().__init__()
        self._peer = peer

    def fit_width(self, ruler: Ruler) -> float:
        return ruler.canvas.width("Ping 0000 ms", style.SMALL) + style.GAP

    def draw(self, canvas: Canvas) -> None:
        ping = self._peer.clock.ping
        if ping is not None:
            words = f"Ping {ping:.0f} ms"
            canvas.text(words, self.rect.centre, style.SMALL, canvas.theme.quiet, "centre")


def two_machines(
    lit: Side | None = None, *, linked: bool = True, **sizing: Unpack[Sizing]
) -> Picture:
    """Return a picture of two screens, with a ball between them if `linked`, or else a cross."""
    paint = partial(_paint_machines, lit, linked)
    return Picture(paint, _DRAWING.width / _DRAWING.height, **sizing)


def _paint_machines(lit: Side | None, linked: bool, canvas: Canvas, rect: Rect) -> None:
    theme = canvas.theme
    middle = _DRAWING.centre - Vec2(0, 6)
    with canvas.layer(shift=Vec2(rect.left, rect.top), zoom=rect.width / _DRAWING.width):
        for side in SIDES:
            colour = theme.of(side) if side == lit else faded(theme.quiet, 0.6)
            centre = middle - Vec2(76 * FORWARD[side], 0)
            paddle = centre - Vec2(24 * FORWARD[side], 0)
            canvas.box(Rect.around(centre, 76, 52), colour, corner=6, outline=2.5)
            canvas.capsule(centre + Vec2(-18, 35), centre + Vec2(18, 35), 1.5, colour)
            canvas.capsule(paddle - Vec2(0, 10), paddle + Vec2(0, 10), 3, colour)
        if linked:
            wire = [middle - Vec2(36, 0), middle + Vec2(35, 0)]
            canvas.dots(wire, theme.quiet, gap=9, radius=1.2)
            canvas.circle(middle, 5, theme.text)
        else:
            for arm in (Vec2(8, 8), Vec2(8, -8)):
                canvas.capsule(middle - arm, middle + arm, 2, theme.bad)
