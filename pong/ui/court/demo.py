"""Two computers in an endless rally: behind the title, and as the preview of a match."""

from pong.match.match import Match
from pong.players.computer import Computer
from pong.session.modes import Endless
from pong.session.session import Session, Ticker
from pong.settings.schema import Settings
from pong.ui.court.scene import Scene
from pong.ui.kit.canvas import Canvas


class Demo:
    def __init__(self, settings: Settings) -> None:
        self.settings, self._ticker = settings, Ticker()
        left, right = Computer("hard", "left"), Computer("hard", "right")
        self._session = Session(Match(settings), left, right, Endless())
        self._scene = Scene(self._session.view, names=None, label_seconds=0)

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds):
            events = self._session.step()
            self._scene.show(self._session.view, events)
        self._scene.blend = self._ticker.blend

    def draw(self, canvas: Canvas, *, calm: bool) -> None:
        self._scene.draw(canvas, calm=calm)
        self._scene.draw_balls(canvas)
