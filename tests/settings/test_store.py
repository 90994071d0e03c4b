import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from pong import Settings, load_settings
from pong.settings.faults import SettingsError
from pong.settings.store import SettingsStore

MINE = """# mine
[Deflection]
MAX_SCALE = "2.5"  # gentle
Cone_Degrees = 100  # wide

[ball]
radius = 8
"""
CONE = "deflection.cone_degrees"


@pytest.fixture
def file():
    Path("settings.toml").write_bytes(MINE.encode())
    return Path("settings.toml")


@pytest.fixture
def store(file):
    store = SettingsStore()
    store.change({CONE: 120}, later=True)  # as in the middle of a drag
    return store


def settle(store):
    return store.poll() | store.poll()


@pytest.mark.parametrize(
    "dress",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
    ],
    ids=["plain", "notepad", "CR"],
)
def test_saving_changes_only_what_changed(file, dress):
    file.write_bytes(dress(MINE).encode())
    store = SettingsStore()
    store.change({CONE: 120, "sound.muted": True})
    assert file.read_bytes().decode() == dress(
        MINE.replace("100", "120") + "\n[sound]\nmuted = true\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "deflection.max_scale = 2\nball.radius = 5",
        "deflection = {max_scale = 2}",
        "[deflection]\nmax_scale = 2",
        "[deflection]",
    ],
)
def test_saving_copes_with_any_layout(file, text):
    file.write_text(text)
    store = SettingsStore()
    store.change({CONE: 120, "power_ups.kinds": ("multiball",), "controls.step": "\\"})
    assert load_settings(file) == store.current


def test_with_no_file_saving_goes_to_the_config_folder(home):
    store = SettingsStore()
    store.change({CONE: 120})
    assert store.path == home / "config/pong/settings.toml"
    assert store.path.read_text() == "[deflection]\ncone_degrees = 120\n"


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")
def test_saving_follows_a_symlink_and_keeps_permissions(file, store):
    real = file.rename("real.toml")
    real.chmod(0o640)
    file.symlink_to(real)
    store.save()
    assert file.is_symlink()
    assert (real.stat().st_mode & 0o777, "120" in real.read_text()) == (0o640, True)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_is_told_once_and_is_made_up_for(file, store, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        store.save()
        assert os.strerror(code) in store.take_problem()
        store.change({"ball.radius": 5})
        settle(store)
    assert (file.read_text(), list(Path().iterdir())) == (MINE, [file])
    assert (store.take_problem(), store.current.deflection.cone_degrees) == ("", 120)
    settle(store)
    assert file.read_text() == MINE.replace("100", "120").replace("= 8", "= 5")


def test_a_kill_in_mid_save_leaves_the_file_whole(file):
    script = (
        "import os; from pong.settings.store import SettingsStore;"
        "os.fsync = lambda _: os._exit(9);"
        "store = SettingsStore(); store.change({'ball.radius': 5})"
    )
    assert subprocess.call([sys.executable, "-c", script]) == 9
    assert file.read_text() == MINE


def test_an_edit_made_meanwhile_is_not_lost(file, store):
    file.write_text(MINE.replace("= 8", "= 12  # bigger"))
    store.save()
    assert file.read_text() == MINE.replace("= 8", "= 12  # bigger").replace("100", "120")


def test_a_reload_keeps_unsaved_edits_to_other_keys(file, store):
    file.write_text(MINE.replace("= 8", "= 12"))
    assert settle(store) == {"ball.radius": 12}
    assert store.unsaved == {CONE: 120}


def test_the_file_has_the_last_word_over_an_edit_that_it_contradicts(file, store):
    store.change({"deflection.min_scale": 2})
    file.write_text(MINE.replace("2.5", "1.5").replace("100", "90"))
    assert settle(store) == {CONE: 90, "deflection.min_scale": 1, "deflection.max_scale": 1.5}


def test_a_file_caught_half_written_changes_nothing(file, store):
    file.write_text("")
    assert store.poll() == {}
    file.write_text(MINE)
    assert settle(store) == {}


def test_a_broken_file_keeps_the_last_good_settings_and_is_never_overwritten(file, store):
    good = store.current
    file.write_text("[ball]\nradius = 999")
    settle(store)
    assert "ball.radius is 999" in str(store.error)
    store.save()
    assert "has a fault" in store.take_problem()
    assert (store.current, file.read_text()) == (good, "[ball]\nradius = 999")
    file.write_text(MINE)
    settle(store)
    assert (store.error, file.read_text()) == (None, MINE.replace("100", "120"))


def test_a_deleted_file_keeps_the_settings_and_a_save_brings_it_back(file, store):
    file.unlink()
    assert settle(store) == {}
    assert "missing" in str(store.error)
    store.save()
    assert file.read_text() == MINE.replace("100", "120")


def test_a_file_that_appears_is_taken_up():
    store = SettingsStore()
    Path("settings.toml").write_text("[ball]\nradius = 5")
    assert settle(store) == {"ball.radius": 5}


def test_a_preset_and_overrides_are_never_written_but_a_later_change_is(file):
    store = SettingsStore(preset="narrow", overrides={"ball.radius": 5, "sound.volume": 1})
    store.change({"match.points_to_win": 3}, passing=True)
    store.change({"ball.radius": 6})
    assert file.read_text() == MINE.replace("= 8", "= 6")
    assert (store.current.deflection.cone_degrees, store.current.sound.volume) == (20, 1)


def test_a_change_that_fits_only_an_override_holds_back_no_other(file):
    store = SettingsStore(overrides={"deflection.max_scale": 9})
    store.change({"deflection.min_scale": 4})  # above the file's max_scale
    assert "deflection.min_scale would not fit" in store.take_problem()
    store.change({"ball.radius": 6})
    assert (file.read_text(), store.current.deflection.min_scale) == (MINE.replace("= 8", "= 6"), 4)


def test_the_later_of_two_copies_wins_even_with_the_value_that_it_already_had(file):
    first = SettingsStore()
    second = SettingsStore()
    first.change({CONE: 60, "ball.radius": 5})
    second.change({CONE: 100})
    assert file.read_text() == MINE.replace("= 8", "= 5")
    assert settle(first) == {CONE: 100}


def test_an_edit_of_the_file_beats_an_earlier_change_that_was_not_saved(file, store):
    file.write_text("broken")
    store.save()
    file.write_text(MINE.replace("100", "90"))
    settle(store)
    assert (store.current.deflection.cone_degrees, "90" in file.read_text()) == (90, True)


def test_an_invalid_change_is_refused_whole():
    store = SettingsStore()
    with pytest.raises(SettingsError, match="is above"):
        store.change({CONE: 20, "deflection.min_scale": 9})
    assert store.current == Settings()


def test_comments_stay_with_what_they_are_about(file):
    text = '[ball]\n{}\n# pickups\n[power_ups]\nkinds = [\n  "Wide_Cone", # wow\n  "{}",\n]\n'
    file.write_text(text.format("", "heavy_ball"))
    store = SettingsStore()
    store.change({"ball.radius": 5, "power_ups.kinds": ("multiball", "wide_cone")})
    assert file.read_text() == text.format("radius = 5\n", "multiball")


def test_overrides_lie_over_the_preset_and_outlast_a_reload(file):
    store = SettingsStore(None, "wild", {"Deflection.Cone_Degrees": "60"})
    file.write_text(MINE.replace("= 8", "= 12"))
    assert settle(store) == {"ball.radius": 12}
    deflection = store.current.deflection
    assert (deflection.cone_degrees, deflection.base_speed) == (60, 400)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"ball.radius": 999}, "--set: ball.radius is 999, and must be from"),
        ({"ball.radios": 9}, "did you mean radius"),
        ({"deflection.min_scale": 2.8}, "is above"),  # the file's max_scale is 2.5
    ],
)
def test_a_bad_override_is_explained_as_a_bad_file_is(file, overrides, words):
    with pytest.raises(SettingsError, match=words):
        SettingsStore(overrides=overrides)


