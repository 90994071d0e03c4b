"""`pong check` on content files and packs."""

import json
import re
from pathlib import Path

import pytest

from pong.cli import main
from pong.content.catalogue import catalogue
from pong.play.inspection import inspect_content
from tests.content.files import ARENA, write

ROOM = 'kind = "challenge"\npar = 1\n[[feed]]\ny = 360\n'


def check(capsys, text):
    status = main(["check", str(write("mine.toml", text)), "--json"])
    (row,) = json.loads(capsys.readouterr().out)
    assert status == (not row["ok"])
    return row


@pytest.mark.parametrize(
    ("shapes", "words"),
    [
        ("start = [400, 900]", "off the court"),
        ("start = [60, 100]", "paddle's lane"),
        ("start = [600, 360]", "blocks the serve"),
    ],
)
def test_check_says_what_is_wrong_with_an_arena(capsys, shapes, words):
    assert words in check(capsys, f"{ARENA}[[bumper]]\n{shapes}")["problems"][0]


def test_check_finds_a_pocket(capsys):
    sides = [([200, 40], [200, 150]), ([200, 150], [400, 150]), ([400, 150], [400, 0])]
    box = "".join(f"[[bumper]]\nstart = {start}\nend = {end}\nradius = 8\n" for start, end in sides)
    assert "traps the ball" in check(capsys, ARENA + box)["problems"][0]


def test_check_solves_a_room_or_says_that_it_cannot(capsys):
    # A ring straight ahead is hit by the middle of the paddle; none can be hit behind a wall.
    ring = ROOM + "[[ring]]\nat = [400, 360]\n"
    ((low, high),) = check(capsys, ring)["solution"]
    assert low == -high < -0.1
    wall = "[[bumper]]\nstart = [250, 0]\nend = [250, 720]"
    assert "can't be solved" in check(capsys, ring + wall)["problems"][0]


def test_the_manuals_examples_pass_the_check():
    page = (Path(__file__).parents[2] / "docs/making.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert examples
    for example in examples:
        content = catalogue().at_path(write("mine.toml", example)).content()
        assert inspect_content(content, thorough=False).problems == []
