"""Backing up, restoring and deleting the player's files."""

import errno
import json
import shutil
import zipfile
from itertools import count
from pathlib import Path

import platformdirs
import pytest

from pong.cli import main
from pong.play.activity import Context
from pong.play.belongings import backup_of, delete, describe, open_backup, put_back, restore
from pong.replay.library import Library
from pong.settings.faults import SettingsError
from pong.settings.store import SettingsStore
from pong.storage import aside
from pong.storage.backup import MANIFEST
from pong.storage.files import config_folder, data_folder
from pong.storage.installed import installed
from pong.storage.zips import make_zip, read_zip
from tests.content.files import PADDLE, small_pack, write, write_zip
from tests.content.windowless import Windowless
from tests.replay.recording import recorded


def player(name, rally, cone):
    """Return the game of a player who has something of every kind."""
    write(config_folder() / f"paddles/{name}.toml", PADDLE)
    write_zip(config_folder() / f"{name}_pack.zip", small_pack(name))
    write(config_folder() / f"{name}_folder/inner/flat.toml", PADDLE)
    installed().scan()
    game = Context(SettingsStore())
    game.store.change({"deflection.cone_degrees": cone, "paddle.left": name})
    game.records.submit("longest_rally", rally)
    game.choices.choose_name("left", name)
    Library().star(Library().keep(recorded(None, 10)[0]), True)
    return game


def on_disk():
    """Return the bytes of each of the player's files that is not set aside."""
    paths = [*config_folder().rglob("*"), *data_folder().rglob("*")]
    in_use = [path for path in paths if path.is_file() and ".replaced" not in path.parts]
    return {path: path.read_bytes() for path in in_use}


def unzipped(data):
    return read_zip(data, most_files=99, most_bytes=10**6)


@pytest.fixture
def adas():
    """The backup of a player on another machine."""
    player("ada", rally=31, cone=60)
    assert main(["backup", "ada.zip"]) == 0
    shutil.rmtree(config_folder())
    shutil.rmtree(data_folder())
    return Path("ada.zip")


@pytest.mark.parametrize("system", ["two folders", "one folder", "clone"])
def test_a_running_game_takes_up_a_backup_and_can_go_back(adas, monkeypatch, system):
    if system == "one folder":
        monkeypatch.setattr(platformdirs, "user_data_path", platformdirs.user_config_path)
    if system == "clone":
        Path("settings.toml").touch()
    game = player("bo", rally=40, cone=80)
    before = on_disk()
    backup = open_backup(adas)
    assert describe(backup)[1:] == ["Replays: 1", "Packs: 2", "Other content files: 1"]

    restore(game, backup)
    assert (game.settings.deflection.cone_degrees, game.settings.paddle.left) == (60, "ada")
    assert (game.records.best, game.choices.names[0]) == ({"longest_rally": 31}, "ada")
    assert sorted(installed().packs) == ["ada_folder", "ada_pack", "own"]
    (replay,) = Library().files()
    assert Library().starred() == {replay.name}
    assert backup_of(game.store.path).files == backup.files

    put_back(game)
    assert before.items() <= on_disk().items()
    assert (game.settings.deflection.cone_degrees, game.records.best["longest_rally"]) == (80, 40)


