"""The screens of a game against another machine: its play, and its result."""

from collections.abc import Callable, Sequence

from pong.net.discovery import is_loopback
from pong.net.errors import Gone
from pong.net.handshake import Host
from pong.play.network import NetworkGame
from pong.ui.app import App
from pong.ui.court.captions import Caption
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Row
from pong.ui.kit.controls import Button
from pong.ui.kit.page import Page
from pong.ui.kit.pictures import Text
from pong.ui.screens.match import MatchScreen
from pong.ui.screens.network.pictures import Ping, silence_warning
from pong.ui.screens.result import ResultScreen


class NetworkMatchScreen(MatchScreen[NetworkGame]):
    """A match whose caption also says why play has stopped, and what the rival has asked for."""

    def __init__(
        self,
        app: App,
        game: NetworkGame,
        to_lobby: Callable[[], None],
        stop: Callable[[Exception], None],
    ) -> None:
        """`stop` ends the series, for the reason that it is given."""
        super().__init__(app, game)
        self._peer = game.peer
        self._to_lobby = to_lobby
        self._stop = stop

    def result(self) -> Page:
        return NetworkResultScreen(self.app, self.activity, self.replay, self._to_lobby)

    @property
    def pauses_without_focus(self) -> bool:
        """Of two windows on one machine, one never has the focus."""
        address = self.activity.connection.end.address
        if address is None or not self.activity.series.people:
            return False
        host_name, _port = address
        return not is_loopback(host_name)

    def after_frame(self) -> None:
        """Pause a match that has started while nobody is looking."""
        game = self.activity
        is_away = self.app.minimised or (not self.app.focused and self.pauses_without_focus)
        if is_away and game.series.people and not game.session.over:
            self.pause()

    def actions(self) -> list[Action]:
        lobby = self._peer.lobby
        actions = super().actions()
        if self.activity.session.over:
            return actions
        if lobby.ready:  # by touch, choosing "Start again" once more does this
            withdraw = Action("don't start again", lobby.withdraw, "backspace", "b", by_touch=False)
            return [withdraw, *actions]
        if self._peer.link.is_silent:
            return [Action("give up", self._give_up, key="backspace", pad="b"), *actions]
        return actions

    def _give_up(self) -> None:
        self._stop(Gone(f"You stopped waiting for {self._peer.rival_name}."))

    def hints(self) -> Box | None:
        if self._peer.link.is_silent:  # the last ping is no longer true
            return super().hints()
        return Row(Ping(self._peer), super().hints(), gap=0)

    def caption(self) -> Caption:
        if self.activity.session.over:
            return super().caption()
        if self._peer.link.is_silent:
            return self._silence_in_words(), "bad"
        if reason := self._reason_to_wait():
            return reason, "text"
        if wish := self._wish_to_start_again():
            return wish, "good"
        return super().caption()

    def _silence_in_words(self) -> str:
        connection = self.activity.connection
        warning = silence_warning(self._peer)
        if connection.send_problem:
            return f"{warning}\n{connection.send_problem}"
        if isinstance(connection.end, Host):
            code = connection.end.code
            return f"{warning}\nThey can join again with the code {code}, and play goes on."
        return warning

    def _reason_to_wait(self) -> str:
        game = self.activity
        peer = self._peer
        if peer.catching_up:
            return "Catching up with the match …"
        if not game.waiting:
            return ""
        rival_is_behind = peer.link.rival.match < peer.lobby.matches
        if rival_is_behind and game.match.tick:
            return f"{peer.rival_name} is back, and is catching up …"
        return f"{peer.rival_name} has paused" if peer.link.rival.paused else ""

    def _wish_to_start_again(self) -> str:
        name = self._peer.rival_name
        if self._peer.lobby.ready:
            return f"It starts again if {name} chooses that too."
        if self._peer.lobby.rival_ready:
            return f"{name} would like to start again. To agree, pause and choose it."
        return ""


class NetworkResultScreen(ResultScreen):
    """A result on which a rematch needs both players."""

    def __init__(
        self, app: App, game: NetworkGame, replay: Callable[[], None], to_lobby: Callable[[], None]
    ) -> None:
        super().__init__(app, game, game.restart, replay)
        self._network_game = game
        self._to_lobby = to_lobby

    def state(self) -> object:
        return self._news_of_rival()

    def news(self) -> Box:
        words, ink = self._news_of_rival()
        return Text(words, style.STRONG, ink, "centre")

    def choices(self) -> Sequence[Box]:
        if self._network_game.ended_by:  # there can be no rematch
            return [Button("Back", self._to_lobby, main=True)]
        another_game, *others = super().choices()
        if self._network_game.peer.lobby.ready:
            another_game = Button("Not ready", self._network_game.restart)
        return [another_game, *others, Button("Change set-up", self._to_lobby)]

    def _news_of_rival(self) -> Caption:
        peer = self._network_game.peer
        if self._network_game.ended_by:
            return self._network_game.ended_by, "bad"
        if peer.link.is_silent:
            return silence_warning(peer), "bad"
        if peer.lobby.ready:
            return f"Waiting for {peer.rival_name} …", "text"
        if peer.lobby.rival_ready:
            return f"{peer.rival_name} would like a rematch.", "good"
        return "", "text"
