"""What can be tuned in the deflection: the `[deflection]` table of the settings."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from pong.fields import ANY_CASE, Number, Section, conflict, number, option

WIDEST_CONE, GREATEST_SCALE = 178, 10

ModelName = Literal["vector", "linear", "segments", "mirror"]

FEWEST_POINTS, MOST_POINTS = 2, 17
Curve = Annotated[
    Sequence[Annotated[Number, Field(ge=0, le=1)]],
    Field(min_length=FEWEST_POINTS, max_length=MOST_POINTS),
    AfterValidator(tuple),
]


class DeflectionSettings(Section):
    """How the point where the ball meets the paddle becomes the shot."""

    model: Annotated[ModelName, ANY_CASE] = option(
        "choice",
        "vector",
        "Model",
        "How a hit becomes a shot. vector is the game's own; the others are to compare.",
    )
    base_speed: Number = number(
        480,
        "Base speed",
        "The speed of a serve. Every shot is a multiple of it.",
        (100, 2000),
        20,
        " px/s",
    )
    cone_degrees: Number = number(
        110,
        "Cone",
        "The whole opening of the fan of shots: 20 means ±10°.",
        (0, WIDEST_CONE),
        2,
        "°",
    )
    min_scale: Number = number(
        1,
        "Least scale",
        "How fast a shot from the middle is, against a serve.",
        (1, GREATEST_SCALE),
        0.1,
        "×",
    )
    max_scale: Number = number(
        3,
        "Greatest scale",
        "How fast a shot from a tip is, against a serve.",
        (1, GREATEST_SCALE),
        0.1,
        "×",
    )
    linear_max_speed: Number = number(
        400, "Tip speed", "Vertical speed off a tip, in the linear model.", (0, 4000), 20, " px/s"
    )
    angle_curve: Curve = option(
        "curve",
        (0, 1),
        "Angle curve",
        "How much of the cone a shot gets, from the middle to a tip.",
    )
    scale_curve: Curve = option(
        "curve",
        (0, 1),
        "Speed curve",
        "How much of max_scale a shot gets, from the middle to a tip.",
    )
    motion_degrees: Number = number(
        0, "Slice", "How far a paddle moving at full speed drags the shot.", (0, 90), 1, "°"
    )

    @model_validator(mode="after")
    def _scales_are_in_order(self) -> Self:
        if self.min_scale > self.max_scale:
            raise conflict(
                f"deflection.min_scale ({self.min_scale:g}) is above "
                f"deflection.max_scale ({self.max_scale:g})",
                "deflection.min_scale",
                "deflection.max_scale",
            )
        return self
