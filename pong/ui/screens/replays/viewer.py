"""Watching a replay: a saved one, or the match in hand."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread

from pong.content.palette import Theme
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.replay.file import SUFFIX, ReplayError, load, pack
from pong.replay.highlights import LINGER_TICKS, Highlights, Point, clock
from pong.replay.library import new_name
from pong.replay.replay import Replay
from pong.session.session import Ticker
from pong.storage.files import data_folder
from pong.ui.app import App
from pong.ui.court.feel import sound_out
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.geometry import Rect
from pong.ui.kit.hints import Hint
from pong.ui.screens.replays.maths import draw_maths
from pong.ui.screens.replays.take_over import offer_take_over
from pong.ui.screens.replays.timeline import Playhead, Timeline, Y
from pong.ui.screens.screen import Screen

SPEEDS = (0.1, 0.2, 0.4, 1, 2, 4)
_SLOW_MOTION = 0.4
_SKIP_TICKS = 2 * TICK_RATE
_ZOOM = 0.85  # leaves room for the timeline under the court
_CORNER = Vec2(CENTRE.x * (1 - _ZOOM), 4)


def open_replay(app: App, path: Path) -> None:
    """Watch a file, or say why not."""
    try:
        replay = load(path)
    except ReplayError as error:
        app.notices.show(f"{path.name} can't be played: {error}.", problem=True)
        return
    app.screen.on_interrupt()  # a match pauses
    app.push(ReplayScreen(app, replay))


class ReplayScreen(Screen):
    follows_pointer = True

    def __init__(self, app: App, replay: Replay, *, last_point: bool = False) -> None:
        """The `last_point` plays in slow motion and then returns, unless a control is touched."""
        super().__init__(app)
        self.replay, self.highlights = replay, Highlights(replay)
        scored = [point for point in self.highlights.points if point.scorer]
        point = scored[-1] if last_point and scored else None
        self.playhead = Playhead(replay, point.start if point else 0)
        self.speed, self.paused, self.shows_maths = _SLOW_MOTION if point else 1, False, False
        self._returns_at = point.end + LINGER_TICKS // 2 if point else None
        self._timeline, self._ticker = Timeline(self.highlights, replay.ticks), Ticker()
        self._dragging, self._pointer = False, Vec2(0, 0)
        self._in_the_making: set[Point] = set()
        self._buttons: dict[str, tuple[int, Callable[[], None]]] = {
            "‹": (110, partial(self._step, -1)),
            "play": (146, self._toggle_pause),
            "›": (182, partial(self._step, 1)),
            "−": (1084, partial(self._change_speed, -1)),
            "+": (1170, partial(self._change_speed, 1)),
        }

    @property
    def animated(self) -> bool:
        return not self.paused

    @property
    def theme(self) -> Theme:
        return self.playhead.scene.theme

    def hints(self) -> list[Hint]:
        return [
            Hint("space", "play" if self.paused else "pause", self._toggle_pause, pad="a"),
            Hint("← →", "step" if self.paused else "skip"),
            Hint("↑ ↓", "speed"),
            Hint("pageup", "previous", partial(self._jump, -1), pad="leftshoulder"),
            Hint("pagedown", "next point", partial(self._jump, 1), pad="rightshoulder"),
            Hint(self.app.settings.controls.overlay, "maths", self._toggle_maths, pad="y"),
            Hint("t", "take over", self._take_over, pad="x"),
            Hint("d", "download", self._download, pad="back")
            if self.app.browser
            else Hint("g", "GIF", self._save_gif, pad="back"),
            self.back_hint(),
        ]

    def update(self, seconds: float) -> None:
        playhead = self.playhead
        if self.paused or self._dragging:
            return
        for _ in self._ticker.ticks(seconds, self.speed):
            if playhead.tick == self._returns_at:
                self.app.pop()
                return
            if playhead.tick == playhead.end:
                self.paused = True
                return
            for event in playhead.advance():
                sound_out(self.app.audio, event)
        playhead.scene.blend = self._ticker.blend

    def draw(self, canvas: Canvas) -> None:
        theme, scene, tick = canvas.theme, self.playhead.scene, self.playhead.tick
        with canvas.layer(shift=_CORNER, zoom=_ZOOM):
            for x in (0, COURT_WIDTH):
                canvas.box((x - 1, 0, x + 1, COURT_HEIGHT), theme.line)
            scene.draw(canvas, calm=self.app.calm)
            if self.shows_maths:
                draw_maths(canvas, self.replay, scene.view)
            scene.draw_effects(canvas, calm=self.app.calm)
            canvas.flush()
            scene.draw_balls(canvas)
        canvas.text("REPLAY", (_CORNER.x / 2, 32), style.LABEL, theme.text, "centre")
        if self._in_the_making:
            canvas.text("GIF …", (_CORNER.x / 2, 58), style.LABEL, theme.good, "centre")
        self._timeline.draw(canvas, tick)
        time = f"{clock(scene.view.tick)} / {clock(self.replay.ticks)}"
        canvas.text(time, (250, Y), style.SMALL, theme.quiet, "centre")
        canvas.text(f"×{self.speed:g}", (1127, Y), style.STRONG, theme.text, "centre")
        for label, (x, _) in self._buttons.items():
            self._draw_button(canvas, label, x)

    def on_key(self, key: str) -> bool:
        """The keys of a match mean the same here, if no hint has them."""
        controls = self.app.settings.controls
        actions: dict[str, Callable[[], None]] = {
            "home": partial(self._seek, 0),
            "end": partial(self._seek, self.replay.ticks),
            ",": partial(self._step, -1),
            controls.step: partial(self._step, 1),
            controls.pause: self._toggle_pause,
            controls.replay: lambda: self._seek(self._point.start),
        }
        taken = {hint.key for hint in self.hints()} | {"up", "down", "left", "right", controls.mute}
        if key not in actions or key in taken:
            return False
        actions[key]()
        return True

    def on_command(self, command: Command) -> None:
        if command in ("left", "right"):
            ticks = (1 if self.paused else _SKIP_TICKS) * (1 if command == "right" else -1)
            self._seek(self.playhead.tick + ticks)
        elif command in ("up", "down"):
            self._change_speed(1 if command == "up" else -1)
        elif command == "back":
            self.on_back()
        else:
            self._toggle_pause()

    def on_press(self, point: Vec2) -> None:
        self._dragging = self._timeline.grips(point)
        self.on_point(point)
        for x, action in self._buttons.values():
            if _button_at(x).contains(point):
                action()

    def on_point(self, point: Vec2) -> None:
        self._pointer = point
        if self._dragging:
            self._seek(self._timeline.tick_at(point.x))

    def on_release(self, point: Vec2) -> None:
        self._dragging = False

    def on_interrupt(self) -> None:
        self._dragging, self.paused = False, True

    @property
    def _point(self) -> Point:
        return self.highlights.points[self.highlights.index_at(self.playhead.tick)]

    def _seek(self, tick: int) -> None:
        self._returns_at, self._ticker = None, Ticker()
        self.playhead.seek(tick)

    def _step(self, ticks: int) -> None:
        self.paused = True
        self._seek(self.playhead.tick + ticks)

    def _jump(self, way: int) -> None:
        """As on a music player: back goes first to the start of this point."""
        starts, tick = [point.start for point in self.highlights.points], self.playhead.tick
        if way > 0:
            self._seek(next((start for start in starts if start > tick), self.replay.ticks))
        else:
            before = tick - (0 if self.paused else TICK_RATE / 2 * self.speed)
            self._seek(max((start for start in starts if start < before), default=0))

    def _toggle_pause(self) -> None:
        at_the_end = self.paused and self.playhead.tick == self.playhead.end
        self._seek(0 if at_the_end else self.playhead.tick)
        self.paused = not self.paused

    def _change_speed(self, way: int) -> None:
        self._returns_at = None
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + way, len(SPEEDS) - 1))]

    def _toggle_maths(self) -> None:
        self._returns_at, self.shows_maths = None, not self.shows_maths
        self.playhead.shows_figures = self.shows_maths
        self.playhead.seek(self.playhead.tick)

    def _take_over(self) -> None:
        self._step(0)
        view = self.playhead.scene.view
        if view.winner:
            self.app.notices.show("The match is over here. Go back a little to take it over.")
        else:
            offer_take_over(self.app, self.replay, view.tick)

    def _download(self) -> None:
        if self.app.browser:
            self.app.browser.download(new_name() + SUFFIX, pack(self.replay, "the download"))

    def _save_gif(self) -> None:
        point, notices = self._point, self.app.notices
        path = data_folder() / "gifs" / f"{new_name()}.gif"

        def make() -> None:
            from pong.replay.gif import save_gif  # it needs Pillow, which a browser lacks

            try:
                save_gif(self.replay, point, path)
                notices.show(f"Saved {path}")
            except OSError as error:
                notices.show(f"The GIF was not saved: {error.strerror or error}.", problem=True)
            self._in_the_making.discard(point)

        notices.show("Making a GIF of this point …")
        if point not in self._in_the_making:
            self._in_the_making.add(point)
            Thread(target=make).start()  # Python waits for it before it exits

    def _draw_button(self, canvas: Canvas, label: str, x: float) -> None:
        theme, rect = canvas.theme, _button_at(x)
        edge = theme.text if rect.contains(self._pointer) else theme.line
        canvas.box(rect, edge, corner=6, outline=1.5)
        if label != "play":
            canvas.text(label, (x, Y - 1), style.VALUE, theme.text, "centre")
        elif self.paused:
            canvas.line([(x - 3, Y - 6), (x + 6, Y), (x - 3, Y + 6), (x - 3, Y - 6)], theme.text, 3)
        else:
            for bar in (x - 4, x + 4):
                canvas.capsule((bar, Y - 5), (bar, Y + 5), 2, theme.text)


def _button_at(x: float) -> Rect:
    return Rect(x - 15, Y - 14, x + 15, Y + 14)
