import errno
import threading
import time
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from pong import Settings
from pong.content.palette import NIGHT, rgb
from pong.match.events import Returned, Scored
from pong.play.series import Series
from pong.replay import gif, painter
from pong.replay.file import ReplayError, load, save
from pong.replay.library import Library
from pong.replay.rerun import Rerun
from pong.ui.screens.match import start_match
from pong.ui.screens.replays import maths, viewer
from tests.play.saving import win
from tests.replay.recording import (
    Shaky,
    mutants,
    parts_of,
    play,
    recorded,
    session_of,
    write_parts,
)
from tests.ui.scenes.files import FakeBrowser

FILE = Path("match.pongreplay")
FIXTURE = Path(__file__).parents[1] / "released" / "replay-1.pongreplay"


def drop(game, path):
    """Drop a replay on the window, and answer its card."""
    game.window.on_file_drop(0, 0, [str(path)])
    game.select("Play")
    return game.screen


@pytest.fixture
def watching(game):
    save(recorded()[0], FILE)
    return drop(game, FILE)


@pytest.fixture
def drawn(game, monkeypatch):
    """The texts on the screen."""

    def texts():
        seen = []
        with monkeypatch.context() as patch:
            patch.setattr(
                game.window.shell.canvas, "text", lambda text, *_, **__: seen.append(text)
            )
            game.draw()
        return seen

    return texts


def take_over(game, side):
    game.press("T")
    game.select(f"Play on the {side}")
    for _ in range(100):
        if game.showing == "TakeOverDialog":
            game.wait(1 / 60)


def passes_the_check(replay):
    rerun = Rerun(replay)
    return rerun.play_to(replay.ticks) and not rerun.first_difference()


def test_a_won_match_is_saved_at_once_and_listed(game, drawn):
    match = game.play(match__points_to_win=1, paddle__length=40)
    game.down("W")
    game.down("UP")
    while not match.winner:
        game.wait(0.1)
    (path,) = Library().files()
    assert (load(path).header.score, passes_the_check(load(path))) == (match.score, True)
    game.app.go_home()
    game.title.open_replays()
    assert {"Left", "Right", "{} – {}".format(*match.score)} <= set(drawn())
    game.press("TAB", "ENTER")
    assert (Library().starred(), game.screen.replay) == ({path.name}, load(path))


def test_a_match_that_is_left_is_saved_once_it_has_had_a_serve(game):
    game.play()
    game.wait(0.2)
    match = game.play()
    screen = game.screen
    assert Library().files() == []
    for _ in range(2):  # as by way of the lab, from which it goes on
        game.app.go_home(then=screen)
        game.wait(2)
        game.app.go_home()
        assert [load(path).ticks for path in Library().files()] == [match.tick]


