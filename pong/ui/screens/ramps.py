"""The screen on which Ramps is played."""

import math
from collections import deque
from collections.abc import Sequence
from random import Random

from pong.content.palette import faded
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.extras.ramps import BALL_RADIUS, LINE_RADIUS, MOST_SEGMENTS, Bounce
from pong.physics.vector import ZERO, Vec2, between, clamp
from pong.physics.world import TICK
from pong.play.side_games import Drawing
from pong.ui.app import App
from pong.ui.court.pieces import draw_ball
from pong.ui.kit import style
from pong.ui.kit.actions import Action, touch_buttons
from pong.ui.kit.boxes import Box, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button, Toggle
from pong.ui.kit.page import Pointer
from pong.ui.kit.pictures import Ink
from pong.ui.screens.screen import closing
from pong.ui.screens.side_game import Figure, SideGameScreen

_SHORTEST_SEGMENT = 10  # px
_PEN_SPEED = 380  # px/s, by key
_SLOW_MOTION = 0.25
_TRAIL_DOTS = 150
_TICKS_PER_DOT = 4
_LOUDEST_BOUNCE = 600  # px/s
_ARROW_LENGTH = 76  # px


class RampsScreen(SideGameScreen):
    """The mouse, a finger or the arrows move a pen. A finger can also carry the ball's ring."""

    title = "Ramps"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._drawing = Drawing(app)
        self.game = self._drawing.game
        self.freehand = False
        self.pen = Vec2(COURT_WIDTH / 2, 260)
        self._stroke: list[Vec2] = []  # the line that is being drawn, as far as it is fixed
        self._holder: int | None = None  # the id of the pointer that has the pen or the ring
        self._carried_ring: Vec2 | None = None  # where a finger has moved the ball's start to
        self._trail: deque[Vec2] = deque(maxlen=_TRAIL_DOTS)
        self._ball_before = ZERO  # where it was a tick ago
        self._has_landed = False  # in the cup
        self._ticks = 0

    # What is shown.

    @property
    def animated(self) -> bool:
        ball = self.game.ball
        is_rolling = ball is not None and ball.velocity != ZERO
        return is_rolling or self.app.devices.direction() != ZERO

    def state(self) -> object:
        bounce = self.game.last_bounce
        return super().state(), self.game.bounces, bounce.angles if bounce else None

    def band(self) -> Box:
        incoming = outgoing = "–"
        if bounce := self.game.last_bounce:
            degrees_in, _, degrees_out = bounce.angles
            incoming = f"{degrees_in:.1f}°"
            outgoing = f"{degrees_out:.1f}°"
        return Row(
            Figure("bounces", str(self.game.bounces)),
            Figure("in", incoming, "right"),
            Figure("out", outgoing, "good"),
            gap=0,
            align="middle",
        )

    def caption(self) -> tuple[str, Ink]:
        if self._has_landed:
            return "In the cup!", "good"
        if bounce := self.game.last_bounce:
            _, tilt, _ = bounce.angles
            return f"In and out are from the dotted normal. The ground tilts {tilt:.1f}°.", "quiet"
        first_steps = {
            "touch": "Draw lines to the cup. Drag the ring to drop from elsewhere.",
            "keys": "Drag, or use the arrows and Enter, to draw. Right-click to drop from there.",
            "pad": "Move the pen with the stick, and draw lines to the cup.",
        }
        return first_steps[self.app.devices.last_used], "text"

    def actions(self) -> list[Action]:
        line = "end line" if self._stroke else "start line"
        stroke = "straight" if self.freehand else "freehand"
        speed = "full speed" if self.speed < 1 else "slow motion"
        # By touch, these are gestures or are in the pause menu.
        others = [
            Action(line, self._toggle_pen, key="enter", pad="x"),
            Action("drop at pen", self._drop_at_pen, key="d", pad="y"),
            Action(stroke, self._toggle_freehand, key="tab", pad="back"),
            Action("clear", self.game.clear, key="c", pad="leftshoulder"),
            Action(speed, self._toggle_speed, key="s", pad="rightshoulder"),
            Action("new cup", self._new_course, key="n", pad="leftstick"),
        ]
        return [
            Action("undo", self.game.undo, key="z", pad="b"),
            Action("drop", self._drop, key="space", pad="a"),
            *(action._replace(by_touch=False) for action in others),
            *super().actions(),
        ]

    def buttons(self) -> tuple[Sequence[Box], Sequence[Box]]:
        """By touch, the pause menu's "Start again" is also at hand, as Undo takes it back."""
        way_back, others = super().buttons()
        if self.app.devices.by_touch:
            way_back = [*way_back, *touch_buttons([Action("start again", self.restart)])]
        return way_back, others

    def pause_buttons(self) -> Sequence[Box]:
        return [
            Toggle("Freehand", self.freehand, lambda _: self._toggle_freehand()),
            Toggle("Slow motion", self.speed < 1, lambda _: self._toggle_speed()),
            Button("Clear", closing(self.app, self.game.clear)),
            Button("New cup", closing(self.app, self._new_course)),
        ]

    def draw_court(self, canvas: Canvas) -> None:
        theme = canvas.theme
        game = self.game
        self._draw_cup(canvas)
        for stroke in game.strokes:
            canvas.line(stroke, theme.left, 2 * LINE_RADIUS)
        if self._stroke:
            canvas.line([*self._stroke, self.pen], theme.text, 2 * LINE_RADIUS)
        for count, dot in enumerate(self._trail, start=1):
            canvas.circle(dot, self.thin_line, faded(theme.quiet, 0.8 * count / len(self._trail)))
        self._draw_ring_and_pen(canvas)
        if game.last_bounce:
            _draw_angles(canvas, game.last_bounce, self.thin_line)
        if game.ball:
            at = between(self._ball_before, game.ball.position, self.ticker.blend)
            canvas.glow(at, 44, theme.right)
            draw_ball(canvas, at, game.ball.radius)

    def _draw_cup(self, canvas: Canvas) -> None:
        colour = canvas.theme.good
        canvas.line(self.game.cup, colour, 2 * LINE_RADIUS)
        floor = self.game.course.cup
        if self._has_landed:
            canvas.glow(floor - Vec2(0, 50), 150, colour)
        beneath = floor + Vec2(0, 0.8 * canvas.line_height(style.LABEL))
        canvas.text("CUP", beneath, style.LABEL, colour, "centre")

    def _draw_ring_and_pen(self, canvas: Canvas) -> None:
        theme = canvas.theme
        ring = self._carried_ring or self.game.drop_point
        canvas.circle(ring, BALL_RADIUS, theme.quiet, outline=self.thin_line)
        if self.app.devices.by_touch:
            canvas.circle(ring, self._finger_reach, faded(theme.quiet, 0.15))
            return
        for arm in (Vec2(9, 0), Vec2(0, 9)):
            canvas.line([self.pen - arm, self.pen + arm], theme.text, self.thin_line)

    # Play.

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.checkpoint()  # so that each line is saved as soon as it is drawn

    def checkpoint(self) -> None:
        self._drawing.checkpoint()

    def tick(self) -> None:
        game = self.game
        direction = self.app.devices.direction()
        if direction != ZERO:  # the pen keeps its own speed in slow motion
            self._move_pen(self.pen + direction * (_PEN_SPEED * TICK / self.speed))
        self._follow_ball()
        bounces_before = game.bounces
        game.step()
        if game.last_bounce and game.bounces > bounces_before:
            loudness = min(1.0, game.last_bounce.incoming.length / _LOUDEST_BOUNCE)
            self.app.audio.play("bumper", game.last_bounce.position.x, loudness=loudness)
        if game.in_cup and not self._has_landed:
            self._has_landed = True
            self.app.audio.play("win")

    def _follow_ball(self) -> None:
        """Note where the ball is, and now and then leave a dot there."""
        self._ticks += 1
        if ball := self.game.ball:
            self._ball_before = ball.position
            if self._ticks % _TICKS_PER_DOT == 0 and ball.velocity != ZERO:
                self._trail.append(ball.position)

    def restart(self) -> None:
        self.game.start_again()
        self._let_go()
        self._forget_last_drop()

    def pause(self) -> None:
        self._lift_pen()
        self._let_go()
        super().pause()

    def on_settings(self) -> None:
        self.game.keep = self.app.settings.ramps.bounce

    def _drop(self, place: Vec2 | None = None) -> None:
        self.game.drop(place)
        self._forget_last_drop()

    def _drop_at_pen(self) -> None:
        self._drop(self.pen)

    def _new_course(self) -> None:
        self.game.new_course(Random())
        self._forget_last_drop()

    def _forget_last_drop(self) -> None:
        self._ball_before = self.game.drop_point
        self._has_landed = False
        self._trail.clear()

    def _toggle_freehand(self) -> None:
        self.freehand = not self.freehand

    def _toggle_speed(self) -> None:
        self.speed = 1.0 if self.speed < 1 else _SLOW_MOTION

    # The pen.

    def _toggle_pen(self) -> None:
        if self._stroke:
            self._lift_pen()
        else:
            self._stroke = [self.pen]

    def _move_pen(self, place: Vec2) -> None:
        self.pen = _on_court(place)
        if not (self.freehand and self._stroke):
            return
        if math.dist(self._stroke[-1], self.pen) >= _SHORTEST_SEGMENT:
            self._stroke.append(self.pen)
        if len(self._stroke) - 1 > self.game.segments_left:
            self._lift_pen()

    def _lift_pen(self) -> None:
        """End the line that is being drawn, if there is one, and add it to the course."""
        stroke = self._stroke
        self._stroke = []
        if stroke and math.dist(stroke[-1], self.pen) >= _SHORTEST_SEGMENT / 2:
            stroke.append(self.pen)
        if not self.game.draw(stroke):
            message = f"That is the limit of {MOST_SEGMENTS} segments. Undo or clear to draw more."
            self.app.notices.show(message, problem=True)

    # The mouse, and fingers.

    @property
    def _finger_reach(self) -> float:
        """How near the ring a finger must land to carry it, in the court's px."""
        return style.FINGER / 2 / self.court_box.zoom

    def on_point(self, point: Vec2) -> None:
        self._move_pen(self.to_court(point))

    def on_other_press(self, point: Vec2) -> None:
        self.on_point(point)
        self._drop_at_pen()

    def on_press(self, pointer: Pointer) -> None:
        if self._holder is not None or not self.court_box.rect.contains(pointer.point):
            return
        self._holder = pointer.id
        place = self.to_court(pointer.point)
        if pointer.is_finger and math.dist(place, self.game.drop_point) <= self._finger_reach:
            self._carried_ring = self.game.drop_point
        else:
            self.pen = place
            self._stroke = [place]

    def on_drag(self, pointer: Pointer) -> None:
        if pointer.id != self._holder:
            return
        if self._carried_ring is None:
            self._move_pen(self.to_court(pointer.point))
        else:
            moved = (pointer.point - pointer.start) / self.court_box.zoom
            self._carried_ring = _on_court(self.game.drop_point + moved)

    def on_release(self, pointer: Pointer) -> None:
        if pointer.id != self._holder:
            return
        if self._carried_ring is None:
            self._lift_pen()
        else:
            self._drop(self._carried_ring)
        self._let_go()

    def on_cancel(self, pointer: Pointer) -> None:
        if pointer.id == self._holder:
            self._let_go()

    def _let_go(self) -> None:
        """Forget the pointer that has the pen or the ring, and any line that it has begun."""
        self._holder = None
        self._carried_ring = None
        self._stroke = []


def _on_court(place: Vec2) -> Vec2:
    return Vec2(clamp(place.x, 0, COURT_WIDTH), clamp(place.y, 0, COURT_HEIGHT))


def _draw_angles(canvas: Canvas, bounce: Bounce, width: float) -> None:
    """Draw a bounce's ground and its normal, with an arrow for the way in and the way out."""
    theme = canvas.theme
    at = bounce.position
    ground = bounce.normal.rotated(90) * 50
    canvas.dots([at, at + bounce.normal * 80], theme.quiet, gap=4 * width, radius=0.8 * width)
    canvas.line([at - ground, at + ground], theme.quiet, width)
    way_in = bounce.incoming * (_ARROW_LENGTH / bounce.incoming.length)
    canvas.arrow(at - way_in, at, theme.right, 1.3 * width)
    if bounce.outgoing != ZERO:
        way_out = bounce.outgoing * (_ARROW_LENGTH / bounce.outgoing.length)
        canvas.arrow(at, at + way_out, theme.good, 1.3 * width)
