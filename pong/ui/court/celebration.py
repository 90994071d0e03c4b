"""Four rising celebrations: a game, a series, a rival beaten, and the end of the Tour."""

import math
from random import Random
from typing import NamedTuple

from pong.content.palette import Colour, faded
from pong.physics.vector import Vec2
from pong.ui.court.backdrop import GOLD
from pong.ui.kit.audio import Audio
from pong.ui.kit.canvas import Canvas

# The levels of celebration. Each has one more colour than the last.
GAME = 1
SERIES = 2
RIVAL = 3
TOUR = 4

_CONFETTI = {0: 0, GAME: 30, SERIES: 80, RIVAL: 130, TOUR: 220}  # how many pieces
_FIREWORKS = {0: 0, GAME: 0, SERIES: 2, RIVAL: 6, TOUR: 18}
_FALL_SECONDS = 3.2
_FIREWORK_SECONDS = 1.3
_SECONDS_BETWEEN_FIREWORKS = 0.5


class _ConfettiPiece(NamedTuple):
    """One piece of confetti."""

    across: float  # as a share of the window's width
    delay: float  # seconds until it starts to fall
    speed: float  # 1 takes it just down the window
    phase: float  # of its sway and its spin, in radians


class Celebration:
    """The fanfare, confetti and fireworks after a win. At level 0 there are none."""

    def __init__(self, level: int, audio: Audio) -> None:
        self._level = level
        self._audio = audio
        self._seconds = 0.0  # since it began
        self._longest_delay = 0.5 * level * level
        random = Random(level)
        self._confetti = [
            _ConfettiPiece(
                across=random.random(),
                delay=random.uniform(0, self._longest_delay),
                speed=random.uniform(0.9, 1.3),
                phase=random.uniform(0, 7),
            )
            for _ in range(_CONFETTI[level])
        ]
        self._fireworks: list[Vec2] = []  # as shares of the window's width and height
        for number in range(_FIREWORKS[level]):
            side = -1 if number % 2 else 1  # right and left in turn, clear of the words
            across = 0.5 + side * random.uniform(0.3, 0.42)
            self._fireworks.append(Vec2(across, random.uniform(0.15, 0.58)))

    @property
    def going_on(self) -> bool:
        """Whether any confetti has yet to fall."""
        return self._level > 0 and self._seconds < self._longest_delay + _FALL_SECONDS

    def update(self, seconds: float) -> None:
        if self._level > 0 and self._seconds == 0:
            self._audio.play("win" if self._level == GAME else f"win_{self._level}")
        self._seconds += max(seconds, 1e-9)  # never 0, or the fanfare would play again

    def draw(self, canvas: Canvas, colour: Colour) -> None:
        """Draw the confetti and the fireworks, all over the window. `colour` is the winner's."""
        colours = (colour, GOLD, canvas.theme.good, canvas.theme.bad)[: self._level]
        for number, piece in enumerate(self._confetti):
            age = (self._seconds - piece.delay) / _FALL_SECONDS
            if 0 < age < 1:
                _draw_confetti_piece(canvas, piece, age, colours[number % len(colours)])
        window = canvas.viewport.whole
        radius = window.height * (0.1 + 0.028 * self._level)
        for number, place in enumerate(self._fireworks):
            age = (self._seconds - number * _SECONDS_BETWEEN_FIREWORKS) / _FIREWORK_SECONDS
            if 0 < age < 1:
                centre = Vec2(place.x * window.width, place.y * window.height)
                _draw_firework(canvas, centre, radius, age, colours[number % len(colours)])


def _draw_confetti_piece(canvas: Canvas, piece: _ConfettiPiece, age: float, colour: Colour) -> None:
    """Draw a piece of confetti that sways and spins as it falls. `age` runs from 0 to 1."""
    sway = 20 * math.sin(piece.phase + 7 * age)
    window = canvas.viewport.whole
    fallen = (window.height + 40) * piece.speed * age
    centre = Vec2(piece.across * window.width + sway, fallen - 10)
    spin = piece.phase + 12 * age
    half = Vec2(math.cos(spin), math.sin(spin)) * 4
    opacity = min(0.8, 3 - 3 * age)
    canvas.capsule(centre - half, centre + half, radius=1.7, colour=faded(colour, opacity))


def _draw_firework(canvas: Canvas, centre: Vec2, radius: float, age: float, colour: Colour) -> None:
    """Draw a ring of streaks that spread, slow down, sag and fade. `age` runs from 0 to 1."""
    reach = radius * age * (2 - age)
    sag = Vec2(0, 30 * age * age)
    for degrees in range(0, 360, 20):
        outwards = Vec2(reach, 0).rotated(degrees)
        canvas.taper(
            start=centre + outwards * 0.6 + sag,
            end=centre + outwards + sag,
            radius=0.5,
            end_radius=2.5,
            colour=faded(colour, 0),
            end_colour=faded(colour, 1 - age),
        )
