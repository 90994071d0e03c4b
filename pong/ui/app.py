"""What the screens share: the stack that they are on, the settings, records, sound and devices."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from pong.play.activity import Context
from pong.settings.faults import SettingsError
from pong.settings.schema import SCHEMA
from pong.settings.store import SettingsStore
from pong.settings.values import Values, value_of
from pong.ui.kit.audio import Audio, Speakers
from pong.ui.kit.devices import Devices, Person
from pong.ui.kit.notices import Notices
from pong.ui.kit.page import Page
from pong.ui.kit.style import LARGER_TEXT
from pong.ui.reloader import Followed, LiveRule, Reloader

if TYPE_CHECKING:
    from pong.study.draft import Draft

_READING_SECONDS = 0.004  # of a frame, for reading the player's content files
_MOST_NAMED = 4  # settings that a notice lists before it says "and 3 more"


class Browser(Protocol):
    """What a web page offers in place of folders and a network."""

    allows_full_screen: bool

    def switch_full_screen(self) -> None: ...
    def download(self, name: str, content: bytes) -> None: ...
    def open_file(self) -> None: ...
    def share(self, link: str, words: str = "") -> None:
        """Give the player the page's address, with `link` after its #, and any words before it."""

    def ask_text(self, title: str, text: str, limit: int, put: Callable[[str], object]) -> None:
        """Show the device's own text field. `put` gets the text, unless the player cancels."""


