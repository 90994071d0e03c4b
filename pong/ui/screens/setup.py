"""The one screen before a match. Enter starts at once, with last time's choices."""

from collections.abc import Callable
from functools import partial
from typing import cast

from pong.content.arenas import Arena
from pong.content.base import Content
from pong.content.cast import PaddleFile, Rival
from pong.content.held import HeldContent
from pong.content.setup import Setup
from pong.court import INDEX, SIDES, Side
from pong.physics.vector import Vec2
from pong.play.choices_file import FRIEND, NO_PRESET, BestOf, RuleKey
from pong.play.series import Series
from pong.players.levels import LEVELS
from pong.settings.presets import PRESETS, PRESETS_IN_WORDS
from pong.settings.schema import CONTENT_KEYS
from pong.settings.values import changed_rules, value_of
from pong.storage.book import Tally
from pong.storage.names import LONGEST_NAME
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.faces import draw_card, draw_face
from pong.ui.court.live import Demo, miniature
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.geometry import Rect
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Choice, Toggle, Widget
from pong.ui.screens.match import start_match
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.setting_widgets import rules_in_words
from pong.ui.screens.typing import TextField

_PREVIEW, _ZOOM = Vec2(600, 96), 0.5
_HANDICAPS = ("100 100", "130 100", "160 100", "100 130", "100 160")  # left and right, in %
_STANDARD_RULES, _GO_ON = "default", "Go on with the series"
_SHOWN_AS_ROWS = {
    *CONTENT_KEYS,
    "power_ups.enabled",
    "accessibility.left_paddle",
    "accessibility.right_paddle",
}


