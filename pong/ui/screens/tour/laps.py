"""The dialog that leads to a tour's other lap, to a new go at it, and to those put aside."""

from collections.abc import Callable
from functools import partial

from pong.play.tour import LAPS, TourProgress
from pong.storage.book import Medal
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.screen import Dialog

_LAP_NAMES = ("First lap", "Second lap")


class LapsDialog(Dialog):
    """Lists the laps that have been reached, and the goes. Nothing that it does loses a medal."""

    width = 440.0

    def __init__(self, app: App, progress: TourProgress, show_lap: Callable[[int], None]) -> None:
        super().__init__(app, "Laps and Tours")
        self._progress = progress
        self._show_lap = show_lap

    def body(self) -> Box:
        return Column(*self._laps(), *self._other_goes(), *self._new_go(), gap=6)

    def _laps(self) -> list[Box]:
        progress = self._progress
        buttons: list[Box] = []
        for lap in range(progress.lap + 1):
            medals = list(progress.results(lap).medals.values())
            tally = _tally(medals, len(progress.stages))
            buttons.append(Button(_LAP_NAMES[lap], partial(self._open_lap, lap), tally))
        return buttons

    def _other_goes(self) -> list[Box]:
        progress = self._progress
        buttons: list[Box] = []
        for go in progress.record.goes:
            if go.number != progress.go.number:
                tally = _tally(go.medals, LAPS * len(progress.stages))
                take_up = partial(self._take_up, go.number)
                buttons.append(Button(f"Back to Tour {go.number}", take_up, tally))
        return buttons

    def _new_go(self) -> list[Box]:
        if not self._progress.go.medals:
            return []
        note = "You win the paddles anew. This Tour is kept."
        return [
            Button("Begin a new Tour", self._begin_again),
            Text(note, style.NOTE, "quiet", "centre"),
        ]

    def _open_lap(self, lap: int) -> None:
        self.app.pop()
        self._show_lap(lap)

    def _take_up(self, go_number: int) -> None:
        self._progress.take_up(go_number)
        self._open_lap(self._progress.lap)

    def _begin_again(self) -> None:
        self._progress.begin_again()
        self._open_lap(0)


def _tally(medals: list[Medal], stops: int) -> str:
    """Say how many of these stops are won, and how many with gold.

    >>> _tally(["gold", "bronze", "silver"], stops=8)
    '3 of 8 won, 1 gold'
    """
    return f"{len(medals)} of {stops} won, {medals.count('gold')} gold"
