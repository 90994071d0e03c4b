"""The layout: boxes in rows, columns and grids.

A screen says what it has, and these work out where. A box fits its content, or has a fixed size, or
grows to share the room that is left. A column whose boxes don't fit scrolls.

Widths are settled first, from the outside in. Then each box can say how tall it is at its width.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict, Unpack

from pong.content.palette import faded
from pong.physics.vector import Vec2, clamp
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect

Device = Literal["keys", "pad", "touch"]  # the mouse goes with the keys
Place = Literal["start", "middle", "end"]

_SHARE_BEFORE: dict[Place, float] = {"start": 0.0, "middle": 0.5, "end": 1.0}  # of spare room
_SCROLL_BAR = 7  # points that a column keeps clear for it


@dataclass(frozen=True)
class Ruler:
    """What a box needs in order to know its size."""

    canvas: Canvas  # which measures text
    device: Device

    @property
    def control_height(self) -> float:
        return style.FINGER if self.device == "touch" else style.ROW_HEIGHT


class Sizing(TypedDict, total=False):
    """How any box can be sized. With none of these, it fits its content."""

    width: float
    height: float
    grow: float  # its share of the spare room along its row or column; its size is then the least


class Box:
    """A rectangle of a screen. A plain one is empty, and keeps others apart."""

    def __init__(self, **sizing: Unpack[Sizing]) -> None:
        self.width = sizing.get("width")
        self.height = sizing.get("height")
        self.grow = sizing.get("grow", 0)
        self.children: list[Box] = []
        self.rect = Rect(0, 0, 0, 0)  # until it is placed

    def fit_width(self, ruler: Ruler) -> float:
        """Return the width that its content would like."""
        return 0

    def fit_height(self, ruler: Ruler, width: float) -> float:
        """Return the height that its content needs at this width."""
        return 0

    def wanted_width(self, ruler: Ruler) -> float:
        return self.fit_width(ruler) if self.width is None else self.width

    def wanted_height(self, ruler: Ruler, width: float) -> float:
        return self.fit_height(ruler, width) if self.height is None else self.height

    def place(self, ruler: Ruler, rect: Rect) -> None:
        """Take this rectangle, and share it out among any children."""
        self.rect = rect

    def move_down(self, distance: float) -> None:
        """Move it and all that it holds, as a column scrolls."""
        self.rect = self.rect.moved_down(distance)
        for child in self.children:
            child.move_down(distance)

    def draw(self, canvas: Canvas) -> None:
        for child in self.children:
            child.draw(canvas)

    def walk(self) -> Iterator["Box"]:
        """Yield it, and then every box within it, in reading order."""
        waiting: list[Box] = [self]
        while waiting:
            box = waiting.pop()
            yield box
            waiting += reversed(box.children)


class Group(Box):
    """A box of other boxes. A child that is None is left out, so one can be there only at times."""

    def __init__(
        self,
        *children: Box | None,
        gap: float = style.GAP,
        padding: float = 0,
        align: Place = "start",
        **sizing: Unpack[Sizing],
    ) -> None:
        """`align` says where the children go if none of them grows, and room is left over."""
        super().__init__(**sizing)
        self.children = [child for child in children if child is not None]
        self.gap = gap
        self.padding = padding
        self.align = align

    @property
    def _spacing(self) -> float:
        """The room that the gaps and the padding take, along the row or column."""
        return self.gap * max(0, len(self.children) - 1) + 2 * self.padding

    def _grown(self, sizes: list[float], room: float) -> list[float]:
        """Return the children's sizes, after those that grow have shared what is left of `room`."""
        spare = room - self._spacing - sum(sizes)
        shares = sum(child.grow for child in self.children)
        if spare <= 0 or not shares:
            return sizes
        pairs = zip(sizes, self.children, strict=True)
        return [size + spare * child.grow / shares for size, child in pairs]

    def _lead(self, sizes: list[float], room: float) -> float:
        """Return how far along the row or column its first child goes."""
        spare = max(0.0, room - self._spacing - sum(sizes))
        return self.padding + spare * _SHARE_BEFORE[self.align]


