"""What the screens of Dodge, Billiards and Ramps have in common."""

from pong.session.session import Ticker
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.boxes import Column, Ruler
from pong.ui.kit.pictures import Ink, Text
from pong.ui.screens.game import GameScreen


class SideGameScreen(GameScreen):
    """Dodge, Billiards or Ramps, which tick by themselves and not through a session."""

    hints_have_own_line = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ticker = Ticker()
        self.speed = 1.0

    @property
    def thin_line(self) -> float:
        """The width of a guide line in the court's px. It is one point, however small the court."""
        return 1 / self.court_box.zoom

    def tick(self) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        for _ in self.ticker.ticks(seconds, self.speed * self.app.game_speed):
            if self.playing:
                self.tick()
                self.app.devices.end_tick()


class Figure(Column):
    """A number beneath its name, for the band. It has a steady width as the number changes."""

    def __init__(self, name: str, value: str, ink: Ink = "text", least_width: float = 52) -> None:
        super().__init__(
            Text(name.upper(), style.SMALL, "quiet", "centre"),
            Text(value, style.VALUE, ink, "centre"),
            gap=0,
            align="middle",
        )
        self._least_width = least_width

    def fit_width(self, ruler: Ruler) -> float:
        return max(super().fit_width(ruler), self._least_width * ruler.canvas.text_scale)
