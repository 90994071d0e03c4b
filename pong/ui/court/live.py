"""An activity in real time: its ticks, its picture and its sounds."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from pong.content.palette import Theme
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.match.events import Bounced, Returned
from pong.match.match import Match
from pong.match.rules import at_match_point
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.activity import COUNT_IN_SECONDS, Activity
from pong.players.computer import Computer
from pong.session.session import Session, Ticker
from pong.settings.schema import Settings
from pong.ui.app import App
from pong.ui.court.feel import Pace, sound_out
from pong.ui.court.lettering import draw_lettering
from pong.ui.court.maths import draw_overlay
from pong.ui.court.scene import Scene
from pong.ui.kit.canvas import Canvas


class LiveCourt:
    """The play screen shows one, and so does the lab."""

    def __init__(self, app: App, activity: Activity) -> None:
        self._app, self.activity = app, activity
        self._start()

    def _start(self) -> None:
        activity = self.activity
        self._session, self._scene = activity.session, Scene(activity.session.view, activity.names)
        self._scene.series, self._scene.sides = activity.standing, activity.sides
        self._scene.rivals = activity.rivals
        self._ticker, self._pace = Ticker(), Pace()
        self.last_shots: dict[str, Returned] = {}  # by side, the latest last
        self.count_in()

    @property
    def scene(self) -> Scene:
        if self._session is not self.activity.session:  # it has restarted
            self._start()
        return self._scene

    @property
    def counting_in(self) -> bool:
        return self._count_in > 0

    def count_in(self) -> None:
        """Hold the court in view for a moment before play goes on, if a ball is in flight."""
        in_flight = any(ball.vx or ball.vy for ball in self.activity.session.view.balls)
        self._count_in = COUNT_IN_SECONDS if in_flight else 0.0

    def update(self, seconds: float) -> None:
        """Play a frame's worth of ticks. A bot that fails raises a CodeError."""
        app, activity, scene = self._app, self.activity, self.scene
        if activity.waiting:
            self.count_in()  # as the rival will be
            if (
                abs(activity.session.view.tick - scene.view.tick) > TICK_RATE // 2
                or not scene.view.tick
            ):
                scene.jump_to(activity.session.view)  # it has been catching up
        elif self.counting_in:
            beat, self._count_in = self._beat, self._count_in - min(seconds, 0.1)
            if self._beat != beat:
                app.audio.play("tick" if self._beat else "select")
        else:
            speed = activity.speed
            if activity.keeps_own_time and not app.calm:
                speed *= self._pace.speed(scene.view, seconds)
            for _ in self._ticker.ticks(seconds, speed):
                if not activity.finished:
                    self.tick()
            scene.blend = self._ticker.blend
            return
        app.devices.end_tick()  # keys tapped while play is held are no moves

    def tick(self, *, by_hand: bool = False) -> None:
        scene = self.scene
        view, events = self.activity.tick(by_hand=by_hand)
        self._app.devices.end_tick()
        scene.flourishes.shows_figures = self.activity.teaches or self.activity.shows_maths
        if len(view.bricks) < len(scene.view.bricks):
            self._app.audio.play(
                "shatter",
                next((event.position.x for event in events if isinstance(event, Bounced)), None),
            )
        if (
            view.beat > scene.view.beat
            and self.activity.names
            and at_match_point(view.score, view.rules)
        ):
            self._app.audio.play("match_point")
        scene.show(view, events)
        scene.blend = 1.0
        self._pace.notice(view, events)
        for event in events:
            sound_out(self._app.audio, event)
            if isinstance(event, Returned):
                self.last_shots.pop(event.side, None)
                self.last_shots[event.side] = event

    def draw(self, canvas: Canvas) -> None:
        scene = self.scene
        scene.met = self._app.choices.met
        scene.draw(canvas, calm=self._app.calm)
        if self.activity.shows_maths:
            last_shot = next(reversed(self.last_shots.values()), None)
            draw_overlay(canvas, scene.view, scene.sides, last_shot)

    def draw_in_front(self, canvas: Canvas, *, playing: bool) -> None:
        self.scene.draw_effects(canvas, calm=self._app.calm)
        canvas.flush()
        self.scene.draw_balls(canvas)
        if self.counting_in and playing and not self.activity.waiting:
            draw_lettering(canvas, str(self._beat), (CENTRE.x, 300), 64, canvas.theme.text)

    @property
    def _beat(self) -> int:
        return max(0, math.ceil(3 * self._count_in / COUNT_IN_SECONDS))


class Demo:
    """Two computers in a silent, endless rally: behind the title, and as a match's preview."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self._ticker = settings, Ticker()
        left, right = Computer("hard", "left"), Computer("hard", "right")
        match = Match(settings.replace({"match.countdown_seconds": 0.5}), scoring=False)
        self._session = Session(match, left, right)
        self._scene = Scene(self._session.view, names=None, label_seconds=0)

    @property
    def theme(self) -> Theme:
        return self._scene.theme

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            events = self._session.step()
            self._scene.show(self._session.view, events)
        self._scene.blend = self._ticker.blend

    def draw(self, canvas: Canvas, *, calm: bool) -> None:
        self._scene.draw(canvas, calm=calm)
        self._scene.draw_effects(canvas, calm=calm)
        self._scene.draw_balls(canvas)


@contextmanager
def miniature(canvas: Canvas, theme: Theme, corner: Vec2, zoom: float) -> Iterator[None]:
    """A small court in a frame, in its own colours."""
    outer, rect = canvas.theme, (*corner, *corner + Vec2(COURT_WIDTH, COURT_HEIGHT) * zoom)
    canvas.theme = theme if outer.glows else outer
    canvas.box(rect, canvas.theme.court)
    canvas.box(
        (rect[0] - 5, rect[1] - 5, rect[2] + 5, rect[3] + 5), outer.line, corner=8, outline=1.5
    )
    with canvas.layer(shift=corner, zoom=zoom):
        yield
    canvas.theme = outer
