"""Remembers the last point, for its replay."""

from collections import deque

from pong.match.events import Scored, Served
from pong.physics.world import TICK_RATE
from pong.ui.court.snapshot import Snapshot

_LONGEST = 30 * TICK_RATE  # of a longer point, the end is kept


class Recorder:
    def __init__(self) -> None:
        self.last_point: list[Snapshot] = []
        self._since_serve: deque[Snapshot] = deque(maxlen=_LONGEST)

    def record(self, state: Snapshot) -> None:
        kinds = {type(event) for event in state.events}
        if Served in kinds:
            self._since_serve.clear()
        self._since_serve.append(state)
        if Scored in kinds:
            self.last_point = list(self._since_serve)