class Row(Group):
    """Boxes side by side. Each is as tall as the row, unless it has a height of its own."""

    def fit_width(self, ruler: Ruler) -> float:
        return sum(child.wanted_width(ruler) for child in self.children) + self._spacing

    def fit_height(self, ruler: Ruler, width: float) -> float:
        pairs = zip(self.children, self._widths(ruler, width), strict=True)
        heights = [child.wanted_height(ruler, its_width) for child, its_width in pairs]
        return max(heights, default=0) + 2 * self.padding

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        widths = self._widths(ruler, rect.width)
        room = rect.height - 2 * self.padding
        x = rect.left + self._lead(widths, rect.width)
        for child, width in zip(self.children, widths, strict=True):
            height = room if child.height is None else min(child.height, room)
            child.place(ruler, Rect.around((x + width / 2, rect.centre.y), width, height))
            x += width + self.gap

    def _widths(self, ruler: Ruler, room: float) -> list[float]:
        """Share out the row's width. If it is short, those that fit their content give way."""
        widths = [
            (child.width or 0) if child.grow else child.wanted_width(ruler)
            for child in self.children
        ]
        short_by = sum(widths) + self._spacing - room
        giving = [index for index, child in enumerate(self.children) if child.width is None]
        can_give = sum(widths[index] for index in giving)
        if short_by > 0 and can_give:
            for index in giving:
                widths[index] *= max(0.0, 1 - short_by / can_give)
        return self._grown(widths, room)


class Between(Row):
    """A box in the very middle, between two others. Both of those get the wider one's width."""

    def __init__(self, left: Box, middle: Box, right: Box, **sizing: Unpack[Sizing]) -> None:
        super().__init__(left, middle, right, **sizing)

    def _widths(self, ruler: Ruler, room: float) -> list[float]:
        left, _, right = self.children
        side = min(max(left.wanted_width(ruler), right.wanted_width(ruler)), room / 3)
        return [side, room - 2 * side - self._spacing, side]


class Column(Group):
    """Boxes one above another. Each is as wide as the column, unless it has a width of its own.

    If they are too tall for it, it scrolls.
    """

    scroll = 0.0  # how far its content has been moved up
    overflow = 0.0  # how far that can go

    def fit_width(self, ruler: Ruler) -> float:
        widths = [child.wanted_width(ruler) for child in self.children]
        return max(widths, default=0) + 2 * self.padding

    def fit_height(self, ruler: Ruler, width: float) -> float:
        room = width - 2 * self.padding
        heights = [child.wanted_height(ruler, _width_in(child, room)) for child in self.children]
        return sum(heights) + self._spacing

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        inside = rect.shrunk(self.padding, 0)
        heights = self._least_heights(ruler, inside.width)
        self.scroll = 0.0
        self.overflow = 0.0
        if sum(heights) + self._spacing > rect.height + 0.5:
            inside = inside._replace(right=min(inside.right, rect.right - _SCROLL_BAR))
            heights = self._least_heights(ruler, inside.width)
            self.overflow = max(0.0, sum(heights) + self._spacing - rect.height)
        heights = self._grown(heights, rect.height)
        y = rect.top + self._lead(heights, rect.height)
        for child, height in zip(self.children, heights, strict=True):
            width = _width_in(child, inside.width)
            child.place(ruler, Rect.around((inside.centre.x, y + height / 2), width, height))
            y += height + self.gap

    def scroll_to(self, scroll: float) -> None:
        """Scroll as near to this as its content allows."""
        scroll = clamp(scroll, 0, self.overflow)
        if scroll == self.scroll:
            return
        for child in self.children:
            child.move_down(self.scroll - scroll)
        self.scroll = scroll

    def bring_into_view(self, box: Box) -> None:
        """Scroll until a box within it is in sight, with a little of what lies beyond it."""
        peek = clamp((self.rect.height - box.rect.height) / 2, 0, style.FINGER)
        below = max(0.0, box.rect.bottom + peek - self.rect.bottom)
        above = max(0.0, self.rect.top - box.rect.top + peek)
        self.scroll_to(self.scroll - above if above else self.scroll + below)

    def draw(self, canvas: Canvas) -> None:
        if not self.overflow:
            super().draw(canvas)
            return
        with canvas.layer(clip=self.rect):
            for child in self.children:
                if canvas.can_show(child.rect):
                    child.draw(canvas)
        self._draw_scroll_bar(canvas)

    def _least_heights(self, ruler: Ruler, room: float) -> list[float]:
        return [
            (child.height or 0)
            if child.grow
            else child.wanted_height(ruler, _width_in(child, room))
            for child in self.children
        ]

    def _draw_scroll_bar(self, canvas: Canvas) -> None:
        track = self.rect.shrunk(2, 4)
        length = max(16.0, track.height * self.rect.height / (self.rect.height + self.overflow))
        top = track.top + (track.height - length) * self.scroll / self.overflow
        colour = faded(canvas.theme.quiet, 0.6)
        canvas.capsule((track.right, top), (track.right, top + length), 1.5, colour)


