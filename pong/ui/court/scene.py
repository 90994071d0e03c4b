"""Draws a match from its views, between one tick and the next."""

from collections import deque
from collections.abc import Iterable, Iterator

from pong.content.palette import faded
from pong.match.court import CENTRE, SIDES, Side
from pong.match.events import Event, Returned, Served
from pong.match.view import BallView, View
from pong.physics.capsule import Capsule
from pong.physics.path import Waypoint
from pong.physics.world import TICK
from pong.play.contest import Contest
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH
from pong.ui.court.feel import is_smash
from pong.ui.court.flourishes import Flourishes
from pong.ui.court.pieces import draw_ball, draw_bumper, draw_paddle, draw_pickup
from pong.ui.court.scoreboard import draw_scoreboard
from pong.ui.kit.canvas import Canvas, Point


class Scene:
    def __init__(
        self, first: View, names: tuple[str, str] | None, label_seconds: float = 0.9
    ) -> None:
        """With no `names` there is no scoreboard."""
        self.blend = 1.0  # from the tick before to the latest
        self.view = self._before = first
        self.names = names
        self.contest: Contest | None = None  # as it stood when this game began
        self.sides: tuple[Side, ...] = SIDES  # whose paddles are drawn
        bumpers = [Capsule(*bumper) for bumper in first.bumpers]
        self._net = [
            y
            for y in range(114, COURT_HEIGHT - 50, 32)
            if all(bumper.clearance(CENTRE.x, y + 8) > 10 for bumper in bumpers)
        ]
        self._flourishes, self._trails = Flourishes(label_seconds), Trails()
        self._shots: dict[int, Returned] = {}  # the last of each ball, by its id
        self._clock = 0.0  # game time, so that pausing and slow motion hold the effects too

    def show(self, view: View, events: Iterable[Event] = ()) -> None:
        """Move on by one tick."""
        self._before, self.view = self.view, view
        self._clock += TICK
        self._trails.follow(view.balls, self._clock)
        for event in events:
            self._flourishes.notice(event, self._before, self._clock - TICK)
            if isinstance(event, Returned):
                self._shots[event.ball] = event
            elif isinstance(event, Served):
                self._shots.clear()

    def draw(self, canvas: Canvas, *, calm: bool) -> None:
        """All but the balls themselves, which `draw_balls` puts in front of everything."""
        theme, view, now = canvas.theme, self.view, self._clock - (1 - self.blend) * TICK
        shake = self._flourishes.shake(now) * (not calm)
        with canvas.layer(shift=shake):  # only the scenery shakes: what is played stays true
            canvas.box((0, 0, COURT_WIDTH, 3), theme.line)
            canvas.box((0, COURT_HEIGHT - 3, COURT_WIDTH, COURT_HEIGHT), theme.line)
            for y in self._net:
                canvas.box((CENTRE.x - 2, y, CENTRE.x + 2, y + 16), theme.line)
        for bumper in view.bumpers:
            draw_bumper(canvas, bumper)
        if self.names:
            draw_scoreboard(canvas, view, self.names, self.contest)
        shots = [self._shots[ball.id] for ball in view.balls if ball.id in self._shots]
        lit = any(view.rules.takes_pickups(each.shot.offset) for each in shots)
        for kind, at in view.pickups:
            draw_pickup(canvas, kind, at, lit=lit, captioned=self.names is not None)
        for ball, centre in self.balls():
            canvas.glow(centre, 2.2 * ball.radius + 12, theme.of(ball.hitter))
            bold = not calm and ball.id in self._shots and is_smash(self._shots[ball.id])
            self._trails.draw(canvas, ball, centre, now, bold=bold)
        for was, paddle in zip(self._before.paddles, view.paddles, strict=True):
            if paddle.side in self.sides and paddle.length:
                centre = (paddle.x, was.centre_y + (paddle.centre_y - was.centre_y) * self.blend)
                radius, colour = min(paddle.width, paddle.length) / 2, theme.of(paddle.side)
                draw_paddle(
                    canvas,
                    centre,
                    radius,
                    paddle.length,
                    paddle.deflection,
                    colour,
                    view.rules.rule,
                )
        self._flourishes.draw(canvas, now, calm=calm)

    def draw_balls(self, canvas: Canvas) -> None:
        # A ball that passes through things is drawn hollow, if there is anything to pass through.
        crowded = bool(self.view.bumpers) or len(self.view.balls) > 1
        for ball, centre in self.balls():
            hollow, extra = ball.ghost and crowded, ball.hits_left > 0
            draw_ball(canvas, centre, ball.radius, heavy=ball.heavy, ghost=hollow, extra=extra)

    def balls(self) -> Iterator[tuple[BallView, Point]]:
        """Each ball, and where it is drawn."""
        before = {ball.id: ball for ball in self._before.balls}
        for ball in self.view.balls:
            was = before.get(ball.id, ball)
            x, y = was.x + (ball.x - was.x) * self.blend, was.y + (ball.y - was.y) * self.blend
            yield ball, (x, y)


_SECONDS = 0.17
_BOLD = 1.5  # times as wide and as long, after a smash


class Trails:
    def __init__(self) -> None:
        # By ball id: as it was last seen, and the corners of its path, the latest first.
        self._paths: dict[int, tuple[BallView, deque[Waypoint]]] = {}
        self._last_seen = 0.0

    def follow(self, balls: Iterable[BallView], now: float) -> None:
        before, self._paths = self._paths, {}
        for ball in balls:
            was, corners = before.get(ball.id) or (None, deque(maxlen=12))
            if not was or (was.vx, was.vy) != (ball.vx, ball.vy):
                if was:  # the last place on the old course, so that its leg stays true
                    corners.appendleft(Waypoint(self._last_seen, was.x, was.y))
                corners.appendleft(Waypoint(now, ball.x, ball.y))
            self._paths[ball.id] = ball, corners
        self._last_seen = now

    def draw(self, canvas: Canvas, ball: BallView, head: Point, now: float, *, bold: bool) -> None:
        radius, hitter = ball.radius * (_BOLD if bold else 1), ball.hitter
        seconds = _SECONDS * (_BOLD if bold else 1)
        colour, start, time = canvas.theme.of(hitter), head, now
        for corner in self._paths[ball.id][1] if ball.id in self._paths else ():
            if corner.time >= time:
                continue
            until = max(corner.time, now - seconds)
            share = (time - until) / (time - corner.time)
            end = (
                start[0] + (corner.x - start[0]) * share,
                start[1] + (corner.y - start[1]) * share,
            )
            near, far = 1 - (now - time) / seconds, 1 - (now - until) / seconds
            width = radius * 0.9
            canvas.taper(
                start,
                end,
                width * near,
                width * far,
                faded(colour, 0.85 * near),
                faded(colour, 0.85 * far),
            )
            if hitter == "right":  # a forked tail, so that colour isn't the only sign
                court = canvas.theme.court
                canvas.taper(start, end, 0.26 * radius * near, 0.26 * radius * far, court, court)
            if until > corner.time:
                return
            start, time = end, until
