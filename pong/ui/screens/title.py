"""The title menu, with two computers playing behind it."""

from functools import partial
from importlib import import_module
from pathlib import Path

from pong.content.palette import faded
from pong.match.court import CENTRE
from pong.physics.tuning import DeflectionSettings
from pong.play.choices import FRIEND
from pong.ui.app import App
from pong.ui.court.demo import Demo
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.keys import label_of
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.screen import Dialog, Screen, quit_game

_LOGO_SHADING = DeflectionSettings()
# Each screen's label, module and class. It is imported when it is opened, for a quick start.
_SCREENS = {
    "setup": ("Play", "screens.setup", "SetupScreen"),
    "practice": ("Practice", "screens.practice.choose", "PracticeScreen"),
    "network": ("Network", "screens.network.choose", "NetworkScreen"),
    "replays": ("Replays", "screens.replays.listing", "ReplaysScreen"),
    "lab": ("Deflection lab", "lab.screen", "LabScreen"),
    "settings": ("Settings", "screens.settings", "SettingsScreen"),
    "help": ("How to play", "screens.help", "HelpScreen"),
    "records": ("Records", "screens.records", "RecordsScreen"),
    "dodge": ("Dodge", "screens.dodge", "DodgeScreen"),
    "billiards": ("Billiards", "screens.billiards", "BilliardsScreen"),
    "ramps": ("Ramps", "screens.ramps", "RampsScreen"),
}
_UNDER_MORE = ("help", "records", "dodge", "billiards", "ramps")


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._demo = Demo(app.settings)
        buttons = [self._button(name) for name in _SCREENS if name not in _UNDER_MORE]
        self.menu = Menu([*buttons, Button("More", self._offer_more)], CENTRE.x - 170, 292, 340)

    @property
    def animated(self) -> bool:
        return not self.app.settings.accessibility.reduced_motion

    def play(self, players: tuple[str, str] | None = None, seed: int | None = None) -> None:
        """Straight into a match by the settings alone; by default, against the last opponent."""
        from pong.ui.screens.match import MatchScreen

        last = self.app.choices.contest(self.app.settings)
        names = last.names if last.is_named and not players else None
        self.app.go_home(then=MatchScreen(self.app, players or last.players, seed, names=names))

    def open(self, name: str) -> None:
        _, module, kind = _SCREENS[name]
        make = getattr(import_module(f"pong.ui.{module}"), kind)
        if name == "lab":
            text = "play a friend" if self.app.choices.opponent == FRIEND else "play a match"
            make = partial(make, play=self.play, play_text=text)
        self.app.go_home(then=make(self.app))

    def hints(self) -> list[Hint]:
        return [
            Hint("↑ ↓", "choose"),
            Hint("Enter", "select", pad="a"),
            Hint("h", "how to play", partial(self.open, "help"), pad="y"),
            Hint(label_of(self.app.settings.controls.mute), "mute"),
            Hint("F11", "full screen"),
            self.back_hint("quit"),
        ]

    def update(self, seconds: float) -> None:
        if not self.app.choices.welcomed:
            self._welcome()
        if self._demo.settings is not self.app.settings:
            self._demo = Demo(self.app.settings)
        if self.animated:
            self._demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        theme, bottom = canvas.theme, self.menu.widgets[-1].rect.bottom + 18
        with canvas.layer(dim=0.62):
            self._demo.draw(canvas, calm=False)
        canvas.box((CENTRE.x - 4, 60, CENTRE.x + 4, 270), theme.court)
        canvas.box((CENTRE.x - 188, 274, CENTRE.x + 188, bottom), faded(theme.panel, 0.94), 14)
        canvas.text("Contact Pong", (CENTRE.x, 136), style.GIANT, theme.text, "centre")
        for x, y, colour in ((-330, 154, theme.left), (330, 118, theme.right)):
            draw_paddle(canvas, (CENTRE.x + x, y), 8, 84, _LOGO_SHADING, colour)
        motto = "Where the ball meets the paddle decides the shot"
        canvas.text(motto, (CENTRE.x, 220), style.ROW, theme.quiet, "centre")
        self.menu.draw(canvas)

    def on_drop(self, path: Path) -> None:
        from pong.ui.screens.replays.viewer import open_replay

        open_replay(self.app, path)

    def on_back(self) -> None:
        buttons = [Button("Quit", self._quit), Button("Stay", self.app.pop)]
        self.app.push(Dialog(self.app, "Quit Contact Pong?", "", buttons))

    def _button(self, name: str) -> Button:
        return Button(_SCREENS[name][0], partial(self.open, name))

    def _offer_more(self) -> None:
        buttons = [*map(self._button, _UNDER_MORE), Button("Quit", self._quit)]
        self.app.push(Dialog(self.app, "More", "", buttons))

    def _quit(self) -> None:
        self.app.pop()
        quit_game(self.app)

    def _welcome(self) -> None:
        def learn() -> None:
            self.open("practice")
            self.app.screen.menu.focused.activate()

        self.app.choices.welcomed = True
        self.app.choices.save()
        if not self.app.records.shelf.medals:
            note = "One idea wins this game, and it takes a minute to learn."
            buttons = [Button("Show me", learn), Button("Skip", self.app.pop)]
            self.app.push(Dialog(self.app, "New here?", note, buttons))
