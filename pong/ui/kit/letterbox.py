"""Where the court sits in the window. The one place that knows the window has y up."""

from typing import NamedTuple, Self

from pong.physics.vector import Vec2
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH


class Letterbox(NamedTuple):
    width: int
    height: int
    scale: float
    left: int  # the bars' thickness
    bottom: int

    @classmethod
    def fit(cls, width: int, height: int) -> Self:
        width, height = max(width, 1), max(height, 1)
        scale = min(width / COURT_WIDTH, height / COURT_HEIGHT)
        left, bottom = (width - COURT_WIDTH * scale) / 2, (height - COURT_HEIGHT * scale) / 2
        return cls(width, height, scale, round(left), round(bottom))

    def to_court(self, x: float, y: float) -> Vec2:
        return Vec2((x - self.left) / self.scale, (self.height - self.bottom - y) / self.scale)

    def bars(self) -> list[tuple[int, int, int, int]]:
        width, height, _, left, bottom = self
        if left:
            return [(0, 0, left, height), (width - left, 0, left, height)]
        return [(0, 0, width, bottom), (0, height - bottom, width, bottom)] if bottom else []
