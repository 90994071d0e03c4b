"""The one screen that shows any activity, and the overlay that each kind of activity brings."""

import math
from collections.abc import Sequence
from typing import Generic, TypeVar

from pong.content.palette import Theme
from pong.court import INDEX, SIDES, Side
from pong.physics.vector import Vec2
from pong.play.activity import Activity
from pong.players.user_code import CodeError
from pong.storage.records import label_for
from pong.ui.app import App
from pong.ui.court.feel import music_for
from pong.ui.court.live import LiveCourt
from pong.ui.court.scene import Scene
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import label_of
from pong.ui.kit.devices import Person
from pong.ui.kit.geometry import Point
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Widget
from pong.ui.reloader import Followed
from pong.ui.screens.game import GameScreen, PauseScreen

_Activity = TypeVar("_Activity", bound=Activity, covariant=True)


class Overlay(Generic[_Activity]):
    """What one kind of activity adds to the play screen: words, keys, menu rows and an outcome."""

    screen: "PlayScreen"  # which sets this

    def __init__(self, app: App, activity: _Activity) -> None:
        self.app, self.activity = app, activity

    @property
    def shows_hints(self) -> bool:
        return bool(self.screen.scene.view.beat)

    @property
    def pauses_without_focus(self) -> bool:
        return True

    def hints(self) -> list[Hint]:
        """They work both in play and in the pause menu."""
        return [Hint(self.app.settings.controls.replay, "try again", self.screen.restart, pad="x")]

    def pause_widgets(self) -> Sequence[Widget]:
        return []

    def show_outcome(self) -> None:
        """Open a page over the court, as the activity is finished."""
        raise NotImplementedError

    def begin(self) -> None:
        """Called after each restart."""

    def update(self) -> None:
        """Called after each frame of play."""

    def draw_beneath(self, canvas: Canvas) -> None:
        """Called before the court is drawn."""

    def draw(self, canvas: Canvas) -> None:
        pass

    def draw_in_front(self, canvas: Canvas) -> None:
        pass

    def draw_keys(self, canvas: Canvas, side: Side, at: Point, *, alone: bool) -> None:
        """What moves this side's paddle."""
        devices = self.app.devices
        pairs = [
            " / ".join(map(label_of, devices.keys_of(each)))
            for each in (SIDES if alone else (side,))
        ]
        if devices.has_mouse(side, alone=alone):
            pairs.append("mouse")
        text = "Drag up and down" if devices.by_touch else "  or  ".join(pairs)
        canvas.text(text, at, style.VALUE, canvas.theme.of(side), "centre")


class PlayScreen(GameScreen):
    notices_low = True
    follows_pointer = steered_by_touch = True

    def __init__(self, overlay: Overlay[Activity]) -> None:
        super().__init__(overlay.app)
        self.overlay, self.activity, overlay.screen = overlay, overlay.activity, self
        self.court = LiveCourt(self.app, self.activity)
        self._badges_told = set(self.activity.badges)
        # After a pause the paddle is this far from the pointer, so that it doesn't jump to it.
        self._mouse_slack: float | None = 0.0
        self._pointer_y = 0.0

    @property
    def scene(self) -> Scene:
        return self.court.scene

    @property
    def hides_pointer(self) -> bool:
        return bool(self.scene.view.balls) and not self.court.counting_in

    @property
    def theme(self) -> Theme:
        return self.scene.theme

    @property
    def music(self) -> dict[str, float]:
        return music_for(self.scene.view, is_final=self.scene.least_heat > 0)

    @property
    def shows_hints(self) -> bool:
        return self.overlay.shows_hints or self.court.counting_in

    @property
    def under_way(self) -> bool:
        return self.activity.under_way

    def hints(self) -> list[Hint]:
        return [*self.overlay.hints(), self._maths_hint(), self.pause_hint()]

    def pause_hints(self) -> list[Hint]:
        shown = self.activity.teaches or self.activity.shows_maths
        step = Hint(
            self.app.settings.controls.step, "step a tick" * shown, self._step, "rightshoulder"
        )
        return [step] * self.activity.keeps_own_time + [self._maths_hint(), *self.overlay.hints()]

    def pause_widgets(self) -> Sequence[Widget]:
        return self.overlay.pause_widgets()

    def followed_files(self) -> list[Followed]:
        return self.activity.followed_files()

    def restart(self) -> None:
        self.activity.restart()
        self._badges_told = set(self.activity.badges)
        self.resume()
        self.overlay.begin()

    def resume(self) -> None:
        """Close whatever lies over the court, unless its outcome is still the latest news."""
        if not self.activity.session.over:
            self.app.back_to(self)

    def pause(self) -> None:
        if self.activity.session.over:
            self.overlay.show_outcome()
        else:
            self.court.count_in()
            self._mouse_slack = None if self.court.counting_in else 0.0
            super().pause()

    def update(self, seconds: float) -> None:
        self.app.reloader.problem = ""
        try:
            self.court.update(seconds)
        except CodeError as error:  # a bot failed, before anything had moved
            self.app.reloader.report(error)
            self.pause()
        self.overlay.update()
        self._tell_of_new_marks()
        self.activity.end_frame(paused=False)
        if self.activity.finished:
            self.pause()

    def update_beneath(self, seconds: float) -> None:
        self.activity.end_frame(paused=True)

    def draw(self, canvas: Canvas) -> None:
        self.overlay.draw_beneath(canvas)
        self.court.draw(canvas)
        self.overlay.draw(canvas)

    def draw_in_front(self, canvas: Canvas) -> None:
        self.court.draw_in_front(canvas, playing=self.playing)
        self.overlay.draw_in_front(canvas)

    def on_point(self, point: Vec2) -> None:
        devices, last, self._pointer_y = self.app.devices, self._pointer_y, point.y
        if self._mouse_slack is None:  # the pointer is where a menu left it
            people = [each for each in self.activity.session.players if isinstance(each, Person)]
            sides = [each.side for each in people if devices.has_mouse(each.side, alone=each.alone)]
            self._mouse_slack = (
                self.scene.view.paddles[INDEX[sides[0]]].centre_y - point.y if sides else 0.0
            )
        else:  # the gap closes as fast as the mouse moves
            slack = self._mouse_slack
            self._mouse_slack = math.copysign(max(0.0, abs(slack) - abs(point.y - last)), slack)
        devices.mouse_y = point.y + self._mouse_slack

    def on_interrupt(self) -> None:
        if self.overlay.pauses_without_focus:
            self.pause()

    def checkpoint(self) -> None:
        self.activity.checkpoint()

    def on_close(self) -> None:
        self.app.reloader.problem = ""

    def on_settings(self) -> None:
        self.activity.follow_settings()

    def when_applied(self, key: str) -> str:
        return self.activity.when_applied(key)

    def _tell_of_new_marks(self) -> None:
        badges = self.activity.badges
        if self.activity.sets_records and (new := badges - self._badges_told):
            self.app.notices.add(f"This result will have a badge in the records: {label_for(new)}.")
        self._badges_told = set(badges)

    def _maths_hint(self) -> Hint:
        return Hint(self.app.settings.controls.overlay, "maths", self._toggle_maths, pad="y")

    def _toggle_maths(self) -> None:
        self.activity.shows_maths = not self.activity.shows_maths
        self._fold_pause_menu()

    def _step(self) -> None:
        self._fold_pause_menu()
        try:
            self.court.tick(by_hand=True)
        except CodeError as error:
            self.app.reloader.report(error)

    def _fold_pause_menu(self) -> None:
        if isinstance(self.app.screen, PauseScreen):
            self.app.screen.folded = True
