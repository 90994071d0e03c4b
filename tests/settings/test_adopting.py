"""Settings files in a browser."""

import pytest

from pong import Settings
from pong.settings.adopting import describe_changes, is_settings_file, open_mended_store
from pong.settings.reading import user_file
from tests.content.files import write

TUNED = '[deflection]\ncone_degrees = 60\n[paddle]\nleft = "gone"\nright = "fan"\n'


def test_only_the_choice_that_is_missing_is_reset_and_it_is_told_once():
    write(user_file(), TUNED)
    store, news = open_mended_store()
    paddle = store.current.paddle
    assert (paddle.left, paddle.right) == ("standard", "fan")
    assert store.current.deflection.cone_degrees == 60
    assert '"gone" is missing' in news
    assert open_mended_store()[1] == ""


def test_a_file_with_another_fault_is_set_aside_whole():
    write(user_file(), TUNED + "[")
    store, news = open_mended_store()
    assert store.current == Settings()
    assert "settings.damaged.toml" in news
    assert user_file().with_name("settings.damaged.toml").read_text() == TUNED + "["


@pytest.mark.parametrize(
    ("name", "text", "is_settings"),
    [
        ("my_arena.toml", "", False),
        ("my_arena.toml", "[", False),
        ("spoon.toml", 'title = "Spoon"\n[paddle]\nlength = 77', False),
        ("settings.toml", 'kind = "paddle"', False),
        ("settings (1).toml", "", True),
        ("tuned.toml", TUNED, True),
    ],
)
def test_settings_are_told_from_content(name, text, is_settings):
    assert is_settings_file(write(name, text)) == is_settings


def test_a_change_is_described_from_old_to_new():
    before = Settings().replace({"match.points_to_win": 9})
    assert describe_changes(before, {"match.points_to_win": 3}) == ["Points to win: 9 → 3"]
