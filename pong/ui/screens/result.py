"""Who won, and how."""

from collections.abc import Callable, Sequence
from functools import partial

from pong.match.court import CENTRE, FORWARD, INDEX, OTHER, SIDES, Side
from pong.play.contest import YOU
from pong.play.game import Game
from pong.play.progress import advise, best_row
from pong.players.levels import LEVELS
from pong.session.statistics import BANDS
from pong.storage.records import label_of
from pong.ui.app import App
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.practice import open_drill
from pong.ui.screens.screen import Screen

_PADDLE_TOP, _PADDLE_LENGTH, _LONGEST_BAR = 130, 234, 130


class ResultScreen(Screen):
    def __init__(
        self,
        app: App,
        game: Game,
        rematch: Callable[[], None],
        replay: Callable[[], None],
        first: Sequence[Button] = (),
    ) -> None:
        """The `first` buttons go above the usual ones."""
        super().__init__(app)
        self._match, self._game, self._replay = game.match, game, replay
        contest = self._contest = game.contest
        self._winner: Side = game.match.winner or "left"
        again = "Next game" if contest.undecided else "Rematch"
        buttons = [*first, Button(again + ": change ends" * contest.changes_ends, rematch)]
        self.advice = ""
        if contest.people:  # between two friends, it is for the one who lost
            side = contest.people[0] if len(contest.people) == 1 else OTHER[self._winner]
            self.advice, drill = advise(game.session.statistics, side, contest.names[INDEX[side]])
            buttons.append(Button(f"Practise: {drill.title}", partial(open_drill, app, drill)))
        buttons += [Button("Replay the last point", replay), Button("Title menu", self.on_back)]
        for button in buttons:
            button.height = 38
        self.menu = Menu(buttons, CENTRE.x - 190, 470, 380)

    def hints(self) -> list[Hint]:
        return [
            Hint("↑ ↓", "choose"),
            Hint("Enter", self.menu.focused.label.lower(), pad="a"),
            Hint(self.app.settings.controls.replay, "replay", self._replay, pad="x"),
            self.back_hint("title menu"),
        ]

    def draw(self, canvas: Canvas) -> None:
        theme, game = canvas.theme, self._game
        verdict = self._verdict(canvas)
        canvas.text(verdict, (CENTRE.x, 62), style.VERDICT, theme.of(self._winner), "centre")
        canvas.text("–", (CENTRE.x, 146), style.VERDICT, theme.quiet, "centre")
        for side in SIDES:
            points = str(self._match.score[INDEX[side]])
            canvas.text(
                points,
                (CENTRE.x - FORWARD[side] * 36, 146),
                style.SCORE,
                theme.of(side),
                OTHER[side],
            )
            self._draw_contacts(canvas, side)
        canvas.text(self._standing(), (CENTRE.x, 208), style.BODY, theme.text, "centre")
        book = self.app.records.book(game.marks)
        for row, (name, figure) in enumerate(game.bests.items()):
            (label, value), y = best_row(name, figure), 262 + 56 * row
            if name == "fastest_shot" and len(self._contest.people) == 1:
                label = "Your fastest shot"
            value = value if figure else "–"
            canvas.text(label, (CENTRE.x - 172, y), style.ROW, theme.quiet)
            canvas.text(value, (CENTRE.x + 172, y), style.VALUE, theme.text, "right")
            if name in game.new_bests:
                canvas.text("NEW BEST", (CENTRE.x + 172, y + 22), style.TINY, theme.good, "right")
            elif name in book.best and self._contest.people:
                best = f"best {best_row(name, book.best[name]).value}"
                canvas.text(best, (CENTRE.x + 172, y + 22), style.TINY, theme.quiet, "right")
        if game.marks and self._contest.people:
            marked = f"Kept apart in the records: {label_of(game.marks)}"
            canvas.text(marked, (CENTRE.x, 374), style.SMALL, theme.quiet, "centre")
        canvas.text(self.advice, (CENTRE.x, 426), style.ROW, theme.good, "centre", room=1200)
        self.menu.draw(canvas)

    def on_back(self) -> None:
        self.app.go_home()

    def _verdict(self, canvas: Canvas) -> str:
        contest = self._contest
        name = contest.names[INDEX[self._winner]] if len(set(contest.names)) > 1 else self._winner
        name = name if contest.is_named and name != YOU else name.capitalize()
        what = "" if contest.best_of == 1 else " the match" if contest.champion else " the game"
        return (
            f"{canvas.fitted(name, style.VERDICT, 560)} {'win' if name == 'You' else 'wins'}{what}"
        )

    def _standing(self) -> str:
        contest, book = self._contest, self.app.records.book(self._game.marks)
        wins = book.head_to_head(contest.names) if contest.between_friends else (0, 0)
        ever = f"Head to head {wins[0]} – {wins[1]}" if any(wins) else ""
        return "   ·   ".join(filter(None, (contest.tally, ever)))

    def _draw_contacts(self, canvas: Canvas, side: Side) -> None:
        """Where on the paddle this side took the ball."""
        theme, forward, colour = canvas.theme, FORWARD[side], canvas.theme.of(side)
        contacts = self._game.session.statistics.contacts
        x, counts = CENTRE.x - forward * 520, contacts[side]
        most = max(1, *contacts["left"], *contacts["right"])
        name = self._contest.names[INDEX[side]]
        if self._contest.players[INDEX[side]] in LEVELS:
            name = "The computer" if self._contest.people else name.capitalize()
        caption = "Your hits" if name == YOU else f"{canvas.fitted(name, style.NOTE, 170)}'s hits"
        canvas.text(caption, (x - forward * 12, _PADDLE_TOP - 26), style.NOTE, theme.quiet, side)
        centre = (x, _PADDLE_TOP + _PADDLE_LENGTH / 2)
        rules = self._match.rules
        draw_paddle(canvas, centre, 11, _PADDLE_LENGTH, rules.deflection, colour, rules.rule)
        for band, count in enumerate(counts):
            y = _PADDLE_TOP + _PADDLE_LENGTH * (band + 0.5) / BANDS
            start = x + forward * 32
            end = start + forward * _LONGEST_BAR * count / most
            canvas.capsule((start, y), (end, y), 6 if count else 2, colour if count else theme.line)
            if count:
                canvas.text(str(count), (end + forward * 16, y), style.SMALL, theme.text, side)
