"""What the lobby shows once two players have met: the terms of their match, and their choices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from pong.content.arenas import Arena
from pong.content.cast import PaddleFile
from pong.court import INDEX, OTHER, Side
from pong.net.offers import Terms
from pong.net.peer import Peer
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Flow, Row, Ruler
from pong.ui.kit.controls import Button
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Text
from pong.ui.screens import cards
from pong.ui.screens.screen import Screen
from pong.ui.screens.setting_widgets import rules_in_words
from pong.ui.screens.tiles import Gallery, Pick, in_rows

_Content = TypeVar("_Content", PaddleFile, Arena)

_NEXT_BEST_OF = {1: 3, 3: 5, 5: 7, 7: 1}
_PICTURES_IN_A_ROW = 4
_MOST_HEIGHT = 300  # points, of a player's name and card


class TermsView:
    """Shows what the two ends have offered, with the buttons that change this end's offer."""

    def __init__(self, app: App, peer: Peer, terms: Terms, own_name: str) -> None:
        self._app = app
        self._peer = peer
        self._lobby = peer.lobby
        self._terms = terms
        self._own_name = own_name
        self._own_side = peer.lobby.side_under(terms)

    def box(self) -> Box:
        players = _LowRow(self._player("left"), self._arena(), self._player("right"), grow=1)
        return Column(players, Flow(*self._buttons(), gap=6, align="middle"))

    def _player(self, side: Side) -> Box:
        """Return a side's name, whether they are ready, and their paddle's card."""
        name = self._own_name if side == self._own_side else self._peer.rival_name
        paddle = self._terms.setup.paddles[INDEX[side]]
        return Column(
            Text(name, style.STRONG, side, "centre"),
            self._readiness(side),
            cards.paddle_card(paddle, self._peer.settings, side, owner="", grow=1),
            gap=2,
            grow=1,
        )

    def _readiness(self, side: Side) -> Text:
        """Return whether a side is ready, in words that also tell the player which is theirs."""
        if side == self._own_side:
            is_ready = self._lobby.ready
            words = "You are ready" if is_ready else "You are not ready yet"
        else:
            is_ready = self._lobby.rival_ready
            words = "Ready to play" if is_ready else "Not ready yet"
        return Text(words, style.BODY, "good" if is_ready else "quiet", "centre")

    def _arena(self) -> Box:
        arena = self._terms.setup.arena
        return Column(
            cards.arena_picture(arena),
            Text(f"{arena.label}, {_games(self._terms.best_of)}", style.STRONG, align="centre"),
            Text(rules_in_words(self._peer.settings), style.SMALL, "quiet", "centre"),
            gap=4,
            align="middle",
            grow=0.7,
        )

    def _buttons(self) -> list[Box]:
        ready = Button("Ready", self._lobby.get_ready, main=True, width=130)
        if self._lobby.ready:
            ready = Button("Not ready", self._lobby.withdraw, width=130)
        ready.key = "Ready"
        buttons: list[Box] = [ready, Button("Your paddle", self._pick_paddle)]
        if self._lobby.is_host:
            games = Button(_games(self._terms.best_of).capitalize(), self._play_more_games)
            games.key = "Games"
            buttons += [Button("Arena", self._pick_arena), games, Button("Swap sides", self._swap)]
        return buttons

    def _pick_paddle(self) -> None:
        def picture(paddle: PaddleFile) -> Box:
            return cards.paddle_picture(paddle, self._peer.settings, self._own_side, grow=1)

        def offer(paddle: PaddleFile) -> None:
            self._lobby.change_offer(paddle=paddle)

        chosen = self._lobby.offer.paddle
        self._app.push(PickScreen(self._app, "Your paddle", chosen, picture, offer))

    def _pick_arena(self) -> None:
        def picture(arena: Arena) -> Box:
            return cards.arena_picture(arena, grow=1)

        def offer(arena: Arena) -> None:
            self._lobby.change_offer(arena=arena)

        self._app.push(PickScreen(self._app, "Arena", self._terms.setup.arena, picture, offer))

    def _play_more_games(self) -> None:
        self._lobby.change_offer(best_of=_NEXT_BEST_OF[self._lobby.offer.best_of])

    def _swap(self) -> None:
        self._lobby.change_offer(host_side=OTHER[self._lobby.offer.host_side])


class _LowRow(Row):
    """A row that keeps to the middle of a tall window, where its cards would be mostly empty."""

    def place(self, ruler: Ruler, rect: Rect) -> None:
        height = min(rect.height, _MOST_HEIGHT * ruler.canvas.text_scale)
        super().place(ruler, Rect.around(rect.centre, rect.width, height))


class PickScreen(Screen, Generic[_Content]):
    """Pictures of all the paddles, or of all the arenas. Picking one closes it."""

    lists_content = True

    def __init__(
        self,
        app: App,
        title: str,
        chosen: _Content,
        picture: Callable[[_Content], Box],
        put: Callable[[_Content], None],
    ) -> None:
        super().__init__(app)
        self.title = title
        self._chosen: _Content = chosen
        self._picture: Callable[[_Content], Box] = picture
        self._put: Callable[[_Content], None] = put
        self._gallery = self._make_gallery()
        self.focus_on(("tile", chosen.full_name))

    def body(self) -> Box:
        return self._gallery.box()

    def on_content(self) -> None:
        self._gallery = self._make_gallery()
        self.refresh()

    def _make_gallery(self) -> Gallery:
        kind = type(self._chosen)
        own = self.app.listing.own(kind)
        everything = self.app.listing.of(kind)
        ours = everything[: len(everything) - len(own)]
        rows = in_rows(self._picks(ours), _PICTURES_IN_A_ROW)
        by_name = {each.full_name: each for each in everything}
        chosen = self._chosen.full_name
        return Gallery(rows, self._picks(own), chosen, lambda name: self._pick(by_name[name]))

    def _picks(self, contents: Sequence[_Content]) -> list[Pick]:
        return [
            Pick(each.full_name, each.label, partial(self._picture, each), each.pack)
            for each in contents
        ]

    def _pick(self, content: _Content) -> None:
        self.app.pop()
        if content != self._chosen:  # a new offer clears both players' Ready
            self._put(content)


def _games(best_of: int) -> str:
    return "one game" if best_of == 1 else f"best of {best_of}"
