"""Who won a game, and how."""

from collections.abc import Callable, Sequence
from functools import partial

from pong.content.catalogue import load_content
from pong.content.challenges import Challenge
from pong.content.palette import from_code
from pong.court import FORWARD, INDEX, Side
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
from pong.ui.court.pieces import draw_paddle
from pong.ui.court.scoreboard import score_picture
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Flow, Panel, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture, Text
from pong.ui.screens.cards import face_picture
from pong.ui.screens.screen import Screen

_STANDARD_SERVE = Settings().deflection.base_speed
# These are in points.
_SHORTEST_PADDLE = 50
_FACE_SIZE = 48
_LONGEST_BAR = 110
_COUNT_ROOM = 34  # beyond the longest bar


class ResultScreen(Screen):
    """The score and the bests, between a chart of each side's hits, above the ways onward."""

    deaf_seconds = 0.6

    def __init__(
        self,
        app: App,
        game: Game,
        rematch: Callable[[], None],
        replay: Callable[[], None],
        first: Sequence[Box] = (),
        last: Callable[[], Sequence[Box]] = list,
    ) -> None:
        """The `first` controls go before the button for another game. `last` makes those after."""
        super().__init__(app)
        self._game = game
        self._match = game.match
        self._statistics = game.session.statistics
        self._series = game.series
        self._winner: Side = game.match.winner or "left"
        self._rematch = rematch
        self._replay = replay
        self._first = first
        self._last = last
        self.advice = ""
        self._drill: Challenge | None = None  # that practises what the advice says
        if len(self._series.people) == 1 and not self._series.between_friends:
            self.advice, drill = advise(self._statistics, self._series.people[0])
            self._drill = load_content(Challenge, drill)
        self._celebration = Celebration(self._celebration_level(), app.audio)

    @property
    def animated(self) -> bool:
        return self._celebration.going_on and not self.app.calm

    def update(self, seconds: float) -> None:
        self._celebration.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        if not self.app.calm:
            self._celebration.draw(canvas, canvas.theme.of(self._winner))
        super().draw(canvas)

    def actions(self) -> list[Action]:
        replay = Action("replay", self._replay, self.app.settings.controls.replay, pad="x")
        return [replay, self.back_action("title menu")]

    def on_back(self) -> None:
        self.app.go_home()

    def heading(self) -> Box:
        way_back, others = self.buttons()
        size = style.HEADING if way_back else style.VERDICT
        return Row(*way_back, Text(self._verdict(), size, self._winner, "centre", grow=1), *others)

    def body(self) -> Box:
        standing = self._standing()
        middle = Column(
            Box(grow=1),
            score_picture(self._match.score, least_height=28, grow=1.6),
            Text(standing, style.BODY, align="centre") if standing else None,
            Panel(*self._bests(), gap=4, padding=style.GAP),
            Box(grow=1),
            gap=3,
            grow=2.2,
        )
        return Column(
            Row(self._hits("left"), middle, self._hits("right"), gap=style.MARGIN, grow=1),
            self._last_words(),
            Flow(*self.choices(), gap=6, align="middle"),
        )

    def news(self) -> Box | None:
        """Return the line above the buttons."""
        return Text(self.advice, style.BODY, "good") if self.advice else None

    def choices(self) -> Sequence[Box]:
        """Return the ways onward. The first has the focus."""
        again = "Next game" if self._series.undecided else "Rematch"
        boxes = [*self._first, Button(again, self._rematch, main=not self._first)]
        if drill := self._drill:
            boxes.append(Button(f"Practise: {drill.label}", partial(self._practise, drill)))
        return [*boxes, *self._last()]

    def _practise(self, drill: Challenge) -> None:
        from pong.ui.screens.practice import open_challenge  # only now, for a quick start

        open_challenge(self.app, drill.full_name)

    def _celebration_level(self) -> int:
        people = self._series.people
        if people and self._winner not in people:
            return 0
        return SERIES if self._series.champion else GAME

    def _verdict(self) -> str:
        series = self._series
        left_name, right_name = series.names
        name = self._winner if left_name == right_name else series.names[INDEX[self._winner]]
        if name == YOU or not series.is_named:
            name = name.capitalize()
        verdict = "You win" if name == "You" else f"{name} wins"
        if series.best_of == 1:
            return verdict
        return f"{verdict} the match" if series.champion else f"{verdict} the game"

    def _standing(self) -> str:
        """Return the games won in this series, and by these two friends ever."""
        series = self._series
        lines = [series.tally] if series.tally else []
        if series.between_friends:
            left, right = self.app.records.head_to_head(series.names)
            if left or right:
                lines.append(f"Head to head {left} – {right}")
        return "  ·  ".join(lines)

    def _bests(self) -> list[Box]:
        rows = [self._best(name, figure) for name, figure in self._game.bests.items()]
        if self._game.badges and self._series.people:
            badges = f"With a badge in the records: {label_for(self._game.badges)}"
            rows.append(Text(badges, style.SMALL, "quiet"))
        return rows

    def _best(self, name: str, figure: int) -> Box:
        """Return one of this game's figures, with how it compares to the record."""
        label, value, _ = best_row(name, figure, self._match.rules.deflection.base_speed)
        if name == "fastest_shot" and len(self._series.people) == 1:
            label = "Your fastest shot"
        records = self.app.records.book().best
        comparison = None
        if name in self._game.new_bests:
            comparison = Text("NEW BEST", style.LABEL, "good", "right")
        elif name in records and self._series.people:
            record = best_row(name, records[name], _STANDARD_SERVE).value
            comparison = Text(f"best {record}", style.SMALL, "quiet", "right")
        shown = Text(value if figure else "–", style.STRONG, align="right")
        return Row(Text(label, style.NOTE, "quiet", grow=1, width=70), comparison, shown)

    def _hits(self, side: Side) -> Box:
        """Return the chart of a side's hits, under its name."""
        return Column(
            Box(grow=1),
            Text(self._whose_hits(side), style.NOTE, "quiet", "centre"),
            Picture(partial(self._draw_hits, side), grow=3.5, height=_SHORTEST_PADDLE),
            Box(grow=1),
            gap=2,
            grow=1,
        )

    def _last_words(self) -> Box:
        """Return the news, beside any rival's face and under what it says of its win."""
        faces = []
        boast = None
        for side, rival in self._game.rivals.items():
            has_won = side == self._winner
            faces.append(face_picture(rival.face, _FACE_SIZE, 1 if has_won else -1))
            if has_won and rival.lines.wins:
                boast = Text(f"“{rival.lines.wins}”", style.BODY, from_code(rival.face.colour))
        return Row(*faces, Column(boast, self.news(), gap=0, align="middle"), align="middle")

    def _whose_hits(self, side: Side) -> str:
        name = self._series.names[INDEX[side]]
        if side in self._game.rivals:
            name = name.capitalize()
        elif self._series.players[INDEX[side]] in LEVELS:
            name = "The computer" if self._series.people else name.capitalize()
        return "Your hits" if name == YOU else f"{name}'s hits"

    def _draw_hits(self, side: Side, canvas: Canvas, rect: Rect) -> None:
        """Draw a side's paddle, with a bar for how often each part of it took the ball."""
        theme = canvas.theme
        colour = theme.of(side)
        forward = FORWARD[side]
        rules = self._match.rules
        length = rect.height - style.MARGIN
        longest_bar = min(rect.width - 2 * _COUNT_ROOM, _LONGEST_BAR)
        x = rect.centre.x - forward * (longest_bar + _COUNT_ROOM) / 2
        draw_paddle(
            canvas,
            centre=(x, rect.centre.y),
            radius=7,
            length=length,
            deflection=rules.deflections[INDEX[side]],
            colour=colour,
            rule=rules.rule,
            outline=rules.setup.paddles[INDEX[side]].outline,
            forward=forward,
        )
        contacts = self._statistics.contacts
        most = max(1, *contacts["left"], *contacts["right"])
        step = length / BANDS
        start = x + forward * 20
        for band, count in enumerate(contacts[side]):
            y = rect.centre.y - length / 2 + step * (band + 0.5)
            if not count:
                canvas.circle((start, y), 1.5, theme.line)
                continue
            end = start + forward * longest_bar * count / most
            canvas.capsule((start, y), (end, y), min(4, step / 3), colour)
            at = (end + forward * 9, y)
            canvas.text(str(count), at, style.SMALL, theme.text, side, gives_way=True)
