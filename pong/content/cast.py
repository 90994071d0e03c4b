"""Paddles and rivals. docs/making.md describes their files."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, cast

from pydantic import Field, PrivateAttr, model_validator

from pong.content.base import ColourCode, Content, Line, NameUsed, Part, Reference, ranged
from pong.fields import ANY_CASE, Count, Number, conflict, option
from pong.physics.tuning import Curve, DeflectionSettings

STANDARD = "standard"
# Kinds of shot, which `players/sight.py` tells apart. Some can only be habits.
Weakness = Literal["none", "banked", "direct", "fast", "slow", "corner", "middle", "high", "low"]
Habit = Literal[Weakness, "behind", "far", "sliced"]


class _Body(Part):
    """The `[paddle]` table of a paddle's file."""

    length: Number = ranged(120, 40, 400)
    speed: Number = ranged(700, 100, 3000)


class PaddleFile(Content):
    """A paddle as its file has it. Whatever the file leaves out comes from the settings."""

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
        """Return the deflection of the settings, with this paddle's own keys laid over it."""
        own = {key: getattr(self.deflection, key) for key in self.deflection.model_fields_set}
        if not own:
            return shared
        least = own.get("min_scale", shared.min_scale)
        greatest = own.get("max_scale", shared.max_scale)
        # A paddle that sets one end of the scale range past the other pushes the other along.
        if "min_scale" in own:
            greatest = max(least, greatest)
        else:
            least = min(least, greatest)
        return shared.model_copy(update=own | {"min_scale": least, "max_scale": greatest})

    def own(self, key: Literal["length", "speed"], shared: float) -> float:
        """Return the paddle's own length or speed, or `shared` if its file gives none."""
        if key not in self.paddle.model_fields_set:
            return shared
        value: float = getattr(self.paddle, key)
        return value


class WithPaddle(Content):
    """Content that names a paddle: a rival, or a challenge."""

    paddle: Reference = STANDARD
    _own_paddle: PaddleFile = PrivateAttr(default_factory=PaddleFile.model_construct)

    @property
    def own_paddle(self) -> PaddleFile:
        """The paddle that the key `paddle` names."""
        return self._own_paddle

    def names_used(self) -> list[NameUsed]:
        return [NameUsed("paddle", PaddleFile.KIND, self.paddle)]

    def made_whole(self, prefix: str, reference: str, named: Mapping[str, Content]) -> Self:
        whole = super().made_whole(prefix, reference, named)
        whole._own_paddle = cast(PaddleFile, named["paddle"])
        return whole


class Skill(Part):
    """How a rival plays. `players/levels.py` explains each number."""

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
    """How a rival is drawn."""

    colour: ColourCode = "#ffa143"
    width: Number = ranged(1, 0.6, 1.4)
    corners: Number = ranged(1, 0, 1)  # 0 is a box, and 1 is round
    eyes: Count = ranged(2, 1, 3)
    feature: Annotated[
        Literal["none", "shell", "claws", "chimney", "beak", "ears", "crest", "feelers", "halo"],
        ANY_CASE,
    ] = option("choice", "none", "", "")


_SomeLines = Annotated[tuple[Line, ...], Field(max_length=12)]


class Lines(Part):
    """What a rival says."""

    hello: Line = ""
    scores: _SomeLines = ()
    concedes: _SomeLines = ()  # the place for hints at its weakness
    wins: Line = ""
    loses: Line = ""


class Rival(WithPaddle):
    """A computer player with a face, a way of playing and a paddle of its own."""

    KIND = "rival"
    skill: Skill = Field(default_factory=Skill)
    face: Face = Field(default_factory=Face)
    lines: Lines = Field(default_factory=Lines)
