"""The bench in pictures: the paddle close up, the shot's path over the court, and the working."""

from typing import Unpack

from pong.content.palette import faded
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.path import points
from pong.physics.rule import Rule
from pong.physics.shot import Hit, Shot
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK
from pong.session.session import Ticker
from pong.study.bench import REACH, Bench
from pong.ui.court.maths import Step, minus, working
from pong.ui.court.pieces import draw_ball, draw_paddle
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Flow, Sizing
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Control
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import CourtPicture, Text

_RAYS = 10  # each side of the middle
# The close-up is drawn in units of its own, and scaled to fit its box.
_CLOSE_UP = Rect(0, 0, 340, 460)
_MIDDLE = Vec2(100, _CLOSE_UP.centre.y)  # of the paddle


def put_ball(bench: Bench, place: float) -> None:
    """Move the bench's ball to an offset, or as near as it can go."""
    bench.place = clamp(round(place, 2), -REACH, REACH)


def ray(velocity: Vec2) -> Vec2:
    """Return a shot's ray. It is longer if the shot is faster, and the fastest still fits."""
    return velocity * (230 / (velocity.length + 1000))


class CloseUp(Control):
    """The paddle with its fan of shots, and a ball that is dragged along it."""

    drags = "any way"

    def __init__(self, bench: Bench, ticker: Ticker, **sizing: Unpack[Sizing]) -> None:
        super().__init__("Close-up", Box(), **sizing)
        self.takes_focus = False  # keys and a gamepad have the row Contact
        self._bench = bench
        self._ticker = ticker
        paddle = bench.paddle
        reach = paddle.radius + bench.rules.ball_radius
        self._magnification = min(220 / paddle.length, 60 / reach)
        self._fan = [self._ray_at(step / _RAYS) for step in range(-_RAYS, _RAYS + 1)]

    @property
    def paddle_length(self) -> float:
        """How long the paddle is on the screen, in points."""
        return self._bench.paddle.length * self._magnification * self._zoom

    @property
    def _zoom(self) -> float:
        """Points to one of the close-up's own units."""
        return min(self.rect.width / _CLOSE_UP.width, self.rect.height / _CLOSE_UP.height)

    def tap(self, point: Vec2) -> None:
        put_ball(self._bench, (self.rect.centre.y - point.y) / (self.paddle_length / 2))

    def drag(self, point: Vec2, start: Vec2) -> None:
        self.tap(point)

    def draw(self, canvas: Canvas) -> None:
        corner = self.rect.centre - _CLOSE_UP.centre * self._zoom
        with canvas.layer(shift=corner, zoom=self._zoom, clip=self.rect):
            self._draw_paddle(canvas)
            self._draw_shot(canvas)

    def _draw_paddle(self, canvas: Canvas) -> None:
        theme = canvas.theme
        rules = self._bench.rules
        for start, end in self._fan:
            canvas.line([start, end], faded(theme.left, 0.25 + (end - start).length / 350), 1.8)
        length = self._bench.paddle.length * self._magnification
        radius = self._bench.paddle.radius * self._magnification
        draw_paddle(canvas, _MIDDLE, radius, length, rules.deflection, theme.left, rules.rule)
        for label, offset in (("+1", 1), ("−1", -1), ("0", 0)):
            at = _MIDDLE - Vec2(radius + 10, offset * length / 2)
            canvas.text(label, at, style.SMALL, theme.quiet, "right", gives_way=True)

    def _draw_shot(self, canvas: Canvas) -> None:
        """Draw the ball and its shot, with arrows for the way it came and the paddle's motion."""
        theme = canvas.theme
        bench = self._bench
        contact = self._magnified(bench.contact_at(bench.place))
        shot = bench.shot
        if bench.uses_incoming:
            back = -bench.hit.incoming / bench.hit.incoming.length
            canvas.arrow(contact + back * 140, contact + back * 95, theme.quiet, 2)
        if bench.uses_motion:
            tail = Vec2(16, _MIDDLE.y)
            canvas.arrow(tail, tail - Vec2(0, 70 * bench.motion), theme.quiet, 2)
        in_a_match = bench.in_a_match(shot)
        if in_a_match != shot.velocity:
            canvas.arrow(contact, _tip(contact, in_a_match), theme.right, 2.5)
        canvas.arrow(contact, _tip(contact, shot.velocity), theme.text, 3.5)
        radius = bench.rules.ball_radius * self._magnification
        fired = [self._magnified(ball) for ball in _fired_balls(bench, self._ticker)]
        for ball in (contact, *fired):
            canvas.glow(ball, 30 + 1.5 * radius, theme.left)
            draw_ball(canvas, ball, radius)

    def _ray_at(self, offset: float) -> tuple[Vec2, Vec2]:
        """Return the two ends of the ray for the shot from an offset."""
        start = self._magnified(self._bench.contact_at(offset))
        return start, _tip(start, self._bench.shot_at(offset).velocity)

    def _magnified(self, point: Vec2) -> Vec2:
        """Return where in the close-up a point of the court is."""
        paddle = self._bench.paddle
        return _MIDDLE + (point - Vec2(paddle.x, paddle.centre_y)) * self._magnification


