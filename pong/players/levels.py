"""These are the computer's levels. docs/computer.md shows how they fare against each other."""

from dataclasses import dataclass, replace

from pong.content.cast import Habit, Rival, Weakness


@dataclass(frozen=True)
class Level:
    """A level is the numbers that say how well the computer plays, and in what style."""

    reaction: float  # seconds from seeing something to acting on it
    misjudgement: float  # px of error in judging a straight shot at 480 px/s across the court
    recovery: float  # share of full speed at which it goes back to the centre
    boldness: float = 0  # the greatest offset that it chooses on purpose; at 0 it doesn't aim
    greed: float = 0  # what a pickup is worth to it when it aims, where a point is 1
    scatter: float = 0.35  # without aiming, it takes the ball anywhere within this offset
    effort: float = 1.0  # share of full speed at which it goes for a ball
    habit: Habit = "none"  # the kind of shot that it plays whenever it can
    habit_worth: float = 0.6  # what such a shot is worth to it, where a point is 1
    weakness: Weakness = "none"  # the kind of shot that it misjudges
    weakness_error: float = 0  # px of extra error in judging such a shot
    steady: bool = False  # its errors are mostly tiny and now and then large, so its aim shows
    exact: bool = False  # it needs no time to look or to get going, and knows where its rival is
    calm: float = 0  # the share of its errors that it is spared on a slow or a flat shot
    breather: int = 0  # at 3, it leaves every third shot of a rally unaimed; at 0, none

    @classmethod
    def of(cls, rival: Rival, mercy: float = 1.0) -> "Level":
        """Return the level at which a rival, which is a character from a file, plays.

        `mercy` multiplies its errors, so above 1 it is easier to beat.
        """
        level = cls(**dict(rival.skill))  # the file's skill table has the same fields as a level
        return replace(
            level,
            misjudgement=level.misjudgement * mercy,
            weakness_error=level.weakness_error * mercy,
        )


LEVELS = {
    "easy": Level(reaction=0.31, misjudgement=94, recovery=0.2),
    "normal": Level(reaction=0.24, misjudgement=42, recovery=0.3, scatter=0.8),
    "hard": Level(reaction=0.21, misjudgement=31, recovery=0.4, boldness=0.6, greed=0.04),
    "expert": Level(reaction=0.14, misjudgement=22, recovery=1.0, boldness=0.9, greed=0.3),
    "champion": Level(
        reaction=0, misjudgement=0, recovery=1.0, boldness=0.9, greed=0.3, exact=True
    ),
}
