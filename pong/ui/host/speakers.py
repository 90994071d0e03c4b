"""Arcade's sound. With no audio device, or one that fails, the game goes on in silence."""

import wave
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import arcade
from pyglet.media import Player, PlayerGroup, StreamingSource
from pyglet.media.codecs import AudioData, AudioFormat

from pong.storage.files import ASSETS
from pong.ui.kit.audio import LAYERS

_VOICES = 12  # sounds at once: OpenAL fails at 257, and more than a dozen is only noise
_SAMPLE_BYTES = 2


class _Loop(StreamingSource):
    """A sound that never ends. Pyglet's own looping stops and starts the player, which clicks."""

    def __init__(self, path: Path) -> None:
        with wave.open(str(path)) as file:
            self._samples = file.readframes(file.getnframes())
            self.audio_format: Any = AudioFormat(
                channels=1, sample_size=8 * _SAMPLE_BYTES, sample_rate=file.getframerate()
            )
        self._place = 0  # how far it has played, in bytes

    def seek(self, timestamp: float) -> None:
        self._place = 0

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        """Return the next whole samples, going round to the beginning if they run out."""
        start = self._place
        size = int(num_bytes) // _SAMPLE_BYTES * _SAMPLE_BYTES
        data = self._samples[start : start + size]
        data += self._samples[: size - len(data)]
        self._place = (start + len(data)) % len(self._samples)
        return AudioData(data, len(data))


class ArcadeSpeakers:
    """The desktop's `Speakers`. They are silent until `start` is called."""

    def __init__(self) -> None:
        self._sounds: dict[str, arcade.Sound] = {}
        self._voices: deque[tuple[arcade.Sound, Any]] = deque()  # with their players, oldest first
        self._music: list[Any] = []  # a player for each layer

    def start(self) -> None:
        """Load everything and wake the device now, so that no first hit stutters."""
        self._sounds = {path.stem: arcade.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}
        self.play("wall", volume=0, pan=0, pitch=1)

    def set_music(self, volumes: list[float]) -> None:
        """Set each layer's volume. All the layers start together, the first time one is heard."""
        with suppress(Exception):  # each driver has its own errors
            is_loaded = bool(self._sounds)
            starting = is_loaded and any(volumes) and not self._music
            if starting:
                for layer in LAYERS:
                    player = Player()
                    self._music.append(player)
                    player.queue(_Loop(ASSETS / "music" / f"{layer}.wav"))
            for player, volume in zip(self._music, volumes, strict=False):
                player.volume = volume
            if starting:
                PlayerGroup(self._music).play()

    def play(self, name: str, volume: float, pan: float, pitch: float) -> None:
        """Play a sound by its name. If too many are playing, the oldest is stopped."""
        if not self._sounds:
            return
        sound = self._sounds[name]
        with suppress(Exception):  # each driver has its own errors, as for unplugged headphones
            if len(self._voices) >= _VOICES:
                oldest, player = self._voices.popleft()
                oldest.stop(player)
            self._voices.append((sound, sound.play(volume, pan, speed=pitch)))
