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
    store.change({CONE: 120})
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
    assert store.has_unsaved_edits
    assert store.save() == file.absolute()
    assert file.read_bytes().decode() == dress(
        MINE.replace("100", "120") + "\n[sound]\nmuted = true\n"
    )
    assert not store.has_unsaved_edits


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
    store.save()
    assert load_settings(file) == store.current


def test_with_no_file_saving_goes_to_the_config_folder(home):
    store = SettingsStore()
    store.change({CONE: 120})
    assert store.save() == home / "config/pong/settings.toml"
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
def test_a_failed_save_leaves_the_file_whole_and_says_why(file, store, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SettingsError, match=os.strerror(code)):
        store.save()
    assert (file.read_text(), list(Path().iterdir())) == (MINE, [file])
    assert store.has_unsaved_edits


def test_a_kill_in_mid_save_leaves_the_file_whole(file):
    script = (
        "import os; from pong.settings.store import SettingsStore;"
        "os.fsync = lambda _: os._exit(9);"
        "store = SettingsStore(); store.change({'ball.radius': 5}); store.save()"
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
    with pytest.raises(SettingsError, match="Not saved"):
        store.save()
    assert (store.current, file.read_text()) == (good, "[ball]\nradius = 999")
    file.write_text(MINE)
    settle(store)
    assert store.error is None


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


def test_a_preset_reaches_the_file_only_when_saved(file):
    store = SettingsStore(preset="narrow")
    assert (store.current.deflection.cone_degrees, store.has_unsaved_edits) == (20, False)
    store.use_preset("classic")
    assert store.unsaved == {"deflection.model": "segments", "power_ups.enabled": False}
    assert file.read_text() == MINE
    store.save()
    assert load_settings().deflection.model == "segments"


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
    store.save()
    assert file.read_text() == text.format("radius = 5\n", "multiball")


def test_overrides_lie_over_the_preset_and_outlast_a_reload(file):
    store = SettingsStore(None, "wild", {"Deflection.Cone_Degrees": "60"})
    file.write_text(MINE.replace("= 8", "= 12"))
    assert settle(store) == {"ball.radius": 12}
    deflection = store.current.deflection
    assert (deflection.cone_degrees, deflection.base_speed) == (60, 400)
    assert not store.has_unsaved_edits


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
    with pytest.raises(SettingsError, match=r"Not saved.*limit of 64 KiB"):
        store.save()
    assert (file.read_text(), store.has_unsaved_edits) == (full, True)


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/fd")
def test_settings_from_a_pipe_stay_in_force():
    reader, writer = os.pipe()
    os.write(writer, b"deflection.cone_degrees = 20")
    os.close(writer)
    store = SettingsStore(Path(f"/dev/fd/{reader}"))
    assert (settle(store), store.current.deflection.cone_degrees) == ({}, 20)
    store.change({CONE: 30})
    with pytest.raises(SettingsError, match="not an ordinary file"):
        store.save()
    os.close(reader)


def test_two_games_that_save_at_one_instant_keep_both_changes(file):
    together = Barrier(2)

    def save(key, value):
        store = SettingsStore()
        store.change({key: value})
        together.wait(30)
        store.save()

    with ThreadPoolExecutor(2) as pool:
        for value in range(20, 30):
            list(pool.map(save, [CONE, "sound.volume"], [value, value]))
            saved = load_settings()
            assert (saved.deflection.cone_degrees, saved.sound.volume) == (value, value)
    assert list(Path().iterdir()) == [file]