class App(Context):
    """The running game: its stack of screens, and all that those screens share."""

    # The host keeps these up to date.
    is_adjusting = False  # whether a slider is being dragged, or an arrow is held down in a menu
    minimised = False
    focused = True
    poll_seconds = 0.2  # between two looks at the user's files
    browser: Browser | None = None  # on the desktop there is none
    copy_text: Callable[[str], object]  # to the clipboard, which the desktop's window supplies

    def __init__(
        self, store: SettingsStore, devices: Devices, speakers: Speakers, close: Callable[[], None]
    ) -> None:
        self.devices = devices
        self.close = close  # ends the program
        self.audio = Audio(speakers)
        self.notices = Notices()
        super().__init__(
            store,
            person=lambda side, alone: Person(devices, side, alone=alone),
            warn=self.notices.warn,
        )
        self.screens: list[Page] = []  # the title first, and the one in view last
        self.reloader = Reloader(self.notices)
        self.rule: LiveRule | None = None  # a user's own, from the command line
        self._since_poll = 0.0  # seconds
        self._apply_settings()

    @cached_property
    def draft(self) -> "Draft":
        """What is being tried in the lab. It is held here, so that its undo outlasts a match."""
        from pong.study.draft import Draft  # only now, for a quick start

        return Draft(self.store)

    @property
    def screen(self) -> Page:
        """The screen that is on top, and so in view."""
        return self.screens[-1]

    @property
    def calm(self) -> bool:
        """Whether the player has asked for reduced motion."""
        return self.settings.accessibility.reduced_motion

    @property
    def text_scale(self) -> float:
        """What the size of all text is multiplied by."""
        return LARGER_TEXT if self.settings.accessibility.larger_text else 1.0

    def push(self, screen: Page) -> None:
        self._arrange([*self.screens, screen])

    def pop(self) -> None:
        self._arrange(self.screens[:-1])

    def back_to(self, screen: Page, then: Page | None = None) -> None:
        """Close all that lies over a screen, and perhaps open another."""
        screens = self.screens[: self.screens.index(screen) + 1]
        if then:
            screens.append(then)
        self._arrange(screens)

    def go_home(self, then: Page | None = None) -> None:
        """Go back to the title, and perhaps straight on to another screen."""
        self.back_to(self.screens[0], then)

    def refresh(self) -> bool:
        changed = super().refresh()
        if changed:
            for screen in self.screens:
                screen.on_saved_elsewhere()
                screen.refresh()
        return changed

    def checkpoint(self) -> None:
        """Save what is under way on every open screen. A host calls this at any interruption."""
        self.save_settings()
        for screen in self.screens:
            screen.checkpoint()
        self.refresh()  # which may be the last chance for a save that has failed

    def update(self, seconds: float) -> None:
        """Move on by one frame: follow the user's files, then update every open screen."""
        self._since_poll += seconds
        if self._since_poll >= self.poll_seconds:
            self._since_poll = 0.0
            self._follow_settings_file()
            self._follow_files()
            self.refresh()
            if self.screen.lists_content:
                self.listing.look_again()
        if self.screen.lists_content:
            self._read_content()
        if not self.is_adjusting:
            self.save_settings()
        self.notices.update(seconds)
        for screen in self.screens[:-1]:
            screen.update_beneath(seconds)
        self.screen.update(seconds)

    def change(self, changes: Values, *, passing: bool = False) -> bool:
        """Change settings and save them, and return whether they fit.

        A `passing` change is for this run. One made by a drag or a held arrow is saved at its end.
        """
        later = self.is_adjusting
        return self.attempt(lambda: self.store.change(changes, passing=passing, later=later))

    def save_settings(self) -> None:
        """Save what a drag or a held arrow has changed, and tell the player if saving fails."""
        if self.store.is_due_to_save:
            self.attempt(self.store.save)
        if problem := self.store.take_problem():
            self.warn(problem)

    def toggle_mute(self) -> None:
        muted = not self.settings.sound.muted
        self.attempt(lambda: self.store.change({"sound.muted": muted}))
        self.notices.show("Sound off" if muted else "Sound on")

    def _follow_settings_file(self) -> None:
        """Apply any edit of the settings file, and tell the player what changed."""
        was_broken = self.store.error
        if changes := self.store.poll():
            self._apply_settings()
            self.notices.show(self._describe(changes))
        elif self.store.error and not was_broken:
            self.notices.show("")  # whatever it said about the file is no longer so

    def _read_content(self) -> None:
        """Read a few more of the player's files. After the last, tell of any that is left out."""
        faults_before = [str(fault) for fault in self.listing.faults]
        if not self.listing.read_on(_READING_SECONDS):
            return
        for screen in self.screens:
            screen.on_content()
            screen.refresh()
        new = [str(fault) for fault in self.listing.faults if str(fault) not in faults_before]
        if len(new) == 1:
            self.warn(f"{new[0]}\nIt is left out of the menus.")
        elif new:
            self.warn(f"{new[0]}\nIt is left out of the menus, with {len(new) - 1} more.")

    def _followed_files(self) -> list[Followed]:
        """Return the files that the user's rule and the open screens want reloaded when saved."""
        followed: list[Followed] = []
        if self.rule:
            followed += [(path, self.rule.reload) for path in self.rule.files]
        for screen in self.screens:
            followed += screen.followed_files()
        return followed

    def _follow_files(self) -> None:
        """Reload the files that have been saved, and tell the player if their rule has failed."""
        rule = self.rule
        self.reloader.poll(self._followed_files())
        if rule and rule.news:
            stand_in = "The model stands in for your rule until the file is saved again."
            self.notices.show(f"{rule.news}\n{stand_in}", problem=True)
            rule.news = ""
            self.reloader.problem = ""
            self.screen.on_interrupt()  # a match pauses

    def _arrange(self, screens: list[Page]) -> None:
        """Make these the open screens, and close any other."""
        self.checkpoint()  # a pause is an interruption, and so is leaving
        leaving = [screen for screen in self.screens if screen not in screens]
        self.screens = screens
        self.screen.age = 0.0
        self.screen.refresh()
        for screen in leaving:
            screen.on_close()
        self.devices.end_tick()  # keys tapped on one screen are no moves on the next
        self.devices.mouse_y = None
        self.devices.touches.clear()
        self.reloader.begin(self._followed_files())

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run an action on the settings, and return whether it worked.

        If it raises a SettingsError, the player is told why. Either way, the settings are applied.
        """
        try:
            action()
        except SettingsError as error:
            self.notices.show(str(error), problem=True)
            return False
        finally:
            self._apply_settings()
        return True

    def _apply_settings(self) -> None:
        self.audio.settings = self.settings.sound
        self.devices.controls = self.settings.controls
        for screen in self.screens:
            screen.on_settings()

    def _describe(self, changes: Values) -> str:
        """Return a notice that lists the changed settings by when they take effect."""
        names_by_time = defaultdict(list)
        for key in changes:
            names_by_time[self._when_in_force(key)].append(SCHEMA[key].title.lower())
        sentences = []
        for when, names in names_by_time.items():
            listed = ", ".join(names[:_MOST_NAMED])
            if len(names) > _MOST_NAMED:
                listed += f" and {len(names) - _MOST_NAMED} more"
            sentences.append(f"{when[0].upper()}{when[1:]}: {listed}.")
        return f"Settings reloaded. {' '.join(sentences)}"

    def delay_of(self, key: str) -> str:
        """Say when a change of this setting takes effect on the open screens, or "" if at once."""
        for screen in self.screens:
            if key in screen.delays:
                return screen.delays[key]
        return ""

    def _when_in_force(self, key: str) -> str:
        """Say when a changed setting takes effect, or that the chosen match's rules hide it."""
        if delay := self.delay_of(key):
            return delay
        value = value_of(self.settings, key)
        is_hidden = self.choices.changes(self.settings).get(key, value) != value
        return "not in your chosen match, which has its own rules" if is_hidden else "now"
