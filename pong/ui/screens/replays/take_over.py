"""Playing on from a moment of a replay, against the computer."""

from collections.abc import Sequence
from functools import partial

from pong.court import INDEX, SIDES, Side
from pong.play.casual import TakeOver
from pong.players.levels import LEVELS
from pong.replay.file import ReplayError
from pong.replay.replay import Replay
from pong.replay.rerun import RULES_CHANGED, Rerun, by_todays_rules
from pong.ui.app import App
from pong.ui.court.captions import Caption
from pong.ui.court.scoreboard import score_picture
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button, Card, Choice
from pong.ui.kit.pictures import Text
from pong.ui.screens.play import PlayScreen
from pong.ui.screens.screen import Dialog

_TICKS_A_FRAME = 400  # of catching up, which a long match needs many frames for
_ARROW_SECONDS = 0.17  # of a ball's flight, that its arrow stands for
_OTHER_RULE = "the rule that was given is not the one that it was played with"


def offer_take_over(app: App, replay: Replay, tick: int) -> None:
    """Ask which side the player wants from this tick on, or say why they can't have one."""
    if not by_todays_rules(replay.header):
        _refuse(app, RULES_CHANGED)
        return
    try:
        app.push(TakeOverDialog(app, Rerun(replay, app.rule), tick))
    except ReplayError as error:
        _refuse(app, str(error))


def _refuse(app: App, reason: str) -> None:
    app.notices.show(f"You can watch this match but not take it over: {reason}.", problem=True)


class TakeOverDialog(Dialog):
    """Asks for a side and an opponent. Meanwhile the match is played again, up to the moment."""

    def __init__(self, app: App, rerun: Rerun, tick: int) -> None:
        super().__init__(app, "Take over", "Play on from this moment.")
        self._rerun = rerun
        self._tick = tick
        self._side: Side | None = None  # until one is chosen
        left, right = rerun.replay.header.names
        self._level = next((name for name in (right, left) if name in LEVELS), "normal")
        self.focus_on("Play on the right" if right == "you" else "Play on the left")

    @property
    def animated(self) -> bool:
        return self._rerun.match.tick < self._tick

    def state(self) -> object:
        return self.note

    def body(self) -> Box:
        levels = {level: level for level in LEVELS}
        return Column(
            Row(*(self._side_card(side) for side in SIDES)),
            Choice("Computer", levels, self._level, self._choose_level),
        )

    def update(self, seconds: float) -> None:
        match = self._rerun.match
        is_same_so_far = self._rerun.play_to(min(self._tick, match.tick + _TICKS_A_FRAME))
        if not is_same_so_far:
            self._give_up()
        elif self._side and match.tick == self._tick:
            self._start(self._side)
        elif self._side:
            self.note = f"Catching up with this moment: {match.tick / self._tick:.0%}"

    def _side_card(self, side: Side) -> Card:
        label = f"Play on the {side}"
        name = self._rerun.replay.header.names[INDEX[side]]
        words = Column(
            Text(label, style.VALUE, side, "centre"),
            Text(f"in place of {name}", style.SMALL, "quiet", "centre"),
            gap=2,
            padding=style.GAP,
            align="middle",
        )
        choose = partial(self._choose_side, side)
        return Card(label, words, choose, selected=side == self._side, grow=1)

    def _choose_side(self, side: Side) -> None:
        self._side = side

    def _choose_level(self, level: str) -> None:
        self._level = level

    def _start(self, side: Side) -> None:
        if self._rerun.first_difference():
            self._give_up()
            return
        self.app.pop()
        activity = TakeOver(self.app, self._rerun, side, self._level)
        self.app.push(TakeOverScreen(self.app, activity))

    def _give_up(self) -> None:
        """Close, and say why the match has not gone as it was recorded."""
        self.app.pop()
        _refuse(self.app, _OTHER_RULE if self._rerun.match.rules.rule else RULES_CHANGED)


class TakeOverScreen(PlayScreen[TakeOver]):
    """The rest of a replay's match, with the player on one side."""

    def __init__(self, app: App, activity: TakeOver) -> None:
        super().__init__(app, activity)
        self._viewer = app.screen

    @property
    def shows_steering(self) -> bool:
        return self._is_at_the_start

    def caption(self) -> Caption:
        if self._is_at_the_start and not self.is_held:
            side = self.activity.side
            return f"You are on the {side}  ·  {self.steering_help(side)}", side
        return super().caption()

    def draw_over(self, canvas: Canvas) -> None:
        if self._is_at_the_start:  # a still ball doesn't show where it is going
            for ball in self.activity.session.view.balls:
                ahead = ball.position + ball.velocity * _ARROW_SECONDS
                canvas.arrow(ball.position, ahead, canvas.theme.of(ball.hitter))

    def pause_buttons(self) -> Sequence[Box]:
        return [Button("Back to the replay", self.leave)]

    def show_outcome(self) -> None:
        self.app.push(OutcomeDialog(self.app, self))

    def leave(self) -> None:
        self.app.back_to(self._viewer)

    @property
    def _is_at_the_start(self) -> bool:
        return self.activity.session.view.tick == self.activity.start.match.tick


class OutcomeDialog(Dialog):
    """Says how a match that was taken over has ended."""

    deaf_seconds = 0.6

    def __init__(self, app: App, game: TakeOverScreen) -> None:
        has_won = game.activity.match.winner == game.activity.side
        super().__init__(app, "You win" if has_won else "You lose")
        self._game = game
        self._score = game.activity.match.score

    def body(self) -> Box:
        return Column(
            score_picture(self._score),
            Button("Try again", self._game.restart, main=True),
            Button("Back to the replay", self._game.leave),
        )

    def actions(self) -> list[Action]:
        actions = [*self._game.own_actions(), self.back_action()]
        return [action._replace(by_touch=False) for action in actions]

    def on_back(self) -> None:
        self._game.leave()
