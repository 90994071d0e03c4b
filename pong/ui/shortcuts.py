"""Decides what each key does on a screen, so that no binding hides an action.

First comes steering, then the hints in their order, then pause and mute. A hint or mute that loses
its key is reached with Ctrl and that key; pause always has Esc.
"""

from pong.ui.app import App
from pong.ui.kit.commands import ARROWS, PADDLE_CONTROLS
from pong.ui.kit.hints import Hint


def hints_of(app: App) -> list[Hint]:
    """Return the top screen's hints. One whose key is already needed there gets Ctrl and it."""
    hints = app.screen.hints()
    taken = _steering_keys(app, hints)
    settled = []
    for hint in hints:
        clashes = hint.action and hint.key in taken and hint.key not in ("", "escape")
        settled.append(hint._replace(key=f"ctrl+{hint.key}") if clashes else hint)
        if hint.action:
            taken.add(hint.key)
    return settled


def take_key(app: App, names: list[str], *, with_ctrl: bool) -> bool:
    """Do what a key is bound to, or return False if it is left for steering and menus.

    `names` are all that the key stands for, its own name first.
    """
    controls = app.settings.controls
    hints = hints_of(app)
    own_name = names[0]
    actions = {hint.key: hint.action for hint in hints if hint.action}
    needed = own_name in actions or own_name in _steering_keys(app, hints)

    # The screen sees the key first, unless it would pause on a key that has another use.
    pause_gives_way = needed and own_name == controls.pause
    if not pause_gives_way and app.screen.on_key(own_name):
        return True

    actions.setdefault(f"ctrl+{controls.mute}", app.toggle_mute)
    if not needed:
        actions.setdefault(controls.mute, app.toggle_mute)
    chords = [f"ctrl+{name}" for name in names] if with_ctrl else []
    for name in chords + names:
        if name in actions:
            actions[name]()
            return True
    return False


def _steering_keys(app: App, hints: list[Hint]) -> set[str]:
    """Return the keys with which the top screen moves a paddle, a pointer or a menu's marker."""
    paddle_keys = {getattr(app.settings.controls, control) for control in PADDLE_CONTROLS}
    keys: set[str] = paddle_keys & app.devices.watched_by(app.screen)
    for hint in hints:
        if " " in hint.key:  # it names several keys, as "← →" does
            labels = hint.key.split()
            keys |= {name for name, arrow in ARROWS.items() if arrow in labels}
    if app.screen.menu.widgets:
        keys |= {"up", "down"}
    return keys
