"""What is earned or chosen is in the files at that moment, and no older copy replaces it."""

import errno
import json
from random import Random

import pytest

from pong import Vec2
from pong.play.casual import TakeOver
from pong.play.game import LocalGame
from pong.play.record_rows import sections
from pong.play.side_games import Drawing
from pong.play.survival import SURVIVAL, Survival
from pong.play.tour import TourGame, TourProgress
from pong.replay.file import load_header
from pong.replay.library import Library
from pong.replay.rerun import Rerun
from pong.storage.files import data_folder, locked
from tests.play import saving
from tests.play.saving import start_the_game, win


@pytest.fixture
def context():
    return start_the_game()


def next_game(context):
    return LocalGame(context, context.choices.next_series(context.settings))


def go_one_up(context, opponent="friend"):
    context.choices.choose_opponent(opponent)
    context.choices.choose_best_of(3)
    win(next_game(context))


def test_a_choice_in_a_second_window_leaves_the_series_and_the_names(context):
    second = start_the_game()
    context.choices.choose_name("left", "Ada")
    go_one_up(context)
    second.choices.choose_opponent("hard")
    series = start_the_game().choices.unfinished_series()
    assert (series.names, series.wins) == (("Ada", "Player 2"), (1, 0))


def test_a_paddle_changed_at_one_nil_is_used_in_the_second_game(context):
    go_one_up(context)
    context.choices.choose_rule("paddle.left", "hammer", context.settings)
    context.choices.choose_preset("classic")
    game = next_game(start_the_game())
    assert (game.series.wins, game.match.rules.setup.left.name) == ((1, 0), "hammer")
    assert game.series.changes == context.choices.changes(context.settings)


def test_a_series_outlasts_another_and_ends_early_only_when_it_is_given_up(context):
    go_one_up(context)
    go_one_up(context, "easy")
    context.choices.give_up_series()
    assert next_game(context).series.wins == (0, 0)
    context.choices.choose_series(context.choices.unfinished_series())
    series = next_game(context).series
    assert (series.between_friends, series.wins) == (True, (1, 0))


def test_a_rival_has_its_own_paddle_unless_one_was_chosen_for_it(context):
    def right_paddle_of(opponent):
        context.choices.choose_opponent(opponent)
        return next_game(context).match.rules.setup.right.name

    own = right_paddle_of("tortoise")
    for opponent, paddle in (("friend", "hammer"), ("crab", "wall")):
        context.choices.choose_opponent(opponent)
        context.choices.choose_rule("paddle.right", paddle, context.settings)
    paddles = [right_paddle_of(name) for name in ("tortoise", "friend", "crab")]
    assert paddles == [own, "hammer", "wall"]


def test_a_level_does_not_take_the_paddle_of_a_friend_nor_give_it_one(context):
    def right_paddle_of(opponent):
        context.choices.choose_opponent(opponent)
        return next_game(context).match.rules.setup.right.name

    for opponent, paddle in (("friend", "hammer"), ("easy", "wall")):
        context.choices.choose_opponent(opponent)
        context.choices.choose_rule("paddle.right", paddle, context.settings)
    paddles = [right_paddle_of(name) for name in ("hard", "friend", "easy")]
    assert paddles == ["standard", "hammer", "wall"]


def test_a_room_that_is_tried_again_at_once_keeps_its_medal_and_is_no_failure(context):
    room = saving.open_room(context)
    saving.clear_room(room)
    room.restart()
    assert start_the_game().records.medal(room.challenge.full_name) == "gold"
    assert room.failures == 0


def test_failures_add_up_over_visits_until_gold_is_won():
    for _ in range(2):
        room = saving.open_room(start_the_game())
        for _ in range(2):
            saving.play_until(room, lambda room=room: room.mode.was_tried)
            room.restart()
    assert (room.failures, room.hint) == (4, "Level.")
    saving.clear_room(room)
    assert room.failures == 0


def test_a_run_of_survival_has_one_entry_which_rises(context):
    survival = Survival(context, seed=1)
    for _ in range(3):
        saving.hit_a_target(survival)
        survival.checkpoint()
        assert start_the_game().records.top_scores(SURVIVAL) == [(survival.mode.score, "")]


def test_a_take_over_is_saved_at_each_point(context):
    game = next_game(context)
    saving.play_until(game, lambda: game.match.balls)
    take_over = TakeOver(context, Rerun(game.recording.recorder.replay()), "left", "expert")
    saving.play_until(take_over, lambda: any(take_over.match.score), paddle_y=lambda: 0)
    assert [load_header(path).ticks for path in Library().files()] == [take_over.match.tick]


def test_an_ending_is_due_until_it_has_been_shown(context):
    progress = TourProgress(context)
    win(TourGame(progress, 0, len(progress.stages) - 1))
    after_reload = TourProgress(start_the_game())
    assert after_reload.record.ending_due == 0
    after_reload.note_ending_shown()
    assert TourProgress(start_the_game()).record.ending_due is None


@pytest.mark.parametrize("order", [1, -1], ids=["bronze first", "gold first"])
def test_the_tour_keeps_an_unaided_bronze_beside_a_helped_gold(context, order):
    for helped in (False, True)[::order]:
        game = TourGame(TourProgress(context), 0, 0)
        if helped:
            game.badges.add("landing spot shown")
        win(game, loser_has=0 if helped else game.stage.stop.points - 1)
    rows = next(iter(sections(start_the_game().records).values()))
    assert [(row.value, row.badge) for row in rows] == [
        ("bronze (Tour); won 1, lost 0, best win by 1", ""),
        ("gold (Tour)", "help"),
        ("won 1, lost 0, best win by 5", "landing spot shown"),
    ]


def test_undo_brings_a_drawing_back_after_a_new_start_and_so_does_a_reload(context):
    drawing = Drawing(context)
    drawing.game.new_course(Random(1))
    drawing.game.draw([Vec2(100, 300), Vec2(200, 350)])
    drawn = drawing.game.course
    drawing.game.start_again()
    assert drawing.game.course != drawn
    drawing.game.undo()
    drawing.checkpoint()
    assert Drawing(start_the_game()).game.course == drawn


def full(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_replays_that_were_not_saved_are_saved_once_there_is_room(context, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        for loser_has in (1, 2):
            win(next_game(context), loser_has=loser_has)
            context.refresh()
    assert (Library().files(), capsys.readouterr().err.count("replay was not saved")) == ([], 2)
    context.refresh()
    context.refresh()
    assert sorted(load_header(path).score[1] for path in Library().files()) == [1, 2]


def test_a_save_that_failed_is_made_once_there_is_room(context, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        context.records.change(lambda book: book.add_result("easy", won=True))
        context.choices.choose_name("left", "Ada")
        context.refresh()
    assert capsys.readouterr().err.count("No space left") == 2  # once for each file
    context.refresh()
    context.refresh()
    again = start_the_game()
    assert (again.records.shelf.opponents["easy"].wins, again.choices.names) == (1, ("Ada", ""))


def test_a_look_at_the_files_needs_no_lock_and_says_whether_they_have_changed(context):
    start_the_game().records.submit("longest_rally", 9)
    with locked(context.records.file.path):
        assert [context.refresh(), context.refresh()] == [True, False]
    assert context.records.best == {"longest_rally": 9}


def test_keys_from_a_later_release_outlast_a_choice(context):
    path = data_folder() / "choices.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('{"later": [1]}')
    context.choices.choose_best_of(3)
    assert json.loads(path.read_text())["later"] == [1]
