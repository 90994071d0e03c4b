"""Rectangles, and the size of the window.

Screens are measured in points, with y down. On a phone a point is one CSS pixel. In a larger window
it grows, so that a screen is never much wider than 960 points, and keeps its proportions.
"""

from typing import NamedTuple

from pong.physics.vector import Vec2

Point = tuple[float, float]

_ROOMY = Vec2(960, 540)  # CSS px; in a larger window, a point grows
_CRAMPED = Vec2(600, 300)  # CSS px; in a smaller one, it has to shrink


class Rect(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Rect":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Vec2:
        return Vec2((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def is_empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    def overlaps(self, other: "Rect") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def contains(self, point: Vec2) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def shrunk(self, across: float, down: float) -> "Rect":
        """Return it with this much taken off each side, and off the top and the bottom."""
        return Rect(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def moved_down(self, distance: float) -> "Rect":
        return Rect(self.left, self.top + distance, self.right, self.bottom + distance)

    def within(self, other: "Rect") -> "Rect":
        """Return the part of it that lies in another. That is empty if they don't overlap."""
        return Rect(
            left=max(self.left, other.left),
            top=max(self.top, other.top),
            right=min(self.right, other.right),
            bottom=min(self.bottom, other.bottom),
        )

    def fitting(self, aspect: float) -> "Rect":
        """Return the largest rectangle in its middle whose width is `aspect` times its height."""
        width = min(self.width, self.height * aspect)
        return Rect.around(self.centre, width, width / aspect)

    def distance_to(self, point: Vec2) -> float:
        """Return how far a point is from it, which is 0 inside."""
        across = max(self.left - point.x, 0, point.x - self.right)
        down = max(self.top - point.y, 0, point.y - self.bottom)
        return Vec2(across, down).length


class Insets(NamedTuple):
    """How much of each edge of the window is under a notch or a round corner, in CSS px."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


class Viewport(NamedTuple):
    """The window, as a host reports it."""

    width: int  # in the display's true pixels
    height: int
    density: float = 1.0  # true pixels to a CSS pixel
    insets: Insets = Insets()

    @property
    def zoom(self) -> float:
        """CSS pixels to a point."""
        width = max(self.width, 1) / self.density
        height = max(self.height, 1) / self.density
        if width < _CRAMPED.x or height < _CRAMPED.y:
            return min(width / _CRAMPED.x, height / _CRAMPED.y)
        return max(1.0, min(width / _ROOMY.x, height / _ROOMY.y))

    @property
    def scale(self) -> float:
        """True pixels to a point."""
        return self.zoom * self.density

    @property
    def whole(self) -> Rect:
        """All of the window, in points."""
        return Rect(0, 0, self.width / self.scale, self.height / self.scale)

    @property
    def safe(self) -> Rect:
        """The part of the window that nothing hides, in points."""
        left, top, right, bottom = (inset / self.zoom for inset in self.insets)
        return Rect(left, top, self.whole.right - right, self.whole.bottom - bottom)
