"""The one screen before a match. Enter starts at once, with last time's choices."""

from functools import partial
from typing import Literal, cast

from pong.physics.vector import Vec2
from pong.play.choices import FRIEND, NO_PRESET, OPPONENTS, RuleKey
from pong.play.game import with_changes
from pong.settings.presets import PRESETS, PRESETS_IN_WORDS
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH, SCHEMA, Settings
from pong.storage.names import LONGEST_NAME, clean_name
from pong.ui.app import App
from pong.ui.court.live import Demo
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Choice, Toggle, Widget
from pong.ui.screens.match import start_match
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.typing import TextField

_PREVIEW, _ZOOM = Vec2(600, 120), 0.5
_HANDICAPS = ("100 100", "130 100", "160 100", "100 130", "100 160")  # left and right, in %
_ARENAS = {
    "open": "Nothing in the way.",
    "pillars": "Two posts in the way. Bank off the far side of the bump at your end.",
    "gates": "A tip shot off the ramp at your end comes out flatter and faster.",
    "pinball": "Bars and domes. The far slope of the near dome flattens a steep shot.",
}


class SetupScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._choices = app.choices
        self._demo = Demo(self._chosen_settings())
        self._lay_out()

    @property
    def animated(self) -> bool:
        return not self.app.settings.accessibility.reduced_motion

    def hints(self) -> list[Hint]:
        confirm = "type the name" if isinstance(self.menu.focused, TextField) else "start"
        return [
            Hint("↑ ↓", "choose"),
            Hint("← →", "change"),
            Hint("Enter", confirm, pad="a"),
            self.back_hint(),
        ]

    def update(self, seconds: float) -> None:
        if self.animated:
            self._demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        theme, (left, top), rules = canvas.theme, _PREVIEW, self._demo.settings.match
        right, bottom = left + COURT_WIDTH * _ZOOM, top + COURT_HEIGHT * _ZOOM
        heading(canvas, "Play")
        self.menu.draw(canvas)
        canvas.box((left - 6, top - 6, right + 6, bottom + 6), theme.line, corner=8, outline=1.5)
        with canvas.layer(shift=_PREVIEW, zoom=_ZOOM):
            self._demo.draw(canvas, calm=True)
        caption = _ARENAS[rules.arena]
        if self.menu.focused.label == "Preset":
            caption = PRESETS_IN_WORDS.get(
                self._choices.preset, "The rules as your settings have them."
            )
        canvas.text(caption, (left, bottom + 36), style.BODY, theme.text)
        lines = (f"First to {rules.points_to_win} wins a game.", self._history())
        for row, line in enumerate(lines):
            line = canvas.fitted(line, style.BODY, right - left)
            canvas.text(line, (left, bottom + 68 + 28 * row), style.BODY, theme.quiet)

    def on_command(self, command: Command) -> None:
        if command == "confirm" and not isinstance(self.menu.focused, TextField):
            self._start()
        else:
            super().on_command(command)

    def on_settings(self) -> None:
        if (settings := self._chosen_settings()) != self._demo.settings:
            self._demo = Demo(settings)

    def on_close(self) -> None:
        self._choices.save()

    def _lay_out(self) -> None:
        choices = self._choices
        names = [
            TextField(
                self.app,
                f"{side} player",
                partial(self._name, index),
                partial(self._rename, index),
                LONGEST_NAME,
            )
            for index, side in enumerate(("Left", "Right"))
        ]
        widgets: list[Widget] = [
            Choice(
                "Opponent", OPPONENTS, lambda: choices.opponent, self._oppose, _opponent_in_words
            ),
            *(names if choices.opponent == FRIEND else ()),
            Choice(
                "Arena",
                SCHEMA["match.arena"].choices,
                lambda: self._demo.settings.match.arena,
                partial(self._choose, "match.arena"),
            ),
            Choice("Preset", [NO_PRESET, *PRESETS], lambda: choices.preset, self._use_preset),
            Toggle(
                "Power-ups",
                lambda: self._demo.settings.power_ups.enabled,
                partial(self._choose, "power_ups.enabled"),
            ),
            Choice(
                "Longer paddle",
                _HANDICAPS,
                self._handicap,
                self._give_handicap,
                self._handicap_in_words,
            ),
            Choice(
                "Games",
                ("1", "3", "5", "7"),
                lambda: str(choices.best_of),
                self._play_best_of,
                lambda count: "one" if count == "1" else f"best of {count}",
            ),
            Button("Start", self._start),
        ]
        for widget in widgets:
            widget.height = 52
            if isinstance(widget, Choice):
                widget.span = 250
        self.menu = Menu(widgets, 40, 110, 500)

    def _chosen_settings(self) -> Settings:
        return with_changes(self.app, self._choices.changes(self.app.settings))

    def _oppose(self, opponent: str) -> None:
        self._choices.opponent = opponent
        self._lay_out()

    def _name(self, index: int) -> str:
        return self._choices.shown_names[index]

    def _rename(self, index: int, text: str) -> None:
        first, second = self._choices.names
        self._choices.names = (first, clean_name(text)) if index else (clean_name(text), second)

    def _choose(self, key: RuleKey, value: bool | int | str) -> None:
        self._choices.choose_rule(key, value, self.app.settings)
        self.on_settings()

    def _use_preset(self, name: str) -> None:
        self._choices.choose_preset(name)
        self.on_settings()

    def _handicap(self) -> str:
        handicaps = self._demo.settings.accessibility
        return f"{handicaps.left_paddle} {handicaps.right_paddle}"

    def _give_handicap(self, pair: str) -> None:
        left, right = map(int, pair.split())
        self._choose("accessibility.left_paddle", left)
        self._choose("accessibility.right_paddle", right)

    def _handicap_in_words(self, pair: str) -> str:
        names = self._choices.contest(self.app.settings).names
        extras = [int(percent) - 100 for percent in pair.split()]
        parts = [f"{extra:+}% {name}" for name, extra in zip(names, extras, strict=True) if extra]
        return ", ".join(parts) or "nobody"

    def _play_best_of(self, count: str) -> None:
        self._choices.best_of = cast(Literal[1, 3, 5, 7], int(count))

    def _history(self) -> str:
        book, choices = self.app.records.book(), self._choices
        if choices.opponent == FRIEND:
            (left, right), wins = choices.shown_names, book.head_to_head(choices.shown_names)
            return f"Head to head: {left} {wins[0]} – {wins[1]} {right}" if any(wins) else ""
        tally = book.opponents.get(choices.opponent)
        return (
            f"Against {choices.opponent} you have won {tally.wins} and lost {tally.losses}."
            if tally
            else ""
        )

    def _start(self) -> None:
        start_match(self.app, self._choices.contest(self.app.settings))


def _opponent_in_words(opponent: str) -> str:
    return "a friend" if opponent == FRIEND else f"computer, {opponent}"
