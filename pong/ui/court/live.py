"""An activity in real time: its ticks, its picture and its sounds."""

import math
from collections.abc import Iterable

from pong.content.held import load_last_good
from pong.content.palette import Theme
from pong.content.setup import Setup
from pong.match.events import Bounced, Event, Returned
from pong.match.match import Match
from pong.match.rules import at_match_point
from pong.match.view import View
from pong.physics.world import TICK_RATE
from pong.play.activity import COUNT_IN_SECONDS, Activity
from pong.players.computer import Computer
from pong.session.session import Session, Ticker
from pong.settings.schema import Settings
from pong.ui.app import App
from pong.ui.court.feel import Pace, sound_out
from pong.ui.court.maths import draw_overlay
from pong.ui.court.scene import Scene
from pong.ui.kit.canvas import Canvas

_COUNT_IN_BEATS = 3
_LONGEST_COUNT_STEP = 0.1  # seconds; so that one slow frame can't swallow the count-in
_MOST_TICKS_BEHIND = TICK_RATE // 2  # that the picture may be while play waits


class LiveCourt:
    """Plays an activity in real time, with picture and sound, for the play screen or the lab."""

    def __init__(self, app: App, activity: Activity) -> None:
        self._app = app
        self.activity = activity
        self._start()

    def _start(self) -> None:
        """Begin a fresh picture for the activity's present session."""
        activity = self.activity
        self._session = activity.session
        self._scene = Scene(activity.session.view, activity.names)
        self._scene.series = activity.standing
        self._scene.sides = activity.sides
        self._scene.rivals = activity.rivals
        self._ticker = Ticker()
        self._pace = Pace()
        self.last_shots: dict[str, Returned] = {}  # by side, the latest last
        self.count_in()

    @property
    def scene(self) -> Scene:
        """The picture of the match, which begins afresh whenever the activity restarts."""
        if self._session is not self.activity.session:
            self._start()
        return self._scene

    @property
    def counting_in(self) -> bool:
        return self._count_in > 0

    @property
    def last_shot(self) -> Returned | None:
        return next(reversed(self.last_shots.values()), None)

    def count_in(self) -> None:
        """Hold the court in view for a moment before play goes on, if a ball is in flight."""
        in_flight = any(ball.vx or ball.vy for ball in self.activity.session.view.balls)
        self._count_in = COUNT_IN_SECONDS if in_flight else 0.0

    def update(self, seconds: float) -> None:
        """Play a frame's worth of ticks, unless play is held. Raises CodeError if a bot fails."""
        scene = self.scene
        if self.activity.waiting:
            self._wait(scene)
        elif self.counting_in:
            self._count_down(seconds)
        else:
            self._play(scene, seconds)
            return
        self._app.devices.end_tick()  # keys tapped while play is held are no moves

    def _wait(self, scene: Scene) -> None:
        """Hold play for the other player, and keep the picture near a match that is catching up."""
        self.count_in()  # the other player will be counted in too
        latest = self.activity.session.view
        if scene.view.tick == 0 or abs(latest.tick - scene.view.tick) > _MOST_TICKS_BEHIND:
            scene.jump_to(latest)

    def _count_down(self, seconds: float) -> None:
        """Run the count-in on, with a sound at each new beat."""
        beat_before = self._beat
        self._count_in -= min(seconds, _LONGEST_COUNT_STEP)
        if self._beat != beat_before:
            self._app.audio.play("tick" if self._beat else "select")

    def _play(self, scene: Scene, seconds: float) -> None:
        """Play the ticks that are due in a frame of this length."""
        speed = self.activity.speed
        if self.activity.keeps_own_time and not self._app.calm:
            speed *= self._pace.speed(scene.view, seconds)
        for _ in self._ticker.ticks(seconds, speed):
            if not self.activity.finished:
                self.tick()
        scene.blend = self._ticker.blend

    def tick(self, *, by_hand: bool = False) -> None:
        """Play one tick, and show and sound what happened in it."""
        scene = self.scene
        view, events = self.activity.tick(by_hand=by_hand)
        self._app.devices.end_tick()
        scene.flourishes.shows_figures = self.activity.teaches or self.activity.shows_maths
        self._sound_changes(scene.view, view, events)
        scene.met = self._app.choices.met
        scene.show(view, events)
        scene.blend = 1.0
        self._pace.notice(view, events)
        for event in events:
            sound_out(self._app.audio, event)
            if isinstance(event, Returned):
                self.last_shots.pop(event.side, None)  # so that it goes in again at the end
                self.last_shots[event.side] = event

    def _sound_changes(self, before: View, view: View, events: Iterable[Event]) -> None:
        """Play the sounds that have no event of their own: a brick breaking, and match point."""
        if len(view.bricks) < len(before.bricks):
            bounces = (event.position.x for event in events if isinstance(event, Bounced))
            self._app.audio.play("shatter", next(bounces, None))
        countdown_began = view.beat > before.beat
        if countdown_began and self.activity.names and at_match_point(view.score, view.rules):
            self._app.audio.play("match_point")

    def draw(self, canvas: Canvas, *, playing: bool) -> None:
        """Draw the court, with any maths. The count-in shows only while it is `playing`."""
        scene = self.scene
        scene.count_in = self._beat if playing and not self.activity.waiting else 0
        scene.draw(canvas, calm=self._app.calm)
        if self.activity.shows_maths:
            draw_overlay(canvas, scene.view, scene.sides)

    def draw_in_front(self, canvas: Canvas) -> None:
        """Draw what lies over the screen's own marks: the effects and the balls."""
        self.scene.draw_effects(canvas, calm=self._app.calm)
        canvas.flush()
        self.scene.draw_balls(canvas)

    @property
    def _beat(self) -> int:
        """The number that the count-in shows: 3, 2, 1, and 0 once it is over."""
        return max(0, math.ceil(_COUNT_IN_BEATS * self._count_in / COUNT_IN_SECONDS))


class Demo:
    """Two computers in a silent, endless rally: behind the title, and as a match's preview."""

    def __init__(self, settings: Settings, setup: Setup | None = None) -> None:
        self.settings = settings
        self._ticker = Ticker()
        setup = setup or Setup.of(settings, load=load_last_good)
        quick_serves = settings.replace({"match.countdown_seconds": 0.5})
        match = Match(quick_serves, setup=setup, scoring=False)
        self._session = Session(match, Computer("hard", "left"), Computer("hard", "right"))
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
        self._scene.draw_all(canvas, calm=calm)
