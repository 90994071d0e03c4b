"""The sizes and faces that text comes in. Every screen picks from these."""

from typing import Literal, NamedTuple

Face = Literal["regular", "bold"]


class Style(NamedTuple):
    size: float  # px on the court
    face: Face = "regular"

    @property
    def bold(self) -> "Style":
        return Style(self.size, "bold")


TINY = Style(13)  # on plots and beside small things
SMALL = Style(15)
NOTE = Style(16)  # an explanation
BODY = Style(17)
ROW = Style(20)  # of a menu
MESSAGE = Style(25)

TAG = TINY.bold
LABEL = SMALL.bold
STRONG = Style(18, "bold")
VALUE = ROW.bold
HEADING = Style(26, "bold")
BANNER = Style(32, "bold")
VERDICT = Style(48, "bold")
SCORE = Style(68, "bold")
GIANT = Style(84, "bold")
