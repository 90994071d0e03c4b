"""Draws a match from its snapshots, between one tick and the next."""

from collections.abc import Iterator

from pong.match.court import CENTRE
from pong.match.match import Match
from pong.physics.world import TICK
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH
from pong.ui.court.flourishes import Flourishes
from pong.ui.court.pieces import draw_ball, draw_bumper, draw_paddle, draw_pickup
from pong.ui.court.scoreboard import draw_scoreboard
from pong.ui.court.snapshot import BallState, Snapshot
from pong.ui.court.trails import Trails
from pong.ui.drawing.canvas import Canvas, Point


class Scene:
    def __init__(
        self,
        match: Match,
        first: Snapshot,
        names: tuple[str, str] | None,
        label_seconds: float = 0.9,
    ) -> None:
        """With no `names` there is no scoreboard."""
        self.blend = 1.0  # from the tick before to the latest
        self.latest = self._before = first
        self._settings, self._bumpers, self._names = match.settings, match.bumpers, names
        self._net = [
            y
            for y in range(18, COURT_HEIGHT - 50, 32)
            if all(bumper.clearance(CENTRE.x, y + 8) > 10 for bumper in match.bumpers)
        ]
        self._flourishes, self._trails = Flourishes(label_seconds), Trails()
        self._clock = 0.0  # game time, so that pausing and slow motion hold the effects too

    def show(self, state: Snapshot) -> None:
        self._before, self.latest = self.latest, state
        self._clock += TICK
        self._trails.follow(self._before.balls, state.balls, self._clock)
        for event in state.events:
            self._flourishes.notice(event, self._clock - TICK)

    def draw(self, canvas: Canvas, *, calm: bool) -> None:
        """All but the balls themselves, which `draw_balls` puts in front of everything."""
        theme, now = canvas.theme, self._clock - (1 - self.blend) * TICK
        shake = self._flourishes.shake(now) * (not calm)
        with canvas.layer(shift=shake):  # only the scenery shakes: what is played stays true
            canvas.box((0, 0, COURT_WIDTH, 3), theme.line)
            canvas.box((0, COURT_HEIGHT - 3, COURT_WIDTH, COURT_HEIGHT), theme.line)
            for y in self._net:
                canvas.box((CENTRE.x - 2, y, CENTRE.x + 2, y + 16), theme.line)
            if self._names:
                draw_scoreboard(canvas, self.latest, self._names, self._settings)
        for bumper in self._bumpers:
            draw_bumper(canvas, bumper)
        for kind, at in self.latest.pickups:
            draw_pickup(canvas, kind, at)
        for number, ball, centre in self.balls():
            canvas.glow(centre, 2.2 * ball.radius + 12, theme.of(ball.hitter))
            self._trails.draw(canvas, number, centre, ball.radius, ball.hitter, now)
        for was, paddle in zip(self._before.paddles, self.latest.paddles, strict=True):
            centre = (paddle.x, was.y + (paddle.y - was.y) * self.blend)
            draw_paddle(
                canvas,
                centre,
                paddle.radius,
                paddle.length,
                paddle.deflection,
                theme.of(paddle.side),
            )
        self._flourishes.draw(canvas, now, calm=calm)

    def draw_balls(self, canvas: Canvas) -> None:
        for _, ball, centre in self.balls():
            draw_ball(canvas, centre, ball.radius, heavy=ball.heavy, ghost=ball.ghost)

    def balls(self) -> Iterator[tuple[int, BallState, Point]]:
        """Each ball's number, its state, and where it is drawn."""
        for number, ball in self.latest.balls.items():
            was = self._before.balls.get(number, ball)
            x, y = was.x + (ball.x - was.x) * self.blend, was.y + (ball.y - was.y) * self.blend
            yield number, ball, (x, y)
