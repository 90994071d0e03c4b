"""A match of the Tour."""

from collections.abc import Callable, Sequence

from pong.play.tour import TourGame
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.captions import Caption
from pong.ui.kit.boxes import Box
from pong.ui.kit.controls import Button
from pong.ui.kit.page import Page
from pong.ui.screens.match import MatchScreen
from pong.ui.screens.tour.result import TourResultScreen

_HEAT_OF_THE_FINAL = 0.45  # its court is warm from the first serve


class TourMatchScreen(MatchScreen[TourGame]):
    """A match against one of the Tour's rivals."""

    def __init__(self, app: App, game: TourGame, come_back: Callable[[bool], None]) -> None:
        """`come_back` returns to the ladder. It is told whether the last match was won."""
        super().__init__(app, game)
        self._come_back = come_back

    def caption(self) -> Caption:
        words, ink = super().caption()
        if self.activity.is_final and not words:
            return "THE FINAL", GOLD
        return words, ink

    def after_frame(self) -> None:
        self.scene.least_heat = _HEAT_OF_THE_FINAL if self.activity.is_final else 0.0

    def pause_buttons(self) -> Sequence[Box]:
        return [Button("Back to the Tour", self._ask_to_leave)]

    def result(self) -> Page:
        return TourResultScreen(self.app, self.activity, self.restart, self.replay, self._leave)

    def _ask_to_leave(self) -> None:
        self.before_losing("Leave the game", self._leave)

    def _leave(self) -> None:
        self._come_back(self.activity.match.winner == "left")
