"""The computer's levels. docs/computer.md shows how they fare against each other."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    reaction: float  # seconds from seeing something to acting on it
    misjudgement: float  # px of error in judging a straight shot at 480 px/s across the court
    aims: bool  # chooses where on the paddle to take the ball
    recovery: float  # share of full speed at which it goes back to the centre


LEVELS = {
    "easy": Level(reaction=0.28, misjudgement=82, aims=False, recovery=0.2),
    "normal": Level(reaction=0.23, misjudgement=44, aims=False, recovery=0.4),
    "hard": Level(reaction=0.19, misjudgement=28, aims=True, recovery=0.7),
    "expert": Level(reaction=0.15, misjudgement=23, aims=True, recovery=1.0),
}