def test_a_restore_that_fails_at_any_step_changes_nothing(adas, monkeypatch):
    game = player("bo", rally=40, cone=80)
    before = on_disk()
    backup = open_backup(adas)
    steps_left = 0

    def failing(real):
        def step(*arguments, **options):
            nonlocal steps_left
            steps_left -= 1
            if steps_left == 0:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return step

    monkeypatch.setattr(aside, "write_atomically", failing(aside.write_atomically))
    monkeypatch.setattr(Path, "rename", failing(Path.rename))
    for failing_step in count(1):
        steps_left = failing_step
        try:
            restore(game, backup)
            break
        except OSError:
            assert (on_disk(), aside.has_set_aside()) == (before, False)
    assert failing_step == 17  # seven files go and seven come, and the settings take two steps


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("content/../../out.toml", b"", "can't hold"),
        ("content//etc/out.toml", b"", "can't hold"),
        ("content/C:/out.toml", b"", "can't hold"),
        ("content/settings.toml", b"", "can't hold"),
        ("content/records.json", b"", "can't hold"),
        ("content/bot.py", b"", "can't hold"),
        ("/out.toml", b"", "can't hold"),
        ("records.json", b'{"version": 2, "be', "records.json is damaged"),
        ("choices.json", b"[]", "choices.json is damaged"),
        ("choices.json", b" " * 300_000, "limit of 256 KiB"),
        ("replays.json", b" " * 300_000, "replays.json is damaged"),
        ("replays.json", b" " * 4_200_000, "limit of 4096 KiB"),
        ("settings.toml", b"[deflection]\ncone_degrees = -5", "settings.toml is damaged"),
        ("settings.toml", b"paddle = 3", "settings.toml is damaged"),
        (MANIFEST, b'{"version": 2}', "newer version"),
        (MANIFEST, b'{"version": 1, "made": "2026-01-01", "files": []}', "not those"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_backup_is_refused_with_its_cause(name, data, fault):
    files = {"settings.toml": b"", name: data}
    manifest = {"version": 1, "made": "2026-01-01", "files": list(files)}
    Path("bad.zip").write_bytes(make_zip({MANIFEST: json.dumps(manifest).encode(), **files}))
    with pytest.raises(SettingsError, match=fault):
        open_backup(Path("bad.zip"))


def test_a_cut_or_oversized_backup_is_refused(adas, capsys):
    Path("cut.zip").write_bytes(adas.read_bytes()[:-30])
    assert main(["open", "cut.zip"]) == 2
    assert "damaged" in capsys.readouterr().err
    with zipfile.ZipFile(adas, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("replays/big.pongreplay", bytes(64 * 2**20))
    assert main(["open", str(adas)]) == 2
    assert "64 MiB" in capsys.readouterr().err


def test_a_backup_holds_no_code_and_replaces_no_file():
    write(config_folder() / "bot.py", "")
    write_zip(config_folder() / "alps.zip", {"flat.toml": PADDLE, "bot.py": ""})
    assert main(["backup", "all.zip"]) == 0
    files = unzipped(Path("all.zip").read_bytes())
    assert sorted(files) == ["content/alps.zip", MANIFEST, "settings.toml"]
    assert list(unzipped(files["content/alps.zip"])) == ["flat.toml"]
    assert main(["backup", "all.zip"]) != 0


def test_what_is_deleted_comes_back_in_turn_until_it_is_cleared():
    game = player("bo", rally=40, cone=80)
    before = on_disk()
    paths = [config_folder() / "bo_pack.zip", config_folder() / "bo_folder", *Library().files()]
    for path in paths:
        delete(game, path)
    assert (list(installed().packs), Library().files()) == (["own"], [])
    for _ in paths:
        put_back(game)
    assert on_disk() == before

    delete(game, config_folder() / "paddles/bo.toml")
    assert SettingsStore().current.paddle.left == "standard"  # so the game still starts
    assert aside.bytes_set_aside() == len(PADDLE)
    aside.clear_set_aside()
    assert not aside.has_set_aside()


@pytest.mark.parametrize(("chosen_since", "paddle"), [("standard", "bo"), ("hammer", "hammer")])
def test_a_paddle_that_is_put_back_is_chosen_again_unless_another_is(chosen_since, paddle):
    game = player("bo", rally=40, cone=80)
    delete(game, config_folder() / "paddles/bo.toml")
    delete(game, *Library().files())
    game.store.change({"deflection.cone_degrees": 70, "paddle.left": chosen_since})
    next_day = Context(SettingsStore())
    put_back(next_day)  # the replay
    assert next_day.settings.paddle.left == chosen_since
    put_back(next_day)
    saved = SettingsStore().current
    assert (saved.paddle.left, saved.deflection.cone_degrees) == (paddle, 70)
    assert next_day.choices.file.value.deleted_choices == {}


def test_a_pack_stays_deleted_though_the_folder_was_being_listed():
    game = player("bo", rally=40, cone=80)
    for _ in range(2):  # a step for each pack
        game.listing.look_again()
        game.listing.read_on(seconds=-1)
    delete(game, config_folder() / "bo_pack.zip")
    game.listing.read_on(seconds=float("inf"))
    assert sorted(installed().packs) == ["bo_folder", "own"]


def choose(game, start_of_label):
    rows = game.shell.screen.layout.controls
    next(row for row in rows if row.label.startswith(start_of_label)).activate()
    game.frame()


def test_a_dropped_backup_asks_first_and_the_screens_manage_its_files(adas):
    game = Windowless()
    game.shell.drop(adas)
    game.frame()
    assert "Replays: 1" in game.texts
    game.press("enter")  # the harmless answer
    assert game.app.records.best == {}
    game.shell.drop(adas)
    game.frame()
    choose(game, "Yes, restore it")
    assert (game.app.records.best, game.app.settings.paddle.left) == ({"longest_rally": 31}, "ada")

    game.app.screens[0].open_replays()
    game.press("delete")
    assert Library().files() == []
    game.press("z")
    assert len(Library().files()) == 1

    game.app.screens[0].open_files()
    choose(game, "Delete ada_pack")
    assert "ada_pack" not in installed().packs
    choose(game, "Put back ada_pack.zip")
    choose(game, "Save a backup")
    (saved,) = (data_folder() / "backups").iterdir()
    assert open_backup(saved).files == open_backup(adas).files


def test_a_slow_look_at_the_folder_does_not_bring_back_a_pack_that_was_deleted_meanwhile():
    pack = write_zip(config_folder() / "alps.zip", small_pack("Alps"))
    look = installed().scan_in_steps()
    next(look)  # it has now seen the pack
    delete(Context(SettingsStore()), pack)
    list(look)
    assert "alps" not in installed().packs
