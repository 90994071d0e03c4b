"""Watching a replay: a saved one, or the match in hand."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread

from pong.content.palette import Theme
from pong.physics.vector import clamp
from pong.physics.world import TICK_RATE
from pong.replay.file import SUFFIX, ReplayError, load, pack
from pong.replay.highlights import LINGER_TICKS, Highlights, Point, clock
from pong.replay.library import new_name
from pong.replay.replay import Replay
from pong.session.session import Ticker
from pong.storage.files import data_folder
from pong.ui.app import App
from pong.ui.court.captions import NO_CAPTION, Caption, caption_of
from pong.ui.court.feel import sound_out
from pong.ui.court.scoreboard import scoreboard
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import ARROWS, Command
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens import icons
from pong.ui.screens.game import CourtScreen
from pong.ui.screens.replays.maths import draw_maths, last_return, working_at
from pong.ui.screens.replays.playhead import Playhead
from pong.ui.screens.replays.take_over import offer_take_over
from pong.ui.screens.replays.timeline import Timeline, speed_in_words
from pong.ui.screens.screen import Dialog, closing

SPEEDS = (0.1, 0.2, 0.4, 1.0, 2.0, 4.0)
_SLOW_MOTION = 0.4
_SKIP_TICKS = 2 * TICK_RATE
_RUN_UP_TICKS = TICK_RATE // 2  # that are shown before the fastest shot
_FIGURE_WIDTH = 38  # points, for the clock or the speed, so that the timeline stays put


def open_replay(app: App, path: Path) -> None:
    """Watch a file, or say why it can't be played."""
    if replay := load_or_warn(app, path):
        app.push(ReplayScreen(app, replay))


def load_or_warn(app: App, path: Path) -> Replay | None:
    """Return the replay in a file, or tell the player why it can't be played and return None."""
    try:
        return load(path)
    except ReplayError as error:
        app.notices.show(f"{path.name} can't be played: {error}.", problem=True)
        return None


