"""Turns frames of any length into ticks of one length."""

from pong.physics.world import TICK

_LONGEST_FRAME = 0.1  # after a stall the game goes on from where it was, and doesn't race


class Ticker:
    """The rules run up to one tick ahead of the picture, so a key shows in the very next frame."""

    def __init__(self) -> None:
        self._ahead = 0.0

    def ticks(self, seconds: float, speed: float = 1.0) -> range:
        self._ahead -= min(seconds, _LONGEST_FRAME) * speed
        count = 0
        while self._ahead < -1e-9:
            self._ahead += TICK
            count += 1
        return range(count)

    @property
    def blend(self) -> float:
        """Where the picture is between the last two ticks, from 0 to 1."""
        return min(1.0, 1 - self._ahead / TICK)
