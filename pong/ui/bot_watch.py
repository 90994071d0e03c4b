"""Follows the files of the bots in a match, and tells the player what becomes of them."""

from collections.abc import Iterable

from pong.players.bot import Bot
from pong.players.player import Player
from pong.players.user_code import CodeError
from pong.ui.kit.notices import Notices

_POLL_SECONDS = 0.2


class BotWatch:
    def __init__(self, players: Iterable[Player], notices: Notices) -> None:
        self._bots = [player for player in players if isinstance(player, Bot)]
        self._notices, self._since_poll, self._problem = notices, 0.0, ""

    def report(self, error: CodeError) -> None:
        self._problem = f"{error}\nFix it and save the file, then resume."
        self._notices.show(self._problem, problem=True)

    def update(self, seconds: float, *, playing: bool) -> None:
        if playing:
            self._problem = ""
        elif self._problem and not self._notices.text:  # it stays up while the user edits
            self._notices.show(self._problem, problem=True)
        self._since_poll += seconds
        if self._since_poll < _POLL_SECONDS:
            return
        self._since_poll = 0.0
        for bot in self._bots:
            if bot.notice_save():
                try:
                    bot.load()
                except CodeError as error:  # it will fail again at its next move, and pause
                    self.report(error)
                    return
                self._problem = ""
                self._notices.show(f"Reloaded {bot.source.path.name}")
