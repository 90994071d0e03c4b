"""Every stored result, on one page. One that had help has a badge."""

from functools import partial
from typing import cast

from pong.play.opponent_records import OpponentRecord, Results, TourMedal, opponent_records
from pong.play.record_rows import CHALLENGES, DAYS, OPPONENTS, sections
from pong.play.record_rows import Row as RecordRow
from pong.players.levels import LEVELS
from pong.storage.book import Medal
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.targets import medal_picture
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Flow, Panel, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture, Text
from pong.ui.screens.cards import face_picture, level_picture
from pong.ui.screens.screen import Screen

_FACE_SIZE = 46
_DAYS_SHOWN = 30  # the latest; `pong records` prints them all
_PAGE = 200  # points that a page key scrolls by


class RecordsScreen(Screen):
    """A row for each opponent, beside all the other results."""

    title = "Records"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.on_saved_elsewhere()

    def body(self) -> Box:
        opponents = [self._opponent_row(opponent) for opponent in self._opponents]
        others = [
            self._section(title, rows)
            for title, rows in self._sections.items()
            if title != OPPONENTS
        ]
        return Row(Column(*opponents, gap=4, grow=1.5), Column(*others, gap=4, grow=1))

    def actions(self) -> list[Action]:
        return [
            Action("scroll", key="↑ ↓", pad="↑ ↓"),
            Action("", partial(self._scroll, -_PAGE), key="pageup", pad="leftshoulder"),
            Action("", partial(self._scroll, _PAGE), key="pagedown", pad="rightshoulder"),
            self.back_action(),
        ]

    def on_saved_elsewhere(self) -> None:
        opponents = opponent_records(self.app.records)
        self._opponents = sorted(opponents, key=lambda opponent: not opponent.is_met)
        self._sections = sections(self.app.records)
        del self._sections[DAYS][_DAYS_SHOWN:]

    def _scroll(self, distance: float) -> None:
        self.layout.scroll_words(distance)

    def _opponent_row(self, opponent: OpponentRecord) -> Box:
        medals = [self._tour_medal(medal) for medal in opponent.medals]
        name = Text(opponent.label, style.VALUE, "text" if opponent.is_met else "quiet")
        lines = [_results_line(results, badge) for badge, results in opponent.results.items()]
        words = Column(
            Flow(name, *medals, gap=10),
            *lines,
            None if opponent.is_met else Text("Not played yet", style.NOTE, "quiet"),
            gap=0,
            align="middle",
            grow=1,
        )
        return Panel(Row(_picture_of(opponent), words, _share_won(opponent)), padding=4)

    def _tour_medal(self, medal: TourMedal) -> Box:
        where = Text(medal.where, style.SMALL, "quiet")
        return Row(self._medal(medal.medal), where, _badge(medal.badge), gap=4)

    def _medal(self, medal: Medal) -> Box:
        return medal_picture(medal, size=18 * self.app.text_scale)

    def _section(self, title: str, rows: list[RecordRow]) -> Box:
        lines: list[Box | None] = [Text(title, style.STRONG, "left")]
        for row in rows:
            value: Box = Text(row.value, style.NOTE.bold, align="right")
            if title == CHALLENGES:
                value = self._medal(cast(Medal, row.value))
            lines.append(Row(Text(row.label, style.NOTE, grow=1, width=90), value))
            lines.append(_badge(row.badge))
        if not rows:
            lines.append(Text("Nothing yet", style.NOTE, "quiet"))
        return Panel(*lines, gap=3, padding=style.GAP)


def _results_line(results: Results, badge: str) -> Box:
    return Flow(Text(results.in_words.capitalize(), style.NOTE), _badge(badge), gap=4)


def _badge(badge: str) -> Text | None:
    return Text(f"[{badge}]", style.SMALL, GOLD, "right") if badge else None


def _picture_of(opponent: OpponentRecord) -> Box:
    if opponent.rival:
        has_won = any(results.wins for results in opponent.results.values())
        is_beaten = has_won or bool(opponent.medals)
        return face_picture(opponent.rival.face, _FACE_SIZE, mood=-1 if is_beaten else 0)
    if opponent.name in LEVELS:
        return level_picture(opponent.name, _FACE_SIZE)
    return Picture(_paint_faceless, width=_FACE_SIZE, height=_FACE_SIZE)


def _share_won(opponent: OpponentRecord) -> Box | None:
    """Return a bar that is green for the games won, and red for those lost."""
    wins = sum(results.wins for results in opponent.results.values())
    games = wins + sum(results.losses for results in opponent.results.values())
    if not games:
        return None

    def paint(canvas: Canvas, rect: Rect) -> None:
        left, top, right, bottom = rect.shrunk(style.GAP, 0)
        split = left + (right - left) * wins / games
        if wins < games:
            canvas.box((split, top, right, bottom), canvas.theme.bad, corner=3)
        if wins:
            canvas.box((left, top, split, bottom), canvas.theme.good, corner=3)

    return Picture(paint, grow=0.25, height=6)


def _paint_faceless(canvas: Canvas, rect: Rect) -> None:
    """Stand in for a bot, or for a rival whose file has gone."""
    canvas.circle(rect.centre, 0.3 * rect.height, canvas.theme.quiet, outline=1.5)
    canvas.text("?", rect.centre, style.STRONG, canvas.theme.quiet, "centre")
