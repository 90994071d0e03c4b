"""The match that the choices now make, and the rarer options of the screen before it."""

from collections.abc import Callable
from functools import cached_property, partial

from pong.content.cast import Rival
from pong.content.held import HeldContent
from pong.content.setup import Setup
from pong.play.choices_file import FRIEND, NO_PRESET, BestOf
from pong.players.levels import LEVELS
from pong.settings.presets import PRESETS, PRESETS_IN_WORDS
from pong.settings.schema import CONTENT_KEYS
from pong.settings.values import changed_rules
from pong.ui.app import App
from pong.ui.court.live import Demo
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Choice, Toggle
from pong.ui.kit.pictures import Text

STANDARD_RULES = "default"  # the preset's name
# The rules that the screen shows by themselves, and so need not list as changed.
SHOWN_RULES = {
    *CONTENT_KEYS,
    "power_ups.enabled",
    "accessibility.left_paddle",
    "accessibility.right_paddle",
}

_Lengths = tuple[int, int]  # of the left paddle and the right, in %
_HANDICAPS: list[_Lengths] = [(100, 100), (130, 100), (160, 100), (100, 130), (100, 160)]
_GAMES: dict[BestOf, str] = {1: "one", 3: "best of 3", 5: "best of 5", 7: "best of 7"}


class NextMatch:
    """All that Start would play with, loaded once. It is made anew after any choice."""

    def __init__(self, app: App) -> None:
        choices = app.choices
        series = choices.next_series(app.settings)
        held = HeldContent(app.warn)
        self.opponent = choices.opponent
        self.for_two = self.opponent == FRIEND
        self.names = series.names
        self.settings = app.playable(series.changes, held)
        self.has_changed_rules = bool(changed_rules(self.settings) - SHOWN_RULES)
        is_rival = not self.for_two and self.opponent not in LEVELS
        self.rival = held.get(Rival, self.opponent) if is_rival else None
        self.setup = Setup.of(self.settings, right_rival=self.rival, load=held.get)
        self.unfinished = choices.unfinished_series(for_two=self.for_two)
        # Settings that change no rule are the standard rules: one choice, and not two.
        is_plain = choices.preset == NO_PRESET and not self.has_changed_rules
        self.preset = STANDARD_RULES if is_plain else choices.preset

    @cached_property
    def demo(self) -> Demo:
        """Two computers that play by these rules."""
        return Demo(self.settings, self.setup)


def option_rows(app: App, match: NextMatch, on_change: Callable[[], object]) -> Box:
    """Return the rows for the rules, power-ups, a longer paddle and the number of games."""
    choices = app.choices

    def choose_preset(name: str) -> None:
        choices.choose_preset(name)
        on_change()

    def choose_power_ups(on: bool) -> None:
        choices.choose_rule("power_ups.enabled", on, app.settings)
        on_change()

    def choose_lengths(lengths: _Lengths) -> None:
        left, right = lengths
        choices.choose_rule("accessibility.left_paddle", left, app.settings)
        choices.choose_rule("accessibility.right_paddle", right, app.settings)
        on_change()

    def choose_games(games: BestOf) -> None:
        choices.choose_best_of(games)
        on_change()

    accessibility = match.settings.accessibility
    lengths = (accessibility.left_paddle, accessibility.right_paddle)
    in_words = partial(_lengths_in_words, match.names)
    handicaps = {each: in_words(each) for each in [*_HANDICAPS, lengths]}
    points = match.settings.match.points_to_win
    return Column(
        _explained(
            Choice("Rules", _presets(app), match.preset, choose_preset),
            PRESETS_IN_WORDS.get(match.preset, "The rules as your settings have them."),
        ),
        _explained(
            Toggle("Power-ups", match.settings.power_ups.enabled, choose_power_ups),
            "Pickups appear on the court, for a shot to take.",
        ),
        _explained(
            Choice("Longer paddle", handicaps, lengths, choose_lengths),
            "Evens out a match. Its results are kept apart in the records.",
        ),
        _explained(
            Choice("Games", _GAMES, choices.best_of, choose_games),
            f"Each game is to {points}. An unfinished series is kept for later.",
        ),
    )


def _explained(control: Box, explanation: str) -> Box:
    words = Text(explanation, style.SMALL, "quiet", grow=1)
    return Column(control, Row(Box(width=4), words), gap=2)


def _presets(app: App) -> dict[str, str]:
    """Return the words for each set of rules. The player's own come first, if they differ."""
    presets = {name: name.replace("_", " ") for name in PRESETS}
    presets[STANDARD_RULES] = "standard"
    if changed_rules(app.settings) - SHOWN_RULES:
        return {NO_PRESET: "your settings"} | presets
    return presets


def _lengths_in_words(names: tuple[str, str], lengths: _Lengths) -> str:
    pairs = zip(names, lengths, strict=True)
    parts = [f"{percent - 100:+}% {name}" for name, percent in pairs if percent != 100]
    return ", ".join(parts) or "nobody"
