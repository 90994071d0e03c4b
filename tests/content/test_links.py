"""Content as the end of a web address."""

import base64
import json
import random
import shutil
import zlib
from pathlib import Path

import pytest

from pong.cli import main
from pong.content.catalogue import catalogue
from pong.content.installing import arrival_by_link
from pong.content.links import link_to, read_link
from pong.settings.faults import SettingsError
from pong.storage.files import config_folder
from tests.content.files import PADDLE, RIVAL, install, small_pack, tour_of, write, write_zip


def paddle(length):
    return f"{PADDLE}[paddle]\nlength = {length}\n"


def link_of(path):
    return link_to(catalogue().at_path(Path(path)))


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def by_hand(files, main, name="x"):
    return "x.2." + packed(json.dumps({"name": name, "files": files, "main": main}))


def test_the_links_of_the_first_release_open():
    spoon, yard = (Path(__file__).parents[1] / "released/links-1.txt").read_text().split()
    kept = arrival_by_link(f"https://example.org/pong/#{spoon}").keep().main
    assert (kept.full_name, kept.title, kept.paddle.length) == ("my_spoon", "Spoon", 77)
    kept = arrival_by_link(yard).keep().main
    assert (kept.full_name, [each.radius for each in kept.bumper]) == ("yard", [18, 200])


@pytest.mark.parametrize("name", ["ложка", "settings", "my paddle"])
def test_a_paddle_keeps_its_name(name):
    link = link_of(write(f"{name}.toml", paddle(77)))
    assert link.isascii()
    assert arrival_by_link(link).keep().main.full_name == name
    assert (config_folder() / f"paddles/{name}.toml").read_text() == paddle(77)


def test_a_tour_brings_what_it_names_and_uses_none_of_the_friends_files():
    write("maker/gear/spoon.toml", paddle(77))
    write("maker/boss.toml", f'{RIVAL}paddle = "gear/spoon.toml"')
    write("maker/aide.toml", f'{RIVAL}paddle = "fan"')
    write("maker/unused.toml", RIVAL)
    link = link_of(write("maker/climb.toml", tour_of("boss", "aide", "tortoise")))
    shutil.rmtree("maker")
    paths = ["paddles/spoon.toml", "rivals/aide.toml", "rivals/boss.toml", "tours/climb.toml"]
    assert sorted(read_link(link).texts) == paths

    for name in ("spoon", "gear/spoon", "fan"):
        install(f"{name}.toml", paddle(333))
    boss, aide, _ = (stage.rival for stage in arrival_by_link(link).keep().main.stages)
    assert boss.own_paddle.paddle.length == 77
    assert aide.own_paddle.paddle.length != 333


def test_a_link_that_lacks_a_file_does_not_borrow_it():
    theirs = install("spoon.toml", paddle(333))
    for name in ("spoon", "own/spoon", theirs.as_posix()):
        link = by_hand({"boss.toml": f'{RIVAL}paddle = "{name}"'}, "boss.toml")
        with pytest.raises(SettingsError, match=r"in boss\.toml, paddle is"):
            arrival_by_link(link)


def test_the_names_in_a_link_choose_no_folder():
    link = by_hand({"../../boss.toml": RIVAL}, "../../boss.toml", name="../up")
    assert arrival_by_link(link).keep().main.full_name == "_._up/boss"
    assert [path.name for path in config_folder().iterdir()] == ["_._up.zip"]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("x." + packed(PADDLE)[:-6], "cut short"),
        ("<img src=x>", "damaged"),
        ("../x." + packed(PADDLE), "damaged"),
        ("x." + packed("#" * 5_000_000), "too large"),
        ("x." + "a" * 16 * 1024, "too large"),
        ("x." + packed(paddle(5)), "paddle.length"),
        ("x.2." + packed("[]"), "damaged"),
        ("x.3." + packed("{}"), "newer version"),
        (by_hand({"a.toml": PADDLE}, "b.toml"), "damaged"),
        (by_hand({f"{number}.toml": PADDLE for number in range(501)}, ""), "over 500 files"),
        (by_hand({"": PADDLE, "a" * 70_000: PADDLE}, ""), "no content files"),
    ],
    ids=range(11),
)
def test_a_bad_link_is_refused(link, words):
    with pytest.raises(SettingsError, match=words):
        arrival_by_link(link)


def test_what_a_link_cannot_hold_is_refused_as_it_is_made():
    noise = random.Random(0).randbytes(20_000).hex()
    with pytest.raises(SettingsError, match="too large for a link"):
        link_of(write("big.toml", f"{PADDLE}# {noise}"))
    for side in "ab":
        write(f"{side}/spoon.toml", PADDLE)
        write(f"{side}.toml", f'{RIVAL}paddle = "{side}/spoon.toml"')
    with pytest.raises(SettingsError, match="two paddles called spoon"):
        link_of(write("both.toml", tour_of("a", "b")))


@pytest.mark.parametrize(
    ("name", "summary"),
    [("alps/campaign", "1 rival, 1 tour"), ("alps", "1 rival, 1 challenge, 1 tour")],
)
def test_the_command_links_a_file_or_a_pack_by_name(capsys, name, summary):
    write_zip(config_folder() / "alps.zip", small_pack("Alps"))
    assert main(["link", name]) == 0
    assert arrival_by_link(capsys.readouterr().out).summary == summary


@pytest.mark.parametrize(
    ("command", "words"),
    [("link nothing", "no content file or pack"), ("open x.abc", "damaged"), ("open a.zip", "zip")],
)
def test_the_commands_name_a_mistake(capsys, command, words):
    assert main(command.split()) == 2
    assert words in capsys.readouterr().err


def test_a_link_to_a_folder_has_only_its_content(capsys):
    write("alps/private.toml", 'diary = "Monday"')
    assert main(["link", "alps"]) == 2
    write("alps/boss.toml", RIVAL)
    assert main(["link", "alps"]) == 0
    assert list(read_link(capsys.readouterr().out).texts) == ["boss.toml"]


def test_an_empty_argument_is_not_the_working_folder(capsys):
    with pytest.raises(SystemExit):
        main(["open", ""])
    assert "it is empty" in capsys.readouterr().err


def test_the_message_about_a_bad_link_is_a_sentence(capsys):
    assert main(["open", "x.abc"]) == 2
    assert "The link can't be opened: it is damaged or cut short" in capsys.readouterr().err