class SetupScreen(Screen):
    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._choices = app.choices
        self.on_content()

    @property
    def animated(self) -> bool:
        return not self.app.calm

    def hints(self) -> list[Hint]:
        confirm = "type the name" if self.menu.focused.takes_text else "start"
        reset = [
            Hint("delete", "standard rules", partial(self._use_preset, _STANDARD_RULES), pad="y")
        ]
        return [
            Hint("↑ ↓", "choose"),
            Hint("← →", "change"),
            Hint("Enter", confirm, pad="a"),
            *(reset if self._changed_rules else []),
            self.back_hint(),
        ]

    def update(self, seconds: float) -> None:
        if self.animated:
            self._demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        theme, left, row, setup = canvas.theme, _PREVIEW.x, self.menu.focused.label, self._setup
        heading(canvas, "Play")
        self.menu.draw(canvas)
        rival, caption = self._rival, setup.arena.about
        if row.endswith("paddle") and row != "Longer paddle":
            for side, paddle, name in zip(SIDES, setup.paddles, self._names, strict=True):
                x = left + 330 * INDEX[side]
                draw_card(
                    canvas, paddle, self._settings, Rect(x, 106, x + 310, 446), theme.of(side), name
                )
            caption = "Shape one of your own in the lab, and it will be listed here."
        elif row == "Opponent" and rival:
            at = Vec2(left + 150, 230)
            draw_face(canvas, rival.face, at, 66, Vec2(-1, -0.4))
            canvas.paragraph(
                f"“{rival.lines.hello}”" * bool(rival.lines.hello),
                (at.x, 360),
                style.ROW,
                theme.text,
                300,
                "centre",
            )
            draw_card(
                canvas,
                setup.right,
                self._settings,
                Rect(left + 330, 106, left + 640, 446),
                theme.right,
                rival.label,
            )
            caption = rival.about
        else:
            with miniature(canvas, self._demo.theme, _PREVIEW, _ZOOM):
                self._demo.draw(canvas, calm=True)
        if row == _GO_ON and self._series:
            caption = "{} against {}".format(*self._series.names)
        elif row == "Rules":
            caption = PRESETS_IN_WORDS.get(self._preset(), "The rules as your settings have them.")
        canvas.text(caption, (left, 490), style.BODY, theme.text, room=640)
        canvas.text(self._history(), (left, 518), style.BODY, theme.quiet, room=640)
        colour = GOLD if self._changed_rules else theme.quiet
        canvas.paragraph(
            rules_in_words(self._settings, _SHOWN_AS_ROWS), (left, 560), style.NOTE, colour, 640
        )

    def on_command(self, command: Command) -> None:
        if command == "confirm" and not isinstance(self.menu.focused, Button):
            self._start()
        else:
            super().on_command(command)

    def on_settings(self) -> None:
        self._refresh()

    def on_content(self) -> None:
        listing = self.app.listing
        self._rivals = {rival.full_name: rival for rival in listing.of(Rival)}
        self._paddles = [paddle.full_name for paddle in listing.of(PaddleFile)]
        self._arenas = [arena.full_name for arena in listing.of(Arena)]
        self._rebuild()

    def on_saved_elsewhere(self) -> None:
        self.on_content()

    def _rebuild(self) -> None:
        """Lay the rows out again, with the focus on the row that had it."""
        focused = self.menu.focused.label if self.menu.widgets else None
        self._refresh()
        self._lay_out()
        labels = [widget.label for widget in self.menu.widgets]
        self.menu.focus = labels.index(focused) if focused in labels else 0

    def _lay_out(self) -> None:
        choices = self._choices
        names = [
            TextField(
                self.app,
                f"{side.capitalize()} player",
                partial(self._name, side),
                partial(self._rename, side),
                LONGEST_NAME,
            )
            for side in SIDES
        ]
        own_rules = [NO_PRESET] * bool(changed_rules(self.app.settings) - _SHOWN_AS_ROWS)
        widgets: list[Widget] = [
            Choice(
                "Opponent",
                [*self._rivals, *LEVELS, FRIEND],
                lambda: self._opponent,
                self._oppose,
                self._opponent_in_words,
            ),
            *(names if choices.opponent == FRIEND else ()),
            self._file_row("Left paddle", "paddle.left", self._paddles, lambda: self._setup.left),
            self._file_row(
                "Right paddle", "paddle.right", self._paddles, lambda: self._setup.right
            ),
            self._file_row("Arena", "match.arena", self._arenas, lambda: self._setup.arena),
            Choice(
                "Rules", [*own_rules, *PRESETS], self._preset, self._use_preset, _preset_in_words
            ),
            Toggle(
                "Power-ups",
                lambda: self._settings.power_ups.enabled,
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
            Button("Start a new one" if self._series else "Start", self._start_anew),
        ]
        if series := self._series:
            tally, go_on = "{} – {}".format(*series.wins), partial(self._go_on, series)
            widgets.insert(0, Button(_GO_ON, go_on, lambda: tally))
        for widget in widgets:
            widget.height = min(52, 580 / len(widgets))
            if isinstance(widget, Choice):
                widget.span = 270
        self.menu = Menu(widgets, 40, 84, 520)

    def _file_row(
        self, label: str, key: RuleKey, names: list[str], in_force: Callable[[], Content]
    ) -> Choice:
        def chosen() -> str:
            return str(value_of(self._settings, key))

        return Choice(
            label, names, chosen, partial(self._choose, key), lambda _: in_force().label_with_pack
        )

    def _refresh(self) -> None:
        series = self._choices.next_series(self.app.settings)
        self._series = self._choices.unfinished_series()
        held = HeldContent(self.app.warn)
        self._settings = self.app.playable(series.changes, held)
        self._names = series.names
        self._changed_rules = sorted(changed_rules(self._settings) - _SHOWN_AS_ROWS)
        self._opponent = opponent = self._choices.opponent
        self._rival = None if opponent in (*LEVELS, FRIEND) else held.get(Rival, opponent)
        self._setup = Setup.of(self._settings, right_rival=self._rival, load=held.get)
        self._demo = Demo(self._settings, self._setup)

    def _preset(self) -> str:
        """Settings that change no rule are the standard rules: one choice, and not two."""
        is_plain = self._choices.preset == NO_PRESET and not self._changed_rules
        return _STANDARD_RULES if is_plain else self._choices.preset

    def _opponent_in_words(self, name: str) -> str:
        if name in LEVELS or name == FRIEND:
            return "a friend" if name == FRIEND else f"computer, {name}"
        return self._rival.label_with_pack if self._rival else name

    def _oppose(self, opponent: str) -> None:
        self._choices.choose_opponent(opponent)
        self._rebuild()

    def _name(self, side: Side) -> str:
        return self._choices.shown_names[INDEX[side]]

    def _rename(self, side: Side, text: str) -> None:
        self._choices.choose_name(side, text)
        self._rebuild()

    def _choose(self, key: RuleKey, value: bool | int | str) -> None:
        self._choices.choose_rule(key, value, self.app.settings)
        self.on_settings()

    def _use_preset(self, name: str) -> None:
        self._choices.choose_preset(name)
        self.on_settings()

    def _handicap(self) -> str:
        handicaps = self._settings.accessibility
        return f"{handicaps.left_paddle} {handicaps.right_paddle}"

    def _give_handicap(self, pair: str) -> None:
        left, right = map(int, pair.split())
        self._choose("accessibility.left_paddle", left)
        self._choose("accessibility.right_paddle", right)

    def _handicap_in_words(self, pair: str) -> str:
        names = self._names
        extras = [int(percent) - 100 for percent in pair.split()]
        parts = [f"{extra:+}% {name}" for name, extra in zip(names, extras, strict=True) if extra]
        return ", ".join(parts) or "nobody"

    def _play_best_of(self, count: str) -> None:
        self._choices.choose_best_of(cast(BestOf, int(count)))
        self._rebuild()

    def _history(self) -> str:
        records, choices = self.app.records, self._choices
        if self._opponent == FRIEND:
            (left, right), games = choices.shown_names, records.head_to_head(choices.shown_names)
            return f"Head to head: {left} {games[0]} – {games[1]} {right}" if any(games) else ""
        tallies = [book.opponents.get(self._opponent, Tally()) for book in records.books.values()]
        wins, losses = sum(each.wins for each in tallies), sum(each.losses for each in tallies)
        return f"You have won {wins} and lost {losses} against it." * bool(wins + losses)

    def _start(self) -> None:
        self._play(self._choices.next_series(self.app.settings))

    def _start_anew(self) -> None:
        self._choices.give_up_series()
        self._start()

    def _go_on(self, series: Series) -> None:
        self._choices.choose_series(series)
        self._start()

    def _play(self, series: Series) -> None:
        self.app.attempt(partial(start_match, self.app, series))


def _preset_in_words(name: str) -> str:
    return {_STANDARD_RULES: "standard", NO_PRESET: "your settings"}.get(
        name, name.replace("_", " ")
    )
