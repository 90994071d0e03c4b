"""What can be tuned in the deflection: the `[deflection]` table of the settings."""

from collections.abc import Sequence
from typing import Annotated, Literal, Protocol, Self, runtime_checkable

from pydantic import AfterValidator, Field, model_validator

from pong.fields import ANY_CASE, Number, Section, conflict, number, option

WIDEST_CONE = 178  # degrees
GREATEST_SCALE = 10

ModelName = Literal["vector", "linear", "segments", "mirror"]

# A curve is a list of points from 0 to 1, evenly spaced from the paddle's middle to a tip.
FEWEST_POINTS = 2
MOST_POINTS = 17
Curve = Annotated[
    Sequence[Annotated[Number, Field(ge=0, le=1)]],
    Field(min_length=FEWEST_POINTS, max_length=MOST_POINTS),
    AfterValidator(tuple),
]


class DeflectionSettings(Section):
    """How the point where the ball meets the paddle becomes the shot."""

    model: Annotated[ModelName, ANY_CASE] = option(
        kind="choice",
        default="vector",
        title="Model",
        about="How a hit becomes a shot. vector is the game's own; the others are to compare.",
    )
    base_speed: Number = number(
        default=480,
        title="Base speed",
        about="The speed of a serve. Every shot is a multiple of it.",
        span=(100, 2000),
        step=20,
        unit=" px/s",
    )
    cone_degrees: Number = number(
        default=110,
        title="Cone",
        about="The whole opening of the fan of shots: 20 means ±10°.",
        span=(0, WIDEST_CONE),
        step=2,
        unit="°",
    )
    min_scale: Number = number(
        default=1,
        title="Least scale",
        about="How fast a shot from the middle is, against a serve.",
        span=(1, GREATEST_SCALE),
        step=0.1,
        unit="×",
    )
    max_scale: Number = number(
        default=3,
        title="Greatest scale",
        about="How fast a shot from a tip is, against a serve.",
        span=(1, GREATEST_SCALE),
        step=0.1,
        unit="×",
    )
    linear_max_speed: Number = number(
        default=400,
        title="Tip speed",
        about="Vertical speed off a tip, in the linear model.",
        span=(0, 4000),
        step=20,
        unit=" px/s",
    )
    angle_curve: Curve = option(
        kind="curve",
        default=(0, 1),
        title="Angle curve",
        about="How much of the cone a shot gets, from the middle to a tip.",
    )
    scale_curve: Curve = option(
        kind="curve",
        default=(0, 1),
        title="Speed curve",
        about="How much of max_scale a shot gets, from the middle to a tip.",
    )
    motion_degrees: Number = number(
        default=0,
        title="Slice",
        about="How far a paddle moving at full speed drags the shot.",
        span=(0, 90),
        step=1,
        unit="°",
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


@runtime_checkable
class HasDeflection(Protocol):
    """Anything that holds deflection settings, as a whole `Settings` does."""

    @property
    def deflection(self) -> DeflectionSettings: ...


def deflection_of(settings: DeflectionSettings | HasDeflection) -> DeflectionSettings:
    """Return the deflection settings, whether they are given alone or within a larger whole."""
    if isinstance(settings, DeflectionSettings):
        return settings
    if isinstance(settings, HasDeflection):
        return settings.deflection
    raise TypeError(f"expected DeflectionSettings or Settings, not {type(settings).__name__}")
