"""How the page loads: from hosts good and bad, with no network, and across a new release."""

import gzip
import json
import shutil
from collections import Counter

import pytest

MATCH = "game.app.screen.activity.match"
LARGE_FILES = ("python.wasm", "python.bin", "libraries.bin", "game.bin", "sound.bin")
UNTIL_KEPT = "async () => { await pong.finished; await navigator.serviceWorker.ready; }"


@pytest.fixture
def host(built_site):
    from benchmarks.web_host import hosting

    with hosting(built_site) as running:
        yield running


@pytest.fixture
def visit(site, host):
    """Return a function that opens a tab at the host, in a profile that is new to it."""
    from tests.web.conftest import SMALL_WINDOW, new_profile
    from tests.web.visitor import Visitor

    with new_profile((site[0], host.address), viewport=SMALL_WINDOW) as context:
        yield lambda link="": Visitor(context, host.address + link)


@pytest.fixture
def failure(site):
    """Return a function that opens an address, and gives the message that the page ends with."""
    with site[0].new_context() as context:

        def message_at(address, script=";"):
            page = context.new_page()
            page.add_init_script(script)
            page.goto(address)
            page.locator("#progress").wait_for(state="hidden", timeout=90_000)
            assert page.locator("#loading").is_visible()
            return page.inner_text("#status")

        yield message_at


def path_of(host, name):
    return next(path for path in host.files if path.endswith(f"/{name}"))


def next_release(built_site, folder):
    """Write a site whose archives are the same but for a mark in the game's, and return it."""
    from scripts.web_site import write_site

    release = folder / "archives"
    release.mkdir()
    for name in LARGE_FILES:
        shutil.copy(next(built_site.glob(f"release-*/{name}")), release)
    first_line, files = gzip.decompress((release / "game.bin").read_bytes()).split(b"\n", 1)
    sizes = json.loads(first_line) | {"newer.txt": 3}
    marked = json.dumps(sizes).encode() + b"\n" + files + b"new"
    (release / "game.bin").write_bytes(gzip.compress(marked, compresslevel=1))
    write_site(folder / "site", release, address="https://example.org/pong/")
    return folder / "site"


def is_newer(tab):
    return tab.python("os.path.exists('/game/newer.txt')")


def reload(tab):
    tab.page.reload()
    tab.wait_for_the_title()


def test_under_8_mb_come_before_the_title(built_site):
    paths = [built_site / "index.html", *built_site.glob("release-*/*")]
    early = [path for path in paths if path.name != "sound.bin"]
    assert sum(len(gzip.compress(path.read_bytes())) for path in early) < 8e6


def test_one_visit_to_a_host_that_forbids_caching_is_enough_to_play_with_no_network(host, visit):
    host.cache_control = "no-store"
    tab = visit()
    tab.page.evaluate(UNTIL_KEPT)
    tab.python("game.app.records.submit('longest_rally', 12)")
    times_sent = Counter(path for path, _ in host.sent)
    assert {times_sent[path_of(host, name)] for name in LARGE_FILES} == {1}
    tab.page.close()

    host.is_down = True
    tab = visit("?from=a_chat#today/2020-02-29/1250")
    assert tab.showing == "Today"
    assert tab.python("game.app.records.best['longest_rally']") == 12
    tab.page.evaluate("pong.finished")
    assert "no sound" not in tab.python("game.app.notices.text")
    assert tab.errors == []


def test_a_new_release_takes_over_whole_at_the_next_start(built_site, host, visit, tmp_path):
    tab = visit()
    tab.page.evaluate(UNTIL_KEPT)
    tab.python("game.app.change({'match.points_to_win': 4})")
    tab.python("game.app.screen.play(('easy', 'easy'), seed=1)")
    old_game = path_of(host, "game.bin")
    host.publish(next_release(built_site, tmp_path))
    assert old_game not in host.files

    # Half of the new release does not replace the old one.
    new_game = path_of(host, "game.bin")
    held_back = host.files.pop(new_game)
    other = tab.page.context.new_page()
    other.goto(host.address)
    other.get_by_text("game.bin did not come").wait_for(timeout=90_000)
    other.close()
    tab.until(f"{MATCH}.balls")  # and the match has gone on
    host.is_down = True
    reload(tab)
    assert not is_newer(tab)

    host.is_down = False
    host.files[new_game] = held_back
    reload(tab)
    assert is_newer(tab)
    tab.page.evaluate(UNTIL_KEPT)
    kept = tab.page.evaluate(
        """async () => {
            const cache = await caches.open(`pong ${location.href}`);
            return (await cache.keys()).map((request) => request.url);
        }"""
    )
    assert host.address + new_game in kept
    assert host.address + old_game not in kept

    host.is_down = True
    reload(tab)
    assert is_newer(tab)
    assert tab.python("game.app.settings.match.points_to_win") == 4
    picture = tab.page.get_attribute("[property='og:image']", "content")
    assert picture == "https://example.org/pong/pictures/preview.png"
    assert "pictures/preview.png" in host.files


