"""The title menu, with two computers playing behind it."""

from functools import partial
from pathlib import Path

from pong.content.palette import faded
from pong.match.court import CENTRE
from pong.physics.tuning import DeflectionSettings
from pong.play.contest import Contest
from pong.ui.app import App
from pong.ui.court.live import Demo
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import label_of
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.screen import Dialog, Screen, quit_game

_LOGO_SHADING = DeflectionSettings()
_MENU = {
    "setup": "Play",
    "practice": "Practice",
    "network": "Network",
    "replays": "Replays",
    "lab": "Deflection lab",
    "settings": "Settings",
}
_MORE = {
    "help": "How to play",
    "records": "Records",
    "dodge": "Dodge",
    "billiards": "Billiards",
    "ramps": "Ramps",
}


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._demo = Demo(app.settings)
        buttons = self._buttons(_MENU)
        self.menu = Menu([*buttons, Button("More", self._offer_more)], CENTRE.x - 170, 292, 340)

    @property
    def animated(self) -> bool:
        return not self.app.settings.accessibility.reduced_motion

    def play(self, players: tuple[str, str], seed: int | None = None) -> None:
        """Straight into a match, by the settings alone."""
        from pong.ui.screens.match import start_match

        start_match(self.app, Contest(players), seed)

    def open(self, name: str) -> None:
        self.app.go_home()
        self.app.open(name)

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

    def _buttons(self, labels: dict[str, str]) -> list[Button]:
        return [Button(label, partial(self.open, name)) for name, label in labels.items()]

    def _offer_more(self) -> None:
        buttons = [*self._buttons(_MORE), Button("Quit", self._quit)]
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
