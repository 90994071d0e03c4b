"""The screen on which Billiards is played."""

import math
from collections.abc import Sequence

from pong.content.palette import faded, mixed
from pong.extras.billiards import BALL_RADIUS, BOTTOM, LEFT, RIGHT, TOP, Billiards, Pocket
from pong.physics.ball import Ball
from pong.physics.elastic import collide
from pong.physics.impacts import Contact
from pong.physics.vector import ZERO, Vec2, between, clamp
from pong.physics.world import TICK
from pong.play.badges import billiards_badges
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button, Slider, Span
from pong.ui.kit.geometry import Rect
from pong.ui.kit.page import Pointer
from pong.ui.kit.pictures import Ink
from pong.ui.screens.screen import closing
from pong.ui.screens.side_game import Figure, SideGameScreen

_POWERS = Span(low=0.02, high=1, step=0.01)
_POWER_CURVE = 1.5  # the shot's speed goes by this power of it, for finer soft shots
_POWER_RATE = 0.7  # a second, by key
_FULL_DRAW = 200  # px of drawing back with the mouse, for full power
# A held key turns the cue finely at first, and then faster. These are in degrees a second.
_SLOWEST_TURN = 4
_TURN_GAINED = 90  # after one second
_FASTEST_TURN = 110
_LOUDEST_KNOCK = 700  # px/s of change in a ball's velocity
_FAINTEST_SOUND = 0.02
_CLOTH = Rect(LEFT, TOP, RIGHT, BOTTOM)
_BLACK = (0, 0, 0, 1)
_RULE_KEYS = ("billiards.rack", "billiards.restitution")


