"""Dodge on screen."""

import math

from pong.content.palette import faded, mixed
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.extras.dodge import KEY_SPEED, PLAYER_RADIUS, Dodge, inside_court
from pong.physics.ball import Ball
from pong.physics.vector import ZERO, Vec2, between
from pong.physics.world import TICK
from pong.play.side_games import DODGE_RECORD, DodgeRecord
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.screens.game import SideGameScreen

_GRAB = 36  # px; how near the pointer must come to pick the ball up again


class DodgeScreen(SideGameScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._begin()

    @property
    def animated(self) -> bool:
        return self.running

    @property
    def hides_pointer(self) -> bool:
        return self.running and self._follows_pointer

    def checkpoint(self) -> None:
        self._record.checkpoint(self.game)

    def restart(self) -> None:
        self.checkpoint()
        self._begin()

    def _begin(self) -> None:
        self.game = Dodge()
        self._record = DodgeRecord(self.app)
        self.running = self._follows_pointer = False
        self._route: list[Vec2] = []
        self._before: dict[Ball | None, Vec2] = {}  # None is the player

    def hints(self) -> list[Hint]:
        steer = [Hint("Mouse", "move"), Hint("↑ ↓ ← →", "move"), self.pause_hint()]
        return steer if self.running else [Hint("space", "go", self._go, pad="a"), *steer]

    def tick(self) -> None:
        game = self.game
        if not self.running:
            return
        direction = self.app.devices.direction()
        if direction != ZERO:
            self._follows_pointer = False
            self._route = [game.player + direction * (KEY_SPEED * TICK)]
        self._before = {None: game.player, **{ball: ball.position for ball in game.world.balls}}
        for contact in game.step(self._route):
            name = "ball" if isinstance(contact.other, Ball) else "wall"
            self.app.audio.play(name, contact.position.x, 24 / contact.ball.radius, loudness=0.4)
        self._route = []
        self._record.follow(game)
        if game.hit_by:
            self.running = False
            self.app.audio.play("win" if self._record.is_new_best else "point")

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        game = self.game
        best = self.app.records.book(self._record.badges).best.get(DODGE_RECORD)
        canvas.line(
            [(0, 0), (COURT_WIDTH, 0), (COURT_WIDTH, COURT_HEIGHT), (0, COURT_HEIGHT), (0, 0)],
            theme.line,
            6,
        )
        canvas.text(f"{game.seconds:.2f}", (CENTRE.x, 66), style.GIANT, theme.text, "centre")
        if best:
            record = "NEW BEST" if self._record.is_new_best else f"BEST {best:.2f}"
            canvas.text(
                record,
                (CENTRE.x, 114),
                style.LABEL,
                theme.good if self._record.is_new_best else theme.quiet,
                "centre",
            )

    def draw_in_front(self, canvas: Canvas) -> None:
        theme, game = canvas.theme, self.game
        if self.running or game.hit_by:  # hidden in a pause, which would be time to plan
            with canvas.layer(dim=0.0 if self.running else 0.45):
                for enemy in game.world.balls:
                    self._draw_enemy(canvas, enemy)
        at = self._drawn_at(None, game.player)
        canvas.glow(at, 60, theme.left)
        canvas.circle(at, PLAYER_RADIUS, theme.left)
        canvas.circle(at, PLAYER_RADIUS - 5, theme.text)
        if game.hit_by:
            canvas.circle(game.hit_by.position, game.hit_by.radius + 6, theme.text, outline=2)
        if not self.running and self.playing:
            self._draw_prompt(canvas)

    def pause(self) -> None:
        self.running = self._follows_pointer = False
        self._route = []
        super().pause()

    def on_point(self, point: Vec2) -> None:
        # After a pause or a key, the ball waits to be picked up: a jump would be a way through.
        self._follows_pointer |= math.dist(inside_court(point), self.game.player) < _GRAB
        if self.running and self._follows_pointer:
            self._route.append(point)

    def on_press(self, point: Vec2) -> None:
        if self.running:
            return
        if self.game.hit_by or not self.game.tick:
            self.restart()
            self.game.player = inside_court(point)
        if math.dist(inside_court(point), self.game.player) < _GRAB:
            self.running = self._follows_pointer = True

    def on_pointer_leave(self) -> None:
        if self.running and self._follows_pointer:
            self.pause()

    def _go(self) -> None:
        if self.game.hit_by:
            self.restart()
        self.running, self._follows_pointer = True, False

    def _drawn_at(self, ball: Ball | None, now: Vec2) -> Vec2:
        return between(self._before.get(ball, now), now, self.ticker.blend if self.running else 1)

    def _draw_enemy(self, canvas: Canvas, enemy: Ball) -> None:
        theme = canvas.theme
        at = self._drawn_at(enemy, enemy.position)
        maturity = self.game.maturity(enemy)
        if maturity < 1:
            canvas.circle(at, enemy.radius, faded(theme.right, 0.2 + 0.6 * maturity), outline=2)
            canvas.circle(at, enemy.radius * maturity, faded(theme.right, 0.3 * maturity))
        else:
            canvas.glow(at, enemy.radius * 1.7 + 16, theme.right)
            canvas.circle(at, enemy.radius - 1, mixed(theme.right, theme.court, enemy.radius / 90))
            canvas.circle(at, enemy.radius, theme.right, outline=3)

    def _draw_prompt(self, canvas: Canvas) -> None:
        if self.game.hit_by:
            title, note = "Touched", "Click or press Space to go again."
        elif self.game.tick:
            title, note = "Ready?", "Click your ball, or press Space, to go on."
        else:
            title, note = "Dodge", "Keep clear of the others. Click or press Space to start."
        canvas.text(title, (CENTRE.x, 226), style.VERDICT, canvas.theme.text, "centre")
        canvas.text(note, (CENTRE.x, 274), style.ROW, canvas.theme.text, "centre")
