"""Random input, from each scene of the walk, must find no crash and no dead end."""

from importlib import import_module
from itertools import islice
from random import Random

import pytest
from arcade import key

from pong import Vec2
from tests.ui.test_walk import QUICK_SCENE_FILES, start_from_empty_data

NAMES = (
    "UP DOWN DOWN DOWN LEFT RIGHT ENTER ENTER SPACE ESCAPE TAB DELETE W S P R F3 PERIOD M Z C D N Q"
)
KEYS = [*(getattr(key, name) for name in NAMES.split()), 25 << 32]
BUTTONS = ["a", "b", "x", "y", "start", "back", "leftshoulder", "rightshoulder"]
FINGERS = [0, 1]
SIZES = [(640, 360), (1280, 720), (700, 900), (1500, 500)]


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
    elif roll < 0.68:
        shell = window.shell
        handler = random.choice([shell.pointer_down, shell.pointer_moved, shell.pointer_up])
        handler(random.choice(FINGERS), Vec2(*spot))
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


def find_the_way_out(game):
    """Go back by the keys alone, and return whether that leads to the title."""
    for _ in range(12):
        game.wait(game.screen.deaf_seconds, fps=10)
        if game.showing == "Title":
            return True
        if game.showing == "Pause":
            game.select("Title menu")
            if game.showing == "Dialog":
                game.select("Leave the game")
        elif game.showing == "KeepChanges":
            game.select("Discard them")
        else:
            game.press("ESCAPE")
    return False


@pytest.fixture
def let_loose(game, home, monkeypatch):
    """Give a function that sets the monkey on one scene, and returns False if there is none."""

    def at_scene(scene_file, number):
        start_from_empty_data(home / f"{scene_file}{number}", monkeypatch)
        game.resize(1280, 720)
        game.restart()
        scenes = import_module(f"tests.ui.scenes.{scene_file}").scenes(game)
        scene = next(islice(scenes, number, None), None)
        if scene is None:
            return False
        random = Random(scene)
        for step in range(60):
            if step % 8 == 0:
                game.draw()
            act(game, random)
        assert find_the_way_out(game), f"after {scene}, there is no way out of {game.showing}"
        return True

    return at_scene


@pytest.mark.parametrize("scene_file", QUICK_SCENE_FILES)
def test_from_the_first_scene_of_each_file(let_loose, scene_file):
    assert let_loose(scene_file, 0)


@pytest.mark.slow
@pytest.mark.parametrize("scene_file", QUICK_SCENE_FILES)
def test_from_every_other_scene(let_loose, scene_file):
    number = 1
    while let_loose(scene_file, number):
        number += 1
    assert number > 1
