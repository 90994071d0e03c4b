"""Tours: a ladder of rivals. docs/making.md describes their files.

A "stop" is one match of the ladder, as the file gives it, by names. A "stage" is a stop with the
rival, arena and training challenge that those names stand for.
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, Self, cast

from pydantic import Field, PrivateAttr

from pong.content.arenas import Arena
from pong.content.base import Content, Line, NameUsed, Part, Reference, described, ranged, switch
from pong.content.cast import Rival
from pong.content.challenges import Challenge
from pong.fields import Count, Number


class Stop(Part):
    """One match of a tour."""

    rival: Reference = Field(
        description="The name or path of the rival. A rival may have only one stop."
    )
    arena: Reference = described("open", "The name or path of the arena.")
    points: Count = ranged(5, (1, 21), "The score that wins the match.")
    challenge: Reference = described(
        "", "The name or path of a challenge that teaches the rival's weakness."
    )
    mercy: Number = ranged(
        1, (0.2, 5), "What the rival's errors are multiplied by. Above 1 it is easier to beat."
    )
    pickups: bool = switch(True, "Whether pickups appear in the match.")
    second_arena: Reference = described(
        "", "The name or path of the arena for the second lap, if that is another."
    )
    second_mercy: Number = ranged(
        0, (0, 5), "The mercy on the second lap. At 0 it is `mercy` times the tour's `second_lap`."
    )


class Stage(NamedTuple):
    """A stop, with the content that it names."""

    stop: Stop
    rival: Rival
    arena: Arena
    training: Challenge | None
    second_arena: Arena

    def arena_on(self, lap: int) -> Arena:
        """Return the arena for the lap with this index."""
        return self.arena if lap == 0 else self.second_arena


class Tour(Content):
    """A lesson, and then rivals to beat one after another."""

    KIND = "tour"
    lesson: Reference = described(
        "", "The name or path of a challenge to play before the first stop."
    )
    ending: Line = described("", "A line to show when the last rival is beaten.")
    second_lap: Number = ranged(
        0.7, (0.2, 1), "What each stop's mercy is multiplied by, the second time round."
    )
    stop: Annotated[tuple[Stop, ...], Field(min_length=1, max_length=12)] = Field(
        description="One match. The stops are played in the order of the file."
    )
    _stages: tuple[Stage, ...] = PrivateAttr(())
    _own_lesson: Challenge | None = PrivateAttr(None)

    @property
    def stages(self) -> tuple[Stage, ...]:
        """Each stop, with its rival, arena and training."""
        return self._stages

    @property
    def own_lesson(self) -> Challenge | None:
        """The challenge that the key `lesson` names, if it names one."""
        return self._own_lesson

    def names_used(self) -> list[NameUsed]:
        """List the other files that this one names, each with the key that names it."""
        names = []
        if self.lesson:
            names.append(NameUsed("lesson", Challenge.KIND, self.lesson))
        for number, stop in enumerate(self.stop, 1):
            names.append(NameUsed(f"stop[{number}].rival", Rival.KIND, stop.rival))
            names.append(NameUsed(f"stop[{number}].arena", Arena.KIND, stop.arena))
            if stop.second_arena:
                key = f"stop[{number}].second_arena"
                names.append(NameUsed(key, Arena.KIND, stop.second_arena))
            if stop.challenge:
                names.append(NameUsed(f"stop[{number}].challenge", Challenge.KIND, stop.challenge))
        return names

    def made_whole(self, prefix: str, reference: str, named: Mapping[str, Content]) -> Self:
        """Return a copy that holds its lesson and stages. `named` has their content, by key.

        Raises a ValueError if a rival comes twice, as the records keep one medal for each.
        """
        stages: list[Stage] = []
        for number, stop in enumerate(self.stop, 1):
            rival = cast(Rival, named[f"stop[{number}].rival"])
            arena = cast(Arena, named[f"stop[{number}].arena"])
            training = cast(Challenge | None, named.get(f"stop[{number}].challenge"))
            second_arena = cast(Arena, named.get(f"stop[{number}].second_arena", arena))
            if any(earlier.rival.name == rival.name for earlier in stages):
                raise ValueError(f"stop[{number}]: a rival has two stops, and may have only one")
            stages.append(Stage(stop, rival, arena, training, second_arena))
        whole = super().made_whole(prefix, reference, named)
        whole._stages = tuple(stages)
        whole._own_lesson = cast(Challenge | None, named.get("lesson"))
        return whole
