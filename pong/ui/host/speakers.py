"""Arcade's sound. With no audio device, or one that fails, the game goes on in silence."""

from collections import deque
from contextlib import suppress
from typing import Any

import arcade

from pong.storage.files import ASSETS

_VOICES = 12  # OpenAL fails at 257, and more than a dozen is only noise


class ArcadeSpeakers:
    def __init__(self) -> None:
        self._sounds: dict[str, arcade.Sound] = {}
        self._voices: deque[tuple[arcade.Sound, Any]] = deque()

    def start(self) -> None:
        """Load everything and wake the device now, so that no first hit stutters."""
        self._sounds = {path.stem: arcade.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}
        self.play("wall", volume=0, pan=0, pitch=1)

    def play(self, name: str, volume: float, pan: float, pitch: float) -> None:
        if not self._sounds:
            return
        sound = self._sounds[name]
        with suppress(Exception):  # each driver has its own errors, as for unplugged headphones
            if len(self._voices) >= _VOICES:
                oldest, player = self._voices.popleft()
                oldest.stop(player)
            self._voices.append((sound, sound.play(volume, pan, speed=pitch)))
