"""What practice draws on the court: the machine, the target, and the spot on the paddle."""

from pong.content.challenges import Ring
from pong.content.palette import Colour, faded, rgb
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.match.view import PaddleView
from pong.physics.vector import Vec2, clamp
from pong.play.machine import Attempt
from pong.play.room import RoomMachine
from pong.play.spots import TARGET_X
from pong.storage.book import Medal
from pong.ui.court.backdrop import GOLD
from pong.ui.court.lettering import draw_lettering
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Point
from pong.ui.kit.pictures import Picture

_MEDAL_COLOURS = {"bronze": rgb(0xD08B52), "silver": rgb(0xC7CFDD), "gold": rgb(0xFFD447)}
_MEDAL_PLACES = {"bronze": "3", "silver": "2", "gold": "1"}
_EDGE = 8  # px between a label and the edge of the court
_DOOR_NUMBER_RADIUS = 18  # px


def draw_medal(canvas: Canvas, medal: Medal | None, at: Point, radius: float = 10) -> None:
    """Draw a medal, or an empty ring for none. It bears its place, for the colour-blind."""
    if medal is None:
        canvas.circle(at, radius, canvas.theme.line, outline=1.5)
        return
    canvas.circle(at, radius, _MEDAL_COLOURS[medal])
    lettering = style.Style(1.3 * radius, "bold")
    canvas.text(_MEDAL_PLACES[medal], at, lettering, canvas.theme.court, "centre")


def medal_picture(medal: Medal | None, size: float = 20) -> Picture:
    """Return a box of this width and height that shows a medal, or an empty ring for none."""
    return Picture(
        lambda canvas, rect: draw_medal(canvas, medal, rect.centre, radius=size / 2),
        width=size,
        height=size,
    )


def draw_machine(canvas: Canvas, start: Vec2, velocity: Vec2) -> None:
    """Draw the ball machine, aimed to fire a ball from `start` at this velocity."""
    colour = canvas.theme.right
    ahead = velocity / velocity.length
    barrel_end = start - ahead * 30
    body = start - ahead * 46
    canvas.capsule(start, barrel_end, radius=11, colour=colour, outline=2)
    canvas.rimmed(body, body, radius=22, colour=colour, rim=2)


def draw_target(canvas: Canvas, attempt: Attempt) -> None:
    """Draw what a drill's ball must do, in red once it has failed, and where it landed."""
    theme = canvas.theme
    target = attempt.feed.target
    colour = theme.bad if attempt.hit is False else theme.good  # it is None until it is known
    if target.least_scale > 1:
        _draw_gate(canvas, colour)
    elif not target.asks_nothing:
        rect = (TARGET_X - 4, target.top + 4, TARGET_X + 16, target.bottom - 4)
        canvas.box(rect, faded(colour, 0.75 if attempt.hit else 0.2), corner=8)
        canvas.box(rect, colour, corner=8, outline=2)
        if target.walls is not None:
            y = clamp((target.top + target.bottom) / 2, 30, COURT_HEIGHT - 30)
            _draw_bounces(canvas, Vec2(TARGET_X - 56, y), 64, target.walls, colour)
    if attempt.landed is not None:
        canvas.circle((TARGET_X, attempt.landed), radius=9, colour=theme.text, outline=2)


def draw_room(canvas: Canvas, room: RoomMachine) -> None:
    """Draw a puzzle room's gate and rings. Its bumpers, bricks and balls are part of the scene."""
    theme = canvas.theme
    challenge = room.room
    if challenge.gate > 1:
        colour = theme.bad if room.stopped_at else theme.good
        _draw_gate(canvas, colour)
        # Rooms keep their bricks beyond the gate, so its name goes on the near side.
        _draw_label(canvas, f"SPEED ×{challenge.gate:g}", (CENTRE.x - 28, 0), colour)
    if room.stopped_at:
        canvas.circle(room.stopped_at, radius=9, colour=theme.bad, outline=2)
        beside = room.stopped_at - (24, 0)
        _draw_label(canvas, "too slow", beside, theme.bad)

    # The numbers of the rings that open doors. Only a room with a door shows its rings' numbers.
    keys = {bumper.opened_by for bumper in challenge.bumper if bumper.opened_by}
    for index, ring in enumerate(challenge.ring):
        number = index + 1
        centre = Vec2(*ring.at)
        colour = GOLD if number in keys else theme.good
        if index in room.rings_hit:
            _draw_ticked_ring(canvas, centre, ring.radius, colour)
        else:
            _draw_ring(canvas, centre, ring.radius, colour, dotted=ring.for_resting)
            _draw_ring_marks(canvas, ring, colour, number if keys else None)


