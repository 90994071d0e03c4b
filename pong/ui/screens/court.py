"""A session on screen: its picture, its sounds and its maths. Matches and drills build on this."""

import math

from pong.match.court import CENTRE, SIDES, Side
from pong.match.events import Event, Returned
from pong.match.view import View
from pong.physics.vector import Vec2
from pong.play.scorekeeper import SLOWED, SPOT_SHOWN
from pong.players.user_code import CodeError
from pong.session.session import Session
from pong.ui.app import App
from pong.ui.bot_watch import BotWatch
from pong.ui.court.feel import Pace, sound_out
from pong.ui.court.maths import draw_overlay
from pong.ui.court.scene import Scene
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Point
from pong.ui.kit.hints import Hint
from pong.ui.kit.keys import label_of
from pong.ui.screens.game import GameScreen, PauseScreen

_COUNT_IN_SECONDS = 1.2


class CourtScreen(GameScreen):
    notices_low = True
    follows_pointer = True
    bends_time = True  # with a hit-stop, and slow motion for the winning point

    def __init__(self, app: App, session: Session, names: tuple[str, str] | None) -> None:
        super().__init__(app)
        self.session, self.scene = session, Scene(session.view, names)
        self.shows_maths = False
        self.marks: set[str] = set()  # the kinds of help that the player has had
        self._last_shot: Returned | None = None
        self._bots = BotWatch(session.players, app.notices)
        self._pace, self._count_in = Pace(), 0.0
        self.count_in()

    @property
    def hides_pointer(self) -> bool:
        return not self.scene.view.beat

    @property
    def shows_hints(self) -> bool:
        return bool(self.scene.view.beat or self._count_in > 0)

    def count_in(self) -> None:
        """Hold the court in view for a moment before play goes on, if a ball is in flight."""
        self._count_in = _COUNT_IN_SECONDS if self.session.view.balls else 0.0

    def pause(self) -> None:
        self.count_in()
        super().pause()

    def tick(self) -> None:
        if self.app.game_speed < 1 or not self.playing:  # stepping a paused game is slow play too
            self.marks.add(SLOWED)
        try:
            events = self.session.step()
        except CodeError as error:  # a bot failed, before anything had moved
            self._bots.report(error)
            if self.playing:
                self.pause()
        else:
            self.show(events)

    def show(self, events: list[Event], view: View | None = None) -> None:
        """Move the picture on to a view, or the session's, with these events' sights and sounds."""
        view = view or self.session.view
        if self.shows_maths and view.balls:
            self.marks.add(SPOT_SHOWN)
        self.scene.show(view, events)
        self._pace.notice(view, events)
        for event in events:
            sound_out(self.app.audio, event)
            if isinstance(event, Returned):
                self._last_shot = event

    def update_beneath(self, seconds: float) -> None:
        self._bots.update(seconds, playing=False)

    def update(self, seconds: float) -> None:
        self._bots.update(seconds, playing=True)
        if self._count_in > 0:
            beat, self._count_in = self._beat, self._count_in - min(seconds, 0.1)
            self.app.devices.end_tick()
            if self._beat != beat:
                self.app.audio.play("tick" if self._beat else "select")
            return
        if self.bends_time:
            speed = self._pace.speed(self.scene.view, seconds)
            self.speed = 1.0 if self.app.settings.accessibility.reduced_motion else speed
        super().update(seconds)
        self.scene.blend = self.ticker.blend

    def draw(self, canvas: Canvas) -> None:
        self.scene.draw(canvas, calm=self.app.settings.accessibility.reduced_motion)
        if self.shows_maths:
            draw_overlay(canvas, self.scene.view, self.scene.sides, self._last_shot)

    def draw_in_front(self, canvas: Canvas) -> None:
        self.scene.draw_balls(canvas)
        if self._count_in > 0 and self.playing:
            canvas.text(str(self._beat), (CENTRE.x, 300), style.GIANT, canvas.theme.text, "centre")

    def draw_keys(self, canvas: Canvas, side: Side, at: Point, *, alone: bool) -> None:
        """What moves this side's paddle."""
        devices = self.app.devices
        pairs = [
            " / ".join(map(label_of, devices.keys_of(each)))
            for each in (SIDES if alone else (side,))
        ]
        if devices.has_mouse(side, alone=alone):
            pairs.append("mouse")
        canvas.text("  or  ".join(pairs), at, style.VALUE, canvas.theme.of(side), "centre")

    def maths_hint(self) -> Hint:
        return Hint(self.app.settings.controls.overlay, "maths", self._toggle_maths, pad="y")

    def pause_hints(self) -> list[Hint]:
        step = Hint(
            self.app.settings.controls.step, "step a tick", self._step_once, "rightshoulder"
        )
        return [step, self.maths_hint()]

    def on_point(self, point: Vec2) -> None:
        self.app.devices.mouse_y = point.y

    @property
    def _beat(self) -> int:
        return max(0, math.ceil(3 * self._count_in / _COUNT_IN_SECONDS))

    def _toggle_maths(self) -> None:
        self.shows_maths = not self.shows_maths
        self._fold_pause_menu()

    def _step_once(self) -> None:
        self._fold_pause_menu()
        self.tick()
        self.app.devices.end_tick()
        self.scene.blend = 1.0

    def _fold_pause_menu(self) -> None:
        if isinstance(self.app.screen, PauseScreen):
            self.app.screen.folded = True
