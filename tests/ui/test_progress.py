"""Practice, the screen before a match, the result, and what is remembered."""

import json

import pytest

from pong.cli import main
from pong.storage.records import Records
from tests.helpers import ball


def end_game(game, winner="left"):
    if game.showing == "Ready":
        game.press("ENTER")
    match = game.screen.activity.match
    match.score = (6, 0) if winner == "left" else (0, 6)
    match.serve(ball(1275, 40, 480, 0) if winner == "left" else ball(5, 40, -480, 0))
    game.see_the_result()
    assert game.showing == "Result"
    game.wait(game.screen.deaf_seconds + 0.1, fps=10)


def labels(game):
    return [row.label for row in game.screen.layout.focusable]


def test_the_last_choices_are_remembered_and_leave_the_settings_alone(game):
    game.select("Play the computer")
    game.select("Crab")
    game.choose("Arena")
    game.select("Pillars")
    game.choose("Options")
    game.select("Power-ups")
    game.choose("Longer paddle")
    game.press("RIGHT", "ENTER")
    game.restart()
    game.select("Play the computer")
    game.press("ENTER")
    rules = game.screen.activity.match.rules
    assert (game.screen.activity.series.players, rules.arena) == (("human", "crab"), "pillars")
    assert (rules.power_ups.enabled, rules.paddle_lengths[0]) == (False, 156)
    assert not game.app.store.unsaved


def test_a_later_change_of_the_settings_beats_a_remembered_choice(game):
    game.app.choices.choose_rule("match.arena", "gates", game.app.settings)
    game.app.change({"match.arena": "pinball"})
    game.select("Play the computer")
    game.press("ENTER")
    assert game.screen.activity.match.rules.arena == "pinball"


def test_a_win_offers_the_next_level_and_a_loss_does_not(game):
    game.play("human", "normal")
    end_game(game, "right")
    assert labels(game)[0] == "Rematch"
    game.press("ENTER")
    end_game(game)
    game.select("Next: hard")
    assert game.screen.activity.series.players == ("human", "hard")
    game.restart()
    tally = Records().book().opponents["normal"]
    assert (game.app.choices.opponent, tally.wins, tally.losses) == ("hard", 1, 1)


def test_a_result_is_saved_on_the_tick_that_it_happens(game):
    match = game.play("human", "easy")
    match.score = (6, 2)
    match.serve(ball(1279, 40, 480, 0))
    game.wait(1 / 60)
    assert (game.showing, Records().best) == ("LocalMatch", {"margin_easy": 5})


def test_a_rally_counts_even_if_the_player_leaves_in_the_middle_of_it(game):
    game.play("human", "easy").serve(ball(70, 360, -480, 0))
    game.wait(0.1)
    game.app.go_home()
    assert Records().best["longest_rally"] == 1


@pytest.mark.parametrize(
    ("changes", "key", "mark"),
    [
        ({}, "F3", "landing spot shown"),
        ({"accessibility__game_speed": 90}, "J", "slowed game"),
        ({"accessibility__left_paddle": 150}, "J", "handicap"),
        ({"ball__radius": 20}, "J", "changed rules"),
    ],
)
def test_a_result_with_help_is_kept_apart(game, changes, key, mark):
    game.play("human", "easy", match__arena="gates", **changes).serve(ball(640, 360, 480, 0))
    game.press(key)
    game.wait(0.1)
    game.press(key)
    end_game(game)
    records = Records()
    assert (records.book().opponents, list(records.shelf.marked)) == ({}, [mark])
    assert records.book([mark]).opponents["easy"].wins == 1


def test_two_friends_keep_their_ends_and_a_tally_and_a_record(game, capsys):
    game.select("Two players")
    for row, name in (("Left player", "Zoë [b]"), ("Right player", "李" * 30)):
        game.select(row)
        game.type(name)
        game.press("ENTER")
    game.choose("Options")
    game.choose("Games")
    game.press("RIGHT", "ENTER")
    zoe = "Zoë [b]"
    li = "李" * 14
    seen = []
    for winner in ("left", "right", "left"):
        ready_check = " ".join(game.words())
        assert all(words in ready_check for words in (zoe, li, "W / S", "↑ / ↓"))
        game.press("W", "UP")
        game.wait(0.1)
        seen.append((game.screen.activity.names, game.screen.activity.series.wins))
        end_game(game, winner)
        again = labels(game)[0]
        game.draw()
        game.press("ENTER")
    assert seen == [((zoe, li), (0, 0)), ((zoe, li), (1, 0)), ((zoe, li), (1, 1))]
    game.press("ENTER")
    assert (again, game.screen.activity.series.wins) == ("Rematch", (0, 0))
    assert main(["records"]) == 0
    assert f"{zoe} – {li}" in capsys.readouterr().out
    assert main(["records", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rivalries"] == [
        {"names": [zoe, li], "wins": [2, 1]}
    ]


def test_a_name_can_be_typed_with_a_gamepad(game):
    game.select("Two players")
    game.select("Left player")
    for direction in ("right", "left", "down"):
        game.window.shell.on_pad_direction(direction)
        game.window.shell.on_pad_button("a")
    game.window.shell.on_pad_button("start")
    assert game.app.choices.shown_names == ("BAN", "Player 2")


def test_the_result_offers_the_drill_for_its_advice(game):
    game.play("human", "easy")
    end_game(game, "right")
    game.select("Practise: First shots")
    assert game.screen.activity.challenge.name == "first_shots"


def test_a_point_is_for_the_match_only_if_the_game_would_decide_it(game):
    game.app.choices.choose_best_of(3)
    game.select("Play the computer")
    game.press("ENTER")
    seen = []
    for score in ((6, 0), (0, 6), (6, 0)):  # the left wins the first game, between these
        if len(seen) == 1:
            end_game(game, "left")
            game.press("ENTER")
        game.screen.activity.match.score = score
        game.wait(0.05)
        seen.append({text for text in game.words() if text.endswith("POINT")})
    assert seen == [{"GAME POINT"}, {"GAME POINT"}, {"MATCH POINT"}]


def test_the_computers_hits_alone_set_no_best(game):
    game.play("human", "easy").serve(ball(1210, 360, 480, 0))
    game.wait(0.1)
    end_game(game, "right")
    assert (Records().best, "1 hit" in game.words()) == ({}, True)


def test_a_long_name_is_not_cut_in_the_verdict(game):
    game.app.choices.choose_opponent("friend")
    game.app.choices.choose_name("left", "W" * 14)
    game.app.choices.choose_name("right", "")
    game.app.choices.choose_best_of(3)
    game.select("Two players")
    game.press("ENTER")
    end_game(game)
    assert "W" * 14 + " wins the game" in game.words()


def test_the_chosen_preset_is_explained(game):
    game.select("Play the computer")
    game.choose("Options")
    game.choose("Rules")
    game.press("LEFT")
    assert "Fast and flat from the middle, or slow and steep from a tip." in " ".join(game.words())


@pytest.mark.parametrize(
    ("preset", "true"),
    [("none", True), ("drive", False), ("sweet_spot", False), ("classic", False)],
)
def test_a_match_says_that_the_tips_hit_hardest_only_if_they_do(game, preset, true):
    game.app.choices.choose_opponent("easy")
    game.app.choices.choose_preset(preset)
    game.select("Play the computer")
    game.press("ENTER")
    assert ("The tips hit hardest" in " ".join(game.words())) == true
