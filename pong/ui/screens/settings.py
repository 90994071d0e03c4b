"""Every setting, a page for each table of the file. All of it is made from the schema."""

from pong.physics.vector import Vec2
from pong.settings.fields import Setting
from pong.settings.schema import SCHEMA, Settings
from pong.settings.values import value_of
from pong.ui.app import App
from pong.ui.drawing.canvas import Canvas, Rect
from pong.ui.menus.hints import Hint
from pong.ui.menus.menu import Menu
from pong.ui.menus.widgets import Tabs, Widget
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.setting_widgets import shown, widgets_for

_PAGES = {section.replace("_", "-").capitalize(): section for section in Settings.model_fields}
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
            Hint("ctrl+s", "save", self.app.save, pad="x"),
            self.back_hint(),
        ]

    def draw(self, canvas: Canvas) -> None:
        theme, unsaved = canvas.theme, self.app.store.unsaved
        heading(canvas, "Settings", f"{len(unsaved)} not saved (•)" if unsaved else "")
        self.menu.draw(canvas)
        for widget, setting in self._rows.items():
            if setting.key in unsaved:
                canvas.circle((_LEFT - 16, widget.rect.centre.y), 3.5, theme.right)
            if value_of(self.app.settings, setting.key) != setting.default:
                button = _reset_button(widget)
                canvas.box(button, theme.line, corner=6, outline=1.5)
                canvas.text("reset", button.centre, 15, theme.quiet, align="centre")

        about, detail = "Left and right turn the page.", ""
        if chosen := self._rows.get(self.menu.focused):
            about, detail = chosen.description, f"Default: {shown(chosen, chosen.default)}."
            if chosen.kind == "key":
                detail += " Select it to press a new key."
            for screen in self.app.screens:
                if when := screen.when_applied(chosen.key):
                    detail += f" Applies {when}."
        canvas.box((_LEFT, 596, _LEFT + _WIDTH, 662), theme.panel, corner=10)
        canvas.text(about, (_LEFT + 18, 617), 18, theme.text)
        canvas.text(detail, (_LEFT + 18, 643), 15, theme.quiet)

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
            if setting.section == _PAGES[page]
            for widget in widgets_for(self.app, setting)
        }
        for widget in self._rows:
            widget.height = min(48, 456 / len(self._rows))
        self.menu = Menu(list(self._rows), _LEFT, 128, _WIDTH)
        self.menu.widgets.insert(0, self._tabs)

    def _reset(self) -> None:
        chosen = self._rows.get(self.menu.focused)
        settings = [chosen] if chosen else self._rows.values()
        self.app.change({setting.key: setting.default for setting in settings})


def _reset_button(row: Widget) -> Rect:
    x, y = row.rect.right + 14, row.rect.centre.y
    return Rect(x, y - 13, x + 60, y + 13)
