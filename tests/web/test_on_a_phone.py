"""The page on a phone of 844 × 390, by fingers that the browser itself reports."""

import io
from pathlib import Path

import pytest
from PIL import Image

from pong.content.catalogue import catalogue
from pong.content.links import link_to
from pong.replay.file import pack
from tests.content.files import PADDLE
from tests.replay.recording import recorded

PADDLES = "[round(each.centre_y) for each in game.app.screen.activity.match.paddles]"
FULL_SCREEN = "__import__('js').document.fullscreenElement"
UPRIGHT = {"width": 390, "height": 844}
# Notes which event the page is handling at each call that a browser allows only as a finger lifts.
SPY = """() => {
    window.calls = [];
    const watched = [
        [HTMLInputElement.prototype, "click"],
        [HTMLInputElement.prototype, "focus"],
        [HTMLAnchorElement.prototype, "click"],
        [Clipboard.prototype, "writeText"],
        [Element.prototype, "requestFullscreen"],
    ];
    for (const [owner, name] of watched) {
        const real = owner[name];
        owner[name] = function (...given) {
            calls.push(`${name} in ${window.event?.type}`);
            return real.apply(this, given);
        };
    }
}"""


def start_a_match_for_two(phone):
    phone.tap("Two players")
    phone.tap("Start")
    assert phone.showing == "Ready"


def edges_of(phone, selector):
    """Return the left, top, right and bottom of an element, on the page."""
    box = phone.page.locator(selector).bounding_box()
    return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]


def test_the_first_frame_is_laid_out_for_touch(phone):
    assert "Full screen" in phone.first_words
    assert "Enter" not in phone.first_words
    assert phone.value("game.shell.canvas.viewport[:3]") == [1688, 780, 2]
    assert phone.page.locator("button:visible").count() == 0


def test_ready_pause_and_resume_count_while_another_finger_is_down(phone):
    start_a_match_for_two(phone)
    phone.finger_down(1, (60, 200))
    phone.wait(0.1)
    assert phone.showing == "Ready"
    phone.tap_at((780, 200))
    phone.wait(0.1)
    assert phone.showing == "LocalMatch"
    phone.tap("Pause")
    assert phone.showing == "Pause"
    phone.tap("Resume")
    assert phone.showing == "LocalMatch"
    phone.finger_to(1, phone.on_court(-60, 200))
    phone.until(f"{PADDLES} == [200, 360]")


def test_each_thumb_keeps_its_paddle_over_the_centre_line(phone):
    start_a_match_for_two(phone)
    phone.finger_down(1, (60, 200))
    phone.finger_down(2, (780, 200))
    phone.wait(0.1)
    phone.finger_to(1, phone.on_court(-60, 160))
    phone.finger_to(2, phone.on_court(1340, 560))
    phone.until(f"{PADDLES} == [160, 560]")
    phone.finger_to(1, phone.on_court(1000, 300))
    phone.until(f"{PADDLES} == [300, 560]")


def test_a_swipe_through_settings_scrolls_and_changes_nothing(phone):
    phone.tap("Settings")
    phone.python("before = game.app.settings")
    row_top = "control('deflection.max_scale').rect.top"
    x, y = phone.place_of("deflection.max_scale")
    top_before = phone.value(row_top)
    phone.finger_down(1, (x, y))
    for step in range(1, 5):
        phone.finger_to(1, (x + step, y - 12 * step))
    phone.finger_up(1)
    phone.wait(0.1)
    assert phone.value(row_top) == pytest.approx(top_before - 48)
    assert phone.python("game.app.settings == before")


def test_a_name_is_typed_by_an_input_method_or_pasted_or_cancelled(phone):
    name = "game.app.choices.names[0]"
    phone.tap("Two players")
    phone.tap("Left player")
    composing = {"text": "liming", "selectionStart": 6, "selectionEnd": 6}
    phone.devtools.send("Input.imeSetComposition", composing)
    phone.devtools.send("Input.insertText", {"text": "李明"})
    phone.page.tap("#done")
    assert phone.python(name) == "李明"
    assert "李明" in phone.words()

    phone.tap("Left player")
    phone.page.keyboard.type("Sam m")  # M would mute, if the game had it
    phone.page.tap("#cancel")
    assert phone.python(name) == "李明"
    assert not phone.python("game.app.settings.sound.muted")

    phone.page.evaluate("navigator.clipboard.writeText('Zoë of the long name')")
    phone.tap("Left player")
    phone.press("Control+v", "Enter")
    assert phone.python(name) == "Zoë of the lon"  # 14 characters
    assert phone.showing == "Setup"


def test_the_text_field_is_clear_of_a_keyboard_and_a_notch(phone):
    phone.set_insets(left=150, top=0, right=0, bottom=0)
    phone.tap("Two players")
    phone.tap("Right player")
    left, _, _, bottom = edges_of(phone, "form")
    assert left >= 150
    assert bottom <= 80  # a keyboard takes less than the other 310
    for part in ("#answer", "#cancel", "#done"):
        _, top, _, bottom = edges_of(phone, part)
        assert bottom - top >= 40


