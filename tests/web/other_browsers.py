"""Firefox and WebKitGTK, as Debian ships them. Playwright drives only its own builds of these.

Debian has no geckodriver, so Firefox is driven by Mozilla's own client, Marionette.
"""

import shutil
import time
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains

PATIENCE = 180  # seconds, for any one thing to happen on a slow and busy machine
WATCH_THE_PAGE = """
    pong.python.globals.set("game", pong.game);
    window.keysLifted = 0;
    addEventListener("keyup", () => window.keysLifted++);
    window.errors = [];
    addEventListener("error", (event) => window.errors.push(event.message));
    addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
"""
NOTE_WHEN_KEPT = """
    pong.finished.then(() => navigator.serviceWorker.ready).then(() => { window.isKept = true; });
"""


def wait_until(is_true, describe):
    """Wait for a function to return true. If it never does, fail with what `describe` returns."""
    deadline = time.monotonic() + PATIENCE
    while not is_true():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)


class Browser:
    """The game in a browser's one tab. It runs by itself, at whatever pace the machine allows."""

    def visit(self, address):
        """Leave whatever is open, and load the game."""
        self.go_to("about:blank")
        self.go_to(address)
        self._wait_for_the_title()

    def reload(self):
        self.driver.refresh()
        self._wait_for_the_title()

    def _wait_for_the_title(self):
        has_loaded = "return document.getElementById('progress').hidden || Boolean(window.pong)"
        wait_until(lambda: self.script(has_loaded), self._text_of_the_page)
        assert self.script("return Boolean(window.pong)"), self._text_of_the_page()
        self.script(WATCH_THE_PAGE)
        self.python("import os; os.environ['PONG_RAISE_ERRORS'] = '1'")

    def wait_until_kept(self):
        """Wait until the page has its sound, and has kept all that it needs with no network."""
        assert self.script("return 'serviceWorker' in navigator")
        self.script(NOTE_WHEN_KEPT)
        wait_until(lambda: self.script("return window.isKept"), lambda: "the page was never kept")

    def _text_of_the_page(self):
        return self.script("return document.body.innerText")

    @property
    def errors(self):
        """The errors that the page has raised since it reached the title."""
        return self.script("return window.errors ?? []")

    @property
    def showing(self):
        return self.python("type(game.app.screen).__name__").removesuffix("Screen")

    def python(self, code):
        return self.script("return pong.python.runPython(arguments[0])", code)

    def until(self, condition):
        """Wait until a Python expression is true in the page."""
        wait_until(
            lambda: self.python(f"bool({condition})"),
            lambda: f"never {condition}, at {self.showing}: {self.errors}",
        )

    def press(self, key):
        """Press and release a key, and wait until the page has had both."""
        count = "return window.keysLifted"
        before = self.script(count)
        self.key_down(key)
        self.key_up(key)
        wait_until(lambda: self.script(count) > before, lambda: "a key was lost")


class Firefox(Browser):
    def __init__(self, folder):
        self.driver = Marionette(
            app="fxdesktop",
            bin=shutil.which("firefox-esr"),
            port=0,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
            startup_timeout=PATIENCE,
        )
        self.driver.start_session()
        self.driver.timeout.script = PATIENCE
        self.driver.set_window_rect(width=800, height=540)

    def go_to(self, address):
        self.driver.navigate(address)

    def script(self, code, *arguments):
        # In a sandbox, a script would not see what the page has put on `window`.
        return self.driver.execute_script(code, arguments, sandbox=None)

    def key_down(self, key):
        self.driver.actions.sequence("key", "keyboard").key_down(key).perform()

    def key_up(self, key):
        self.driver.actions.sequence("key", "keyboard").key_up(key).perform()

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)

    def close(self):
        self.driver.cleanup()


class WebKit(Browser):
    def __init__(self, folder):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"), log_output=str(folder / "webkit.log")
        )
        self.driver = webdriver.WebKitGTK(options, service)
        self.driver.command_executor.client_config.timeout = PATIENCE
        self.driver.set_script_timeout(PATIENCE)

    def go_to(self, address):
        self.driver.get(address)

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def key_down(self, key):
        ActionChains(self.driver).key_down(key).perform()

    def key_up(self, key):
        ActionChains(self.driver).key_up(key).perform()

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def close(self):
        self.driver.quit()
