"""Files as release 1.0 wrote them. They must open, whole, for ever: never edit the fixtures."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from pong import load_settings
from pong.storage.records import Records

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
