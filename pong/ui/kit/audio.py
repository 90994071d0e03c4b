"""What is played, how loud and from where."""

import time
from typing import Protocol

from pong.physics.vector import clamp
from pong.settings.schema import COURT_WIDTH, SoundSettings

_SHORTEST_REPEAT = 0.04  # seconds


class Speakers(Protocol):
    """The host's part."""

    def start(self) -> None: ...
    def play(self, name: str, volume: float, pan: float, pitch: float) -> None: ...


class Audio:
    def __init__(self, speakers: Speakers) -> None:
        self.settings, self.speakers = SoundSettings(), speakers
        self._last_played: dict[str, float] = {}

    def start(self) -> None:
        self.speakers.start()

    def play(
        self, name: str, x: float | None = None, pitch: float = 1.0, loudness: float = 1.0
    ) -> None:
        """Play a sound, panned to a place on the court."""
        volume = 0 if self.settings.muted else loudness * (self.settings.volume / 100) ** 2
        now = time.monotonic()
        if not volume or now - self._last_played.get(name, 0) < _SHORTEST_REPEAT:
            return
        self._last_played[name] = now
        pan = 0.0 if x is None else 0.6 * clamp(2 * x / COURT_WIDTH - 1, -1, 1)
        self.speakers.play(name, min(volume, 1.0), pan, pitch)


def pitch_of(scale: float) -> float:
    """Four times the speed sounds an octave higher."""
    return float(scale**0.5)
