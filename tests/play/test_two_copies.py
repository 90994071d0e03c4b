"""Two copies of the game share one folder, and are interrupted and killed at random.

The test keeps its own account of what has been earned and chosen. The files must always hold it.
"""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from pong import Vec2
from pong.extras.dodge import Dodge
from pong.play.casual import TakeOver
from pong.play.game import LocalGame
from pong.play.series import Series
from pong.play.side_games import DodgeRecord, Drawing
from pong.play.survival import SURVIVAL, Survival
from pong.play.tour import TourGame, TourProgress
from pong.replay.file import load
from pong.replay.rerun import Rerun
from pong.settings.values import value_of
from pong.storage.files import config_folder, data_folder
from tests.play import saving

COPIES = st.sampled_from(["first", "second"])
SIDES = st.sampled_from(["left", "right"])
NAMES = st.sampled_from([("left", "Ada"), ("left", "Cy"), ("right", "Bo")])
RULES = st.sampled_from([("paddle.left", "hammer"), ("paddle.left", "wall")])
SETTINGS = st.sampled_from(["deflection.base_speed", "sound.volume"])
VALUES = {"deflection.base_speed": (500, 520), "sound.volume": (30, 60)}
SPOT_SHOWN = "landing spot shown"


class Copy:
    """One running game, with what it has open. Killing it is dropping it, with no call at all."""

    def __init__(self):
        self.context = saving.start_the_game()
        self.game = None
        self.survival = None
        self.take_over = None
        self.drawing = None

    def checkpoint(self):
        for under_way in (self.game, self.survival, self.take_over, self.drawing):
            if under_way:
                under_way.checkpoint()


def label_of(helped):
    return SPOT_SHOWN if helped else ""


