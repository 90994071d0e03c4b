"""Survival and free practice, in which the machine makes up its balls as it goes."""

from collections.abc import Sequence

from pong.play.practice import FreePractice
from pong.play.survival import SURVIVAL, Survival, multiplier
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.captions import Caption
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Ink, Text
from pong.ui.screens.screen import Dialog
from pong.ui.screens.solo import SoloResultScreen, SoloScreen, tally

_SCORING = "A tip counts double, and so does a bank."
_SCORES_IN_A_COLUMN = 5


def open_free_practice(app: App, way_back: str) -> None:
    app.push(FreePracticeScreen(app, FreePractice(app), way_back))


class FreePracticeScreen(SoloScreen[FreePractice]):
    """Targets without end, and a count of those that were hit."""

    title = "Free practice"

    def hits(self) -> int:
        return self.activity.mode.hits

    def state(self) -> object:
        return super().state(), self._balls_judged()

    def standing(self) -> Sequence[Box]:
        return [Text(f"{self.hits()} of {self._balls_judged()}", style.STRONG, "good")]

    def caption(self) -> Caption:
        if self.is_held:
            return super().caption()
        return "Endless targets, with the tuning from your settings.", "quiet"

    def _balls_judged(self) -> int:
        return sum(1 for attempt in self.activity.mode.attempts if attempt.hit is not None)


class SurvivalStartScreen(Dialog):
    """Survival's rules and its top ten, before a run."""

    width = 440.0

    def __init__(self, app: App, way_back: str) -> None:
        rules = f"Three lives. Targets shrink and balls quicken. {_SCORING}"
        super().__init__(app, "Survival", rules)
        self._way_back = way_back

    def body(self) -> Box:
        return Column(_top_ten(self.app), Button("Play", self._play, main=True))

    def _play(self) -> None:
        self.app.pop()
        self.app.push(SurvivalScreen(self.app, Survival(self.app), self._way_back))


class SurvivalScreen(SoloScreen[Survival]):
    """A run of Survival, with its lives and its score."""

    title = "Survival"

    def hits(self) -> int:
        return self.activity.mode.hits

    def state(self) -> object:
        return super().state(), self.activity.mode.lives, self._bonus()

    def standing(self) -> Sequence[Box]:
        machine = self.activity.mode
        lives = [life < machine.lives for life in range(machine.LIVES)]
        return [
            tally(lives),
            Text(f"{machine.score} points", style.STRONG),
            Text(self._bonus(), style.STRONG, GOLD, width=30),
        ]

    def caption(self) -> Caption:
        return super().caption() if self.is_held else (_SCORING, "quiet")

    def show_outcome(self) -> None:
        self.app.push(SurvivalResultScreen(self))

    def _bonus(self) -> str:
        """Return what the last hit was multiplied by, such as "×2", or "" for a plain one."""
        last = self.activity.mode.attempts[-1]
        if last.hit and multiplier(last) > 1:
            return f"×{multiplier(last)}"
        return ""


class SurvivalResultScreen(SoloResultScreen):
    """The score of a run, and its place in the top ten."""

    def __init__(self, play: SurvivalScreen) -> None:
        self._score = play.activity.mode.score
        super().__init__(play, f"{self._score} points")

    def body(self) -> Box:
        buttons = Row(
            Button("Try again", self._play.restart, main=True, grow=1),
            Button(self._play.way_back, self._play.leave, grow=1),
        )
        return Column(_top_ten(self.app, latest=self._score), buttons)


def _top_ten(app: App, latest: int = 0) -> Box:
    """Return the best scores in two columns, with the `latest` one picked out."""
    rows = []
    for place, score in enumerate(app.records.top_scores(SURVIVAL), 1):
        ink: Ink = "good" if score.points == latest else "text"
        row = Row(
            Text(f"{place}.", style.BODY, "quiet", "right", width=24 * app.text_scale),
            Text(str(score.points), style.STRONG, ink, "right", width=52 * app.text_scale),
            Text("with help", style.SMALL, "quiet") if score.label else None,
        )
        rows.append(row)
    columns = Row(
        Column(*rows[:_SCORES_IN_A_COLUMN], gap=0, grow=1),
        Column(*rows[_SCORES_IN_A_COLUMN:], gap=0, grow=1),
    )
    return Column(
        Text("Top ten" if rows else "No scores yet", style.STRONG, "left"), columns, gap=2
    )
