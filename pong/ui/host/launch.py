"""Opens the window and runs the game in it, or says why there can be no window."""

from __future__ import annotations

import signal
from collections.abc import Callable
from typing import TYPE_CHECKING

import pyglet

from pong.players.watchdog import interrupting_stuck_code
from pong.settings.store import SettingsStore
from pong.ui.host.placement import Placement, PlacementSaver, placement_file
from pong.ui.host.platforms import PLATFORM

if TYPE_CHECKING:
    from pong.ui.app import App
    from pong.ui.host.window import Window


_PLACEMENT_SECONDS = 0.5  # between two looks at its size, which a drag changes in every frame
_STUCK_SECONDS = 3  # for which a bot or a rule may hold up the window


class NoWindowError(Exception):
    """There can be no window on this machine. The message says why, in one sentence."""


def launch(store: SettingsStore, start: Callable[[App], None] | None = None) -> None:
    """Run the game until its window closes. The window opens as it was last left.

    `start` may open another screen over the title screen.
    """
    window = open_window(store, start, remembered=True)
    saver = PlacementSaver(placement_file(window.app.warn), window.placement)

    def note_placement(_seconds: float = 0) -> None:
        saver.note(window.placement)

    pyglet.clock.schedule_interval(note_placement, _PLACEMENT_SECONDS)
    _stop_on_signals()
    try:
        # The limit is for each call of a user's bot or rule. The game itself has none.
        with interrupting_stuck_code(after=_STUCK_SECONDS):
            window.run()
    finally:
        pyglet.clock.unschedule(note_placement)
        note_placement()
        window.close()


def open_window(
    store: SettingsStore,
    start: Callable[[App], None] | None = None,
    *,
    remembered: bool = False,
) -> Window:
    """Open a window on the title screen, over which `start` may open another screen.

    If `remembered`, it has the size that it was left at. Raises NoWindowError if it can't open.
    """
    problems: list[str] = []
    try:
        # Imported here, as with no OpenGL library at all it is the import that fails.
        from pong.ui.host.window import Window

        if remembered:
            placement = placement_file(problems.append).value.fitted(_desktop())
        else:
            placement = Placement()
        window = Window(store, placement)
    except Exception as error:
        if reason := _explain(error):
            raise NoWindowError(reason) from error
        raise
    for problem in problems:
        window.app.warn(problem)
    try:
        if start:
            start(window.app)
    except BaseException:
        window.close()
        raise
    return window


def _desktop() -> tuple[float, float]:
    """Return the width and height of the main display."""
    return PLATFORM.desktop_size(pyglet.display.get_display().get_default_screen())


def _stop_on_signals() -> None:
    """Make Ctrl-C, logging out and closing the terminal all end the game in good order."""
    signal.signal(signal.SIGINT, _stop)
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)


def _stop(number: int, _frame: object) -> None:
    """End the game because of a signal."""
    pyglet.app.exit()  # as well, since an exception is lost if it is raised in a system callback
    if number == signal.SIGINT:
        raise KeyboardInterrupt
    raise SystemExit(128 + number)  # the shell's status for a program that a signal ended


def _explain(error: Exception) -> str | None:
    """Tell a player why an error stopped the window from opening, or return None if unknown."""
    # By name, as each platform has its own classes and importing them may be what failed.
    kind = type(error).__name__
    if kind == "NoSuchDisplayException":
        return (
            "there is no display to open a window on; run it on a desktop, "
            "or try `pong simulate`, which needs none."
        )
    if kind in (
        "ContextException",
        "NoOpenGLException",
        "NoSuchConfigException",
        "ConfigException",
        "MissingFunctionException",  # Windows with no graphics driver
    ):
        return "this display's OpenGL is too old; Pong needs 3.3, so update the graphics driver."
    if isinstance(error, ImportError) and "Library" in str(error):
        return f"a graphics library is missing ({error}); the README lists the packages to install."
    return None
