"""Ramps on screen."""

import math
from collections import deque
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
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.screens.game import SideGameScreen
from pong.ui.screens.screen import heading

_SHORTEST_SEGMENT = 10  # px
_PEN_SPEED = 380  # px/s, by key
_SLOW_MOTION = 0.25


class RampsScreen(SideGameScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.freehand = False
        self.pen = Vec2(COURT_WIDTH / 2, 260)
        self._drawing = Drawing(app)
        self.game = self._drawing.game
        self._wipe()

    @property
    def animated(self) -> bool:
        ball = self.game.ball
        return bool(ball and ball.velocity != ZERO) or self.app.devices.direction() != ZERO

    def restart(self) -> None:
        self.game.start_again()
        self._wipe()

    def checkpoint(self) -> None:
        self._drawing.checkpoint()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.checkpoint()  # so that each line is saved as soon as it is drawn

    def _wipe(self) -> None:
        self._stroke: list[Vec2] = []
        self._trail: deque[Vec2] = deque(maxlen=150)
        self._before, self._landed, self._ticks = ZERO, False, 0

    def hints(self) -> list[Hint]:
        return [
            Hint("enter", "end line" if self._stroke else "start line", self._toggle_pen, pad="x"),
            Hint("space", "drop", self._drop, pad="a"),
            Hint("d", "drop at pen", lambda: self._drop(self.pen), pad="y"),
            Hint(
                "tab",
                "straight" if self.freehand else "freehand",
                self._toggle_freehand,
                pad="back",
            ),
            Hint("z", "undo", self.game.undo, pad="b"),
            Hint("c", "clear", self.game.clear, pad="leftshoulder"),
            Hint(
                "s",
                "full speed" if self.speed < 1 else "slow motion",
                self._toggle_speed,
                pad="rightshoulder",
            ),
            Hint("n", "new cup", self._new_course, pad="leftstick"),
            self.pause_hint(),
        ]

    def tick(self) -> None:
        game, direction = self.game, self.app.devices.direction()
        if direction != ZERO:
            self.on_point(self.pen + direction * (_PEN_SPEED * TICK / self.speed))
        bounces, self._ticks = game.bounces, self._ticks + 1
        if game.ball:
            self._before = game.ball.position
            if self._ticks % 4 == 0 and game.ball.velocity != ZERO:
                self._trail.append(self._before)
        game.step()
        if game.last_bounce and game.bounces > bounces:
            force = min(1.0, game.last_bounce.incoming.length / 600)
            self.app.audio.play("bumper", game.last_bounce.position.x, loudness=force)
        if game.in_cup and not self._landed:
            self._landed = True
            self.app.audio.play("win")

    def draw(self, canvas: Canvas) -> None:
        theme, game = canvas.theme, self.game
        heading(
            canvas,
            "Ramps",
            "Drag, or use the arrows and Enter, to draw. Right-click drops the ball there.",
        )
        canvas.text(f"BOUNCES {game.bounces}", (1240, 40), style.STRONG, theme.text, "right")
        canvas.line(game.cup, theme.good, 2 * LINE_RADIUS)
        middle = (game.cup[0].x + game.cup[-1].x) / 2
        label = "IN THE CUP!" if self._landed else "CUP"
        canvas.text(label, (middle, game.cup[1].y + 22), style.LABEL, theme.good, "centre")
        for stroke in game.strokes:
            canvas.line(stroke, theme.left, 2 * LINE_RADIUS)
        if self._stroke:
            canvas.line([*self._stroke, self.pen], theme.text, 2 * LINE_RADIUS)
        for age, point in enumerate(self._trail, 1):
            canvas.circle(point, 1.6, faded(theme.quiet, 0.8 * age / len(self._trail)))
        canvas.circle(game.drop_point, BALL_RADIUS, theme.quiet, outline=1.5)
        for arm in (Vec2(9, 0), Vec2(0, 9)):
            canvas.line([self.pen - arm, self.pen + arm], theme.text, 1.5)
        if game.last_bounce:
            _draw_angles(canvas, game.last_bounce)

    def draw_in_front(self, canvas: Canvas) -> None:
        if ball := self.game.ball:
            at = between(self._before, ball.position, self.ticker.blend)
            canvas.glow(at, 44, canvas.theme.right)
            draw_ball(canvas, at, ball.radius)

    def pause(self) -> None:
        self._lift_pen()
        super().pause()

    def on_point(self, point: Vec2) -> None:
        self.pen = Vec2(clamp(point.x, 0, COURT_WIDTH), clamp(point.y, 0, COURT_HEIGHT))
        if (
            self.freehand
            and self._stroke
            and math.dist(self._stroke[-1], self.pen) >= _SHORTEST_SEGMENT
        ):
            self._stroke.append(self.pen)
            if len(self._stroke) > self.game.segments_left + 1:
                self._lift_pen()

    def on_press(self, point: Vec2) -> None:
        self.on_point(point)
        self._stroke = [self.pen]

    def on_other_press(self, point: Vec2) -> None:
        self.on_point(point)
        self._drop(self.pen)

    def on_release(self, point: Vec2) -> None:
        self.on_point(point)
        self._lift_pen()

    def on_settings(self) -> None:
        self.game.keep = self.app.settings.ramps.bounce

    def _toggle_pen(self) -> None:
        if self._stroke:
            self._lift_pen()
        else:
            self._stroke = [self.pen]

    def _lift_pen(self) -> None:
        stroke, self._stroke = self._stroke, []
        if stroke and math.dist(stroke[-1], self.pen) >= _SHORTEST_SEGMENT / 2:
            stroke.append(self.pen)
        if not self.game.draw(stroke):
            message = f"That is the limit of {MOST_SEGMENTS} segments. Undo or clear to draw more."
            self.app.notices.show(message, problem=True)

    def _drop(self, point: Vec2 | None = None) -> None:
        self.game.drop(point)
        self._before, self._landed = self.game.drop_point, False
        self._trail.clear()

    def _new_course(self) -> None:
        self.game.new_course(Random())
        self._landed = False
        self._trail.clear()

    def _toggle_freehand(self) -> None:
        self.freehand = not self.freehand

    def _toggle_speed(self) -> None:
        self.speed = 1.0 if self.speed < 1 else _SLOW_MOTION


def _draw_angles(canvas: Canvas, bounce: Bounce) -> None:
    theme, at, ground = canvas.theme, bounce.position, bounce.normal.rotated(90)
    canvas.dots([at, at + bounce.normal * 80], theme.quiet, gap=8, radius=1.2)
    canvas.line([at - ground * 50, at + ground * 50], theme.quiet, 1.5)
    canvas.arrow(at - bounce.incoming * (76 / bounce.incoming.length), at, theme.right, 2)
    if bounce.outgoing != ZERO:
        canvas.arrow(at, at + bounce.outgoing * (76 / bounce.outgoing.length), theme.good, 2)
    names = (("incoming", theme.right), ("ground", theme.quiet), ("outgoing", theme.good))
    for row, ((name, colour), angle) in enumerate(zip(names, bounce.angles, strict=True)):
        canvas.text(name, (1110, 76 + 24 * row), style.NOTE, colour)
        canvas.text(f"{angle:.1f}°", (1240, 76 + 24 * row), style.LABEL, theme.text, "right")
    canvas.text(
        "in and out are from the dotted normal", (1240, 146), style.SMALL, theme.quiet, "right"
    )
