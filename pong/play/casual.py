"""Activities that set no records: an endless rally, and playing on from a moment of a replay."""

from dataclasses import replace

from pong.content.setup import STANDARD_PADDLES, Setup
from pong.court import OTHER, Side
from pong.match.events import Event, Scored
from pong.match.match import Match
from pong.match.rules import Rules
from pong.match.view import View
from pong.physics.world import TICK_RATE
from pong.play.activity import Activity, Context
from pong.play.game import Recording
from pong.players.computer import Computer
from pong.players.player import Player
from pong.replay.rerun import Rerun
from pong.replay.saver import Slot
from pong.session.session import Session
from pong.settings.schema import Settings
from pong.settings.values import differences
from pong.study.draft import Draft

_WARM_UP_TICKS = TICK_RATE // 2


class Rally(Activity):
    """One point after another against the computer, with no score, following the lab's draft."""

    teaches = True

    def __init__(self, context: Context, draft: Draft, player: Player, level: str) -> None:
        super().__init__(context)
        self._draft = draft
        self._player = player
        self.level = level
        self.restart()

    def restart(self) -> None:
        settings = self._settings()
        setup = Setup.of(settings, load=self.held.get)
        match = Match(settings, rule=self.context.rule, setup=setup, scoring=False)
        self.begin(Session(match, self._player, Computer(self.level, "right", match.seed)))

    def follow_settings(self) -> None:
        settings = self._settings()
        rules = Rules.of(settings, self.context.rule, Setup.of(settings, load=self.held.get))
        only_deflection_differs = replace(self.match.rules, deflection=rules.deflection) == rules
        if only_deflection_differs:
            self.session.retune(rules.deflection)
        else:
            self.restart()  # a paddle or an arena can't change under the ball

    def _settings(self) -> Settings:
        changes = differences(self.context.settings, self._draft.settings)
        changes |= STANDARD_PADDLES  # the draft has made the opened paddle the standard one
        # Power-ups change the deflection, which is the one thing here to be felt.
        changes["power_ups.enabled"] = False
        return self.context.playable(changes, self.held)


class TakeOver(Activity):
    """A person takes one side of a replay, from the tick that `start` has reached."""

    def __init__(self, context: Context, start: Rerun, side: Side, level: str) -> None:
        super().__init__(context)
        self.start = start
        self.side = side
        self._level = level
        self._attempt(Slot())

    def restart(self) -> None:
        self.checkpoint()
        # An unfinished attempt is replaced, or fifty tries would push every other replay out.
        self._attempt(Slot() if self.session.over else self.recording.slot)

    def step(self) -> tuple[View, list[Event]]:
        view, events = super().step()
        if any(isinstance(event, Scored) for event in events):
            self.checkpoint()  # the replay is all that a take-over leaves
        return view, events

    def checkpoint(self) -> None:
        self.recording.save()

    def _attempt(self, slot: Slot) -> None:
        """Play on from the start. The replay goes to `slot`."""
        match = self.start.match.copy()
        you = self.context.person(self.side, alone=True)
        computer = self._warmed_up_computer(match)
        left: Player
        right: Player
        if self.side == "left":
            left = you
            right = computer
            self.names = ("you", self._level)
        else:
            left = computer
            right = you
            self.names = (self._level, "you")
        recorder = self.start.recorder.copy()
        recorder.names = self.names
        self.recording = Recording(self.context, recorder, slot)
        self.begin(Session(match, left, right, watchers=[self.recording]))

    def _warmed_up_computer(self, match: Match) -> Computer:
        """Make the opponent, and show it the last half second so that it isn't caught asleep."""
        computer = Computer(self._level, OTHER[self.side])
        for tick in range(max(0, match.tick - _WARM_UP_TICKS), match.tick):
            computer.move(self.start.replay.view(tick)._replace(rules=match.rules))
        return computer
