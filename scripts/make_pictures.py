"""Makes the pictures in docs/ by playing the real window. Needs a display, or `xvfb-run`."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pong import Computer, Match, Settings, Vec2
from pong.extras.dodge import Dodge
from pong.match.events import PickedUp, Returned
from pong.match.power_ups import POWER_UPS
from pong.physics.world import TICK_RATE
from pong.play.series import Series
from pong.play.survival import Survival
from pong.players.roster import setup_for
from pong.settings.store import SettingsStore
from pong.storage.book import Lap, TourRecord
from pong.ui.host.launch import open_window
from pong.ui.kit.pointers import MOUSE
from pong.ui.screens.match import start_match
from pong.ui.screens.survival import SurvivalScreen

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
GIF_FPS = 25
GIF_SECONDS = 10
GIF_SIZE = (800, 450)
PALETTE_SAMPLES = 10  # frames from which the GIF's colours are chosen
SURVIVAL_SECONDS = 70  # into the run, when its picture is taken
PLAYERS = ("expert", "bat")
FILMED = {"match.arena": "vault", "paddle.left": "fan"}  # the settings of the match in the GIF


class Stretch(NamedTuple):
    """A part of a match that is as long as the GIF."""

    liveliness: int  # how many returns and pickups it has
    seed: int
    start: int  # in seconds


def wait(window, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        window.on_update(1 / fps)


def picture(window):
    import arcade

    window.on_draw()
    return arcade.get_image().convert("RGB")


def point_at(window, place):
    """Move the mouse to a place on the court."""
    shell = window.shell
    court = shell.screen.court_box
    point = Vec2(court.rect.left, court.rect.top) + place * court.zoom
    shell.pointer_moved(MOUSE, point * shell.canvas.viewport.zoom)


def stretches(seed):
    """Play the match with this seed, and yield each stretch of it that could be filmed."""
    left = Computer(PLAYERS[0], "left", seed)
    right = Computer(PLAYERS[1], "right", seed)
    settings = Settings().replace(FILMED)
    match = Match(settings, seed, setup=setup_for(settings, left, right))
    liveliness = []  # of each second
    while match.winner is None:
        events = []
        for _ in range(TICK_RATE):
            events += match.step(left.move(match), right.move(match))
        liveliness.append(sum(isinstance(event, Returned | PickedUp) for event in events))
    for start in range(len(liveliness) - GIF_SECONDS):
        yield Stretch(sum(liveliness[start : start + GIF_SECONDS]), seed, start)


def film_a_match(window):
    """Film the liveliest stretch of twelve matches, as play.gif."""
    best = max(stretch for seed in range(12) for stretch in stretches(seed))
    for kind in POWER_UPS:
        window.app.choices.meet(kind)  # so that it has no caption
    start_match(window.app, Series(PLAYERS, changes=FILMED), best.seed)
    wait(window, best.start)
    frames = []
    for _ in range(GIF_FPS * GIF_SECONDS):
        wait(window, 1 / GIF_FPS, GIF_FPS)
        frames.append(picture(window).resize(GIF_SIZE, Image.Resampling.LANCZOS))
    save_gif(frames, PICTURES / "play.gif")


def save_gif(frames, path):
    """Save the frames with one palette for them all, so that only what moves is stored."""
    width, height = GIF_SIZE
    samples = Image.new("RGB", (width, height * PALETTE_SAMPLES))
    gap = len(frames) // PALETTE_SAMPLES
    for row in range(PALETTE_SAMPLES):
        samples.paste(frames[row * gap], (0, row * height))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 // GIF_FPS, loop=0)


def play_survival(window, seconds):
    """Begin a run, and move the mouse to where each ball's ring needs the paddle."""
    app = window.app
    run = Survival(app, seed=1)
    app.go_home(then=SurvivalScreen(app, run, way_back=""))
    while run.mode.ticks < seconds * TICK_RATE:
        if sent := run.mode.next_to_return:
            point_at(window, Vec2(600, sent.delivery.paddle_y))
        wait(window, 1 / 60)


def pose_others(window, title):
    """Set up each still picture in the window in turn, and yield its name."""

    def open_and_press_space(open_it):
        open_it()
        window.on_key_press(ord(" "), 0)
        return window.app.screen

    app = window.app
    app.draft.flip()
    app.attempt(lambda: app.draft.use_preset("sweet_spot"))
    open_and_press_space(title.open_lab)
    wait(window, 0.55)
    yield "lab"
    app.attempt(app.draft.flip)
    title.open_challenge("the_key")
    point_at(window, Vec2(600, 393))
    wait(window, 4.15)
    yield "practice"
    play_survival(window, SURVIVAL_SECONDS)
    yield "survival"
    won = Lap(medals={"tortoise": "gold", "crab": "silver", "piston": "bronze"})
    tour = TourRecord(lesson_done=True, laps=[won], paddle="hammer")
    app.records.file.change(lambda shelf: setattr(shelf, "tour", tour))
    title.open_tour()
    wait(window, 0.5)
    yield "tour"
    dodge = open_and_press_space(title.open_dodge)
    dodge.game = Dodge(seed=2)
    dodge.game.tick = 34 * TICK_RATE
    wait(window, 1.1)
    yield "dodge"
    billiards = open_and_press_space(title.open_billiards)
    wait(window, 9)
    point_at(window, billiards.game.world.balls[1].position + Vec2(0, 8))
    yield "billiards"
    open_and_press_space(title.open_ramps)
    wait(window, 2.3)
    yield "ramps"


def main():
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        window = open_window(SettingsStore(Path(os.devnull)))
        window.app.audio.play = lambda *_, **__: None
        title = window.app.screen
        film_a_match(window)
        for name in pose_others(window, title):
            picture(window).save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
