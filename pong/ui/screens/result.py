"""Who won, and how."""

from collections.abc import Callable, Sequence
from functools import partial

from pong.content.catalogue import load_content
from pong.content.challenges import Challenge
from pong.court import CENTRE, FORWARD, INDEX, OTHER, SIDES, Side
from pong.physics.vector import Vec2
from pong.play.advice import advise
from pong.play.game import Game
from pong.play.record_rows import best_row
from pong.play.series import YOU
from pong.players.levels import LEVELS
from pong.session.statistics import BANDS
from pong.settings.schema import Settings
from pong.storage.records import label_for
from pong.ui.app import App
from pong.ui.court.celebration import GAME, SERIES, Celebration
from pong.ui.court.faces import draw_face
from pong.ui.court.lettering import draw_lettering
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.practice import open_challenge
from pong.ui.screens.screen import Screen

_STANDARD_SERVE = Settings().deflection.base_speed
_PADDLE_TOP, _PADDLE_LENGTH, _LONGEST_BAR = 130, 234, 130


class ResultScreen(Screen):
    def __init__(
        self,
        app: App,
        game: Game,
        rematch: Callable[[], None],
        replay: Callable[[], None],
        first: Sequence[Widget] = (),
        last: Sequence[Widget] = (),
    ) -> None:
        """The `first` and the `last` rows go above and below the one for another game."""
        super().__init__(app)
        self._match, self._game, self._replay = game.match, game, replay
        series = self._series = game.series
        self._winner: Side = game.match.winner or "left"
        rows = [*first, Button("Next game" if series.undecided else "Rematch", rematch)]
        self.advice = ""
        if len(series.people) == 1 and not series.between_friends:
            self.advice, drill = advise(game.session.statistics, series.people[0])
            label = load_content(Challenge, drill).label
            rows.append(Button(f"Practise: {label}", partial(open_challenge, app, drill)))
        rows += [*last, Button("Title menu", self.on_back)]
        for row in rows:
            row.height = 38
        self.menu = Menu(rows, CENTRE.x - 250, 464, 500)
        won_here = self._winner in series.people or not series.people
        self._celebration = Celebration((SERIES if series.champion else GAME) * won_here, app.audio)

    @property
    def animated(self) -> bool:
        return self._celebration.going_on and not self.app.calm

    def update(self, seconds: float) -> None:
        self._celebration.update(seconds)

    def hints(self) -> list[Hint]:
        return [
            Hint("↑ ↓", "choose"),
            Hint("Enter", "select", pad="a"),
            Hint(self.app.settings.controls.replay, "replay", self._replay, pad="x"),
            self.back_hint("title menu"),
        ]

    def draw(self, canvas: Canvas) -> None:
        theme, game = canvas.theme, self._game
        if not self.app.calm:
            self._celebration.draw(canvas, theme.of(self._winner))
        canvas.text(
            self._verdict(),
            (CENTRE.x, 56),
            style.VERDICT,
            theme.of(self._winner),
            "centre",
            room=1100,
        )
        draw_score(canvas, self._match.score, 146)
        for side in SIDES:
            self._draw_contacts(canvas, side)
        canvas.text(self._standing(), (CENTRE.x, 208), style.BODY, theme.text, "centre")
        book, serve = self.app.records.book(), self._match.rules.deflection.base_speed
        for row, (name, figure) in enumerate(game.bests.items()):
            (label, value, _), y = best_row(name, figure, serve), 262 + 56 * row
            if name == "fastest_shot" and len(self._series.people) == 1:
                label = "Your fastest shot"
            value = value if figure else "–"
            canvas.text(label, (CENTRE.x - 172, y), style.ROW, theme.quiet)
            canvas.text(value, (CENTRE.x + 172, y), style.VALUE, theme.text, "right")
            if name in game.new_bests:
                canvas.text("NEW BEST", (CENTRE.x + 172, y + 22), style.SMALL, theme.good, "right")
            elif name in book.best and self._series.people:
                best = f"best {best_row(name, book.best[name], _STANDARD_SERVE).value}"
                canvas.text(best, (CENTRE.x + 172, y + 22), style.SMALL, theme.quiet, "right")
        if game.badges and self._series.people:
            marked = f"With a badge in the records: {label_for(game.badges)}"
            canvas.text(marked, (CENTRE.x, 374), style.SMALL, theme.quiet, "centre")
        canvas.text(self.advice, (CENTRE.x, 426), style.ROW, theme.good, "centre", room=1200)
        self.menu.draw(canvas)

    def on_back(self) -> None:
        self.app.go_home()

    def _verdict(self) -> str:
        series = self._series
        name = series.names[INDEX[self._winner]] if len(set(series.names)) > 1 else self._winner
        name = name if series.is_named and name != YOU else name.capitalize()
        what = "" if series.best_of == 1 else " the match" if series.champion else " the game"
        return f"{name} {'win' if name == 'You' else 'wins'}{what}"

    def _standing(self) -> str:
        series = self._series
        wins = self.app.records.head_to_head(series.names) if series.between_friends else (0, 0)
        ever = f"Head to head {wins[0]} – {wins[1]}" if any(wins) else ""
        return "   ·   ".join(filter(None, (series.tally, ever)))

    def _draw_contacts(self, canvas: Canvas, side: Side) -> None:
        """Where on the paddle this side took the ball."""
        theme, forward, colour = canvas.theme, FORWARD[side], canvas.theme.of(side)
        contacts = self._game.session.statistics.contacts
        x, counts = CENTRE.x - forward * 520, contacts[side]
        most = max(1, *contacts["left"], *contacts["right"])
        name = self._series.names[INDEX[side]]
        if side in self._game.rivals:
            name = name.capitalize()
        elif self._series.players[INDEX[side]] in LEVELS:
            name = "The computer" if self._series.people else name.capitalize()
        caption = "Your hits" if name == YOU else f"{name}'s hits"
        canvas.text(
            caption, (x - forward * 12, _PADDLE_TOP - 26), style.NOTE, theme.quiet, side, room=300
        )
        centre = (x, _PADDLE_TOP + _PADDLE_LENGTH / 2)
        rules = self._match.rules
        tuning, outline = rules.deflections[INDEX[side]], rules.setup.paddles[INDEX[side]].outline
        draw_paddle(
            canvas,
            centre,
            11,
            _PADDLE_LENGTH,
            tuning,
            colour,
            rules.rule,
            outline=outline,
            forward=forward,
        )
        if rival := self._game.rivals.get(side):
            won, at = side == self._winner, Vec2(x + forward * 60, 520)
            draw_face(canvas, rival.face, at, 40, CENTRE - at, 1 if won else -1)
            line = rival.lines.wins if won else ""
            canvas.paragraph(line, (at.x, 594), style.NOTE, theme.quiet, 280, "centre")
        for band, count in enumerate(counts):
            y = _PADDLE_TOP + _PADDLE_LENGTH * (band + 0.5) / BANDS
            start = x + forward * 32
            end = start + forward * _LONGEST_BAR * count / most
            canvas.capsule((start, y), (end, y), 6 if count else 2, colour if count else theme.line)
            if count:
                canvas.text(str(count), (end + forward * 16, y), style.SMALL, theme.text, side)


def draw_score(canvas: Canvas, score: tuple[int, int], y: float) -> None:
    draw_lettering(canvas, "-", (CENTRE.x, y), 40, canvas.theme.quiet)
    for side, points in zip(SIDES, score, strict=True):
        at = (CENTRE.x - FORWARD[side] * 34, y)
        draw_lettering(canvas, str(points), at, 56, canvas.theme.of(side), OTHER[side])
