"""Draws a match from its views, between one tick and the next."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from pong.content.cast import Rival
from pong.content.palette import Theme, from_code, mixed, warmed
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, FORWARD, INDEX, SIDES, Side
from pong.match.events import Event, Returned, Scored, Served
from pong.match.view import BallView, View
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2
from pong.physics.world import TICK, TICK_RATE
from pong.play.series import Series
from pong.ui.court.backdrop import draw_backdrop, draw_zones
from pong.ui.court.faces import Mood, draw_face
from pong.ui.court.feel import heat_of, is_smash
from pong.ui.court.flourishes import Flourishes
from pong.ui.court.pieces import (
    draw_ball,
    draw_brick,
    draw_bumper,
    draw_caption,
    draw_paddle,
    draw_pickup,
)
from pong.ui.court.scoreboard import draw_scoreboard
from pong.ui.court.trails import Trails
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Point

_LINE_ROOM = 480


class Scene:
    def __init__(
        self, first: View, names: tuple[str, str] | None, label_seconds: float = 0.9
    ) -> None:
        """With no `names` there is no scoreboard."""
        self.blend = 1.0  # from the tick before to the latest
        self.view = self._before = first
        self.names = names
        self.series: Series | None = None  # as it stood when this game began
        self.sides: tuple[Side, ...] = SIDES  # whose paddles are drawn
        self.rivals: dict[Side, Rival] = {}
        self.met: Collection[str] = ()  # the kinds of pickup that need no caption
        self.least_heat = self._heat = 0.0
        self._look, self._cool = first.rules.setup.arena.look, first.rules.setup.arena.look.theme
        self._last_goal: Scored | None = None
        self._fixed = first.bumpers[: len(first.bumpers) - len(first.bricks)]
        bumpers = [Capsule(*bumper) for bumper in self._fixed]
        self._net = [
            y
            for y in range(114, COURT_HEIGHT - 50, 32)
            if all(bumper.clearance(CENTRE.x, y + 8) > 10 for bumper in bumpers)
        ]
        self.flourishes, self._trails = Flourishes(label_seconds), Trails()
        self._shots: dict[int, Returned] = {}  # the last of each ball, by its id
        # The bricks as they were last drawn, and the key of their stored picture.
        self._drawn: tuple[object, object] = None, None
        self._clock = 0.0  # game time, so that pausing and slow motion hold the effects too

    @property
    def theme(self) -> Theme:
        """The arena's, which warms as a rally lengthens."""
        return warmed(self._cool, round(self._heat, 2))

    def jump_to(self, view: View) -> None:
        self.view = self._before = view

    def show(self, view: View, events: Iterable[Event] = ()) -> None:
        """Move on by one tick."""
        self._before, self.view = self.view, view
        self._clock += TICK
        self._trails.follow(view.balls, self._clock)
        # It warms a step with each return, and cools gently, so that it never flashes.
        heat = max(self.least_heat, heat_of(view))
        self._heat = max(heat, self._heat - TICK / 1.5)
        if len(view.bricks) < len(self._before.bricks):
            for shape in {brick.shape for brick in self._before.bricks} - set(view.bumpers):
                self.flourishes.shatter(shape, self._clock)
        for event in events:
            self.flourishes.notice(event, self._before, self._clock - TICK)
            if isinstance(event, Returned):
                self._shots[event.ball] = event
            elif isinstance(event, Served):
                self._shots.clear()
            elif isinstance(event, Scored):
                self._last_goal = event

    def draw(self, canvas: Canvas, *, calm: bool) -> None:
        """All but `draw_effects`, and `draw_balls`, which goes in front of everything."""
        theme, view, now = canvas.theme, self.view, self._clock - (1 - self.blend) * TICK
        shake = self.flourishes.shake(now) * (not calm)
        with canvas.layer(shift=shake):  # only the scenery shakes: what is played stays true
            draw_backdrop(canvas, self._look.backdrop)
            canvas.box((0, 0, COURT_WIDTH, 3), theme.line)
            canvas.box((0, COURT_HEIGHT - 3, COURT_WIDTH, COURT_HEIGHT), theme.line)
            for y in self._net if len(self.sides) > 1 else ():
                canvas.box((CENTRE.x - 2, y, CENTRE.x + 2, y + 16), theme.line)
        draw_zones(canvas, view.goals)
        if (view.bricks, theme.accent) != self._drawn[0]:  # as a key, they would be slow to hash
            self._drawn = (view.bricks, theme.accent), object()
        canvas.stored(self._drawn[1], partial(self._draw_obstacles, canvas))
        if self.names:
            draw_scoreboard(canvas, view, self.names, self.series)
            for side, rival in self.rivals.items():
                self._draw_rival(canvas, side, rival)
        shots = [self._shots[ball.id] for ball in view.balls if ball.id in self._shots]
        takers = {each.side for each in shots if view.rules.takes_pickups(each.shot.offset)}
        for kind, at in view.pickups:
            draw_pickup(canvas, kind, at, takers, lit=bool(takers))
        for ball, centre in self.balls():
            canvas.glow(centre, 2.2 * ball.radius + 12, theme.of(ball.hitter))
            bold = not calm and ball.id in self._shots and is_smash(self._shots[ball.id])
            self._trails.draw(canvas, ball, centre, now, bold=bold)
        for was, paddle, file in zip(
            self._before.paddles, view.paddles, view.rules.setup.paddles, strict=True
        ):
            if paddle.side in self.sides and paddle.length:
                centre = (paddle.x, was.centre_y + (paddle.centre_y - was.centre_y) * self.blend)
                radius, colour = min(paddle.width, paddle.length) / 2, theme.of(paddle.side)
                flex = (0, 0) if calm else self.flourishes.flex(paddle.side, now)
                draw_paddle(
                    canvas,
                    centre,
                    radius,
                    paddle.length,
                    paddle.deflection,
                    colour,
                    view.rules.rule,
                    outline=file.outline,
                    forward=paddle.forward,
                    flex=flex,
                )

    def draw_effects(self, canvas: Canvas, *, calm: bool) -> None:
        """Call it after all other text, to which its labels give way."""
        self.flourishes.draw(canvas, self._clock - (1 - self.blend) * TICK, calm=calm)
        for kind, at in self.view.pickups if self.names else ():
            if kind not in self.met:
                draw_caption(canvas, kind, at)

    def _draw_obstacles(self, canvas: Canvas) -> None:
        for bumper in self._fixed:
            draw_bumper(canvas, bumper)
        for brick in self.view.bricks:
            draw_brick(canvas, brick)

    def _draw_rival(self, canvas: Canvas, side: Side, rival: Rival) -> None:
        """Its face, and between points what it has to say."""
        view, goal, lines = self.view, self._last_goal, rival.lines
        at = Vec2(CENTRE.x - FORWARD[side] * 300, 46)
        mood: Mood = 0
        if goal and (not view.balls or view.tick - goal.tick < TICK_RATE):
            mood = 1 if goal.side == side else -1
        watched = min(view.balls, key=lambda ball: ball.x * FORWARD[side], default=None)
        draw_face(canvas, rival.face, at, 24, (watched.position if watched else CENTRE) - at, mood)
        choices = (
            (lines.scores if goal.side == side else lines.concedes) if goal else (lines.hello,)
        )
        if view.beat and any(choices):
            line = choices[(view.score[INDEX[goal.side]] - 1) % len(choices) if goal else 0]
            half = min(_LINE_ROOM, canvas.width(line, style.BODY)) / 2 + 16
            canvas.panel((at.x - half, 112, at.x + half, 150), from_code(rival.face.colour))
            canvas.text(line, (at.x, 131), style.BODY, canvas.theme.text, "centre", room=_LINE_ROOM)

    def draw_balls(self, canvas: Canvas) -> None:
        # A ball that passes through things is drawn hollow, if there is anything to pass through.
        crowded = bool(self.view.bumpers) or len(self.view.balls) > 1
        for ball, centre in self.balls():
            if ball.radius > 2 * self.view.rules.ball_radius:  # one to knock, in a puzzle room
                canvas.circle(
                    centre, ball.radius, mixed(canvas.theme.accent, canvas.theme.text, 0.3)
                )
                continue
            hollow, extra = ball.ghost and crowded, ball.hits_left > 0
            draw_ball(canvas, centre, ball.radius, heavy=ball.heavy, ghost=hollow, extra=extra)

    def balls(self) -> Iterator[tuple[BallView, Point]]:
        """Each ball, and where it is drawn."""
        before = {ball.id: ball for ball in self._before.balls}
        for ball in self.view.balls:
            was = before.get(ball.id, ball)
            x, y = was.x + (ball.x - was.x) * self.blend, was.y + (ball.y - was.y) * self.blend
            yield ball, (x, y)
