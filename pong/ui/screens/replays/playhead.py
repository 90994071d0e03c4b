"""A place in a replay, with the picture of the match as it was there."""

from bisect import bisect_left
from collections import defaultdict

from pong.match.events import Event, Returned, Scored
from pong.match.view import View
from pong.physics.vector import clamp
from pong.physics.world import TICK_RATE
from pong.replay.highlights import LINGER_TICKS
from pong.replay.replay import Replay
from pong.ui.court.pieces import PICKUPS
from pong.ui.court.scene import Scene

_LABEL_SECONDS = 2  # for which a shot's label stays on the court
_TRAIL_TICKS = 32  # the longest that a ball's trail reaches back
_MOST_EARLIER_SHOTS = 99  # that a seek searches for each ball's last


class Playhead:
    """Moves through a replay, and keeps its `scene` true. Each seek makes a new scene."""

    def __init__(self, replay: Replay, tick: int = 0) -> None:
        self._replay = replay
        self.shows_figures = False  # whether a shot's label gives its numbers
        self.end = replay.ticks + LINGER_TICKS  # so that the last goal's sparks die down
        self.seek(tick)

    def seek(self, tick: int) -> None:
        """Jump to a tick by way of the moments before, so that trails and labels are in place."""
        self.tick = int(clamp(tick, 0, self.end))
        first = max(0, self.tick - _LABEL_SECONDS * TICK_RATE)
        last = min(self.tick, self._replay.ticks)
        events = self._replay.events(first, last)
        goal_ticks = {event.tick for event in events if isinstance(event, Scored)}
        events_at = defaultdict(list)
        for event in events:
            events_at[event.tick].append(event)

        idle = self._view(first)._replace(balls=())  # will do where only time has to pass
        self.scene = Scene(idle, self._replay.header.names, _LABEL_SECONDS)
        self.scene.flourishes.shows_figures = self.shows_figures
        self.scene.met = PICKUPS
        self.scene.show(idle, self._last_shots(before=first, in_play_at=last))
        for each in range(first, self.tick + 1):
            leaves_a_trail = each >= self.tick - _TRAIL_TICKS
            is_seen = leaves_a_trail or each + 1 in goal_ticks
            self.scene.show(self._view(each) if is_seen else idle, events_at[each])

    def advance(self) -> list[Event]:
        """Move on by one tick, and return what happened in it."""
        self.tick += 1
        events = self._replay.events(self.tick, self.tick)
        self.scene.show(self._view(self.tick), events)
        return events

    def _last_shots(self, before: int, in_play_at: int) -> list[Returned]:
        """Return each ball's last shot, which decides its trail and whether pickups are lit."""
        returns = self._replay.tracks.returns
        count = bisect_left(returns, before, key=lambda row: row.tick)
        earlier = returns[max(0, count - _MOST_EARLIER_SHOTS) : count]
        last_rows = {row.ball: row for row in earlier}
        balls = self._replay.balls(in_play_at)
        return [self._replay.shot(last_rows[ball.id]) for ball in balls if ball.id in last_rows]

    def _view(self, tick: int) -> View:
        view = self._replay.view(min(tick, self._replay.ticks))
        if view.winner and tick > view.tick:
            return view._replace(balls=())
        return view