class ReplayScreen(CourtScreen):
    """Plays a replay, with its timeline and its buttons under the court."""

    def __init__(self, app: App, replay: Replay, *, last_point: bool = False) -> None:
        """The `last_point` plays in slow motion and then returns, unless a control is touched."""
        super().__init__(app)
        self.replay = replay
        self.highlights = Highlights(replay)
        self.playhead = Playhead(replay)
        self.speed = 1.0
        self.paused = False
        self.shows_maths = False
        self._ticker = Ticker()
        self._is_scrubbing = False
        self._closes_at: int | None = None  # the tick at which it goes back by itself
        self._gifs_under_way: set[Point] = set()
        scored = [point for point in self.highlights.points if point.scorer]
        if last_point and scored:
            self.playhead.seek(scored[-1].start)
            self.speed = _SLOW_MOTION
            self._closes_at = scored[-1].end + LINGER_TICKS // 2

    # What is shown.

    @property
    def animated(self) -> bool:
        return not self.paused

    @property
    def theme(self) -> Theme:
        return self.playhead.scene.theme

    def state(self) -> object:
        scene = self.playhead.scene
        shot = last_return(self.replay, scene.view.tick) if self.shows_maths else None
        return super().state(), scene, self.speed, clock(scene.view.tick), shot

    def band(self) -> Box:
        return scoreboard(self.playhead.scene)

    def caption(self) -> Caption:
        if self._gifs_under_way and not self.app.notices.text:
            return "Making a GIF …", "good"
        if self.playhead.scene.view.overtime:
            return caption_of(self.playhead.scene)
        return NO_CAPTION

    def foot(self) -> list[Box]:
        """Give the many keys a line of their own. By touch, the court has that room."""
        words, ink = self.caption()
        caption = Text(words, style.NOTE, ink, "centre") if words else None
        return [box for box in (caption, *self.notices(), self.hints()) if box]

    def under_court(self) -> Box:
        tick = self.playhead.scene.view.tick
        working = working_at(self.replay, tick) if self.shows_maths else None
        return Column(working, self._controls(), gap=2)

    def draw_court(self, canvas: Canvas) -> None:
        scene = self.playhead.scene
        scene.draw(canvas, calm=self.app.calm)
        if self.shows_maths:
            draw_maths(canvas, self.replay, scene.view)
        scene.draw_effects(canvas, calm=self.app.calm)
        canvas.flush()
        scene.draw_balls(canvas)

    def _controls(self) -> Box:
        """Return the row of the buttons, the clock, the timeline and the speed."""
        width = _FIGURE_WIDTH * self.app.text_scale
        time = Column(
            Text(clock(self.playhead.scene.view.tick), style.LABEL, align="right"),
            Text(clock(self.replay.ticks), style.SMALL, "quiet", "right"),
            gap=0,
            align="middle",
            width=width,
        )
        if self.paused:
            play_or_pause = self._button("Play", icons.PLAY, self._toggle_pause)
        else:
            play_or_pause = self._button("Pause", icons.PAUSE, self._toggle_pause)
        play_or_pause.key = "Play or pause"
        play_or_pause.selected = True  # so that it stands out from the rest
        return Row(
            self._button("Previous point", icons.PREVIOUS, self._previous_point),
            self._button("Step back", icons.BACK, partial(self._step, -1)),
            play_or_pause,
            self._button("Step on", icons.ONWARD, partial(self._step, 1)),
            self._button("Next point", icons.NEXT, self._next_point),
            time,
            Timeline(self.highlights, self.playhead, self.replay.ticks, self._scrub, self._let_go),
            self._button("Slower", icons.MINUS, partial(self._change_speed, -1)),
            Text(f"×{self.speed:g}", style.STRONG, align="centre", width=width),
            self._button("Faster", icons.PLUS, partial(self._change_speed, 1)),
            gap=3,
        )

    def _button(self, label: str, sign: icons.Sign, action: Callable[[], None]) -> icons.IconButton:
        """Return a button that never has the focus, as the arrow keys move through the replay."""
        button = icons.IconButton(label, sign, action)
        button.takes_focus = False
        button.height = style.FINGER if self.app.devices.by_touch else style.ROW_HEIGHT
        return button

    def update(self, seconds: float) -> None:
        if self.paused or self._is_scrubbing:
            return
        playhead = self.playhead
        for _ in self._ticker.ticks(seconds, self.speed):
            if playhead.tick == self._closes_at:
                self.app.pop()
                return
            if playhead.tick == playhead.end:
                self.paused = True
                return
            for event in playhead.advance():
                sound_out(self.app.audio, event)
        playhead.scene.blend = self._ticker.blend

    # Input.

    def actions(self) -> list[Action]:
        play_or_pause = "play" if self.paused else "pause"
        return [
            Action(play_or_pause, self._toggle_pause, "space", pad="a", by_touch=False),
            Action("step" if self.paused else "skip", key="← →", pad="← →"),
            Action("speed", key="↑ ↓", pad="↑ ↓"),
            Action("previous", self._previous_point, "pageup", pad="leftshoulder", by_touch=False),
            Action("next", self._next_point, "pagedown", pad="rightshoulder", by_touch=False),
            Action("maths", self._toggle_maths, self.app.settings.controls.overlay, pad="y"),
            Action("take over", self._take_over, "t", pad="x", by_touch=False),
            Action("more", self._offer_more, "tab", pad="back"),
            Action("", self._download, "d")
            if self.app.browser
            else Action("", self._save_gif, "g"),
            self.back_action(),
        ]

    def on_key(self, key: str) -> bool:
        """Take the keys that have no hint. A match's keys mean the same here, if they are free."""
        controls = self.app.settings.controls
        extras: dict[str, Callable[[], None]] = {
            "home": partial(self._seek, 0),
            "end": partial(self._seek, self.replay.ticks),
            ",": partial(self._step, -1),
            controls.step: partial(self._step, 1),
            controls.pause: self._toggle_pause,
            controls.replay: partial(self._seek, self._point.start),
        }
        taken = {action.key for action in self.actions()} | {*ARROWS, controls.mute}
        if key not in extras or key in taken:
            return False
        extras[key]()
        return True

    def on_command(self, command: Command) -> None:
        skip = 1 if self.paused else _SKIP_TICKS
        if command == "left":
            self._seek(self.playhead.tick - skip)
        elif command == "right":
            self._seek(self.playhead.tick + skip)
        elif command in ("up", "down"):
            self._change_speed(1 if command == "up" else -1)
        elif command == "back":
            self.on_back()
        else:
            self._toggle_pause()

    def on_interrupt(self) -> None:
        self.paused = True

    def _offer_more(self) -> None:
        app = self.app
        self._closes_at = None
        best = self.highlights.best_rally
        buttons = [Button("Take over from here", closing(app, self._take_over), main=True)]
        if best.rally:
            watch = closing(app, partial(self._play_from, best.start))
            buttons.append(Button("Best rally", watch, str(best.rally)))
        if fastest := self.highlights.fastest_shot:
            watch = closing(app, partial(self._play_from, fastest.tick - _RUN_UP_TICKS))
            buttons.append(Button("Fastest shot", watch, speed_in_words(fastest)))
        if app.browser:
            buttons.append(Button("Download the replay", closing(app, self._download)))
        else:
            buttons.append(Button("Save this point as a GIF", closing(app, self._save_gif)))
        app.push(Dialog(app, "This replay", buttons=buttons))

    # Moving through the replay.

    @property
    def _point(self) -> Point:
        """The point that is being watched."""
        return self.highlights.points[self.highlights.index_at(self.playhead.tick)]

    def _seek(self, tick: int) -> None:
        self._closes_at = None
        self._ticker = Ticker()
        self.playhead.seek(tick)

    def _play_from(self, tick: int) -> None:
        self._seek(tick)
        self.paused = False

    def _scrub(self, tick: int) -> None:
        self._is_scrubbing = True
        self._seek(tick)

    def _let_go(self) -> None:
        self._is_scrubbing = False

    def _step(self, ticks: int) -> None:
        self.paused = True
        self._seek(self.playhead.tick + ticks)

    def _next_point(self) -> None:
        later = [each.start for each in self.highlights.points if each.start > self.playhead.tick]
        self._seek(later[0] if later else self.replay.ticks)

    def _previous_point(self) -> None:
        """Go to the start of this point, or from there to the one before."""
        grace = 0 if self.paused else TICK_RATE / 2 * self.speed  # half a second, to press again
        before = self.playhead.tick - grace
        earlier = [each.start for each in self.highlights.points if each.start < before]
        self._seek(max(earlier, default=0))

    def _toggle_pause(self) -> None:
        is_at_the_end = self.paused and self.playhead.tick == self.playhead.end
        self._seek(0 if is_at_the_end else self.playhead.tick)
        self.paused = not self.paused

    def _change_speed(self, steps: int) -> None:
        self._closes_at = None
        index = clamp(SPEEDS.index(self.speed) + steps, 0, len(SPEEDS) - 1)
        self.speed = SPEEDS[int(index)]

    def _toggle_maths(self) -> None:
        self.shows_maths = not self.shows_maths
        self.playhead.shows_figures = self.shows_maths
        self._seek(self.playhead.tick)

    # Doing something with it.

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
        point = self._point
        self.app.notices.show("Making a GIF of this point …")
        if point not in self._gifs_under_way:
            self._gifs_under_way.add(point)
            Thread(target=self._make_gif, args=[point]).start()  # Python waits for it at its exit

    def _make_gif(self, point: Point) -> None:
        from pong.replay.gif import save_gif  # it needs Pillow, which a browser lacks

        notices = self.app.notices
        path = data_folder() / "gifs" / f"{new_name()}.gif"
        try:
            save_gif(self.replay, point, path)
            notices.show(f"Saved {path}")
        except OSError as error:
            notices.show(f"The GIF was not saved: {error.strerror or error}.", problem=True)
        self._gifs_under_way.discard(point)
