"""No text lies on another, runs off the screen or is cut short, even with the longest names."""

from itertools import combinations

import pytest

from pong.content.challenges import Challenge
from pong.content.listing import every
from pong.settings.presets import PRESETS
from pong.storage.names import LONGEST_NAME
from tests.helpers import ball
from tests.ui.table import SHORT
from tests.ui.test_monkey import OPENED, PLACES, drop_in

NAMES = "W" * LONGEST_NAME, "M" * LONGEST_NAME


def faults_in(texts):
    for text, box in texts:
        if box.left < 0 or box.right > 1280 or box.top < 0 or box.bottom > 720:
            yield f"{text!r} is off the screen"
        if text.endswith("…") and not text.endswith(" …"):  # after a space it means "wait"
            yield f"{text!r} is cut"
    for (text, box), (other, other_box) in combinations(texts, 2):
        if box.overlaps(other_box):
            yield f"{text!r} lies on {other!r}"


@pytest.fixture
def look(game):
    """Call it for each frame that should be checked."""
    faults = {}
    game.app.choices.choose_name("left", NAMES[0])
    game.app.choices.choose_name("right", NAMES[1])

    def look():
        game.screen.age = 1  # it has slid into place
        game.draw()
        found = faults_in(game.window.shell.canvas.texts)
        faults.update(dict.fromkeys(f"{game.showing}: {fault}" for fault in found))

    yield look
    assert not faults, "\n".join(faults)


def look_at_every_row(game, look):
    screen = game.screen
    for _ in screen.menu.widgets if screen.menu else [None]:
        look()
        game.press("DOWN")
    assert game.screen is screen


def finish(game, look, side):
    match = game.screen.activity.match
    points = match.rules.points_to_win - 1
    match.score = (points, 0) if side == "left" else (0, points)
    game.wait(0.1)
    look()
    match.serve(ball(1275, 200, 480, 0) if side == "left" else ball(5, 200, -480, 0))
    while game.showing in ("Match", "Tour", "WinningPoint"):
        game.wait(0.2, fps=20)
        look()
    look_at_every_row(game, look)


def test_the_check_sees_each_kind_of_fault(game):
    game.draw()
    text, box = game.window.shell.canvas.texts[0]
    assert len(list(faults_in([(text, box), ("Cut…", box._replace(left=-1))]))) == 3


def test_every_screen(game, look):
    for place in f"{PLACES} {OPENED}".split():
        drop_in(game, place)
        look()
        if place not in ("controls", "typing", "ready"):
            look_at_every_row(game, look)
    game.title.open("settings")
    for _ in range(6):
        look_at_every_row(game, look)
        game.press("TAB")


def test_every_opponent_and_challenge(game, look):
    game.title.open("setup")
    for _ in range(8 + 5 + 1):  # rivals, levels and a friend
        look()
        game.press("RIGHT")
    for challenge in every(Challenge):
        game.title.open("challenge", challenge.name)
        for _ in range(3):
            game.app.records.count_try(game.screen.activity.challenge.full_name, failed=True)
        look()
    game.title.open("practice")
    for _ in range(9):
        look_at_every_row(game, look)
        game.press("RIGHT")


def test_the_whole_tour_and_its_records(game, look):
    game.title.open("tour")
    game.screen.overlay.leave()
    for _ in range(8):
        look()
        game.press("ENTER")
        for side in ("right", "left"):
            finish(game, look, side)
            game.press("ENTER")
    assert game.showing == "Ending"
    look()
    game.title.open("records")
    look()


def test_a_series_between_friends(game, look):
    game.app.choices.choose_opponent("friend")
    game.app.choices.choose_best_of(3)
    game.app.change({"accessibility.left_paddle": 160}, passing=True)
    for _ in range(2):
        game.title.open("setup")
        look()
        game.press("ENTER")
        look()
        game.press("ENTER")
        finish(game, look, "left")
    for name in ("records", "replays"):
        game.title.open(name)
        look()
    game.press("ENTER", "F3")
    look()


def test_a_network_game(game, look, table):
    table.names = NAMES
    table.play(**SHORT)
    for paused, cut in ((False, False), (True, False), (False, True), (False, False)):
        table.peer.paused = paused
        table.cut = cut
        table.wait(0.8)
        look()
    table.finish()
    look_at_every_row(game, look)
    game.select("Rematch")
    table.wait(0.2)
    look()
    game.select("Change set-up")
    look_at_every_row(game, look)
    table.rival.close()
    table.cut = True
    table.wait(0.1)
    look()


@pytest.mark.parametrize("looks", [75, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("maths", [False, True])
def test_a_chaos_match(game, look, maths, looks):
    game.app.change(PRESETS["chaos"], passing=True)
    game.play("expert", "magpie")
    activity = game.screen.activity
    activity.shows_maths = maths
    game.screen.scene.names = NAMES
    for _ in range(looks):
        game.wait(0.2, fps=10)
        look()
    assert any(activity.match.score)