def test_saving_can_be_turned_off_and_a_full_disk_gives_a_notice(game, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    warning = "The replay was not saved: No space left on device. It is saved once it can be."
    for on, notice in ((False, ""), (True, warning)):
        game.play(replays__save=on)
        game.wait(2)
        game.app.go_home()
        assert game.app.notices.text == notice
    assert list(Library().folder.iterdir()) == []


def test_the_list_gives_a_capital_only_to_a_name_that_has_none(game, drawn):
    start_match(game.app, Series(("human", "easy"), names=("ada", "McCoy")))
    win(game.screen.activity)
    game.title.open_replays()
    assert {"Ada", "McCoy"} <= set(drawn())


def test_the_list_scrolls_and_a_bad_file_breaks_nothing(game, drawn):
    library = Library()
    kept = [library.keep(recorded(None, 10)[0]) for _ in range(14)]
    oldest = kept[0]
    (library.folder / "cut.pongreplay").write_bytes(oldest.read_bytes()[:99])
    game.title.open_replays()
    game.wait(0.1)
    game.choose("cut")
    assert "it is cut short" in drawn()
    game.press("ENTER")
    assert game.app.notices.text == "cut.pongreplay can't be played: it is cut short."

    assert game.screen.layout.visible_part(game.control(("star", oldest))).is_empty
    game.swipe((400, 600), (400, 100))
    assert not game.screen.layout.visible_part(game.control(("star", oldest))).is_empty
    game.tap(("star", oldest))
    assert library.starred() == {oldest.name}
    game.tap(("watch", oldest))
    assert game.showing == "Replay"


def test_a_long_list_has_pages(game, monkeypatch):
    monkeypatch.setattr("pong.ui.screens.replays.listing._ROWS_A_PAGE", 2)
    kept = [Library().keep(recorded(None, 10)[0]) for _ in range(3)]
    game.title.open_replays()
    game.choose("Page")
    game.press("RIGHT", "DOWN", "DELETE")
    assert Library().files() == [kept[2], kept[1]]
    assert game.control(("watch", kept[2]))  # the page that is now empty has gone


def test_by_touch_a_replay_is_downloaded_deleted_and_put_back(game):
    game.app.browser = FakeBrowser()
    path = Library().keep(recorded(None, 10)[0])
    game.title.open_replays()
    game.tap("Download")
    assert game.app.browser.downloads == {path.name: path.read_bytes()}
    assert not any("/" in words for words in game.words())
    game.tap("Delete")
    assert Library().files() == []
    game.tap("Undo")
    assert Library().files() == [path]


def test_by_touch_the_viewer_steps_scrubs_changes_speed_and_takes_over(game, watching):
    game.resize(667, 375)
    playhead = watching.playhead
    for label in ("Step on", "Step on", "Step on", "Step back", "Faster", "Play"):
        game.tap(label)
    game.wait(1)
    assert playhead.tick == 2 + 2 * 120

    shell = game.window.shell
    middle = game.place_of("Timeline")
    shell.pointer_down(0, middle - (50, 0))
    shell.pointer_moved(0, middle)
    game.wait(0.5)  # it holds still under the finger
    assert playhead.tick == pytest.approx(watching.replay.ticks / 2, abs=1)
    held_at = playhead.tick
    shell.pointer_up(0, middle)
    game.wait(0.5)
    assert playhead.tick == held_at + 120

    game.tap("More")
    game.tap("Fastest shot")
    assert playhead.tick == watching.highlights.fastest_shot.tick - 60
    game.tap("Maths")
    assert "offset" in game.words()
    for label in ("More", "Best rally", "More", "Take over from here", "Play on the right"):
        game.tap(label)
    while game.showing == "TakeOverDialog":
        game.wait(1 / 60)
    activity = game.screen.activity
    assert (activity.side, activity.match.tick) == ("right", watching.highlights.best_rally.start)


def test_a_file_dropped_on_a_match_pauses_it(game):
    save(recorded(None, 10)[0], FILE)
    game.play()
    drop(game, FILE)
    assert game.showing == "Replay"
    game.press("ESCAPE")
    assert game.showing == "Pause"


def test_speed_pause_and_steps(game, watching):
    ticks = []
    for keys in (["DOWN"] * 9, ["UP"] * 9, ["SPACE"], ["COMMA", "LEFT"], ["PERIOD"], ["HOME"]):
        game.press(*keys)
        game.wait(1)
        ticks.append(watching.playhead.tick)
    assert ticks == [12, 492, 492, 490, 491, 0]


def test_the_timeline_is_dragged_and_points_are_jumped_to(game, watching):
    game.click("Pause")
    middle = game.place_of("Timeline")
    game.drag(middle - (200, 0), middle - (0, 400))
    assert watching.paused
    assert watching.playhead.tick == pytest.approx(watching.replay.ticks / 2, abs=1)
    serve = watching.replay.tracks.serves[0].tick
    goal = watching.replay.tracks.goals[0].tick
    game.press("HOME", "PAGEDOWN")
    assert watching.playhead.tick == serve
    game.window.shell.on_pad_button("rightshoulder")
    assert watching.playhead.tick == watching.highlights.points[1].start > goal - 361
    game.press("PAGEUP")
    assert watching.playhead.tick == serve


def test_a_seek_gives_the_picture_that_playing_does(game):
    watching = drop(game, FIXTURE)
    playhead = watching.playhead
    pictures = {}
    ticks = [hit.tick + 10 for hit in watching.replay.tracks.returns[::3]]
    while playhead.tick < playhead.end:
        playhead.advance()
        if playhead.tick in ticks or playhead.tick % 450 == 0:
            pictures[playhead.tick] = game.picture()
    assert len({picture.tobytes() for picture in pictures.values()}) > 5
    for tick, played in reversed(pictures.items()):
        playhead.seek(tick)
        assert ImageChops.difference(played, game.picture()).convert("L").getextrema()[1] <= 2


def test_it_shows_the_maths_of_a_shot_and_the_gap_of_a_miss(game, watching, drawn):
    events = [event for frame in recorded()[1] for event in frame.events]
    shot = next(event for event in events if type(event) is Returned)
    goal = next(event for event in events if type(event) is Scored and event.miss.gap > 10)
    game.press("F3")
    watching.playhead.seek(shot.tick)
    assert f"{shot.shot.offset:+.2f} × 55°".replace("-", "−") in drawn()
    assert {f"{shot.velocity.length:.0f} px/s", "×1.00"} <= set(drawn())
    watching.playhead.seek(goal.tick)
    assert f"{round(goal.miss.gap, 2):.1f} px from the paddle" in drawn()


def test_a_shot_that_todays_model_would_not_give_keeps_its_own_figures():
    replay, _ = play(session_of(Settings(), rule=lambda hit: (5, 2)), 600)
    shot, rule = maths.explained(replay.shot(replay.tracks.returns[0]), None)
    assert shot.shot[1:3] == rule(shot.hit) == (5, 2)


@pytest.mark.parametrize("side", ["left", "right"])
def test_taking_over_starts_from_the_very_state_and_retries_with_one_key(game, watching, side):
    session = session_of(Settings())
    play(session, 900)
    watching.playhead.seek(900)
    take_over(game, side)
    for _ in range(2):
        match = game.screen.activity.session.match
        assert match.checksum() == session.match.checksum()
        game.down("W")
        game.wait(1.9)
        game.up("W")
        assert match.paddles[side == "right"].top == 0
        game.press("R")
    (path,) = Library().files()
    assert (load(path).ticks, passes_the_check(load(path))) == (match.tick, True)
    game.press("ESCAPE")
    game.select("Back to the replay")
    assert (game.screen, watching.playhead.tick) == (watching, 900)


def test_taking_over_from_a_match_leaves_that_match_as_it_was(game):
    match = game.play(paddle__length=40)
    game.down("W")
    game.down("UP")
    while not any(match.score):
        game.wait(0.1)
    before = match.checksum()
    game.press("R")
    take_over(game, "left")
    game.wait(2)
    game.press("ESCAPE")
    game.select("Title menu")
    assert game.screen.title == "Leave the game?"
    game.select("No, go back")
    game.select("Back to the replay")
    game.press("ESCAPE")
    assert (game.screen.activity.match, match.checksum()) == (match, before)


def test_a_match_that_was_taken_over_ends_and_sets_no_record(game):
    replay, _ = play(
        session_of(Settings().replace({"match.points_to_win": 1}), (Shaky(1), Shaky(2))), 9000
    )
    save(replay, FILE)
    drop(game, FILE).playhead.seek(replay.ticks - 1)
    take_over(game, replay.header.winner)
    game.wait(4)
    assert (game.screen.title, game.app.records.best) == ("You win", {})
    game.press("ESCAPE", "END", "T")
    assert "The match is over" in game.app.notices.text


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda header: header.update(rules_version=0), "the rules have changed"),
        (lambda header: header["gear"]["arena"].update(wind=3), "the rules have changed"),
        (lambda header: header["rules"].update({"paddle.speed": 699}), "the rules have changed"),
        (lambda header: header.update(rule="eased"), "--rule FILE.py:eased"),
    ],
)
def test_a_match_that_cannot_be_taken_over_says_so_and_plays_on(game, change, reason):
    save(recorded()[0], FILE)
    header, tracks = parts_of(FILE)
    change(header)
    watching = drop(game, write_parts(FILE, header, tracks))
    watching.playhead.seek(900)
    game.press("T")
    game.wait(0.1)
    assert reason in game.app.notices.text
    game.press("SPACE")
    game.wait(0.5)
    assert (game.screen, watching.playhead.tick) == (watching, 960)


