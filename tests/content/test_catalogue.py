"""Finding content by name: in our pack, among loose files, and in folders and zips."""

import os
import zipfile
from pathlib import Path

import pytest

from pong import Computer, Match, Settings
from pong.content import catalogue as catalogue_module
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival
from pong.content.catalogue import BUILT_IN_PLAYERS, catalogue, is_ours, load_content
from pong.content.challenges import Challenge
from pong.content.listing import Listing, every
from pong.content.saving import save_paddle
from pong.content.tours import Tour
from pong.players.levels import LEVELS
from pong.players.roster import make_player
from pong.settings.faults import SettingsError
from pong.storage.files import config_folder
from tests.content.files import (
    ARENA,
    PADDLE,
    RIVAL,
    ROOM,
    install,
    small_pack,
    tour_of,
    write,
    write_zip,
)


def listing():
    listing = Listing()
    listing.look_again()
    listing.read_on(seconds=60)
    return listing


def own_names(kind):
    return [content.full_name for content in listing().own(kind)]


def faults():
    return [str(fault) for fault in listing().faults]


def as_folder(name, files):
    for file, text in files.items():
        install(f"{name}/{file}", text)


def as_folder_in_a_folder(name, files):
    as_folder(f"{name}/{name}", files)


def as_zip(name, files):
    write_zip(config_folder() / f"{name}.zip", files)


def as_zip_from_a_mac(name, files):
    litter = {f"__MACOSX/{name}/._{file}": "\0" for file in files}
    as_zip(name, litter | {f"{name}/{file}": text for file, text in files.items()})


@pytest.mark.parametrize("put", [as_folder, as_folder_in_a_folder, as_zip, as_zip_from_a_mac])
def test_two_packs_with_the_same_names_are_apart(put):
    put("Alps", small_pack("Snow"))
    put("Beach", small_pack("Sand"))
    assert own_names(Challenge) == ["alps/level1", "beach/level1"]
    assert load_content(Tour, "alps/campaign").stages[0].rival.title == "Snow"
    assert load_content(Tour, "beach/campaign").stages[0].rival.title == "Sand"
    assert load_content(Rival, "boss").full_name == "alps/boss"
    assert faults() == []


@pytest.mark.parametrize("name", ["away/alps/boss", "away/alps.zip/boss", "away/Hills/boss.toml"])
def test_a_pack_can_be_given_by_its_path(name):
    files = {"boss.toml": f'paddle = "spoon"\n{RIVAL}', "spoon.toml": f"{PADDLE}title = 'Spoon'"}
    write_zip("away/alps.zip", files)
    for file, text in files.items():
        write(f"away/Hills/{file}", text)
    computer = Computer(name)
    assert computer.rival.full_name in ("alps/boss", "hills/boss")
    settings = Settings().replace({"paddle.right": computer.paddle})
    assert Match(settings).rules.setup.right.title == "Spoon"


def test_a_name_in_a_file_means_that_packs_own_or_else_ours():
    as_folder("alps", {"fan.toml": f"{PADDLE}title = 'Mine'", "needle.toml": ROOM})
    install("alps/rivals/first.toml", f'paddle = "fan"\n{RIVAL}')
    install("alps/rivals/second.toml", f'paddle = "needle"\n{RIVAL}')
    assert load_content(Rival, "alps/first").own_paddle.title == "Mine"
    assert is_ours(load_content(Rival, "alps/second").own_paddle)
    assert is_ours(load_content(Rival, "crab").own_paddle)
    assert is_ours(load_content(PaddleFile, "fan"))


def test_a_zip_never_reads_the_disk_or_writes_to_it():
    outside = write("spoon.toml", PADDLE).absolute()
    files = {"../../boss.toml": f"paddle = '{outside}'\n{RIVAL}", "/tmp/up.toml": ARENA}
    as_zip("alps", files)
    assert own_names(Arena) == ["alps/up"]
    assert "the file is missing" in faults()[0]
    assert [path.name for path in config_folder().parent.rglob("*")] == ["pong", "alps.zip"]


@pytest.mark.parametrize(
    ("files", "method", "words"),
    [
        ({f"{n}.toml": ARENA for n in range(501)}, zipfile.ZIP_DEFLATED, "over 500 files"),
        ({"a.toml": ARENA, "b.bin": bytes(8 * 2**20)}, zipfile.ZIP_DEFLATED, "over 8 MiB"),
        ({"a.toml": ARENA}, zipfile.ZIP_BZIP2, "Deflate"),
    ],
    ids=["files", "bytes", "method"],
)
def test_a_zip_past_a_limit_is_refused(files, method, words):
    write_zip(config_folder() / "big.zip", files, method)
    assert own_names(Arena) == []
    assert words in faults()[0]
    with pytest.raises(SettingsError, match=words):
        load_content(Arena, "big/a")


def test_a_zip_cut_short_anywhere_is_refused():
    whole = write_zip("alps.zip", small_pack("Snow")).read_bytes()
    for length in range(0, len(whole), 37):
        install("cut.zip", "").write_bytes(whole[:length])
        assert "damaged" in faults()[0]


