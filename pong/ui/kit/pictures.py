"""The boxes that show something and can't be pressed: text, a picture, and the court."""

from collections.abc import Callable
from typing import Literal, Unpack

from pong.content.palette import Colour, Theme
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.vector import Vec2
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Ruler, Sizing
from pong.ui.kit.canvas import Align, Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.style import Style

# A colour, or its part in the theme, so that it follows an arena's look and high contrast.
Ink = Colour | Literal["text", "quiet", "left", "right", "good", "bad", "court"]

COURT_ASPECT = COURT_WIDTH / COURT_HEIGHT


def colour_of(ink: Ink, theme: Theme) -> Colour:
    colour: Colour = getattr(theme, ink) if isinstance(ink, str) else ink
    return colour


class Text(Box):
    """Words, on as many lines as they need. They sit half way down a box that is taller."""

    def __init__(
        self,
        text: str,
        text_style: Style = style.BODY,
        ink: Ink = "text",
        align: Align = "left",
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(**sizing)
        self.text = text
        self._style = text_style
        self._ink = ink
        self._align = align
        self._lines: list[str] = []

    def fit_width(self, ruler: Ruler) -> float:
        return max(ruler.canvas.width(line, self._style) for line in self.text.split("\n"))

    def fit_height(self, ruler: Ruler, width: float) -> float:
        lines = ruler.canvas.wrapped(self.text, self._style, width)
        return len(lines) * ruler.canvas.line_height(self._style)

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        self._lines = ruler.canvas.wrapped(self.text, self._style, rect.width)

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        x = {"left": rect.left, "centre": rect.centre.x, "right": rect.right}[self._align]
        step = canvas.line_height(self._style)
        y = rect.centre.y - step * (len(self._lines) - 1) / 2
        colour = colour_of(self._ink, canvas.theme)
        for line in self._lines:
            canvas.text(line, (x, y), self._style, colour, self._align)
            y += step


class Picture(Box):
    """A box that a function paints in every frame, given the box's rectangle."""

    def __init__(
        self,
        paint: Callable[[Canvas, Rect], object],
        aspect: float | None = None,
        **sizing: Unpack[Sizing],
    ) -> None:
        """With an `aspect`, its width is always that many times its height."""
        super().__init__(**sizing)
        self._paint = paint
        self._aspect = aspect

    def fit_width(self, ruler: Ruler) -> float:
        return (self.height or 0) * (self._aspect or 0)

    def fit_height(self, ruler: Ruler, width: float) -> float:
        return width / self._aspect if self._aspect else 0

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect.fitting(self._aspect) if self._aspect else rect

    def draw(self, canvas: Canvas) -> None:
        if not self.rect.is_empty:
            self._paint(canvas, self.rect)


class CourtPicture(Picture):
    """The court, as large as fits. Its function paints in the court's own 1280 × 720 px.

    Nothing that it paints gets outside it.
    """

    def __init__(
        self,
        paint: Callable[[Canvas], object],
        theme: Theme | None = None,
        *,
        words: bool = True,
        **sizing: Unpack[Sizing],
    ) -> None:
        """A preview may have its own `theme`. One that is too small for `words` leaves them out."""
        super().__init__(self._paint_framed, COURT_ASPECT, **sizing)
        self._paint_court = paint
        self._theme = theme
        self._words = words

    @property
    def zoom(self) -> float:
        """Points to one of the court's px."""
        return max(self.rect.width, 1) / COURT_WIDTH

    def to_court(self, point: Vec2) -> Vec2:
        """Return where on the court a point of the window is. That may be beyond its edges."""
        return (point - Vec2(self.rect.left, self.rect.top)) / self.zoom

    def _paint_framed(self, canvas: Canvas, rect: Rect) -> None:
        outer_theme = canvas.theme
        if self._theme and outer_theme.glows:  # high contrast holds in a preview too
            canvas.theme = self._theme
            canvas.box(rect, self._theme.court)
        corner = Vec2(rect.left, rect.top)
        with canvas.layer(shift=corner, zoom=self.zoom, clip=rect, words=self._words):
            self._paint_court(canvas)
        canvas.frame_of(rect, canvas.theme.line)
        canvas.theme = outer_theme
