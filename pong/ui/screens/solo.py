"""What the screens of play against the ball machine share: the band, the marks and the result."""

from collections.abc import Sequence
from typing import TypeVar

from pong.physics.vector import Vec2
from pong.play.machine import FIRST_WAIT, BallMachine
from pong.play.practice import FreePractice, Practice
from pong.play.survival import Survival
from pong.storage.records import label_for
from pong.ui.app import App
from pong.ui.court.captions import NO_CAPTION, Caption
from pong.ui.court.remarks import remark_on
from pong.ui.court.targets import draw_machine, draw_spot, draw_target
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture, Text
from pong.ui.screens.play import PlayScreen
from pong.ui.screens.screen import Dialog

_Solo = TypeVar("_Solo", bound=Practice | FreePractice | Survival, covariant=True)

_TALLY_STEP = 18  # points from one ball to the next, if there is room
_WIDEST_TALLY = 240


class SoloScreen(PlayScreen[_Solo]):
    """The court, with one player against the ball machine.

    The band above the court shows the `title`, and beneath that the subclass's `standing`.
    """

    def __init__(self, app: App, activity: _Solo, way_back: str) -> None:
        """`way_back` labels the button that returns to the screen from which this is opened."""
        super().__init__(app, activity)
        self.way_back = way_back
        self._opened_from = app.screen
        self._hits_heard = 0  # how many hits on a target have had their sound

    def standing(self) -> Sequence[Box]:
        """Return the boxes that say how it is going, such as a tally of the balls."""
        raise NotImplementedError

    def hits(self) -> int:
        """Return how many targets or rings have been hit. Each new one makes a sound."""
        raise NotImplementedError

    def remark(self) -> Caption:
        """Return the words about the present ball, which stand beside the title."""
        machine = self.activity.mode
        return remark_on(machine.current) if isinstance(machine, BallMachine) else NO_CAPTION

    @property
    def shows_steering(self) -> bool:
        return self.scene.view.tick < FIRST_WAIT

    def state(self) -> object:
        return super().state(), self.shows_steering, self.hits(), self.remark()

    def band(self) -> Box:
        second_line = self.standing()
        if self.shows_steering:
            second_line = [Text(self.steering_help(), style.STRONG, "left")]
        words, ink = self.remark()
        title = Text(self.title, style.STRONG, align="centre")
        return Column(
            Row(title, Text(words, style.BODY, ink) if words else None, align="middle"),
            Row(*second_line, align="middle", height=20 * self.app.text_scale),
            gap=0,
        )

    def actions(self) -> list[Action]:
        """Keep "Try again" in the band by touch, as a room is tried many times."""
        if self.is_held:
            return super().actions()
        others = [action for action in super().actions() if action.do != self.restart]
        return [*self.own_actions(), *others]

    def pause_actions(self) -> list[Action]:
        """Leave out "Try again" by touch, as the menu has "Start again"."""
        return [
            action._replace(by_touch=False) if action.do == self.restart else action
            for action in super().pause_actions()
        ]

    def pause_buttons(self) -> Sequence[Box]:
        return [Button(self.way_back, self.leave)]

    def leave(self) -> None:
        self.app.back_to(self._opened_from)

    def after_frame(self) -> None:
        if self.hits() > self._hits_heard:
            self.app.audio.play("long_paddle")
        self._hits_heard = self.hits()

    def draw_beneath(self, canvas: Canvas) -> None:
        machine = self.activity.mode
        if isinstance(machine, BallMachine):
            latest = machine.attempts[-1]
            draw_machine(canvas, latest.start, latest.velocity)
            draw_target(canvas, machine.current)

    def draw_over(self, canvas: Canvas) -> None:
        """Once a ball has been taken or missed, show where on the paddle it was needed."""
        machine = self.activity.mode
        if not isinstance(machine, BallMachine):
            return
        attempt = machine.current
        is_past = attempt.offset is not None or attempt.hit is False
        if is_past and not attempt.feed.target.asks_nothing:
            draw_spot(canvas, self.scene.view.me, attempt)


class SoloResultScreen(Dialog):
    """The dialog over the court after a challenge or a run of Survival."""

    deaf_seconds = 0.6

    def __init__(self, play: SoloScreen[Practice | Survival], title: str, note: str = "") -> None:
        if badges := play.activity.badges:
            note = f"With a badge: {label_for(badges)}."
        super().__init__(play.app, title, note)
        self._play = play

    def actions(self) -> list[Action]:
        """Return the keys. By touch, the dialog's own buttons do the same."""
        actions = [*self._play.own_actions(), self.back_action()]
        return [action._replace(by_touch=False) for action in actions]

    def on_back(self) -> None:
        self._play.leave()


def tally(results: Sequence[bool | None]) -> Picture:
    """Return a row of balls: a disc for a success, a cross for a miss, a ring for one to come."""

    def paint(canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        step = rect.width / len(results)
        radius = 0.32 * step
        for index, result in enumerate(results):
            centre = Vec2(rect.left + step * (index + 0.5), rect.centre.y)
            if result is None:
                canvas.circle(centre, radius, theme.quiet, outline=1.2)
            elif result:
                canvas.circle(centre, radius, theme.good)
            else:
                for degrees in (45, -45):
                    arm = Vec2(radius, 0).rotated(degrees)
                    canvas.line([centre - arm, centre + arm], theme.bad, width=2)

    return Picture(paint, width=min(_TALLY_STEP * len(results), _WIDEST_TALLY))
