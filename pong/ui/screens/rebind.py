"""The dialog that binds a control to another key."""

from pong.settings.descriptions import Setting
from pong.settings.keys import RESERVED_KEYS, is_key_name
from pong.settings.schema import SCHEMA
from pong.settings.values import value_of
from pong.ui.app import App
from pong.ui.kit.actions import Action
from pong.ui.kit.commands import label_of
from pong.ui.kit.controls import Button
from pong.ui.kit.page import Pointer
from pong.ui.screens.screen import Dialog


class RebindScreen(Dialog):
    """Waits for a key. It binds that, offers a swap, or says why it can't."""

    def __init__(self, app: App, setting: Setting) -> None:
        super().__init__(app, setting.title, "Press the key that you want.")
        self._setting = setting

    def actions(self) -> list[Action]:
        return [self.back_action("leave it as it is")]

    def on_key(self, key: str) -> bool:
        if key == "escape":
            return False
        if key in RESERVED_KEYS:
            self.note = f"{label_of(key)} {RESERVED_KEYS[key]}, so it is taken. Press another."
        elif not is_key_name(key):
            self.note = "That key can't be used here. Press another."
        elif owner := self._other_owner_of(key):
            self._offer_swap(owner, key)
        elif self.app.change({self._setting.key: key}):
            self.app.pop()
        return True

    def on_release(self, pointer: Pointer) -> None:
        self.on_back()

    def _other_owner_of(self, key: str) -> Setting | None:
        """Return the other control that is bound to a key, if there is one."""
        for other in SCHEMA.values():
            is_other_binding = other.kind == "key" and other != self._setting
            if is_other_binding and value_of(self.app.settings, other.key) == key:
                return other
        return None

    def _offer_swap(self, owner: Setting, key: str) -> None:
        app = self.app
        old_key = value_of(app.settings, self._setting.key)

        def swap() -> None:
            app.pop()
            app.change({self._setting.key: key, owner.key: old_key})

        note = f"“{owner.title}” has it, and would get {label_of(old_key)}."
        buttons = [Button("Swap the two keys", swap), Button("Leave both as they are", app.pop)]
        app.pop()
        app.push(Dialog(app, f"{label_of(key)} is taken", note, buttons))
