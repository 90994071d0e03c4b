"""How a paddle, a ball and a pickup look, wherever they are drawn."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

from pong.content.palette import NIGHT, Colour, faded, mixed, rgb
from pong.court import COURT_HEIGHT, FORWARD, Side
from pong.match.view import PICKUP_RADIUS, BrickView, BumperView
from pong.physics.deflection import along_curve, deflect
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.ui.court.backdrop import GOLD
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Point

BRICK = rgb(0xE8836B)
_SHADES = 12
_PLAIN = (0.5, 0.5)  # an outline that is as thick as the paddle all along
# Each pickup's colour and caption, which is true whoever takes it.
PICKUPS: dict[str, tuple[int, str]] = {
    "multiball": (0xFFF07A, "two more balls"),
    "heavy_ball": (0xC9D2E8, "a big ball"),
    "long_paddle": (0x8CF0A8, "a longer paddle"),
    "short_paddle": (0xFF7F9B, "shrinks the other side"),
    "wide_cone": (0x8FA8FF, "wider aim"),
    "power_shot": (0xE69CFF, "harder shots"),
}
_UNKNOWN_PICKUP = (0xECF1FF, "")  # in a replay from a later game


@lru_cache(maxsize=32)
def shading(
    deflection: DeflectionSettings, rule: Rule | None, colour: Colour, glows: bool
) -> list[Colour]:
    """From tip to tip: dim where a shot is slowest, and bright where it is fastest."""
    level = Vec2(-deflection.base_speed, 0)
    scales = [
        deflect(1 - 2 * step / _SHADES, level, deflection, rule=rule).scale
        for step in range(_SHADES + 1)
    ]
    dim = mixed(colour, NIGHT.court, 0.27 if glows else 0.2)
    bright = mixed(colour, NIGHT.text, 0.7)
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
    *,
    outline: Sequence[float] = _PLAIN,
    forward: int = 1,
    flex: tuple[float, float] = (0, 0),
) -> None:
    """Its face is true, and its `outline` shapes its back. `flex` is an offset, and px of bend."""
    x, y = centre
    shades, (hit_at, bend) = shading(deflection, rule, colour, canvas.theme.glows), flex
    for tip in (-1, 1):
        canvas.glow(
            (x, y + tip * (length / 2 - 2 * radius)), 24 + 2.4 * radius, faded(colour, 0.55)
        )
    spine = []
    for offset, thickness in _profile(tuple(outline)):
        half = radius * thickness
        back = half - radius + bend * max(0.0, 1 - 1.2 * abs(offset - hit_at))
        reach = max(0.0, length / 2 - half)
        spine.append(((x - forward * back, y - clamp(offset * length / 2, -reach, reach)), half))
    # Discs at the tips, and where it is shaped or bent also at the joints, round off its bands.
    for joint in range(0, _SHADES + 1, 1 if bend or outline != _PLAIN else _SHADES):
        canvas.circle(*spine[joint], shades[joint])
    for ((start, size), (end, end_size)), (shade, next_shade) in zip(
        pairwise(spine), pairwise(shades), strict=True
    ):
        if start[1] < end[1]:
            canvas.band(start, end, size, shade, next_shade, end_size)


@lru_cache(maxsize=32)
def _profile(outline: tuple[float, ...]) -> list[tuple[float, float]]:
    """Offsets from the top to the bottom, each with a multiple of the paddle's width."""
    offsets = [1 - 2 * step / _SHADES for step in range(_SHADES + 1)]
    return [(offset, 0.3 + 1.4 * along_curve(outline, abs(offset))) for offset in offsets]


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
    (start, end, radius), colour = bumper, mixed(canvas.theme.accent, canvas.theme.text, 0.3)
    if max(start.y, end.y) <= 0 or min(start.y, end.y) >= COURT_HEIGHT:
        canvas.line(_part_in_court(bumper), colour, 3.5)
    else:
        canvas.rimmed(start, end, radius, colour, 2.5)


def draw_brick(canvas: Canvas, brick: BrickView) -> None:
    """Solid, so that it is told from a bumper, with a dot for each hit if it takes several."""
    (start, end, radius), hits_left, hits = brick
    theme = canvas.theme
    if hits_left < 0:  # a door
        canvas.rimmed(start, end, radius, GOLD, 2)
        canvas.dots([start, end], GOLD, gap=18, radius=2)
        return
    canvas.capsule(
        start, end, radius, mixed(BRICK, theme.court, 0.45 * (1 - hits_left / max(hits, hits_left)))
    )
    way = (end - start) / ((end - start).length or 1) if start != end else Vec2(1, 0)
    for dot in range(hits_left if hits > 1 else 0):
        at = (start + end) / 2 + way * (0.9 * radius * (dot - (hits_left - 1) / 2))
        canvas.circle(at, 0.25 * radius, theme.court)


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
    canvas: Canvas, kind: str, at: Point, takers: Collection[Side] = (), *, lit: bool = True
) -> None:
    """It is `lit` while a ball in play could take it, and points to whose it would be."""
    colour, (x, y) = colour_of(kind), at
    if lit:
        canvas.glow(at, 2.2 * PICKUP_RADIUS, faded(colour, 0.6))
    canvas.rimmed(at, at, PICKUP_RADIUS, faded(colour, 1 if lit else 0.35), 2)
    if kind in PICKUPS:
        canvas.icon(kind, at, 38, faded(colour, 1 if lit else 0.6))
    else:
        canvas.text("?", at, style.HEADING, colour, "centre", gives_way=True)
    for side in takers:
        way, tint = -FORWARD[side], canvas.theme.of(side)
        canvas.circle(at, PICKUP_RADIUS + 5, tint, outline=3)
        canvas.line([(x + way * 40, y - 9), (x + way * 50, y), (x + way * 40, y + 9)], tint, 3.5)


def draw_caption(canvas: Canvas, kind: str, at: Point) -> None:
    below, caption = (at[0], at[1] + PICKUP_RADIUS + 16), PICKUPS.get(kind, _UNKNOWN_PICKUP)[1]
    canvas.text(caption, below, style.TINY, colour_of(kind), "centre", gives_way=True)


def colour_of(kind: str) -> Colour:
    return rgb(PICKUPS.get(kind, _UNKNOWN_PICKUP)[0])


def name_of(kind: str) -> str:
    return kind.replace("_", " ").upper()
