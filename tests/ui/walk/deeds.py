"""The rule that whatever one device can do on a screen, each of the others can do alone."""

from collections import defaultdict
from fnmatch import fnmatch

from pong.ui.kit.boxes import Ruler
from pong.ui.screens.game import GameScreen, PauseScreen
from pong.ui.shortcuts import settled_actions

DEVICES = {"keys", "pad", "mouse", "touch"}

# By screen: the words for a deed that some device lacks, and for the one that does the same.
# A star stands for any letters, and a bar means "or".
OTHER_WAYS = {
    "BilliardsScreen": {"rack again": "start again"},
    "DaysResultScreen": {"back": "title menu"},
    "EndingScreen": {"back": "on to the second lap|back to the tour"},
    "LabScreen": {
        "close-up": "bench",  # the tab with the row Contact and the button Fire
        "fire": "bench",
        "* curve": "curves",  # which a small window has only on that tab
    },
    "OutcomeDialog": {"back": "back to the replay"},
    "PlayScreen": {".": "maths"},  # which shows the action "step"
    "RampsScreen": {"full speed": "slow motion", "straight": "freehand"},
    "RecordsScreen": {"pageup": "scroll", "pagedown": "scroll"},
    "ReplayScreen": {
        "take over": "more",
        "g": "more",
        "d": "more",
        "step *": "skip|step",
        "timeline": "skip|step",
        "slower": "speed",
        "faster": "speed",
    },
    "SettingsScreen": {
        "pageup": "deflection",  # the tab of each page leads straight to it
        "pagedown": "match",
        "next page": "match",
        "reset": "reset this page",
        "reset *": "reset",
    },
    "SetupScreen": {"pageup": "options", "pagedown": "options", "start": "go on with the series"},
    "SoloResultScreen": {"back": "all challenges"},
    "TitleScreen": {"how to play": "more"},
}

# By screen: what the mouse and a finger do by a gesture. The walk takes these on trust.
GESTURES = {
    "DodgeScreen": ["go"],
    "RampsScreen": ["start line", "end line", "drop at pen"],
    "RecordsScreen": ["scroll"],
}


class Deeds:
    """All that can be done on one screen, with the devices that can do each thing.

    A game's pause menu counts as part of it.
    """

    def __init__(self):
        self._devices = defaultdict(set)  # by the words for a deed
        self._wanted = set()  # the words for each deed that every device must have
        self._words = {}  # by the function that does it, as an action and a button may share one

    def note(self, screen, canvas):
        """Add what the screen offers to the device that is in use."""
        app = screen.app
        self._note_actions(screen)
        self._note_controls(screen)
        if isinstance(screen, GameScreen):
            menu = PauseScreen(app, screen)
            menu.lay_out(Ruler(canvas, app.devices.last_used), surroundings=None)
            self._note_actions(menu)
            self._note_controls(menu)

    def faults(self, screen):
        kinds = [kind.__name__ for kind in type(screen).__mro__]
        for kind in kinds:
            for words in GESTURES.get(kind, []):
                self._devices[words] |= {"mouse", "touch"}
        for words in sorted(self._wanted):
            missing = DEVICES - self._devices[words]
            for kind in kinds:
                missing -= self._devices_with_another_way(words, OTHER_WAYS.get(kind, {}))
            if missing:
                yield f"{words!r} can't be done by {' or '.join(sorted(missing))}"

    def _devices_with_another_way(self, words, other_ways):
        patterns = []
        for deed, other_way in other_ways.items():
            if fnmatch(words, deed):
                patterns += other_way.split("|")
        found = set()
        for other, devices in self._devices.items():
            if any(fnmatch(other, pattern) for pattern in patterns):
                found |= devices
        return found

    def _note_actions(self, screen):
        device = screen.app.devices.last_used
        taken = set()  # a key or a gamepad's button does only the first action that has it
        for action in settled_actions(screen.app, screen):
            words = self._words_for(action.text or action.key or action.pad, action.do)
            cap = action.cap(device)
            if device != "touch" and cap and cap not in taken:
                self._devices[words].add(device)
            if action.do:
                taken.add(cap)
                self._wanted.add(words)

    def _note_controls(self, screen):
        device = screen.app.devices.last_used
        for control in screen.layout.controls:
            is_hint = control.key == ("action", control.label) and device != "touch"
            does = getattr(control, "_do" if is_hint else "_action", None)
            if is_hint and not does:  # it only tells of a key
                continue
            # A key stays the same where a small window has a shorter label.
            label = control.key if isinstance(control.key, str) else control.label
            words = self._words_for(label if label in control.label else control.label, does)
            if device != "pad":  # a move of the mouse would bring back the keys' screen
                self._devices[words].add("touch" if device == "touch" else "mouse")
            if control.takes_focus:
                self._devices[words].add(device)
            if not _chooses_a_key(screen, control):
                self._wanted.add(words)

    def _words_for(self, words, does):
        return self._words.setdefault(does, words.lower()) if does else words.lower()


def _chooses_a_key(screen, control):
    """Say whether a control sets up the keyboard or the mouse, for which touch has no use."""
    setting = getattr(screen, "_settings_by_key", {}).get(control.key)
    return setting is not None and (setting.kind == "key" or setting.key == "controls.mouse")
