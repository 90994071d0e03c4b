"""Playing on from a moment of a replay, against the computer."""

from functools import partial

from pong.match.court import OTHER, SIDES, Side
from pong.physics.world import TICK_RATE
from pong.players.computer import Computer
from pong.players.levels import LEVELS
from pong.replay.file import ReplayError
from pong.replay.replay import Replay
from pong.replay.rerun import RULES_CHANGED, Rerun, by_todays_rules
from pong.session.session import Session
from pong.settings.schema import RULE_KEYS
from pong.ui.app import App
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.devices import Person
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button, Choice, Widget
from pong.ui.screens.court import CourtScreen
from pong.ui.screens.game import GameScreen
from pong.ui.screens.replays.keeper import Keeper
from pong.ui.screens.screen import Dialog

_TICKS_A_FRAME = 400  # of catching up, which a long match needs many frames for
_WARM_UP_TICKS = TICK_RATE // 2  # that the computer has watched, so that it isn't caught asleep
_LAST_LOOK_TICKS = TICK_RATE // 2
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
                self.app.push(TakeOverScreen(self.app, rerun, self._side, self._level))
            elif match.rules.rule:
                _refuse(self.app, "the rule that was given is not the one that it was played with")
            else:
                _refuse(self.app, RULES_CHANGED)
        elif self._side:
            self.note = f"Catching up with this moment: {match.tick / self._tick:.0%}"


class TakeOverScreen(CourtScreen):
    """It lies over the replay, and sets no records."""

    def __init__(self, app: App, start: Rerun, side: Side, level: str) -> None:
        self._start, self._side, self._level = start, side, level
        match, recorder = start.match.copy(), start.recorder.copy()
        you, rival = Person(app.devices, side, alone=True), Computer(level, OTHER[side])
        for tick in range(max(0, match.tick - _WARM_UP_TICKS), match.tick):
            rival.move(start.replay.view(tick)._replace(rules=match.rules))
        left, right = (you, rival) if side == "left" else (rival, you)
        recorder.names = ("you", level) if side == "left" else (level, "you")
        self.keeper = Keeper(app, recorder)
        super().__init__(app, Session(match, left, right, watchers=[self.keeper]), recorder.names)
        self._ticks_since_win = 0

    @property
    def under_way(self) -> bool:
        """An attempt is cheap to lose, but the match that R was pressed in may wait beneath."""
        beneath = self.app.screens[: self.app.screens.index(self)]
        return any(isinstance(each, GameScreen) and each.under_way for each in beneath)

    def restart(self) -> None:
        again = TakeOverScreen(self.app, self._start, self._side, self._level)
        again.shows_maths = self.shows_maths
        self.leave()
        if not self.session.over:  # or fifty tries would push every other replay out
            again.keeper.path = self.keeper.path
        self.app.push(again)

    def tick(self) -> None:
        super().tick()
        self._ticks_since_win += self.session.over
        if self._ticks_since_win >= _LAST_LOOK_TICKS and self.playing:
            self.pause()

    def pause(self) -> None:
        if self.session.over:
            self.app.push(_OutcomeDialog(self, won=self.session.match.winner == self._side))
        else:
            super().pause()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.session.view.tick == self._start.match.tick:
            for ball in self.session.view.balls:  # a still ball doesn't show where it is going
                ahead = ball.position + ball.velocity * _ARROW_SECONDS
                canvas.arrow(ball.position, ahead, canvas.theme.of(ball.hitter))

    def retry_hint(self) -> Hint:
        return Hint(self.app.settings.controls.replay, "retry", self.restart, pad="x")

    def hints(self) -> list[Hint]:
        return [self.retry_hint(), self.maths_hint(), self.pause_hint()]

    def pause_hints(self) -> list[Hint]:
        return [*super().pause_hints(), self.retry_hint()]

    def pause_widgets(self) -> list[Widget]:
        return [Button("Back to the replay", self.leave)]

    def on_close(self) -> None:
        self.keeper.save()

    def when_applied(self, key: str) -> str:
        return "from the next match" if key in RULE_KEYS else ""

    def leave(self) -> None:
        screens = self.app.screens
        self.app.back_to(screens[screens.index(self) - 1])


class _OutcomeDialog(Dialog):
    def __init__(self, game: TakeOverScreen, *, won: bool) -> None:
        self._game, (left, right) = game, game.session.match.score
        widgets = [Button("Retry", game.restart), *game.pause_widgets()]
        super().__init__(game.app, "You win" if won else "You lose", f"{left} – {right}", widgets)

    def hints(self) -> list[Hint]:
        return [self._game.retry_hint(), *super().hints()]

    def on_back(self) -> None:
        self._game.leave()
