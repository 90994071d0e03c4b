"""The page in Firefox and in WebKitGTK. `.ci/other_browsers` runs these tests."""

import io
from contextlib import closing
from ipaddress import ip_address

import ifaddr
import pytest
from PIL import Image

from benchmarks.web_host import hosting
from tests.web.fingerprints import check_fingerprints
from tests.web.needs import need, unavailable

DOWN = "\ue015"  # as WebDriver names the key
ENTER = "\ue006"
SHOWING = "type(game.app.screen).__name__"
LEFT_BLUE = (0x41, 0xCC, 0xFF)  # the left player's colour, in which the title is drawn
PROGRAMS = {"Firefox": "firefox-esr", "WebKit": "WebKitWebDriver"}


def has_only_loopback():
    addresses = [each for adapter in ifaddr.get_adapters() for each in adapter.ips]
    texts = [each.ip if each.is_IPv4 else each.ip[0] for each in addresses]
    return all(ip_address(text).is_loopback for text in texts)


@pytest.fixture(scope="session", autouse=True)
def only_loopback():
    if not has_only_loopback():
        unavailable("run these with .ci/other_browsers, which leaves them only loopback")


@pytest.fixture(scope="module")
def host(built_site):
    with hosting(built_site) as running:
        running.cache_control = "no-store"  # so that only the page itself can keep its files
        yield running


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request, host, tmp_path_factory):
    """A browser that has loaded the game. The tests share it, as it takes seconds to start."""
    need(programs=[PROGRAMS[request.param]], libraries=["marionette_driver", "selenium"])
    from tests.web import other_browsers

    start = getattr(other_browsers, request.param)
    folder = tmp_path_factory.mktemp(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(folder))  # where a browser puts its caches
        with closing(start(folder)) as browser:
            browser.visit(host.address)
            yield browser


@pytest.fixture
def tab(browser):
    """The game at its title."""
    browser.python("game.app.go_home()")
    yield browser
    assert browser.errors == []


def go_down_to(tab, label):
    """Press Down until a control has the focus. On a busy machine a press may last, and repeat."""
    for _ in range(30):
        tab.press(DOWN)
        if tab.python("game.app.screen.focus.label") == label:
            return
    pytest.fail(f"Down never led to {label}")


def test_the_title_is_drawn(tab):
    tab.until("__import__('js').pong.frames > 10")  # so that some have reached the display
    picture = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
    counts = {colour: count for count, colour in picture.getcolors(maxcolors=2**24)}
    assert counts.get(LEFT_BLUE, 0) > 1000


def test_the_fingerprints_are_the_same(tab):
    check_fingerprints(tab)


def test_a_match_by_keys_survives_a_reload(tab):
    tab.python("game.app.change({'match.points_to_win': 1, 'match.win_by_two': False})")
    go_down_to(tab, "Play the computer")
    tab.press(ENTER)
    tab.until(f"{SHOWING} == 'SetupScreen'")
    tab.press(ENTER)
    tab.until("hasattr(game.app.screen, 'activity')")
    tab.python("match = game.app.screen.activity.match")
    tab.key_down("w")
    tab.until("match.paddles[0].centre_y == 60")  # at the top, as it is 120 long
    tab.until(f"{SHOWING} == 'ResultScreen'")
    tab.key_up("w")
    assert tab.errors == []

    tab.reload()
    assert tab.showing == "Title"
    assert tab.python("game.app.settings.match.points_to_win") == 1
    assert tab.python("len(game.app.records.books['changed rules'].opponents)") == 1


def test_after_a_visit_it_starts_with_its_host_down(tab, host, monkeypatch):
    tab.wait_until_kept()
    monkeypatch.setattr(host, "is_down", True)
    tab.visit(host.address)
    assert tab.showing == "Title"
    assert tab.script("return navigator.serviceWorker.controller !== null")
    tab.wait_until_kept()
    assert tab.python("game.app.notices.text") == ""  # as it would tell of any lack of sound
