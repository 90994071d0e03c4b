"""The screens of a match: its play, and the winning point once more."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar, cast

from pong.content.arenas import Arena
from pong.content.palette import Theme
from pong.court import INDEX, OTHER
from pong.physics.deflection import deflect
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.game import Game, LocalGame
from pong.play.series import Series
from pong.session.session import Ticker
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.captions import Caption
from pong.ui.court.feel import sound_out
from pong.ui.court.scoreboard import scoreboard
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.controls import Button, Choice
from pong.ui.kit.page import Page, Pointer
from pong.ui.screens.game import CourtScreen
from pong.ui.screens.play import PlayScreen
from pong.ui.screens.ready import ReadyScreen
from pong.ui.screens.replays.playhead import Playhead
from pong.ui.screens.result import ResultScreen

_Game = TypeVar("_Game", bound=Game, covariant=True)

_REPLAY_TICKS = 2 * TICK_RATE  # of the winning point
_REPLAY_SPEED = 0.6
_ARENA_WIDTH = 480  # points, for the choice of the next arena


class _Title(Protocol):
    """The title screen, which opens for a match the screens that themselves start matches."""

    def open_match_for_one(self) -> None: ...
    def open_match_for_two(self) -> None: ...
    def open_lab_over_match(self, resume: Callable[[], None]) -> None: ...


def start_match(app: App, series: Series, seed: int | None = None) -> None:
    """Go from the title into a match at this machine."""
    screen = LocalMatchScreen(app, LocalGame(app, series, seed))
    app.go_home(then=screen)
    screen.begin()


class MatchScreen(PlayScreen[_Game]):
    """A game to a winner: here, on the Tour or over a network. A subclass gives its `result`."""

    def result(self) -> Page:
        """Return the screen that says who won."""
        raise NotImplementedError

    @property
    def shows_steering(self) -> bool:
        view = self.scene.view
        return view.score == (0, 0) and view.rally == 0  # until the first return

    def caption(self) -> Caption:
        if self._is_new_to_steering():  # this matters more than anything that a rival says
            return self._first_serve_help(), "text"
        words, ink = super().caption()
        if words or not (self.shows_steering and self.activity.series.people):
            return words, ink
        return self._first_serve_help(), "text"

    def own_actions(self) -> list[Action]:
        if not any(self.activity.match.score):
            return []
        return [Action("replay", self.replay, self.app.settings.controls.replay, pad="x")]

    def replay(self) -> None:
        """Show the last point."""
        from pong.ui.screens.replays.viewer import ReplayScreen  # only now, for a quick start

        match = self.activity.match
        if self.playing and (match.winner or match.balls):
            self.pause()  # so that nobody comes back to a ball in flight
        replay = self.activity.recording.recorder.replay()
        self.app.push(ReplayScreen(self.app, replay, last_point=True))

    def show_outcome(self) -> None:
        self.app.push(self.result())
        if self.activity.finished:  # and not hurried by a key
            self.app.push(WinningPointScreen(self.app, self.activity))

    def _is_new_to_steering(self) -> bool:
        """Say whether nobody here has returned a ball, or ever finished a game with a computer."""
        people = self.activity.series.people
        returns = self.activity.session.statistics.returns
        if self.is_held or not people or any(returns[side] for side in people):
            return False
        return not any(book.opponents for book in self.app.records.books.values())

    def _first_serve_help(self) -> str:
        view = self.scene.view
        people = self.activity.series.people
        ways = [self.steering_help(side, alone=len(people) == 1) for side in people]
        parts = list(dict.fromkeys(ways))  # by touch, both players are told the same
        tunings = [view.paddles[INDEX[side]].deflection for side in people]
        if not view.rules.rule and all(map(_tips_hit_hardest, tunings)):
            parts.append("The tips hit hardest")
        parts.append(f"First to {view.rules.points_to_win}")
        return "  ·  ".join(parts)


class LocalMatchScreen(MatchScreen[LocalGame]):
    """A match at this machine, against the computer or a friend."""

    def begin(self) -> None:
        if self.activity.series.shares_keyboard:
            self.app.push(ReadyScreen(self.app, self.activity))

    def pause_buttons(self) -> Sequence[Box]:
        return [Button("Deflection lab", self._open_lab)]

    def result(self) -> Page:
        game = self.activity
        first = []
        if level := game.next_level:
            first.append(Button(f"Next: {level}", lambda: self._move_up(level), main=True))
        return ResultScreen(self.app, game, self.restart, self.replay, first, self._last_buttons)

    def _last_buttons(self) -> Sequence[Box]:
        """Return the result's last controls. Between friends, the loser may pick the arena."""
        change_set_up = Button("Change set-up", self._change_set_up)
        match = self.activity.match
        series = self.activity.series
        if not (series.shares_keyboard and match.winner):
            return [change_set_up]
        loser = series.names[INDEX[OTHER[match.winner]]]
        arenas = {arena.full_name: arena.label for arena in self.app.listing.of(Arena)}
        chosen = str(series.changes.get("match.arena", match.rules.setup.arena.full_name))
        arena = Choice(f"{loser} picks the arena", arenas, chosen, self._pick_arena)
        arena.width = _ARENA_WIDTH * self.app.text_scale
        return [change_set_up, arena]

    def _pick_arena(self, name: str) -> None:
        self.app.choices.change_series(self.activity.series, {"match.arena": name})

    def _move_up(self, level: str) -> None:
        self.activity.move_up(level)
        self.resume()

    @property
    def _title(self) -> _Title:
        return cast(_Title, self.app.screens[0])

    def _open_lab(self) -> None:
        self._title.open_lab_over_match(self.resume)

    def _change_set_up(self) -> None:
        if self.activity.series.between_friends:
            self._title.open_match_for_two()
        else:
            self._title.open_match_for_one()


