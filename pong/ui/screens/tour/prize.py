"""The offer of a paddle that has just been won."""

from collections.abc import Callable
from functools import partial

from pong.content.cast import PaddleFile
from pong.play.tour import TourProgress
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.cards import paddle_card
from pong.ui.screens.tour.parts import STANDARD_RULES, TwoSizeScreen

_WIDTH = 660  # points, at most
_HEIGHT = 270  # of a card and its button


class PrizeScreen(TwoSizeScreen):
    """The new paddle beside the player's own. It comes back until one of them is chosen."""

    title = "A new paddle"
    note = "You can change before any match."

    def __init__(
        self, app: App, progress: TourProgress, prize: PaddleFile, then: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._progress = progress
        self._prize = prize
        self._then = then

    def on_back(self) -> None:
        self._choose(self._progress.paddle)

    def heading(self) -> Box | None:
        """In a roomy window the title is over the cards, and only touch's way back is here."""
        if not self.is_roomy:
            return super().heading()
        way_back, _ = self.buttons()
        return Row(*way_back) if way_back else None

    def body(self) -> Box:
        own = self._progress.paddle
        take = Button("Play with it", partial(self._choose, self._prize), main=True, height=44)
        keep = Button("Keep mine", partial(self._choose, own), height=44)
        won = paddle_card(self._prize, STANDARD_RULES, GOLD, "won", grow=1)
        yours = paddle_card(own, STANDARD_RULES, "left", "yours", grow=1)
        cards = Row(Column(won, take, grow=1, width=200), Column(yours, keep, grow=1, width=200))
        cards.width = _WIDTH
        if not self.is_roomy:
            cards.grow = 1
            return Column(cards)
        cards.height = _HEIGHT * self.app.text_scale
        verdict = Text(self.title, style.VERDICT, GOLD, "centre")
        note = Text(self.note, style.NOTE, "quiet", "centre")
        return Column(Box(grow=1), verdict, cards, note, Box(grow=1))

    def _choose(self, paddle: PaddleFile) -> None:
        self._progress.choose_paddle(paddle)
        self.app.pop()
        self._then()
