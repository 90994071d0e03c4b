from random import Random

import pytest
from arcade import key

from pong.ui.screens.match import start_match
from tests.helpers import ball

NAMES = (
    "UP DOWN DOWN DOWN LEFT RIGHT ENTER ENTER SPACE ESCAPE TAB DELETE W S P R F3 PERIOD M Z C D N Q"
)
KEYS = [*(getattr(key, name) for name in NAMES.split()), 25 << 32]
BUTTONS = ["a", "b", "x", "y", "start", "back", "leftshoulder", "rightshoulder"]
SIZES = [(640, 360), (1280, 720), (700, 900), (1500, 500)]
SCREENS = {
    "Title",
    "Match",
    "Pause",
    "Result",
    "Replay",
    "Lab",
    "Settings",
    "Rebind",
    "Dialog",
}
SCREENS |= {"Dodge", "Billiards", "Ramps", "Setup", "Typing", "Practice", "Challenge", "SoloResult"}
SCREENS |= {"Help", "Records", "Replays", "Network", "Lobby", "Join"}
SCREENS |= {"Lesson", "Ready", "Survival", "Free"}
PLACES = "title match result controls more typing drill drill-result survival free ready host join"
OPENED = "lab dodge billiards ramps setup practice tour help records replays network"


def act(game, random):
    """Do one random thing to the window, and let a random time pass."""
    window = game.window
    roll = random.random()
    spot = random.randint(-20, window.width + 20), random.randint(-20, window.height + 20)
    if roll < 0.55:
        symbol = random.choice(KEYS)
        window.on_key_press(symbol, random.choice([0] * 9 + [key.MOD_CTRL]))
        window.on_key_release(symbol if random.random() < 0.9 else random.choice(KEYS), 0)
    elif roll < 0.58:
        window.on_text(random.choice(["é", "李", "\r", "[b]", "W" * 40, "\u202e"]))
    elif roll < 0.85:
        handler = random.choice(
            [window.on_mouse_press, window.on_mouse_release, window.on_mouse_motion]
        )
        handler(*spot, random.choice([1, 1, 4]), 0)
    elif roll < 0.93:
        window.shell.on_pad_button(random.choice(BUTTONS))
    elif roll < 0.995:
        events = [window.on_deactivate, window.on_hide, window.on_show, window.on_close]
        events.append(lambda: window.on_mouse_leave(*spot))
        events += [lambda: game.wait(0.5)] * 4
        random.choice(events)()
    else:
        game.resize(*random.choice(SIZES))
    window.on_update(random.choice([0, 1 / 144, 1 / 30, 0.3]))


def drop_in(game, place):
    """Start the monkey somewhere that it would seldom find alone."""
    game.app.go_home()
    if place in OPENED.split():
        game.title.open(place)
    elif place == "typing":
        game.app.choices.choose_opponent("friend")
        game.title.open("setup")
        game.select("Left player")
    elif place.startswith("drill"):
        game.title.open("practice")
        game.press("ENTER")
        if place == "drill-result":
            game.screen.activity.mode.follow = lambda *_: None
            game.screen.activity.mode.over = True
            game.wait(0.1)
    elif place in ("survival", "free"):
        game.title.open("practice")
        game.press("LEFT")
        if place == "free":
            game.press("DOWN")
        game.press("ENTER")
    elif place == "ready":
        game.app.choices.choose_opponent("friend")
        start_match(game.app, game.app.choices.next_series(game.app.settings))
    elif place in ("host", "join"):
        game.title.open("network")
        game.screen.port = "0"
        game.select(f"{place.capitalize()} a game")
    elif place == "controls":
        game.select("Settings")
        game.press(*["TAB"] * 3, "DOWN", "ENTER")
    elif place == "more":
        game.select("More")
    elif place != "title":
        match = game.play("human", "easy")
        match.score = (0, 98 if place == "result" else 0)
        match.serve(ball(30, 30, -2000, 0))
        game.wait(3 if place == "result" else 0.5)


def find_the_way_out(game):
    for _ in range(12):
        if game.showing == "Title":
            return True
        if game.showing == "Pause":
            game.screen.folded = False
            game.select("Title menu")
            if game.showing == "Dialog":
                game.select("Leave the game")
        else:
            game.press("ESCAPE")
    return False


@pytest.mark.parametrize(
    ("seed", "laps"),
    [
        (1, 1),
        pytest.param(1, 3, marks=pytest.mark.slow),
        pytest.param(2, 3, marks=pytest.mark.slow),
    ],
)
def test_a_monkey_finds_no_crash_and_no_dead_end(game, seed, laps):
    random = Random(seed)
    visited = set()
    for place in f"{PLACES} {OPENED}".split() * laps:
        drop_in(game, place)
        for step in range(60):
            if step % 8 == 0 or game.showing not in visited:
                game.draw()
            visited.add(game.showing)
            act(game, random)
        assert find_the_way_out(game)
    assert visited >= SCREENS
