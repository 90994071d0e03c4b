"""The bar under a replay, which shows its goals and its best moments, and can be dragged."""

from collections.abc import Callable
from functools import partial

from pong.content.palette import Colour, faded
from pong.match.events import Returned
from pong.physics.vector import Vec2, clamp
from pong.play.record_rows import best_row
from pong.replay.highlights import Highlights
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Control
from pong.ui.screens.replays.playhead import Playhead

_KNOB_RADIUS = 6  # points
_MARK_LENGTH = 8  # of a goal's mark, from the middle of the bar


def speed_in_words(shot: Returned) -> str:
    """Return a shot's speed as the records give it."""
    return best_row("fastest_shot", shot.velocity.length, shot.deflection.base_speed).value


class Timeline(Control):
    """A bar with the left's goals above it, the right's below, and a knob at the playhead."""

    drags = "any way"

    def __init__(
        self,
        highlights: Highlights,
        playhead: Playhead,
        ticks: int,
        scrub: Callable[[int], object],
        let_go: Callable[[], object],
    ) -> None:
        """`scrub` gets each tick that a pointer is on, and `let_go` is called as that lifts."""
        super().__init__("Timeline", Box(), grow=1)
        self.takes_focus = False
        self._highlights = highlights
        self._playhead = playhead
        self._ticks = max(ticks, 1)
        self._scrub = scrub
        self._let_go = let_go

    def fit_height(self, ruler: Ruler, width: float) -> float:
        return 2 * (_MARK_LENGTH + ruler.canvas.line_height(style.SMALL))

    def tap(self, point: Vec2) -> None:
        self.drag(point, point)
        self.drop()

    def drag(self, point: Vec2, start: Vec2) -> None:
        share = (point.x - self._x_of(0)) / self._length
        self._scrub(round(clamp(share, 0, 1) * self._ticks))

    def drop(self) -> None:
        self._let_go()

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        y = self.rect.centre.y
        tick = self._playhead.tick
        self._draw_best_rally(canvas)
        canvas.meter((self._x_of(0), y), self._length, min(1, tick / self._ticks), theme.quiet)
        goals_key = (self._highlights, self.rect, theme.left, theme.right)
        canvas.stored(goals_key, partial(self._draw_goals, canvas))
        if fastest := self._highlights.fastest_shot:
            x = self._x_of(fastest.tick)
            canvas.circle((x, y), 4, theme.bad)
            words = f"fastest shot: {speed_in_words(fastest)}"
            self._draw_label(canvas, words, x, theme.bad, above=False)
        canvas.circle((self._x_of(tick), y), _KNOB_RADIUS, theme.text)

    @property
    def _length(self) -> float:
        return max(1, self.rect.width - 2 * (_KNOB_RADIUS + style.GAP))

    def _x_of(self, tick: int) -> float:
        return self.rect.centre.x + self._length * (min(1, tick / self._ticks) - 0.5)

    def _draw_best_rally(self, canvas: Canvas) -> None:
        best = self._highlights.best_rally
        if not best.rally:
            return
        colour = canvas.theme.good
        y = self.rect.centre.y
        start = self._x_of(best.start)
        end = max(self._x_of(best.end), start + 3)
        canvas.box((start, y - 5, end, y + 5), faded(colour, 0.4), corner=3)
        self._draw_label(canvas, f"best rally: {best.rally}", (start + end) / 2, colour, above=True)

    def _draw_goals(self, canvas: Canvas) -> None:
        y = self.rect.centre.y
        points = self._highlights.points
        # A set, as a long match may have many goals to each point of the bar.
        marks = {(round(self._x_of(point.end)), point.scorer) for point in points if point.scorer}
        for x, scorer in sorted(marks):
            way = -1 if scorer == "left" else 1
            colour = canvas.theme.of(scorer)
            canvas.capsule((x, y + 3 * way), (x, y + _MARK_LENGTH * way), 1.2, colour)

    def _draw_label(
        self, canvas: Canvas, words: str, x: float, colour: Colour, *, above: bool
    ) -> None:
        """Draw words above or below the bar, as near to `x` as keeps them within it."""
        half_width = canvas.width(words, style.SMALL) / 2
        x = clamp(x, self.rect.left + half_width, self.rect.right - half_width)
        reach = _MARK_LENGTH + canvas.line_height(style.SMALL) / 2
        y = self.rect.centre.y + (-reach if above else reach)
        canvas.text(words, (x, y), style.SMALL, colour, "centre")
