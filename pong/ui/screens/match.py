"""What the play screen shows of a game: the keys at the start, its replay, and its result."""

from collections.abc import Sequence
from typing import TypeVar

from pong.match.court import CENTRE, FORWARD
from pong.match.rules import Rules
from pong.physics.deflection import deflect
from pong.physics.vector import Vec2
from pong.play.contest import Contest
from pong.play.game import Game, LocalGame
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.page import Page
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.play import Overlay, PlayScreen
from pong.ui.screens.replays.viewer import ReplayScreen
from pong.ui.screens.result import ResultScreen

_Game = TypeVar("_Game", bound=Game, covariant=True)


def start_match(app: App, contest: Contest, seed: int | None = None) -> None:
    app.go_home(then=PlayScreen(MatchOverlay(app, LocalGame(app, contest, seed))))


class GameOverlay(Overlay[_Game]):
    def hints(self) -> list[Hint]:
        replay = Hint(self.app.settings.controls.replay, "replay", self.replay, pad="x")
        return [replay] if any(self.activity.match.score) else []

    def draw(self, canvas: Canvas) -> None:
        view, people = self.screen.scene.view, self.activity.contest.people
        if view.score != (0, 0) or not view.beat:
            return
        lines = [f"First to {view.rules.points_to_win}."]
        if _tips_hit_hardest(view.rules):
            lines.insert(0, "The tips of your paddle hit hardest.")
        for side in people:
            x = CENTRE.x - FORWARD[side] * 380
            self.draw_keys(canvas, side, (x, 330), alone=len(people) == 1)
            for row, text in enumerate(lines):
                canvas.text(text, (x, 368 + 24 * row), style.NOTE, canvas.theme.quiet, "centre")

    def replay(self) -> None:
        game = self.activity
        if self.screen.playing and (game.match.winner or game.match.balls):
            self.screen.pause()  # so that nobody comes back to a ball in flight
        self.app.push(ReplayScreen(self.app, game.recording.recorder.replay(), last_point=True))


class MatchOverlay(GameOverlay[LocalGame]):
    def pause_widgets(self) -> Sequence[Widget]:
        return [Button("Deflection lab", lambda: self.app.open("lab", self.screen.resume))]

    def outcome(self) -> Page:
        level = self.activity.next_level
        harder = [Button(f"Next level: {level}", lambda: self._move_up(level))] if level else []
        return ResultScreen(self.app, self.activity, self.screen.restart, self.replay, harder)

    def _move_up(self, level: str) -> None:
        self.activity.move_up(level)
        self.screen.resume()


def _tips_hit_hardest(rules: Rules) -> bool:
    tuning = rules.deflection
    level = Vec2(-tuning.base_speed, 0)
    middle, half_way, tip = (deflect(offset, level, tuning).scale for offset in (0, 0.5, 1))
    return not rules.rule and tip > max(middle, half_way)
