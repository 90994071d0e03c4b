import pytest

from pong.ui.host import fonts


@pytest.mark.parametrize("text", ["Ada", "Zoë × Жанна – Ελένη", "←"])
def test_the_games_own_font_serves_where_it_can(text):
    assert "Liberation" in fonts.font_for(text, "bold", 20).path


def test_a_name_in_another_script_takes_a_font_that_has_it(monkeypatch):
    other = str(fonts.arcade.resources.resolve(":system:fonts/ttf/Kenney/Kenney_Mini.ttf"))
    monkeypatch.setattr(fonts, "_installed", lambda: [other])
    assert "Liberation" in fonts.font_for("李", "bold", 20).path  # neither has it
    monkeypatch.setattr(fonts, "_picture_of", lambda path, letter: letter if path == other else "")
    assert fonts.font_for("李", "bold", 20).path == other
