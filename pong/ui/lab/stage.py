"""The bench as a picture: the paddle close up, the whole court beside it, and the working."""

from pong.content.palette import faded
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.path import points
from pong.physics.rule import Rule
from pong.physics.shot import Hit, Shot
from pong.physics.vector import Vec2
from pong.physics.world import TICK
from pong.study.bench import Bench
from pong.ui.court.maths import Step, minus, working
from pong.ui.court.pieces import draw_ball, draw_paddle
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect

STAGE = Rect(0, 64, 860, 548)  # of the court's shape, so that a rally fills it
CLOSE_UP = STAGE._replace(right=390)
COURT = Rect(408, 84, 840, 327)
_MIDDLE = Vec2(112, STAGE.centre.y)  # of the paddle
_RAYS = 10  # each side of the middle


def _zoom(bench: Bench) -> float:
    return min(220 / bench.paddle.length, 60 / (bench.paddle.radius + bench.rules.ball_radius))


def place_at(bench: Bench, y: float) -> float:
    """The offset of a point in the close-up."""
    return (_MIDDLE.y - y) / (_zoom(bench) * bench.paddle.length / 2)


def ray(velocity: Vec2) -> Vec2:
    """A faster shot has a longer ray, whatever the other shots are, and the fastest still fits."""
    return velocity * (230 / (velocity.length + 1000))


def draw_bench(canvas: Canvas, bench: Bench, blend: float) -> None:
    flying = [ball.position - ball.velocity * (TICK * (1 - blend)) for ball in bench.world.balls]
    for y in (STAGE.top, STAGE.bottom - 2):
        canvas.box((0, y, STAGE.right, y + 2), canvas.theme.line)
    _draw_close_up(canvas, bench, flying)
    _draw_court(canvas, bench, flying)


def _draw_close_up(canvas: Canvas, bench: Bench, flying: list[Vec2]) -> None:
    theme, paddle, zoom, rules = canvas.theme, bench.paddle, _zoom(bench), bench.rules

    def magnified(point: Vec2) -> Vec2:
        return _MIDDLE + (point - Vec2(paddle.x, paddle.centre_y)) * zoom

    for step in range(-_RAYS, _RAYS + 1):
        start = magnified(bench.contact_at(step / _RAYS))
        end = _tip(start, bench.shot_at(step / _RAYS).velocity)
        canvas.line([start, end], faded(theme.left, 0.25 + (end - start).length / 350), 1.6)
    length, radius = paddle.length * zoom, paddle.radius * zoom
    draw_paddle(canvas, _MIDDLE, radius, length, rules.deflection, theme.left, rules.rule)
    for label, offset in (("+1", 1), ("0", 0), ("−1", -1)):
        at = _MIDDLE - Vec2(radius + 16, offset * length / 2)
        canvas.text(label, at, style.SMALL, theme.quiet, "right")

    contact, velocity = magnified(bench.contact_at(bench.place)), bench.shot.velocity
    if bench.uses_incoming:
        back = -bench.hit.incoming / bench.hit.incoming.length
        canvas.arrow(contact + back * 140, contact + back * 95, theme.quiet, 2)
    if bench.uses_motion:
        tail = Vec2(26, _MIDDLE.y)
        canvas.arrow(tail, tail - Vec2(0, 70 * bench.motion), theme.quiet, 2)
    if (guarded := bench.in_a_match(bench.shot)) != velocity:
        canvas.arrow(contact, _tip(contact, guarded), theme.right, 2.5)
    canvas.arrow(contact, _tip(contact, velocity), theme.text, 3.5)
    for at in (contact, *filter(CLOSE_UP.contains, map(magnified, flying))):
        canvas.glow(at, 30 + 1.5 * rules.ball_radius * zoom, theme.left)
        draw_ball(canvas, at, rules.ball_radius * zoom)


def _tip(start: Vec2, velocity: Vec2) -> Vec2:
    """Where a shot's ray ends, short of the stage's edge."""
    whole = ray(velocity)
    room = start.y - STAGE.top if whole.y < 0 else STAGE.bottom - start.y
    return start + whole * min(1, (room - 6) / (abs(whole.y) or 1))


def _draw_court(canvas: Canvas, bench: Bench, flying: list[Vec2]) -> None:
    theme, shot, rules = canvas.theme, bench.shot, bench.rules
    guarded = bench.in_a_match(shot)
    changed, zoom = guarded != shot.velocity, (COURT.right - COURT.left) / COURT_WIDTH
    canvas.box(COURT, theme.line, corner=4, outline=1.5)
    with canvas.layer(shift=Vec2(COURT.left, COURT.top), zoom=zoom):
        canvas.line([(COURT_WIDTH / 2, 0), (COURT_WIDTH / 2, COURT_HEIGHT)], theme.line, 3)
        for paddle in (bench.paddle, bench.rival):
            canvas.capsule(paddle.start, paddle.end, paddle.radius, theme.of(paddle.side))
        if changed:
            canvas.line(points(bench.path(shot.velocity)), faded(theme.quiet, 0.3), 3)
        canvas.dots(points(bench.path(guarded)), theme.right if changed else theme.quiet, 28, 4.5)
        for at in (bench.contact_at(bench.place), *flying):
            draw_ball(canvas, at, rules.ball_radius)

    left, y = COURT.left, COURT.bottom
    canvas.text(
        f"Crosses in {bench.seconds_to_cross(shot):.2f} s", (left, y + 22), style.BODY, theme.text
    )
    if changed:
        speeds = f"{guarded.x:.0f} px/s across, not {round(shot.velocity.x):g}"
        verb = "flattens" if guarded.x > shot.velocity.x else "caps"
        canvas.text(f"A match {verb} this shot: {speeds}", (left, y + 45), style.SMALL, theme.right)


def draw_working(
    canvas: Canvas, hit: Hit, shot: Shot, rule: Rule | None, place: float, length: float
) -> None:
    """`place` is the offset before the clamp, on a paddle of this length."""
    theme, past_the_end = canvas.theme, abs(place) > 1 + 1e-9
    offset = f"{shot.offset:+z.2f}" + past_the_end * f"  clamped from {place:+.2f}"
    steps = [
        Step(
            "contact", "down the paddle", minus(f"{(1 - place) / 2 * length:z.1f} of {length:g} px")
        ),
        Step("offset", "top +1, bottom −1", minus(offset), past_the_end),
        *working(hit, shot, rule),
    ]
    for index, step in enumerate(steps):
        x, y = 30 + 274 * (index % 3), STAGE.bottom + 22 + 56 * (index // 3)
        canvas.circle((x + 9, y), 10, theme.line, outline=1.5)
        canvas.text(str(index + 1), (x + 9, y), style.LABEL, theme.quiet, "centre")
        canvas.text(step.name, (x + 28, y), style.LABEL, theme.left)
        indent = 38 + canvas.width(step.name, style.LABEL)
        canvas.text(step.sum, (x + indent, y), style.SMALL, theme.quiet, room=268 - indent)
        canvas.text(
            step.result, (x + 28, y + 24), style.BODY, theme.right if step.clamped else theme.text
        )
