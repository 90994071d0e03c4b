"""Links and files of every kind, dropped on the window or given to `pong open`; and Your files."""

from pathlib import Path

import pytest

from pong.cli import main
from pong.content.cast import Rival
from pong.content.catalogue import catalogue, load_content
from pong.content.installing import arrival_at, arrival_by_link
from pong.content.links import link_to
from pong.replay.file import load, save
from pong.replay.library import Library, ReplayArrival
from pong.storage.aside import has_set_aside, last_set_aside
from pong.storage.files import config_folder
from pong.ui.screens.arrivals import take_in, take_in_replay
from tests.content.files import ROOM, small_pack, write, write_zip
from tests.replay.recording import recorded
from tests.ui.scenes.files import CONTENT, FakeBrowser


def kept_files():
    return sorted(path.name for path in config_folder().glob("[!.]*") if path.suffix != ".toml")


@pytest.mark.parametrize("by_link", [False, True])
@pytest.mark.parametrize(
    ("kind", "heading", "opens"),
    [
        ("paddle", "A PADDLE", "LocalMatch"),
        ("rival", "A RIVAL", "LocalMatch"),
        ("arena", "AN ARENA", "LocalMatch"),
        ("room", "A PUZZLE ROOM", "Challenge"),
        ("tour", "A TOUR", "Tour"),
    ],
)
def test_content_shows_its_card_and_waits_for_play(game, by_link, kind, heading, opens):
    path = write("gift.toml", f'title = "Подарок"\n{CONTENT[kind]}')
    if by_link:
        take_in(game.app, arrival_by_link(link_to(catalogue().at_path(path))))
    else:
        game.window.shell.drop(path)
    game.wait(3, fps=10)
    assert {heading, "Подарок", "Play"} <= set(game.words())
    assert kept_files() == []
    game.press("ENTER")
    assert game.showing == opens
    assert bool(kept_files()) == by_link  # a dropped file is played where it lies


def test_a_card_that_is_turned_down_leaves_the_match_paused_and_keeps_nothing(game):
    match = game.play()
    game.wait(2)
    game.window.shell.drop(write_zip("alps.zip", small_pack("Old")))
    game.press("ESCAPE", "ESCAPE")
    assert game.screen.activity.match is match
    assert kept_files() == []


def test_a_pack_names_its_faults_and_play_opens_its_tour(game):
    game.window.shell.drop(write_zip("alps.zip", small_pack("Old") | {"bad.toml": "kind = 3"}))
    words = " ".join(game.words())
    assert "It has 1 rival, 1 challenge, 1 tour." in words
    assert "1 of its files can't be played: bad.toml" in words
    game.click("Play")
    assert "Tour" in [type(screen).__name__.removesuffix("Screen") for screen in game.app.screens]
    assert kept_files() == ["alps.zip"]


@pytest.mark.parametrize(
    ("answers", "title", "files"),
    [
        (["back"], "Old", ["alps.zip"]),
        (["Keep for later"], "Old", ["alps-2.zip", "alps.zip"]),
        (["Replace the one I have", "Keep for later"], "New", ["alps.zip"]),
    ],
)
def test_a_pack_whose_name_is_taken_says_so(game, answers, title, files):
    game.window.shell.drop(write_zip("alps.zip", small_pack("Old")))
    game.click("Keep for later")
    assert "alps is in the menus" in game.app.notices.text
    game.window.shell.drop(write_zip("later/alps.zip", small_pack("New")))
    assert "You have a different alps" in " ".join(game.words())
    for answer in answers:
        game.click(answer)
    assert (load_content(Rival, "alps/boss").title, kept_files()) == (title, files)


