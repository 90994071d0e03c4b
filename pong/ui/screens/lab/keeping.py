"""Saving what was tried in the lab, and the question that is asked before it would be lost."""

from collections.abc import Callable
from functools import partial

from pong.settings.schema import SCHEMA
from pong.storage.names import LONGEST_NAME
from pong.ui.app import App
from pong.ui.kit.controls import Button
from pong.ui.screens.screen import Dialog, confirm
from pong.ui.screens.typing import ask_for_text

_Then = Callable[[], object]


def keep(app: App) -> bool:
    """Keep the changes, tell the player how it went, and return whether it worked."""
    try:
        return app.attempt(lambda: app.notices.show(app.draft.keep()))
    except OSError as error:
        app.warn(f"Not saved: {error.filename}: {error.strerror}")
        return False


def name_paddle(app: App, then: _Then = lambda: None) -> None:
    """Ask for a name, and save the draft as a paddle. `then` is done only if that works."""

    def save(title: str, *, overwrite: bool = False) -> None:
        try:
            app.notices.show(app.draft.save_as(title, overwrite=overwrite))
        except FileExistsError as error:
            if overwrite:
                app.warn(f"{error.filename} is not a paddle, so it is left as it is.")
            else:
                note = "You have a paddle of that name."
                replace = partial(save, title, overwrite=True)
                confirm(app, f"Replace {title}?", note, "Replace it", replace)
        except (ValueError, OSError) as error:
            app.warn(f"Not saved: {getattr(error, 'strerror', error)}")
        else:
            app.screen.on_settings()
            then()

    ask_for_text(app, "A name for this paddle", "", save, LONGEST_NAME)


def settle_changes(app: App, then: _Then) -> None:
    """Do `then`, but first ask what is to become of any changes."""
    if app.draft.has_changes:
        app.screen.on_interrupt()
        app.push(KeepChangesScreen(app, then))
    else:
        then()


class KeepChangesScreen(Dialog):
    """Asks whether to keep the lab's changes. Esc goes back, and leaves them as they are."""

    def __init__(self, app: App, then: _Then) -> None:
        self._then = then
        names = ", ".join(SCHEMA[key].title.lower() for key in app.draft.changes)
        buttons = [
            Button(f"Keep them in {_where_kept(app)}", self._keep),
            Button("Save them as a paddle", self._save_as_paddle),
            Button("Discard them", self._discard),
        ]
        super().__init__(app, "Keep your changes?", f"You changed: {names}.", buttons)

    def _keep(self) -> None:
        self.app.pop()
        if keep(self.app):
            self._then()

    def _save_as_paddle(self) -> None:
        self.app.pop()
        name_paddle(self.app, self._then)

    def _discard(self) -> None:
        self.app.pop()
        self.app.attempt(self.app.draft.discard)
        self._then()


def _where_kept(app: App) -> str:
    paddle = app.draft.paddle
    if paddle is None:
        return "your settings"
    return paddle.label if app.draft.own_path else f"a copy of {paddle.label}"
