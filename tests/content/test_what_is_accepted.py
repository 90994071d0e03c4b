"""Any content file is either refused with its cause, or is listed, previewed, drawn and played."""

import shutil
from itertools import groupby
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings

from pong.cli import main
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival
from pong.content.catalogue import catalogue
from pong.content.challenges import Challenge, Drill, Room
from pong.content.tours import Tour
from pong.court import COURT_HEIGHT
from pong.match.events import Bounced
from pong.physics.vector import clamp
from pong.replay.file import save
from pong.storage.files import config_folder, data_folder
from tests.content.files import install
from tests.content.from_schemas import files_of
from tests.content.windowless import Windowless
from tests.slow import slow_except

SCHEMAS = [PaddleFile, Rival, Arena, Drill, Room, Tour]
FRAMES_PER_PICTURE = 8
IMPACTS_IN_A_FRAME = 100  # more than this in a tick would take longer than a frame
PUSHES_IN_A_JAM = 8
MOST_COSTLY_TICKS = 3  # in a row


class Chaser:
    """Follows the ball that comes first, and takes it anywhere on the paddle."""

    def __init__(self):
        self.random = Random(0)
        self.offset = 0

    def move(self, view):
        paddle = view.paddles[0]
        coming = [ball for ball in view.balls if ball.vx < 0]
        if not coming:
            self.offset = self.random.uniform(-1, 1)
            return 0
        ball = min(coming, key=lambda ball: ball.x)
        wanted_y = ball.y + self.offset * paddle.length / 2
        return clamp((wanted_y - paddle.centre_y) / 6, -1, 1)


class Referee:
    """Checks at every tick that no ball is in a wall, and that the work stays small."""

    def __init__(self):
        self.ticks_with_a_ball = 0
        self.costly_ticks = 0
        self.pushes = 0

    def watch(self, frame, match):
        for ball in frame.view.balls:
            assert 0 <= ball.y <= COURT_HEIGHT, f"a ball is through a wall at tick {match.tick}"
        if frame.view.balls:
            self.ticks_with_a_ball += 1
        # Bumpers that are met at once each give an event, but make one impact.
        bounces = [each for each in frame.events if isinstance(each, Bounced)]
        impacts = len(list(groupby(bounces)))
        pushes = match.world.pushes - self.pushes
        self.pushes = match.world.pushes
        if impacts > IMPACTS_IN_A_FRAME or pushes >= PUSHES_IN_A_JAM:
            self.costly_ticks += 1
        else:
            self.costly_ticks = 0
        assert self.costly_ticks <= MOST_COSTLY_TICKS, f"a ball is wedged at tick {match.tick}"


def play(game, activity, seconds):
    referee = Referee()
    session = activity.session
    session.players = (Chaser(), session.players[1])
    session.watchers.append(referee)
    for frame in range(10 * seconds):
        game.frame(drawn=frame % FRAMES_PER_PICTURE == 0)
    assert referee.ticks_with_a_ball > 0


def check_replay(activity):
    path = Path("played.pongreplay")
    save(activity.recording.recorder.replay(), path)
    assert main(["replay", str(path), "--check"]) == 0


def refuse_or_play(text, seconds):
    """Put a file through all that a player can do with it. Returns whether it was accepted."""
    for folder in (config_folder(), data_folder()):  # of the example before
        shutil.rmtree(folder, ignore_errors=True)
    path = install("made.toml", text)
    game = Windowless()
    listing = game.list_content()
    entry = catalogue().at_path(path)
    if entry.fault:
        (fault,) = listing.faults
        assert "made.toml" in str(fault)
        assert fault.faults
        assert game.start(path) is None
        return False

    content = entry.content()
    assert listing.own(type(content)) == [content]
    game.preview(content)
    activity = game.start(path)
    if isinstance(content, Tour):
        activity = game.start_first_stop()
    play(game, activity, seconds)
    if not isinstance(content, Challenge):
        check_replay(activity)
    return True


def search(schema, examples, seconds):
    outcomes = []

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(files_of(schema))
    def any_file(text):
        outcomes.append(refuse_or_play(text, seconds))

    any_file()
    assert outcomes.count(True) >= len(outcomes) / 10, "too few files were accepted to show much"


@pytest.fixture(autouse=True)
def nothing_left_to_chance(monkeypatch):
    monkeypatch.setattr("pong.play.game.plain_seed", lambda seed: seed or 0)


@pytest.mark.parametrize("schema", slow_except([Arena, Drill], SCHEMAS))
def test_a_few_files_are_refused_or_play(schema):
    search(schema, examples=4, seconds=5)


@pytest.mark.slow
@pytest.mark.parametrize("schema", SCHEMAS)
def test_many_files_are_refused_or_play(schema):
    search(schema, examples=60, seconds=20)


@pytest.mark.parametrize(
    "text",
    [
        'kind = "challenge"\nfeed = [{ target = { walls = 3 } }]',
        'kind = "arena"\nbumper = [{ start = [280, 100] }, { start = [280, 100], hits = 1 }]',
        'kind = "arena"\nbumper = [{ start = [640, 360], radius = 30 }]',
        'kind = "arena"\nbumper = [{ start = [640, 360], radius = 356 }]',
    ],
    ids=["three walls", "a brick in a bumper", "a small bumper on the spot", "a large one"],
)
def test_these_odd_files_play(text):
    assert refuse_or_play(text, seconds=5)
