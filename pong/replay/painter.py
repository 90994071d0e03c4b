"""The painter makes a small, plain picture of a view, with no window."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from pong.content.palette import NIGHT, Colour
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, FORWARD, SIDES, Side
from pong.match.view import PICKUP_RADIUS, BumperView, View


def _hex(colour: Colour) -> str:
    """Return a colour as "#rrggbb"."""
    red, green, blue = (round(255 * part) for part in colour[:3])
    return f"#{red:02x}{green:02x}{blue:02x}"


COURT = _hex(NIGHT.court)
LINE = _hex(NIGHT.line)
QUIET = _hex(NIGHT.quiet)
TEXT = _hex(NIGHT.text)
GOOD = _hex(NIGHT.good)
COLOURS: dict[Side | None, str] = {side: _hex(NIGHT.of(side)) for side in (*SIDES, None)}
# Pillow's shapes have hard edges, so they are drawn this much larger and scaled down.
_OVERSAMPLING = 2
_OUTLINE = 3  # px, round a pickup or a bumper

Point = tuple[float, float]


def paint(view: View, size: tuple[int, int], before: Iterable[View] = ()) -> Image.Image:
    """Return an RGB picture of the whole court.

    Views from just `before` this one, latest first, give the balls their trails.
    """
    image = _scenery(size, view.bumpers, view.score).copy()
    brush = _Brush(image)
    _paint_goal_zones(brush, view)
    _paint_pickups(brush, view)
    _paint_trails(brush, view, before)
    _paint_paddles(brush, view)
    for ball in view.balls:
        brush.disc(ball.position, ball.radius, TEXT)
    if view.beat:  # the number in the countdown to a serve
        brush.text(str(view.beat), at=CENTRE, size=72, colour=TEXT)
    return image.reduce(_OVERSAMPLING)  # it was drawn larger, so that this smooths its edges


def _paint_goal_zones(brush: "_Brush", view: View) -> None:
    for zone in view.goals:
        for x in (0, COURT_WIDTH):
            brush.capsule((x, zone.top), (x, zone.bottom), radius=4 * zone.points, colour=GOOD)


def _paint_pickups(brush: "_Brush", view: View) -> None:
    for kind, position in view.pickups:
        brush.disc(position, PICKUP_RADIUS, GOOD)
        brush.disc(position, PICKUP_RADIUS - _OUTLINE, COURT)
        initials = "".join(word[0] for word in kind.upper().split("_"))
        brush.text(initials, at=position, size=24, colour=GOOD)


def _paint_trails(brush: "_Brush", view: View, before: Iterable[View]) -> None:
    """Join each ball to its earlier places, with a line that narrows with age."""
    earlier_places = []  # for each earlier view, by the ball's id
    for earlier in before:
        earlier_places.append({ball.id: ball.position for ball in earlier.balls})
    for ball in view.balls:
        trail = [ball.position]
        trail += [places[ball.id] for places in earlier_places if ball.id in places]
        for age in range(1, len(trail)):
            freshness = 1 - age / (len(earlier_places) + 1)
            radius = ball.radius * 0.8 * freshness
            brush.capsule(trail[age - 1], trail[age], radius, COLOURS[ball.hitter])


def _paint_paddles(brush: "_Brush", view: View) -> None:
    """Draw each paddle as an upright bar with round ends, unless it has shrunk to nothing."""
    for paddle in view.paddles:
        radius = min(paddle.width, paddle.length) / 2
        if radius:
            top = (paddle.x, paddle.top + radius)
            bottom = (paddle.x, paddle.bottom - radius)
            brush.capsule(top, bottom, radius, COLOURS[paddle.side])


@lru_cache(maxsize=2)
def _scenery(
    size: tuple[int, int], bumpers: tuple[BumperView, ...], score: tuple[int, int]
) -> Image.Image:
    """Return a picture of what seldom changes: the lines, the score and the bumpers."""
    width, height = size
    image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), COURT)
    brush = _Brush(image)
    for y in (0, COURT_HEIGHT):  # the walls
        brush.capsule((0, y), (COURT_WIDTH, y), radius=3, colour=LINE)
    for y in range(18, COURT_HEIGHT - 18, 32):  # the dashes of the centre line
        brush.capsule((CENTRE.x, y), (CENTRE.x, y + 14), radius=2, colour=LINE)
    for side, points in zip(SIDES, score, strict=True):
        x = CENTRE.x - FORWARD[side] * 70  # 70 px into that side's own half
        brush.text(str(points), at=(x, 50), size=68, colour=COLOURS[side])
    for start, end, radius in bumpers:
        brush.capsule(start, end, radius, QUIET)  # the outline, which the next line fills in
        brush.capsule(start, end, max(0, radius - _OUTLINE), LINE)
    return image


class _Brush:
    """A brush draws on an image of any size, in the court's coordinates."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)
        self._scale_x = image.width / COURT_WIDTH
        self._scale_y = image.height / COURT_HEIGHT

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self.capsule(centre, centre, radius, colour)

    def capsule(self, start: Point, end: Point, radius: float, colour: str) -> None:
        """Draw a thick line with round ends."""
        radius_x = radius * self._scale_x
        radius_y = radius * self._scale_y
        ends = [self._in_image(start), self._in_image(end)]
        for x, y in set(ends):
            self._draw.ellipse((x - radius_x, y - radius_y, x + radius_x, y + radius_y), colour)
        if start != end:
            start_x, start_y = start
            end_x, end_y = end
            upright = abs(end_y - start_y) > abs(end_x - start_x)
            half_thickness = radius_x if upright else radius_y
            self._draw.line(ends, colour, width=round(2 * half_thickness) + 1)

    def text(self, text: str, at: Point, size: float, colour: str) -> None:
        """Draw text with its middle at a point."""
        font = _font(max(4, round(size * self._scale_y)))
        self._draw.text(self._in_image(at), text, colour, font, anchor="mm")

    def _in_image(self, point: Point) -> Point:
        x, y = point
        return x * self._scale_x, y * self._scale_y


_font = lru_cache(maxsize=8)(ImageFont.load_default)
