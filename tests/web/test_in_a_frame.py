"""The page in another site's iframe, as a portal shows it, which forbids all that it can."""

import pytest

from benchmarks.web_host import hosting

MATCH = "game.app.screen.activity.match"
FORBIDDEN = "gamepad 'none'; fullscreen 'none'; clipboard-write 'none'; autoplay 'none'"
# Neither allows forms, dialogs or downloads. Without its origin, a page has no storage either.
WITH_STORAGE = "allow-scripts allow-same-origin"
WITH_NO_STORAGE = "allow-scripts"
PORTAL = """<!doctype html>
<body style="margin: 0">
<iframe src="{address}" sandbox="{sandbox}" allow="{allow}" width="800" height="450"
  style="border: 0"></iframe>
"""


@pytest.fixture(scope="module", params=[WITH_STORAGE, WITH_NO_STORAGE])
def sandbox(request):
    return request.param


@pytest.fixture(scope="module")
def shared_frame(site, built_site, sandbox, tmp_path_factory):
    from tests.web.visitor import HOLD_FRAMES, FrameVisitor

    chromium, _ = site
    folder = tmp_path_factory.mktemp("portal")
    with hosting(built_site) as game, hosting(folder) as portal, chromium.new_context() as context:
        page = PORTAL.format(address=game.address, sandbox=sandbox, allow=FORBIDDEN)
        portal.files["index.html"] = page.encode()
        context.add_init_script(HOLD_FRAMES)
        frame = FrameVisitor(context, portal.address)
        frame.first_words = frame.words()
        yield frame


@pytest.fixture
def frame(shared_frame):
    """The game in the iframe, at the title."""
    yield shared_frame
    shared_frame.page.evaluate("document.querySelector('dialog').close()")
    shared_frame.go_home()
    assert shared_frame.errors == []


def test_it_starts_and_says_if_nothing_will_be_kept(frame, sandbox):
    assert "Start the Tour" in frame.first_words
    assert ("storage is refused" in frame.first_words) == (sandbox == WITH_NO_STORAGE)


def test_a_match_is_played_by_keys_where_gamepads_are_forbidden(frame):
    assert not frame.page.evaluate("document.featurePolicy.allowsFeature('gamepad')")
    frame.python("game.app.change({'match.points_to_win': 1, 'match.win_by_two': False})")
    frame.click("Play the computer")
    frame.press("Enter")
    frame.window.keyboard.down("w")
    frame.until(f"{MATCH}.paddles[0].centre_y == 60")
    frame.until("type(game.app.screen).__name__ == 'ResultScreen'")
    frame.window.keyboard.up("w")


def test_full_screen_is_not_offered(frame):
    assert "full screen" not in frame.first_words
    frame.click("Settings")
    frame.press("Alt+Enter")
    frame.until("'refused full screen' in game.app.notices.text")


def test_a_name_is_entered_where_forms_are_forbidden(frame):
    frame.click("Two players")
    frame.click("Left player")
    frame.press("A", "l", "Enter")
    assert frame.python("game.app.choices.names[0]") == "Al"
    frame.click("Left player")
    frame.press("B", "o")
    frame.page.locator("#done").dispatch_event("click")
    assert frame.python("game.app.choices.names[0]") == "Bo"


def test_a_link_is_shown_for_copying_where_the_clipboard_is_forbidden(frame):
    frame.click("Two players")
    frame.click("Left player")
    frame.press("C", "y", "Enter")
    frame.python("game.app.browser.share('today/2020-02-29/20', 'Beat it:')")
    frame.until("__import__('js').document.querySelector('dialog').open")
    selected = frame.page.evaluate("getSelection().toString()")
    assert selected == f"Beat it: {frame.page.url}#today/2020-02-29/20"
    frame.press("Enter")
    assert frame.python("game.app.choices.names[0]") == "Cy"  # the field's last use is over
