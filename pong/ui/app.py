"""What the screens share: the stack that they are on, the settings, records, sound and devices."""

from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from typing import Protocol

from pong.play.activity import Context
from pong.settings.faults import SettingsError
from pong.settings.schema import RULE_KEYS, SCHEMA
from pong.settings.store import SettingsStore
from pong.settings.values import Values
from pong.study.tunings import Tunings
from pong.ui.kit.audio import Audio, Speakers
from pong.ui.kit.devices import Devices, Person
from pong.ui.kit.notices import Notices
from pong.ui.kit.page import Page
from pong.ui.reloader import Followed, LiveRule, Reloader

_POLL_SECONDS = 0.2
_MOST_NAMED = 4
_COMFORT = {key for key in SCHEMA if key.startswith(("sound.", "accessibility."))} - set(RULE_KEYS)
# The screens that are opened by name. Each is imported only then, for a quick start.
_SCREENS = {
    "setup": "screens.setup.SetupScreen",
    "practice": "screens.challenges.PracticeScreen",
    "network": "screens.network.choose.NetworkScreen",
    "replays": "screens.replays.listing.ReplaysScreen",
    "lab": "lab.screen.LabScreen",
    "settings": "screens.settings.SettingsScreen",
    "tour": "screens.tour.open_tour",
    "challenge": "screens.practice.open_challenge",
    "files": "screens.files.FilesScreen",
    "help": "screens.help.HelpScreen",
    "records": "screens.records.RecordsScreen",
    "dodge": "screens.dodge.DodgeScreen",
    "billiards": "screens.billiards.BilliardsScreen",
    "ramps": "screens.ramps.RampsScreen",
}


class Browser(Protocol):
    """What a web page offers in place of folders and a network."""

    def download(self, name: str, content: bytes) -> None: ...
    def open_file(self) -> None: ...
    def share(self, link: str) -> None:
        """Give the player the page's address, with this after its #."""


class App(Context):
    minimised, focused = False, True  # which the host keeps true
    browser: Browser | None = None  # on the desktop there is none

    def __init__(
        self, store: SettingsStore, devices: Devices, speakers: Speakers, close: Callable[[], None]
    ) -> None:
        self.devices, self.close = devices, close
        self.audio, self.notices = Audio(speakers), Notices()
        super().__init__(
            store,
            person=lambda side, alone: Person(devices, side, alone=alone),
            warn=self.notices.warn,
        )
        self.screens: list[Page] = []
        self.reloader = Reloader(self.notices)
        self.rule: LiveRule | None = None  # a user's own, from the command line
        self.tunings = Tunings(store)  # here, so that the lab's undo outlasts a match
        self._since_poll, self._comfort_changed = 0.0, set[str]()
        self._apply_settings()

    @property
    def screen(self) -> Page:
        return self.screens[-1]

    @property
    def calm(self) -> bool:
        return self.settings.accessibility.reduced_motion

    def push(self, screen: Page) -> None:
        self._arrange([*self.screens, screen])

    def open(self, name: str, *arguments: object) -> None:
        module, _, kind = _SCREENS[name].rpartition(".")
        if screen := getattr(import_module(f"pong.ui.{module}"), kind)(self, *arguments):
            self.push(screen)

    def pop(self) -> None:
        self._arrange(self.screens[:-1])

    def back_to(self, screen: Page, then: Page | None = None) -> None:
        """Close all that lies over a screen, and perhaps open another."""
        self._arrange(self.screens[: self.screens.index(screen) + 1] + ([then] if then else []))

    def go_home(self, then: Page | None = None) -> None:
        """Back to the title, and perhaps straight on to another screen."""
        self.back_to(self.screens[0], then)

    def update(self, seconds: float) -> None:
        self._since_poll += seconds
        if self._since_poll >= _POLL_SECONDS:
            self._since_poll = 0.0
            was_broken = self.store.error
            if changes := self.store.poll():
                self._apply_settings()
                self.notices.show(self._describe(changes))
            elif self.store.error and not was_broken:
                self.notices.show("")  # whatever it said about the file is no longer so
            self._follow_files()
            self.save_comfort()
        if problem := self.records.take_problem():
            self.warn(problem)
        self.notices.update(seconds)
        for screen in self.screens[:-1]:
            screen.update_beneath(seconds)
        self.screen.update(seconds)

    def change(self, changes: Values, *, passing: bool = False) -> bool:
        self._comfort_changed |= set() if passing else _COMFORT & changes.keys()
        return self.attempt(lambda: self.store.change(changes, passing=passing))

    def save_comfort(self) -> None:
        """Volume and comfort settings save by themselves."""
        keys, self._comfort_changed = self._comfort_changed, set()
        if keys & self.store.unsaved.keys():
            self.attempt(lambda: self.store.save(only=keys))

    def save(self) -> bool:
        if not (self.store.unsaved or self.store.error):
            self.notices.show("Nothing has changed, so there is nothing to save.")
            return True
        return self.attempt(lambda: self.notices.show(f"Saved to {self.store.save()}"))

    def toggle_mute(self) -> None:
        self.change({"sound.muted": not self.settings.sound.muted}, passing=True)
        self.notices.show("Sound off" if self.settings.sound.muted else "Sound on")

    def _followed_files(self) -> list[Followed]:
        rule = [(path, self.rule.reload) for path in self.rule.files] if self.rule else []
        return [*rule, *(each for screen in self.screens for each in screen.followed_files())]

    def _follow_files(self) -> None:
        rule = self.rule
        self.reloader.poll(self._followed_files())
        if rule and rule.news:
            stand_in = "The model stands in for your rule until the file is saved again."
            self.notices.show(f"{rule.news}\n{stand_in}", problem=True)
            rule.news = self.reloader.problem = ""
            self.screen.on_interrupt()  # a match pauses

    def _arrange(self, screens: list[Page]) -> None:
        leaving = [screen for screen in self.screens if screen not in screens]
        self.screens = screens
        self.screen.age = 0.0
        for screen in leaving:
            screen.on_close()
        self.devices.end_tick()  # keys tapped on one screen are no moves on the next
        self.devices.mouse_y = None
        self.devices.touches.clear()
        self.reloader.begin(self._followed_files())

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do something to the store, and tell the screens, or the player why it failed."""
        try:
            action()
        except SettingsError as error:
            self.notices.show(str(error), problem=True)
            return False
        finally:
            self._apply_settings()
        return True

    def _apply_settings(self) -> None:
        self.audio.settings, self.devices.controls = self.settings.sound, self.settings.controls
        for screen in self.screens:
            screen.on_settings()

    def _describe(self, changes: Values) -> str:
        groups = defaultdict(list)
        for key in changes:
            delays = [when for screen in self.screens if (when := screen.when_applied(key))]
            groups[delays[0] if delays else "now"].append(SCHEMA[key].title.lower())
        parts = []
        for when, names in groups.items():
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            parts.append(f"{when.capitalize()}: {', '.join(names[:_MOST_NAMED])}{more}.")
        return f"Settings reloaded. {' '.join(parts)}"
