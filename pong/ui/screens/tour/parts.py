"""What more than one of the Tour's screens shows."""

from functools import partial

from pong.play.tour import TourProgress
from pong.settings.schema import Settings
from pong.ui.kit.boxes import Ruler
from pong.ui.kit.controls import Toggle
from pong.ui.screens.screen import Screen

PLAY = "play"  # the key of the button that begins a match, whatever its label
STANDARD_RULES = Settings()  # by which the Tour plays, whatever the player's settings are
_ROOMY_HEIGHT = 480  # points; in a shorter window the pictures are smaller


class TwoSizeScreen(Screen):
    """A screen with one layout for a roomy window, and another for a short one like a phone's."""

    is_roomy = True

    def lay_out(self, ruler: Ruler, surroundings: object) -> None:
        self.is_roomy = ruler.canvas.viewport.safe.height >= _ROOMY_HEIGHT
        super().lay_out(ruler, surroundings)


def slower_game_switch(progress: TourProgress, lap: int, number: int) -> Toggle | None:
    """Return the switch for a slower game, if the player has lost often enough at this stop."""
    if not progress.offers_slower_game(lap, number):
        return None
    switch = partial(progress.set_slowed, lap, number)
    return Toggle("A slower game", progress.is_slowed(lap, number), switch)
