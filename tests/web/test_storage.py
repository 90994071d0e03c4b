"""What the page keeps in a real browser's storage."""

import json
from pathlib import Path

from pong.play.activity import Context
from pong.play.belongings import backup_of, open_backup, restore
from pong.replay.file import pack
from pong.settings.store import SettingsStore
from tests.content.files import PADDLE
from tests.replay.recording import recorded

REPLAY = "2026-01-01_10-00-00_abcd.pongreplay"
FILL = """() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
        const more = (localStorage.getItem("filler") ?? "") + "x".repeat(size);
        try { localStorage.setItem("filler", more); } catch {}
    }
}"""


def released_keys(address, rally):
    """Return a save as the first release stored it, with a character for each byte."""
    records = {"version": 2, "best": {"longest_rally": rally}}
    files = {
        "config/pong/settings.toml": b'[paddle]\nleft = "spoon"\n',
        "config/pong/paddles/spoon.toml": PADDLE.encode(),
        "data/pong/records.json": json.dumps(records).encode(),
        "data/pong/choices.json": '{"names": ["Zoë", "Bo"]}'.encode(),
        "data/pong/replays.json": json.dumps({"saved": [REPLAY], "starred": [REPLAY]}).encode(),
        f"data/pong/replays/{REPLAY}": pack(recorded(None, 10)[0], REPLAY),
    }
    return {f"pong:{address}:/home/player/{path}": files[path].decode("latin-1") for path in files}


def test_old_saves_outlast_a_move_a_full_storage_and_a_trip_to_the_desktop(site, profile, open_tab):
    def serve_the_one_build(route):
        name = route.request.url.removeprefix(site[1]).split("/", 2)[2]
        route.fulfill(response=route.fetch(url=site[1] + name))

    profile.route(f"{site[1]}html/**", serve_the_one_build)
    profile.add_init_script("navigator.storage.persist = () => { window.askedToLast = true; }")
    page = profile.new_page()
    page.goto(f"{site[1]}licences.txt")
    old = released_keys("/html/111/", rally=11) | released_keys("/html/999/", rally=99)
    page.evaluate("keys => Object.assign(localStorage, keys) && null", old)

    first = open_tab("html/111/")
    assert first.python("game.app.records.best['longest_rally']") == 11
    first.python("game.app.records.submit('longest_rally', 12)")
    tab = open_tab("html/222/")
    tab.python("from pong.replay.library import Library, load")
    assert tab.python("game.app.records.best['longest_rally']") == 12
    assert tab.python("game.app.settings.paddle.left + game.app.choices.names[0]") == "spoonZoë"
    assert tab.python("load(Library().folder / Library().starred().pop()).ticks") == 10

    tab.page.evaluate(FILL)
    tab.python("game.app.records.submit('fastest_shot', 900)")
    tab.python("game.app.choices.choose_name('right', 'Cy')")
    assert "No space left" in tab.python("game.app.notices.text")
    assert "fastest_shot" not in tab.page.evaluate("Object.values(localStorage).join()")
    tab.page.evaluate("localStorage.removeItem('filler')")
    tab.until("'fastest_shot' in type(game.app.records)().best")  # it saves as its time passes
    first.until("'fastest_shot' in game.app.records.best and game.app.choices.names[1] == 'Cy'")
    first.page.close()

    tab.python("game.app.screens[0].open_files()")
    saved = tab.download(lambda: tab.click("Save a backup"))
    assert tab.page.evaluate("askedToLast")
    tab.click("What was saved at /html/999/")
    tab.click("Yes, restore it")
    tab.until("game.app.records.best == {'longest_rally': 99}")

    desktop = Context(SettingsStore())
    restore(desktop, open_backup(saved))
    assert desktop.records.best == {"longest_rally": 12, "fastest_shot": 900}
    desktop.store.change({"deflection.cone_degrees": 61})
    Path("desktop.zip").write_bytes(backup_of(desktop.store.path).zipped())
    tab.drop("desktop.zip")
    tab.click("Yes, restore it")
    tab.until("game.app.settings.deflection.cone_degrees == 61")
    assert tab.python("game.app.records.best['fastest_shot']") == 900

    tab.python("game.app.screens[0].open_files()")
    tab.click("Delete What was saved at /html/999/")
    tab.click("Yes, delete")
    tab.python("from pong.storage.aside import clear_set_aside; clear_set_aside()")
    keys = tab.page.evaluate("Object.keys(localStorage)")
    assert len(keys) == 6
    assert all(key.startswith("pong2:") for key in keys)
