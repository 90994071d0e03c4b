"""The list of challenges: a picture of each room and drill, with its medal."""

import math
from functools import partial

from pong.content.catalogue import is_ours
from pong.content.challenges import Challenge, Drill
from pong.physics.vector import Vec2
from pong.ui.app import App
from pong.ui.court.sketch import Sketch
from pong.ui.court.targets import medal_picture
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button, Card, tabs
from pong.ui.kit.pictures import CourtPicture, Text
from pong.ui.screens.endless import open_free_practice
from pong.ui.screens.practice import open_challenge
from pong.ui.screens.screen import Screen
from pong.ui.screens.survival import SurvivalStartScreen

_WAY_BACK = "All challenges"
_COLUMNS = 4  # so that each of our sets of rooms is one row
_PAGE = 48  # challenges; laying out hundreds at every key press would be slow


class ChallengesScreen(Screen):
    """Our challenges by set, then the player's own, then each pack under its name."""

    title = "Challenges"
    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = 0
        self._sketches: dict[str, Sketch] = {}  # by the challenge's full name
        self._to_sketch: dict[str, Challenge] = {}  # those that have been in sight with none
        self.on_content()
        to_do = [each for each in self._on_page() if not app.records.medal(each.full_name)]
        first = to_do[0] if to_do else self._challenges[0]
        self.focus_on(("challenge", first.full_name))

    def on_content(self) -> None:
        self._challenges = self.app.listing.of(Challenge)
        self._page = min(self._page, self._page_count - 1)

    @property
    def animated(self) -> bool:
        return bool(self._to_sketch)

    def update(self, seconds: float) -> None:
        """Make one sketch a frame, so that the list opens and scrolls without a wait."""
        if self._to_sketch:
            name = next(iter(self._to_sketch))
            self._sketches[name] = Sketch(self._to_sketch.pop(name))

    def heading(self) -> Box:
        way_back, _ = self.buttons()
        return Row(
            *way_back,
            Text(self.title, style.HEADING, grow=1),
            Button("Survival", self.open_survival),
            Button("Free practice", partial(open_free_practice, self.app, _WAY_BACK)),
        )

    def body(self) -> Box:
        sets: dict[str, list[Challenge]] = {}
        for challenge in self._on_page():
            sets.setdefault(_heading_of(challenge), []).append(challenge)
        rows = []
        for name, challenges in sets.items():
            rows += self._rows_of_set(name, challenges)
        return Column(Column(self._page_tabs(), *rows, grow=1), self._details(), gap=6)

    def open_survival(self) -> None:
        self.app.push(SurvivalStartScreen(self.app, _WAY_BACK))

    @property
    def _page_count(self) -> int:
        return math.ceil(len(self._challenges) / _PAGE)

    def _on_page(self) -> list[Challenge]:
        first = self._page * _PAGE
        return self._challenges[first : first + _PAGE]

    def _page_tabs(self) -> Box | None:
        if self._page_count == 1:
            return None
        pages = {page: f"Page {page + 1}" for page in range(self._page_count)}
        return tabs(pages, self._page, self._turn_to)

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _rows_of_set(self, name: str, challenges: list[Challenge]) -> list[Box]:
        """Return a set's heading, and then its cards, a row at a time."""
        won = [each for each in challenges if self.app.records.medal(each.full_name)]
        count = Text(f"{len(won)} of {len(challenges)}", style.NOTE, "quiet", grow=1, width=70)
        rows: list[Box] = [Row(Text(name, style.VALUE, "left"), count, padding=4)]
        for first in range(0, len(challenges), _COLUMNS):
            cards = [self._card(each) for each in challenges[first : first + _COLUMNS]]
            gaps = [Box(grow=1) for _ in range(_COLUMNS - len(cards))]
            rows.append(Row(*cards, *gaps))
        return rows

    def _card(self, challenge: Challenge) -> Card:
        name = challenge.full_name
        paint = partial(self._draw_sketch, challenge)
        content = Column(
            CourtPicture(paint, challenge.look.theme, words=False),
            Row(
                Text(challenge.label, style.NOTE, grow=1),
                medal_picture(self.app.records.medal(name)),
                gap=2,
            ),
            gap=5,
        )
        play = partial(open_challenge, self.app, name, _WAY_BACK)
        card = Card(challenge.label, content, play, grow=1)
        card.key = ("challenge", name)
        card.padding = Vec2(6, 6)
        return card

    def _draw_sketch(self, challenge: Challenge, canvas: Canvas) -> None:
        sketch = self._sketches.get(challenge.full_name)
        if sketch and sketch.challenge is challenge:  # its file may have changed since
            sketch.draw(canvas)
        else:
            self._to_sketch[challenge.full_name] = challenge

    def _details(self) -> Box | None:
        """Return two lines about the challenge that has the focus. Touch shows no focus."""
        if self.app.devices.by_touch:
            return None
        about = "A machine feeds you. Make the shot that it asks for."
        needs = "Each can win a medal."
        for challenge in self._on_page():
            if self.focus and self.focus.key == ("challenge", challenge.full_name):
                about = challenge.about
                needs = _what_medals_take(challenge)
        return Column(
            Text(about, style.BODY, align="centre"),
            Text(needs, style.SMALL, "quiet", "centre"),
            gap=0,
        )


def _heading_of(challenge: Challenge) -> str:
    if is_ours(challenge):
        return challenge.set
    return challenge.pack or "Your own"


def _what_medals_take(challenge: Challenge) -> str:
    needs = ", ".join(f"{medal} {count}" for medal, count in challenge.needed.items())
    if isinstance(challenge, Drill):
        return f"Hits, of {len(challenge.feeds)} balls: {needs}."
    return f"Balls: {needs}."
