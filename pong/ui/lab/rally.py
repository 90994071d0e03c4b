"""An endless rally against the computer, which the lab shows on its stage."""

from pong.match.events import Event, Returned
from pong.match.match import Match
from pong.match.view import View
from pong.physics.vector import Vec2
from pong.players.computer import Computer
from pong.session.modes import Endless
from pong.session.session import Session
from pong.settings.schema import COURT_WIDTH
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.devices import Devices, Person
from pong.ui.lab.stage import STAGE
from pong.ui.screens.court import CourtScreen

_ZOOM = STAGE.right / COURT_WIDTH
_CORNER = Vec2(STAGE.left, STAGE.top)


class _Tuner:
    """A lone player, except that the arrows work the controls and not the paddle."""

    def __init__(self, devices: Devices) -> None:
        self._devices, self._person = devices, Person(devices, "left", alone=True)

    def move(self, view: View) -> float:
        self._person.alone = not self._devices.latest_of(("up", "down"))
        return self._person.move(view)


class Rally(CourtScreen):
    """It is never on the stack of screens: the lab passes on to it what concerns it."""

    def __init__(self, app: App, level: str) -> None:
        # Power-ups change the deflection, which is the one thing here to be felt.
        settings = app.settings.replace({"power_ups.enabled": False})
        match = Match(settings, rule=app.rule)
        rival = Computer(level, "right", match.seed)
        super().__init__(app, Session(match, _Tuner(app.devices), rival, Endless()), names=None)
        self.held = False
        self.last_return: Returned | None = None  # the player's

    @property
    def playing(self) -> bool:
        return not self.held

    def pause(self) -> None:
        self.held = True
        self.count_in()

    def update(self, seconds: float) -> None:
        if self.held:
            self.app.devices.end_tick()
        else:
            super().update(seconds)

    def show(self, events: list[Event], view: View | None = None) -> None:
        super().show(events, view)
        for event in events:
            if isinstance(event, Returned) and event.side == "left":
                self.last_return = event

    def draw(self, canvas: Canvas) -> None:
        with canvas.layer(dim=0.5 * self.held, shift=_CORNER, zoom=_ZOOM):
            super().draw(canvas)
            self.draw_in_front(canvas)
        if self.held:
            canvas.text("Paused", STAGE.centre, style.BANNER, canvas.theme.text, "centre")

    def on_point(self, point: Vec2) -> None:
        super().on_point((point - _CORNER) / _ZOOM)
