"""What the play screen shows of a game: the ready check, its keys, and its winning point."""

from collections.abc import Sequence
from typing import TypeVar

from pong.content.arenas import Arena
from pong.content.palette import Theme
from pong.court import CENTRE, FORWARD, INDEX, OTHER, SIDES, Side
from pong.match.view import View
from pong.physics.deflection import deflect
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.game import Game, LocalGame
from pong.play.series import Series
from pong.session.session import Ticker
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.faces import draw_card
from pong.ui.court.feel import sound_out
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command, label_of
from pong.ui.kit.geometry import Rect
from pong.ui.kit.hints import Hint
from pong.ui.kit.page import Page
from pong.ui.kit.widgets import Button, Choice, Widget
from pong.ui.screens.play import Overlay, PlayScreen
from pong.ui.screens.replays.timeline import Playhead
from pong.ui.screens.replays.viewer import ReplayScreen
from pong.ui.screens.result import ResultScreen
from pong.ui.screens.screen import Screen, heading

_Game = TypeVar("_Game", bound=Game, covariant=True)


_REPLAY_TICKS, _REPLAY_SPEED = 2 * TICK_RATE, 0.6  # of the winning point


def start_match(app: App, series: Series, seed: int | None = None) -> None:
    overlay = MatchOverlay(app, LocalGame(app, series, seed))
    app.go_home(then=PlayScreen(overlay))
    overlay.begin()


class GameOverlay(Overlay[_Game]):
    def hints(self) -> list[Hint]:
        replay = Hint(self.app.settings.controls.replay, "replay", self.replay, pad="x")
        return [replay] if any(self.activity.match.score) else []

    def draw(self, canvas: Canvas) -> None:
        view, people = self.screen.scene.view, self.activity.series.people
        if view.score != (0, 0) or not view.beat:
            return
        for side in people:
            lines = ["The tips of your paddle hit hardest."] * _tips_hit_hardest(view, side)
            lines.append(f"First to {view.rules.points_to_win}.")
            x = CENTRE.x - FORWARD[side] * 380
            self.draw_keys(canvas, side, (x, 330), alone=len(people) == 1)
            for row, text in enumerate(lines):
                canvas.text(text, (x, 368 + 24 * row), style.NOTE, canvas.theme.quiet, "centre")

    def replay(self) -> None:
        game = self.activity
        if self.screen.playing and (game.match.winner or game.match.balls):
            self.screen.pause()  # so that nobody comes back to a ball in flight
        self.app.push(ReplayScreen(self.app, game.recording.recorder.replay(), last_point=True))

    def result(self) -> Page:
        raise NotImplementedError

    def show_outcome(self) -> None:
        self.app.push(self.result())
        if self.activity.finished:  # and not hurried by a key
            self.app.push(WinningPointScreen(self.app, self.activity))


class MatchOverlay(GameOverlay[LocalGame]):
    def begin(self) -> None:
        if self.activity.series.shares_keyboard:
            self.app.push(ReadyScreen(self.app, self.activity))

    def pause_widgets(self) -> Sequence[Widget]:
        return [Button("Deflection lab", lambda: self.app.open("lab", self.screen.resume))]

    def result(self) -> Page:
        app, game, series = self.app, self.activity, self.activity.series
        level = game.next_level
        first: list[Widget] = (
            [Button(f"Next: {level}", lambda: self._move_up(level))] if level else []
        )
        last: list[Widget] = []
        if series.shares_keyboard and game.match.winner:
            loser = series.names[INDEX[OTHER[game.match.winner]]]
            last.append(Choice(
                f"{loser} picks the arena",
                [arena.full_name for arena in app.listing.of(Arena)],
                lambda: series.changes.get("match.arena", game.match.rules.setup.arena.full_name),
                self._pick_arena,
            ))  # fmt: skip
        last.append(Button("Change set-up", self._change_set_up))
        return ResultScreen(app, game, self.screen.restart, self.replay, first, last)

    def _pick_arena(self, name: str) -> None:
        self.app.choices.change_series(self.activity.series, {"match.arena": name})

    def _change_set_up(self) -> None:
        self.app.go_home()
        self.app.open("setup")

    def _move_up(self, level: str) -> None:
        self.activity.move_up(level)
        self.screen.resume()


