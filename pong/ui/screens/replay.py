"""The last point again, in slow motion, with every shot labelled."""

from pong.match.court import CENTRE
from pong.physics.world import TICK_RATE
from pong.session.session import Frame
from pong.ui.app import App
from pong.ui.court.scene import Scene
from pong.ui.court.sounds import sound_out
from pong.ui.drawing.canvas import Canvas
from pong.ui.input.commands import Command
from pong.ui.menus.hints import Hint
from pong.ui.screens.screen import Screen
from pong.ui.ticker import Ticker

_SPEED = 0.4
_SKIP_TICKS = 2 * TICK_RATE
_LINGER_TICKS = TICK_RATE // 2
_LABEL_SECONDS = 4


class ReplayScreen(Screen):
    def __init__(self, app: App, point: list[Frame], names: tuple[str, str]) -> None:
        super().__init__(app)
        self._names, self._ticker = names, Ticker()
        self._states = point + [point[-1]._replace(events=[])] * _LINGER_TICKS
        self._seek(0)

    @property
    def animated(self) -> bool:
        return True

    def hints(self) -> list[Hint]:
        again = Hint(
            self.app.settings.controls.replay, "from the start", lambda: self._seek(0), pad="x"
        )
        return [Hint("← →", "skip"), again, self.back_hint()]

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds, _SPEED):
            self.position += 1
            if self.position == len(self._states):
                self.app.pop()
                return
            self._show(self.position)
            for event in self._states[self.position].events:
                sound_out(self.app.audio, event)
        self.scene.blend = self._ticker.blend

    def draw(self, canvas: Canvas) -> None:
        theme, left = canvas.theme, CENTRE.x + 330
        self.scene.draw(canvas, calm=self.app.settings.accessibility.reduced_motion)
        canvas.text(f"REPLAY  ×{_SPEED}", (left, 34), 17, theme.text, "bold")
        canvas.meter((left, 56), 220, self.position / len(self._states), theme.text)

    def draw_in_front(self, canvas: Canvas) -> None:
        self.scene.draw_balls(canvas)

    def on_command(self, command: Command) -> None:
        if command in ("left", "right"):
            self._seek(self.position + (_SKIP_TICKS if command == "right" else -_SKIP_TICKS))
        elif command in ("confirm", "back", "pause"):
            self.app.pop()

    def _seek(self, position: int) -> None:
        """Jump there by way of the moments before, so that trails and labels are in place."""
        self.position = max(0, min(position, len(self._states) - _LINGER_TICKS - 1))
        lead_in = max(0, self.position - _SKIP_TICKS)
        self.scene = Scene(self._states[lead_in].view, self._names, _LABEL_SECONDS)
        for index in range(lead_in, self.position + 1):
            self._show(index)

    def _show(self, index: int) -> None:
        self.scene.show(self._states[index].view._replace(beat=0), self._states[index].events)
