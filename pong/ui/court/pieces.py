"""How a paddle, a ball and a pickup look, wherever they are drawn."""

import math
from functools import lru_cache
from itertools import pairwise

from pong.content.palette import Colour, Theme, faded, mixed, rgb
from pong.match.view import PICKUP_RADIUS, BumperView
from pong.physics.deflection import deflect
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.settings.schema import COURT_HEIGHT, PowerUpKind
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Point

_SHADES = 12
# Each pickup's colour, and what it does for the player whose shot takes it.
PICKUPS: dict[PowerUpKind, tuple[int, str]] = {
    "multiball": (0xFFF07A, "3 balls at your rival"),
    "heavy_ball": (0xC9D2E8, "big ball, for both"),
    "long_paddle": (0x8CF0A8, "you grow"),
    "short_paddle": (0xFF7F9B, "your rival shrinks"),
    "wide_cone": (0x8FA8FF, "you aim wider"),
    "power_shot": (0xE69CFF, "you hit harder"),
}


@lru_cache(maxsize=32)
def _shading(
    deflection: DeflectionSettings, rule: Rule | None, colour: Colour, theme: Theme
) -> list[Colour]:
    """From tip to tip: dim where a shot is slowest, and bright where it is fastest."""
    level = Vec2(-deflection.base_speed, 0)
    scales = [
        deflect(1 - 2 * step / _SHADES, level, deflection, rule=rule).scale
        for step in range(_SHADES + 1)
    ]
    dim, bright = (
        mixed(colour, theme.court, 0.42 if theme.glows else 0.25),
        mixed(colour, theme.text, 0.55),
    )
    shares = [(scale - 1) / (max(scales) - 1) if max(scales) > 1 else 0.3 for scale in scales]
    return [
        mixed(dim, colour, 2 * share) if share < 0.5 else mixed(colour, bright, 2 * share - 1)
        for share in shares
    ]


def draw_paddle(
    canvas: Canvas,
    centre: Point,
    radius: float,
    length: float,
    deflection: DeflectionSettings,
    colour: Colour,
    rule: Rule | None = None,
) -> None:
    x, y = centre
    top, bottom = y - length / 2 + radius, y + length / 2 - radius
    shades = _shading(deflection, rule, colour, canvas.theme)
    for tip in (top + radius, bottom - radius):
        canvas.glow((x, tip), 24 + 2.4 * radius, faded(colour, 0.62))
    steps = [top + (bottom - top) * step / _SHADES for step in range(_SHADES + 1)]
    canvas.circle((x, top), radius, shades[0])
    canvas.circle((x, bottom), radius, shades[-1])
    for (start, end), (shade, next_shade) in zip(pairwise(steps), pairwise(shades), strict=True):
        canvas.band((x, start), (x, end), radius, shade, next_shade)


def draw_ball(
    canvas: Canvas,
    at: Point,
    radius: float,
    *,
    heavy: bool = False,
    ghost: bool = False,
    extra: bool = False,
) -> None:
    colour = colour_of("multiball") if extra else canvas.theme.text
    canvas.circle(at, radius, colour, outline=2.5 if ghost else 0)
    if heavy:
        canvas.circle(at, radius * 0.62, canvas.theme.line, outline=radius * 0.22)


def draw_bumper(canvas: Canvas, bumper: BumperView) -> None:
    if 0 < bumper.start.y < COURT_HEIGHT:
        canvas.rimmed(bumper.start, bumper.end, bumper.radius, canvas.theme.quiet, 2.5)
    else:
        canvas.line(_part_in_court(bumper), canvas.theme.quiet, 3)


@lru_cache(maxsize=32)
def _part_in_court(bumper: BumperView) -> list[Vec2]:
    """The outline of a bumper that is sunk in a wall, from where it leaves the wall to the end."""
    start, end, radius = bumper
    inwards = Vec2(0, radius if start.y <= 0 else -radius)
    step = math.degrees(math.sqrt(2 / radius))  # so that no chord is a quarter of a pixel out
    count = math.ceil(100 / step)
    ways = [inwards.rotated(step * turn) for turn in range(-count, count + 1)]
    surface = [(end if way.dot(end - start) > 0 else start) + way for way in ways]
    inside = [index for index, point in enumerate(surface) if 0 <= point.y <= COURT_HEIGHT]
    kept = surface[max(0, inside[0] - 1) : inside[-1] + 2] if inside else []
    return [Vec2(x, clamp(y, 0, COURT_HEIGHT)) for x, y in kept]


def draw_pickup(
    canvas: Canvas, kind: PowerUpKind, at: Point, *, lit: bool = True, captioned: bool = False
) -> None:
    """It is `lit` while a ball in play could take it."""
    colour = colour_of(kind)
    if lit:
        canvas.glow(at, 2.2 * PICKUP_RADIUS, faded(colour, 0.6))
    canvas.rimmed(at, at, PICKUP_RADIUS, faded(colour, 1 if lit else 0.35), 2)
    canvas.icon(kind, at, 38, faded(colour, 1 if lit else 0.6))
    if captioned:
        below = (at[0], at[1] + PICKUP_RADIUS + 13)
        canvas.text(PICKUPS[kind][1], below, style.TINY, faded(colour, 0.85), "centre")


def colour_of(kind: PowerUpKind) -> Colour:
    return rgb(PICKUPS[kind][0])


def name_of(kind: PowerUpKind) -> str:
    return kind.replace("_", " ").upper()
