"""The one screen before a match. Enter starts at once, with last time's choices."""

from functools import partial

from pong.physics.vector import Vec2
from pong.play.series import Series
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Panel, Row
from pong.ui.kit.commands import Command
from pong.ui.kit.controls import Button, Card, Choice
from pong.ui.kit.pictures import Text
from pong.ui.screens.match import start_match
from pong.ui.screens.screen import Screen
from pong.ui.screens.setup_options import STANDARD_RULES, NextMatch
from pong.ui.screens.setup_tabs import (
    ArenaTab,
    OpponentTab,
    OptionsTab,
    PaddleTab,
    PlayersTab,
    Tab,
    rules_note,
)
from pong.ui.screens.tiles import Tile

_ICON_SIZE = 34  # points, on a tab


class SetupScreen(Screen):
    """Tabs of pictures to pick from, beside a large view of the choice and the Start button."""

    lists_content = True

    def __init__(self, app: App, *, for_two: bool) -> None:
        super().__init__(app)
        self._tab_number = 0
        app.choices.choose_players(for_two=for_two)
        self._take_up_choices()

    @property
    def animated(self) -> bool:
        return self._tab.shows_demo and not self.app.calm

    def body(self) -> Box:
        choices = self._tab.choices()
        choices.grow = 1
        large_view = Panel(
            *self._tab.large_view(self._browsed()),
            self._rules_warning(),
            gap=3,
            padding=style.GAP,
            align="middle",
            grow=1,
        )
        side = Column(large_view, *self._start_buttons(), gap=4, grow=0.45, width=60)
        tabs = Row(*map(self._tab_card, range(len(self._tabs))), gap=4)
        return Column(tabs, Row(choices, side, grow=1), self._series_line(), gap=6)

    def actions(self) -> list[Action]:
        actions = [
            Action("", partial(self._turn_tab, -1), key="pageup", pad="leftshoulder"),
            Action("", partial(self._turn_tab, 1), key="pagedown", pad="rightshoulder"),
            Action("tabs", key="PgUp PgDn", pad="LB RB"),
            Action("start", self._start, pad="start", by_touch=False),
        ]
        if self._match.has_changed_rules:
            actions.append(Action("standard rules", self._use_standard_rules, "delete", pad="y"))
        return [*actions, self.back_action()]

    def update(self, seconds: float) -> None:
        if self.animated:
            self._match.demo.update(seconds)

    def on_command(self, command: Command) -> None:
        if command == "confirm" and self._enter_starts():
            self._start()
        else:
            super().on_command(command)

    def on_settings(self) -> None:
        self._take_up_choices()

    def on_content(self) -> None:
        self._take_up_choices()

    def on_saved_elsewhere(self) -> None:
        self._take_up_choices()

    @property
    def _tab(self) -> Tab:
        return self._tabs[self._tab_number]

    def _take_up_choices(self) -> None:
        """Load the match that the choices now make."""
        app = self.app
        match = NextMatch(app)
        on_change = self._take_up_choices
        first_tab = PlayersTab if match.for_two else OpponentTab
        self._match = match
        self._tabs = [
            first_tab(app, match, on_change),
            PaddleTab(app, match, on_change, "left"),
            PaddleTab(app, match, on_change, "right"),
            ArenaTab(app, match, on_change),
            OptionsTab(app, match, on_change),
        ]
        self.title = "Two players" if match.for_two else "Play the computer"
        self.refresh()

    def _browsed(self) -> str | None:
        """Return the name of the tile that has the focus. A finger on one may only be scrolling."""
        if self.app.devices.by_touch or not isinstance(self.focus, Tile):
            return None
        return self.focus.name

    def _enter_starts(self) -> bool:
        """Say whether the focus is on something that Enter has no need to choose."""
        focus = self.focus
        if isinstance(focus, Tile):
            return focus.name == self._tab.chosen
        if isinstance(focus, Card):
            return focus.key == ("tab", self._tab_number)
        return isinstance(focus, Choice)

    def _focus_hints(self) -> list[Action]:
        hints = super()._focus_hints()
        if not self._enter_starts():
            return hints
        arrows = [hint for hint in hints if hint.key != "Enter"]
        return [*arrows, Action("start", key="Enter")]

    def _tab_card(self, number: int) -> Card:
        tab = self._tabs[number]
        is_open = number == self._tab_number
        icon = Column(tab.icon(), width=_ICON_SIZE, height=_ICON_SIZE)
        label = Text(tab.label, style.NOTE.bold, "text" if is_open else "quiet")
        content = Row(icon, label, gap=4, align="middle")
        card = Card(tab.label, content, partial(self._open_tab, number), selected=is_open)
        card.key = ("tab", number)
        card.grow = 6 + len(tab.label)  # its icon is as wide as about six letters
        card.padding = Vec2(3, 3)
        card.on_focus = card.activate
        return card

    def _open_tab(self, number: int) -> None:
        self._tab_number = number
        self.focus_on(("tab", number))

    def _turn_tab(self, way: int) -> None:
        self._open_tab((self._tab_number + way) % len(self._tabs))

    def _rules_warning(self) -> Text | None:
        """Tell of rules that are not standard. The options' own tab always tells of them."""
        if self._match.has_changed_rules and not isinstance(self._tab, OptionsTab):
            return rules_note(self._match)
        return None

    def _series_line(self) -> Text | None:
        series = self._match.unfinished
        if series is None:
            return None
        left, right = series.names
        left_wins, right_wins = series.wins
        tally = f"{left} {left_wins} – {right_wins} {right}, best of {series.best_of}"
        return Text(tally, style.NOTE.bold, align="right")

    def _start_buttons(self) -> list[Box]:
        series = self._match.unfinished
        if series is None:
            return [Button("Start", self._start_anew, main=True, height=44)]
        return [
            Button("Go on with the series", partial(self._go_on, series), main=True),
            Button("Start a new one", self._start_anew),
        ]

    def _use_standard_rules(self) -> None:
        self.app.choices.choose_preset(STANDARD_RULES)
        self._take_up_choices()

    def _start(self) -> None:
        """Play the chosen series, from where it stands."""
        series = self.app.choices.next_series(self.app.settings)
        self.app.attempt(partial(start_match, self.app, series))

    def _start_anew(self) -> None:
        self.app.choices.give_up_series()
        self._start()

    def _go_on(self, series: Series) -> None:
        self.app.choices.choose_series(series)
        self._start()
