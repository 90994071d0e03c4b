"""What lies behind play: an arena's quiet pattern, and its goal zones."""

import math
from functools import partial
from itertools import pairwise
from random import Random

from pong.content.arenas import Goal
from pong.content.palette import Colour, faded, rgb
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.physics.vector import Vec2
from pong.ui.court.lettering import draw_lettering
from pong.ui.kit.canvas import Canvas

GOLD = rgb(0xFFD447)
_STRENGTH = 0.13  # of the accent in a pattern, so that nothing in it can be taken for a ball


def draw_backdrop(canvas: Canvas, pattern: str) -> None:
    if canvas.theme.glows and pattern in _PATTERNS:
        colour = faded(canvas.theme.accent, _STRENGTH)
        canvas.stored((pattern, colour), partial(_PATTERNS[pattern], canvas, colour))


def draw_zones(canvas: Canvas, zones: tuple[Goal, ...]) -> None:
    for zone in zones:
        colour = GOLD if zone.points > 2 else canvas.theme.good
        for edge, way in ((0, 1), (COURT_WIDTH, -1)):
            middle, half = (zone.top + zone.bottom) / 2, (zone.bottom - zone.top) / 2
            canvas.band(
                (edge, middle),
                (edge + 110 * way, middle),
                half,
                faded(colour, 0.24),
                faded(colour, 0),
            )
            canvas.capsule(
                (edge + 4 * way, zone.top + 5), (edge + 4 * way, zone.bottom - 5), 4, colour
            )
            draw_lettering(canvas, str(min(zone.points, 9)), (edge + 23 * way, middle), 20, colour)


def _curve(canvas: Canvas, points: list[Vec2], colour: Colour) -> None:
    """With square ends, as round ones would overlap and show as beads."""
    for start, end in pairwise(points):
        canvas.band(start, end, 1.2, colour, colour)


def _rings(canvas: Canvas, colour: Colour) -> None:
    for radius, steps in ((110, 36), (230, 44), (345, 48)):
        _curve(
            canvas,
            [CENTRE + Vec2(radius, 0).rotated(360 * n / steps) for n in range(steps + 1)],
            colour,
        )


def _grid(canvas: Canvas, colour: Colour) -> None:
    for x in range(80, COURT_WIDTH, 80):
        canvas.box((x, 0, x + 1, COURT_HEIGHT), colour)
    for y in range(40, COURT_HEIGHT, 80):
        canvas.box((0, y, COURT_WIDTH, y + 1), colour)


def _stars(canvas: Canvas, colour: Colour) -> None:
    uniform = Random(7).uniform
    for _ in range(48):
        x, y, arm = uniform(90, 1190), uniform(20, 700), uniform(2, 7)
        canvas.line([(x - arm, y), (x + arm, y)], faded(colour, 2), 1.2)
        canvas.line([(x, y - arm), (x, y + arm)], faded(colour, 2), 1.2)


def _waves(canvas: Canvas, colour: Colour) -> None:
    for y in (180, 300, 420, 540):
        _curve(
            canvas, [Vec2(x, y + 24 * math.sin(x / 102 + y)) for x in range(0, 1281, 40)], colour
        )


def _rays(canvas: Canvas, colour: Colour) -> None:
    for degrees in range(0, 360, 15):
        way = Vec2(1, 0).rotated(degrees + 7.5)
        reach = min(640 / abs(way.x), 360 / abs(way.y))
        canvas.band(
            CENTRE + way * 90, CENTRE + way * reach, 1.5, faded(colour, 0.2), faded(colour, 1.5)
        )


def _hills(canvas: Canvas, colour: Colour) -> None:
    for y, size in ((250, 70), (400, 55), (550, 40)):
        heights = [
            size * math.sin(x / 170 + y) + 0.4 * size * math.sin(x / 83) for x in range(0, 1281, 32)
        ]
        _curve(canvas, [Vec2(32 * n, y + height) for n, height in enumerate(heights)], colour)


def _dots(canvas: Canvas, colour: Colour) -> None:
    for row in range(7):
        for x in range(130 + 51 * (row % 2), 1160, 102):
            canvas.circle((x, 60 + 100 * row), 2.2, faded(colour, 1.8))


def _stripes(canvas: Canvas, colour: Colour) -> None:
    for row, y in enumerate(range(120, 600, 80)):
        canvas.box((0, y, COURT_WIDTH, y + 1), colour)
        for x in range(80 + 80 * (row % 2), COURT_WIDTH, 160):
            canvas.box((x, y, x + 1, y + 80), colour)
    canvas.box((0, 600, COURT_WIDTH, 601), colour)


_PATTERNS = {
    draw.__name__.strip("_"): draw
    for draw in (_rings, _grid, _stars, _waves, _rays, _hills, _dots, _stripes)
}