@pytest.mark.parametrize(
    ("file", "text", "kind", "name"),
    [
        ("pinball.toml", ARENA, Arena, "own/pinball"),
        ("own/gates.toml", ARENA, Arena, "own/gates"),
        ("rivals/champion.toml", RIVAL, Rival, "own/champion"),
        ("friend.toml", RIVAL, Rival, "own/friend"),
        ("tour.toml", tour_of("crab"), Tour, "own/tour"),
        ("crab.toml", ARENA, Arena, "crab"),
        ("notepad.toml.txt", ARENA, Arena, "notepad"),
        ("mr.pyro.toml", RIVAL, Rival, "mr.pyro"),
        ("Moth .toml", RIVAL, Rival, "moth"),
        ("sly.py.toml", RIVAL, Rival, "sly_py"),
        ("Zoe\u0308.toml", RIVAL, Rival, "zoë"),
    ],
)
def test_a_loose_file_is_listed_under_a_name_that_finds_it(file, text, kind, name):
    install(file, text)
    assert own_names(kind) == [name]
    assert not is_ours(load_content(kind, name))
    if kind is Rival:
        assert make_player(name, "right", seed=1).rival.full_name == name


def test_no_rival_can_take_the_name_of_a_level():
    assert set(LEVELS) <= set(BUILT_IN_PLAYERS)


def test_a_paddle_saved_as_settings_is_listed():
    install("settings.toml", "[match]\npoints_to_win = 3")
    save_paddle("Settings", Settings())
    assert own_names(PaddleFile) == ["settings"]
    assert faults() == []


def test_a_folder_that_cannot_be_searched_hides_only_itself(monkeypatch):
    install("mine.toml", ARENA)
    install("locked/other.toml", ARENA)
    scandir = os.scandir

    def refuse_one(folder):
        if Path(folder).name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refuse_one)
    assert own_names(Arena) == ["mine"]
    assert "locked: the folder can't be read (Permission denied)" in faults()[0]


def test_the_second_of_two_with_one_name_is_told_of():
    install("alps/a/cross.toml", ARENA)
    install("alps/b/cross.toml", ARENA)
    as_zip("alps", {"other.toml": ARENA})
    assert own_names(Arena) == ["alps/cross"]
    taken, same = faults()
    assert "alps.zip: the name alps is taken" in taken
    assert "a/cross.toml has the same name" in same


def test_each_bad_name_in_a_tour_is_reported_by_its_stop():
    write("boss.toml", f'paddle = "fann"\n{RIVAL}')
    write("mine.toml", tour_of("crabb", "crab", "boss", "beach/boss"))
    assert catalogue().find(Tour, "mine.toml").fault.faults == [
        'stop[1].rival is "crabb", and there is no rival of that name; did you mean crab?',
        'stop[3].rival: in boss.toml, paddle is "fann", and there is no paddle of that name; '
        "did you mean fan?",
        'stop[4].rival is "beach/boss", and there is no pack called beach',
    ]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_named_pipe_is_refused_without_waiting():
    os.mkfifo("pipe.toml")
    with pytest.raises(SettingsError, match="not an ordinary file"):
        load_content(Arena, "pipe.toml")


def test_a_file_is_read_once_and_again_when_it_changes(monkeypatch):
    path = install("cross.toml", ARENA)
    reads = []
    read_file = catalogue_module.read_file
    every(Arena)
    monkeypatch.setattr(
        catalogue_module, "read_file", lambda file: reads.append(file) or read_file(file)
    )
    assert load_content(Arena, "cross").title == ""
    assert reads == []
    path.write_text(f"{ARENA}title = 'Cross'")
    assert every(Arena)[-1].title == load_content(Arena, "cross").title == "Cross"
    assert len(reads) == 1


def test_a_list_is_read_a_little_at_a_time_and_stays_whole_meanwhile():
    install("a.toml", ARENA)
    lists = listing()
    install("b.toml", ARENA)
    install("c.toml", ARENA)
    lists.look_again()
    for _ in range(6):  # each of three files is looked at, and then each is read
        assert not lists.read_on(seconds=-1)
        assert len(lists.own(Arena)) == 1
        lists.look_again()  # which must not start it over
    assert lists.is_reading
    assert lists.read_on(seconds=-1)
    assert len(lists.own(Arena)) == 3
    assert not lists.is_reading


def test_packs_are_listed_one_at_a_time_and_no_change_makes_no_new_lists():
    install("alps/a.toml", ARENA)
    install("fens/b.toml", ARENA)
    lists = listing()
    assert len(list(catalogue().installed.scan_in_steps())) == 2
    lists.look_again()
    assert not lists.read_on(seconds=60)
    assert len(lists.own(Arena)) == 2


def test_other_settings_can_change_after_the_arenas_file_has_gone():
    path = install("cross.toml", ARENA)
    settings = Settings().replace({"arena": "cross"})
    path.unlink()
    assert settings.replace({"points_to_win": 3}).match.arena == "cross"
    with pytest.raises(ValueError, match="no arena called that"):
        Settings().replace({"arena": "cross"})