class BilliardsScreen(SideGameScreen):
    """The mouse aims, draws back and lets go. A finger only aims, and a button then shoots."""

    title = "Billiards"
    delays = dict.fromkeys(_RULE_KEYS, "from the next rack")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.restart()

    def restart(self) -> None:
        rules = self.app.settings.billiards
        self.game = Billiards(int(rules.rack), rules.restitution)
        self.degrees = 0.0  # of the aim, clockwise from the right
        self.power = 1.0  # for the break
        self._badges = billiards_badges(self.app.settings)
        self._is_new_best = False
        self._grip: Vec2 | None = None  # where on the court the mouse's button went down
        self._power_before_grip = self.power
        self._finger: int | None = None  # the id of the one that is aiming
        self._turning_for = 0.0  # seconds for which a key has been turning the cue
        self._places_before: dict[Ball, Vec2] = {}  # a tick ago

    @property
    def direction(self) -> Vec2:
        return Vec2(1, 0).rotated(self.degrees)

    @property
    def under_way(self) -> bool:
        return self.game.shots > 0 and not self.game.cleared

    @property
    def _record_name(self) -> str:
        return f"billiards_{self.game.rack}_shots"

    @property
    def _other_rack(self) -> str:
        return "45" if self.game.rack == 15 else "15"

    # What is shown.

    @property
    def animated(self) -> bool:
        return self.game.moving or self.app.devices.direction() != ZERO

    def state(self) -> object:
        return super().state(), self.game.shots, self.game.remaining, round(self.power, 2)

    def band(self) -> Box:
        best = self.app.records.book(self._badges).best.get(self._record_name)
        power = Slider("Power", _POWERS, self.power, self._set_power, f"{self.power:.0%}")
        power.width = 230
        power.takes_focus = False  # the arrows are for the cue
        return Row(
            Figure("shots", str(self.game.shots)),
            Figure("left", str(self.game.remaining)),
            Figure("best", f"{best:g}" if best else "–"),
            None if self.game.cleared else power,
            align="middle",
        )

    def caption(self) -> tuple[str, Ink]:
        game = self.game
        if game.cleared:
            ending = ": a new best" if self._is_new_best else ""
            return f"Cleared in {game.shots}{ending}", "good"
        if game.cue_ball not in game.world.balls:
            return "The cue ball is down: that costs a shot", "bad"
        if game.shots:
            return "Clear the table in the fewest shots", "quiet"
        first_steps = {
            "touch": "Touch the table to aim, set the power, and shoot",
            "keys": "Point to aim. Then press, draw back and let go.",
            "pad": "Aim, set the power, and shoot",
        }
        return first_steps[self.app.devices.last_used], "text"

    def actions(self) -> list[Action]:
        is_cleared = self.game.cleared
        cue = [
            Action("aim", key="← →", pad="← →"),
            Action("power", key="↑ ↓", pad="↑ ↓"),
            Action("shoot", self._shoot, key="space", pad="a"),
        ]
        racks = [
            Action("rack again", self._rack_again, key="r", pad="x", by_touch=is_cleared),
            Action(f"{self._other_rack} balls", self._switch_rack, "tab", "y", by_touch=False),
        ]
        if is_cleared:
            return [*racks, *super().actions()]
        return [*cue, *racks, *super().actions()]

    def pause_buttons(self) -> Sequence[Box]:
        return [Button(f"{self._other_rack} balls", closing(self.app, self._switch_rack))]

    def draw_court(self, canvas: Canvas) -> None:
        self._draw_table(canvas)
        if not (self.game.moving or self.game.cleared):
            self._draw_aim(canvas)
        for ball in self.game.world.balls:
            self._draw_ball(canvas, ball)

    def _draw_table(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.box(_CLOTH.shrunk(-40, -40), theme.panel, corner=34)
        canvas.box(_CLOTH.shrunk(-12, -12), theme.cloth, corner=12)
        for pocket in self.game.pockets:
            canvas.circle(pocket.start, pocket.radius + 2, _BLACK)
            canvas.circle(pocket.start, pocket.radius + 2, theme.line, outline=2)
        rubber = mixed(theme.line, theme.left, 0.15)
        for cushion in self.game.cushions:
            canvas.capsule(cushion.start, cushion.end, cushion.radius, rubber)

    def _draw_ball(self, canvas: Canvas, ball: Ball) -> None:
        theme = canvas.theme
        before = self._places_before.get(ball, ball.position)
        at = between(before, ball.position, self.ticker.blend)
        if ball is self.game.cue_ball:
            canvas.glow(at, 44, theme.left)
            canvas.circle(at, ball.radius, theme.text)
            return
        number = self.game.numbers[ball]
        colours = (theme.right, theme.left, theme.good, theme.bad)
        canvas.circle(at, ball.radius - 0.4, colours[number % len(colours)])
        if canvas.width("00", style.LABEL) < 2 * ball.radius:  # on a small table, none would fit
            canvas.text(str(number), at, style.LABEL, theme.court, "centre", gives_way=True)

    def _draw_aim(self, canvas: Canvas) -> None:
        """Draw the cue, the ghost ball at the first contact, and where both balls will go."""
        theme = canvas.theme
        cue_ball = self.game.cue_ball.position
        direction = self.direction
        thin = self.thin_line
        ghost, target = self.game.aim(direction)
        canvas.dots([cue_ball, ghost], faded(theme.text, 0.7), gap=7 * thin, radius=thin)
        canvas.circle(ghost, BALL_RADIUS, theme.text, outline=thin)
        if isinstance(target, Ball):
            striker = Ball(ghost, direction * 90, BALL_RADIUS)
            glance, send = collide(striker, target, self.game.world.restitution)
            canvas.line([ghost, ghost + glance], faded(theme.text, 0.35), thin)
            canvas.line([target.position, target.position + send], theme.text, thin)
        tip = cue_ball - direction * (BALL_RADIUS + 8 + 70 * self.power)
        canvas.taper(tip, tip - direction * 190, 2.5, 5, theme.text, faded(theme.right, 0.5))

    # Play.

    def tick(self) -> None:
        game = self.game
        self._follow_arrows()
        self._places_before = {ball: ball.position for ball in game.world.balls}
        was_moving = game.moving
        for contact in game.step():
            self._sound_out(contact)
        if was_moving and game.cleared:
            self._is_new_best = self.app.records.submit(
                self._record_name, game.shots, lower_wins=True, badges=self._badges
            )
            self.app.audio.play("win")

    def _follow_arrows(self) -> None:
        turn, down = self.app.devices.direction()
        self._turning_for = self._turning_for + TICK if turn else 0.0
        turn_rate = min(_FASTEST_TURN, _SLOWEST_TURN + _TURN_GAINED * self._turning_for**2)
        self.degrees += turn * TICK * turn_rate
        if down:
            self._set_power(self.power - down * _POWER_RATE * TICK)

    def _sound_out(self, contact: Contact) -> None:
        audio = self.app.audio
        loudness = min(1.0, (contact.outgoing - contact.incoming).length / _LOUDEST_KNOCK)
        if isinstance(contact.other, Pocket):
            sound = "point" if contact.ball is self.game.cue_ball else "pocket"
            audio.play(sound, contact.position.x)
        elif loudness > _FAINTEST_SOUND:
            sound = "ball" if isinstance(contact.other, Ball) else "wall"
            audio.play(sound, contact.position.x, loudness=loudness)

    def _set_power(self, power: float) -> None:
        self.power = clamp(power, _POWERS.low, _POWERS.high)

    def _shoot(self) -> None:
        if self.game.shoot(self.direction, self.power**_POWER_CURVE):
            self._grip = None
            self.app.audio.play("hit", pitch=0.8 + 0.6 * self.power)

    def _rack_again(self) -> None:
        self.before_losing("Rack again", self.restart)

    def _switch_rack(self) -> None:
        def switch() -> None:
            self.app.change({"billiards.rack": self._other_rack})
            self.restart()

        self.before_losing(f"Rack {self._other_rack} balls", switch)

    def pause(self) -> None:
        self._finger = None
        self._drop_grip()
        super().pause()

    # The mouse, and fingers.

    def on_point(self, point: Vec2) -> None:
        if self._grip is None:
            self._aim_at(point)
        else:
            drawn_back = (self._grip - self.to_court(point)).dot(self.direction)
            self.power = clamp(drawn_back / _FULL_DRAW, 0, 1)

    def on_press(self, pointer: Pointer) -> None:
        place = self.to_court(pointer.point)
        if pointer.is_finger:
            # A thumb that rests beside the court, or just misses a button, doesn't move the aim.
            if self._finger is None and self.court_box.rect.contains(pointer.point):
                self._finger = pointer.id
                self._aim_at(pointer.point)
        elif not self.game.moving:
            self._aim_at(pointer.point)
            self._grip = place
            self._power_before_grip = self.power
            self.power = 0.0

    def on_drag(self, pointer: Pointer) -> None:
        if pointer.id == self._finger:
            self._aim_at(pointer.point)

    def on_release(self, pointer: Pointer) -> None:
        if not pointer.is_finger and self._grip is not None and self.power >= _POWERS.low:
            self._shoot()
        self.on_cancel(pointer)

    def on_cancel(self, pointer: Pointer) -> None:
        if pointer.id == self._finger:
            self._finger = None
        elif not pointer.is_finger:
            self._drop_grip()

    def _aim_at(self, point: Vec2) -> None:
        """Point the cue at a place in the window."""
        x, y = self.to_court(point) - self.game.cue_ball.position
        self.degrees = math.degrees(math.atan2(y, x))

    def _drop_grip(self) -> None:
        """Let go of the cue with no shot, and put back the power that it had."""
        if self._grip is not None:
            self._grip = None
            self.power = self._power_before_grip
