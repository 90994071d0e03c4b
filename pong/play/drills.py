"""The drills, as data. The court is 720 px high, and y runs down from its top."""

import math
from typing import NamedTuple

from pong.settings.schema import COURT_HEIGHT, Settings
from pong.storage.book import Medal

# The same for everybody, so that medals compare.
PLAIN_RALLY = {"power_ups.enabled": False, "match.rally_speedup": 0, "match.overtime_seconds": 0}
DRILL_SETTINGS = Settings().replace(PLAIN_RALLY)
_SHARES: dict[Medal, float] = {"gold": 0.85, "silver": 0.66, "bronze": 0.5}  # of the balls


class Target(NamedTuple):
    """What a return has to do. With nothing set, any return will do."""

    top: float = 0  # of the zone at the far end
    bottom: float = COURT_HEIGHT
    walls: int | None = None  # how many it must meet on the way, if that matters
    least_scale: float = 1  # a speed gate at the net

    def is_met(self, y: float, walls: int, scale: float) -> bool:
        return (
            self.top <= y <= self.bottom
            and self.walls in (None, walls)
            and scale >= self.least_scale
        )


class Feed(NamedTuple):
    y: float  # where it reaches the paddle
    target: Target = Target()
    start: float | None = None  # the machine's y; by default the feed is level
    wall: int = 0  # -1 to come off the top wall, +1 off the bottom one
    speed: float = 520  # px/s, across the court
    follows: float | None = None  # seconds after the ball before, in place of waiting for it
    lesson: str = ""


class Drill(NamedTuple):
    name: str  # in the records file
    title: str
    about: str
    feeds: tuple[Feed, ...]
    shows_spot: bool = False  # before the ball arrives, and not only after

    @property
    def needed(self) -> dict[Medal, int]:
        """The hits that each medal takes, the best medal first."""
        return {medal: math.ceil(share * len(self.feeds)) for medal, share in _SHARES.items()}

    def medal(self, hits: int) -> Medal | None:
        return next((medal for medal, needed in self.needed.items() if hits >= needed), None)


def _zone(centre: float, height: float, walls: int = 0) -> Target:
    return Target(max(0, centre - height / 2), min(COURT_HEIGHT, centre + height / 2), walls)


def _and_mirrored(*feeds: Feed, group: int = 1) -> tuple[Feed, ...]:
    """Each feed, or each group of feeds, and then the same upside down."""

    def mirrored(feed: Feed) -> Feed:
        top, bottom = COURT_HEIGHT - feed.target.bottom, COURT_HEIGHT - feed.target.top
        return feed._replace(
            y=COURT_HEIGHT - feed.y,
            target=feed.target._replace(top=top, bottom=bottom),
            start=None if feed.start is None else COURT_HEIGHT - feed.start,
            wall=-feed.wall,
        )

    groups = [feeds[first : first + group] for first in range(0, len(feeds), group)]
    return tuple(feed for each in groups for feed in (*each, *map(mirrored, each)))


_MIDDLE = "Take the ball in the middle of your paddle. It goes back slow and flat."
_TIPS = "Now take it near a tip. It goes back steep and fast, through the speed gate."
_WALL = "Now use that: send it off the wall and into the target."

FIRST_SHOTS = Drill(
    "first_shots",
    "First shots",
    "The middle, the tips, and off a wall.",
    _and_mirrored(
        Feed(250, _zone(270, 460), speed=460, lesson=_MIDDLE),
        Feed(240, Target(least_scale=1.7), speed=460, lesson=_TIPS),
        Feed(220, _zone(330, 460, walls=1), speed=460, lesson=_WALL),
    ),
    shows_spot=True,
)
DRILLS = (
    FIRST_SHOTS,
    Drill(
        "flat",
        "Flat returns",
        "Take it in the middle, and it goes straight back.",
        _and_mirrored(*(Feed(y, _zone(y, 300)) for y in (260, 170, 220, 150))),
        shows_spot=True,
    ),
    Drill(
        "angles",
        "Gentle angles",
        "A little above the middle sends it up; a little below, down.",
        _and_mirrored(
            *(Feed(y, _zone(to, 300)) for y, to in ((460, 230), (260, 480), (500, 270), (200, 420)))
        ),
        shows_spot=True,
    ),
    Drill(
        "steep",
        "Steep shots",
        "From one corner to the other, without touching a wall.",
        _and_mirrored(*(Feed(y, _zone(140, 280)) for y in (520, 580, 480, 600))),
        shows_spot=True,
    ),
    Drill(
        "bank",
        "Bank shots",
        "Off one wall and into the target.",
        _and_mirrored(
            *(
                Feed(y, _zone(to, 360, 1))
                for y, to in ((200, 300), (250, 400), (160, 500), (230, 200))
            )
        ),
        shows_spot=True,
    ),
    Drill(
        "smash",
        "Smashes",
        "Take it near a tip, to beat the speed gate.",
        _and_mirrored(*(Feed(y, Target(least_scale=2.3), 360) for y in (250, 180, 220, 150))),
    ),
    Drill(
        "walls",
        "Reading the wall",
        "These come off a wall. Get there, and send it back any way you can.",
        _and_mirrored(
            *(
                Feed(y, start=start, wall=-1, speed=speed)
                for y, start, speed in (
                    (220, 300, 600),
                    (520, 200, 650),
                    (130, 560, 700),
                    (620, 420, 750),
                )
            )
        ),
    ),
    Drill(
        "block",
        "Blocking",
        "Fast balls. The middle of the paddle is the safe place.",
        _and_mirrored(
            *(
                Feed(y, start=start, speed=speed)
                for y, start, speed in (
                    (240, 400, 1000),
                    (200, 560, 1100),
                    (540, 100, 1150),
                    (500, 620, 1300),
                )
            )
        ),
    ),
    Drill(
        "placing",
        "Placing",
        "Smaller targets, and no help until the ball has gone.",
        _and_mirrored(
            *(
                Feed(y, _zone(to, 240), start, speed=620)
                for y, to, start in (
                    (220, 220, 400),
                    (250, 560, 150),
                    (500, 330, 300),
                    (160, 420, 520),
                )
            )
        ),
    ),
    Drill(
        "double_bank",
        "Two walls",
        "Off both walls and into the target: right on the tip.",
        _and_mirrored(
            *(
                Feed(y, _zone(to, 440, 2), 360)
                for y, to in ((200, 480), (240, 420), (160, 380), (180, 450))
            )
        ),
    ),
    Drill(
        "two_balls",
        "Two at once",
        "Return both. Go for the one that arrives first.",
        _and_mirrored(
            Feed(230, start=200),
            Feed(480, start=520, follows=0.9),
            Feed(170, start=260, speed=640),
            Feed(520, start=600, speed=640, follows=0.95),
            group=2,
        ),
    ),
)
