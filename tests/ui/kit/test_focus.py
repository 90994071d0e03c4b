"""Where the arrows take the focus, and how it and the scrolling outlive a new build."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import Vec2
from pong.ui.kit.boxes import Box, Column, Grid, Row
from pong.ui.kit.controls import Button, Card
from pong.ui.kit.layout import Layout
from tests.ui.kit.even_letters import placed
from tests.ui.walk.reach import reached_by_arrows


def cell(label, selected=False, **sizing):
    return Card(label, Box(), print, selected=selected, **({"height": 50} | sizing))


def laid_out(root, after=None):
    """Return the layout of a box in 300 × 200 points, carrying on from any earlier one."""
    layout = Layout(placed(root, 300, 200))
    layout.carry_on_from(after or Layout(Box()))
    return layout


def a_list(labels="abcdefghij"):
    return Column(*map(cell, labels), gap=0)


def neighbour(layout, label, arrow):
    found = layout.neighbour(layout.control_with(label), arrow)
    return found.label if found else None


@pytest.mark.parametrize(
    ("start", "arrow", "end"),
    [
        ("a", "right", "b"),
        ("b", "down", "e"),
        ("d", "up", "a"),
        ("c", "down", "e"),  # the nearest, as there is none beneath it
        ("c", "right", None),
        ("d", "left", None),
        ("e", "down", "a"),  # round the end
        ("a", "up", "e"),
    ],
)
def test_arrows_in_a_grid(start, arrow, end):
    # a b c
    # d e
    layout = laid_out(Grid([cell(label) for label in "abcde"], least_width=100, gap=0))
    assert neighbour(layout, start, arrow) == end


def test_the_focus_enters_a_row_at_its_chosen_one():
    tabs = Row(cell("a", grow=1), cell("b", selected=True, grow=1))
    layout = laid_out(Column(tabs, Row(cell("under a", width=50))))
    assert neighbour(layout, "under a", "up") == "b"


def test_arrows_pass_over_a_control_that_takes_no_focus():
    column = a_list("abc")
    column.children[1].takes_focus = False
    assert neighbour(laid_out(column), "a", "down") == "c"


def test_the_first_focus_is_the_main_button_or_else_the_chosen_one_or_else_the_first():
    main = Button("main", print, main=True)
    assert laid_out(Column(cell("a"), cell("b", selected=True), main)).focus is main
    assert laid_out(Column(cell("a"), cell("b", selected=True))).focus.label == "b"
    assert laid_out(a_list()).focus.label == "a"


def test_a_new_build_keeps_the_focus_and_the_scroll():
    old = laid_out(a_list())
    old.set_focus(old.control_with("f"))
    new = laid_out(a_list(), after=old)
    assert new.focus.label == "f"
    assert new.root.scroll == 140  # f ends at 300, and 40 more are shown, in a column of 200


def test_a_new_build_keeps_the_scrolls_of_a_column_and_of_one_inside_it_apart():
    def nested():
        return Column(Column(Box(height=400), height=150), Box(height=300), gap=0)

    old = laid_out(nested())
    old.root.scroll_to(30)
    old.root.children[0].scroll_to(120)
    new = laid_out(nested(), after=old)
    assert new.root.scroll == 30
    assert new.root.children[0].scroll == 120


def test_a_new_build_does_not_push_the_focus_out_of_sight():
    old = laid_out(a_list("abcd"))
    old.set_focus(old.control_with("d"))
    new = laid_out(a_list("abcxdefg"), after=old)
    assert new.root.scroll == 250 + 40 - 200  # d is now the fifth


def test_a_new_build_does_not_undo_a_scroll_away_from_the_focus():
    old = laid_out(a_list())
    old.root.scroll_to(200)
    assert laid_out(a_list(), after=old).root.scroll == 200


def test_the_focus_goes_to_what_takes_the_place_of_a_control_that_has_gone():
    old = laid_out(a_list("abc"))
    old.set_focus(old.control_with("b"))
    assert laid_out(a_list("ac"), after=old).focus.label == "c"


def test_the_first_and_the_last_control_bring_the_words_beyond_them_into_view():
    column = Column(Box(height=90), *map(cell, "abcd"), Box(height=90), gap=0)
    layout = laid_out(column)
    layout.set_focus(layout.control_with("d"))
    assert column.scroll == 90 + 4 * 50 + 90 - 200
    layout.set_focus(layout.control_with("a"))
    assert column.scroll == 0


def test_a_control_is_not_hit_where_it_has_scrolled_out_of_sight():
    rows = a_list()
    rows.grow = 1
    layout = laid_out(Column(Box(height=100), rows, gap=0))
    rows.scroll_to(70)  # b now runs from 80 to 130, and shows from 100
    assert layout.control_at(Vec2(50, 90)) is None
    assert layout.control_at(Vec2(50, 110)).label == "b"


def test_words_with_no_control_scroll_until_their_end():
    layout = laid_out(Column(Box(height=300)))
    moves = [layout.scroll_words(64) for _ in range(3)]
    assert moves == [True, True, False]
    assert layout.root.scroll == 100


shapes = st.recursive(
    st.none(), lambda inner: st.lists(inner, min_size=1, max_size=3), max_leaves=9
)


def nested(shape, kinds):
    """Return rows and columns within one another, with a control for each None in the shape."""
    if shape is None:
        return Card("", Box(), print, grow=1)
    outer, inner = kinds
    return outer(*(nested(part, (inner, outer)) for part in shape), gap=2, grow=1)


@given(shapes, st.permutations([Row, Column]))
def test_arrows_reach_every_control_of_any_rows_and_columns(shape, kinds):
    layout = laid_out(nested(shape, kinds))
    assert reached_by_arrows(layout) == set(layout.controls)
