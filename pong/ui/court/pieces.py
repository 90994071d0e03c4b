"""How a paddle, a ball and a pickup look, wherever they are drawn."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pong.content.palette import NIGHT, Colour, faded, mixed, rgb
from pong.court import COURT_HEIGHT, FORWARD, Side
from pong.match.view import PICKUP_RADIUS, BrickView, BumperView
from pong.physics.deflection import along_curve, deflect
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.ui.court.backdrop import GOLD
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Point

BRICK = rgb(0xE8836B)
# A paddle is drawn as bands between joints. These are the joints' offsets, from top to bottom.
_BANDS = 12
_JOINTS = [1 - 2 * joint / _BANDS for joint in range(_BANDS + 1)]
_PLAIN = (0.5, 0.5)  # an outline that is as thick as the paddle all along


class PickupLook(NamedTuple):
    colour: Colour
    caption: str  # it must be true whoever takes the pickup


PICKUPS: dict[str, PickupLook] = {
    "multiball": PickupLook(rgb(0xFFF07A), "two more balls"),
    "heavy_ball": PickupLook(rgb(0xC9D2E8), "a big ball"),
    "long_paddle": PickupLook(rgb(0x8CF0A8), "a longer paddle"),
    "short_paddle": PickupLook(rgb(0xFF7F9B), "shrinks the other side"),
    "wide_cone": PickupLook(rgb(0x8FA8FF), "wider aim"),
    "power_shot": PickupLook(rgb(0xE69CFF), "harder shots"),
}
_UNKNOWN_PICKUP = PickupLook(rgb(0xECF1FF), "")  # in a replay from a later version of the game


@lru_cache(maxsize=32)
def shading(
    deflection: DeflectionSettings, rule: Rule | None, colour: Colour, glows: bool
) -> list[Colour]:
    """Return a paddle's colour at each joint: dim where a shot is slowest, bright where fastest."""
    level_ball = Vec2(-deflection.base_speed, 0)
    scales = [deflect(offset, level_ball, deflection, rule=rule).scale for offset in _JOINTS]
    fastest = max(scales)
    dim = mixed(colour, NIGHT.court, 0.27 if glows else 0.2)
    bright = mixed(colour, NIGHT.text, 0.7)
    shades = []
    for scale in scales:
        brightness = (scale - 1) / (fastest - 1) if fastest > 1 else 0.3
        if brightness < 0.5:
            shades.append(mixed(dim, colour, 2 * brightness))
        else:
            shades.append(mixed(colour, bright, 2 * brightness - 1))
    return shades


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
    """Draw a paddle, shaded by the speed of the shot from each part of it.

    Its face is drawn where it truly is, so `outline` shapes only its back.
    `flex` is the offset at which it was hit, and how many px it is bent there.
    """
    x, y = centre
    hit_at, bend = flex
    paddle = (x, radius, length, deflection, colour, rule, tuple(outline), forward)
    if bend:  # it has a new shape in every frame
        _draw_paddle(canvas, *paddle, y=y, hit_at=hit_at, bend=bend)
    else:
        key = (paddle, canvas.theme.glows)
        canvas.stored(key, lambda: _draw_paddle(canvas, *paddle), down=y)


def _draw_paddle(
    canvas: Canvas,
    x: float,
    radius: float,
    length: float,
    deflection: DeflectionSettings,
    colour: Colour,
    rule: Rule | None,
    outline: tuple[float, ...],
    forward: int,
    *,
    y: float = 0,
    hit_at: float = 0,
    bend: float = 0,
) -> None:
    for tip in (-1, 1):
        glow_y = y + tip * (length / 2 - 2 * radius)
        canvas.glow((x, glow_y), 24 + 2.4 * radius, faded(colour, 0.55))

    shades = shading(deflection, rule, colour, canvas.theme.glows)
    joints = []  # the centre, radius and colour of each
    for offset, thickness, shade in zip(_JOINTS, _thicknesses(outline), shades, strict=True):
        joint_radius = radius * thickness
        dent = bend * max(0.0, 1 - 1.2 * abs(offset - hit_at))
        set_back = joint_radius - radius + dent
        reach = max(0.0, length / 2 - joint_radius)  # so that no joint juts out past a tip
        height = clamp(offset * length / 2, -reach, reach)
        joints.append(((x - forward * set_back, y - height), joint_radius, shade))

    # Discs round off the bands. A straight paddle needs them only at its tips.
    is_straight = not bend and outline == _PLAIN
    rounded = (joints[0], joints[-1]) if is_straight else joints
    for at, joint_radius, shade in rounded:
        canvas.circle(at, joint_radius, shade)
    for (top, top_radius, top_shade), (bottom, bottom_radius, bottom_shade) in pairwise(joints):
        if top[1] < bottom[1]:  # near a tip, two joints can be at one height
            canvas.band(top, bottom, top_radius, top_shade, bottom_shade, bottom_radius)


@lru_cache(maxsize=32)
def _thicknesses(outline: tuple[float, ...]) -> list[float]:
    """Return how thick a paddle is drawn at each joint, as a multiple of its true width."""
    return [0.3 + 1.4 * along_curve(outline, abs(offset)) for offset in _JOINTS]


