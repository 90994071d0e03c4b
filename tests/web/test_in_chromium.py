"""The web build, in a real browser. A tab takes seconds to load, so each test does a lot."""

from pathlib import Path

import pytest

from benchmarks.fingerprints import CONTENT, MATCHES
from pong import load_settings
from pong.cli import main
from pong.content.catalogue import catalogue
from pong.content.installing import arrival_at
from pong.content.links import link_to
from tests.content.files import PADDLE, RIVAL, small_pack, write, write_zip

ROOT = Path(__file__).parents[2]
MATCH = "game.app.screen.activity.match"
SHOWING = "type(game.app.screen).__name__"
SCREENS = "setup practice lab settings help replays records dodge billiards ramps"
SCALE = 800 / 1280


def tap(tab, label):
    row = f"next(row for row in game.app.screen.menu.widgets if row.label == {label!r})"
    tab.until(f"any(row.label == {label!r} for row in game.app.screen.menu.widgets)")
    tab.until(f"{row}.rect.left > 0 and game.app.screen.age > 0.3")
    tab.page.touchscreen.tap(*(tab.python(f"{row}.rect.centre.{axis}") * SCALE for axis in "xy"))


def download(tab, action):
    with tab.page.expect_download() as started:
        action()
    started.value.save_as(started.value.suggested_filename)
    return Path(started.value.suggested_filename)


def drop(tab, path):
    """Drag a real file or folder onto the page."""
    session = tab.page.context.new_cdp_session(tab.page)
    data = {"items": [], "files": [str(Path(path).resolve())], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 400, "y": 200, "data": data})


def test_the_fingerprints_are_the_same(open_tab):
    tab = open_tab()
    tab.python("import sys; from pathlib import Path")
    for file in (ROOT / "benchmarks/fingerprints.py", *CONTENT.iterdir()):
        copy = f"Path('/tmp/checkout/{file.relative_to(ROOT).as_posix()}')"
        tab.python(f"{copy}.parent.mkdir(parents=True, exist_ok=True)")
        tab.python(f"{copy}.write_bytes({file.read_bytes()!r})")
    tab.python("sys.path.append('/tmp/checkout/benchmarks'); from fingerprints import fingerprint")
    found = [f"{tab.python(f'fingerprint({name!r})')} {name}" for name in MATCHES]
    assert found == (ROOT / "tests/fingerprints.txt").read_text().splitlines()


def test_a_match_by_keys_survives_a_reload_and_its_replay_passes_the_check(open_tab):
    tab = open_tab()
    tab.python("game.app.change({'match.points_to_win': 1, 'match.win_by_two': False})")
    for key in ("ArrowDown", "Enter", "Enter"):
        tab.page.keyboard.press(key)
    tab.page.keyboard.down("w")
    tab.until(f"{MATCH}.paddles[0].centre_y == 60")
    tab.until(f"{SHOWING} == 'ResultScreen'")
    tab.page.keyboard.up("w")
    tab.page.reload()
    tab.wait_for_the_title()
    assert tab.python("game.app.settings.match.points_to_win") == 1
    assert tab.python("len(game.app.records.books['changed rules'].opponents)") == 1
    tap(tab, "More")
    assert "Network" not in tab.python("str([row.label for row in game.app.screen.menu.widgets])")
    tap(tab, "Replays")
    tab.page.keyboard.press("Enter")
    tab.until(f"{SHOWING} == 'ReplayScreen'")
    replay = download(tab, lambda: tab.page.keyboard.press("d"))
    assert main(["replay", str(replay), "--check"]) == 0


def test_two_thumbs_move_two_paddles_and_a_hidden_tab_pauses(open_tab, profile):
    tab = open_tab()
    tab.python("game.app.choices.choose_opponent('friend')")
    tap(tab, "Play")
    tap(tab, "Start")
    for x in (100, 700):  # both are ready
        tab.page.touchscreen.tap(x, 300)
    tab.until(f"{SHOWING} == 'PlayScreen'")
    thumbs = [{"x": 150, "y": 100, "id": 1}, {"x": 650, "y": 350, "id": 2}]
    touch = {"type": "touchStart", "touchPoints": thumbs}
    profile.new_cdp_session(tab.page).send("Input.dispatchTouchEvent", touch)
    tab.until(f"[round(each.centre_y) for each in {MATCH}.paddles] == [160, 560]")
    tab.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true});"
        "document.dispatchEvent(new Event('visibilitychange'))"
    )
    assert tab.python(SHOWING) == "PauseScreen"


