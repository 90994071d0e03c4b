"""Arenas: bumpers, bricks, goal zones and a look. docs/making.md describes their files.

A "shape" is a bumper, or a brick that breaks. Its "images" are itself and its mirrored copies.
"""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, ValidationInfo, model_validator

from pong.content.base import ColourCode, Content, Part, Point, choice, described, ranged, switch
from pong.content.palette import LEAST_CONTRAST, NIGHT, Theme, contrast, from_code, mixed
from pong.content.playability import ALREADY_PLAYED, covers_the_serve, has_room_to_serve
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.fields import ANY_CASE, Count, Number, conflict
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2

MOST_SHAPES = 200
_TEXT_CONTRAST = LEAST_CONTRAST + 0.7  # the spare is for the backdrop, which lightens the court
_Backdrop = Literal["plain", "rings", "grid", "stars", "waves", "rays", "hills", "dots", "stripes"]


class Ends(NamedTuple):
    """The two ends of a shape's middle line. A round shape has both in one place."""

    start: Vec2
    end: Vec2

    def mirrored_across(self) -> "Ends":
        """Return the mirror image at the other goal."""
        start = Vec2(COURT_WIDTH - self.start.x, self.start.y)
        end = Vec2(COURT_WIDTH - self.end.x, self.end.y)
        return Ends(start, end)

    def mirrored_down(self) -> "Ends":
        """Return the mirror image at the other wall."""
        start = Vec2(self.start.x, COURT_HEIGHT - self.start.y)
        end = Vec2(self.end.x, COURT_HEIGHT - self.end.y)
        return Ends(start, end)


class Shape(Part):
    """A bumper or a brick: every point within `radius` of the line from `start` to `end`."""

    start: Point = Field(
        description="One end of its middle line, or the centre of a round one, as [x, y] in px."
    )
    end: Point | None = described(
        None, "The other end of its middle line. Leave it out for a round one."
    )
    radius: Number = ranged(20, (2, 1000), "How far it reaches from its middle line, in px.")
    hits: Count = ranged(
        0, (0, 9), "Makes it a brick, which is gone after this many hits. At 0 it stays."
    )
    upside_down: bool = switch(False, "Whether it has a twin, mirrored to the other wall.")

    @property
    def can_go(self) -> bool:
        """Whether play can take this shape off the court, as it does a brick."""
        return self.hits > 0

    def images(self, *, both_ends: bool) -> list[Ends]:
        """Return where the shape stands, and then where each of its mirror images does.

        `both_ends` adds images at the other goal, and `upside_down` adds them at the other wall.
        """
        original = Ends(Vec2(*self.start), Vec2(*(self.end or self.start)))
        images = [original]
        if self.upside_down:
            images.append(original.mirrored_down())
        if both_ends:
            images += [image.mirrored_across() for image in images]
        # A shape that lies on a line of symmetry is its own image, and must stand only once.
        distinct: dict[frozenset[Vec2], Ends] = {}
        for image in images:
            distinct.setdefault(frozenset(image), image)
        return list(distinct.values())


class Goal(Part):
    """A stretch of the goal line where a goal is worth more points."""

    top: Number = ranged(
        0, (0, COURT_HEIGHT), "The y of the zone's upper edge, in px. It must be less than bottom."
    )
    bottom: Number = ranged(
        COURT_HEIGHT, (0, COURT_HEIGHT), "The y of the zone's lower edge, in px."
    )
    points: Count = ranged(
        2, (1, 3), "What a goal here is worth. Where zones overlap, the best counts."
    )

    @model_validator(mode="after")
    def _has_height(self) -> Self:
        if self.top >= self.bottom:
            raise conflict(
                f"top ({self.top:g}) must be less than bottom ({self.bottom:g}): y runs down"
            )
        return self


class Look(Part):
    """The colours and the backdrop of an arena."""

    court: ColourCode = described(
        "#0b0e17", "The colour of the court. It must be dark enough to read text on."
    )
    accent: ColourCode = described(
        "#5f7bd0", "The colour of the lines, the backdrop and the bumpers."
    )
    backdrop: Annotated[_Backdrop, ANY_CASE] = choice("rings", "The pattern behind the play.")

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        """Refuse a court on which the dimmest text would have too little contrast."""
        if contrast(NIGHT.quiet, from_code(self.court)) < _TEXT_CONTRAST:
            raise conflict(f"court ({self.court}) is too light for text to be read on it")
        return self

    @property
    def theme(self) -> Theme:
        court = from_code(self.court)
        accent = from_code(self.accent)
        return replace(NIGHT, court=court, line=mixed(court, accent, 0.3), accent=accent)


class Arena(Content):
    """A court, with all that stands on it."""

    KIND = "arena"
    BOTH_ENDS: ClassVar[bool] = True  # whether each shape is mirrored to the other end
    SERVES: ClassVar[bool] = True  # whether balls start on the centre spot
    bumper: Annotated[tuple[Shape, ...], Field(max_length=MOST_SHAPES)] = described(
        (), "A bumper or a brick. Each is mirrored to the other end of the court."
    )
    goal: Annotated[tuple[Goal, ...], Field(max_length=8)] = described(
        (), "A zone of both goal lines, where a goal may be worth more points."
    )
    look: Look = Field(default_factory=Look, description="The colours and the backdrop.")

    @model_validator(mode="after")
    def _can_be_served_in(self, info: ValidationInfo) -> Self:
        """Refuse an arena whose bumpers cover the centre spot and push the serve out of play.

        A challenge has no serve, and a replay's arena has been played already, so both are let
        through.
        """
        if not self.SERVES or info.context == ALREADY_PLAYED:
            return self
        bumpers = []
        numbers_on_the_spot = []
        for number, shape in enumerate(self.bumper, 1):
            images = [Capsule(*ends, shape.radius) for ends in shape.images(both_ends=True)]
            bumpers += images
            if any(covers_the_serve(image) for image in images):
                numbers_on_the_spot.append(number)
        if numbers_on_the_spot and not has_room_to_serve(bumpers):
            raise conflict(
                f"bumper[{numbers_on_the_spot[0]}] covers the centre spot, "
                "and the serve is pushed out of play"
            )
        return self

    def points_at(self, y: float) -> int:
        """Return what a goal at this height is worth. Where zones overlap, the best counts."""
        worths = [zone.points for zone in self.goal if zone.top <= y <= zone.bottom]
        return max(worths, default=1)