class Panel(Column):
    """A column on a raised background."""

    def __init__(
        self,
        *children: Box | None,
        gap: float = style.GAP,
        padding: float = style.MARGIN,
        align: Place = "start",
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(*children, gap=gap, padding=padding, align=align, **sizing)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.rect)
        super().draw(canvas)


class Flow(Group):
    """Boxes that run across and then down, as words do. Each fits its content."""

    def fit_width(self, ruler: Ruler) -> float:
        return sum(child.wanted_width(ruler) for child in self.children) + self._spacing

    def fit_height(self, ruler: Ruler, width: float) -> float:
        heights = [line.fit_height(ruler, width) for line in self._lines(ruler, width)]
        return sum(heights) + self.gap * max(0, len(heights) - 1)

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        y = rect.top
        for line in self._lines(ruler, rect.width):
            height = line.fit_height(ruler, rect.width)
            line.place(ruler, Rect(rect.left, y, rect.right, y + height))
            y += height + self.gap

    def draw(self, canvas: Canvas) -> None:
        for child in self.children:
            if canvas.can_show(child.rect):  # it may be long, and in a column that scrolls
                child.draw(canvas)

    def _lines(self, ruler: Ruler, room: float) -> list[Row]:
        """Deal the children into rows. The rows only place them, and are not kept."""
        lines: list[list[Box]] = []
        room_left = 0.0
        for child in self.children:
            width = child.wanted_width(ruler)
            if not lines or width > room_left + 0.01:
                lines.append([])
                room_left = room
            lines[-1].append(child)
            room_left -= width + self.gap
        return [Row(*line, gap=self.gap, align=self.align) for line in lines]


class Grid(Flow):
    """Cells of one width, in as many columns as there is room for."""

    def __init__(
        self,
        cells: Sequence[Box],
        least_width: float,
        *,
        gap: float = style.GAP,
        **sizing: Unpack[Sizing],
    ) -> None:
        """`least_width` is a cell's at the usual size of text, and grows with larger text."""
        super().__init__(*cells, gap=gap, **sizing)
        self._least_width = least_width

    def fit_width(self, ruler: Ruler) -> float:
        return self._least_width * ruler.canvas.text_scale * len(self.children) + self._spacing

    def _lines(self, ruler: Ruler, room: float) -> list[Row]:
        least_width = self._least_width * ruler.canvas.text_scale
        columns = max(1, int((room + self.gap) // (least_width + self.gap)))
        for cell in self.children:
            cell.width = (room + self.gap) / columns - self.gap
        return super()._lines(ruler, room)


class Centred(Box):
    """One box in the middle, no larger than it asks to be, as a dialog is."""

    def __init__(self, child: Box, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self.children = [child]

    def fit_width(self, ruler: Ruler) -> float:
        return self.children[0].wanted_width(ruler)

    def fit_height(self, ruler: Ruler, width: float) -> float:
        return self._size(ruler, width).y

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        width, height = self._size(ruler, rect.width)
        self.children[0].place(ruler, Rect.around(rect.centre, width, min(height, rect.height)))

    def _size(self, ruler: Ruler, room: float) -> Vec2:
        child = self.children[0]
        width = min(child.wanted_width(ruler), room)
        return Vec2(width, child.wanted_height(ruler, width))


def _width_in(box: Box, room: float) -> float:
    """Return the width that a box gets in a column."""
    return room if box.width is None else min(box.width, room)
