"""Who gets a key, so that no binding hides an action, on any screen.

First comes steering, then the hints in their order, then pause and mute. A hint or mute that loses
its key is reached with Ctrl and that key; pause always has Esc.
"""

from pong.ui.app import App
from pong.ui.kit.commands import ARROWS, PADDLE_CONTROLS
from pong.ui.kit.hints import Hint


def hints_of(app: App) -> list[Hint]:
    """The top screen's hints, each with a key that nothing else there needs."""
    hints, settled = app.screen.hints(), []
    taken = _steering_keys(app, hints)
    for hint in hints:
        clashes = hint.action and hint.key in taken and hint.key not in ("", "escape")
        settled.append(hint._replace(key=f"ctrl+{hint.key}") if clashes else hint)
        if hint.action:
            taken.add(hint.key)
    return settled


def take_key(app: App, names: list[str], *, with_ctrl: bool) -> bool:
    """Do what a key is bound to, or return False if it is left for steering and menus."""
    controls, hints = app.settings.controls, hints_of(app)
    actions = {hint.key: hint.action for hint in hints if hint.action}
    needed = names[0] in actions.keys() | _steering_keys(app, hints)
    if not (needed and names[0] == controls.pause) and app.screen.on_key(names[0]):
        return True
    chords = [f"ctrl+{name}" for name in names] if with_ctrl else []
    actions.setdefault(f"ctrl+{controls.mute}", app.toggle_mute)
    if not needed:
        actions.setdefault(controls.mute, app.toggle_mute)
    action = next((actions[name] for name in chords + names if name in actions), None)
    if action:
        action()
    return action is not None


def _steering_keys(app: App, hints: list[Hint]) -> set[str]:
    """The keys with which the top screen moves a paddle, a pointer or a menu's marker."""
    paddle_keys = {getattr(app.settings.controls, each) for each in PADDLE_CONTROLS}
    hinted = {label for hint in hints if " " in hint.key for label in hint.key.split()}  # "← →"
    keys = {name for name, arrow in ARROWS.items() if arrow in hinted}
    keys |= paddle_keys & app.devices.watched_by(app.screen)
    return keys | {"up", "down"} if app.screen.menu.widgets else keys