class ReadyScreen(Screen):
    """Two friends each find their own keys before a game."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game, self.ready = game, set[Side]()

    @property
    def animated(self) -> bool:
        return True  # a gamepad is asked, and sends no event

    def hints(self) -> list[Hint]:
        return [
            Hint("enter", "both ready", self.app.pop, pad="start"),
            self.back_hint("title menu"),
        ]

    def update(self, seconds: float) -> None:
        devices = self.app.devices
        for side in SIDES:
            pads = devices.pads_of(side, alone=False)
            if devices.latest_of(devices.keys_of(side)) or any(pad.steer(0.5).y for pad in pads):
                self.ready.add(side)
        if len(self.ready) == 2:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        theme, game, devices = canvas.theme, self._game, self.app.devices
        heading(canvas, "Ready?", f"{game.match.rules.setup.arena.label}.  {game.series.tally}")
        for side, name, paddle in zip(
            SIDES, game.series.names, game.match.rules.setup.paddles, strict=True
        ):
            x, colour = CENTRE.x - FORWARD[side] * 280, theme.of(side)
            keys = " / ".join(map(label_of, devices.keys_of(side)))
            keys += "  or  mouse" * devices.has_mouse(side, alone=False)
            keys += "  or  gamepad" * bool(devices.pads_of(side, alone=False))
            keys = "Drag on this half" if devices.by_touch else keys
            canvas.text(name, (x, 130), style.VERDICT, colour, "centre", room=500)
            canvas.text(keys, (x, 192), style.BANNER, theme.text, "centre", room=500)
            draw_card(
                canvas,
                paddle,
                game.match.settings,
                Rect(x - 155, 236, x + 155, 566),
                colour,
                "paddle",
            )
            state = "READY" if side in self.ready else "Press one of your keys, or tap this side"
            canvas.text(
                state,
                (x, 610),
                style.VALUE,
                theme.good if side in self.ready else theme.quiet,
                "centre",
            )

    def on_press(self, point: Vec2) -> None:
        self.ready.add("left" if point.x < CENTRE.x else "right")

    def on_back(self) -> None:
        self.app.go_home()


class WinningPointScreen(Screen):
    """The end of the last point, once more. Any key skips it."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        replay = game.recording.recorder.replay()
        served = replay.tracks.serves[-1][0] if replay.tracks.serves else 0
        self._playhead = Playhead(replay, max(served, replay.ticks - _REPLAY_TICKS))
        self._ticker = Ticker()
        self._playhead.scene.rivals, self._end = game.rivals, replay.ticks + TICK_RATE // 3

    @property
    def animated(self) -> bool:
        return True

    @property
    def theme(self) -> Theme:
        return self._playhead.scene.theme

    def hints(self) -> list[Hint]:
        return [Hint("Any key", "skip", pad="a")]

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds, 1 if self.app.calm else _REPLAY_SPEED):
            for event in self._playhead.advance():
                sound_out(self.app.audio, event)
        self._playhead.scene.blend = self._ticker.blend
        if self._playhead.tick >= self._end:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        scene = self._playhead.scene
        scene.draw(canvas, calm=self.app.calm)
        canvas.text("THE WINNING POINT", (CENTRE.x, 640), style.HEADING, GOLD, "centre")
        scene.draw_effects(canvas, calm=self.app.calm)
        scene.draw_balls(canvas)

    def on_key(self, key: str) -> bool:
        self.app.pop()
        return True

    def on_command(self, command: Command) -> None:
        self.app.pop()

    def on_press(self, point: Vec2) -> None:
        self.app.pop()


def _tips_hit_hardest(view: View, side: Side) -> bool:
    tuning = view.paddles[INDEX[side]].deflection
    level = Vec2(-tuning.base_speed, 0)
    middle, half_way, tip = (deflect(offset, level, tuning).scale for offset in (0, 0.5, 1))
    return not view.rules.rule and tip > max(middle, half_way)
