"""A small, plain picture of a view, made with no window."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from pong.content.palette import NIGHT, Colour
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, FORWARD, SIDES, Side
from pong.match.view import PICKUP_RADIUS, BumperView, View


def _hex(colour: Colour) -> str:
    return "#" + bytes(round(255 * part) for part in colour[:3]).hex()


COURT, LINE, QUIET, TEXT, GOOD = map(
    _hex, (NIGHT.court, NIGHT.line, NIGHT.quiet, NIGHT.text, NIGHT.good)
)
COLOURS: dict[Side | None, str] = {side: _hex(NIGHT.of(side)) for side in (*SIDES, None)}
_FINER = 2  # Pillow's shapes have hard edges, so they are drawn this much larger and scaled down

Point = tuple[float, float]


def paint(view: View, size: tuple[int, int], before: Iterable[View] = ()) -> Image.Image:
    """An RGB picture of the whole court. Views from just `before`, latest first, give trails."""
    image = _scenery(size, view.bumpers, view.score).copy()
    brush = _Brush(image)
    for zone in view.goals:
        for x in (0, COURT_WIDTH):
            brush.capsule((x, zone.top), (x, zone.bottom), 4 * zone.points, GOOD)
    for kind, at in view.pickups:
        brush.capsule(at, at, PICKUP_RADIUS, GOOD)
        brush.capsule(at, at, PICKUP_RADIUS - 3, COURT)
        brush.text("".join(word[0] for word in kind.upper().split("_")), at, 24, GOOD)
    earlier = [{ball.id: ball.position for ball in each.balls} for each in before]
    for ball in view.balls:
        trail = [ball.position, *(places[ball.id] for places in earlier if ball.id in places)]
        for age in range(1, len(trail)):
            radius = ball.radius * 0.8 * (1 - age / (len(earlier) + 1))
            brush.capsule(trail[age - 1], trail[age], radius, COLOURS[ball.hitter])
    for paddle in view.paddles:
        if radius := min(paddle.width, paddle.length) / 2:
            ends = (paddle.x, paddle.top + radius), (paddle.x, paddle.bottom - radius)
            brush.capsule(*ends, radius, COLOURS[paddle.side])
    for ball in view.balls:
        brush.capsule(ball.position, ball.position, ball.radius, TEXT)
    if view.beat:
        brush.text(str(view.beat), CENTRE, 72, TEXT)
    return image.reduce(_FINER)


@lru_cache(maxsize=2)
def _scenery(
    size: tuple[int, int], bumpers: tuple[BumperView, ...], score: tuple[int, int]
) -> Image.Image:
    image = Image.new("RGB", (size[0] * _FINER, size[1] * _FINER), COURT)
    brush = _Brush(image)
    for y in (0, COURT_HEIGHT):
        brush.capsule((0, y), (COURT_WIDTH, y), 3, LINE)
    for y in range(18, COURT_HEIGHT - 18, 32):
        brush.capsule((CENTRE.x, y), (CENTRE.x, y + 14), 2, LINE)
    for side, points in zip(SIDES, score, strict=True):
        brush.text(str(points), (CENTRE.x - FORWARD[side] * 70, 50), 68, COLOURS[side])
    for start, end, radius in bumpers:
        brush.capsule(start, end, radius, QUIET)
        brush.capsule(start, end, max(0, radius - 3), LINE)
    return image


class _Brush:
    """Draws in the court's coordinates."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)
        self._across, self._down = image.width / COURT_WIDTH, image.height / COURT_HEIGHT

    def capsule(self, start: Point, end: Point, radius: float, colour: str) -> None:
        wide, high = radius * self._across, radius * self._down
        ends = [(x * self._across, y * self._down) for x, y in (start, end)]
        for x, y in set(ends):
            self._draw.ellipse((x - wide, y - high, x + wide, y + high), colour)
        if start != end:
            thickness = wide if abs(end[1] - start[1]) > abs(end[0] - start[0]) else high
            self._draw.line(ends, colour, round(2 * thickness) + 1)

    def text(self, text: str, at: Point, size: float, colour: str) -> None:
        font = _font(max(4, round(size * self._down)))
        self._draw.text((at[0] * self._across, at[1] * self._down), text, colour, font, "mm")


_font = lru_cache(maxsize=8)(ImageFont.load_default)