def draw_door_numbers(canvas: Canvas, room: RoomMachine) -> None:
    """Put on each door that is still shut the number of the ring that opens it."""
    for door in room.room.bumper:
        if not door.opened_by or door.opened_by - 1 in room.rings_hit:
            continue
        for start, end in door.images(both_ends=False):
            middle = (start + end) / 2
            canvas.circle(middle, _DOOR_NUMBER_RADIUS, GOLD)
            number = str(door.opened_by)
            draw_lettering(canvas, number, middle, height=20, colour=canvas.theme.court)


def _draw_ticked_ring(canvas: Canvas, centre: Vec2, radius: float, colour: Colour) -> None:
    canvas.circle(centre, radius, faded(colour, 0.25), outline=2)
    tick = [centre + Vec2(-12, 0), centre + Vec2(-3, 10), centre + Vec2(14, -11)]
    canvas.line(tick, colour, width=4)


def _draw_ring(
    canvas: Canvas, centre: Vec2, radius: float, colour: Colour, *, dotted: bool
) -> None:
    if dotted:
        rim = [centre + Vec2(radius, 0).rotated(degrees) for degrees in range(0, 361, 10)]
        canvas.dots(rim, colour, gap=16, radius=3)
    else:
        canvas.rimmed(centre, centre, radius, colour, rim=3)


def _draw_ring_marks(canvas: Canvas, ring: Ring, colour: Colour, number: int | None) -> None:
    """Draw a ring's number, and the bounces that it needs. With both, each makes room."""
    centre = Vec2(*ring.at)
    apart = Vec2(0, 0.36 * ring.radius if number and ring.walls else 0)
    if number:
        draw_lettering(canvas, str(number), centre - apart, height=26, colour=colour)
    if ring.walls:
        _draw_bounces(canvas, centre + apart, 1.2 * ring.radius, ring.walls, colour)


def _draw_bounces(canvas: Canvas, centre: Vec2, width: float, bounces: int, colour: Colour) -> None:
    """Draw an arrow with a corner for each bounce. Words would not fit in a ring on a phone."""
    legs = bounces + 1
    swing = 0.2 if bounces else 0  # as a share of the width
    corners = []
    for corner in range(legs + 1):
        up_or_down = 1 if corner % 2 else -1
        corners.append(centre + Vec2(corner / legs - 0.5, swing * up_or_down) * width)
    if bounces:
        canvas.line(corners[:-1], colour, width=4)
    canvas.arrow(corners[-2], corners[-1], colour, width=4)


def _draw_gate(canvas: Canvas, colour: Colour) -> None:
    """Draw a speed gate down the middle of the court."""
    for x in (CENTRE.x - 12, CENTRE.x + 12):
        canvas.capsule((x, _EDGE), (x, COURT_HEIGHT - _EDGE), 1.5, faded(colour, 0.7))


def draw_spot(canvas: Canvas, paddle: PaddleView, attempt: Attempt) -> None:
    """Mark the stretch of the paddle that the shot needs, and point to where the ball was hit."""
    theme = canvas.theme
    x = paddle.face_x + 7

    def height(offset: float) -> float:
        return paddle.centre_y - offset * paddle.length / 2

    if spot := attempt.spot:
        canvas.capsule((x, height(spot.low)), (x, height(spot.high)), 3, theme.good)
    if attempt.offset is not None:
        y = height(attempt.offset)
        canvas.arrow(Vec2(paddle.x - 36, y), Vec2(paddle.x - 12, y), theme.text, 2.5)


def _draw_label(canvas: Canvas, text: str, at: Point, colour: Colour) -> None:
    """Draw a label that ends at a point, or as near as the court allows. It gives way to others.

    On a small court a label takes more of the court's px, as text has a least size.
    """
    x, y = at
    width = canvas.width(text, style.LABEL)
    half_height = canvas.line_height(style.LABEL) / 2
    left = clamp(x - width, _EDGE, COURT_WIDTH - _EDGE - width)
    y = clamp(y, _EDGE + half_height, COURT_HEIGHT - _EDGE - half_height)
    canvas.text(text, (left, y), style.LABEL, colour, gives_way=True)
