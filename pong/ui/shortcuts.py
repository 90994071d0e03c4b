"""Decides what each key does on a screen, so that no binding hides an action.

First comes steering, then the actions in their order, then pause and mute. An action or mute that
loses its key is reached with Ctrl and that key; pause always has Esc.
"""

from pong.ui.app import App
from pong.ui.kit.actions import Action
from pong.ui.kit.commands import ARROWS, PADDLE_CONTROLS
from pong.ui.kit.page import Page


def settled_actions(app: App, screen: Page) -> list[Action]:
    """Return a screen's actions. One whose key is already needed there gets Ctrl and that key."""
    actions = screen.actions()
    taken = _steering_keys(app, screen, actions)
    settled = []
    for action in actions:
        clashes = action.do and action.key in taken and action.key not in ("", "escape")
        settled.append(action._replace(key=f"ctrl+{action.key}") if clashes else action)
        if action.do:
            taken.add(action.key)
    return settled


def take_key(app: App, names: list[str], *, with_ctrl: bool) -> bool:
    """Do what a key is bound to, or return False if it is left for steering and menus.

    `names` are all that the key stands for, its own name first.
    """
    controls = app.settings.controls
    actions = settled_actions(app, app.screen)
    own_name = names[0]
    bound = {action.key: action.do for action in actions if action.do}
    needed = own_name in bound or own_name in _steering_keys(app, app.screen, actions)

    # The screen sees the key first, unless it would pause on a key that has another use.
    pause_gives_way = needed and own_name == controls.pause
    if not pause_gives_way and app.screen.on_key(own_name):
        return True

    bound.setdefault(f"ctrl+{controls.mute}", app.toggle_mute)
    if not needed:
        bound.setdefault(controls.mute, app.toggle_mute)
    chords = [f"ctrl+{name}" for name in names] if with_ctrl else []
    for name in chords + names:
        if name in bound:
            bound[name]()
            return True
    return False


def _steering_keys(app: App, screen: Page, actions: list[Action]) -> set[str]:
    """Return the keys with which a screen moves a paddle, a pointer or the focus."""
    paddle_keys = {getattr(app.settings.controls, control) for control in PADDLE_CONTROLS}
    keys: set[str] = paddle_keys & app.devices.watched_by(screen)
    for action in actions:
        if " " in action.key:  # it names several keys, as "← →" does
            labels = action.key.split()
            keys |= {name for name, arrow in ARROWS.items() if arrow in labels}
    if screen.focus:
        keys |= ARROWS.keys()
    return keys