def test_two_tabs_lose_nothing_and_files_pass_both_ways(open_tab):
    first = open_tab()
    second = open_tab()
    first.python("game.app.records.submit('longest_rally', 12)")
    second.page.wait_for_timeout(300)
    second.python("game.app.records.submit('fastest_shot', 900)")
    first.until("type(game.app.records)().best == {'longest_rally': 12, 'fastest_shot': 900}")
    first.page.close()

    Path("settings.toml").write_text("[deflection]\ncone_degrees = 77\n")
    second.page.set_input_files("#file", "settings.toml")
    second.until(f"{SHOWING} == 'Dialog'")
    assert second.python("game.app.settings.deflection.cone_degrees") != 77
    tap(second, "Yes, change them")
    second.until("game.app.settings.deflection.cone_degrees == 77")
    second.page.set_input_files("#file", write("my_arena.toml", ""))
    second.until("'my_arena.toml: kind is missing' in game.app.notices.text")
    Path("settings.toml").unlink()
    tap(second, "More")
    tap(second, "Files and links")
    saved = download(second, lambda: tap(second, "Download settings.toml"))
    assert load_settings(saved).deflection.cone_degrees == 77


def test_a_link_is_played_or_refused_even_with_no_storage(open_tab, profile):
    profile.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }})"
    )
    Path("spoon.toml").write_text('kind = "paddle"\ntitle = "<b>Spoon"\n[paddle]\nlength = 77')
    link = link_to(catalogue().at_path(Path("spoon.toml")))
    tab = open_tab(f"#{link[:-5]}")
    tab.until("'storage is refused' in game.app.notices.text")
    assert "cut short" in tab.python("game.app.notices.text")
    tab.page.evaluate("link => { location.hash = link }", link)
    tab.until(f"{SHOWING} == 'PlayScreen' and {MATCH}.paddles[0].length == 77")
    assert tab.page.locator("b").count() == 0


def test_dropped_packs_and_a_link_of_several_files_are_kept(open_tab):
    write("maker/spoon.toml", f"{PADDLE}[paddle]\nlength = 77")
    cook = write("maker/повар.toml", f'{RIVAL}paddle = "spoon"')
    tab = open_tab(f"#{link_to(catalogue().at_path(cook))}")
    tab.until(f"{SHOWING} == 'PlayScreen' and {MATCH}.paddles[1].length == 77")
    tab.python("game.app.go_home()")

    drop(tab, write_zip("alps.zip", small_pack("Old")))
    tab.until("'alps is in the menus' in game.app.notices.text")
    for name, text in small_pack("New").items():
        write(f"alps/inner/{name}", text)
    drop(tab, "alps")
    tap(tab, "Replace the one I have")
    tab.until(f"{SHOWING} == 'TitleScreen'")
    for number in range(501):
        write(f"heap/{number}.txt", "")
    drop(tab, "heap")
    tab.until("'over 500 files' in game.app.notices.text")

    tab.page.reload()
    tab.wait_for_the_title()
    tab.python("from pong.content.cast import Rival")
    rivals = "[(each.full_name, each.title) for each in game.app.listing.own(Rival)]"
    tab.until(f"{rivals} == [('alps/boss', 'New'), ('повар/повар', '')]")
    assert tab.page.evaluate("Object.keys(localStorage).join().includes('.replaced/1/alps.zip')")
    tap(tab, "More")
    tap(tab, "Files and links")
    saved = download(tab, lambda: tap(tab, "Download alps.zip"))
    assert [each.title for each in arrival_at(saved).contents] == ["New", "", "New"]


@pytest.mark.parametrize(
    ("script", "lack"),
    [
        ("HTMLCanvasElement.prototype.getContext = () => null", "WebGL2"),
        ("delete window.WebAssembly", "WebAssembly"),
    ],
)
def test_a_browser_that_lacks_something_is_told_so(site, profile, script, lack):
    profile.add_init_script(script)
    page = profile.new_page()
    page.goto(site[1])
    page.get_by_text(f"This browser has no {lack}").wait_for(timeout=10_000)
    assert page.locator("#progress").is_hidden()


def test_every_screen_opens_with_sound_and_a_gamepad(open_tab, profile):
    profile.add_init_script("""
        window.started = 0;
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (at) { started++; start.call(this, at); };
        window.pad = {index: 0, axes: [0, 0], buttons: Array(16).fill({pressed: false})};
        navigator.getGamepads = () => [pad];
    """)
    tab = open_tab()
    for name in SCREENS.split():
        tab.python(f"game.app.screens[0].open({name!r})")
        tab.page.keyboard.press("Space")
        tab.until("game.app.screen.age > 0.2")
    tab.python("game.app.go_home()")
    tab.page.evaluate("pad.buttons[0] = {pressed: true}")
    tab.until(f"{SHOWING} == 'PlayScreen'")
    tab.page.evaluate("pad.axes[1] = 1")
    tab.until(f"{MATCH}.paddles[0].centre_y == 660 and {MATCH}.balls")
    assert tab.page.evaluate("started") > 4  # the layers of the music, and then some sounds