class TwoCopies(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        for folder in (config_folder(), data_folder()):
            shutil.rmtree(folder, ignore_errors=True)
        self.copies = {"first": Copy(), "second": Copy()}
        self.wins = Counter()  # by (winner, loser), where a person is "you" or has a name
        self.series = {}  # the tally of each unfinished best of three, by its players' names
        self.medals = set()  # each is (challenge, label)
        self.beaten = set()  # each is (stop of the Tour, medal, whether it was with help)
        self.runs = {}  # the score of each run of Survival
        self.bests = {}
        self.replays = {}  # the ticks of each take-over, by its file
        self.strokes = None  # of the last drawing
        self.chosen = {}  # by its key in choices.json
        self.names = {}  # by side
        self.rules = {}
        self.settings = {}

    @rule(who=COPIES)
    def kill_and_restart(self, who):
        self.copies[who] = Copy()

    @rule(who=COPIES, times=st.integers(1, 2))
    def interrupt(self, who, times):
        copy = self.copies[who]
        for _ in range(times):
            copy.checkpoint()
        if copy.take_over:
            self.replays[copy.take_over.recording.slot.path] = copy.take_over.match.tick

    @rule(who=COPIES)
    def look_at_what_the_other_has_done(self, who):
        context = self.copies[who].context
        context.refresh()
        context.store.poll()
        context.store.poll()  # an edit counts once it has been seen twice
        self.check(context)

    @rule(who=COPIES, opponent=st.sampled_from(["friend", "easy", "tortoise"]))
    def choose_an_opponent(self, who, opponent):
        self.copies[who].context.choices.choose_opponent(opponent)
        self.chosen["opponent"] = opponent

    @rule(who=COPIES, games=st.sampled_from([1, 3]))
    def choose_a_length(self, who, games):
        self.copies[who].context.choices.choose_best_of(games)
        self.chosen["best_of"] = games

    @rule(who=COPIES, typed=NAMES)
    def type_a_name(self, who, typed):
        side, name = typed
        self.copies[who].context.choices.choose_name(side, name)
        self.names[side] = name

    @rule(who=COPIES, choice=RULES)
    def choose_a_rule(self, who, choice):
        key, value = choice
        context = self.copies[who].context
        context.choices.choose_rule(key, value, context.settings)
        self.rules[key] = value

    @rule(who=COPIES, key=SETTINGS, which=st.integers(0, 1))
    def change_a_setting(self, who, key, which):
        self.copies[who].context.store.change({key: VALUES[key][which]})
        self.settings[key] = VALUES[key][which]

    @rule(who=COPIES, side=SIDES)
    def play_what_is_chosen(self, who, side):
        context = self.copies[who].context
        self.finish(LocalGame(context, context.choices.next_series(context.settings), 1), side)

    @rule(who=COPIES, side=SIDES)
    def play_a_game_of_the_same_series(self, who, side):
        """The next game is begun at once, so the other copy can move the series on meanwhile."""
        copy = self.copies[who]
        if not copy.game:
            copy.game = LocalGame(copy.context, Series(("human", "human"), ("Ada", "Bo"), 3), 1)
        self.finish(copy.game, side)
        copy.game.restart()

    def finish(self, game, side):
        names = game.series.names
        left, right = self.series.pop(names, (0, 0)) if game.series.best_of == 3 else (0, 0)
        if game.series.best_of == 3 and (left, right) == (0, 0):
            left, right = game.series.wins  # the other copy may have finished it; this one plays on
        saving.win(game, side)
        self.wins[names if side == "left" else names[::-1]] += 1
        tally = (left + 1, right) if side == "left" else (left, right + 1)
        if game.series.best_of == 3 and max(tally) < 2:
            self.series[names] = tally

    @rule(who=COPIES, stop=st.integers(0, 1), narrowly=st.booleans(), helped=st.booleans())
    def beat_a_rival_in_the_tour(self, who, stop, narrowly, helped):
        game = TourGame(TourProgress(self.copies[who].context), 0, stop, seed=1)
        if helped:
            game.badges.add(SPOT_SHOWN)
        saving.win(game, loser_has=game.stage.stop.points - 1 if narrowly else 0)
        self.wins["you", game.stage.rival.name] += 1
        self.beaten.add((game.stage.rival.name, "bronze" if narrowly else "gold", helped))

    @rule(who=COPIES, number=st.integers(1, 3), helped=st.booleans())
    def clear_a_room(self, who, number, helped):
        room = saving.open_room(self.copies[who].context, f"room{number}")
        room.shows_maths = helped
        saving.clear_room(room)
        self.medals.add((room.challenge.full_name, label_of(helped)))

    @rule(who=COPIES, number=st.integers(1, 3), helped=st.booleans())
    def finish_a_drill(self, who, number, helped):
        drill = saving.open_drill(self.copies[who].context, f"drill{number}")
        drill.shows_maths = helped
        saving.finish_drill(drill)
        self.medals.add((drill.challenge.full_name, label_of(helped)))

    @rule(who=COPIES, helped=st.booleans())
    def score_in_survival(self, who, helped):
        copy = self.copies[who]
        copy.survival = copy.survival or Survival(copy.context, seed=1)
        copy.survival.shows_maths = helped
        saving.hit_a_target(copy.survival)
        self.runs[copy.survival] = copy.survival.mode.score

    @rule(who=COPIES)
    def play_on_in_a_take_over(self, who):
        copy = self.copies[who]
        if not copy.take_over:
            copy.take_over = TakeOver(copy.context, Rerun(load(Path("start"))), "left", "easy")
        match = copy.take_over.match
        until = match.tick + 10
        # A countdown alone is not saved, so this goes on until a ball is in play.
        saving.play_until(copy.take_over, lambda: match.tick >= until and match.balls)

    @rule(who=COPIES, seconds=st.integers(1, 2))
    def dodge(self, who, seconds):
        record = DodgeRecord(self.copies[who].context)
        game = Dodge(seed=1)
        while game.seconds < seconds and not game.hit_by:
            game.step([])
            record.follow(game)
        self.bests["dodge_seconds"] = max(game.seconds, self.bests.get("dodge_seconds", 0))

    @rule(who=COPIES, shots=st.integers(20, 24))
    def clear_the_billiard_table(self, who, shots):
        name = "billiards_15_shots"
        self.copies[who].context.records.submit(name, shots, lower_wins=True)
        self.bests[name] = min(shots, self.bests.get(name, shots))

    @rule(who=COPIES, y=st.integers(100, 600))
    def draw_a_ramp(self, who, y):
        copy = self.copies[who]
        copy.drawing = copy.drawing or Drawing(copy.context)
        copy.drawing.game.draw([Vec2(100, y), Vec2(200, y)])
        copy.drawing.checkpoint()
        self.strokes = copy.drawing.game.strokes

    @invariant()
    def a_new_start_finds_everything(self):
        context = saving.start_the_game()
        self.check(context)
        for path, ticks in self.replays.items():
            assert load(path).ticks >= ticks
        if self.strokes:
            assert Drawing(context).game.strokes == self.strokes

    def check(self, context):
        self.check_records(context.records)
        self.check_choices(context.choices, context.settings)
        assert {key: value_of(context.settings, key) for key in self.settings} == self.settings

    def check_records(self, records):
        wins = Counter()
        for book in records.books.values():
            for name, tally in book.opponents.items():
                wins["you", name] += tally.wins
                wins[name, "you"] += tally.losses
            for rivalry in book.rivalries:
                wins[rivalry.names] += rivalry.wins[0]
                wins[rivalry.names[::-1]] += rivalry.wins[1]
        assert wins == self.wins
        for challenge, label in self.medals:
            assert records.books[label].medals[challenge] == "gold"
        for rival, medal, helped in self.beaten:
            lap = records.shelf.tour.laps[0]
            kept = lap.medals[rival]
            if rival in lap.helped and not helped:
                kept = lap.unaided[rival]
            assert kept in (medal, "gold")
        scores = [score.points for score in records.top_scores(SURVIVAL)]
        assert scores == sorted(self.runs.values(), reverse=True)[:10]
        assert {name: records.best[name] for name in self.bests} == self.bests

    def check_choices(self, choices, in_force):
        # As it is saved, since an open window keeps its own number of players.
        assert {name: getattr(choices.file.value, name) for name in self.chosen} == self.chosen
        assert choices.names == (self.names.get("left", ""), self.names.get("right", ""))
        assert choices.changes(in_force) == self.rules
        assert {each.names: each.wins for each in choices.file.value.all_series} == self.series


@pytest.mark.parametrize("runs", [3, pytest.param(50, marks=pytest.mark.slow)])
def test_nothing_that_either_copy_has_earned_or_chosen_is_ever_missing(runs):
    game = saving.win(LocalGame(saving.start_the_game(), Series(("easy", "easy")), seed=1))
    shutil.copy(game.recording.slot.path, "start")  # the replay that is taken over
    limits = settings(
        max_examples=runs,
        stateful_step_count=40,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shortening a failure would take minutes
    )
    run_state_machine_as_test(TwoCopies, settings=limits)
