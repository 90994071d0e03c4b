"""A gallery of small pictures with their names, from which one is picked."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from pong.physics.vector import Vec2
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Grid, Row, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Card
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Text

_GAP = 4
_LEAST_ROW_HEIGHT = 74  # of our own pictures, which grow to fill the gallery
_OWN_PICTURE_HEIGHT = 52
_OWN_TILE_WIDTH = 96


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


class _Gallery(Column):
    """A column that may hold hundreds of tiles, and so is placed anew only if it must be."""

    _placed_for: object = None

    def place(self, ruler: Ruler, rect: Rect) -> None:
        conditions = (rect, ruler.device, ruler.canvas.text_scale, ruler.canvas.viewport)
        if conditions != self._placed_for:
            self._placed_for = conditions
            super().place(ruler, rect)


def gallery(
    ours: Sequence[Sequence[Pick]],
    own: Sequence[Pick],
    chosen: str,
    choose: Callable[[str], object],
) -> Column:
    """Return our pictures in these rows, and beneath them the player's own, pack by pack."""
    parts: list[Box] = [_row_of(picks, choose) for picks in ours]
    for pack, picks in groupby(own, key=lambda pick: pick.pack):
        tiles = [_own_tile(pick, choose) for pick in picks]
        parts.append(Text(pack or "Your own", style.STRONG, "quiet"))
        parts.append(Grid(tiles, _OWN_TILE_WIDTH, gap=_GAP))
    column = _Gallery(*parts, gap=_GAP, grow=1)
    for box in column.walk():
        if isinstance(box, Tile):
            box.selected = box.name == chosen
    return column


def in_rows(picks: Sequence[Pick], length: int) -> list[Sequence[Pick]]:
    return [picks[start : start + length] for start in range(0, len(picks), length)]


def _row_of(picks: Sequence[Pick], choose: Callable[[str], object]) -> Row:
    tiles = [Tile(pick, pick.picture(), choose) for pick in picks]
    for tile in tiles:
        tile.grow = 1
    return Row(*tiles, gap=_GAP, grow=1, height=_LEAST_ROW_HEIGHT)


def _own_tile(pick: Pick, choose: Callable[[str], object]) -> Tile:
    picture = pick.picture()
    picture.height = _OWN_PICTURE_HEIGHT
    return Tile(pick, picture, choose)
