"""Where rows, columns and grids put their boxes, and how a column scrolls."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong.ui.kit.boxes import Between, Box, Centred, Column, Flow, Grid, Row
from pong.ui.kit.controls import Button
from pong.ui.kit.geometry import Insets, Viewport
from pong.ui.kit.pictures import Picture, Text
from pong.ui.kit.style import Style
from tests.ui.kit.even_letters import placed, ruler

TWENTY = Style(20)  # a letter is 10 wide, and a line is 27 high


def rects(group):
    return [child.rect for child in group.children]


def widths(group):
    return [child.rect.width for child in group.children]


def test_a_row_shares_its_spare_room_by_growth():
    row = Row(Box(width=40), Box(grow=1), Box(grow=3, width=20), gap=10, padding=5)
    # 210 − 60 of boxes − 20 of gaps − 10 of padding leaves 120, in shares of 30 and 90.
    assert rects(placed(row, 210, 50)) == [(5, 5, 45, 45), (55, 5, 85, 45), (95, 5, 205, 45)]


@pytest.mark.parametrize(("align", "left"), [("start", 0), ("middle", 30), ("end", 60)])
def test_a_row_aligns_what_does_not_grow(align, left):
    row = placed(Row(Box(width=40, height=10), align=align), 100, 50)
    assert rects(row) == [(left, 20, left + 40, 30)]


def test_in_a_short_row_text_gives_way_and_a_fixed_box_does_not():
    row = Row(Box(width=40), Text("a" * 8, TWENTY), Text("a" * 4, TWENTY), gap=0)
    assert widths(placed(row, 100, 60)) == [40, 40, 20]  # 80 and 40 are halved, to fit in 60


def test_a_child_that_is_none_takes_no_gap():
    assert Row(Box(width=10), None, Box(width=10), gap=8).fit_width(ruler()) == 28


def test_between_keeps_its_middle_in_the_middle():
    between = placed(Between(Box(width=20), Box(), Box(width=50)), 300, 40)
    assert between.children[1].rect == (58, 0, 242, 40)


def test_text_is_as_tall_as_its_lines():
    text = Text("one two three", TWENTY)
    assert text.fit_height(ruler(), width=130) == pytest.approx(27)
    assert text.fit_height(ruler(), width=70) == pytest.approx(54)
    assert text.fit_height(ruler(text_scale=1.25), width=70) == pytest.approx(3 * 33.75)


@pytest.mark.parametrize(("device", "side"), [("keys", 32), ("pad", 32), ("touch", 40)])
def test_a_control_is_larger_for_a_finger(device, side):
    button = Button("", print)
    assert button.fit_width(ruler(device)) == side
    assert button.fit_height(ruler(device), width=100) == side


def test_a_flow_runs_on_to_the_next_line():
    flow = placed(Flow(*(Box(width=45, height=20) for _ in range(3)), gap=10), 100, 100)
    assert rects(flow) == [(0, 0, 45, 20), (55, 0, 100, 20), (0, 30, 45, 50)]


@pytest.mark.parametrize(("text_scale", "width", "in_first_row"), [(1, 100, 3), (1.25, 155, 2)])
def test_a_grid_has_as_many_columns_as_fit(text_scale, width, in_first_row):
    grid = Grid([Box(height=20) for _ in range(4)], least_width=90, gap=10)
    placed(grid, 320, 100, text_scale=text_scale)
    assert widths(grid) == [width] * 4
    assert [rect.top for rect in rects(grid)].count(0) == in_first_row


def test_a_centred_box_is_no_larger_than_its_room():
    assert rects(placed(Centred(Box(width=40, height=20)), 100, 100)) == [(30, 40, 70, 60)]
    assert rects(placed(Centred(Box(width=400, height=200)), 100, 100)) == [(0, 0, 100, 100)]


def test_a_picture_keeps_its_shape():
    assert placed(Picture(print, aspect=2), 100, 100).rect == (0, 25, 100, 75)


def test_a_column_that_fits_does_not_scroll():
    column = placed(Column(Box(height=45), Box(height=45), gap=10), 100, 100)
    column.scroll_to(50)
    assert rects(column) == [(0, 0, 100, 45), (0, 55, 100, 100)]


def long_column():
    """Return ten boxes of 50 in a column of 200, which leaves 300 out of sight."""
    return placed(Column(*(Column(Box(grow=1), height=50) for _ in range(10)), gap=0), 100, 200)


@pytest.mark.parametrize(("asked", "scroll"), [(-10, 0), (120, 120), (999, 300)])
def test_a_column_scrolls_all_that_it_holds_as_far_as_its_end(asked, scroll):
    column = long_column()
    column.scroll_to(asked)
    innermost = column.children[0].children[0]
    assert innermost.rect == (0, -scroll, 93, 50 - scroll)  # 7 are kept for the bar


def test_a_box_comes_into_view_with_a_finger_of_what_lies_beyond():
    column = long_column()
    column.bring_into_view(column.children[5])
    assert column.scroll == 300 + 40 - 200
    column.bring_into_view(column.children[4])
    assert column.scroll == 140  # it was already in sight
    column.bring_into_view(column.children[2])
    assert column.scroll == 100 - 40


@pytest.mark.parametrize(
    ("viewport", "zoom", "safe"),
    [
        (Viewport(1334, 750, density=2), 1, (0, 0, 667, 375)),
        (Viewport(2532, 1170, 3, Insets(47, 0, 47, 21)), 1, (47, 0, 797, 369)),
        (Viewport(1920, 1080, insets=Insets(left=40)), 2, (20, 0, 960, 540)),
        (Viewport(300, 300), 0.5, (0, 0, 600, 600)),
    ],
)
def test_the_size_of_a_point(viewport, zoom, safe):
    assert viewport.zoom == zoom
    assert viewport.safe == safe


sizes_and_growths = st.lists(st.tuples(st.integers(1, 150), st.integers(0, 3)), min_size=1)


@given(sizes_and_growths, st.integers(0, 20), st.integers(0, 20), st.integers(0, 500))
def test_a_roomy_row_is_filled_exactly_if_anything_grows(boxes, gap, padding, spare):
    children = [Box(width=width, grow=grow) for width, grow in boxes]
    needed = sum(width for width, _ in boxes) + gap * (len(boxes) - 1) + 2 * padding
    placed(Row(*children, gap=gap, padding=padding), needed + spare, 100)
    used = needed + spare if any(child.grow for child in children) else needed
    assert children[0].rect.left == pytest.approx(padding, abs=1e-6)
    assert children[-1].rect.right == pytest.approx(used - padding)
    for box, following in pairwise(children):
        assert following.rect.left - box.rect.right == pytest.approx(gap, abs=1e-6)


@given(sizes_and_growths, st.integers(0, 20), st.integers(-100, 2000), st.data())
def test_any_box_of_a_column_can_be_brought_wholly_into_view(boxes, gap, scroll, data):
    children = [Box(height=height, grow=grow) for height, grow in boxes]
    column = placed(Column(*children, gap=gap), 100, 150)
    column.scroll_to(scroll)
    box = data.draw(st.sampled_from(children))
    column.bring_into_view(box)
    assert box.rect.top >= -1e-6
    assert box.rect.bottom <= 150 + 1e-6