@pytest.mark.parametrize(
    ("answers", "lengths", "is_set_aside"),
    [
        (["Back"], [10], False),
        (["Play"], [10, 20], False),
        (["Replace the one I have", "Play"], [20], True),
    ],
)
def test_a_replay_whose_name_is_taken_is_kept_beside_the_old_or_replaces_it(
    game, answers, lengths, is_set_aside
):
    path = Path("final.pongreplay")
    save(recorded(None, 10)[0], path)
    take_in_replay(game.app, ReplayArrival(path))
    assert "Replace the one I have" not in game.words()
    game.tap("Play")
    game.app.go_home()

    save(recorded(None, 20)[0], path)
    take_in_replay(game.app, ReplayArrival(path))
    assert "You have a different final.pongreplay" in " ".join(game.words())
    for answer in answers:
        game.tap(answer)
    assert sorted(load(kept).ticks for kept in Library().files()) == lengths
    assert [load(old).ticks for old in last_set_aside()] == ([10] if is_set_aside else [])
    if "Play" in answers:
        assert game.screen.replay.ticks == 20


def test_a_dropped_settings_file_lists_its_changes_and_enter_keeps_mine(game):
    before = game.app.settings.match.points_to_win
    path = write("theirs/settings.toml", f"[match]\npoints_to_win = {before + 1}\n")
    for answer, points in (("No, keep mine", before), ("Yes, change them", before + 1)):
        game.window.shell.drop(path)
        assert f"Points to win: {before} → {before + 1}" in game.words()
        assert game.screen.focus.label == "No, keep mine"
        game.click(answer)
        assert game.app.settings.match.points_to_win == points


def test_the_open_command_keeps_a_link_and_plays_it(game, monkeypatch):
    monkeypatch.setattr("pong.cli.sharing.open_window", lambda _, start: start(game.app))
    link = link_to(catalogue().at_path(write("cellar.toml", f'title = "Deep Cellar"\n{ROOM}')))
    main(["open", f"https://example.org/#{link}"])
    game.select("Play")
    assert (config_folder() / "cellar.zip").exists()
    assert game.showing == "Challenge"
    assert "deep cellar" in str(game.words()).lower()


def test_the_open_command_offers_a_settings_file(game, monkeypatch):
    monkeypatch.setattr("pong.cli.sharing.open_window", lambda _, start: start(game.app))
    points = game.app.settings.match.points_to_win + 1
    main(["open", str(write("theirs/quick.toml", f"[match]\npoints_to_win = {points}\n"))])
    game.click("Yes, change them")
    assert game.app.settings.match.points_to_win == points


def test_your_files_hands_on_deletes_and_puts_back_by_touch(game):
    browser = FakeBrowser()
    game.app.browser = browser
    arrival_at(write("spoon.toml", CONTENT["paddle"])).keep()
    arrival_at(write_zip("alps.zip", small_pack("Old"))).keep()
    game.title.open_files()
    assert not any("/" in words for words in game.words())

    for label in ("spoon.toml", "Download", "Copy a link", "Back"):
        game.tap(label)
    for label in ("alps", "Download", "Copy a link"):
        game.tap(label)
    while "boss.toml" not in game.words():
        game.tap("Link to")
    game.tap("Copy a link")
    game.tap("Delete")
    assert browser.downloads["spoon.toml"] == CONTENT["paddle"].encode()
    assert browser.downloads["alps.zip"].startswith(b"PK")
    spoon, whole_pack, one_file = (arrival_by_link(link) for link in browser.links)
    assert (spoon.main.name, whole_pack.main, one_file.main.name) == ("spoon", None, "boss")
    assert "alps.zip" not in kept_files()

    game.tap("Undo")
    assert "alps.zip" in kept_files()
    for label in ("Delete alps", "Clear it all", "Yes, delete"):
        game.tap(label)
    assert "alps.zip" not in kept_files()
    assert not has_set_aside()


def test_your_files_has_pages_and_shows_a_fault_in_its_row(game):
    for number in range(25):
        write(config_folder() / f"p{number:02}.toml", CONTENT["paddle"])
    write(config_folder() / "zany.toml", 'kind = "paddle"\nwings = 2')
    game.title.open_files()
    while game.app.listing.is_reading:
        game.wait(0.2)
    game.click("Page")
    assert any(words.startswith("unknown key wings") for words in game.words())
    game.click("p24.toml")
    game.select("Play")
    assert game.screen.activity.match.rules.setup.left.name == "p24"
