"""Taking in a file, a folder or a zip."""

import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from pong.cli import main
from pong.content.cast import PaddleFile, Rival
from pong.content.catalogue import load_content
from pong.content.installing import arrival_at
from pong.content.tours import Tour
from pong.settings.faults import SettingsError
from pong.storage.files import config_folder
from tests.content.files import PADDLE, RIVAL, install, small_pack, tour_of, write, write_zip


def write_folder(path, files):
    Path(path).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write(Path(path, name), text)
    return Path(path)


def write_as_zip(path, files):
    return write_zip(f"{path}.zip", files)


def kept_files():
    paths = [path for path in config_folder().rglob("*") if path.is_file()]
    return {path.relative_to(config_folder()).as_posix(): path.read_bytes() for path in paths}


either_way = pytest.mark.parametrize("write_pack", [write_folder, write_as_zip])


@either_way
def test_a_pack_says_what_it_is_before_only_its_content_is_kept(write_pack):
    others = {"bot.py": "", "pyproject.toml": "[project]", "bad.toml": f"{RIVAL}order = -1"}
    arrival = arrival_at(write_pack("Alps", small_pack("Peak") | others))
    assert (arrival.name, arrival.summary) == ("alps", "1 rival, 1 challenge, 1 tour")
    assert [fault.source for fault in arrival.faults] == ["pyproject.toml", "bad.toml"]
    assert (arrival.is_kept, arrival.name_is_taken, kept_files()) == (False, False, {})

    assert arrival.keep() == ("alps", None)
    assert load_content(Tour, "alps/campaign").stages[0].rival.title == "Peak"
    with zipfile.ZipFile(config_folder() / "alps.zip") as archive:
        assert archive.namelist() == ["bad.toml", "boss.toml", "campaign.toml", "level1.toml"]


def test_the_same_again_changes_nothing_however_it_was_zipped():
    arrival_at(write_folder("alps", small_pack("Peak"))).keep()
    before = kept_files()
    nested = {f"alps/{name}": text for name, text in small_pack("Peak").items()}
    again = arrival_at(write_zip("alps.zip", nested))
    assert (again.is_kept, again.name_is_taken) == (True, False)
    again.keep(replace=True)
    assert kept_files() == before


@either_way
def test_a_changed_pack_is_kept_beside_the_old_one_or_replaces_it(write_pack):
    write_pack(config_folder() / "alps", small_pack("Old"))
    old_files = kept_files()
    new = arrival_at(write_zip("alps.zip", small_pack("New")))
    assert new.name_is_taken
    assert [new.keep().name, new.keep().name] == ["alps-2", "alps-2"]
    assert load_content(Rival, "alps/boss").title == "Old"

    arrival_at(write_zip("alps.zip", small_pack("Newest"))).keep(replace=True)
    titles = [load_content(Rival, f"{pack}/boss").title for pack in ("alps", "alps-2")]
    assert titles == ["Newest", "New"]
    assert {name: kept_files()[f".replaced/1/{name}"] for name in old_files} == old_files


def test_a_changed_file_is_kept_beside_the_old_one_or_replaces_it():
    install("Spoon.toml", f'{PADDLE}title = "Old"')
    new = arrival_at(write("spoon.toml", f'{PADDLE}title = "New"'))
    assert new.name_is_taken
    assert new.keep().main.full_name == "spoon-2"
    arrival_at(write("spoon.toml", f'{PADDLE}title = "Newest"')).keep(replace=True)
    assert load_content(PaddleFile, "spoon").title == "Newest"
    assert sorted(kept_files()) == [".replaced/1/Spoon.toml", "Spoon.toml", "paddles/spoon-2.toml"]


def test_a_replacement_that_cannot_be_written_leaves_the_old_pack(monkeypatch):
    def disk_is_full(*_, **__):
        raise OSError(28, "No space left on device")

    write_folder(config_folder() / "alps", small_pack("Old"))
    before = kept_files()
    monkeypatch.setattr("pong.storage.aside.write_atomically", disk_is_full)
    with pytest.raises(OSError, match="No space"):
        arrival_at(write_zip("alps.zip", small_pack("New"))).keep(replace=True)
    assert kept_files() == before


def test_the_paths_in_a_zip_lead_nowhere():
    arrival_at(write_zip("own.zip", {"../../up.toml": RIVAL, "/root.toml": PADDLE})).keep()
    assert list(kept_files()) == ["own_pack.zip"]
    with zipfile.ZipFile(config_folder() / "own_pack.zip") as archive:
        assert archive.namelist() == ["root.toml", "up.toml"]


@either_way
@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.toml": RIVAL} | {f"{number}.txt": "" for number in range(500)}, "over 500 files"),
        ({"a.toml": RIVAL, "film.txt": " " * 8 * 2**20}, "over 8 MiB"),
        ({"notes.txt": ""}, "no content files"),
        ({"campaign.toml": tour_of("nobody")}, r"in campaign\.toml, .*no rival of that name"),
    ],
    ids=range(4),
)
def test_a_pack_is_refused_with_the_cause(write_pack, files, words):
    with pytest.raises(SettingsError, match=words):
        arrival_at(write_pack("alps", files))


@either_way
def test_the_tour_command_plays_a_packs_one_tour_and_lists_several(write_pack, monkeypatch, capsys):
    opened = []
    title = SimpleNamespace(
        open_tour=lambda name: opened.append(load_content(Tour, name).full_name)
    )
    monkeypatch.setattr(
        "pong.cli.screens.open_window", lambda _, start: start(SimpleNamespace(screen=title))
    )
    write_pack(config_folder() / "alps", small_pack("Peak"))
    main(["tour", "alps"])
    beach = write_pack("packs/beach", small_pack("Sand") | {"extra.toml": tour_of("boss")})
    assert main(["tour", str(beach)]) == 0
    _, *listed = capsys.readouterr().out.splitlines()
    for line in listed:
        main(["tour", line.strip()])
    assert opened == ["alps/campaign", "beach/campaign", "beach/extra"]

    assert main(["tour", str(write_pack("bare", {"boss.toml": RIVAL}))]) == 2
    assert "has no tour" in capsys.readouterr().err
