"""Who won, and how."""

from collections.abc import Callable

from pong.match.court import CENTRE, FORWARD, INDEX, OTHER, SIDES, Side
from pong.match.match import Match
from pong.session.statistics import BANDS, Statistics
from pong.ui.app import App
from pong.ui.court.pieces import draw_paddle
from pong.ui.drawing.canvas import Canvas
from pong.ui.menus.hints import Hint
from pong.ui.menus.menu import Menu
from pong.ui.menus.widgets import Button
from pong.ui.screens.screen import Screen

_PADDLE_TOP, _PADDLE_LENGTH, _LONGEST_BAR = 270, 270, 170


class ResultScreen(Screen):
    def __init__(
        self,
        app: App,
        match: Match,
        statistics: Statistics,
        names: tuple[str, str],
        people: list[Side],
        rematch: Callable[[], None],
        replay: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self._match, self._statistics, self._names, self._replay = match, statistics, names, replay
        self._winner: Side = match.winner or "left"
        buttons = [
            Button("Rematch", rematch),
            Button("Replay the last point", replay),
            Button("Title menu", app.go_home),
        ]
        self.menu = Menu(buttons, CENTRE.x - 190, 490, 380)

        fastest = max(statistics.fastest_shot[side] for side in people or SIDES)
        results = [
            ("longest_rally", "Longest rally", statistics.longest_rally, ""),
            (
                "fastest_shot",
                "Your fastest shot" if len(people) == 1 else "Fastest shot",
                round(fastest),
                " px/s",
            ),
        ]
        if people == [self._winner]:
            rival = names[INDEX[OTHER[self._winner]]]
            results.append(
                (
                    f"margin_{rival}",
                    f"Margin over {rival}",
                    abs(match.score[0] - match.score[1]),
                    "",
                )
            )
        self._rows = [
            (label, f"{value}{unit}", self._record(name, value, unit) if people else "")
            for name, label, value, unit in results
        ]

    def hints(self) -> list[Hint]:
        return [
            Hint("↑ ↓", "choose"),
            Hint("Enter", self.menu.focused.label.lower(), pad="a"),
            Hint(self.app.settings.controls.replay, "replay", self._replay, pad="x"),
            self.back_hint("title menu"),
        ]

    def draw(self, canvas: Canvas) -> None:
        theme, name = canvas.theme, self._names[INDEX[self._winner]]
        if self._names[0] == self._names[1]:
            name = self._winner
        verdict = "You win" if name == "you" else f"{name.capitalize()} wins"
        canvas.text(verdict, (CENTRE.x, 96), 56, theme.of(self._winner), "bold", "centre")
        canvas.text("–", (CENTRE.x, 190), 56, theme.quiet, "bold", "centre")
        for side in SIDES:
            points = str(self._match.score[INDEX[side]])
            canvas.text(
                points, (CENTRE.x - FORWARD[side] * 85, 190), 84, theme.of(side), "bold", "centre"
            )
            self._draw_contacts(canvas, side)
        for row, (label, value, record) in enumerate(self._rows):
            y = 296 + 60 * row
            canvas.text(label, (CENTRE.x - 172, y), 20, theme.quiet)
            canvas.text(value, (CENTRE.x + 172, y), 22, theme.text, "bold", "right")
            colour = theme.good if record.startswith("NEW") else theme.quiet
            canvas.text(record, (CENTRE.x + 172, y + 23), 14, colour, align="right")
        self.menu.draw(canvas)

    def _record(self, name: str, value: int, unit: str) -> str:
        records = self.app.records
        if value and records.submit(name, value):
            return "NEW BEST"
        return f"best {records.best[name]:g}{unit}" if name in records.best else ""

    def _draw_contacts(self, canvas: Canvas, side: Side) -> None:
        """Where on the paddle this side took the ball."""
        theme, forward, colour = canvas.theme, FORWARD[side], canvas.theme.of(side)
        x, counts = CENTRE.x - forward * 520, self._statistics.contacts[side]
        most = max(1, *self._statistics.contacts["left"], *self._statistics.contacts["right"])
        caption = f"Where {self._names[INDEX[side]]} took the ball"
        canvas.text(caption, (x - forward * 12, _PADDLE_TOP - 36), 16, theme.quiet, align=side)
        centre = (x, _PADDLE_TOP + _PADDLE_LENGTH / 2)
        draw_paddle(canvas, centre, 11, _PADDLE_LENGTH, self._match.settings.deflection, colour)
        for band, count in enumerate(counts):
            y = _PADDLE_TOP + _PADDLE_LENGTH * (band + 0.5) / BANDS
            start = x + forward * 32
            end = start + forward * _LONGEST_BAR * count / most
            canvas.capsule((start, y), (end, y), 6 if count else 2, colour if count else theme.line)
            if count:
                canvas.text(str(count), (end + forward * 16, y), 15, theme.text, align=side)
