"""Waits for the key that a control is to have."""

from arcade import key

from pong.physics.vector import Vec2
from pong.settings.fields import Setting
from pong.settings.schema import SCHEMA
from pong.settings.values import value_of
from pong.ui.app import App
from pong.ui.kit.hints import Hint
from pong.ui.kit.keys import FIXED_KEYS, label_of, name_of
from pong.ui.kit.widgets import Button
from pong.ui.screens.dialog import Dialog


class RebindScreen(Dialog):
    def __init__(self, app: App, setting: Setting) -> None:
        super().__init__(app, setting.title, "Press the key that you want.")
        self._setting = setting

    def hints(self) -> list[Hint]:
        return [self.back_hint("keep the old key")]

    def on_key(self, symbol: int) -> bool:
        if symbol == key.ESCAPE:
            return False
        name = name_of(symbol)
        owners = [
            other
            for other in SCHEMA.values()
            if other.kind == "key"
            and other != self._setting
            and value_of(self.app.settings, other.key) == name
        ]
        if symbol in FIXED_KEYS:
            self.note = "Enter is kept for menus. Press another."
        elif owners:
            self._offer_swap(owners[0], name)
        elif self.app.change({self._setting.key: name}):
            self.app.pop()
        return True

    def on_press(self, point: Vec2) -> None:
        self.on_back()

    def _offer_swap(self, owner: Setting, name: str) -> None:
        app, old = self.app, value_of(self.app.settings, self._setting.key)

        def swap() -> None:
            app.pop()
            app.change({self._setting.key: name, owner.key: old})

        note = f"“{owner.title}” has it, and would get {label_of(old)}."
        buttons = [Button("Swap the two keys", swap), Button("Leave both as they are", app.pop)]
        app.pop()
        app.push(Dialog(app, f"{label_of(name)} is taken", note, buttons))
