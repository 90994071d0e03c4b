"""Every setting, on a few pages. The rows are made from the schema."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from pong.content.arenas import Arena
from pong.content.reading import KINDS
from pong.physics.deflection import model_of
from pong.physics.vector import Vec2
from pong.settings.descriptions import Setting
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, SCHEMA
from pong.settings.values import value_of
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Panel, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button, Card, Control, tabs
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture, Text
from pong.ui.screens.cards import arena_picture
from pong.ui.screens.rebind import RebindScreen
from pong.ui.screens.screen import Screen, confirm
from pong.ui.screens.setting_pictures import Fan, pickups_picture
from pong.ui.screens.setting_widgets import control_for, in_words, toggles_for, with_partner

_PAGES = {  # and the tables of the file that each holds
    "Deflection": ("deflection",),
    "Match": ("match", "paddle", "ball"),
    "Power-ups": ("power_ups",),
    "Comfort": ("sound", "accessibility"),
    "Controls": ("controls",),
    "Other": ("replays", "network", "billiards", "ramps"),
}
_ABOUT_PAGES = {
    "Deflection": "Where the ball meets the paddle decides the shot. The lab has more.",
    "Match": "The score, the arena, the paddles and the ball.",
    "Power-ups": "Which pickups appear, how often, and for how long.",
    "Comfort": "Sound, the speed of the game, handicaps, contrast and motion.",
    "Controls": "What moves each paddle.",
    "Other": "Replays, network games, Billiards and Ramps.",
}
# These lead their page, in this order, so that a phone shows them with no scrolling.
_FIRST = ("deflection.cone_degrees", "deflection.min_scale", "deflection.max_scale")
# This is in the heading, where someone who can't read the rest will find it.
_LARGER_TEXT = SCHEMA["accessibility.larger_text"]


class SettingsScreen(Screen):
    """A page of rows, beside a panel that explains the one that has the focus."""

    title = "Settings"
    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = "Deflection"
        self._settings_by_key: dict[object, Setting] = {}  # by the key of each control
        self.on_settings()
        self.focus_on(_FIRST[0])

    def on_settings(self) -> None:
        self._match_rules = self.app.choices.next_series(self.app.settings).changes

    def on_saved_elsewhere(self) -> None:
        self.on_settings()

    def actions(self) -> list[Action]:
        return [
            Action("", partial(self._turn_by, -1), key="pageup", pad="leftshoulder"),
            Action("", partial(self._turn_by, 1), key="pagedown"),
            Action("next page", partial(self._turn_by, 1), "tab", "rightshoulder", by_touch=False),
            Action("reset", self._reset_focused, key="delete", pad="y", by_touch=False),
            self.back_action(),
        ]

    def heading(self) -> Box:
        way_back, _ = self.buttons()
        [larger_text] = self._controls_for(_LARGER_TEXT)
        larger_text.width = 160 * self.app.text_scale + style.FINGER
        return Row(*way_back, Text(self.title, style.HEADING, grow=1), larger_text)

    def body(self) -> Box:
        rows = [row for setting in self._on_page() for row in self._rows_for(setting)]
        reset = Button("Reset this page", self._ask_to_reset_page)
        rows.append(Row(Column(reset, grow=1), Box(width=style.FINGER), gap=4))
        return Column(
            tabs({page: page for page in _PAGES}, self._page, self._turn_to),
            Row(Column(*rows, gap=4, grow=3), self._explanation(), gap=4, grow=1),
        )

    def _on_page(self) -> list[Setting]:
        """Return the settings that this page has rows for, in order."""
        settings = [SCHEMA[key] for key in dict.fromkeys([*_FIRST, *SCHEMA])]
        settings.remove(_LARGER_TEXT)
        sections = _PAGES[self._page]
        return [each for each in settings if each.section in sections and self._has_row(each)]

    def _has_row(self, setting: Setting) -> bool:
        if setting.kind == "key" or setting.key == "controls.mouse":
            return not self.app.devices.by_touch
        return setting.kind != "curve"  # a curve is dragged on its plot in the lab

    def _rows_for(self, setting: Setting) -> list[Box]:
        """Return a setting's rows. Once it has been changed, the first has a button to reset it."""
        rows: list[Box] = []
        for control in self._controls_for(setting):
            control.grow = 1
            control.is_idle = bool(self._why_idle(setting))
            beside = Box(width=style.FINGER)
            if not rows and value_of(self.app.settings, setting.key) != setting.default:
                beside = self._reset_button(setting)
            rows.append(Row(control, beside, gap=4))
        return rows

    def _controls_for(self, setting: Setting) -> list[Control]:
        value = value_of(self.app.settings, setting.key)
        put = partial(self._put, setting)
        controls: list[Control]
        if setting.kind == "key":
            rebind = partial(self._rebind, setting)
            controls = [Button(setting.title, rebind, in_words(setting, value))]
        elif setting.kind == "choices":
            controls = toggles_for(setting, value, put)
        elif setting.kind == "file":
            files = self.app.listing.of(KINDS[CONTENT_KEYS[setting.key]])
            titles = {file.full_name: file.label_with_pack for file in files}
            controls = [control_for(setting, value, put, options=titles)]
        else:
            controls = [control_for(setting, value, put, in_words)]
        for control in controls:
            self._settings_by_key[control.key] = setting
        return controls

    def _reset_button(self, setting: Setting) -> Control:
        reset = partial(self._put, setting, setting.default)
        label = f"Reset {setting.title.lower()}"
        button = Card(label, Picture(_draw_reset_arrow), reset, width=style.FINGER)
        button.takes_focus = False  # keys and a gamepad have the action "reset"
        return button

    def _explanation(self) -> Box:
        """Return the panel that tells of the focused row, or else of the page."""
        picture = self._picture()
        setting = self._focused_setting()
        if setting is None:
            about = Text(_ABOUT_PAGES[self._page], style.NOTE)
            return Panel(picture, Text(self._page, style.VALUE, "left"), about, gap=3, grow=2)
        default = f"Default: {in_words(setting, setting.default)}."
        warning = self._why_idle(setting) or self._why_hidden(setting)
        return Panel(
            picture,
            None if picture else Text(setting.title, style.VALUE, "left"),
            Text(warning, style.NOTE, "right") if warning else None,
            Text(setting.description, style.NOTE),
            Text(f"{default} {self._when_applied(setting)}".strip(), style.SMALL, "quiet"),
            gap=3,
            grow=2,
        )

    def _picture(self) -> Box | None:
        """Return a picture of what this page's settings do, if it has one."""
        settings = self.app.settings
        if self._page == "Deflection":
            return Fan(settings.deflection, self.app.rule)
        if self._page == "Power-ups":
            return pickups_picture(settings)
        if self._page == "Match":
            arenas = self.app.listing.of(Arena)
            chosen = [arena for arena in arenas if arena.full_name == settings.match.arena]
            return arena_picture(chosen[0], grow=1, height=70) if chosen else None
        return None

    def _focused_setting(self) -> Setting | None:
        return self._settings_by_key.get(self.focus.key) if self.focus else None

    def _why_idle(self, setting: Setting) -> str:
        """Say why the other settings leave this one with no effect, or return ""."""
        settings = self.app.settings
        if setting.section == "deflection" and setting.name != "model":
            used = model_of(settings.deflection, self.app.rule).keys
            return "" if setting.name in used else "This model doesn't use it."
        if setting.section == "power_ups" and setting.name != "enabled":
            return "" if settings.power_ups.enabled else "Power-ups are off."
        return ""

    def _why_hidden(self, setting: Setting) -> str:
        """Say so if the rules of the chosen match lie over this setting, or return ""."""
        if setting.key not in self._match_rules:
            return ""
        value = in_words(setting, self._match_rules[setting.key])
        return f"Not used in your chosen match, whose rules make it {value}."

    def _when_applied(self, setting: Setting) -> str:
        """Say when a change applies to the game that is paused, or else if the Tour ignores it."""
        if delay := self.app.delay_of(setting.key):
            return f"Applies {delay}."
        if setting.key in RULE_KEYS and setting.section != "accessibility":
            return "The Tour doesn't use it."
        return ""

    def _put(self, setting: Setting, value: Any) -> None:
        self.app.change(with_partner(self.app.settings, setting.key, value))

    def _rebind(self, setting: Setting) -> None:
        self.app.push(RebindScreen(self.app, setting))

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.focus_on(page)

    def _turn_by(self, steps: int) -> None:
        pages = list(_PAGES)
        self._turn_to(pages[(pages.index(self._page) + steps) % len(pages)])

    def _reset_focused(self) -> None:
        if setting := self._focused_setting():
            self._put(setting, setting.default)
        else:
            self._ask_to_reset_page()

    def _ask_to_reset_page(self) -> None:
        note = f"Each row of {self._page} goes back to its default."
        reset = partial(self._reset, self._on_page())
        confirm(self.app, "Reset this page?", note, "Reset it", reset)

    def _reset(self, settings: Iterable[Setting]) -> None:
        self.app.change({setting.key: setting.default for setting in settings})


def _draw_reset_arrow(canvas: Canvas, rect: Rect) -> None:
    """Draw an arrow that turns back on itself."""
    colour = canvas.theme.left
    arc = [rect.centre + Vec2(7, 0).rotated(degrees) for degrees in range(-150, 151, 25)]
    tip = arc[0]
    canvas.line(arc, colour, width=1.8)
    canvas.line([tip + Vec2(-0.5, -5), tip, tip + Vec2(5, 0.5)], colour, width=1.8)
