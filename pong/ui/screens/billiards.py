"""Billiards on screen."""

import math

from pong.content.palette import faded, mixed
from pong.court import CENTRE
from pong.extras.billiards import BALL_RADIUS, BOTTOM, LEFT, RIGHT, TOP, Billiards, Pocket
from pong.physics.ball import Ball
from pong.physics.elastic import collide
from pong.physics.vector import Vec2, between, clamp
from pong.physics.world import TICK
from pong.play.badges import billiards_badges
from pong.settings.schema import SCHEMA
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.screens.game import SideGameScreen
from pong.ui.screens.screen import heading

_FULL_DRAW = 200  # px of drawing back for full power
_LEAST_POWER = 0.02
_SLOW_TURN, _FAST_TURN = 4, 110  # degrees a second: a held key starts fine and speeds up
_POWER_RATE = 0.7  # a second


class BilliardsScreen(SideGameScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.restart()

    @property
    def animated(self) -> bool:
        return self.game.moving or self.app.devices.direction().length > 0

    @property
    def direction(self) -> Vec2:
        return Vec2(1, 0).rotated(self.degrees)

    @property
    def under_way(self) -> bool:
        return self.game.shots > 0 and not self.game.cleared

    def restart(self) -> None:
        rules = self.app.settings.billiards
        self.game = Billiards(int(rules.rack), rules.restitution)
        self._badges = billiards_badges(self.app.settings)
        self.degrees = 0.0
        self.power = self._power_before = 1.0  # for the break
        self._grip: Vec2 | None = None  # where the button went down
        self._turning_for, self._new_best = 0.0, False
        self._before: dict[Ball, Vec2] = {}

    def hints(self) -> list[Hint]:
        return [
            Hint("Mouse", "aim, press, draw back, let go"),
            Hint("← →", "aim"),
            Hint("↑ ↓", "power"),
            Hint("space", "shoot", self._shoot, pad="a"),
            Hint("r", "rack", lambda: self.before_losing("Rack again", self.restart), pad="x"),
            Hint("tab", f"{self._other_rack} balls", self._switch_rack, pad="y"),
            self.pause_hint(),
        ]

    def when_applied(self, key: str) -> str:
        return "from the next rack" if SCHEMA[key].section == "billiards" else ""

    def tick(self) -> None:
        game, audio = self.game, self.app.audio
        turn, down = self.app.devices.direction()
        self._turning_for = self._turning_for + TICK if turn else 0.0
        self.degrees += turn * TICK * min(_FAST_TURN, _SLOW_TURN + 90 * self._turning_for**2)
        if down:
            self.power = clamp(self.power - down * _POWER_RATE * TICK, _LEAST_POWER, 1)

        self._before = {ball: ball.position for ball in game.world.balls}
        was_moving = game.moving
        for contact in game.step():
            force = min(1.0, (contact.outgoing - contact.incoming).length / 700)
            if isinstance(contact.other, Pocket):
                audio.play(
                    "point" if contact.ball is game.cue_ball else "pocket", contact.position.x
                )
            elif force > 0.02:
                name = "ball" if isinstance(contact.other, Ball) else "wall"
                audio.play(name, contact.position.x, loudness=force)
        if was_moving and game.cleared:
            self._new_best = self.app.records.submit(
                self._record, game.shots, lower_wins=True, badges=self._badges
            )
            audio.play("win")

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        game = self.game
        best = self.app.records.book(self._badges).best.get(self._record)
        on_table = game.cue_ball in game.world.balls
        heading(
            canvas,
            "Billiards",
            "Clear the table in the fewest shots"
            if on_table
            else "The cue ball is down: that costs a shot",
        )
        tally = f"SHOTS {game.shots}      LEFT {game.remaining}" + (
            f"      BEST {best:g}" if best else ""
        )
        canvas.text(tally, (1240, 40), style.STRONG, theme.text, "right")
        self._draw_table(canvas)
        if not (game.moving or game.cleared):
            self._draw_aim(canvas)
        for ball in game.world.balls:
            self._draw_ball(canvas, ball)
        if game.cleared:
            title = f"Cleared in {game.shots}" + (": a new best" if self._new_best else "")
            canvas.text(title, (CENTRE.x, 330), style.VERDICT, theme.good, "centre")
            canvas.text("Press R to rack again.", (CENTRE.x, 382), style.ROW, theme.text, "centre")

    def pause(self) -> None:
        if self._grip is not None:
            self._grip = None
            self.power = self.power if self.power >= _LEAST_POWER else self._power_before
        super().pause()

    def on_point(self, point: Vec2) -> None:
        if self._grip is None:
            x, y = point - self.game.cue_ball.position
            self.degrees = math.degrees(math.atan2(y, x))
        else:
            self.power = clamp((self._grip - point).dot(self.direction) / _FULL_DRAW, 0, 1)

    def on_press(self, point: Vec2) -> None:
        if not self.game.moving:
            self.on_point(point)
            self._grip, self._power_before, self.power = point, self.power, 0.0

    def on_release(self, point: Vec2) -> None:
        if self._grip is not None:
            self._grip = None
            if self.power >= _LEAST_POWER:
                self._shoot()
            else:
                self.power = self._power_before

    @property
    def _record(self) -> str:
        return f"billiards_{self.game.rack}_shots"

    @property
    def _other_rack(self) -> str:
        return "45" if self.game.rack == 15 else "15"

    def _switch_rack(self) -> None:
        def switch() -> None:
            self.app.change({"billiards.rack": self._other_rack})
            self.restart()

        self.before_losing(f"Rack {self._other_rack} balls", switch)

    def _shoot(self) -> None:
        if self.game.shoot(self.direction, self.power**1.5):  # a curve, for finer soft shots
            self._grip = None
            self.app.audio.play("hit", pitch=0.8 + 0.6 * self.power)

    def _draw_table(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.box((LEFT - 40, TOP - 40, RIGHT + 40, BOTTOM + 40), theme.panel, corner=34)
        canvas.box((LEFT - 12, TOP - 12, RIGHT + 12, BOTTOM + 12), theme.cloth, corner=12)
        for pocket in self.game.pockets:
            canvas.circle(pocket.start, pocket.radius + 2, (0, 0, 0, 1))
            canvas.circle(pocket.start, pocket.radius + 2, theme.line, outline=2)
        for cushion in self.game.cushions:
            canvas.capsule(
                cushion.start, cushion.end, cushion.radius, mixed(theme.line, theme.left, 0.15)
            )

    def _draw_ball(self, canvas: Canvas, ball: Ball) -> None:
        theme, number = canvas.theme, self.game.numbers.get(ball)
        at = between(self._before.get(ball, ball.position), ball.position, self.ticker.blend)
        if number is None:
            canvas.glow(at, 44, theme.left)
            canvas.circle(at, ball.radius, theme.text)
        else:
            canvas.circle(
                at, ball.radius - 0.4, (theme.right, theme.left, theme.good, theme.bad)[number % 4]
            )
            canvas.text(str(number), at, style.LABEL, theme.court, "centre")

    def _draw_aim(self, canvas: Canvas) -> None:
        theme, cue, direction = canvas.theme, self.game.cue_ball.position, self.direction
        ghost, target = self.game.aim(direction)
        canvas.dots([cue, ghost], faded(theme.text, 0.7), gap=12, radius=1.5)
        canvas.circle(ghost, BALL_RADIUS, theme.text, outline=1.5)
        if isinstance(target, Ball):
            striker = Ball(ghost, direction * 90, BALL_RADIUS)
            glance, send = collide(striker, target, self.game.world.restitution)
            canvas.line([ghost, ghost + glance], faded(theme.text, 0.35), 1.5)
            canvas.line([target.position, target.position + send], theme.text, 1.5)
        tip = cue - direction * (BALL_RADIUS + 8 + 70 * self.power)
        canvas.taper(tip, tip - direction * 190, 2.5, 5, theme.text, faded(theme.right, 0.5))
        canvas.text(f"POWER {self.power:.0%}", (700, 40), style.LABEL, theme.quiet, "right")
        canvas.meter((714, 40), 160, self.power, theme.right, radius=3)
