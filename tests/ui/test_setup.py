"""The screen before a match, typing a name, the records and the help."""

from types import SimpleNamespace

import pytest

from pong.cli import main
from pong.play.choices import Choices
from pong.storage.files import config_folder
from pong.storage.packs import own_folder
from tests.ui.scenes.setup import PACK, add_content, add_records

RIVALS = ["Tortoise", "Crab", "Piston", "Magpie", "Bat", "Heron", "Mantis", "Oracle"]
LEVELS = ["Easy", "Normal", "Hard", "Expert", "Champion"]


def text_of(game):
    return " ".join(game.words())


def paddles_played(game):
    return [paddle.name for paddle in game.screen.activity.match.rules.setup.paddles]


def test_every_opponent_is_in_sight_on_a_small_phone(game):
    game.resize(667, 375)
    game.app.change({"larger_text": True}, passing=True)
    game.tap("Play the computer")
    assert {*RIVALS, *LEVELS} <= set(game.words())


def test_a_second_tap_on_a_picture_starts_nothing(game):
    game.tap("Play the computer")
    for label in ("Hard", "Hard", "Your paddle", "Needle"):
        game.tap(label)
    assert game.showing == "Setup"
    game.tap("Start")
    assert game.screen.activity.series.players == ("human", "hard")
    assert paddles_played(game) == ["needle", "standard"]


def test_the_arrows_only_browse_and_enter_picks_and_then_starts(game):
    game.select("Play the computer")
    game.choose("Heron")
    assert game.words().count("Heron") == 2  # its tile, and the large view
    assert game.app.choices.opponent == "tortoise"
    game.press("ENTER")
    assert (game.showing, game.app.choices.opponent) == ("Setup", "heron")
    assert "start" in game.words()
    game.press("ENTER")
    assert game.screen.activity.series.players == ("human", "heron")


def test_a_rival_is_remembered_and_keeps_its_paddle_after_a_match_for_two(game):
    game.app.choices.choose_opponent("crab")
    game.select("Two players")
    game.click("Right paddle")
    game.click("Needle")
    game.restart()
    game.select("Play the computer")
    game.press("ENTER")
    assert game.screen.activity.series.players == ("human", "crab")
    assert paddles_played(game) == ["standard", "fan"]


def test_two_players_stay_two_when_the_file_of_choices_is_damaged(game):
    game.select("Two players")
    game.app.choices.file.path.write_text("{")
    game.app.refresh()
    assert game.screen.title == "Two players"
    game.click("Start")
    assert game.showing == "Ready"


@pytest.mark.parametrize(
    ("title", "chosen_elsewhere", "opponent"),
    [("Two players", "crab", "friend"), ("Play the computer", "friend", "tortoise")],
)
def test_another_copy_cannot_change_how_many_play_here(game, title, chosen_elsewhere, opponent):
    game.select(title)
    Choices().choose_opponent(chosen_elsewhere)
    game.app.refresh()
    assert (game.screen.title, game.app.choices.opponent) == (title, opponent)


def test_a_series_is_offered_only_to_those_who_play_it(game):
    choices = game.app.choices
    choices.choose_best_of(3)
    choices.count_game(choices.next_series(game.app.settings), "left")
    game.title.open_match_for_two()
    assert game.screen.focus.label == "Start"
    game.title.open_match_for_one()
    assert game.screen.focus.label == "Go on with the series"
    game.select("Start a new one")
    assert game.screen.activity.series.wins == (0, 0)


def test_a_file_that_is_added_meanwhile_is_listed_under_its_pack(game):
    game.select("Play the computer")
    game.click("Arena")
    folder = config_folder() / "hills"
    folder.mkdir(parents=True)
    (folder / "dale.toml").write_text('kind = "arena"\ntitle = "Dale"\n')
    game.wait(1)
    game.select("Dale")
    assert "hills" in game.words()
    game.press("ENTER")
    assert game.screen.activity.match.rules.setup.arena.full_name == "hills/dale"


def test_the_mouse_alone_types_capitals_and_small_letters(game):
    game.click("Two players")
    for label in ("Right player", "B", "Small letters", "o", "x", "Rub out", "Done"):
        game.click(label)
    assert game.app.choices.shown_names == ("Player 1", "Bo")


def test_a_browser_is_asked_for_a_name(game):
    game.tap("Two players")
    game.app.browser = SimpleNamespace(ask_text=lambda title, text, limit, put: put("李明\x1b"))
    game.tap("Left player")
    assert (game.showing, game.app.choices.names[0]) == ("Setup", "李明")


def test_each_rival_has_one_row_of_the_records(game):
    add_records(game.app.records)
    game.title.open_records()
    assert [word for word in game.words() if "crab" in word.lower()] == ["Crab"]
    assert "Won 2, lost 0, best win by 4" in game.words()
    assert "Won 1, lost 0 [handicap, slowed game]" in text_of(game)


def test_the_terminal_has_all_of_a_rivals_results_under_one_name(game, capsys):
    add_content(game)
    add_records(game.app.records)
    assert main(["records"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[1:9] == [
        "Tortoise gold (Tour); won 1, lost 0, best win by 4",
        "Crab silver (Tour); bronze (Tour, lap 2); won 2, lost 0, best win by 4",
        "gold (Tour, lap 2) [help]",
        "won 1, lost 0 [handicap, slowed game]",
        "Piston won 0, lost 1",
        "Hard won 1, lost 0, best win by 4",
        f"{'W' * 24} ({PACK}) won 1, lost 0, best win by 4",
        "my_bot won 1, lost 0, best win by 4",
    ]


@pytest.mark.parametrize("device", ["keys", "pad", "touch"])
def test_the_help_has_the_controls_of_the_device_in_use(game, device):
    words = {"keys": "W / S", "pad": "D-pad", "touch": "thumb"}
    game.title.open_help()
    game.app.devices.last_used = device
    assert [each for each in words if words[each] in text_of(game)] == [device]


def test_many_paddles_of_your_own_come_eight_to_a_page_which_opens_on_the_chosen_one(game):
    own_folder("paddle").mkdir(parents=True)
    for number in range(14, 23):
        (own_folder("paddle") / f"bat{number}.toml").write_text('kind = "paddle"')
    game.wait(2, fps=10)
    game.title.open_match_for_one()
    game.click("Your paddle")

    def own_tiles():
        return [each.label for each in game.screen.layout.controls if each.label.startswith("bat")]

    assert len(own_tiles()) == 8
    game.choose("Yours")
    game.press("RIGHT")
    assert own_tiles() == ["bat22"]
    game.click("bat22")
    assert own_tiles() == ["bat22"]
    assert game.control("bat22").selected