def draw_ball(
    canvas: Canvas,
    at: Point,
    radius: float,
    *,
    heavy: bool = False,
    ghost: bool = False,
    extra: bool = False,
) -> None:
    """Draw a ball. A heavy one has a ring inside, a ghost is hollow, and an extra one is tinted."""
    colour = colour_of("multiball") if extra else canvas.theme.text
    canvas.circle(at, radius, colour, outline=2.5 if ghost else 0)
    if heavy:
        canvas.circle(at, radius * 0.62, canvas.theme.line, outline=radius * 0.22)


def draw_bumper(canvas: Canvas, bumper: BumperView) -> None:
    """Draw a bumper. Of one that is sunk in a wall, only the part in the court is drawn."""
    start, end, radius = bumper
    colour = mixed(canvas.theme.accent, canvas.theme.text, 0.3)
    is_sunk = max(start.y, end.y) <= 0 or min(start.y, end.y) >= COURT_HEIGHT
    if is_sunk:
        canvas.line(_part_in_court(bumper), colour, width=3.5)
    else:
        canvas.rimmed(start, end, radius, colour, rim=2.5)


def draw_brick(canvas: Canvas, brick: BrickView) -> None:
    """Draw a brick or a door. A brick is solid, unlike a bumper, and darkens as it wears."""
    start, end, radius = brick.shape
    is_door = brick.hits_left < 0
    if is_door:
        canvas.rimmed(start, end, radius, GOLD, rim=2)
        canvas.dots([start, end], GOLD, gap=18, radius=2)
        return
    wear = 1 - brick.hits_left / max(brick.hits, brick.hits_left)
    canvas.capsule(start, end, radius, mixed(BRICK, canvas.theme.court, 0.45 * wear))
    if brick.hits > 1:
        _draw_hits_left(canvas, brick)


def _draw_hits_left(canvas: Canvas, brick: BrickView) -> None:
    """Draw a row of dots along a brick, one for each hit that it can still take."""
    start, end, radius = brick.shape
    length = (end - start).length
    along = (end - start) / length if length else Vec2(1, 0)
    middle = (start + end) / 2
    for dot in range(brick.hits_left):
        from_middle = 0.9 * radius * (dot - (brick.hits_left - 1) / 2)
        canvas.circle(middle + along * from_middle, 0.25 * radius, canvas.theme.court)


@lru_cache(maxsize=32)
def _part_in_court(bumper: BumperView) -> list[Vec2]:
    """Return the outline of the part of a sunken bumper that stands out of its wall."""
    start, end, radius = bumper
    inwards = Vec2(0, radius if start.y <= 0 else -radius)
    step = math.degrees(math.sqrt(2 / radius))  # so that no chord is a quarter of a pixel out
    steps = math.ceil(100 / step)  # a little over a quarter turn each way
    outline = []
    for turn in range(-steps, steps + 1):
        spoke = inwards.rotated(step * turn)
        hub = end if spoke.dot(end - start) > 0 else start
        outline.append(hub + spoke)

    inside = [index for index, point in enumerate(outline) if 0 <= point.y <= COURT_HEIGHT]
    if not inside:
        return []
    # One more point at each end, pulled onto the wall, makes the outline meet it.
    first = max(0, inside[0] - 1)
    last = inside[-1] + 1
    return [Vec2(x, clamp(y, 0, COURT_HEIGHT)) for x, y in outline[first : last + 1]]


def draw_pickup(
    canvas: Canvas, kind: str, at: Point, takers: Collection[Side] = (), *, lit: bool = True
) -> None:
    """Draw a pickup, which is `lit` while a ball in play could take it.

    It gets a ring and an arrow for each of the `takers`: the sides that would get it.
    """
    colour = colour_of(kind)
    if lit:
        canvas.glow(at, 2.2 * PICKUP_RADIUS, faded(colour, 0.6))
    canvas.rimmed(at, at, PICKUP_RADIUS, faded(colour, 1 if lit else 0.35), rim=2)
    if kind in PICKUPS:
        canvas.icon(kind, at, size=38, colour=faded(colour, 1 if lit else 0.6))
    else:
        canvas.text("?", at, style.HEADING, colour, "centre", gives_way=True)
    x, y = at
    for side in takers:
        side_colour = canvas.theme.of(side)
        canvas.circle(at, PICKUP_RADIUS + 5, side_colour, outline=3)
        base_x = x - FORWARD[side] * 40
        tip_x = x - FORWARD[side] * 50
        canvas.line([(base_x, y - 9), (tip_x, y), (base_x, y + 9)], side_colour, width=3.5)


def colour_of(kind: str) -> Colour:
    """Return the colour of a kind of pickup."""
    return PICKUPS.get(kind, _UNKNOWN_PICKUP).colour


def name_of(kind: str) -> str:
    """Return the name that the court shows for a kind of pickup, such as "HEAVY BALL"."""
    return kind.replace("_", " ").upper()
