"""What practice draws on the court: the machine, the target, and the spot on the paddle."""

from pong.content.palette import Colour, faded, rgb
from pong.court import CENTRE, COURT_HEIGHT
from pong.match.view import PaddleView
from pong.physics.vector import Vec2
from pong.play.machine import Attempt
from pong.play.room import RoomMachine
from pong.play.spots import TARGET_X
from pong.storage.book import Medal
from pong.ui.court.backdrop import GOLD
from pong.ui.court.lettering import draw_lettering
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Point

_MEDAL_COLOURS = {"bronze": rgb(0xD08B52), "silver": rgb(0xC7CFDD), "gold": rgb(0xFFD447)}
_WALLS = {None: "", 0: "no wall", 1: "off one wall", 2: "off both walls"}


def draw_medal(canvas: Canvas, medal: Medal | None, at: Point, radius: float = 10) -> None:
    """It bears its place, so that colour isn't the only sign."""
    if medal is None:
        canvas.circle(at, radius, canvas.theme.line, outline=1.5)
        return
    canvas.circle(at, radius, _MEDAL_COLOURS[medal])
    place = str(3 - list(_MEDAL_COLOURS).index(medal))
    canvas.text(place, at, style.Style(1.3 * radius, "bold"), canvas.theme.court, "centre")


def draw_machine(canvas: Canvas, start: Vec2, velocity: Vec2) -> None:
    ahead = velocity / velocity.length
    canvas.capsule(start, start - ahead * 30, 11, canvas.theme.right, outline=2)
    canvas.rimmed(start - ahead * 46, start - ahead * 46, 22, canvas.theme.right, 2)


def draw_target(canvas: Canvas, attempt: Attempt) -> None:
    theme, target = canvas.theme, attempt.feed.target
    colour = theme.bad if attempt.hit is False else theme.good
    if target.least_scale > 1:
        _draw_gate(canvas, target.least_scale, colour)
        if attempt.offset is not None:
            fast = attempt.scale >= target.least_scale
            canvas.text(
                f"yours ×{attempt.scale:.1f}",
                (CENTRE.x + 28, 174),
                style.NOTE,
                theme.good if fast else theme.bad,
            )
    elif not target.asks_nothing:
        rect = (TARGET_X - 4, target.top + 4, TARGET_X + 16, target.bottom - 4)
        canvas.box(rect, faded(colour, 0.75 if attempt.hit else 0.2), corner=8)
        canvas.box(rect, colour, corner=8, outline=2)
        y = max(target.top + 26, 126)
        canvas.text("TARGET", (TARGET_X - 16, y), style.LABEL, colour, "right")
        canvas.text(_WALLS[target.walls], (TARGET_X - 16, y + 22), style.NOTE, colour, "right")
    if attempt.landed is not None:
        canvas.circle((TARGET_X, attempt.landed), 9, theme.text, outline=2)


def draw_room(canvas: Canvas, room: RoomMachine) -> None:
    """Its rings and its gate. Its bumpers, bricks and balls are part of the scene."""
    theme, challenge = canvas.theme, room.room
    keys = {shape.opened_by for shape in challenge.bumper}
    if challenge.gate > 1:
        _draw_gate(canvas, challenge.gate, theme.bad if room.stopped_at else theme.good)
    if room.stopped_at:
        canvas.circle(room.stopped_at, 9, theme.bad, outline=2)
        canvas.text(
            "too slow", room.stopped_at - (24, 0), style.LABEL, theme.bad, "right", gives_way=True
        )
    for number, ring in enumerate(challenge.ring):
        at, colour = Vec2(*ring.at), GOLD if number + 1 in keys else theme.good
        if number in room.rings_hit:
            canvas.circle(at, ring.radius, faded(colour, 0.25), outline=2)
            canvas.line([at + Vec2(-12, 0), at + Vec2(-3, 10), at + Vec2(14, -11)], colour, 4)
            continue
        if ring.for_resting:
            canvas.dots(
                [at + Vec2(ring.radius, 0).rotated(10 * n) for n in range(37)], colour, 16, 3
            )
        else:
            canvas.rimmed(at, at, ring.radius, colour, 3)
        if any(keys):
            y = max(at.y - 14 * bool(ring.walls), 124)  # below the room's words
            draw_lettering(canvas, str(number + 1), (at.x, y), 26, colour)
        if ring.walls:
            after = "after a bounce" if ring.walls == 1 else f"after {ring.walls} bounces"
            canvas.text(
                after, at + Vec2(0, 18 * any(keys)), style.LABEL, colour, "centre", gives_way=True
            )


def _draw_gate(canvas: Canvas, scale: float, colour: Colour) -> None:
    for x in (CENTRE.x - 12, CENTRE.x + 12):
        canvas.capsule((x, 130), (x, COURT_HEIGHT - 50), 1.5, faded(colour, 0.7))
    canvas.text(f"SPEED GATE  ×{scale:g}", (CENTRE.x + 28, 150), style.LABEL, colour)


def draw_spot(canvas: Canvas, paddle: PaddleView, attempt: Attempt, label: str) -> None:
    """On the paddle's face, the stretch that was needed; behind it, where the ball was taken."""
    theme, x = canvas.theme, paddle.face_x + 7

    def height(offset: float) -> float:
        return paddle.centre_y - offset * paddle.length / 2

    if spot := attempt.spot:
        canvas.capsule((x, height(spot.low)), (x, height(spot.high)), 3, theme.good)
        canvas.text(label, (x + 20, height(spot.middle)), style.LABEL, theme.good, gives_way=True)
    if attempt.offset is not None:
        y = height(attempt.offset)
        canvas.arrow(Vec2(paddle.x - 36, y), Vec2(paddle.x - 12, y), theme.text, 2.5)
        canvas.text(
            "you", (paddle.x - 28, y - 17), style.LABEL, theme.text, "centre", gives_way=True
        )
