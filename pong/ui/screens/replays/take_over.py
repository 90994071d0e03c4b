"""Playing on from a moment of a replay, against the computer."""

from functools import partial

from pong.court import SIDES, Side
from pong.play.casual import TakeOver
from pong.players.levels import LEVELS
from pong.replay.file import ReplayError
from pong.replay.replay import Replay
from pong.replay.rerun import RULES_CHANGED, Rerun, by_todays_rules
from pong.ui.app import App
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button, Choice, Widget
from pong.ui.screens.play import Overlay, PlayScreen
from pong.ui.screens.screen import Dialog

_TICKS_A_FRAME = 400  # of catching up, which a long match needs many frames for
_ARROW_SECONDS = 0.17


def offer_take_over(app: App, replay: Replay, tick: int) -> None:
    try:
        if not by_todays_rules(replay.header):
            raise ReplayError(RULES_CHANGED)
        app.push(TakeOverDialog(app, Rerun(replay, app.rule), tick))
    except ReplayError as error:
        _refuse(app, str(error))


def _refuse(app: App, reason: str) -> None:
    app.notices.show(f"You can watch this match but not take it over: {reason}.", problem=True)


class TakeOverDialog(Dialog):
    """While the player chooses a side, the match is played again up to the moment."""

    def __init__(self, app: App, rerun: Rerun, tick: int) -> None:
        self._rerun, self._tick, names = rerun, tick, rerun.replay.header.names
        self._level = next((name for name in reversed(names) if name in LEVELS), "normal")
        self._side: Side | None = None
        widgets = [
            *(
                Button(f"Play on the {side}", partial(setattr, self, "_side", side))
                for side in SIDES
            ),
            Choice("Computer", list(LEVELS), lambda: self._level, partial(setattr, self, "_level")),
            Button("Back", app.pop),
        ]
        super().__init__(app, "Take over", "Play on from this moment.", widgets)
        self.menu.focus = int(names[1] == "you")

    @property
    def animated(self) -> bool:
        return self._rerun.match.tick < self._tick

    def update(self, seconds: float) -> None:
        rerun, match = self._rerun, self._rerun.match
        same = rerun.play_to(min(self._tick, match.tick + _TICKS_A_FRAME))
        if not same or (self._side and match.tick == self._tick):
            self.app.pop()
            if self._side and not rerun.first_difference():
                activity = TakeOver(self.app, rerun, self._side, self._level)
                self.app.push(PlayScreen(TakeOverOverlay(self.app, activity)))
            elif match.rules.rule:
                _refuse(self.app, "the rule that was given is not the one that it was played with")
            else:
                _refuse(self.app, RULES_CHANGED)
        elif self._side:
            self.note = f"Catching up with this moment: {match.tick / self._tick:.0%}"


class TakeOverOverlay(Overlay[TakeOver]):
    def __init__(self, app: App, activity: TakeOver) -> None:
        super().__init__(app, activity)
        self._replay_screen = app.screen

    def pause_widgets(self) -> list[Widget]:
        return [Button("Back to the replay", self.leave)]

    def leave(self) -> None:
        self.app.back_to(self._replay_screen)

    def show_outcome(self) -> None:
        self.app.push(_OutcomeDialog(self))

    def draw(self, canvas: Canvas) -> None:
        view = self.activity.session.view
        if view.tick == self.activity.start.match.tick:
            for ball in view.balls:  # a still ball doesn't show where it is going
                ahead = ball.position + ball.velocity * _ARROW_SECONDS
                canvas.arrow(ball.position, ahead, canvas.theme.of(ball.hitter))


class _OutcomeDialog(Dialog):
    def __init__(self, overlay: TakeOverOverlay) -> None:
        self._overlay, match = overlay, overlay.activity.match
        title = "You win" if match.winner == overlay.activity.side else "You lose"
        widgets = [Button("Try again", overlay.screen.restart), *overlay.pause_widgets()]
        super().__init__(overlay.app, title, "{} – {}".format(*match.score), widgets)

    def hints(self) -> list[Hint]:
        return [*self._overlay.hints(), *super().hints()]

    def on_back(self) -> None:
        self._overlay.leave()
