"""The screen on which an activity is played. Each way of playing has a subclass of it."""

import math
from collections.abc import Sequence
from typing import Generic, TypeVar

from pong.content.palette import Theme, faded
from pong.court import INDEX, SIDES, Side
from pong.physics.vector import Vec2
from pong.play.activity import Activity
from pong.players.user_code import CodeError
from pong.storage.records import label_for
from pong.ui.app import App
from pong.ui.court.captions import Caption, caption_of
from pong.ui.court.feel import music_for
from pong.ui.court.live import LiveCourt
from pong.ui.court.maths import WorkingBox
from pong.ui.court.scene import Scene
from pong.ui.court.scoreboard import scoreboard
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command, label_of
from pong.ui.kit.devices import Devices, Person
from pong.ui.reloader import Followed
from pong.ui.screens.game import GameScreen

_Activity = TypeVar("_Activity", bound=Activity, covariant=True)

_THUMB_RADIUS = 13  # points, of the sign that shows where a thumb goes
_THUMB_REACH = 46  # from its middle to each of its arrows


class PlayScreen(GameScreen, Generic[_Activity]):
    """Plays an activity in real time.

    A subclass gives `show_outcome`. It may add words with `band` and `caption`, marks on the
    court with `draw_beneath` and `draw_over`, and its own `own_actions` and `pause_buttons`.
    """

    follows_pointer = True
    steered_by_touch = True

    def __init__(self, app: App, activity: _Activity) -> None:
        super().__init__(app)
        self.activity = activity
        self.delays = activity.delays
        self.court = LiveCourt(app, activity)
        self.is_held = False  # paused with no menu in the way, to be looked at or stepped
        self._badges_told = set(activity.badges)
        # After a pause the paddle is this far from the pointer, so that it doesn't jump to it.
        self._mouse_slack: float | None = 0.0
        self._pointer_y = 0.0

    # What each way of playing adds.

    def show_outcome(self) -> None:
        """Open a screen over the court, as the activity is finished."""
        raise NotImplementedError

    def begin(self) -> None:
        """Get ready to play. It is called after each restart."""

    def after_frame(self) -> None:
        """Follow what has happened in a frame of play."""

    def draw_beneath(self, canvas: Canvas) -> None:
        """Draw on the court, in its own px, before the paddles and bricks."""

    def draw_over(self, canvas: Canvas) -> None:
        """Draw on the court, in its own px, over the paddles and under the balls."""

    def own_actions(self) -> list[Action]:
        """Return the actions that work both in play and in the pause menu.

        By touch they are buttons in the pause menu only, so that no thumb meets them in play.
        """
        return [Action("try again", self.restart, self.app.settings.controls.replay, pad="x")]

    @property
    def shows_steering(self) -> bool:
        """Whether to show where the thumbs go, as play is about to begin."""
        return False

    @property
    def pauses_without_focus(self) -> bool:
        return True

    # What is shown.

    @property
    def scene(self) -> Scene:
        return self.court.scene

    @property
    def people(self) -> list[Person]:
        """The players who are steered by hand at this machine."""
        return [each for each in self.activity.session.players if isinstance(each, Person)]

    @property
    def playing(self) -> bool:
        return super().playing and not self.is_held

    @property
    def animated(self) -> bool:
        return not self.is_held

    @property
    def hides_pointer(self) -> bool:
        return bool(self.scene.view.balls) and not (self.court.counting_in or self.is_held)

    @property
    def theme(self) -> Theme:
        return self.scene.theme

    @property
    def music(self) -> dict[str, float]:
        if self.is_held:
            return super().music
        return music_for(self.scene.view, is_final=self.scene.least_heat > 0)

    @property
    def under_way(self) -> bool:
        return self.activity.under_way

    def state(self) -> object:
        return super().state(), self.scene, self.activity.shows_maths

    def band(self) -> Box:
        return scoreboard(self.scene) if self.scene.names else super().band()

    def caption(self) -> Caption:
        if self.is_held:
            return f"Paused at tick {self.scene.view.tick}", "quiet"
        return caption_of(self.scene)

    def under_court(self) -> Box | None:
        if not self.activity.shows_maths:
            return None
        return WorkingBox(lambda: self.court.last_shot, self.scene.view.rules.rule)

    def steering_help(self, side: Side = "left", *, alone: bool = True) -> str:
        """Say what moves a side's paddle, on the device that was last used."""
        return steering_help(self.app.devices, side, alone=alone)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.app.devices.by_touch and self.shows_steering:
            for person in self.people:
                self._draw_thumb_sign(canvas, person.side)

    def draw_court(self, canvas: Canvas) -> None:
        self.draw_beneath(canvas)
        self.court.draw(canvas, playing=self.playing)
        self.draw_over(canvas)
        self.court.draw_in_front(canvas)

    def _draw_thumb_sign(self, canvas: Canvas, side: Side) -> None:
        """Draw a ring between two arrows, in the margin beside a side's paddle."""
        court = self.court_box.rect
        margin = court.left - canvas.viewport.safe.left
        if margin < 2 * _THUMB_RADIUS:
            return
        x = court.left - margin / 2 if side == "left" else court.right + margin / 2
        centre = Vec2(x, court.centre.y)
        colour = faded(canvas.theme.of(side), 0.6)
        canvas.rimmed(centre, centre, _THUMB_RADIUS, colour, rim=1.5)
        for way in (Vec2(0, -1), Vec2(0, 1)):
            start = centre + way * (_THUMB_RADIUS + 8)
            canvas.arrow(start, centre + way * _THUMB_REACH, colour, width=2)

    # Actions.

    def actions(self) -> list[Action]:
        anywhere = [*self.own_actions(), self._maths_action()]
        not_by_touch = [action._replace(by_touch=False) for action in anywhere]
        if self.is_held:
            resume = Action("resume", self._let_go, key="escape", pad="start")
            return [*self._step_actions(), *not_by_touch, resume]
        return [*not_by_touch, *super().actions()]

    def pause_actions(self) -> list[Action]:
        return [*self._step_actions(), self._maths_action(), *self.own_actions()]

    def _maths_action(self) -> Action:
        return Action("maths", self._toggle_maths, self.app.settings.controls.overlay, pad="y")

    def _step_actions(self) -> Sequence[Action]:
        """Return the action that steps a paused game. It is shown only to those who study it."""
        if not self.activity.keeps_own_time:
            return []
        is_shown = self.is_held or self.activity.teaches or self.activity.shows_maths
        text = "step" if is_shown else ""
        return [Action(text, self._step, self.app.settings.controls.step, pad="rightshoulder")]

    def _toggle_maths(self) -> None:
        self.activity.shows_maths = not self.activity.shows_maths
        if not self.playing:
            self._hold()

    def _step(self) -> None:
        self._hold()
        try:
            self.court.tick(by_hand=True)
        except CodeError as error:
            self.app.reloader.report(error)

    def _hold(self) -> None:
        """Put the pause menu away, and stay paused."""
        self.is_held = True
        if self.app.screen is not self:
            self.app.back_to(self)

    def _let_go(self) -> None:
        self.is_held = False
        self._count_in()

    # Pausing and restarting.

    def restart(self) -> None:
        self.activity.restart()
        self._badges_told = set(self.activity.badges)
        self.resume()
        self.begin()

    def resume(self) -> None:
        """Close whatever lies over the court, unless its outcome is still the latest news."""
        self.is_held = False
        if not self.activity.session.over:
            self.app.back_to(self)

    def pause(self) -> None:
        self.is_held = False
        if self.activity.session.over:
            self.show_outcome()
        else:
            self._count_in()
            super().pause()

    def _count_in(self) -> None:
        self.court.count_in()
        self._mouse_slack = None if self.court.counting_in else 0.0

    def update(self, seconds: float) -> None:
        if self.is_held:
            self.update_beneath(seconds)
            return
        self.app.reloader.problem = ""
        try:
            self.court.update(seconds)
        except CodeError as error:  # a bot failed, before anything had moved
            self.app.reloader.report(error)
            self.pause()
        self.after_frame()
        self._tell_of_new_badges()
        self.activity.end_frame(paused=False)
        if self.activity.finished:
            self.pause()

    def update_beneath(self, seconds: float) -> None:
        self.activity.end_frame(paused=True)

    def _tell_of_new_badges(self) -> None:
        new = self.activity.badges - self._badges_told
        if new and self.activity.sets_records:
            self.app.notices.add(f"This result will have a badge in the records: {label_for(new)}.")
        self._badges_told = set(self.activity.badges)

    # Input and news.

    def on_key(self, key: str) -> bool:
        if self.is_held and key == self.app.settings.controls.pause:
            self._let_go()
            return True
        return super().on_key(key)

    def on_command(self, command: Command) -> None:
        if self.is_held and command == "confirm":
            self._let_go()
        else:
            super().on_command(command)

    def on_point(self, point: Vec2) -> None:
        y = self.to_court(point).y
        moved = abs(y - self._pointer_y)
        self._pointer_y = y
        if self._mouse_slack is None:  # the pointer is where a menu left it
            self._mouse_slack = self._gap_to_paddle(y)
        else:  # the gap closes as fast as the mouse moves
            gap = max(0.0, abs(self._mouse_slack) - moved)
            self._mouse_slack = math.copysign(gap, self._mouse_slack)
        self.app.devices.mouse_y = y + self._mouse_slack

    def _gap_to_paddle(self, y: float) -> float:
        """Return how far below a height the paddle is that the mouse steers, or 0 with none."""
        for person in self.people:
            if self.app.devices.has_mouse(person.side, alone=person.alone):
                return self.scene.view.paddles[INDEX[person.side]].centre_y - y
        return 0.0

    def on_interrupt(self) -> None:
        if self.pauses_without_focus and not self.is_held:
            self.pause()

    def followed_files(self) -> list[Followed]:
        return self.activity.followed_files()

    def checkpoint(self) -> None:
        self.activity.checkpoint()

    def on_close(self) -> None:
        self.app.reloader.problem = ""

    def on_settings(self) -> None:
        self.activity.follow_settings()


def steering_help(devices: Devices, side: Side, *, alone: bool) -> str:
    """Say what moves a side's paddle, such as "W / S or mouse". One who is `alone` has all."""
    if devices.by_touch:
        return "Slide a thumb beside your paddle"
    if devices.last_used == "pad" and devices.pads_of(side, alone=alone):
        return "Stick or D-pad"
    sides = SIDES if alone else (side,)
    ways = [" / ".join(map(label_of, devices.keys_of(each))) for each in sides]
    if devices.has_mouse(side, alone=alone):
        ways.append("mouse")
    return " or ".join(ways)
