"""The card of something that has come by a link or as a file, which waits for an answer."""

from collections.abc import Sequence

from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Centred, Column, Panel, Row
from pong.ui.kit.pictures import Text
from pong.ui.screens.screen import Screen

_CARD_WIDTH = 800  # points, where the window has room for it
_CARD_HEIGHT = 310


class OfferScreen(Screen):
    """A picture, beside the name of the thing, some facts about it, and the answers."""

    deaf_seconds = 0.6  # it may come in the middle of a rally
    name = ""

    def picture(self) -> Box:
        raise NotImplementedError

    def facts(self) -> Sequence[Box | None]:
        """Return what goes under the name. It scrolls if there is much."""
        raise NotImplementedError

    def answers(self) -> Sequence[Box | None]:
        """Return the controls, which are always in sight."""
        raise NotImplementedError

    def show(self) -> None:
        """Open it over whatever is in view. A match pauses."""
        self.app.screen.on_interrupt()
        self.app.push(self)

    def heading(self) -> Box | None:
        """By touch the title stands beside the way back. Otherwise it is on the card."""
        return super().heading() if self.app.devices.by_touch else None

    def body(self) -> Box:
        picture = self.picture()
        picture.grow = 1
        words = Column(*self._naming(), *self.facts(), gap=6, grow=1)
        card = Row(
            Panel(picture, grow=4),
            Panel(words, *self.answers(), gap=6, grow=5),
            width=_CARD_WIDTH,
            height=_CARD_HEIGHT,
        )
        return Centred(card)

    def _naming(self) -> list[Box]:
        if self.app.devices.by_touch:
            return [Text(self.name, style.HEADING, "left")]
        what_it_is = Text(self.title.upper(), style.LABEL, "quiet")
        return [what_it_is, Text(self.name, style.BANNER, "left")]
