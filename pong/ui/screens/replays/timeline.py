"""A place in a replay, and the bar that shows it among the points and the best moments."""

from bisect import bisect_left
from collections import defaultdict
from operator import itemgetter

from pong.content.palette import faded
from pong.court import INDEX
from pong.match.events import Event, Scored
from pong.match.view import View
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK_RATE
from pong.play.record_rows import best_row
from pong.replay.highlights import LINGER_TICKS, Highlights
from pong.replay.replay import Replay
from pong.ui.court.pieces import PICKUPS
from pong.ui.court.scene import Scene
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect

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
            canvas.text(label, ((start + end) / 2, Y - 21), style.SMALL, theme.good, "centre")
        canvas.meter((_LEFT, Y), _RIGHT - _LEFT, min(1, tick / self._ticks), theme.quiet)
        for x, scorer in sorted(self._goals):
            away = 1 if INDEX[scorer] else -1
            canvas.capsule((x, Y + 3 * away), (x, Y + 11 * away), 1.5, theme.of(scorer))
        if fastest:
            at = self._x_of(fastest.tick)
            canvas.circle((at, Y), 4.5, theme.bad)
            row = best_row("fastest_shot", fastest.velocity.length, fastest.deflection.base_speed)
            label = f"fastest shot: {row.value}"
            canvas.text(label, (at, Y + 21), style.SMALL, theme.bad, "centre")
        canvas.circle((self._x_of(tick), Y), 7, theme.text)

    def _x_of(self, tick: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * min(1, tick / self._ticks)


_LABEL_SECONDS = 2
_TRAIL_TICKS = 32


class Playhead:
    def __init__(self, replay: Replay, tick: int = 0) -> None:
        self._replay, self.shows_figures = replay, False
        self.end = replay.ticks + LINGER_TICKS  # so that the last goal's sparks die down
        self.seek(tick)

    def seek(self, tick: int) -> None:
        """Jump there by way of the moments before, so that trails and labels are in place."""
        self.tick = tick = max(0, min(tick, self.end))
        first, last = max(0, tick - _LABEL_SECONDS * TICK_RATE), min(tick, self._replay.ticks)
        events = defaultdict(list)
        for event in self._replay.events(first, last):
            events[event.tick].append(event)
        goals = {each for each, happened in events.items() if Scored in map(type, happened)}
        idle = self._view(first)._replace(balls=())  # will do where only time has to pass
        self.scene = Scene(idle, self._replay.header.names, _LABEL_SECONDS)
        self.scene.flourishes.shows_figures, self.scene.met = self.shows_figures, PICKUPS
        # A ball's last shot, however long ago, decides its trail and whether pickups are lit.
        earlier = bisect_left(self._replay.tracks.returns, first, key=itemgetter(0))
        rows = {row[1]: row for row in self._replay.tracks.returns[max(0, earlier - 99) : earlier]}
        shots = [rows[ball.id] for ball in self._replay.balls(last) if ball.id in rows]
        self.scene.show(idle, map(self._replay.shot, shots))
        for each in range(first, tick + 1):
            matters = each >= tick - _TRAIL_TICKS or each + 1 in goals
            self.scene.show(self._view(each) if matters else idle, events[each])

    def advance(self) -> list[Event]:
        self.tick += 1
        events = self._replay.events(self.tick, self.tick)
        self.scene.show(self._view(self.tick), events)
        return events

    def _view(self, tick: int) -> View:
        view = self._replay.view(min(tick, self._replay.ticks))
        return view._replace(balls=()) if view.winner and tick > view.tick else view
