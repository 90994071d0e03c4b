"""Free practice, in which the machine makes up its balls as it goes."""

from collections.abc import Sequence

from pong.play.practice import FreePractice
from pong.ui.app import App
from pong.ui.court.captions import Caption
from pong.ui.kit import style
from pong.ui.kit.boxes import Box
from pong.ui.kit.pictures import Text
from pong.ui.screens.solo import SoloScreen


def open_free_practice(app: App, way_back: str) -> None:
    app.push(FreePracticeScreen(app, FreePractice(app), way_back))


class FreePracticeScreen(SoloScreen[FreePractice]):
    """Targets without end, and a count of those that were hit."""

    title = "Free practice"

    def hits(self) -> int:
        return self.activity.mode.hits

    def state(self) -> object:
        return super().state(), self._balls_judged()

    def standing(self) -> Sequence[Box]:
        return [Text(f"{self.hits()} of {self._balls_judged()}", style.STRONG, "good")]

    def caption(self) -> Caption:
        if self.is_held:
            return super().caption()
        return "Endless targets, with the tuning from your settings.", "quiet"

    def _balls_judged(self) -> int:
        return sum(1 for attempt in self.activity.mode.attempts if attempt.hit is not None)
