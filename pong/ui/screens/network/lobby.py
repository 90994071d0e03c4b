"""Where two players meet. It lies under their matches, and keeps the link alive until it closes."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from pong.content.arenas import Arena
from pong.content.cast import PaddleFile
from pong.court import CENTRE, INDEX, SIDES
from pong.match.match import Match
from pong.net.errors import Gone, NetworkError
from pong.net.handshake import Host
from pong.net.offers import Terms
from pong.net.peer import Peer
from pong.net.udp import OFFLINE, Connection
from pong.physics.vector import Vec2
from pong.play.network import NetworkGame
from pong.players.roster import HUMAN
from pong.players.user_code import CodeError
from pong.ui.app import App
from pong.ui.court.faces import draw_card
from pong.ui.court.live import miniature
from pong.ui.court.scene import Scene
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Choice, Toggle, Widget
from pong.ui.screens.network.match import NetworkMatchOverlay, silence_warning
from pong.ui.screens.play import PlayScreen
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.setting_widgets import rules_in_words

_LEFT, _WIDTH, _RIGHT = 58, 500, 600
_PREVIEW, _ZOOM = Vec2(_RIGHT + 5, 450), 0.28


class LobbyScreen(Screen):
    def __init__(self, app: App, connection: Connection, player: str = HUMAN) -> None:
        super().__init__(app)
        self.connection, self.player = connection, player
        self.game: NetworkGame | None = None
        self._met: Peer | None = None
        self._shown: tuple[tuple[int, int], Terms, Scene] | None = None  # by the offers' numbers
        self._play_screen: PlayScreen | None = None
        self._offer(Button("Cancel", app.pop))

    @property
    def peer(self) -> Peer | None:
        return self.connection.end.peer

    @property
    def animated(self) -> bool:
        """A packet waits for the next frame, so slow frames would show in the ping."""
        return bool(self.peer) and not self.connection.problem

    def update(self, seconds: float) -> None:
        if self.connection.problem:
            return
        try:
            self.connection.receive()
            if peer := self.peer:
                self._follow(peer)
        except (NetworkError, CodeError) as error:
            self.stop(error)
        if self._play_screen not in self.app.screens:  # which sends once it has ticked
            self.connection.send()

    def update_beneath(self, seconds: float) -> None:
        self.update(seconds)

    def on_close(self) -> None:
        self.connection.close()

    def stop(self, error: Exception) -> None:
        """A host whose guest has gone waits for another. A result stays in view."""
        has_result = isinstance(error, Gone) and self.game and self.game.session.over
        if self.game:
            self.game.ended_by = str(error)
        if isinstance(error, Gone) and isinstance(host := self.connection.end, Host):
            self.connection.wait_again()
            host.news = str(error)
            self._offer(Button("Cancel", self.app.pop))
        else:
            self.connection.problem = str(error)
            self.connection.close()
            self.menu = Menu([Button("Back", self.app.pop)], CENTRE.x - 110, 440, 220)
        if not has_result:
            self.app.back_to(self)

    def draw(self, canvas: Canvas) -> None:
        theme, end = canvas.theme, self.connection.end
        heading(canvas, "Network game")
        if self.connection.problem:
            canvas.paragraph(
                self.connection.problem, (CENTRE.x, 240), style.HEADING, theme.text, 900, "centre"
            )
        elif self.peer and self._shown:
            self._draw_terms(canvas, self.peer, *self._shown[1:])
        elif isinstance(end, Host):
            self._draw_invitation(canvas, end)
        else:
            canvas.text(
                "Calling {}:{} …".format(*end.address),
                (_LEFT, 170),
                style.HEADING,
                theme.text,
                room=1100,
            )
            canvas.paragraph(
                self.connection.send_problem, (_LEFT, 220), style.BODY, theme.bad, 1100
            )
        self.menu.draw(canvas)

    def _follow(self, peer: Peer) -> None:
        if peer is not self._met:
            self._met, self._shown, self.game = peer, None, None
            self.app.back_to(self)
            self.app.audio.play("select")
            self._lay_out(peer)
        if (terms := peer.lobby.terms) and (
            not self._shown or self._shown[0] != peer.lobby.offer_numbers
        ):
            view = Match(peer.settings, 0, setup=terms.setup).view()
            self._shown = peer.lobby.offer_numbers, terms, Scene(view, None)
            if self.game and self.game.session.over:
                self.app.back_to(self)  # so that nobody is ready for what they haven't seen
        if self.player != HUMAN and (
            not self.game or (self.game.session.over and peer.lobby.rival_ready)
        ):
            peer.lobby.get_ready()
        if peer.lobby.due:
            self._begin(peer)

    def _offer(self, *rows: Widget) -> None:
        self.menu = Menu(rows, _LEFT - 18, 640 - 46 * max(len(rows), 3), _WIDTH)

    def _lay_out(self, peer: Peer) -> None:
        def row(
            label: str, key: str, options: dict[str, Any], show: Callable[[Any], str]
        ) -> Choice:
            def chosen() -> str:
                return next(
                    (
                        name
                        for name, value in options.items()
                        if value == getattr(peer.lobby.offer, key)
                    ),
                    "",
                )

            def choose(name: str) -> None:
                peer.lobby.change_offer(**{key: options[name]})

            return Choice(
                label,
                list(options),
                chosen,
                choose,
                lambda _: show(getattr(peer.lobby.offer, key)),
                span=220,
            )

        label = attrgetter("label")
        rows: list[Widget] = [
            Toggle(
                "Ready",
                lambda: peer.lobby.ready,
                lambda ready: peer.lobby.get_ready() if ready else peer.lobby.withdraw(),
            ),
            row(
                "Your paddle",
                "paddle",
                {each.full_name: each for each in self.app.listing.of(PaddleFile)},
                label,
            ),
        ]
        if peer.lobby.is_host:
            rows += [
                row(
                    "Arena",
                    "arena",
                    {each.full_name: each for each in self.app.listing.of(Arena)},
                    label,
                ),
                row("Games", "best_of", {str(count): count for count in (1, 3, 5, 7)}, _games),
                row("Your side", "host_side", {side: side for side in SIDES}, str),
            ]
        self._offer(*rows, Button("Leave", self.app.pop))

    def _begin(self, peer: Peer) -> None:
        self.app.notices.show("")
        if self.game:
            self.game.play_next()
        else:
            self.game = NetworkGame(self.app, self.connection, peer, self.player)
        if self._play_screen and self._play_screen in self.app.screens:
            self._play_screen.resume()
        else:
            overlay = NetworkMatchOverlay(
                self.app, self.game, partial(self.app.back_to, self), self.stop
            )
            self._play_screen = PlayScreen(overlay)
            self.app.back_to(self, then=self._play_screen)

    def _draw_invitation(self, canvas: Canvas, host: Host) -> None:
        theme, addresses = canvas.theme, self.connection.addresses[:3]
        canvas.text("Tell the other player this code", (_LEFT, 130), style.BODY, theme.quiet)
        canvas.text(host.code, (_LEFT - 3, 196), style.GIANT, theme.left)
        where = "and, if your game is not on their list, your address:"
        canvas.text(
            where if addresses else OFFLINE,
            (_LEFT, 278),
            style.BODY,
            theme.quiet if addresses else theme.bad,
        )
        for row, address in enumerate(addresses):
            canvas.text(address, (_LEFT, 324 + 38 * row), style.BANNER, theme.text)
        canvas.text(
            f"{host.news} Waiting for a guest …".strip(), (_LEFT, 464), style.BODY, theme.text
        )

    def _draw_terms(self, canvas: Canvas, peer: Peer, terms: Terms, scene: Scene) -> None:
        theme, mine = canvas.theme, peer.lobby.side_under(terms)
        for side, paddle in zip(SIDES, terms.setup.paddles, strict=True):
            name = f"{self.connection.end.name} (you)" if side == mine else peer.rival_name
            ready = peer.lobby.ready if side == mine else peer.lobby.rival_ready
            y = 120 + 86 * INDEX[side]
            x = _RIGHT + 330 * INDEX[side]
            canvas.text(name, (_LEFT, y), style.BANNER, theme.of(side), room=_WIDTH)
            state = f"On the {side}: {'ready' if ready else 'not ready yet'}"
            canvas.text(state, (_LEFT, y + 34), style.BODY, theme.good if ready else theme.quiet)
            draw_card(
                canvas, paddle, peer.settings, Rect(x, 96, x + 310, 426), theme.of(side), name
            )
        if peer.link.is_silent:
            canvas.text(silence_warning(peer), (_LEFT, 300), style.BODY, theme.bad, room=_WIDTH)
        elif peer.clock.ping is not None:
            canvas.text(f"Ping {peer.clock.ping:.0f} ms", (_LEFT, 300), style.BODY, theme.quiet)
        with miniature(canvas, scene.theme, _PREVIEW, _ZOOM):
            scene.draw(canvas, calm=True)
        canvas.text(
            f"{terms.setup.arena.label}, {_games(terms.best_of)}",
            (990, 462),
            style.STRONG,
            theme.text,
            room=260,
        )
        canvas.paragraph(rules_in_words(peer.settings), (990, 494), style.SMALL, theme.quiet, 260)


def _games(best_of: int) -> str:
    return "one game" if best_of == 1 else f"best of {best_of}"
