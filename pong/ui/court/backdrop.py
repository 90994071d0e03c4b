"""What lies behind play: an arena's quiet pattern, and its goal zones."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random

from pong.content.arenas import Goal
from pong.content.palette import Colour, faded, rgb
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, FORWARD
from pong.physics.vector import Vec2
from pong.ui.court.lettering import draw_lettering
from pong.ui.kit.canvas import Canvas

GOLD = rgb(0xFFD447)
_STRENGTH = 0.13  # of the accent in a pattern, so that nothing in it can be taken for a ball
_ZONE_GLOW = 110  # px that a goal zone's colour reaches into the court


def draw_backdrop(canvas: Canvas, pattern: str) -> None:
    """Draw the named pattern, unless the canvas goes without such things."""
    if canvas.glows and pattern in _PATTERNS:
        colour = faded(canvas.theme.accent, _STRENGTH)
        canvas.stored((pattern, colour), partial(_PATTERNS[pattern], canvas, colour))


def draw_zones(canvas: Canvas, zones: tuple[Goal, ...]) -> None:
    """Draw each goal zone at both ends of the court."""
    for zone in zones:
        _draw_zone(canvas, zone, edge=0, inwards=FORWARD["left"])
        _draw_zone(canvas, zone, edge=COURT_WIDTH, inwards=FORWARD["right"])


def _draw_zone(canvas: Canvas, zone: Goal, edge: float, inwards: int) -> None:
    """Draw a glow from the court's edge, a bar along it, and the points that the zone is worth."""
    colour = GOLD if zone.points > 2 else canvas.theme.good
    middle = (zone.top + zone.bottom) / 2
    half_height = (zone.bottom - zone.top) / 2
    glow_end = (edge + _ZONE_GLOW * inwards, middle)
    canvas.band((edge, middle), glow_end, half_height, faded(colour, 0.24), faded(colour, 0))
    bar_x = edge + 4 * inwards
    canvas.capsule((bar_x, zone.top + 5), (bar_x, zone.bottom - 5), radius=4, colour=colour)
    digit = str(min(zone.points, 9))
    draw_lettering(canvas, digit, (edge + 23 * inwards, middle), height=20, colour=colour)


def _curve(canvas: Canvas, points: list[Vec2], colour: Colour) -> None:
    """Join the points with square-ended lines, as round ends would overlap and show as beads."""
    for start, end in pairwise(points):
        canvas.band(start, end, 1.2, colour, colour)


def _rings(canvas: Canvas, colour: Colour) -> None:
    for radius, steps in ((110, 36), (230, 44), (345, 48)):
        angles = [360 * step / steps for step in range(steps + 1)]
        _curve(canvas, [CENTRE + Vec2(radius, 0).rotated(angle) for angle in angles], colour)


def _grid(canvas: Canvas, colour: Colour) -> None:
    for x in range(80, COURT_WIDTH, 80):
        canvas.box((x, 0, x + 1, COURT_HEIGHT), colour)
    for y in range(40, COURT_HEIGHT, 80):
        canvas.box((0, y, COURT_WIDTH, y + 1), colour)


def _stars(canvas: Canvas, colour: Colour) -> None:
    random = Random(7)  # the same sky every time
    bright = faded(colour, 2)
    for _ in range(48):
        x = random.uniform(90, 1190)
        y = random.uniform(20, 700)
        arm = random.uniform(2, 7)
        canvas.line([(x - arm, y), (x + arm, y)], bright, width=1.2)
        canvas.line([(x, y - arm), (x, y + arm)], bright, width=1.2)


def _waves(canvas: Canvas, colour: Colour) -> None:
    for level in (180, 300, 420, 540):
        points = []
        for x in range(0, COURT_WIDTH + 1, 40):
            swell = 24 * math.sin(x / 102 + level)  # its level also sets each wave's phase
            points.append(Vec2(x, level + swell))
        _curve(canvas, points, colour)


def _rays(canvas: Canvas, colour: Colour) -> None:
    for degrees in range(0, 360, 15):
        direction = Vec2(1, 0).rotated(degrees + 7.5)  # so that none is level or upright
        to_edge = min(CENTRE.x / abs(direction.x), CENTRE.y / abs(direction.y))
        start = CENTRE + direction * 90
        end = CENTRE + direction * to_edge
        canvas.band(start, end, 1.5, faded(colour, 0.2), faded(colour, 1.5))


def _hills(canvas: Canvas, colour: Colour) -> None:
    for level, size in ((250, 70), (400, 55), (550, 40)):
        points = []
        for x in range(0, COURT_WIDTH + 1, 32):
            hill = size * math.sin(x / 170 + level)
            bump = 0.4 * size * math.sin(x / 83)
            points.append(Vec2(x, level + (hill + bump)))
        _curve(canvas, points, colour)


def _dots(canvas: Canvas, colour: Colour) -> None:
    for row in range(7):
        y = 60 + 100 * row
        stagger = 51 if row % 2 else 0
        for x in range(130 + stagger, 1160, 102):
            canvas.circle((x, y), radius=2.2, colour=faded(colour, 1.8))


def _stripes(canvas: Canvas, colour: Colour) -> None:
    """Draw level lines with staggered joints between them, like a brick wall."""
    top = 120
    bottom = 600
    row_height = 80
    brick_length = 160
    for row, y in enumerate(range(top, bottom, row_height)):
        canvas.box((0, y, COURT_WIDTH, y + 1), colour)
        first_joint = brick_length if row % 2 else brick_length // 2
        for x in range(first_joint, COURT_WIDTH, brick_length):
            canvas.box((x, y, x + 1, y + row_height), colour)
    canvas.box((0, bottom, COURT_WIDTH, bottom + 1), colour)


_PATTERNS: dict[str, Callable[[Canvas, Colour], None]] = {
    "rings": _rings,
    "grid": _grid,
    "stars": _stars,
    "waves": _waves,
    "rays": _rays,
    "hills": _hills,
    "dots": _dots,
    "stripes": _stripes,
}
