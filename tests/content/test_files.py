"""Content files as people write them, good and bad."""

from pathlib import Path

import pytest

from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival
from pong.content.catalogue import catalogue, load_content
from pong.content.challenges import Drill, Room
from pong.content.listing import every
from pong.settings.faults import SettingsError
from pong.storage.packs import own_folder

PADDLE = 'kind = "paddle"\ntitle = "Mine"\n[deflection]\ncone_degrees = 50\n'
ARENA, BUMPER = 'kind = "arena"\n', "[[bumper]]\nstart = [400, 100]\n"
ROOM = 'kind = "challenge"\npar = 1\n[[feed]]\ny = 360\n'


def saved(text, name="mine.toml"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(name)


def read(path):
    return catalogue().at_path(path).content()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PADDLE.replace("cone_degrees", "cone_degres"), ["deflection.cone_degres", "cone_degrees"]),
        (PADDLE.replace("50", "500"), ["deflection.cone_degrees", "500"]),
        (PADDLE + "min_scale = 0.5", ["deflection.min_scale", "0.5"]),
        (PADDLE + "base_speed = 900", ["base_speed", "both sides"]),
        (PADDLE.replace("paddle", "bat"), ["kind", "bat", '"paddle"']),
        ('title = "Mine"', ["kind is missing"]),
        (PADDLE + "#" * 65536, ["64 KiB"]),
        (PADDLE.replace("Mine", "one\\ntwo"), ["title", "one line"]),
        (ARENA + BUMPER + BUMPER + "radius = -1", ["bumper[2].radius", "-1"]),
        (ARENA + BUMPER.replace(", 100", ""), ["bumper[1].start", "two numbers"]),
        (ARENA + BUMPER * 201, ["200", "[[bumper]]"]),
        (ARENA + "[bumper]\nstart = [400, 100]", ["[[bumper]]"]),
        (ARENA + "[[goal]]\ntop = 200\nbottom = 100", ["top (200)", "bottom (100)"]),
        (ARENA + '[look]\ncourt = "#ffffff"', ["too light"]),
        (ARENA + "x = " + "[" * 50 + "]" * 50, ["nested"]),
        ('kind = "rival"\n[skill]\nhabit = "os.system"', ["skill.habit", "banked"]),
        (ROOM, ["something to do"]),
    ],
    ids=range(17),
)
def test_a_fault_is_named(text, words):
    with pytest.raises(SettingsError) as error:
        read(saved(text))
    assert [word for word in ["mine.toml", *words] if word not in str(error.value)] == []


@pytest.mark.parametrize(
    "text",
    [
        PADDLE.encode("utf-8-sig"),
        PADDLE.replace("\n", "\r\n"),
        PADDLE.replace("kind", "Kind").replace("paddle", "Paddle"),
        PADDLE.replace("50", "50.0"),
        PADDLE.replace("Mine", "Mine\N{NO-BREAK SPACE}"),
    ],
)
def test_a_file_as_an_editor_saves_it_is_the_same_paddle(text):
    paddle = read(saved(text))
    assert (paddle.name, paddle.label, paddle.deflection.cone_degrees) == ("mine", "Mine", 50)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('kind = "challenge"\n[[feed]]', Drill),
        ('kind = "challenge"\npar = 0\ngate = 2\nring = []\n[[feed]]', Drill),
        ("shows_spot = true\n" + ROOM + "[[ring]]\nat = [400, 360]", Room),
    ],
)
def test_par_makes_a_challenge_a_room_and_the_other_types_keys_do_nothing(text, kind):
    assert type(read(saved(text))) is kind


def test_an_arena_is_no_paddle():
    with pytest.raises(SettingsError, match='kind is "arena", and must be "paddle"'):
        load_content(PaddleFile, str(saved(ARENA)))


def test_the_players_own_are_listed_after_ours_and_a_bad_one_is_left_out():
    own_folder("paddle").mkdir(parents=True)
    saved(PADDLE, own_folder("paddle") / "mine.toml")
    saved("kind = 'paddle'\n[", own_folder("paddle") / "broken.toml")
    names = [paddle.name for paddle in every(PaddleFile)]
    assert (len(names), names[0], names[-1]) == (10, "standard", "mine")
    assert (len(every(Rival)), len(every(Arena))) == (8, 11)
