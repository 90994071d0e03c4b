"""Every screen, at the size of two phones, a tablet and a desktop, and by every device.

Each file in `scenes` opens some screens, with the longest names. The rules are in `walk`.
"""

import math
from collections import defaultdict
from importlib import import_module
from itertools import product
from pathlib import Path
from pkgutil import walk_packages

import platformdirs
import pytest

from pong.ui import screens
from pong.ui.screens.screen import Screen
from tests.slow import slow
from tests.ui.no_window import WindowlessDriver
from tests.ui.walk import fit, reach
from tests.ui.walk.deeds import Deeds
from tests.ui.walk.views import EVERY_VIEW, QUICK_VIEWS, TELLING_VIEWS, TIGHTEST_VIEW, seen_in

SCENE_FILES = sorted(path.stem for path in Path(__file__).with_name("scenes").glob("[a-z]*.py"))
QUICK_SCENE_FILES = [name for name in SCENE_FILES if name != "all_content"]


def broken(rules, screen, canvas):
    return {fault for rule in rules for fault in rule(screen, canvas)}


def faults_beyond_sight(game, canvas):
    """Scroll through each column a page at a time, and return the faults in its lines of text."""
    screen = game.screen
    found = set()
    for column in filter(fit.scrolls, screen.layout.root.walk()):
        at_first = column.scroll
        page = math.ceil(column.rect.height)
        for scroll in range(0, math.ceil(column.overflow) + page, page):
            column.scroll_to(scroll)
            if column.scroll != at_first:
                game.draw()
                found |= broken(fit.RULES_OF_LINES, screen, canvas)
        column.scroll_to(at_first)
    return found


def faults_of(game, views):
    """Return each fault of the top screen, with the views that show it."""
    screen = game.screen
    faults = defaultdict(list)
    deeds = Deeds()
    for view in views:
        with seen_in(game, view) as canvas:
            deeds.note(screen, canvas)
            found = broken(fit.RULES + reach.RULES, screen, canvas)
            found |= faults_beyond_sight(game, canvas)
        for fault in sorted(found):
            faults[fault].append(str(view))
    for fault in deeds.faults(screen):
        faults[fault].append("every view")
    return faults


def faults_at_each_focus(game, views):
    """Return the faults with the focus on each control in turn, as a screen may explain that."""
    screen = game.screen
    keys = [control.key for control in screen.layout.focusable]
    at_first = screen.focus
    faults = defaultdict(list)
    for key, view in product(keys, views):
        screen.focus_on(key)
        with seen_in(game, view) as canvas:
            for fault in broken(fit.RULES + reach.RULES, screen, canvas):
                faults[fault].append(f"{view}, at {key}")
    if at_first:
        screen.focus_on(at_first.key)
    return faults


def walk(scene_file, views, find_faults=faults_of):
    """Return the faults in one file's scenes, and the classes of the screens that it opens."""
    game = WindowlessDriver()
    report = {}
    visited = set()
    for scene in import_module(f"tests.ui.scenes.{scene_file}").scenes(game):
        visited.update(type(game.screen).__mro__)
        for fault, seen in find_faults(game, views).items():
            line = f"{scene_file}, {scene} ({game.showing}): {fault} [{'; '.join(seen[:3])}]"
            report.setdefault((game.showing, fault), line)
    game.app.go_home()
    return list(report.values()), visited


def subclasses(base):
    for subclass in base.__subclasses__():
        if subclass.__module__.startswith("pong."):
            yield subclass
            yield from subclasses(subclass)


def start_from_empty_data(folder, monkeypatch):
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_, **__: folder / "config")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: folder / "data")


@pytest.mark.usefixtures("no_chance")
@pytest.mark.parametrize("views", [QUICK_VIEWS, slow(TELLING_VIEWS)], ids=["quick", "telling"])
def test_every_screen_fits_and_can_be_worked_by_every_device(home, monkeypatch, views):
    faults = []
    visited = set()
    for scene_file in QUICK_SCENE_FILES:
        start_from_empty_data(home / scene_file, monkeypatch)
        its_faults, its_screens = walk(scene_file, views)
        faults += its_faults
        visited |= its_screens
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    faults += [f"no scene shows {each.__name__}" for each in set(subclasses(Screen)) - visited]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
@pytest.mark.usefixtures("no_chance")
@pytest.mark.parametrize("scene_file", SCENE_FILES)
def test_every_size_with_every_device_and_both_sizes_of_text(scene_file):
    faults, _ = walk(scene_file, EVERY_VIEW)
    assert not faults, "\n".join(faults)


@pytest.mark.slow
@pytest.mark.usefixtures("no_chance")
@pytest.mark.parametrize("scene_file", QUICK_SCENE_FILES)
def test_with_the_focus_on_each_control(scene_file):
    faults, _ = walk(scene_file, [TIGHTEST_VIEW], faults_at_each_focus)
    assert not faults, "\n".join(faults)
