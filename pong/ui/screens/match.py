"""A match being played."""

from collections.abc import Sequence

from pong.match.court import CENTRE, FORWARD, INDEX, SIDES, Side
from pong.match.match import Match
from pong.physics.world import TICK_RATE
from pong.players.roster import HUMAN, label_of_player, make_player
from pong.session.last_point import LastPoint
from pong.session.session import Session
from pong.settings.schema import RULE_SECTIONS, SCHEMA
from pong.ui.app import App
from pong.ui.drawing.canvas import Canvas
from pong.ui.input.keys import label_of
from pong.ui.input.person import Person
from pong.ui.menus.hints import Hint
from pong.ui.menus.widgets import Button, Widget
from pong.ui.screens.court import CourtScreen
from pong.ui.screens.lab import LabScreen
from pong.ui.screens.replay import ReplayScreen
from pong.ui.screens.result import ResultScreen

_LAST_LOOK_TICKS = TICK_RATE  # at the court, between the winning goal and the result


class MatchScreen(CourtScreen):
    def __init__(self, app: App, players: tuple[str, str], seed: int | None = None) -> None:
        self.players = players
        self.people: list[Side] = [side for side in SIDES if players[INDEX[side]] == HUMAN]
        self.names = (self._name("left"), self._name("right"))
        match, self.last_point = Match(app.settings, seed, rule=app.rule), LastPoint()
        left, right = (
            Person(app.devices, side, alone=len(self.people) == 1)
            if player == HUMAN
            else make_player(player, side, match.seed)
            for side, player in zip(SIDES, players, strict=True)
        )
        super().__init__(app, Session(match, left, right, watchers=[self.last_point]), self.names)
        self._ticks_since_win = 0

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def under_way(self) -> bool:
        return bool(self.match.balls or any(self.match.score)) and not self.session.over

    def restart(self) -> None:
        rematch = MatchScreen(self.app, self.players)
        rematch.shows_maths = self.shows_maths
        self.app.go_home(then=rematch)

    def tick(self) -> None:
        super().tick()
        if self.session.over:
            self._ticks_since_win += 1
            if self._ticks_since_win >= _LAST_LOOK_TICKS:
                self._show_result()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.match.score == (0, 0) and self.match.beat:
            for side in self.people:
                self._draw_keys(canvas, side)

    def hints(self) -> list[Hint]:
        return [*self._replay_hints(), self.maths_hint(), self.pause_hint()]

    def pause_hints(self) -> list[Hint]:
        return [*super().pause_hints(), *self._replay_hints()]

    def pause_widgets(self) -> Sequence[Widget]:
        return [Button("Deflection lab", self._open_lab)]

    def pause(self) -> None:
        if self.match.winner:
            self._show_result()
        else:
            super().pause()

    def replay(self) -> None:
        if self.playing and self.match.winner:
            self._show_result()
        elif self.playing and self.match.balls:
            self.pause()  # so that nobody comes back to a ball in flight
        self.app.push(ReplayScreen(self.app, self.last_point.frames, self.names))

    def on_settings(self) -> None:
        self.session.retune(self.app.settings.deflection)

    def when_applied(self, key: str) -> str:
        section = SCHEMA[key].section
        if section == "deflection":
            return "from the next hit"
        fixed = section in RULE_SECTIONS or key.endswith("_paddle")
        return "from the next match" if fixed else ""

    def _name(self, side: Side) -> str:
        if side not in self.people:
            return label_of_player(self.players[INDEX[side]])
        return "you" if len(self.people) == 1 else side

    def _replay_hints(self) -> list[Hint]:
        replay = Hint(self.app.settings.controls.replay, "replay", self.replay, pad="x")
        return [replay] if self.last_point.frames else []

    def _open_lab(self) -> None:
        self.app.push(LabScreen(self.app, lambda: self.app.go_home(then=self), "play on"))

    def _show_result(self) -> None:
        result = ResultScreen(
            self.app,
            self.match,
            self.session.statistics,
            self.names,
            self.people,
            self.restart,
            self.replay,
        )
        self.app.go_home(then=result)

    def _draw_keys(self, canvas: Canvas, side: Side) -> None:
        sides = SIDES if len(self.people) == 1 else (side,)
        pairs = [" / ".join(map(label_of, self.app.devices.keys_of(each))) for each in sides]
        if self.app.devices.has_mouse(side, alone=len(self.people) == 1):
            pairs.append("mouse")
        x, theme = CENTRE.x - FORWARD[side] * 380, canvas.theme
        canvas.text("  or  ".join(pairs), (x, 330), 22, theme.of(side), "bold", "centre")
        canvas.text(
            "Where the ball lands decides the shot.", (x, 368), 16, theme.quiet, align="centre"
        )
        canvas.text(
            f"First to {self.match.settings.match.points_to_win}.",
            (x, 392),
            16,
            theme.quiet,
            align="centre",
        )
