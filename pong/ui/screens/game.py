"""What Pong and the other games share: a clear court between two bands, and the pause menu."""

from collections.abc import Callable, Sequence

from pong.physics.vector import ZERO, Vec2
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Between, Box, Column, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import KEY_COMMANDS, Command
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import CourtPicture, Ink, Text
from pong.ui.kit.still import Still
from pong.ui.screens.screen import Dialog, Screen, button_list, confirm

_BAND_HEIGHT = style.FINGER
_FOOT_HEIGHT = 22  # one line, which is kept even while it is empty, so that the court stays put


class CourtScreen(Screen):
    """The court, as large as fits, with a band above it and a line of words beneath.

    Nothing lies over the court but play. The room that is left beside the goals is for thumbs.
    """

    hints_have_own_line = False  # whether there are too many to go beside the words

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.court_box = CourtPicture(self.draw_court)

    def draw_court(self, canvas: Canvas) -> None:
        """Draw what is played, in the court's own 1280 × 720 px."""
        raise NotImplementedError

    def band(self) -> Box:
        """Return what goes above the court, such as the score."""
        return Text(self.title, style.HEADING, align="centre")

    def caption(self) -> tuple[str, Ink]:
        """Return the words beneath the court, and their colour. A notice takes their place."""
        return "", "quiet"

    def under_court(self) -> Box | None:
        """Return anything that goes between the court and the words, such as a timeline."""
        return None

    @property
    def animated(self) -> bool:
        return True

    @property
    def slide(self) -> Vec2:
        return ZERO  # what is played stays true

    def state(self) -> object:
        """A screen whose `band` has text that changes adds that to this."""
        return self.caption(), [action.text for action in self.actions()]

    def to_court(self, point: Vec2) -> Vec2:
        return self.court_box.to_court(point)

    def build(self) -> Box:
        way_back, others = self.buttons()
        left = Row(*map(Still, way_back))
        right = Row(*map(Still, others), align="end")
        top = Between(left, self.band(), right)
        self.court_box = CourtPicture(self.draw_court, grow=1)
        return Column(
            Row(Box(height=_BAND_HEIGHT), Column(top, align="middle", grow=1), gap=0),
            self.court_box,
            self.under_court(),
            *self.foot(),
            gap=3,
            padding=3,
        )

    def hints(self) -> Box | None:
        hints = super().hints()
        return Still(hints) if hints else None

    def foot(self) -> list[Box]:
        """Return the caption or any notice, and the keys."""
        caption, ink = self.caption()
        notices = self.notices()
        message = Column(*notices, gap=2) if notices else Text(caption, style.BODY, ink, "centre")
        words = Still(message, grow=1)
        least_height = Box(height=_FOOT_HEIGHT * self.app.text_scale)
        hints = self.hints()
        if hints and self.hints_have_own_line:
            return [Row(least_height, words, gap=0), hints]
        return [Row(least_height, words, hints, gap=0)]


class GameScreen(CourtScreen):
    """A game that can be paused and started again."""

    @property
    def playing(self) -> bool:
        """Whether it is the top screen, with no pause menu over it."""
        return self.app.screen is self

    @property
    def under_way(self) -> bool:
        """Whether starting again would throw away some play."""
        return False

    def actions(self) -> list[Action]:
        return [Action("pause", self.pause, key="escape", pad="start")]

    def before_losing(self, answer: str, action: Callable[[], object]) -> None:
        """Do something that ends this game, asking first if it is under way."""
        if self.under_way:
            confirm(self.app, f"{answer}?", "The game in progress will end.", answer, action)
        else:
            action()

    def restart(self) -> None:
        raise NotImplementedError

    def pause_buttons(self) -> Sequence[Box]:
        """Return the game's own controls for the pause menu."""
        return []

    def pause_actions(self) -> list[Action]:
        """Return the game's own actions that work while it is paused."""
        return []

    def pause(self) -> None:
        self.app.push(PauseScreen(self.app, self))

    def on_key(self, key: str) -> bool:
        if key != self.app.settings.controls.pause:
            return False
        self.pause()
        return True

    def on_command(self, command: Command) -> None:
        if command in ("back", "pause"):
            self.pause()

    def on_interrupt(self) -> None:
        self.pause()


def before_losing_any_game(app: App, answer: str, action: Callable[[], object]) -> None:
    """Do something that ends every open game, asking first if one of them is under way."""
    for screen in app.screens:
        if isinstance(screen, GameScreen) and screen.under_way:
            screen.before_losing(answer, action)
            return
    action()


class PauseScreen(Dialog):
    """The menu over a paused game."""

    def __init__(self, app: App, game: GameScreen) -> None:
        super().__init__(app, "Paused")
        self._game = game

    def body(self) -> Box:
        app = self.app
        buttons = [
            Button("Resume", app.pop, main=True),
            Button("Settings", self._open_settings),
            *self._game.pause_buttons(),
            Button("Start again", self._ask_to_restart),
            Button("Title menu", self._ask_to_leave),
        ]
        if app.browser and app.browser.allows_full_screen:
            buttons.append(Button("Full screen", app.browser.switch_full_screen))
        return button_list(buttons)

    def actions(self) -> list[Action]:
        resume = self.back_action("resume")._replace(by_touch=False)
        return [*self._game.pause_actions(), resume]

    def on_key(self, key: str) -> bool:
        if key in KEY_COMMANDS:
            return False
        if key == self.app.settings.controls.pause:
            self.app.pop()
            return True
        if key in self.app.devices.keys_of("left"):  # a player getting ready, not choosing a row
            self.app.devices.press(key)
            return True
        return False

    def on_command(self, command: Command) -> None:
        if command == "pause":
            self.app.pop()
        else:
            super().on_command(command)

    def _open_settings(self) -> None:
        from pong.ui.screens.settings import SettingsScreen  # only now, for a quick start

        self.app.push(SettingsScreen(self.app))

    def _ask_to_leave(self) -> None:
        # The game that this one was opened from may be waiting beneath it.
        before_losing_any_game(self.app, "Leave the game", self.app.go_home)

    def _ask_to_restart(self) -> None:
        self._game.before_losing("Start again", self._restart)

    def _restart(self) -> None:
        self.app.pop()
        self._game.restart()
