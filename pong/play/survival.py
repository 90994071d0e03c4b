"""Survival: two minutes of ever more balls, each to be sent through a ring."""

from pong.content.arenas import Look
from pong.content.setup import Setup
from pong.match.events import Event, Scored
from pong.match.match import Match
from pong.match.view import View
from pong.physics.world import TICK_RATE
from pong.play.activity import Context
from pong.play.machine import PLAIN_RALLY
from pong.play.practice import Solo
from pong.play.survival_machine import SurvivalMachine
from pong.settings.schema import Settings
from pong.storage.records import Score, label_for

# Names in the records. The old rules had one ball at a time, so their scores don't compare.
SURVIVAL = "survival_2"
OLD_SURVIVAL = "survival"

# A long paddle gives each angle more room, so that a shot can be placed in a hurry.
_RULES = PLAIN_RALLY | {"paddle.length": 170, "ball.radius": 11}
_LOOK = Look(backdrop="plain")  # the usual one has rings of its own


def survival_match(seed: int | None) -> Match:
    """Make the match of a run. None of the player's settings or files has any part in it."""
    settings = Settings().replace(_RULES)
    setup = Setup.of(settings)
    arena = setup.arena.model_copy(update={"look": _LOOK})
    setup = setup.model_copy(update={"arena": arena})
    return Match(settings, seed, setup=setup, scoring=False, serving=False)


class Survival(Solo):
    """A run of Survival, whose score is saved each time that it rises."""

    teaches = False  # figures on every shot would hide the next ball
    last_look_ticks = TICK_RATE
    _saved: Score  # this run's entry in the records

    def __init__(self, context: Context, seed: int | None = None) -> None:
        super().__init__(context)
        self._start(seed)

    def restart(self) -> None:
        self._start(seed=None)

    def step(self) -> tuple[View, list[Event]]:
        lives_before = self.mode.lives
        view, events = super().step()
        if self.mode.score > self._saved.points:
            score = Score(self.mode.score, label_for(self.badges))
            self.save_score(score)
            self._saved = score
        if self.mode.lives == lives_before:  # a knocked ball goes out with no sign of a goal
            events = [event for event in events if not isinstance(event, Scored)]
        return view, events

    def save_score(self, score: Score) -> None:
        """Put the score in the top ten, in place of this run's earlier one."""
        self.context.records.raise_score(SURVIVAL, self._saved, score)

    def _start(self, seed: int | None) -> None:
        match = survival_match(seed)
        self.mode = SurvivalMachine(match)
        self._saved = Score(0, "")
        self.play(match, self.mode)
