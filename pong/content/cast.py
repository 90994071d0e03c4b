"""Paddles and rivals. docs/making.md describes their files.

A "deflection" is the settings that turn a hit into a shot. Its "scale" multiplies the ball's base
speed, and is kept between `min_scale` and `max_scale`.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, cast

from pydantic import Field, PrivateAttr, model_validator

from pong.content.base import (
    ColourCode,
    Content,
    Line,
    NameUsed,
    Part,
    Reference,
    choice,
    described,
    ranged,
    switch,
)
from pong.fields import ANY_CASE, Count, Number, conflict, option
from pong.physics.tuning import Curve, DeflectionSettings

STANDARD = "standard"
# Kinds of shot, which `players/sight.py` tells apart. Some can only be habits.
Weakness = Literal[
    "none", "banked", "direct", "fast", "slow", "corner", "middle", "high", "low", "downward"
]
Habit = Literal[Weakness, "behind", "far", "sliced"]
_Feature = Literal["none", "shell", "claws", "chimney", "beak", "ears", "crest", "feelers", "halo"]


class _Body(Part):
    """The `[paddle]` table of a paddle's file."""

    length: Number = ranged(120, (40, 400), "From tip to tip, in px.")
    speed: Number = ranged(700, (100, 3000), "Its top speed, in px/s.")


class PaddleFile(Content):
    """A paddle's shots, size and look. Whatever its file leaves out comes from the settings."""

    KIND = "paddle"
    deflection: DeflectionSettings = described(
        DeflectionSettings(),
        "How it turns a hit into a shot. A key that is left out comes from the settings.",
    )
    paddle: _Body = Field(
        default_factory=_Body,
        description="Its size and speed. A key that is left out comes from the settings.",
    )
    outline: Curve = option(
        "curve",
        (0.5, 0.5),
        "",
        "Its thickness at even steps from the middle to a tip. This changes only its look.",
    )

    @model_validator(mode="after")
    def _leaves_the_serve_alone(self) -> Self:
        """Refuse a paddle whose file sets the base speed, which is that of every serve."""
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

    paddle: Reference = described(
        STANDARD, "The name or path of the paddle that it is played with."
    )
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
    """How a rival plays."""

    reaction: Number = ranged(0.24, (0, 1), "The seconds from seeing something to acting on it.")
    misjudgement: Number = ranged(
        42, (0, 400), "Its error in px, in judging a straight shot at 480 px/s across the court."
    )
    recovery: Number = ranged(
        0.4, (0, 1), "The share of full speed at which it goes back to the centre."
    )
    boldness: Number = ranged(
        0.7, (0, 1), "How far out on its paddle it dares to aim: 1 is the tip. At 0 it only blocks."
    )
    greed: Number = ranged(
        0, (0, 2), "What a pickup is worth to it when it aims, where a point is 1."
    )
    scatter: Number = ranged(
        0.35,
        (0, 1),
        "When it doesn't aim, how far out on its paddle it may take the ball: 1 is the tip.",
    )
    effort: Number = ranged(1, (0.1, 1), "The share of full speed at which it goes for a ball.")
    steady: bool = switch(
        True, "Whether its errors are mostly tiny and now and then large, so that its aim shows."
    )
    habit: Annotated[Habit, ANY_CASE] = choice(
        "none",
        "The kind of shot that it plays whenever it can. It may be any kind of weakness, or "
        "behind (within 70 px of where you last hit the ball), far (over 300 px from there) "
        "or sliced (off a moving paddle).",
    )
    habit_worth: Number = ranged(
        0.6, (0, 2), "What a shot of its habit is worth to it, where a point is 1."
    )
    weakness: Annotated[Weakness, ANY_CASE] = choice(
        "none",
        "The kind of shot that it misjudges: banked (off a wall or a bumper), "
        "downward (going down as it leaves the paddle), "
        "direct (off none, at ×1.3 a serve's speed or more), "
        "fast (×1.8 or more), "
        "slow (under ×1.3), corner (within 140 px of a wall), middle (within 90 px of the "
        "middle), high (in the top 200 px) or low (in the bottom 200 px).",
    )
    weakness_error: Number = ranged(
        50, (0, 400), "Its extra error in px, on the kind of shot that is its weakness."
    )
    calm: Number = ranged(
        0,
        (0, 1),
        "The share of all its errors that it is spared on a slow or a flat shot. "
        "At 1 it misjudges only a shot that has both pace and an angle.",
    )
    breather: Count = ranged(
        0,
        (0, 9),
        "How often in a rally it takes a breather, and doesn't aim: at 3, on every third shot. "
        "At 0 it never does.",
    )


class Face(Part):
    """How a rival is drawn."""

    colour: ColourCode = described("#ffa143", "The colour of its face.")
    width: Number = ranged(
        1, (0.6, 1.4), "Its shape: above 1 it is wide and low, and below 1 it is narrow and tall."
    )
    corners: Number = ranged(1, (0, 1), "How round its face is: 0 is a box, and 1 is round.")
    eyes: Count = ranged(2, (1, 3), "How many eyes it has.")
    feature: Annotated[_Feature, ANY_CASE] = choice("none", "What is added to its face.")


_SomeLines = Annotated[tuple[Line, ...], Field(max_length=12)]


class Lines(Part):
    """What a rival says."""

    hello: Line = described("", "What it says before a match.")
    scores: _SomeLines = described((), "What it may say when it wins a point.")
    concedes: _SomeLines = described((), "What it may say when it loses a point, to any shot.")
    hints: _SomeLines = described(
        (), "What it says instead when the shot that beat it was of the kind that is its weakness."
    )
    wins: Line = described("", "What it says when it wins the match.")
    loses: Line = described("", "What it says when it loses the match.")


class Rival(WithPaddle):
    """A computer player with a face, a way of playing and a paddle of its own."""

    KIND = "rival"
    skill: Skill = Field(default_factory=Skill, description="How it plays.")
    face: Face = Field(default_factory=Face, description="How it is drawn.")
    lines: Lines = Field(default_factory=Lines, description="What it says.")