class WinningPointScreen(CourtScreen):
    """The end of the last point, once more. Any key or tap skips it."""

    deaf_seconds = 0.6

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        replay = game.recording.recorder.replay()
        served = replay.tracks.serves[-1][0] if replay.tracks.serves else 0
        self._playhead = Playhead(replay, max(served, replay.ticks - _REPLAY_TICKS))
        self._playhead.scene.rivals = game.rivals
        self._playhead.scene.series = game.standing
        self._last_tick = replay.ticks + TICK_RATE // 3
        self._ticker = Ticker()

    @property
    def theme(self) -> Theme:
        return self._playhead.scene.theme

    def band(self) -> Box:
        return scoreboard(self._playhead.scene)

    def caption(self) -> Caption:
        return "THE WINNING POINT", GOLD

    def actions(self) -> list[Action]:
        return [self.back_action("skip")]

    def update(self, seconds: float) -> None:
        for _ in self._ticker.ticks(seconds, 1 if self.app.calm else _REPLAY_SPEED):
            for event in self._playhead.advance():
                sound_out(self.app.audio, event)
        self._playhead.scene.blend = self._ticker.blend
        if self._playhead.tick >= self._last_tick:
            self.app.pop()

    def draw_court(self, canvas: Canvas) -> None:
        self._playhead.scene.draw_all(canvas, calm=self.app.calm)

    def on_key(self, key: str) -> bool:
        self.app.pop()
        return True

    def on_command(self, command: Command) -> None:
        self.app.pop()

    def on_release(self, pointer: Pointer) -> None:
        self.app.pop()


@lru_cache(maxsize=4)  # the caption asks in every frame
def _tips_hit_hardest(tuning: DeflectionSettings) -> bool:
    level = Vec2(-tuning.base_speed, 0)
    middle, half_way, tip = (deflect(offset, level, tuning).scale for offset in (0, 0.5, 1))
    return tip > max(middle, half_way)
