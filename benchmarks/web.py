"""The browser build in Chromium, on software rendering: its size, start-up and frames.

It is measured on a slow link, with the processor at full speed and slowed as for a cheap phone.
It needs npm, Chromium and the extra `browser`. tests/web drives the page with the same class.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from benchmarks.web_host import hosting
from scripts.build_web import build, server

FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
]
BITS_A_SECOND = 9e6
ROUND_TRIP = 0.04  # seconds
SLOWDOWNS = (1, 4)
PHONE = {"width": 844, "height": 390}
START_A_MATCH = "game.app.screen.play(('hard', 'magpie'), seed=1)"
MATCH_SECONDS = 10
# The page sets `window.pong` just after it has drawn the title.
NOTE_THE_TITLE = """
Object.defineProperty(window, "pong", {
    configurable: true,
    set(value) {
        Object.defineProperty(window, "pong", { value });
        window.titleAt = performance.now();
        const fetched = performance.getEntriesByType("resource");
        const paths = fetched.map((entry) => new URL(entry.name).pathname);
        window.pathsBeforeTheTitle = ["/index.html", ...paths];
    },
});
"""


@contextmanager
def chromium_serving(folder):
    """Serve a folder on 127.0.0.1, and yield a browser and the address of the page."""
    with server(folder) as site, sync_playwright() as playwright:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        try:
            yield browser, f"http://127.0.0.1:{site.server_port}/"
        finally:
            browser.close()
            site.shutdown()


class Tab:
    """The game in one tab of the browser, with the errors that its page has raised."""

    def __init__(self, context, address):
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(address)
        self.wait_for_the_title()

    def wait_for_the_title(self):
        self.page.locator("#progress").wait_for(state="hidden", timeout=90_000)
        assert self.page.locator("#loading").is_hidden(), self.page.inner_text("#status")
        self.page.evaluate("pong.python.globals.set('game', pong.game)")
        self.python("import os; os.environ['PONG_RAISE_ERRORS'] = '1'")
        if self.python("type(game.app.screen).__name__ == 'ErrorScreen'"):
            self.errors.append("The game recovered from an error as it started.")

    def python(self, code):
        return self.page.evaluate("code => pong.python.runPython(code)", code)

    def until(self, condition, seconds=40):
        """Wait until a Python expression is true in the page."""
        deadline = time.monotonic() + seconds
        while not self.python(f"bool({condition})"):
            assert time.monotonic() < deadline, f"never {condition}: {self.errors}"
            self.page.wait_for_timeout(50)


class Figures(NamedTuple):
    megabytes: float  # before the title
    first_visit: float  # seconds to the title
    later_visit: float
    python_a_frame: float  # milliseconds
    frames_a_second: float


def seconds_to_title(page, address):
    page.goto(address, wait_until="commit")
    page.wait_for_function("() => window.titleAt", polling=250, timeout=180_000)
    return page.evaluate("titleAt") / 1000


def new_page(context, slowdown):
    page = context.new_page()
    page.add_init_script(NOTE_THE_TITLE)
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


def frames_of_a_match(page):
    """Return the milliseconds of Python a frame, and the frames a second, in a match."""
    page.evaluate("pong.python.globals.set('game', pong.game)")
    page.evaluate("code => pong.python.runPython(code)", START_A_MATCH)
    page.wait_for_timeout(3000)
    counters = "[pong.frames, pong.busy, performance.now()]"
    before = page.evaluate(counters)
    page.wait_for_timeout(MATCH_SECONDS * 1000)
    after = page.evaluate(counters)
    frames, busy, milliseconds = (new - old for old, new in zip(before, after, strict=True))
    return busy / frames, 1000 * frames / milliseconds


def visit(playwright, folder, slowdown):
    """Visit a build twice, from a new profile, and play a match in between."""
    with hosting(folder) as host, tempfile.TemporaryDirectory() as profile:
        host.bits_a_second = BITS_A_SECOND
        host.round_trip = ROUND_TRIP
        # A profile on disk, since one in memory would not cache the large files.
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=FLAGS, viewport=PHONE
        )
        page = new_page(context, slowdown)
        first_visit = seconds_to_title(page, host.address)
        early_paths = page.evaluate("pathsBeforeTheTitle")
        sizes = [size for path, size in host.sent if f"/{path}" in early_paths]
        frames = frames_of_a_match(page)
        page.close()
        later_visit = seconds_to_title(new_page(context, slowdown), host.address)
        context.close()
    return Figures(sum(sizes) / 1e6, first_visit, later_visit, *frames)


def report(ours, peer):
    """Print the median of each figure, as a ratio to the peer's if there is one."""
    for name in Figures._fields:
        our_median = statistics.median(getattr(run, name) for run in ours)
        line = f"  {name.replace('_', ' ')}: {our_median:.2f}"
        if peer:
            peer_median = statistics.median(getattr(run, name) for run in peer)
            line += f", {our_median / peer_median:.2f}× the peer's {peer_median:.2f}"
        print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout, whose build is the peer")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if options.beside:
        command = [sys.executable, "-m", "scripts.build_web"]
        subprocess.run(command, cwd=options.beside, check=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        our_build = build(Path(folder))
        for slowdown in SLOWDOWNS:
            ours = []
            peer = []
            for _ in range(options.repeats):  # by turns, to share any busy spell
                ours.append(visit(playwright, our_build, slowdown))
                if options.beside:
                    peer.append(visit(playwright, options.beside / "dist/web", slowdown))
            print(f"With the processor slowed {slowdown}×")
            report(ours, peer)


if __name__ == "__main__":
    main()
