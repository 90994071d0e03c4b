"""What Pong and the other games share: the pause menu, and asking before play is lost."""

from collections.abc import Callable, Sequence

from pong.physics.vector import ZERO, Vec2
from pong.session.session import Ticker
from pong.ui.app import App
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import KEY_COMMANDS, Command
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.screen import Dialog, Screen, confirm
from pong.ui.screens.settings import SettingsScreen


class GameScreen(Screen):
    @property
    def animated(self) -> bool:
        return True

    @property
    def slide(self) -> Vec2:
        return ZERO  # what is played stays true

    @property
    def playing(self) -> bool:
        """Whether it is the top screen, with no pause menu over it."""
        return self.app.screen is self

    @property
    def under_way(self) -> bool:
        """Whether starting again would throw away some play."""
        return False

    def before_losing(self, answer: str, action: Callable[[], object]) -> None:
        """Do something that ends this game, asking first if it is under way."""
        if self.under_way:
            confirm(self.app, f"{answer}?", "The game in progress will end.", answer, action)
        else:
            action()

    def restart(self) -> None:
        raise NotImplementedError

    def pause_widgets(self) -> Sequence[Widget]:
        """The game's own rows in the pause menu."""
        return []

    def pause_hints(self) -> list[Hint]:
        return []

    def pause(self) -> None:
        self.app.push(PauseScreen(self.app, self))

    def pause_hint(self) -> Hint:
        return Hint("escape", "pause", self.pause, pad="start")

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


class SideGameScreen(GameScreen):
    """Dodge, Billiards or Ramps, which tick by themselves and not through a session."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ticker, self.speed = Ticker(), 1.0

    def tick(self) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        for _ in self.ticker.ticks(seconds, self.speed * self.app.game_speed):
            if self.playing:
                self.tick()
                self.app.devices.end_tick()


class PauseScreen(Dialog):
    def __init__(self, app: App, game: GameScreen) -> None:
        self._game = game
        self.folded = False  # out of the way, while the game is stepped tick by tick
        widgets = [
            Button("Resume", app.pop),
            Button("Settings", lambda: app.push(SettingsScreen(app))),
            *game.pause_widgets(),
            Button("Start again", lambda: game.before_losing("Start again", self._restart)),
            Button("Title menu", self._leave),
        ]
        super().__init__(app, "Paused", "", widgets)

    def hints(self) -> list[Hint]:
        menu = [Hint("↑ ↓", "menu" if self.folded else "choose"), Hint("Enter", "select", pad="a")]
        return [*menu, *self._game.pause_hints(), self.back_hint("resume")]

    def draw(self, canvas: Canvas) -> None:
        if self.folded:
            self._game.draw_as_backdrop(canvas)
        else:
            super().draw(canvas)

    def on_key(self, key: str) -> bool:
        devices = self.app.devices
        if key in KEY_COMMANDS:
            return False
        if key == self.app.settings.controls.pause:
            self.app.pop()
        elif key in devices.keys_of("left"):  # a player getting ready, not choosing a row
            devices.press(key)
        else:
            return False
        return True

    def on_command(self, command: Command) -> None:
        if command == "pause":
            self.app.pop()
        elif self.folded:
            self.folded = False
        else:
            super().on_command(command)

    def on_press(self, point: Vec2) -> None:
        if self.folded:
            self.folded = False
        else:
            super().on_press(point)

    def _leave(self) -> None:
        """The game that this one was opened from may be waiting beneath it."""
        games = [screen for screen in self.app.screens if isinstance(screen, GameScreen)]
        at_stake = next((game for game in games if game.under_way), self._game)
        at_stake.before_losing("Leave the game", self.app.go_home)

    def _restart(self) -> None:
        self.app.pop()
        self._game.restart()
