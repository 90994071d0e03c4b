"""The title menu, with two computers playing behind it."""

from functools import partial
from pathlib import Path

from pong.content.palette import Theme, faded
from pong.court import CENTRE, FORWARD, SIDES
from pong.physics.deflection import deflect
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.play.series import Series
from pong.ui.app import App
from pong.ui.court.lettering import draw_lettering
from pong.ui.court.live import Demo
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import label_of
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.page import SLIDE_SECONDS
from pong.ui.kit.widgets import Button
from pong.ui.screens.other_tours import other_tours
from pong.ui.screens.screen import Dialog, Screen, quit_game

_MENU = {"setup": "Play", "practice": "Challenges", "lab": "Deflection lab", "settings": "Settings"}
_MORE = {
    "help": "How to play",
    "network": "Network",
    "replays": "Replays",
    "records": "Records",
    "dodge": "Dodge",
    "billiards": "Billiards",
    "ramps": "Ramps",
}


class TitleScreen(Screen):
    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._shown_for, self._demo = app.settings, Demo(app.playable())
        self._tour = Button(self._tour_label(), partial(self.open, "tour"))
        rows = [self._tour, *self._buttons(_MENU), Button("More", self._offer_more)]
        for row in rows:
            row.height = 48
        self.menu = Menu(rows, CENTRE.x - 170, 320, 340)
        self.age = SLIDE_SECONDS  # the very first screen doesn't move

    @property
    def theme(self) -> Theme:
        return self._demo.theme

    @property
    def animated(self) -> bool:
        return not self.app.calm

    def play(self, players: tuple[str, str], seed: int | None = None) -> None:
        """Straight into a match, by the settings alone."""
        from pong.ui.screens.match import start_match

        start_match(self.app, Series(players), seed)

    def open(self, name: str, *arguments: object) -> None:
        self.app.go_home()
        self.app.open(name, *arguments)

    def hints(self) -> list[Hint]:
        return [
            Hint("↑ ↓", "choose"),
            Hint("Enter", "select", pad="a"),
            Hint("h", "how to play", partial(self.open, "help"), pad="y"),
            Hint(label_of(self.app.settings.controls.mute), "mute"),
            Hint("F11", "full screen"),
            *([] if self.app.browser else [self.back_hint("quit")]),
        ]

    def update(self, seconds: float) -> None:
        self._tour.label = self._tour_label()
        if self._shown_for is not self.app.settings:
            self._shown_for, self._demo = self.app.settings, Demo(self.app.playable())
        if self.animated:
            self._demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        theme, bottom = canvas.theme, self.menu.widgets[-1].rect.bottom + 18
        with canvas.layer(dim=0.45):
            self._demo.draw(canvas, calm=False)
        canvas.box((CENTRE.x - 4, 40, CENTRE.x + 4, 300), theme.court)
        canvas.panel((CENTRE.x - 188, 302, CENTRE.x + 188, bottom))
        _draw_logo(canvas)
        motto = "Where the ball meets the paddle decides the shot"
        canvas.text(motto, (CENTRE.x, 262), style.ROW, theme.text, "centre")
        self.menu.draw(canvas)

    def on_drop(self, path: Path) -> None:
        from pong.ui.screens.files import open_file

        open_file(self.app, path)

    def on_back(self) -> None:
        if self.app.browser:
            return
        buttons = [Button("Quit", self._quit), Button("Stay", self.app.pop)]
        self.app.push(Dialog(self.app, "Quit Contact Pong?", "", buttons))

    def _buttons(self, labels: dict[str, str]) -> list[Button]:
        return [Button(label, partial(self.open, name)) for name, label in labels.items()]

    def _offer_more(self) -> None:
        buttons = [*self._buttons(_MORE | {"files": "Files"}), Button("Quit", self._quit)]
        if self.app.browser:  # which has no network play and no quitting
            offered = {name: label for name, label in _MORE.items() if name != "network"}
            buttons = self._buttons(offered | {"files": "Files and links"})
        if other_tours(self.app):
            buttons.insert(0, Button("Other tours", partial(self.open, "tours")))
        self.app.push(Dialog(self.app, "More", "", buttons))

    def _quit(self) -> None:
        self.app.pop()
        quit_game(self.app)

    def _tour_label(self) -> str:
        record = self.app.records.shelf.tour
        return "Continue the Tour" if record.lesson_done or record.laps else "Start the Tour"


def _draw_logo(canvas: Canvas) -> None:
    """The name, between a paddle and its fan of shots."""
    theme, tuning = canvas.theme, DeflectionSettings()
    draw_lettering(canvas, "CONTACT", (CENTRE.x + 14, 72), 44, theme.left)
    draw_lettering(canvas, "PONG", (CENTRE.x, 172), 92, theme.text)
    canvas.glow((CENTRE.x - 47, 172), 60, theme.right)
    canvas.circle((CENTRE.x - 47, 172), 12, theme.right)  # the ball, in the O
    for side in SIDES:
        way, colour = FORWARD[side], theme.of(side)
        centre = Vec2(CENTRE.x - way * 340, 136)
        draw_paddle(canvas, centre, 9, 130, tuning, colour, forward=way)
        for step in range(-4, 5):
            start = centre + Vec2(16 * way, -15 * step)
            ray = deflect(step / 4, Vec2(-way, 0), tuning).velocity * 0.052
            canvas.taper(start, start + ray, 0.6, 2, faded(colour, 0.1), colour)
