"""Paddles and rivals. docs/making.md describes their files."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pong.content.base import ColourCode, Content, Line, Part, ranged
from pong.fields import ANY_CASE, Count, Number, conflict, option
from pong.physics.tuning import Curve, DeflectionSettings

STANDARD = "standard"
# Kinds of shot, which `players/sight.py` tells apart. A rival can be weak against the first.
Weakness = Literal["none", "banked", "direct", "fast", "slow", "corner", "middle", "high", "low"]
Habit = Literal[Weakness, "behind", "far", "sliced"]


class _Body(Part):
    length: Number = ranged(120, 40, 400)
    speed: Number = ranged(700, 100, 3000)


class PaddleFile(Content):
    """Only the keys that its file gives count. The rest come from the settings."""

    KIND = "paddle"
    deflection: DeflectionSettings = DeflectionSettings()
    paddle: _Body = Field(default_factory=_Body)
    outline: Curve = option("curve", (0.5, 0.5), "", "")  # its thickness, from the middle to a tip

    @model_validator(mode="after")
    def _leaves_the_serve_alone(self) -> Self:
        if "base_speed" in self.deflection.model_fields_set:
            raise conflict(
                "deflection.base_speed is shared by both sides, so a paddle can't set it"
            )
        return self

    def over(self, shared: DeflectionSettings) -> DeflectionSettings:
        own = {key: getattr(self.deflection, key) for key in self.deflection.model_fields_set}
        if not own:
            return shared
        # If it sets one end of the scale range past the other, it pushes that one along.
        own.setdefault("min_scale", min(shared.min_scale, own.get("max_scale", shared.max_scale)))
        own.setdefault("max_scale", max(shared.max_scale, own["min_scale"]))
        return shared.model_copy(update=own)

    def own(self, key: Literal["length", "speed"], shared: float) -> float:
        return getattr(self.paddle, key) if key in self.paddle.model_fields_set else shared


class Skill(Part):
    """As a level has them: see `players/levels.py`."""

    reaction: Number = ranged(0.24, 0, 1)
    misjudgement: Number = ranged(42, 0, 400)
    recovery: Number = ranged(0.4, 0, 1)
    boldness: Number = ranged(0.7, 0, 1)
    greed: Number = ranged(0, 0, 2)
    scatter: Number = ranged(0.35, 0, 1)
    effort: Number = ranged(1, 0.1, 1)
    steady: bool = option("switch", True, "", "")
    habit: Annotated[Habit, ANY_CASE] = option("choice", "none", "", "")
    habit_worth: Number = ranged(0.6, 0, 2)
    weakness: Annotated[Weakness, ANY_CASE] = option("choice", "none", "", "")
    weakness_error: Number = ranged(50, 0, 400)


class Face(Part):
    colour: ColourCode = "#ffa143"
    width: Number = ranged(1, 0.6, 1.4)
    corners: Number = ranged(1, 0, 1)  # 0 is a box, and 1 is round
    eyes: Count = ranged(2, 1, 3)
    feature: Annotated[
        Literal["none", "shell", "claws", "chimney", "beak", "ears", "crest", "feelers", "halo"],
        ANY_CASE,
    ] = option("choice", "none", "", "")


_Some = Annotated[tuple[Line, ...], Field(max_length=12)]


class Lines(Part):
    hello: Line = ""
    scores: _Some = ()
    concedes: _Some = ()  # the place for hints at its weakness
    wins: Line = ""
    loses: Line = ""


class Rival(Content):
    KIND = "rival"
    paddle: Annotated[str, Field(max_length=400)] = STANDARD  # a name, or a path from this file
    skill: Skill = Field(default_factory=Skill)
    face: Face = Field(default_factory=Face)
    lines: Lines = Field(default_factory=Lines)
