"""The title menu, with two computers playing behind it."""

from functools import partial

from pong.match.court import CENTRE
from pong.match.match import Match
from pong.match.rules import Rules
from pong.physics.tuning import DeflectionSettings
from pong.players.computer import Computer
from pong.players.levels import LEVELS
from pong.session.modes import Endless
from pong.session.session import Session
from pong.settings.schema import SCHEMA
from pong.ui.app import App
from pong.ui.court.pieces import draw_paddle
from pong.ui.court.scene import Scene
from pong.ui.drawing.canvas import Canvas
from pong.ui.drawing.theme import faded
from pong.ui.input.keys import label_of
from pong.ui.menus.hints import Hint
from pong.ui.menus.menu import Menu
from pong.ui.menus.widgets import Button, Choice
from pong.ui.screens.billiards import BilliardsScreen
from pong.ui.screens.dialog import Dialog
from pong.ui.screens.dodge import DodgeScreen
from pong.ui.screens.lab import LabScreen
from pong.ui.screens.match import MatchScreen
from pong.ui.screens.quit import quit_game
from pong.ui.screens.ramps import RampsScreen
from pong.ui.screens.screen import Screen
from pong.ui.screens.settings import SettingsScreen
from pong.ui.ticker import Ticker

_LOGO_SHADING = DeflectionSettings()
_MORE_GAMES = {"dodge": DodgeScreen, "billiards": BilliardsScreen, "ramps": RampsScreen}


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.level = "normal"
        self._ticker = Ticker()
        self._begin_demo()
        widgets = [
            Button("Versus computer", self.play),
            Button("Two players", partial(self.play, ("human", "human"))),
            Choice("Level", list(LEVELS), lambda: self.level, partial(setattr, self, "level")),
            Choice(
                "Arena",
                SCHEMA["match.arena"].choices,
                lambda: app.settings.match.arena,
                lambda arena: app.change({"match.arena": arena}, passing=True),
            ),
            Button("Deflection lab", partial(self.open, "lab")),
            Button("More games", self._offer_more_games),
            Button("Settings", lambda: app.push(SettingsScreen(app))),
            Button("Quit", partial(quit_game, app)),
        ]
        self.menu = Menu(widgets, CENTRE.x - 190, 282, 380)

    @property
    def animated(self) -> bool:
        return not self.app.settings.accessibility.reduced_motion

    def play(self, players: tuple[str, str] | None = None, seed: int | None = None) -> None:
        self.app.go_home(then=MatchScreen(self.app, players or ("human", self.level), seed))

    def open(self, name: str) -> None:
        screen = LabScreen(self.app, self.play) if name == "lab" else _MORE_GAMES[name](self.app)
        self.app.go_home(then=screen)

    def hints(self) -> list[Hint]:
        return [
            Hint("↑ ↓", "choose"),
            Hint("← →", "change"),
            Hint("Enter", "select", pad="a"),
            Hint(label_of(self.app.settings.controls.mute), "mute"),
            Hint("F11", "full screen"),
        ]

    def update(self, seconds: float) -> None:
        if not self.animated:
            return
        if Rules.of(self.app.settings) != self._demo.match.rules:
            self._begin_demo()
        for _ in self._ticker.ticks(seconds):
            events = self._demo.step()
            self._scene.show(self._demo.view, events)
        self._scene.blend = self._ticker.blend

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        with canvas.layer(dim=0.62):
            self._scene.draw(canvas, calm=False)
            self._scene.draw_balls(canvas)
        canvas.box((CENTRE.x - 4, 60, CENTRE.x + 4, 260), theme.court)
        canvas.box((CENTRE.x - 208, 264, CENTRE.x + 208, 636), faded(theme.panel, 0.94), corner=14)
        canvas.text("PONG", (CENTRE.x, 132), 112, theme.text, "bold", "centre")
        for x, y, colour in ((-214, 150, theme.left), (214, 114, theme.right)):
            draw_paddle(canvas, (CENTRE.x + x, y), 8, 84, _LOGO_SHADING, colour)
        motto = "Where the ball meets the paddle decides the shot"
        canvas.text(motto, (CENTRE.x, 216), 19, theme.quiet, align="centre")
        self.menu.draw(canvas)

    def on_back(self) -> None:
        self.menu.focus = len(self.menu.widgets) - 1

    def _begin_demo(self) -> None:
        left, right = Computer("hard", "left"), Computer("hard", "right")
        self._demo = Session(Match(self.app.settings), left, right, Endless())
        self._scene = Scene(self._demo.view, names=None, label_seconds=0)

    def _offer_more_games(self) -> None:
        buttons = [Button(name.capitalize(), partial(self.open, name)) for name in _MORE_GAMES]
        buttons.append(Button("Back", self.app.pop))
        self.app.push(Dialog(self.app, "More games", "Three more on the same physics.", buttons))
