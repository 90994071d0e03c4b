"""`pong check` on content files and packs."""

import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from pong.cli import main
from pong.content.catalogue import catalogue
from pong.play.inspection import inspect_content
from pong.study.simulation import Fixture
from tests.content.files import ARENA, PADDLE, RIVAL, install, tour_of, write, write_zip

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


def rows_of(capsys, *arguments):
    status = main(["check", *arguments, "--json"])
    rows = json.loads(capsys.readouterr().out)
    assert status == (0 if all(row["ok"] for row in rows) else 1)
    return rows


TWO_FILES = {"court.toml": ARENA, "campaign.toml": tour_of("tortoise")}


@pytest.mark.parametrize("given", ["here/alps", "here/alps/", "alps.zip", "installed"])
def test_a_pack_gets_a_row_for_each_file(capsys, given):
    for name, text in TWO_FILES.items():
        write(f"here/alps/{name}", text)
        install(f"installed/{name}", text)
    write_zip("alps.zip", TWO_FILES)
    pack = "installed" if given == "installed" else "alps"
    rows = rows_of(capsys, given)
    assert [(row["name"], row["kind"], row["ok"]) for row in rows] == [
        (f"{pack}/campaign", "tour", True),
        (f"{pack}/court", "arena", True),
    ]


def test_one_file_of_a_pack_has_its_full_name_unless_it_is_given_by_its_path(capsys):
    path = install("alps/campaign.toml", tour_of("tortoise"))
    rows = rows_of(capsys, "alps/campaign", str(path))
    assert [row["name"] for row in rows] == ["alps/campaign", "campaign"]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("empty", "no content"),
        ("empty.zip", "no content"),
        ("missing.zip", "No such file"),
        ("missing", "no file, pack or content of that name"),
        ("damaged.zip", "damaged"),
        ("damaged/boss", "damaged"),
        ("large.zip", "over 500 files"),
        ("alps/bos", "did you mean boss?"),
    ],
)
def test_a_pack_that_cannot_be_read_gets_a_row_that_says_why(capsys, given, words):
    Path("empty").mkdir()
    write_zip("empty.zip", {"readme.txt": ""})
    write("damaged.zip", "PK")
    write_zip("large.zip", {f"{number}.toml": "" for number in range(501)})
    install("alps/boss.toml", RIVAL)
    (row,) = rows_of(capsys, given)
    assert words in row["problems"][0]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
@pytest.mark.parametrize("name", ["pipe", "pipe.toml", "pipe.zip"])
def test_a_named_pipe_is_refused(capsys, name):
    os.mkfifo(name)
    (row,) = rows_of(capsys, name)
    assert "not an ordinary file" in row["problems"][0]


def test_a_file_from_outside_the_pack_is_noted_and_one_of_ours_is_not(capsys):
    install("stranger.toml", RIVAL)
    install("alps/boss.toml", RIVAL)
    install("alps/campaign.toml", tour_of("boss", "tortoise", "stranger"))
    (row,) = rows_of(capsys, "alps/campaign")
    (note,) = [note for note in row["notes"] if "a friend won't have it" in note]
    assert "stranger.toml" in note


def test_check_alone_starts_with_the_players_files_and_explains_the_hidden_ones(capsys):
    install("pinball.toml", ARENA)
    install("alps/boss.toml", RIVAL)
    install("beach/boss.toml", RIVAL)
    install("beach/more/boss.toml", RIVAL)
    install("torn.zip", "PK")
    assert main(["check"]) == 1
    out = capsys.readouterr().out
    assert [line for line in out.splitlines() if not line.startswith(" ")] == [
        "own/pinball (arena): ok",
        "alps/boss (rival): ok",
        "beach/boss (rival): ok",
        "beach/boss (rival): NOT OK",
        "torn (pack): NOT OK",
        "The game's own content (pack): ok",
    ]
    assert "call this one own/pinball" in out
    assert "call this one beach/boss" in out
    assert "call this one alps/boss" not in out
    assert "has the same name" in out


def test_every_misspelt_name_of_a_tour_is_reported_by_its_stop(capsys):
    problems = check(capsys, tour_of(*"abcdefghijkl"))["problems"]
    assert [each.split()[0] for each in problems] == [f"stop[{n}].rival" for n in range(1, 13)]


def test_a_bad_set_is_refused(capsys):
    write("mine.toml", PADDLE)
    assert main(["check", "mine.toml", "--set", "cone_degrees=999"]) == 2
    assert "cone_degrees is 999" in capsys.readouterr().err


