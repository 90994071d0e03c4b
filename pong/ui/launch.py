"""Opening the window on a given screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pong.settings.store import SettingsStore

if TYPE_CHECKING:
    from pong.ui.window import Window


class NoWindowError(Exception):
    """One sentence on why there can be no window here."""


def launch(
    store: SettingsStore,
    screen: str | None,
    players: tuple[str, str] = ("human", "normal"),
    seed: int | None = None,
) -> None:
    window = open_window(store, screen, players, seed)
    try:
        window.run()
    finally:
        window.close()


def open_window(
    store: SettingsStore,
    screen: str | None = None,
    players: tuple[str, str] = ("human", "normal"),
    seed: int | None = None,
) -> Window:
    try:
        # Imported here, as with no OpenGL library at all it is the import that fails.
        from pong.ui.screens.title import TitleScreen
        from pong.ui.window import Window

        window = Window(store)
    except Exception as error:
        if reason := _explain(error):
            raise NoWindowError(reason) from error
        raise
    title = TitleScreen(window.app)
    window.app.push(title)
    if screen == "play":
        title.play(players, seed)
    elif screen:
        title.open(screen)
    return window


def _explain(error: Exception) -> str | None:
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
    ):
        return "this display's OpenGL is too old; Pong needs 3.3, so update the graphics driver."
    if isinstance(error, ImportError) and "Library" in str(error):
        return f"a graphics library is missing ({error}); the README lists the packages to install."
    return None
