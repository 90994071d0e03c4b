"""The sizes that text and controls come in, in points. Every screen picks from these."""

from typing import Literal, NamedTuple

Face = Literal["regular", "bold"]


class Style(NamedTuple):
    """A size and a weight of text."""

    size: float
    face: Face = "regular"

    @property
    def bold(self) -> "Style":
        return Style(self.size, "bold")


LEAST_SIZE = 12  # no text is drawn smaller, not even in a picture that has been shrunk
LARGER_TEXT = 1.25  # what the setting of that name multiplies every size by
LINE_HEIGHT = 1.35  # times the size

SMALL = Style(12)  # on plots, and beside small things
NOTE = Style(13)  # an explanation
BODY = Style(14)
ROW = Style(15)  # of a menu

LABEL = SMALL.bold
STRONG = BODY.bold
VALUE = ROW.bold
HEADING = Style(20, "bold")
BANNER = Style(26, "bold")
VERDICT = Style(32, "bold")
GIANT = Style(52, "bold")

GAP = 8  # between two boxes
MARGIN = 12  # at the edge of the window, and inside a panel or a control
CORNER = 8
FINGER = 40  # the least width and height of anything that is pressed by touch
ROW_HEIGHT = 32  # of a control, with any other device
