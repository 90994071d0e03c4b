"""The screen on which Dodge is played."""

import math

from pong.content.palette import faded, mixed
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.extras.dodge import KEY_SPEED, PLAYER_RADIUS, Dodge, inside_court
from pong.physics.ball import Ball
from pong.physics.vector import ZERO, Vec2, between
from pong.physics.world import TICK
from pong.play.side_games import DODGE_RECORD, DodgeRecord
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.page import Pointer
from pong.ui.kit.pictures import Ink, Picture
from pong.ui.screens.side_game import Figure, SideGameScreen

_GRAB = 36  # px; how near the mouse must come to pick the ball up again
_USUAL_RADIUS = 24  # px; a smaller enemy sounds higher, and a larger one lower
_LATE_TOUCH = 0.6  # seconds after a run, in which a finger that lands was still playing it
_CLOCK_WIDTH = 110  # points
_WALLS = [(0, 0), (COURT_WIDTH, 0), (COURT_WIDTH, COURT_HEIGHT), (0, COURT_HEIGHT), (0, 0)]


class DodgeScreen(SideGameScreen):
    """The ball follows the mouse or the arrows. A finger pushes it from anywhere on the screen."""

    title = "Dodge"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._begin()

    def _begin(self) -> None:
        self.game = Dodge()
        self.running = False
        self._record = DodgeRecord(self.app)
        self._follows_mouse = False
        self._fingers: dict[int, Vec2] = {}  # where each last was, in points; the first steers
        self._route: list[Vec2] = []  # that the ball takes in the next tick
        self._seconds_since_hit = 0.0
        # Where the balls were a tick ago, so that they can be drawn between two ticks.
        self._player_before = self.game.player
        self._enemies_before: dict[Ball, Vec2] = {}

    # What is shown.

    @property
    def animated(self) -> bool:
        return self.running

    @property
    def hides_pointer(self) -> bool:
        return self.running and self._follows_mouse

    def state(self) -> object:
        return super().state(), self._record.is_new_best

    def band(self) -> Box:
        clock = Picture(self._paint_clock, width=_CLOCK_WIDTH * self.app.text_scale)
        return Row(clock, self._best_figure(), align="middle")

    def _best_figure(self) -> Box:
        best = self.app.records.book(self._record.badges).best.get(DODGE_RECORD)
        if best and self._record.is_new_best:
            return Figure("new best", f"{best:.2f}", "good", least_width=80)
        return Figure("best", f"{best:.2f}" if best else "–", least_width=80)

    def caption(self) -> tuple[str, Ink]:
        by_touch = self.app.devices.by_touch
        if self.running:
            return "Drag anywhere to move your ball" if by_touch else "", "quiet"
        start = {"touch": "Drag anywhere", "pad": "Press A", "keys": "Click, or press Space,"}
        how = start[self.app.devices.last_used]
        if self.game.hit_by:
            return f"Touched! {how} to go again.", "right"
        if not self.game.tick:
            return f"Keep clear of the other balls. {how} to start.", "text"
        if self.app.devices.last_used == "keys":
            how = "Click your ball, or press Space,"
        return f"Ready? {how} to go on.", "text"

    def actions(self) -> list[Action]:
        move = Action("move", key="↑ ↓ ← →", pad="stick")
        if self.running:
            return [move, *super().actions()]
        go = Action("go", self._go, key="space", pad="a", by_touch=False)
        return [go, move, *super().actions()]

    def _paint_clock(self, canvas: Canvas, rect: Rect) -> None:
        seconds = f"{self.game.seconds:.2f}"
        canvas.text(seconds, (rect.right, rect.centre.y), style.BANNER, canvas.theme.text, "right")

    def draw_court(self, canvas: Canvas) -> None:
        theme = canvas.theme
        game = self.game
        canvas.line(_WALLS, mixed(theme.line, theme.left, 0.25), 4 * self.thin_line)
        if self.running or game.hit_by:  # they hide in a pause, which would be time to plan
            with canvas.layer(dim=0.0 if self.running else 0.45):
                for enemy in game.world.balls:
                    self._draw_enemy(canvas, enemy)
        at = self._drawn_at(self._player_before, game.player)
        canvas.glow(at, 60, theme.left)
        canvas.circle(at, PLAYER_RADIUS, theme.left)
        canvas.circle(at, PLAYER_RADIUS - 5, theme.text)
        if game.hit_by:
            canvas.circle(game.hit_by.position, game.hit_by.radius + 8, theme.text, outline=3)

    def _draw_enemy(self, canvas: Canvas, enemy: Ball) -> None:
        colour = canvas.theme.right
        at = self._drawn_at(self._enemies_before.get(enemy, enemy.position), enemy.position)
        maturity = self.game.maturity(enemy)
        if maturity < 1:
            canvas.circle(at, enemy.radius, faded(colour, 0.2 + 0.6 * maturity), outline=3)
            canvas.circle(at, enemy.radius * maturity, faded(colour, 0.3 * maturity))
        else:
            darker_if_heavy = mixed(colour, canvas.theme.court, enemy.radius / 90)
            canvas.glow(at, enemy.radius * 1.7 + 16, colour)
            canvas.circle(at, enemy.radius - 1, darker_if_heavy)
            canvas.circle(at, enemy.radius, colour, outline=3)

    def _drawn_at(self, before: Vec2, now: Vec2) -> Vec2:
        return between(before, now, self.ticker.blend) if self.running else now

    # Play.

    def tick(self) -> None:
        if self.running:
            self._steer_by_arrows()
            self._step()
        elif self.game.hit_by:
            self._seconds_since_hit += TICK

    def _steer_by_arrows(self) -> None:
        direction = self.app.devices.direction()
        if direction != ZERO:
            self._follows_mouse = False
            self._route = [self.game.player + direction * (KEY_SPEED * TICK)]

    def _step(self) -> None:
        game = self.game
        self._player_before = game.player
        self._enemies_before = {enemy: enemy.position for enemy in game.world.balls}
        for contact in game.step(self._route):
            sound = "ball" if isinstance(contact.other, Ball) else "wall"
            pitch = _USUAL_RADIUS / contact.ball.radius
            self.app.audio.play(sound, contact.position.x, pitch, loudness=0.4)
        self._route = []
        self._record.follow(game)
        if game.hit_by:
            self.running = False
            self.app.audio.play("win" if self._record.is_new_best else "point")

    def checkpoint(self) -> None:
        self._record.checkpoint(self.game)

    def restart(self) -> None:
        self.checkpoint()
        self._begin()

    def pause(self) -> None:
        self.running = False
        self._follows_mouse = False
        self._fingers = {}
        self._route = []
        super().pause()

    def _go(self) -> None:
        """Start a run, or go on with one that was paused."""
        if self.game.hit_by:
            self.restart()
        self.running = True
        self._follows_mouse = False

    # The mouse, and fingers.

    def on_press(self, pointer: Pointer) -> None:
        if pointer.is_finger:
            self._land_finger(pointer)
        elif not self.running:
            self._click(inside_court(self.to_court(pointer.point)))

    def _land_finger(self, finger: Pointer) -> None:
        if self.game.hit_by and self._seconds_since_hit < _LATE_TOUCH:
            return
        self._go()
        self._fingers[finger.id] = finger.point

    def _click(self, place: Vec2) -> None:
        """Start a run with the ball at this place, or pick up the ball of a paused one."""
        if self.game.hit_by or not self.game.tick:
            self.restart()
            self.game.player = place
            self._player_before = place
        if self._is_at_ball(place):
            self.running = True
            self._follows_mouse = True

    def on_point(self, point: Vec2) -> None:
        place = inside_court(self.to_court(point))
        # After a pause or a key, the ball waits to be picked up: a jump would be a way through.
        if self._is_at_ball(place):
            self._follows_mouse = True
        if self.running and self._follows_mouse:
            self._route.append(place)

    def _is_at_ball(self, place: Vec2) -> bool:
        return math.dist(place, self.game.player) < _GRAB

    def on_drag(self, pointer: Pointer) -> None:
        """Move the ball as far as the first finger has moved, so that it need never be hidden."""
        if pointer.id not in self._fingers:
            return
        moved = (pointer.point - self._fingers[pointer.id]) / self.court_box.zoom
        self._fingers[pointer.id] = pointer.point
        first_finger = next(iter(self._fingers))
        if self.running and pointer.id == first_finger:
            place = self._route[-1] if self._route else self.game.player
            self._route.append(inside_court(place + moved))

    def on_release(self, pointer: Pointer) -> None:
        self._fingers.pop(pointer.id, None)

    def on_cancel(self, pointer: Pointer) -> None:
        self._fingers.pop(pointer.id, None)

    def on_pointer_leave(self) -> None:
        if self.running and self._follows_mouse:
            self.pause()
