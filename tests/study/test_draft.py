from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import Settings, load_paddle, load_settings
from pong.play.activity import Context
from pong.play.casual import Rally
from pong.players.player import Still
from pong.settings.faults import SettingsError
from pong.settings.presets import PRESETS
from pong.settings.store import SettingsStore
from pong.storage.files import config_folder
from pong.study.draft import Draft
from tests.content.files import install, write, write_zip

CONE = "deflection.cone_degrees"
SPOON = """\
# My best paddle.
kind = "paddle"
Title = "Spoon"
outline = [0.4, 0.9]

[deflection]
cone_degrees = 70  # narrow
"""


def cone(draft):
    return draft.settings.deflection.cone_degrees


def change(draft, changes):
    draft.change(changes)
    draft.end_undo_group()


def opened(name):
    store = SettingsStore(overrides={"paddle.left": name})
    draft = Draft(store)
    draft.open_chosen()
    return store, draft


def pair(draft):
    """Return the settings of tuning A and of tuning B."""
    other = draft.other or draft.settings
    if draft.letter == "A":
        return draft.settings, other
    return other, draft.settings


@given(st.lists(st.sampled_from(["flip", None, *PRESETS]) | st.integers(0, 178), max_size=10))
def test_undo_leads_back_to_the_start_and_redo_to_the_end_and_the_store_is_untouched(actions):
    store = SettingsStore()
    draft = Draft(store)
    for action in actions:
        if action == "flip":
            draft.flip()
        elif isinstance(action, int):
            change(draft, {CONE: action})
        else:
            draft.use_preset(action)
            draft.end_undo_group()
    last = pair(draft)
    assert store.current == Settings()
    while draft.undo():
        pass
    assert (draft.settings, draft.has_changes) == (Settings(), False)
    while draft.redo():
        pass
    assert pair(draft) == last


def test_a_new_change_ends_what_could_be_redone():
    _, draft = opened("standard")
    change(draft, {CONE: 20})
    draft.undo()
    change(draft, {"deflection.max_scale": 5})
    assert not draft.redo()


def test_both_tunings_follow_the_settings_but_a_presets_paddle_stays_with_its_own():
    store, draft = opened("standard")
    draft.flip()
    draft.use_preset("gentle")
    store.change({"match.arena": "gates"})
    first, second = pair(draft)
    assert (first.paddle.length, second.paddle.length) == (120, 180)
    assert (first.match.arena, second.match.arena) == ("gates", "gates")


def test_a_value_that_is_put_back_is_no_change_and_discard_can_be_undone():
    _, draft = opened("standard")
    change(draft, {CONE: 20})
    draft.discard()
    assert (cone(draft), draft.has_changes) == (110, False)
    draft.undo()
    assert (cone(draft), draft.has_changes) == (20, True)
    change(draft, {CONE: 110})
    assert not draft.has_changes


def test_keeping_saves_only_the_changes_and_leaves_the_other_tuning_as_it_was():
    store = SettingsStore(overrides={"ball.radius": 5})
    draft = Draft(store)
    draft.flip()
    change(draft, {CONE: 20})
    draft.keep()
    assert load_settings() == Settings().replace({CONE: 20})
    assert (draft.has_changes, draft.other.deflection.cone_degrees) == (False, 110)
    draft.undo()
    assert (cone(draft), draft.has_changes) == (110, True)


def test_keeping_does_not_claim_to_have_saved_over_a_broken_settings_file():
    write("settings.toml", "")
    store, draft = opened("standard")
    change(draft, {CONE: 20})
    write("settings.toml", "[broken")
    assert draft.keep().startswith("Not saved")
    assert store.current.deflection.cone_degrees == 20


@pytest.mark.parametrize("put", [write, install])
def test_a_paddle_is_saved_back_with_its_comments_and_other_keys(put):
    path = put("spoon.toml", SPOON)
    store, draft = opened(str(path))
    change(draft, {CONE: 80})
    path.write_text(SPOON + "motion_degrees = 5\n")  # an editor saves in the meantime
    draft.keep()
    assert path.read_text() == SPOON.replace("70", "80") + "motion_degrees = 5\n"
    assert (cone(draft), draft.has_changes) == (80, False)
    assert (store.current.deflection, load_settings()) == (Settings().deflection, Settings())


def test_a_least_scale_above_the_default_greatest_is_saved_as_a_good_file():
    write("settings.toml", "deflection.max_scale = 8")
    path = write("spoon.toml", SPOON)
    _, draft = opened("spoon.toml")
    change(draft, {"deflection.min_scale": 5})
    draft.keep()
    assert load_paddle(path).deflection.min_scale == 5


def test_a_file_that_has_been_broken_since_is_not_overwritten():
    path = write("spoon.toml", SPOON)
    _, draft = opened("spoon.toml")
    change(draft, {CONE: 80})
    path.write_text("kind = ")
    with pytest.raises(SettingsError, match=r"spoon\.toml"):
        draft.keep()
    assert (path.read_text(), draft.changes) == ("kind = ", {CONE: 80})


def test_one_of_ours_is_kept_as_a_copy_that_replaces_no_earlier_one():
    for degrees in (30, 40):
        _, draft = opened("fan")
        change(draft, {CONE: degrees})
        assert "a copy of your own" in draft.keep()
    change(draft, {CONE: 50})
    draft.keep()  # the copy is now the one that is open
    names = ("fan", "my_fan", "my_fan_2")
    assert [load_paddle(name).deflection.cone_degrees for name in names] == [140, 30, 50]
    assert load_paddle("my_fan").length == load_paddle("fan").length


def test_one_in_a_zip_is_kept_as_a_copy():
    archive = write_zip(config_folder() / "alps.zip", {"spoon.toml": SPOON})
    before = archive.read_bytes()
    _, draft = opened("alps/spoon")
    change(draft, {CONE: 80})
    assert "is in a zip" in draft.keep()
    assert draft.own_path.read_text() == SPOON.replace("70", "80").replace("Spoon", "My Spoon")
    assert archive.read_bytes() == before


def test_a_paddle_takes_nothing_that_both_sides_share():
    _, draft = opened("fan")
    with pytest.raises(SettingsError, match="no part of a paddle"):
        draft.change({"deflection.base_speed": 300})
    draft.use_preset("classic")  # which also turns power-ups off
    assert draft.changes == {"deflection.model": "segments"}


def test_saving_as_a_paddle_opens_it_and_says_what_it_could_not_hold():
    store, draft = opened("standard")
    change(draft, {CONE: 20, "deflection.base_speed": 300})
    assert "deflection.base_speed" in draft.save_as("Pin")
    assert (Path(draft.name).name, cone(draft), draft.has_changes) == ("pin.toml", 20, False)
    assert store.current == Settings()


def test_the_rally_plays_the_opened_paddle_and_follows_its_changes():
    store, draft = opened("fan")
    rally = Rally(Context(store), draft, Still(), "easy")
    match = rally.match
    assert (match.paddles[0].deflection.cone_degrees, match.paddles[0].length) == (140, 133)
    change(draft, {CONE: 20})
    rally.follow_settings()
    rally.tick()
    assert match.paddles[0].deflection.cone_degrees == 20
