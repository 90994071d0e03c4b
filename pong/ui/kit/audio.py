"""What is played, how loud and from where. Every sound and the music are in C major pentatonic."""

import math
from typing import Protocol

from pong.court import COURT_WIDTH
from pong.physics.vector import clamp
from pong.settings.schema import SoundSettings

LAYERS = ("menu", "bass", "pulse", "tune")  # of the music, each a loop of the same length
_SHORTEST_REPEAT = 0.04  # seconds
_SEMITONES = (-12, -10, -8, -5, -3, 0, 2, 4, 7, 9, 12)  # along the paddle, from its bottom
_FADE_SECONDS = 1.2
# Sounds at once add up. Each peaks at under a half, and is taken to die away over this time,
_RINGS_FOR = 0.12  # seconds
_HEADROOM = 1.6  # so their volumes may add up to this.


class Speakers(Protocol):
    """What a host does to make sound."""

    def start(self) -> None: ...
    def play(self, name: str, volume: float, pan: float, pitch: float) -> None: ...
    def set_music(self, volumes: list[float]) -> None:
        """Set the volume of each of the `LAYERS`, which all play in step, round and round."""


class Audio:
    """Plays sounds and fades the music, at the volumes that the settings give."""

    def __init__(self, speakers: Speakers) -> None:
        self.settings = SoundSettings()
        self.speakers = speakers
        self._silent = False
        self._now = 0.0  # seconds
        self._ringing = 0.0  # the volume of the sounds that have yet to die away
        self._last_played: dict[str, float] = {}
        self._levels = dict.fromkeys(LAYERS, 0.0)  # of the music, as it fades
        self._sent = [0.0] * len(LAYERS)  # the volumes that the speakers last got

    def start(self) -> None:
        self.speakers.start()
        self.speakers.set_music(self._sent)

    def update(self, seconds: float, music: dict[str, float], *, silent: bool = False) -> None:
        """Fade each layer of the music towards its wanted level. `silent` stops all sound."""
        self._now += seconds
        self._silent = silent
        self._ringing *= math.exp(-seconds / _RINGS_FOR)
        step = seconds / _FADE_SECONDS
        volume = self._volume * (self.settings.music_volume / 100) ** 2
        for layer, level in self._levels.items():
            self._levels[layer] += clamp(music.get(layer, 0) - level, -step, step)
        volumes = [round(volume * level, 3) for level in self._levels.values()]
        if volumes != self._sent:
            self._sent = volumes
            self.speakers.set_music(volumes)

    def play(
        self, name: str, x: float | None = None, pitch: float = 1.0, loudness: float = 1.0
    ) -> None:
        """Play a sound, panned to a place on the court. In a crowd it is quieter."""
        volume = min(loudness * self._volume, 1.0, _HEADROOM - self._ringing)
        if volume <= 0 or self._now - self._last_played.get(name, -1) < _SHORTEST_REPEAT:
            return
        self._last_played[name] = self._now
        self._ringing += volume
        pan = 0.0 if x is None else 0.6 * clamp(2 * x / COURT_WIDTH - 1, -1, 1)
        self.speakers.play(name, volume, pan, pitch)

    @property
    def _volume(self) -> float:
        return 0.0 if self.settings.muted or self._silent else (self.settings.volume / 100) ** 2


def pitch_of(offset: float) -> float:
    """Return the pitch of a hit, as a multiple of the sound's own. It rises up the paddle.

    >>> [round(pitch_of(offset), 3) for offset in (-1, 0, 0.6, 1)]
    [0.5, 1.0, 1.498, 2.0]
    """
    return float(2 ** (_SEMITONES[round((offset + 1) * 5)] / 12))
