"""The web build, in a real browser. A tab takes seconds to load, so each test does a lot."""

from pathlib import Path

import pytest

from pong import load_settings
from pong.cli import main
from pong.content.catalogue import catalogue
from pong.content.installing import arrival_at
from pong.content.links import link_to
from tests.content.files import PADDLE, RIVAL, small_pack, write, write_zip

MATCH = "game.app.screen.activity.match"
SHOWING = "type(game.app.screen).__name__"
SCREENS = (
    *("match_for_one", "match_for_two", "challenges", "lab", "settings", "help", "replays"),
    *("records", "files", "billiards", "ramps", "dodge"),
)
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_match_by_keys_survives_a_reload_and_its_replay_passes_the_check(open_tab):
    tab = open_tab()
    tab.python("game.app.change({'match.points_to_win': 1, 'match.win_by_two': False})")
    tab.press("ArrowDown", "Enter", "Enter")
    tab.page.keyboard.down("w")
    tab.until(f"{MATCH}.paddles[0].centre_y == 60")
    tab.until(f"{SHOWING} == 'ResultScreen'")
    tab.page.keyboard.up("w")
    tab.page.reload()
    tab.wait_for_the_title()
    assert tab.python("game.app.settings.match.points_to_win") == 1
    assert tab.python("len(game.app.records.books['changed rules'].opponents)") == 1
    tab.click("More")
    assert "Network" not in tab.labels
    tab.click("Replays")
    tab.press("Enter")
    tab.until(f"{SHOWING} == 'ReplayScreen'")
    replay = tab.download(lambda: tab.press("d"))
    assert main(["replay", str(replay), "--check"]) == 0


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
    second.until(f"{SHOWING} == 'SettingsCardScreen'")
    assert second.python("game.app.settings.deflection.cone_degrees") != 77
    second.click("Yes, change them")
    second.until("game.app.settings.deflection.cone_degrees == 77")
    second.page.set_input_files("#file", write("my_arena.toml", ""))
    second.until("'my_arena.toml: kind is missing' in game.app.notices.text")
    assert "/" not in second.words()
    Path("settings.toml").unlink()
    second.click("More")
    second.click("Your files")
    saved = second.download(lambda: second.click("Download settings"))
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
    tab.click("Play")
    assert tab.python(f"{MATCH}.paddles[0].length") == 77
    assert tab.page.locator("b").count() == 0


def test_dropped_packs_and_a_link_of_several_files_are_kept(open_tab):
    write("maker/spoon.toml", f"{PADDLE}[paddle]\nlength = 77")
    cook = write("maker/повар.toml", f'{RIVAL}paddle = "spoon"')
    tab = open_tab(f"#{link_to(catalogue().at_path(cook))}")
    tab.click("Play")
    assert tab.python(f"{MATCH}.paddles[1].length") == 77
    tab.python("game.app.go_home()")

    tab.drop(write_zip("alps.zip", small_pack("Old")))
    tab.click("Keep for later")
    tab.until("'alps is in the menus' in game.app.notices.text")
    for name, text in small_pack("New").items():
        write(f"alps/inner/{name}", text)
    tab.drop("alps")
    tab.click("Replace the one I have")
    tab.click("Keep for later")
    tab.until(f"{SHOWING} == 'TitleScreen'")
    for number in range(501):
        write(f"heap/{number}.txt", "")
    tab.drop("heap")
    tab.until("'over 500 files' in game.app.notices.text")

    tab.page.reload()
    tab.wait_for_the_title()
    tab.python("from pong.content.cast import Rival")
    rivals = "[(each.full_name, each.title) for each in game.app.listing.own(Rival)]"
    tab.until(f"{rivals} == [('alps/boss', 'New'), ('повар/повар', '')]")
    assert tab.page.evaluate("Object.keys(localStorage).join().includes('.replaced/1/alps.zip')")
    tab.click("More")
    tab.click("Your files")
    tab.click("alps")
    saved = tab.download(lambda: tab.click("Download"))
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


def test_every_screen_opens_with_a_gamepad_and_sound_until_the_tab_is_hidden(open_tab, profile):
    profile.add_init_script("""
        window.started = 0;
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (at) {
            window.audio = this.context;
            started++;
            start.call(this, at);
        };
        const buttons = Array(16).fill({pressed: false});
        window.pad = {index: 0, mapping: "standard", axes: [0, 0], buttons};
        navigator.getGamepads = () => [pad];
    """)
    tab = open_tab()
    for name in SCREENS:
        tab.python(f"game.app.screens[0].open_{name}()")
        tab.wait(0.2)
        assert tab.showing != "Title"
        tab.press("ArrowDown")
        tab.frame()
    tab.python("game.app.go_home()")
    tab.page.evaluate("pad.buttons[0] = {pressed: true}")
    tab.until("hasattr(game.app.screen, 'activity')")
    tab.page.evaluate("pad.axes[1] = 1")
    tab.until(f"{MATCH}.paddles[0].centre_y == 660 and {MATCH}.balls")
    assert tab.page.evaluate("started") > 4  # the layers of the music, and then some sounds

    assert tab.page.evaluate("audio.state") == "running"
    tab.page.evaluate(HIDE, True)
    assert tab.showing == "Pause"
    tab.until("__import__('js').audio.state == 'suspended'")
    tab.page.evaluate(HIDE, False)
    tab.until("__import__('js').audio.state == 'running'")


def test_a_link_opens_a_new_tab_at_its_run_and_a_reload_half_way_keeps_the_score(open_tab):
    tab = open_tab("#today/2020-02-29/1250")
    tab.until(f"{SHOWING} == 'TodayScreen'")
    tab.wait(0.7)
    tab.click("Play")
    tab.python("run = game.app.screen.activity")
    tab.python("run.match.paddles[0].move_to(run.mode.timetable[0].paddle_y)")
    tab.python("game.app.devices.mouse_y = None")
    tab.until("run.mode.score == 20")  # a bull's-eye
    tab.page.reload()
    tab.wait_for_the_title()
    assert tab.showing == "Title"
    assert tab.value("game.app.records.shelf.days") == {"2020-02-29": 20}
