"""A match being played."""

from collections.abc import Sequence

from pong.match.court import CENTRE, FORWARD, INDEX, SIDES, Side
from pong.match.events import Returned
from pong.match.match import Match
from pong.physics.vector import Vec2
from pong.physics.world import TICK, TICK_RATE
from pong.players.computer import Computer
from pong.session.statistics import Statistics
from pong.settings.schema import RULE_SECTIONS, SCHEMA
from pong.ui.app import App
from pong.ui.court.overlay import draw_overlay
from pong.ui.court.recorder import Recorder
from pong.ui.court.scene import Scene
from pong.ui.court.snapshot import snapshot
from pong.ui.court.sounds import sound_out
from pong.ui.drawing.canvas import Canvas
from pong.ui.input.keys import label_of
from pong.ui.input.person import Person
from pong.ui.menus.hints import Hint
from pong.ui.menus.widgets import Button, Widget
from pong.ui.screens.game import GameScreen, PauseScreen
from pong.ui.screens.lab import LabScreen
from pong.ui.screens.replay import ReplayScreen
from pong.ui.screens.result import ResultScreen

_LAST_LOOK_TICKS = TICK_RATE  # at the court, between the winning goal and the result


class MatchScreen(GameScreen):
    notices_low = True

    def __init__(self, app: App, players: tuple[str, str], seed: int | None = None) -> None:
        super().__init__(app)
        self.players = players
        self.people: list[Side] = [side for side in SIDES if players[INDEX[side]] == "human"]
        left, right = (self._name(side) for side in SIDES)
        self.names = (left, right)
        self.shows_maths = False
        self.match = Match(app.settings, seed)
        self.statistics, self.recorder = Statistics(), Recorder()
        self.scene = Scene(self.match, snapshot(self.match, []), self.names)
        self._computers = {
            side: Computer(players[INDEX[side]], side, seed)
            for side in SIDES
            if side not in self.people
        }
        self._last_shot: Returned | None = None
        self._ticks_since_win = 0

    @property
    def hides_pointer(self) -> bool:
        return not self.match.beat

    def restart(self) -> None:
        rematch = MatchScreen(self.app, self.players)
        rematch.shows_maths = self.shows_maths
        self.app.go_home(then=rematch)

    def tick(self) -> None:
        match = self.match
        events = match.step(self._move("left"), self._move("right"))
        state = snapshot(match, events)
        self.scene.show(state)
        self.statistics.record(events)
        self.recorder.record(state)
        for event in events:
            sound_out(self.app.audio, event)
            if isinstance(event, Returned):
                self._last_shot = event
        if match.winner:
            self._ticks_since_win += 1
            if self._ticks_since_win >= _LAST_LOOK_TICKS:
                self._show_result()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.scene.blend = self.ticker.blend

    def draw(self, canvas: Canvas) -> None:
        self.scene.draw(canvas, calm=self.app.settings.accessibility.reduced_motion)
        if self.match.score == (0, 0) and self.match.rally < 2:
            for side in self.people:
                self._draw_keys(canvas, side)
        if self.shows_maths:
            draw_overlay(canvas, self.match, self._last_shot)

    def draw_in_front(self, canvas: Canvas) -> None:
        self.scene.draw_balls(canvas)

    def hints(self) -> list[Hint]:
        return [*self._viewing_hints(), self.pause_hint()]

    def pause_hints(self) -> list[Hint]:
        step = Hint(
            self.app.settings.controls.step, "step a tick", self._step_once, "rightshoulder"
        )
        return [step, *self._viewing_hints()]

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
        self.app.push(ReplayScreen(self.app, self.match, self.recorder.last_point, self.names))

    def on_point(self, point: Vec2) -> None:
        self.app.devices.mouse_y = point.y

    def on_settings(self) -> None:
        if self.app.settings.deflection != self.match.settings.deflection:
            self.match.retune(self.app.settings.deflection)

    def when_applied(self, key: str) -> str:
        section = SCHEMA[key].section
        if section == "deflection":
            return "from the next hit"
        fixed = section in RULE_SECTIONS or key.endswith("_paddle")
        return "from the next match" if fixed else ""

    def _name(self, side: Side) -> str:
        if side not in self.people:
            return self.players[INDEX[side]]
        return "you" if len(self.people) == 1 else side

    def _move(self, side: Side) -> float:
        if side in self._computers:
            return self._computers[side].move(self.match)
        paddle, reach = self.match.paddles[INDEX[side]], self.match.settings.paddle.speed * TICK
        return Person(self.app.devices, side, alone=len(self.people) == 1).move(
            paddle.centre_y, reach
        )

    def _viewing_hints(self) -> list[Hint]:
        controls = self.app.settings.controls
        maths = Hint(controls.overlay, "maths", self._toggle_maths, pad="y")
        replay = Hint(controls.replay, "replay", self.replay, pad="x")
        return [replay, maths] if self.recorder.last_point else [maths]

    def _open_lab(self) -> None:
        self.app.push(LabScreen(self.app, lambda: self.app.go_home(then=self), "play on"))

    def _toggle_maths(self) -> None:
        self.shows_maths = not self.shows_maths
        self._fold_pause_menu()

    def _step_once(self) -> None:
        self._fold_pause_menu()
        self.tick()
        self.app.devices.end_tick()
        self.scene.blend = 1.0

    def _fold_pause_menu(self) -> None:
        if isinstance(self.app.screen, PauseScreen):
            self.app.screen.folded = True

    def _show_result(self) -> None:
        result = ResultScreen(
            self.app,
            self.match,
            self.statistics,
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
