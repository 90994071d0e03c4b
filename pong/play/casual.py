"""Activities that set no records: an endless rally, and playing on from a moment of a replay."""

from dataclasses import replace
from pathlib import Path

from pong.content.setup import with_standard_paddles
from pong.court import OTHER, Side
from pong.match.match import Match
from pong.match.rules import Rules
from pong.physics.world import TICK_RATE
from pong.play.activity import Activity, Context
from pong.play.game import Recording
from pong.players.computer import Computer
from pong.players.player import Player
from pong.replay.rerun import Rerun
from pong.session.session import Session
from pong.settings.schema import Settings

_WARM_UP_TICKS = TICK_RATE // 2  # that the computer has watched, so that it isn't caught asleep


class Rally(Activity):
    """One point after another against the computer, with no score, following every setting."""

    teaches = True

    def __init__(self, context: Context, player: Player, level: str) -> None:
        super().__init__(context)
        self._player, self.level = player, level
        self.restart()

    def restart(self) -> None:
        match = Match(self._settings(), rule=self.context.rule, scoring=False)
        self.begin(Session(match, self._player, Computer(self.level, "right", match.seed)))

    def follow_settings(self) -> None:
        rules = Rules.of(self._settings(), self.context.rule)
        if replace(self.match.rules, deflection=rules.deflection) == rules:
            self.session.retune(rules.deflection)
        else:
            self.restart()  # a paddle or an arena can't change under the ball

    def _settings(self) -> Settings:
        # Power-ups change the deflection, which is the one thing here to be felt.
        return with_standard_paddles(self.context.playable({"power_ups.enabled": False}))


class TakeOver(Activity):
    """A person takes one side of a replay, from the tick that `start` has reached."""

    def __init__(self, context: Context, start: Rerun, side: Side, level: str) -> None:
        super().__init__(context)
        self.start, self.side, self._level = start, side, level
        self._attempt(path=None)

    def restart(self) -> None:
        self.close()
        # An unfinished attempt is replaced, or fifty tries would push every other replay out.
        self._attempt(None if self.session.over else self.recording.path)

    def close(self) -> None:
        self.recording.save()

    def _attempt(self, path: Path | None) -> None:
        start, side, level = self.start, self.side, self._level
        match, recorder = start.match.copy(), start.recorder.copy()
        you, rival = self.context.person(side, True), Computer(level, OTHER[side])
        for tick in range(max(0, match.tick - _WARM_UP_TICKS), match.tick):
            rival.move(start.replay.view(tick)._replace(rules=match.rules))
        left, right = (you, rival) if side == "left" else (rival, you)
        self.names = recorder.names = ("you", level) if side == "left" else (level, "you")
        self.recording = Recording(self.context, recorder, path)
        self.begin(Session(match, left, right, watchers=[self.recording]))
