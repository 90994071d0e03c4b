"""Packs as other tools zip them, and under unusual names."""

import pytest

from pong.content.cast import Rival
from pong.content.catalogue import catalogue, load_content
from pong.content.listing import Listing
from pong.storage.files import config_folder
from tests.content.files import RIVAL, install, write_zip


def listed():
    listing = Listing()
    listing.look_again()
    listing.read_on(seconds=float("inf"))
    names = [rival.full_name for rival in listing.own(Rival)]
    return names, [fault.faults[0] for fault in listing.faults]


@pytest.mark.parametrize("top", ["", "./", "alps/", "home/me/.config/pong/alps/"])
def test_an_editors_hidden_copy_in_a_zip_does_not_stand_in_for_the_file(top):
    files = {
        f"{top}.history/rivals/boss.toml": f'{RIVAL}title = "Old"',
        f"{top}rivals/boss.toml": f'{RIVAL}title = "New"',
    }
    write_zip(config_folder() / "alps.zip", files)
    assert load_content(Rival, "alps/boss").title == "New"
    assert listed() == (["alps/boss"], [])


@pytest.mark.parametrize(("stand_in", "encoding"), [("XXlan", "utf-8"), ("Xlan", "cp437")])
def test_a_zip_need_not_say_how_its_names_are_encoded(stand_in, encoding):
    path = write_zip(config_folder() / "alps.zip", {f"{stand_in}.toml": RIVAL})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), "élan".encode(encoding)))
    assert listed() == (["alps/élan"], [])


@pytest.mark.parametrize("folder", ["Alps ", "e\N{COMBINING ACUTE ACCENT}te", "long" * 11])
def test_a_pack_is_found_by_its_folders_name_as_that_is_written(folder):
    install(f"{folder}/boss.toml", RIVAL)
    assert load_content(Rival, f"{folder}/boss").name == "boss"


def test_a_blank_name_is_refused():
    install(" .toml", RIVAL)
    install(" /boss.toml", RIVAL)
    assert listed() == (
        [],
        ["its name is blank; rename this pack", "its name is blank; rename this file"],
    )


def test_a_zip_with_no_content_takes_no_name():
    install("alps/boss.toml", RIVAL)
    write_zip(config_folder() / "alps.zip", {"photo.png": ""})
    assert listed() == (["alps/boss"], [])
    assert list(catalogue().installed.packs) == ["own", "alps"]