def test_a_broken_file_is_read_once_and_again_when_it_changes(file, store, monkeypatch):
    file.write_text("[ball]\nradius = 999")
    settle(store)
    first = store.error
    settle(store)
    assert store.error is first
    file.write_text("[ball]\nradius = 998")
    settle(store)
    assert "998" in str(store.error)


def test_a_save_that_would_pass_the_limit_is_refused(file):
    full = "#" * (64 * 1024 - 1) + "\n"
    file.write_bytes(full.encode())
    store = SettingsStore()
    store.change({CONE: 120})
    assert "limit of 64 KiB" in store.take_problem()
    assert file.read_text() == full


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/fd")
def test_settings_from_a_pipe_stay_in_force():
    reader, writer = os.pipe()
    os.write(writer, b"deflection.cone_degrees = 20")
    os.close(writer)
    store = SettingsStore(Path(f"/dev/fd/{reader}"))
    assert (settle(store), store.current.deflection.cone_degrees) == ({}, 20)
    store.change({CONE: 30})
    assert "not an ordinary file" in store.take_problem()
    assert (settle(store), store.current.deflection.cone_degrees) == ({}, 30)
    os.close(reader)


def test_two_games_that_save_at_one_instant_keep_both_changes(file):
    together = Barrier(2)

    def save(key, value):
        store = SettingsStore()
        together.wait(30)
        store.change({key: value})

    with ThreadPoolExecutor(2) as pool:
        for value in range(20, 30):
            list(pool.map(save, [CONE, "sound.volume"], [value, value]))
            saved = load_settings()
            assert (saved.deflection.cone_degrees, saved.sound.volume) == (value, value)
    assert list(Path().iterdir()) == [file]
