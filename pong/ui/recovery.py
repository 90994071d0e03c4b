"""After an unexpected error, the game saves, goes back to the title and keeps a report."""

import os
import time
import traceback
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, Protocol, TypeVar

from pong.storage.reports import keep_report, report_of
from pong.ui.app import App, Browser
from pong.ui.kit.controls import Button
from pong.ui.screens.screen import Dialog
from pong.ui.screens.title import TitleScreen

RAISE_ERRORS = "PONG_RAISE_ERRORS"  # if this environment variable is set, an error ends the game
_AT_ONCE_SECONDS = 5  # an error this soon after a recovery may be one that always comes
_MOST_IN_A_ROW = 3  # such errors, of which the last ends the game
_CALLED_EVERY_FRAME = ("busy", "note_frame", "update", "draw")  # these of the shell need no input


class Recovery:
    """Catches an unexpected error, so that the player can go on from the title."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.depth = 0  # how many guards the program is now inside
        self._recovered_at = 0.0  # by time.monotonic()
        self._in_a_row = 0  # errors that came with no input, each soon after the last

    def guard(self, *, every_frame: bool = False) -> "_Guard":
        """Recover from any error in a `with`. Inside another guard, it leaves the error to that.

        A block that runs `every_frame` could fail for ever, so an error that persists is raised.
        """
        return _Guard(self, every_frame)

    def take(self, error: Exception, *, every_frame: bool) -> bool:
        """Recover from an error that has reached a guard, or return False if it must go on."""
        if self.depth > 1 or os.environ.get(RAISE_ERRORS):
            return False
        if every_frame and self._count_error() >= _MOST_IN_A_ROW:
            return False
        self._recover(error)
        return True

    def _count_error(self) -> int:
        """Count an error that came with no input, and return how many have come in a row."""
        if time.monotonic() - self._recovered_at > _AT_ONCE_SECONDS:
            self._in_a_row = 0
        self._in_a_row += 1
        return self._in_a_row

    def _recover(self, error: Exception) -> None:
        app = self._app
        traceback.print_exception(error)
        report = report_of(error, [type(screen).__name__ for screen in app.screens])
        try:
            where = f"A report for the makers is in {keep_report(report)}"
        except OSError as failure:
            where = f"No report could be saved: {failure.strerror}."

        if not _attempt(app.checkpoint):
            for screen in app.screens:  # one screen's fault must not cost another its save
                _attempt(screen.checkpoint)
        for screen in app.screens:
            _attempt(screen.on_close)
        app.screens = []
        app.devices.forget()
        app.push(TitleScreen(app))

        if app.browser:
            app.push(ErrorScreen(app, app.browser, report))
        else:
            app.warn(f"Something went wrong, so the game has saved what it could.\n{where}")
        self._recovered_at = time.monotonic()


class _Guard:
    """What `Recovery.guard` returns. Each frame enters several, and `contextmanager` is slow."""

    def __init__(self, recovery: Recovery, every_frame: bool) -> None:
        self._recovery = recovery
        self._every_frame = every_frame

    def __enter__(self) -> None:
        self._recovery.depth += 1

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        try:
            if isinstance(error, Exception):
                return self._recovery.take(error, every_frame=self._every_frame)
            return False
        finally:
            self._recovery.depth -= 1


def _attempt(step: Callable[[], object]) -> bool:
    """Take a step that may itself fail after an error, and return whether it worked."""
    try:
        step()
    except Exception:
        traceback.print_exc()
        return False
    return True


class ErrorScreen(Dialog):
    """Tells of an error in a browser, and offers its report as a download."""

    def __init__(self, app: App, browser: Browser, report: str) -> None:
        download = partial(browser.download, "pong-error.txt", report.encode())
        buttons = [Button("Go on", app.pop), Button("Download a report", download)]
        super().__init__(app, "Something went wrong", "The game has saved what it could.", buttons)


class _HasRecovery(Protocol):
    recovery: Recovery


_Shell = TypeVar("_Shell", bound=_HasRecovery)


def guards_entry_points(shell_class: type[_Shell]) -> type[_Shell]:
    """Put each public method and property of a class under the guard of its `recovery`.

    One that fails returns None.
    """
    for name, member in list(vars(shell_class).items()):
        if name.startswith("_"):
            continue
        if isinstance(member, property) and member.fget:
            setattr(shell_class, name, member.getter(_guarded(member.fget)))
        elif callable(member):
            setattr(shell_class, name, _guarded(member))
    return shell_class


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    every_frame = method.__name__ in _CALLED_EVERY_FRAME

    @wraps(method)
    def guarded(shell: _HasRecovery, *arguments: Any, **keywords: Any) -> Any:
        with shell.recovery.guard(every_frame=every_frame):
            return method(shell, *arguments, **keywords)

    return guarded