def _tip(start: Vec2, velocity: Vec2) -> Vec2:
    """Return where a shot's ray ends, which is short of the close-up's top and bottom."""
    whole = ray(velocity)
    to_the_edge = start.y if whole.y < 0 else _CLOSE_UP.bottom - start.y
    room = to_the_edge - 6
    if abs(whole.y) <= room:
        return start + whole
    return start + whole * (room / abs(whole.y))


def _fired_balls(bench: Bench, ticker: Ticker) -> list[Vec2]:
    """Return where each ball in flight is, between the last two ticks."""
    seconds_back = TICK * (1 - ticker.blend)
    return [ball.position - ball.velocity * seconds_back for ball in bench.world.balls]


def guard_words(bench: Bench) -> Box | None:
    """Return the words for how a match would change the bench's shot, if it would."""
    shot = bench.shot
    in_a_match = bench.in_a_match(shot)
    if in_a_match == shot.velocity:
        return None
    verb = "flattens" if in_a_match.x > shot.velocity.x else "caps"
    speeds = f"{in_a_match.x:.0f} px/s across, not {round(shot.velocity.x):g}"
    return Text(f"A match {verb} this shot: {speeds}", style.SMALL, "right")


def shot_over_court(bench: Bench, ticker: Ticker) -> Box:
    """Return the court, with the shot's path and the balls that have been fired."""
    velocity = bench.shot.velocity
    in_a_match = bench.in_a_match(bench.shot)
    path = points(bench.path(in_a_match))
    unguarded_path = points(bench.path(velocity)) if in_a_match != velocity else []

    def paint(canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.line([(COURT_WIDTH / 2, 0), (COURT_WIDTH / 2, COURT_HEIGHT)], theme.line, 4)
        for paddle in (bench.paddle, bench.rival):
            canvas.capsule(paddle.start, paddle.end, paddle.radius, theme.of(paddle.side))
        canvas.line(unguarded_path, faded(theme.quiet, 0.3), 4)
        canvas.dots(path, theme.right if unguarded_path else theme.quiet, gap=30, radius=6)
        for ball in (bench.contact_at(bench.place), *_fired_balls(bench, ticker)):
            draw_ball(canvas, ball, bench.rules.ball_radius)

    return CourtPicture(paint, grow=1, height=70)


def working_steps(
    hit: Hit, shot: Shot, rule: Rule | None, place: float, length: float
) -> list[Box]:
    """Return a shot's working. `place` is its offset before the clamp, on a paddle this long."""
    is_past_a_tip = abs(place) > 1 + 1e-9
    offset = f"{shot.offset:+z.2f}"
    if is_past_a_tip:
        offset += f"  clamped from {place:+.2f}"
    from_the_top = (1 - place) / 2 * length
    steps = [
        Step("contact", "down the paddle", minus(f"{from_the_top:z.1f} of {length:g} px")),
        Step("offset", "top +1, bottom −1", minus(offset), clamped=is_past_a_tip),
        *working(hit, shot, rule),
    ]
    return [_step_box(number, step) for number, step in enumerate(steps, start=1)]


def _step_box(number: int, step: Step) -> Box:
    name = Text(f"{number}  {step.name}  ", style.LABEL, "left")
    return Column(
        Flow(name, Text(step.sum, style.SMALL, "quiet"), gap=0),
        Text(step.result, style.BODY, "right" if step.clamped else "text"),
        gap=0,
    )
