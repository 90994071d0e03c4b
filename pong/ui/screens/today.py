"""Today's run: its card, the run, and a result to paste into a chat."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from pong.play.today import Dare, DaysRun, boast, today
from pong.storage.records import Score, label_for
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.captions import Caption
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.game import before_losing_any_game
from pong.ui.screens.offer import OfferScreen
from pong.ui.screens.screen import closing
from pong.ui.screens.survival import (
    SurvivalResultScreen,
    SurvivalScreen,
    rules_of_a_run,
    sketch_of_a_shot,
)

_WAY_BACK = "Title menu"


class TodayScreen(OfferScreen):
    """The card of a day's run, with the player's best and any score to beat."""

    title = "The same run for everyone"

    def __init__(self, app: App, dare: Dare) -> None:
        super().__init__(app)
        self.name = _name_of(dare.day)
        self._dare = dare
        if dare.points is None:  # the player has asked for it, so no key is meant for a rally
            self.deaf_seconds = 0.0

    def picture(self) -> Box:
        day, to_beat = self._dare
        best = self.app.records.best_of_day(day)
        lines = [Text(f"{day:%A} {day.day} {day:%B %Y}", style.BODY, "quiet", "centre")]
        if to_beat is not None:
            lines.append(Text(f"To beat: {to_beat:,}", style.HEADING, GOLD, "centre"))
        if best:
            helped = ", with help" if best.label else ""
            lines.append(Text(f"Your best: {best.points:,}{helped}", style.STRONG, align="centre"))
        return Column(sketch_of_a_shot(), *lines, gap=4)

    def facts(self) -> Sequence[Box | None]:
        return rules_of_a_run()

    def answers(self) -> Sequence[Box | None]:
        day = self._dare.day
        play = Button("Play", closing(self.app, self._play), main=True, grow=1)
        best = self.app.records.best_of_day(day)
        copy = Button("Copy my best", partial(_share, self.app, day, best)) if best else None
        return [Row(play, copy, height=44)]

    def _play(self) -> None:
        before_losing_any_game(self.app, "Play the run", self._begin)

    def _begin(self) -> None:
        self.app.go_home()
        self.app.push(DaysRunScreen(self.app, self._dare))


class DaysRunScreen(SurvivalScreen):
    """A day's run, which is after a friend's score or else the player's best of that day."""

    def __init__(self, app: App, dare: Dare) -> None:
        self.dare = dare
        self.title = _name_of(dare.day)
        super().__init__(app, DaysRun(app, dare.day), _WAY_BACK)

    def best(self) -> int:
        best = self.app.records.best_of_day(self.dare.day)
        return best.points if best else 0

    def chase(self) -> Caption:
        to_beat = self.dare.points
        if to_beat is None:
            return super().chase()
        if self.activity.mode.score > to_beat:
            return f"You have beaten {to_beat:,}!", "good"
        return f"The score to beat is {to_beat:,}.", "quiet"

    def show_outcome(self) -> None:
        self.app.push(DaysResultScreen(self))


class DaysResultScreen(SurvivalResultScreen):
    """The result of a day's run, with the line that shares it."""

    def __init__(self, play: DaysRunScreen) -> None:
        super().__init__(play)
        self._dare = play.dare
        self._best = play.best()
        self._result = Score(self.score, label_for(play.activity.badges))

    def body(self) -> Box:
        day = self._dare.day
        buttons = Row(
            Button("Try again", self._play.restart, main=True, grow=1),
            Button("Copy the result", partial(_share, self.app, day, self._result), grow=1),
            Button(self._play.way_back, self._play.leave, grow=1),
        )
        best = Text(f"Your best for {day} is {self._best:,}.") if self._best else None
        return Column(self._verdict(), best, buttons)

    def _verdict(self) -> Box | None:
        """Say how the run compares with the score to beat, if there is one."""
        to_beat = self._dare.points
        if to_beat is None:
            return None
        lead = self.score - to_beat
        if lead > 0:
            return Text(f"You beat {to_beat:,} by {lead:,}!", style.STRONG, "good")
        if lead == 0:
            return Text(f"You are level with {to_beat:,}.", style.STRONG, GOLD)
        return Text(f"You are {-lead:,} short of {to_beat:,}.", style.STRONG, GOLD)


def _name_of(day: date) -> str:
    return "Today's run" if day == today() else f"The run of {day}"


def _share(app: App, day: date, score: Score) -> None:
    """Put a result on the clipboard: in a browser with a link, and otherwise with a command."""
    dare = Dare(day, score.points)
    words = boast(day, score)
    if app.browser:
        app.browser.share(dare.link, words)
    else:
        line = f"{words} {dare.command}"
        app.copy_text(line)
        app.notices.show(f"Copied: {line}")