def test_it_plays_with_no_service_worker_and_through_another_scripts_error(host, visit):
    del host.files["worker.js"]
    tab = visit()
    tab.page.evaluate("pong.finished")
    assert tab.python("game.app.notices.text") == ""
    tab.page.evaluate("reportError(new Error('a script of the browser'))")
    tab.press("Enter")
    tab.until("hasattr(game.app.screen, 'activity')")
    assert tab.page.locator("#loading").is_hidden()

    tab.python("del game.shell")
    with pytest.raises(Exception, match="shell"):
        tab.frame()
    assert tab.page.inner_text("#status").startswith("The game has stopped.")


def test_it_plays_in_silence_if_the_sound_does_not_come(host, visit):
    del host.files[path_of(host, "sound.bin")]
    tab = visit()
    tab.page.evaluate("pong.finished")
    assert "There is no sound. sound.bin did not come" in tab.python("game.app.notices.text")
    tab.press("Enter")
    tab.until(f"hasattr(game.app.screen, 'activity') and {MATCH}.balls")
    assert tab.errors == []


def test_chromium_would_put_it_on_a_home_screen_sideways(desktop):
    answer = desktop.devtools.send("Page.getAppManifest")
    assert answer["errors"] == []
    assert answer["manifest"]["display"] == "kFullscreen"
    assert answer["manifest"]["orientation"] == "LANDSCAPE"
    obstacles = desktop.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}  # as a test's profile is


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("main.js", "Its scripts did not load"),
        ("storage.js", "Its scripts did not load"),
        ("python.bin", "python.bin did not come, as the site answered 404"),
        ("python.wasm", "python.wasm did not come, as the site answered 404"),
    ],
)
def test_a_missing_file_is_told_of(host, failure, name, cause):
    del host.files[path_of(host, name)]
    assert cause in failure(host.address)


@pytest.mark.parametrize("name", ["python.wasm", "python.bin"])
def test_a_connection_that_is_lost_half_way_is_told_of(host, failure, name):
    host.breaks_off.add(path_of(host, name))
    assert f"{name} did not come, as the connection failed" in failure(host.address)


def test_a_site_that_hangs_is_told_of_and_a_button_reloads_the_page(site, host):
    with site[0].new_context() as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.clock.pause_at(1)
        unanswered = []
        page.route("**/main.js", lambda route: unanswered.append(route), times=1)
        with page.expect_request("**/main.js"):
            page.goto(host.address, wait_until="commit")
        page.clock.run_for(14_000)
        assert "taking long" not in page.inner_text("#loading")
        assert page.locator("#reload").is_hidden()
        page.clock.run_for(2_000)
        assert "taking long" in page.inner_text("#loading")

        del host.files[path_of(host, "main.js")]
        page.click("#reload")
        page.get_by_text("Its scripts did not load").wait_for()
        page.clock.run_for(20_000)
        assert "taking long" not in page.inner_text("#loading")
        assert page.locator("#reload").is_visible()


def test_an_archive_that_is_cut_short_is_told_of(host, failure):
    path = path_of(host, "python.bin")
    host.files[path] = host.files[path][:100_000]
    assert "python.bin is damaged or cut short" in failure(host.address)


@pytest.mark.parametrize(
    ("suffix", "cause"),
    [(".js", "gives them the wrong type"), (".wasm", "gives .wasm files the type text/plain")],
)
def test_a_host_with_a_wrong_type_is_told_of(host, failure, suffix, cause):
    host.types[suffix] = "text/plain"
    assert cause in failure(host.address)


def test_webassembly_that_the_browser_refuses_is_told_of(host, failure):
    host.files["index.html"] = host.files["index.html"].replace(b"'wasm-unsafe-eval'", b"")
    assert "WebAssembly did not come whole, or can't be run" in failure(host.address)


def test_too_little_memory_to_start_python_is_told_of(host, failure):
    no_memory = """
        const instantiate = WebAssembly.instantiate;
        WebAssembly.instantiate = async (module, imports) => {
            if (imports) throw new RangeError("Out of memory"); // Pyodide's small helper has none
            return instantiate(module);
        };
    """
    assert "Out of memory" in failure(host.address, no_memory)


def test_the_page_as_a_file_says_that_it_needs_a_server(built_site, failure):
    assert "on a web server" in failure((built_site / "index.html").as_uri())
