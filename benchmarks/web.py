"""The browser build in Chromium, on software rendering: its size, start-up and frames.

It needs npm, Chromium and the extra `browser`. tests/web drives the page with the same class.
"""

import gzip
import shutil
import threading
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from scripts.build_web import build, server

FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
]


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


def main():
    folder = build()
    files = [path for path in folder.rglob("*") if path.is_file()]
    print(f"{sum(len(gzip.compress(path.read_bytes())) for path in files) / 1e6:.1f} MB gzipped")
    with chromium_serving(folder) as (browser, address):
        for _ in range(3):
            context = browser.new_context(viewport={"width": 1280, "height": 720})
            began = time.perf_counter()
            tab = Tab(context, address)
            loaded = time.perf_counter() - began
            tab.python("game.app.screen.play(('hard', 'magpie'), seed=1)")
            tab.page.wait_for_timeout(3000)
            frames_before, busy_before = tab.page.evaluate("[pong.frames, pong.busy]")
            began = time.perf_counter()
            tab.page.wait_for_timeout(10_000)
            frames_after, busy_after = tab.page.evaluate("[pong.frames, pong.busy]")
            seconds = time.perf_counter() - began
            frames = frames_after - frames_before
            busy = busy_after - busy_before
            print(
                f"Title in {loaded:.1f} s; {frames / seconds:.0f} frames a "
                f"second; {busy / frames:.1f} ms of Python a frame"
            )
            context.close()


if __name__ == "__main__":
    main()
