"""The bar under a replay, with its points and its best moments marked."""

from pong.content.palette import faded
from pong.match.court import INDEX
from pong.physics.vector import Vec2, clamp
from pong.play.progress import best_row
from pong.replay.highlights import Highlights
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Rect

Y = 650
_LEFT, _RIGHT = 316, 1040
_GRIP = Rect(_LEFT - 12, Y - 26, _RIGHT + 12, Y + 26)


class Timeline:
    def __init__(self, highlights: Highlights, ticks: int) -> None:
        self._highlights, self._ticks = highlights, max(ticks, 1)
        # The left's goals stand above the bar, and the right's hang below it.
        self._goals = {
            (round(self._x_of(point.end)), point.scorer)
            for point in highlights.points
            if point.scorer
        }

    def grips(self, point: Vec2) -> bool:
        return _GRIP.contains(point)

    def tick_at(self, x: float) -> int:
        return round(clamp((x - _LEFT) / (_RIGHT - _LEFT), 0, 1) * self._ticks)

    def draw(self, canvas: Canvas, tick: int) -> None:
        theme = canvas.theme
        best, fastest = self._highlights.best_rally, self._highlights.fastest_shot
        if best.rally:
            start, end = self._x_of(best.start), self._x_of(best.end)
            canvas.box((start, Y - 7, max(end, start + 3), Y + 7), faded(theme.good, 0.4), corner=3)
            label = f"best rally: {best.rally}"
            canvas.text(label, ((start + end) / 2, Y - 21), style.TINY, theme.good, "centre")
        canvas.meter((_LEFT, Y), _RIGHT - _LEFT, min(1, tick / self._ticks), theme.quiet)
        for x, scorer in sorted(self._goals):
            away = 1 if INDEX[scorer] else -1
            canvas.capsule((x, Y + 3 * away), (x, Y + 11 * away), 1.5, theme.of(scorer))
        if fastest:
            at = self._x_of(fastest.tick)
            canvas.circle((at, Y), 4.5, theme.bad)
            label = f"fastest shot: {best_row('fastest_shot', fastest.velocity.length)[1]}"
            canvas.text(label, (at, Y + 21), style.TINY, theme.bad, "centre")
        canvas.circle((self._x_of(tick), Y), 7, theme.text)

    def _x_of(self, tick: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * min(1, tick / self._ticks)
