"""A match being played."""

from collections.abc import Sequence
from copy import copy
from importlib import import_module

from pydantic import ValidationError

from pong.match.court import CENTRE, FORWARD, INDEX, SIDES, Side
from pong.match.match import Match
from pong.match.rules import Rules
from pong.physics.deflection import deflect
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.contest import Contest
from pong.play.scorekeeper import Scorekeeper
from pong.players.player import Player, Still
from pong.players.roster import HUMAN, REMOTE, make_player
from pong.replay.recorder import Recorder
from pong.session.session import Session
from pong.settings.faults import explain
from pong.settings.schema import RULE_KEYS, Settings
from pong.settings.values import Values, differences
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.devices import Person
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.court import CourtScreen
from pong.ui.screens.replays.keeper import Keeper
from pong.ui.screens.replays.viewer import ReplayScreen
from pong.ui.screens.result import ResultScreen

_LAST_LOOK_TICKS = TICK_RATE * 3 // 4  # at the court, between the winning goal and the result


def with_changes(app: App, changes: Values) -> Settings:
    """The settings with a match's own choices over them, unless the two can't go together."""
    try:
        return app.settings.replace(changes) if changes else app.settings
    except ValidationError as error:
        app.notices.show(f"The choices don't fit your settings: {explain(error)}", problem=True)
        return app.settings


def _tips_hit_hardest(rules: Rules) -> bool:
    tuning = rules.deflection
    level = Vec2(-tuning.base_speed, 0)
    middle, half_way, tip = (deflect(offset, level, tuning).scale for offset in (0, 0.5, 1))
    return not rules.rule and tip > max(middle, half_way)


class MatchScreen(CourtScreen):
    def __init__(
        self,
        app: App,
        players: tuple[str, str] | Contest,
        seed: int | None = None,
        *,
        match: Match | None = None,
        names: tuple[str, str] | None = None,
    ) -> None:
        self.contest = contest = (
            players if isinstance(players, Contest) else Contest(players, names)
        )
        self.players, self.names, self.people = contest.players, contest.names, contest.people
        match = match or Match(with_changes(app, contest.changes), seed, rule=app.rule)
        left, right = (self._player(app, side, match.seed) for side in SIDES)
        super().__init__(app, Session(match, left, right), self.names)
        self.keeper = Scorekeeper(app.records, contest, match, self.session.statistics, self.marks)
        self.recording = Keeper(app, Recorder(match, self.names))
        self.session.watchers += [self.keeper, self.recording]
        self.scene.contest = copy(contest)
        self._settings_seen, self._ticks_since_win = app.settings, 0

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def under_way(self) -> bool:
        return bool(self.match.balls or any(self.match.score)) and not self.session.over

    def restart(self) -> None:
        if self.session.over:
            handicaps = self.match.settings.accessibility
            self.contest.next_game((handicaps.left_paddle, handicaps.right_paddle))
        rematch = MatchScreen(self.app, self.contest)
        rematch.shows_maths = self.shows_maths
        self.app.go_home(then=rematch)

    def tick(self) -> None:
        super().tick()
        self.take_last_look()

    def take_last_look(self) -> None:
        """Call it after each tick. A moment after the win, it shows the result."""
        if self.session.over:
            self._ticks_since_win += 1
            if self._ticks_since_win == _LAST_LOOK_TICKS:
                self.show_result()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.scene.view.score == (0, 0) and self.scene.view.beat:
            for side in self.people:
                x, goal = CENTRE.x - FORWARD[side] * 380, self.match.rules.points_to_win
                self.draw_keys(canvas, side, (x, 330), alone=len(self.people) == 1)
                lines = [f"First to {goal}."]
                if _tips_hit_hardest(self.match.rules):
                    lines.insert(0, "The tips of your paddle hit hardest.")
                for row, text in enumerate(lines):
                    canvas.text(text, (x, 368 + 24 * row), style.NOTE, canvas.theme.quiet, "centre")

    def hints(self) -> list[Hint]:
        return [*self._replay_hints(), self.maths_hint(), self.pause_hint()]

    def pause_hints(self) -> list[Hint]:
        return [*super().pause_hints(), *self._replay_hints()]

    def pause_widgets(self) -> Sequence[Widget]:
        return [Button("Deflection lab", self._open_lab)]

    def pause(self) -> None:
        if self.match.winner:
            self.show_result()
        else:
            super().pause()

    def replay(self) -> None:
        if self.playing and self.match.winner:
            self.show_result()
        elif self.playing and self.match.balls:
            self.pause()  # so that nobody comes back to a ball in flight
        self.app.push(ReplayScreen(self.app, self.recording.recorder.replay(), last_point=True))

    def result_screen(self) -> ResultScreen:
        return ResultScreen(
            self.app, self.match, self.keeper, self.restart, self.replay, self._move_up
        )

    def show_result(self) -> None:
        self.app.go_home(then=self.result_screen())

    def on_close(self) -> None:
        self.keeper.save_bests()
        self.recording.save()

    def on_settings(self) -> None:
        for key in differences(self._settings_seen, self.app.settings):
            self.contest.changes.pop(key, None)  # the later word wins
        self._settings_seen = self.app.settings
        self.session.retune(with_changes(self.app, self.contest.changes).deflection)

    def when_applied(self, key: str) -> str:
        if key.startswith("deflection."):
            return "from the next hit"
        return "from the next match" if key in RULE_KEYS else ""

    def _player(self, app: App, side: Side, seed: int) -> Player:
        name = self.players[INDEX[side]]
        if name == HUMAN:
            return Person(app.devices, side, alone=len(self.people) == 1)
        return Still() if name == REMOTE else make_player(name, side, seed)

    def _move_up(self, level: str) -> None:
        self.app.choices.opponent = level
        self.app.choices.save()
        left, right = (name if name == HUMAN else level for name in self.players)
        contest = Contest((left, right), None, self.contest.best_of, self.contest.changes)
        self.app.go_home(then=MatchScreen(self.app, contest))

    def _replay_hints(self) -> list[Hint]:
        replay = Hint(self.app.settings.controls.replay, "replay", self.replay, pad="x")
        return [replay] if any(self.match.score) else []

    def _open_lab(self) -> None:
        lab = import_module("pong.ui.lab.screen").LabScreen
        self.app.push(lab(self.app, lambda: self.app.go_home(then=self), "play on"))
