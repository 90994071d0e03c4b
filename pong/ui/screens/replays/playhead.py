"""A place in a replay, and the picture there."""

from bisect import bisect_left
from collections import defaultdict
from operator import itemgetter

from pong.match.events import Event, Scored
from pong.match.view import View
from pong.physics.world import TICK_RATE
from pong.replay.highlights import LINGER_TICKS
from pong.replay.replay import Replay
from pong.ui.court.scene import Scene

_LABEL_SECONDS = 2
_TRAIL_TICKS = 32


class Playhead:
    def __init__(self, replay: Replay, tick: int = 0) -> None:
        self._replay = replay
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
