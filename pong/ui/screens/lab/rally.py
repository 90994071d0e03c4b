"""The lab's live rally, in which each change acts from the next hit."""

from pong.match.events import Returned
from pong.match.view import View
from pong.play.casual import Rally
from pong.players.levels import LEVELS
from pong.ui.app import App
from pong.ui.court.live import LiveCourt
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Choice, Control
from pong.ui.kit.devices import Devices, Person


class _Tuner:
    """A lone player, except that the arrows work the controls and not the paddle."""

    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._person = Person(devices, "left", alone=True)

    def move(self, view: View) -> float:
        self._person.alone = not self._devices.latest_of(("up", "down"))
        return self._person.move(view)


class LabRally:
    """A rally against the computer, which can be paused. It begins paused."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.is_paused = True
        self._start("normal")

    @property
    def last_return(self) -> Returned | None:
        """The player's latest return, if there has been one."""
        return self.court.last_shots.get("left")

    @property
    def pause_verb(self) -> str:
        """What `toggle_pause` would do now, in a word."""
        if not self.is_paused:
            return "pause"
        return "resume" if self.activity.match.tick else "start"

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        if not self.is_paused:
            self.court.count_in()

    def update(self, seconds: float) -> None:
        if self.is_paused:
            self._app.devices.end_tick()
        else:
            self.court.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        """Draw the rally, in the court's own px."""
        with canvas.layer(dim=0.5 if self.is_paused else 0):
            self.court.draw(canvas, playing=not self.is_paused)
            self.court.draw_in_front(canvas)

    def rival_row(self) -> Control:
        levels = {level: level for level in LEVELS}
        return Choice("Rival", levels, self.activity.level, self._start, grow=2)

    def _start(self, level: str) -> None:
        app = self._app
        self.activity = Rally(app, app.draft, _Tuner(app.devices), level)
        self.court = LiveCourt(app, self.activity)
