"""A gallery of small pictures with their names, from which one is picked."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from pong.physics.vector import Vec2
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Grid, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Card, Choice
from pong.ui.kit.pictures import Text

_GAP = 4
_LEAST_ROW_HEIGHT = 74  # of our own pictures, which grow to fill the gallery
_OWN_PICTURE_HEIGHT = 52
_OWN_TILE_WIDTH = 96
_OWN_ON_A_PAGE = 8  # hundreds would be slow to lay out, and to scroll through


class Pick(NamedTuple):
    """One thing that can be picked."""

    name: str  # by which the choice is stored
    label: str
    picture: Callable[[], Box]  # makes a box that grows
    pack: str = ""


class Tile(Card):
    """One picture of a gallery, above its name."""

    padding = Vec2(2, 4)  # so that a phone has room for "Champion" in larger text

    def __init__(self, pick: Pick, picture: Box, choose: Callable[[str], object]) -> None:
        content = Column(picture, Text(pick.label, style.SMALL, align="centre"), gap=2)
        super().__init__(pick.label, content, lambda: choose(pick.name))
        self.name = pick.name
        self.key = ("tile", pick.name)

    def draw_background(self, canvas: Canvas) -> None:
        super().draw_background(canvas)
        if self.selected:
            canvas.box(self.rect, canvas.theme.text, style.CORNER, outline=1)


class Gallery:
    """Our pictures in rows, and beneath them the player's own, a page at a time."""

    def __init__(
        self,
        our_rows: Sequence[Sequence[Pick]],
        own: Sequence[Pick],
        chosen: str,
        choose: Callable[[str], object],
    ) -> None:
        self._our_rows = our_rows
        self._pages = in_rows(own, _OWN_ON_A_PAGE)
        self._chosen = chosen
        self._choose = choose
        own_names = [pick.name for pick in own]
        self._page = own_names.index(chosen) // _OWN_ON_A_PAGE if chosen in own_names else 0

    def box(self) -> Column:
        our_rows = [self._our_row(picks) for picks in self._our_rows]
        return Column(*our_rows, self._page_choice(), *self._own_packs(), gap=_GAP, grow=1)

    def _our_row(self, picks: Sequence[Pick]) -> Row:
        tiles = [self._tile(pick, pick.picture()) for pick in picks]
        for tile in tiles:
            tile.grow = 1
        return Row(*tiles, gap=_GAP, grow=1, height=_LEAST_ROW_HEIGHT)

    def _page_choice(self) -> Box | None:
        count = len(self._pages)
        if count < 2:
            return None
        pages = {page: f"Page {page + 1} of {count}" for page in range(count)}
        return Choice("Yours", pages, self._page, self._turn_to)

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _own_packs(self) -> list[Box]:
        """Return a heading and a grid for each pack on this page."""
        on_page = self._pages[self._page] if self._pages else []
        boxes: list[Box] = []
        for pack, picks in groupby(on_page, key=lambda pick: pick.pack):
            tiles = [self._own_tile(pick) for pick in picks]
            boxes.append(Text(pack or "Your own", style.STRONG, "quiet"))
            boxes.append(Grid(tiles, _OWN_TILE_WIDTH, gap=_GAP))
        return boxes

    def _own_tile(self, pick: Pick) -> Tile:
        picture = pick.picture()
        picture.height = _OWN_PICTURE_HEIGHT
        return self._tile(pick, picture)

    def _tile(self, pick: Pick, picture: Box) -> Tile:
        tile = Tile(pick, picture, self._choose)
        tile.selected = pick.name == self._chosen
        return tile


def in_rows(picks: Sequence[Pick], length: int) -> list[Sequence[Pick]]:
    return [picks[start : start + length] for start in range(0, len(picks), length)]
