"""Every setting. The rows are made from the schema."""

from functools import partial

from pong.physics.other_models import model_of
from pong.physics.vector import Vec2
from pong.settings.descriptions import Setting
from pong.settings.schema import SCHEMA
from pong.settings.values import value_of
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Choice, Tabs, Widget
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.setting_widgets import in_words, widgets_for

_PAGES = {  # and the tables of the file that each holds
    "Match": ("match", "paddle", "ball"),
    "Deflection": ("deflection",),
    "Power-ups": ("power_ups",),
    "Controls": ("controls",),
    "Sound and comfort": ("sound", "accessibility"),
    "Other": ("replays", "network", "billiards", "ramps"),
}
_LEFT, _WIDTH = 260, 760


class SettingsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tabs = Tabs("Page", list(_PAGES), lambda: self._page, self._turn_to)
        self._tabs.rect = Rect(40, 72, 1240, 114)
        self._turn_to("Match")

    def hints(self) -> list[Hint]:
        whole_page = self.menu.focused is self._tabs
        return [
            Hint("↑ ↓", "choose"),
            Hint("← →", "change"),
            Hint("tab", "next page", lambda: self._tabs.adjust(1), pad="rightshoulder"),
            # The pointer would move the focus on its way here, so each row has a button instead.
            Hint(
                "delete",
                "reset the page" if whole_page else "reset",
                self._reset,
                "y",
                clickable=False,
            ),
            self.back_hint(),
        ]

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        heading(canvas, "Settings")
        self.menu.draw(canvas)
        for widget, setting in self._rows.items():
            if value_of(self.app.settings, setting.key) != setting.default:
                button = _reset_button(widget)
                canvas.box(button, theme.line, corner=6, outline=1.5)
                canvas.text("reset", button.centre, style.SMALL, theme.quiet, "centre")

        about, detail = "Left and right turn the page.", ""
        if self._page == "Deflection":
            detail = "The deflection lab shows what these do, and has the curves."
        if chosen := self._rows.get(self.menu.focused):
            about, detail = chosen.description, f"Default: {in_words(chosen, chosen.default)}."
            if chosen.kind == "key":
                detail += " Select it to press a new key."
            if why := self._why_idle(chosen):
                detail += f" {why}"
            for screen in self.app.screens:
                if when := screen.when_applied(chosen.key):
                    detail += f" Applies {when}."
        canvas.box((_LEFT, 596, _LEFT + _WIDTH, 662), theme.panel, corner=10)
        canvas.text(about, (_LEFT + 18, 617), style.BODY, theme.text)
        canvas.text(detail, (_LEFT + 18, 643), style.SMALL, theme.quiet, room=_WIDTH - 36)

    def on_press(self, point: Vec2) -> None:
        for widget, setting in self._rows.items():
            if _reset_button(widget).contains(point):
                self.app.change({setting.key: setting.default})
        super().on_press(point)

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._rows: dict[Widget, Setting] = {
            widget: setting
            for setting in SCHEMA.values()
            if setting.section in _PAGES[page]
            for widget in widgets_for(self.app, setting, in_words)
        }
        for widget, setting in self._rows.items():
            widget.height = min(48, 456 / len(self._rows))
            widget.is_idle = partial(self._why_idle, setting)
            if isinstance(widget, Choice):
                widget.span = 230
        self.menu = Menu(list(self._rows), _LEFT, 128, _WIDTH)
        self.menu.widgets.insert(0, self._tabs)

    def _why_idle(self, setting: Setting) -> str:
        """Why a setting has no effect as things stand, if it has none."""
        settings = self.app.settings
        if setting.section == "deflection" and setting.name != "model":
            used = model_of(settings.deflection, self.app.rule).keys
            return "" if setting.name in used else "This model doesn't use it."
        if setting.section == "power_ups" and setting.name != "enabled":
            return "" if settings.power_ups.enabled else "Power-ups are off."
        return ""

    def _reset(self) -> None:
        chosen = self._rows.get(self.menu.focused)
        settings = [chosen] if chosen else self._rows.values()
        self.app.change({setting.key: setting.default for setting in settings})


def _reset_button(row: Widget) -> Rect:
    x, y = row.rect.right + 14, row.rect.centre.y
    return Rect(x, y - 13, x + 60, y + 13)