def test_the_window_goes_on_while_a_gif_is_made(game, monkeypatch):
    save(recorded(None, 220)[0], FILE)
    watching = drop(game, FILE)
    go = threading.Event()
    save_gif = gif.save_gif
    monkeypatch.setattr(gif, "save_gif", lambda *job: go.wait(60) and save_gif(*job))
    game.press("G", "G")
    game.wait(0.5)
    assert (watching.playhead.tick, game.app.notices.text[:6]) == (60, "Making")
    go.set()
    while watching._gifs_under_way:
        time.sleep(0.01)
    (path,) = Library().folder.with_name("gifs").iterdir()
    assert game.app.notices.text == f"Saved {path}"
    with Image.open(path) as image:
        assert (image.size, image.is_animated) == ((640, 360), True)


def test_version_1_plays_to_its_end_with_no_rules_to_run(game, drawn, monkeypatch):
    monkeypatch.delattr("pong.match.match.Match.step")
    watching = drop(game, FIXTURE)
    game.press("F3", "UP", "UP")
    while not watching.paused:
        game.wait(0.5)
        texts = drawn()
    assert {"HARD", "EASY", "offset"} <= set(texts)


def test_the_painter_has_the_windows_colours():
    ours = (painter.COURT, painter.LINE, painter.TEXT, painter.GOOD, *painter.COLOURS.values())
    theirs = (NIGHT.court, NIGHT.line, NIGHT.text, NIGHT.good, NIGHT.left, NIGHT.right, NIGHT.quiet)
    assert tuple(rgb(int(colour[1:], 16)) for colour in ours) == theirs


def test_any_tampered_file_that_opens_can_be_watched(game):
    save(recorded("chaos", 1200)[0], FILE)
    opened = 0
    for path in mutants(FILE, 60, seed=2):
        try:
            watching = viewer.ReplayScreen(game.app, load(path))
        except ReplayError:
            continue
        opened += 1
        watching.shows_maths = True
        game.app.go_home(then=watching)
        for point in watching.highlights.points:
            watching.playhead.seek(point.end)
            game.draw()
    assert opened > 5
