"""Packs and links, dropped on the window or given to `pong open`."""

from pong.cli import main
from pong.content.cast import Rival
from pong.content.catalogue import catalogue, load_content
from pong.content.links import link_to
from pong.storage.files import config_folder
from tests.content.files import ROOM, small_pack, write, write_zip


def test_a_dropped_pack_is_kept_and_a_changed_one_asks_first(game):
    game.window.shell.drop(write_zip("alps.zip", small_pack("Old")))
    assert "alps is in the menus" in game.app.notices.text
    changed = write_zip("later/alps.zip", small_pack("New"))
    for answer, title in (("Cancel", "Old"), ("Replace the one I have", "New")):
        game.window.shell.drop(changed)
        game.select(answer)
        assert load_content(Rival, "alps/boss").title == title


def test_the_open_command_keeps_a_link_and_plays_it(game, monkeypatch):
    monkeypatch.setattr("pong.cli.sharing.open_window", lambda _, start: start(game.app))
    link = link_to(catalogue().at_path(write("cellar.toml", f'title = "Deep Cellar"\n{ROOM}')))
    main(["open", f"https://example.org/#{link}"])
    assert (config_folder() / "cellar.zip").exists()
    assert "deep cellar" in str(game.words()).lower()
