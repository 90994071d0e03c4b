"""Files as releases wrote them. They must open, whole, for ever: never edit the fixtures."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from pong import Settings, load_settings
from pong.play.choices import Choices
from pong.play.record_rows import sections
from pong.replay.library import Library
from pong.storage.files import data_folder
from pong.storage.records import Records
from tests.play.test_rooms import ROOMS

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["settings-1.0.toml", "settings-1.0-tuned.toml"])
def test_every_value_of_a_settings_file_is_kept(name):
    loaded = load_settings(HERE / name).model_dump(mode="json")
    for section, table in tomllib.loads((HERE / name).read_text(encoding="utf-8")).items():
        assert {key: loaded[section][key] for key in table} == table


def test_every_record_is_kept():
    stored = json.loads((HERE / "records-1.json").read_text())["best"]
    assert len(stored) == 7
    assert Records(Path(shutil.copy(HERE / "records-1.json", "records.json"))).best == stored


def test_every_room_keeps_its_name_and_its_medal():
    path = Path(shutil.copy(HERE / "records-2a946d6-rooms.json", "records.json"))
    stored = json.loads(path.read_text())["medals"]
    records = Records(path)
    assert len(stored) == 24
    assert {room.full_name: records.medal(room.full_name) for room in ROOMS.values()} == stored


@pytest.fixture
def data():
    """The data folder of commit 25c905d."""
    return shutil.copytree(HERE / "data-25c905d", data_folder())


def holds(new, old):
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return new == old


def test_records_of_version_2_are_shown_and_outlast_a_new_result(data):
    old = json.loads((data / "records.json").read_text())
    Records().change_tour("tour", lambda record: setattr(record, "lesson_done", True))
    assert holds(json.loads((data / "records.json").read_text()), old)
    rallies = [row for row in sections(Records())["Bests"] if "rally" in row.label]
    assert [(row.value, row.badge) for row in rallies] == [
        ("21 hits", ""),
        ("40 hits", "handicap, slowed game"),
    ]
    assert Records().head_to_head(("Player 1", "Player 2")) == (1, 1)


def test_choices_and_stars_are_kept(data):
    old = json.loads((data / "choices.json").read_text())
    choices = Choices(warn=pytest.fail)
    choices.choose_best_of(5)
    assert holds(json.loads((data / "choices.json").read_text()), old)
    series = choices.next_series(Settings())
    assert (series.names, series.best_of) == (("Left", "Right"), 5)
    assert series.changes["match.arena"] == "gates"
    (starred,) = json.loads((data / "replays.json").read_text())["starred"]
    assert Library().starred() == {starred}


def test_a_level_keeps_the_paddle_that_was_chosen_for_it():
    old = {"opponent": "hard", "rules": {"paddle.right": ["hammer", "standard"]}}
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "choices.json").write_text(json.dumps(old))
    Choices(warn=pytest.fail).choose_best_of(5)
    assert Choices(warn=pytest.fail).changes(Settings()) == {"paddle.right": "hammer"}


def test_the_windows_size_is_kept(data):
    placement = pytest.importorskip("pong.ui.host.placement").placement_file(pytest.fail).value
    assert (placement.width, placement.height, placement.full_screen) == (1000, 600, True)
