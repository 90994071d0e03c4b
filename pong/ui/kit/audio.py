"""Sound. With no audio device, or one that fails, the game goes on in silence."""

import time
from collections import deque
from contextlib import suppress
from typing import Any

import arcade

from pong.physics.vector import clamp
from pong.settings.schema import COURT_WIDTH, SoundSettings
from pong.storage.files import ASSETS

_VOICES = 12  # OpenAL fails at 257, and more than a dozen is only noise
_SHORTEST_REPEAT = 0.04  # seconds


class Audio:
    def __init__(self) -> None:
        self.settings = SoundSettings()
        self._sounds: dict[str, arcade.Sound] = {}
        self._voices: deque[tuple[arcade.Sound, Any]] = deque()
        self._last_played: dict[str, float] = {}

    def start(self) -> None:
        """Load everything and wake the device now, so that no first hit stutters."""
        self._sounds = {path.stem: arcade.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}
        self._voice(self._sounds["wall"], volume=0)

    def play(
        self, name: str, x: float | None = None, pitch: float = 1.0, loudness: float = 1.0
    ) -> None:
        """Play a sound, panned to a place on the court."""
        volume = 0 if self.settings.muted else loudness * (self.settings.volume / 100) ** 2
        now = time.monotonic()
        if not (volume and self._sounds) or now - self._last_played.get(name, 0) < _SHORTEST_REPEAT:
            return
        self._last_played[name] = now
        pan = 0.0 if x is None else 0.6 * clamp(2 * x / COURT_WIDTH - 1, -1, 1)
        self._voice(self._sounds[name], min(volume, 1.0), pan, pitch)

    def _voice(self, sound: arcade.Sound, volume: float, pan: float = 0, pitch: float = 1) -> None:
        with suppress(Exception):  # each driver has its own errors, as for unplugged headphones
            if len(self._voices) >= _VOICES:
                oldest, player = self._voices.popleft()
                oldest.stop(player)
            self._voices.append((sound, sound.play(volume, pan, speed=pitch)))


def pitch_of(scale: float) -> float:
    """Four times the speed sounds an octave higher."""
    return float(scale**0.5)