@pytest.mark.parametrize("text", [PADDLE, RIVAL])
def test_a_good_set_counts_in_the_matches(capsys, monkeypatch, text):
    played = []

    def play(fixture):
        played.append(fixture.settings.deflection.cone_degrees)
        return SimpleNamespace(winner="left", score=(5, 0))

    monkeypatch.setattr(Fixture, "play", play)
    rows_of(capsys, str(write("mine.toml", text)), "--set", "cone_degrees=33")
    assert set(played) == {33}


def test_nothing_comes_back_from_an_empty_court_and_everything_from_a_wall(capsys):
    assert check(capsys, ARENA)["come_back"] == 0
    wall = "[[bumper]]\nstart = [400, 0]\nend = [400, 720]\n"
    assert check(capsys, ARENA + wall)["come_back"] == 1


def test_an_arena_where_most_shots_come_back_gets_a_warning(capsys):
    posts = "[[bumper]]\nstart = [400, 0]\nend = [400, 200]\nradius = 10\nupside_down = true\n"
    row = check(capsys, ARENA + posts)
    # The posts close 2 * (200 + 10 + 9) of 720 px, and there is a second pair beyond them.
    assert row["come_back"] > 438 / 720
    assert row["ok"]
    assert row["notes"][-1].startswith("Warning")


@pytest.mark.parametrize("other", [[280, 100], [1000, 100]])
def test_a_brick_in_the_very_place_of_a_bumper_is_named(capsys, other):
    bumper = "[[bumper]]\nstart = [280, 100]\nradius = 30\n"
    brick = f"[[bumper]]\nstart = {other}\nradius = 30\nhits = 1\n"
    (problem,) = check(capsys, ARENA + bumper + brick)["problems"]
    assert "bumper[1]" in problem
    assert "bumper[2]" in problem


@pytest.mark.parametrize(
    ("second", "ok"),
    [
        ("follows = 0.2", False),
        # The paddle must go 600 - 120 - 2 * 9 px, which takes 0.66 s at 700 px/s.
        ("follows = 0.55", False),
        ("follows = 0.7", True),
        ("follows = 0.2\nspeed = 250", True),  # it is over two seconds longer on its way
        ("", True),
    ],
)
def test_a_ball_that_comes_too_soon_and_too_far_away_is_out_of_reach(capsys, second, ok):
    row = check(capsys, f'kind = "challenge"\n[[feed]]\ny = 60\n[[feed]]\ny = 660\n{second}')
    assert row["ok"] == ok
    assert all("feed[2] is out of reach" in problem for problem in row["problems"])


@pytest.mark.parametrize("table", ["ring", "ball"])
def test_a_ring_or_a_resting_ball_off_the_court_is_named(capsys, table):
    text = f"{ROOM}[[{table}]]\nat = [2000, 250]\n[[ring]]\nat = [400, 360]\n"
    (problem,) = check(capsys, text)["problems"]
    assert problem.startswith(f"{table}[1], at [2000, 250], is off the court")


def test_luck_is_the_share_of_offsets_that_win_and_a_second_ball_is_a_second_chance(capsys):
    room = ROOM + "[[ring]]\nat = [400, 360]\n"
    row = check(capsys, room)
    ((low, high),) = row["solution"]
    share = ((high - low) / 0.02 + 1) / 101  # there are 101 offsets, 0.02 apart
    assert row["luck"] == pytest.approx(share, abs=1e-6)
    row = check(capsys, room.replace("par = 1", "par = 2"))
    assert row["luck"] == pytest.approx(1 - (1 - share) ** 2, abs=1e-6)
    assert row["luck_is_exact"]


def test_the_best_attempt_says_what_it_does_and_what_is_left(capsys):
    brick = "[[bumper]]\nstart = [250, 0]\nend = [250, 720]\nhits = 1\n"
    row = check(capsys, ROOM + brick + "[[ring]]\nat = [400, 360]\n")
    assert "The best attempt found hits 0 of 1 rings and breaks 1 of 1 bricks." in row["notes"]
    assert row["best_attempt"]["left"] == ["ring[1]"]
    assert row["luck"] == 0


def test_a_solution_that_is_too_narrow_is_shown(capsys):
    row = check(capsys, ROOM + "[[ring]]\nat = [400, 360]\nradius = 10\n")
    ((low, high),) = row["best_attempt"]["spots"]
    assert low == -high
    assert f"leaves {high:.0%} of the paddle for ball 1, where 10% is needed" in row["notes"][0]
    assert not row["ok"]
