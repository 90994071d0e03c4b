"""How a paddle, a ball and a pickup look, wherever they are drawn."""

from functools import lru_cache
from itertools import pairwise

from pong.match.view import PICKUP_RADIUS, BumperView
from pong.physics.deflection import deflect
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import PowerUpKind
from pong.ui.drawing.canvas import Canvas, Point
from pong.ui.drawing.theme import Colour, Theme, faded, mixed

_SHADES = 12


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
    canvas: Canvas, at: Point, radius: float, *, heavy: bool = False, ghost: bool = False
) -> None:
    canvas.circle(at, radius, canvas.theme.text, outline=2.5 if ghost else 0)
    if heavy:
        canvas.circle(at, radius * 0.62, canvas.theme.line, outline=radius * 0.22)


def draw_bumper(canvas: Canvas, bumper: BumperView) -> None:
    canvas.rimmed(bumper.start, bumper.end, bumper.radius, canvas.theme.quiet, 2.5)


def draw_pickup(canvas: Canvas, kind: PowerUpKind, at: Point) -> None:
    theme = canvas.theme
    canvas.glow(at, 2.2 * PICKUP_RADIUS, faded(theme.good, 0.45))
    canvas.rimmed(at, at, PICKUP_RADIUS, theme.good, 2)
    canvas.icon(kind, at, 38, theme.good)


def name_of(kind: PowerUpKind) -> str:
    return kind.replace("_", " ").upper()
