"""Four rising celebrations: a game, a series, a rival beaten, and the end of the Tour."""

import math
from random import Random

from pong.content.palette import Colour, faded
from pong.physics.vector import Vec2
from pong.ui.court.backdrop import GOLD
from pong.ui.kit.audio import Audio
from pong.ui.kit.canvas import Canvas

GAME, SERIES, RIVAL, TOUR = 1, 2, 3, 4
_CONFETTI = (0, 30, 80, 130, 220)  # by level
_FIREWORKS = (0, 0, 2, 6, 18)
_FALL_SECONDS, _BURST_SECONDS, _BETWEEN_BURSTS = 3.2, 1.3, 0.5


class Celebration:
    """At level 0 there is nothing to celebrate."""

    def __init__(self, level: int, audio: Audio) -> None:
        self._level, self._audio, self._seconds = level, audio, 0.0
        uniform = Random(level).uniform
        self._confetti = [
            (uniform(0, 1280), uniform(0, 0.5 * level * level), uniform(0.7, 1.2), uniform(0, 7))
            for _ in range(_CONFETTI[level])
        ]
        # At the sides, clear of the words.
        self._bursts = [
            Vec2(640 + (-1) ** number * uniform(380, 540), uniform(110, 420))
            for number in range(_FIREWORKS[level])
        ]

    @property
    def going_on(self) -> bool:
        return self._level > 0 and self._seconds < 0.5 * self._level**2 + _FALL_SECONDS

    def update(self, seconds: float) -> None:
        if self._level and not self._seconds:
            self._audio.play("win" if self._level == GAME else f"win_{self._level}")
        self._seconds += max(seconds, 1e-9)

    def draw(self, canvas: Canvas, colour: Colour) -> None:
        colours = (colour, GOLD, canvas.theme.good, canvas.theme.bad)[: self._level]
        for number, (x, start, speed, phase) in enumerate(self._confetti):
            if 0 < (age := (self._seconds - start) / _FALL_SECONDS) < 1:
                at = Vec2(x + 26 * math.sin(phase + 7 * age), 760 * speed * age - 10)
                half = Vec2(math.cos(phase + 12 * age), math.sin(phase + 12 * age)) * 5
                canvas.capsule(
                    at - half,
                    at + half,
                    2.2,
                    faded(colours[number % len(colours)], min(0.8, 3 - 3 * age)),
                )
        for number, at in enumerate(self._bursts):
            if 0 < (age := (self._seconds - number * _BETWEEN_BURSTS) / _BURST_SECONDS) < 1:
                reach = (70 + 20 * self._level) * age * (2 - age)
                tint = colours[number % len(colours)]
                for degrees in range(0, 360, 20):
                    way, sag = Vec2(reach, 0).rotated(degrees), Vec2(0, 30 * age * age)
                    canvas.taper(
                        at + way * 0.6 + sag,
                        at + way + sag,
                        0.5,
                        2.5,
                        faded(tint, 0),
                        faded(tint, 1 - age),
                    )
