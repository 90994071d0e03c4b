"""A window that only watches, for a program that steps the session itself."""

import time
from functools import partial

import arcade

from pong.match.match import Match
from pong.match.view import View
from pong.physics.world import TICK
from pong.session.session import Frame
from pong.ui.court.captions import caption_of
from pong.ui.court.scene import Scene
from pong.ui.court.scoreboard import scoreboard
from pong.ui.host.gpu import GlSurface
from pong.ui.kit.boxes import Box, Column, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.page import Page
from pong.ui.kit.pictures import CourtPicture, Text

_TICKS_A_FRAME = 2
_CAPTION_HEIGHT = 22  # points


class _WatchedPage(Page):
    """A match's court, between its score and its caption."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene

    def state(self) -> object:
        return caption_of(self._scene)

    def build(self) -> Box:
        words, ink = caption_of(self._scene)
        return Column(
            scoreboard(self._scene),
            CourtPicture(partial(self._scene.draw_all, calm=False), grow=1),
            Text(words, ink=ink, align="centre", height=_CAPTION_HEIGHT),
            gap=3,
            padding=3,
        )


class Spectator:
    """Shows a match in a window, and holds it to real time.

    Once the user closes the window, the match runs on unseen.
    """

    def __init__(self) -> None:
        self.window = arcade.Window(960, 540, "Pong", resizable=True, antialiasing=False)
        self.window.push_handlers(on_close=self._ask_to_close)
        self._canvas = Canvas(GlSurface(self.window))
        self._due = 0.0  # when the last frame was due, by `time.perf_counter`
        self._asked_to_close = False

    def begin(self, view: View, names: tuple[str, str]) -> None:
        """Start to show a new match, from its first view."""
        self._scene = Scene(view, names)
        self._page = _WatchedPage(self._scene)
        self._draw()

    def watch(self, frame: Frame, match: Match, /) -> None:
        self._scene.show(frame.view, frame.events)
        if frame.view.tick % _TICKS_A_FRAME == 0 or frame.view.winner:
            self._draw()

    def close(self) -> None:
        if not self.window.closed:
            self.window.close()

    def _draw(self) -> None:
        """Sleep until the next frame is due, then draw it."""
        if self.window.closed:
            return
        now = time.perf_counter()
        self._due = max(now, self._due + _TICKS_A_FRAME * TICK)
        time.sleep(self._due - now)
        self.window.switch_to()
        arcade.set_window(self.window)  # each environment has a window of its own
        self.window.dispatch_events()
        self._canvas.theme = self._scene.theme
        with self._canvas.frame():
            self._page.lay_out(Ruler(self._canvas, "keys"), self._canvas.viewport)
            self._page.draw(self._canvas)
        self.window.flip()
        if self._asked_to_close:
            self.close()

    def _ask_to_close(self) -> bool:
        """Close after this frame, and not now, as pyglet is still reading the window's events."""
        self._asked_to_close = True
        return True  # the event is handled
