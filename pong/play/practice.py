"""A drill or free practice, and the medal that it earns."""

from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.play.activity import Activity, Context
from pong.play.drills import DRILL_SETTINGS, DRILLS, PLAIN_RALLY, Drill, Target
from pong.play.machine import BallMachine
from pong.players.player import Still
from pong.session.session import Session
from pong.settings.schema import RULE_KEYS
from pong.storage.book import Book, Medal

_FREE_RULES = PLAIN_RALLY | {"match.arena": "open"}


class Practice(Activity):
    sides = ("left",)
    last_look_ticks = 0  # the machine has already paused on the last ball

    def __init__(self, context: Context, drill: Drill | None) -> None:
        """With no drill it is free practice, under the player's own tuning."""
        super().__init__(context)
        self.drill = drill
        self.restart()

    @property
    def medal(self) -> Medal | None:
        return self.drill.medal(self.machine.hits) if self.drill else None

    @property
    def next_drill(self) -> Drill | None:
        later = DRILLS[DRILLS.index(self.drill) + 1 :] if self.drill in DRILLS else ()
        return later[0] if later else None

    def restart(self) -> None:
        context = self.context
        settings = DRILL_SETTINGS if self.drill else context.settings.replace(_FREE_RULES)
        rule = None if self.drill else context.rule
        match = Match(settings, rule=rule, scoring=False, serving=False)
        self.machine = BallMachine(self.drill)
        self.begin(Session(match, context.person("left", True), Still(), self.machine))

    def step(self) -> tuple[View, list[Event]]:
        was_over = self.session.over
        shown = super().step()
        if self.drill and self.session.over and not was_over:
            self._save_result(self.drill)
        return shown

    def follow_settings(self) -> None:
        if not self.drill:
            self.session.retune(self.context.settings.deflection)

    def when_applied(self, key: str) -> str:
        return "outside the drills" if self.drill and key in RULE_KEYS else ""

    def _save_result(self, drill: Drill) -> None:
        medal, accuracy = self.medal, self.machine.accuracy

        def add(book: Book) -> None:
            if medal:
                book.add_medal(drill.name, medal)
            if any(feed.target != Target() for feed in drill.feeds):
                book.add_accuracy("aim", accuracy)

        self.context.records.change(add, self.marks)
