"""Remembers the last point, for its replay."""

from collections import deque

from pong.match.events import Scored, Served
from pong.match.match import Match
from pong.physics.world import TICK_RATE
from pong.session.session import Frame

_LONGEST = 30 * TICK_RATE  # of a longer point, the end is kept


class LastPoint:
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self._since_serve: deque[Frame] = deque(maxlen=_LONGEST)

    def watch(self, frame: Frame, match: Match) -> None:
        kinds = {type(event) for event in frame.events}
        if Served in kinds:
            self._since_serve.clear()
        self._since_serve.append(frame)
        if Scored in kinds:
            self.frames = list(self._since_serve)
