"""The real game with no window. All that a test of content knows about the screens is here."""

from pathlib import Path

from pong.content.challenges import Challenge
from pong.settings.store import SettingsStore
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Viewport
from pong.ui.screens.arrivals import open_file
from pong.ui.screens.offer import OfferScreen
from pong.ui.shell import Shell

FRAME_SECONDS = 0.1  # the longest that the game takes in one go
CHOICE_KEYS = {"paddle": "paddle.left", "arena": "match.arena"}


class Nowhere:
    """A surface and speakers that show and play nothing."""

    size = Viewport(1280, 720)

    def viewport(self):
        return self.size

    def new_texture(self, side):
        return side

    def advance(self, text, face, pixels):
        return len(text) * pixels / 2

    def text_box(self, text, face, pixels):
        return 0, -round(pixels), round(self.advance(text, face, pixels)), 0

    def ignore(self, *arguments):
        pass

    clear = draw = write_text = write_icon = start = play = set_music = ignore


class Windowless:
    def __init__(self):
        empty = Path("empty.toml")
        empty.touch()
        self.shell = Shell(SettingsStore(empty), Canvas(Nowhere()), Nowhere(), close=lambda: None)
        self.app = self.shell.app

    @property
    def texts(self):
        """All that could be read in the last frame."""
        return [text for text, _ in self.shell.canvas.texts]

    def frame(self, *, drawn=True):
        self.shell.update(FRAME_SECONDS)
        if drawn:
            self.shell.draw()

    def press(self, key):
        self.shell.key_down([key])
        self.shell.key_up(key)
        self.frame()

    def list_content(self):
        self.app.listing.look_again()
        self.app.listing.read_on(seconds=float("inf"))
        return self.app.listing

    def preview(self, content):
        """Go to the player's only file in its menu, and draw what that shows."""
        if content.KIND == "tour":
            self.app.screens[0].open_other_tours()
            self.frame()
        elif isinstance(content, Challenge):
            self.app.screens[0].open_challenges()
            screen = self.shell.screen
            screen.focus_on(("challenge", content.full_name))
            self.frame()  # which asks for its sketch
            while screen.animated:
                self.frame()
            assert screen.focus.key == ("challenge", content.full_name)
        else:
            if content.KIND == "rival":
                self.app.choices.choose_opponent(content.full_name)
            else:
                self.app.change({CHOICE_KEYS[content.KIND]: content.full_name}, passing=True)
            self.app.screens[0].open_match_for_one()
            for _ in range(4):  # the tabs of the rival, the two paddles and the arena
                self.frame()
                self.press("pagedown")
        self.app.go_home()

    def start(self, path):
        """Drop a file on the window, and press Play on its card. Returns the activity, if any."""
        open_file(self.app, path)
        self.frame()
        if isinstance(self.app.screen, OfferScreen):
            self.press("enter")
        return getattr(self.app.screen, "activity", None)

    def start_first_stop(self):
        """Go from a tour that has just been opened, past any lesson, to its first match."""
        while hasattr(self.app.screen, "activity"):
            self.app.pop()
        self.frame()
        self.press("enter")
        return self.app.screen.activity