def test_upright_the_game_its_fingers_and_its_text_field_are_turned(phone):
    phone.page.set_viewport_size(UPRIGHT)
    phone.set_insets(left=1, top=47, right=2, bottom=34)
    assert phone.value("game.shell.canvas.viewport") == [1688, 780, 2, [47, 2, 34, 1]]
    assert edges_of(phone, "canvas") == (0, 0, 390, 844)

    # The picture is turned the same way as the fingers: the bright button is where one would tap.
    phone.wait(0.3)
    left, top, _, bottom = phone.value("control('Start the Tour').rect")
    picture = Image.open(io.BytesIO(phone.page.screenshot(scale="css"))).convert("RGB")
    assert picture.getpixel((390 - (top + bottom) / 2, left + 20)) == (0x41, 0xCC, 0xFF)

    phone.tap("Two players")
    phone.tap("Left player")
    left, top, right, bottom = edges_of(phone, "form")
    assert bottom - top > right - left
    assert left > 300
    assert top >= 47

    # A keyboard rises from the phone's own foot, and the field keeps above it.
    phone.page.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", {value: 500, configurable: true});
        visualViewport.dispatchEvent(new Event("resize"));
        delete visualViewport.height;
    }""")
    assert edges_of(phone, "form")[3] <= 500


def test_nothing_is_under_a_notch(phone):
    phone.set_insets(left=47, top=0, right=47, bottom=21)
    phone.tap("Settings")
    phone.wait(0.3)
    phone.words()
    texts = phone.value("[each.rect for each in game.shell.canvas.texts]")
    controls = phone.value("[game.shell.screen.layout.visible_part(each) for each in controls()]")
    in_sight = [rect for rect in texts + controls if rect[1] < rect[3]]
    assert len(in_sight) > 20
    for left, _, right, bottom in in_sight:
        assert left >= 47
        assert right <= 844 - 47
        assert bottom <= 390 - 21


def test_a_link_shows_its_card_by_name_and_waits_for_play(phone):
    spoon = Path("ложка.toml")
    spoon.write_text(f"{PADDLE}[paddle]\nlength = 77")
    phone.page.evaluate("link => { location.hash = link }", link_to(catalogue().at_path(spoon)))
    phone.place_of("Play")
    phone.wait(3)
    assert phone.showing == "Arrival"
    assert "ложка" in phone.words().lower()
    assert "ложка" not in phone.page.evaluate("Object.keys(localStorage).join()")
    phone.tap("Play")
    assert phone.python("game.app.screens[1].activity.match.paddles[0].length") == 77
    assert "ложка" in phone.page.evaluate("Object.keys(localStorage).join()")


def test_a_replay_is_opened_from_the_list_of_replays(phone):
    replay, _ = recorded(ticks=10)
    Path("friend.pongreplay").write_bytes(pack(replay, "a test"))
    phone.tap("More")
    phone.tap("Replays")
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Open a replay")
    chooser.value.set_files("friend.pongreplay")
    phone.tap("Play")
    phone.until("type(game.app.screen).__name__ == 'ReplayScreen'")


def test_leaving_full_screen_pauses_and_the_pause_menu_leads_back(phone):
    start_a_match_for_two(phone)
    phone.tap("Both ready")
    phone.tap("Pause")
    phone.tap("Full screen")
    phone.until(FULL_SCREEN)
    phone.tap("Resume")
    assert phone.showing == "LocalMatch"
    phone.page.evaluate("document.exitFullscreen()")
    phone.until("type(game.app.screen).__name__ == 'PauseScreen'")


def test_what_needs_a_gesture_is_asked_for_as_the_finger_lifts(phone):
    phone.python(f"""if True:
        from pong.storage.files import config_folder
        config_folder().mkdir(parents=True, exist_ok=True)
        (config_folder() / 'spoon.toml').write_text({PADDLE!r})
    """)
    phone.page.evaluate(SPY)
    phone.tap("Two players")
    phone.tap("Left player")
    phone.page.tap("#cancel")
    phone.tap("Back")
    phone.tap("More")
    phone.tap("Replays")
    with phone.page.expect_file_chooser():
        phone.tap("Open a replay")
    phone.tap("Back")
    phone.tap("More")
    phone.tap("Your files")
    with phone.page.expect_file_chooser():
        phone.tap("Open a file")
    assert phone.download(lambda: phone.tap("Save a backup")).suffix == ".zip"
    phone.tap("spoon.toml")
    phone.tap("Copy a link")
    phone.until("'The link is copied' in game.app.notices.text")
    assert "#spoon.2." in phone.page.evaluate("navigator.clipboard.readText()")

    phone.python("game.app.go_home()")
    phone.tap("Full screen")
    phone.until(FULL_SCREEN)
    phone.tap("Full screen")
    phone.until(f"not {FULL_SCREEN}")
    wanted = ["focus", "click", "click", "click", "writeText", "requestFullscreen"]
    assert phone.page.evaluate("calls") == [f"{name} in pointerup" for name in wanted]


def test_a_link_opens_a_days_run_and_a_tap_copies_the_result(phone):
    phone.page.evaluate("location.hash = 'today/2020-02-30/5'")
    phone.until("'is not a date' in game.app.notices.text")
    phone.page.evaluate("location.hash = 'today/2020-02-29/1250'")
    phone.until("type(game.app.screen).__name__ == 'TodayScreen'")
    assert "To beat: 1,250" in phone.words()
    phone.wait(0.7)
    phone.tap("Play")
    phone.python("run = game.app.screen.activity")
    phone.python("while not run.finished: run.tick()")
    phone.until("type(game.app.screen).__name__ == 'DaysResultScreen'")
    phone.wait(0.7)
    phone.tap("Copy the result")
    phone.until("'The link is copied' in game.app.notices.text")
    points = phone.python("run.mode.score")
    page = phone.page.evaluate("location.href")
    line = f"Contact Pong 2020-02-29: {points} points. Beat it: {page}#today/2020-02-29/{points}"
    assert phone.page.evaluate("navigator.clipboard.readText()") == line
