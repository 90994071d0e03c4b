"""The lab's screen: a tab with the bench, the curves or a rally, beside the rows that tune them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Literal

from pong.physics.vector import ZERO, Vec2
from pong.play.choices_file import FRIEND
from pong.play.series import Series
from pong.session.session import Ticker
from pong.study.bench import Bench
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action, touch_buttons
from pong.ui.kit.audio import pitch_of
from pong.ui.kit.boxes import Box, Column, Row, Ruler
from pong.ui.kit.commands import KEY_COMMANDS, Command, label_of
from pong.ui.kit.controls import Button, Slider, tabs
from pong.ui.kit.pictures import CourtPicture, Text
from pong.ui.reloader import Followed
from pong.ui.screens.lab.controls import flip, letter_row, paddle_row, retrace, tuning_rows
from pong.ui.screens.lab.curves import CurveEditor, point_count_row
from pong.ui.screens.lab.keeping import keep, name_paddle, settle_changes
from pong.ui.screens.lab.plots import has_curves
from pong.ui.screens.lab.rally import LabRally
from pong.ui.screens.lab.stage import put_ball
from pong.ui.screens.lab.views import Views, bench_rules
from pong.ui.screens.match import start_match
from pong.ui.screens.screen import Screen

Tab = Literal["Bench", "Curves", "Working", "Rally"]

_KEY_SPEED = 0.9  # offset a second, while a paddle key is held
_LONGEST_KEY_STEP = 0.05  # seconds; so that a slow frame doesn't make the ball jump
_ROOMY = Vec2(860, 480)  # points; in less, the working has a tab of its own
_ROWS_SHARE = 0.4  # of the window's width, at most, for the rows that tune
_ROWS_WIDTH = 280


class LabScreen(Screen):
    """Where a paddle's deflection is tried out. Nothing is saved until it is kept."""

    title = "Deflection lab"
    lists_content = True

    def __init__(self, app: App, resume: Callable[[], None] | None = None) -> None:
        """`resume` goes back to the match that it was opened from, if there is one."""
        super().__init__(app)
        app.attempt(app.draft.open_chosen)
        app.draft.end_undo_group()
        self.tab: Tab = "Bench"
        self.bench = Bench(bench_rules(app.draft.settings, app.rule))
        self.court_box = CourtPicture(lambda canvas: self.rally.draw(canvas), grow=1)
        self._resume = resume
        self._ticker = Ticker()
        self._views = Views(app, self.bench, self._ticker)
        self._rows_width = 0.0  # until it is laid out
        self.focus_on("deflection.cone_degrees")

    @cached_property
    def rally(self) -> LabRally:
        """The rally, which waits, paused, while another tab is open."""
        return LabRally(self.app)

    @property
    def _rally_is_live(self) -> bool:
        return self.tab == "Rally" and not self.rally.is_paused

    @property
    def animated(self) -> bool:
        if self.tab == "Rally":
            return self._rally_is_live
        return bool(self.bench.world.balls or self._key_move())

    # What it shows.

    def state(self) -> object:
        draft = self.app.draft
        # A rule's hash changes when it fails, or its file is read again.
        shown = (self.bench.rules, self.bench.place, draft.has_changes, hash(self.app.rule))
        if self.tab == "Rally":
            return shown, self.rally.pause_verb, self.rally.last_return
        return shown

    def lay_out(self, ruler: Ruler, surroundings: object) -> None:
        window = ruler.canvas.viewport.safe
        roomy = _ROOMY * self.app.text_scale
        self._views.is_roomy = window.width >= roomy.x and window.height >= roomy.y
        self._rows_width = min(_ROWS_WIDTH * self.app.text_scale, _ROWS_SHARE * window.width)
        super().lay_out(ruler, surroundings)

    def heading(self) -> Box:
        is_roomy = self._views.is_roomy
        names: list[Tab] = ["Bench", "Curves", "Working", "Rally"]
        if is_roomy and self.tab != "Working":
            names.remove("Working")
        way_back, _ = self.buttons()
        keep_button = None
        if self.app.devices.by_touch:
            keep_button = Button("Keep", partial(keep, self.app))
            keep_button.takes_focus = False
            keep_button.selected = self.app.draft.has_changes
        return Row(
            *way_back,
            Text(self.title, style.HEADING) if is_roomy else None,
            tabs({name: name for name in names}, self.tab, self._turn_to),
            Text(self._status(), style.NOTE, "quiet", "right", grow=1) if is_roomy else Box(grow=1),
            keep_button,
        )

    def body(self) -> Box:
        stage = self._stage()
        stage.grow = 1
        history = None
        if self.app.devices.by_touch:
            history = Row(*touch_buttons(self._history_actions()), gap=4)
            for button in history.children:
                button.grow = 1
        rows = Column(*self._rows(), gap=4, grow=1)
        return Row(stage, Column(rows, history, gap=6, width=self._rows_width))

    def _stage(self) -> Box:
        match self.tab:
            case "Bench":
                return self._views.bench(self._fire)
            case "Curves":
                return self._views.curves()
            case "Working":
                return self._views.working()
            case "Rally":
                return self._views.rally(self.rally, self.court_box)

    def _rows(self) -> list[Box]:
        """Return the controls that lie beside every tab."""
        app = self.app
        rows: list[Box] = [*tuning_rows(app, self.bench)]
        if self.tab == "Rally" and self._views.is_roomy:
            last = self.rally.last_return
            rows += self._views.curve_plots(last.shot if last else None)
        if self.tab in ("Curves", "Rally") and has_curves(self.bench.rules):
            rows.append(point_count_row(app))
        rows += [letter_row(app), paddle_row(app)]
        if app.rule is None:
            rows.append(Button("Save as a paddle", partial(name_paddle, app)))
        rows.append(Button(self._play_label(), self._leave_to_play))
        return rows

    def _status(self) -> str:
        if self.app.draft.has_changes:
            return "Changed, not kept yet"
        if self.app.rule:
            return f"Rule: {self.app.rule.source.name}()"
        return {"Bench": "Drag the ball", "Curves": "Drag a point"}.get(self.tab, "")

    def _play_label(self) -> str:
        if self._resume:
            return "Play on"
        return "Play a friend" if self.app.choices.opponent == FRIEND else "Play a match"

    # What can be done.

    def actions(self) -> list[Action]:
        other_tab = "bench" if self.tab == "Rally" else "rally"
        return [
            *self._tab_actions(),
            Action(other_tab, self._toggle_rally, key="r", pad="start", by_touch=False),
            *self._history_actions(),
            Action("", self._leave_to_play, key="ctrl+enter", pad="y"),
            Action("keep", partial(keep, self.app), key="ctrl+s", pad="x"),
            self.back_action(),
        ]

    def _tab_actions(self) -> list[Action]:
        # A gamepad's A is free unless the control with the focus has a use for it.
        pad = "a" if self._rally_is_live or isinstance(self.focus, Slider) else ""
        if self.tab == "Rally":
            keys = " ".join(map(label_of, self.app.devices.keys_of("left")))
            pause = Action(self.rally.pause_verb, self.rally.toggle_pause, key="space", pad=pad)
            return [Action("move", key=keys), pause]
        keys = " ".join(map(label_of, self._ball_keys()))
        return [Action("ball", key=keys), Action("fire", self._fire, key="space", pad=pad)]

    def _history_actions(self) -> list[Action]:
        app = self.app
        other_letter = "B" if app.draft.letter == "A" else "A"
        return [
            Action("undo", partial(retrace, app, "undo"), key="ctrl+z", pad="leftshoulder"),
            Action("redo", partial(retrace, app, "redo"), key="ctrl+y", pad="rightshoulder"),
            Action(f"try {other_letter}", partial(flip, app), key="tab", pad="back"),
        ]

    def _focus_hints(self) -> list[Action]:
        if isinstance(self.focus, CurveEditor):
            return [Action("shape", key="← →", pad="← →"), Action("next", key="Enter", pad="a")]
        return [Action("tune", key="↑ ↓ ← →")]

    def _turn_to(self, tab: Tab) -> None:
        if tab != "Rally":
            self.on_interrupt()
        elif self.tab != "Rally":
            self.rally.activity.follow_settings()
        self.tab = tab
        self.steered_by_touch = tab == "Rally"
        self.follows_pointer = tab == "Rally"

    def _toggle_rally(self) -> None:
        if self.tab == "Rally":
            self._turn_to("Bench")
        else:
            self._turn_to("Rally")
            self.rally.toggle_pause()

    def _fire(self) -> None:
        self.bench.fire()
        self.app.audio.play("hit", pitch=pitch_of(self.bench.shot.offset))

    def _leave_to_play(self) -> None:
        self.on_interrupt()
        settle_changes(self.app, self._resume or self._play)

    def _play(self) -> None:
        """Start a match with the opened paddle, against the last opponent."""
        last = self.app.choices.next_series(self.app.settings)
        names = last.names if last.is_named else None
        series = Series(last.players, names, changes={"paddle.left": self.app.draft.name})
        self.app.attempt(partial(start_match, self.app, series))

    # Time and input.

    def update(self, seconds: float) -> None:
        app = self.app
        if not app.is_adjusting and app.devices.direction() == ZERO:
            app.draft.end_undo_group()
        if self.tab == "Rally":
            self.rally.update(seconds)
            return
        if move := self._key_move():
            step = max(0.01, _KEY_SPEED * min(seconds, _LONGEST_KEY_STEP))
            put_ball(self.bench, self.bench.place + move * step)
        app.devices.end_tick()
        for _ in self._ticker.ticks(seconds):
            if self.bench.step():
                app.audio.play("wall")

    def to_court(self, point: Vec2) -> Vec2:
        return self.court_box.to_court(point)

    def on_key(self, key: str) -> bool:
        self.app.draft.end_undo_group()
        if self.tab == "Rally" and key == self.app.settings.controls.pause:
            self.rally.toggle_pause()
            return True
        return False

    def on_command(self, command: Command) -> None:
        if command in ("back", "confirm") or not self._steers(command):
            super().on_command(command)

    def on_back(self) -> None:
        if self.tab == "Rally":
            self._turn_to("Bench")
        else:
            settle_changes(self.app, self.app.pop)

    def on_point(self, point: Vec2) -> None:
        if self.tab == "Rally" and point.x < self.court_box.rect.right:
            self.app.devices.mouse_y = self.to_court(point).y
            if self._rally_is_live:  # the mouse is steering, so the focus stays where it is
                return
        super().on_point(point)

    def _steers(self, command: Command) -> bool:
        """Say whether a command came from what moves the ball or the paddle."""
        devices = self.app.devices
        came_from_an_arrow_key = devices.latest_of([command])
        if came_from_an_arrow_key:
            return self._rally_is_live and command in devices.keys_of("left")
        # So a gamepad tunes while the rally is paused.
        return self._rally_is_live or bool(self._key_move())

    def _ball_keys(self) -> tuple[str, ...]:
        """Return the keys that move the bench's ball: the left paddle's, unless menus need them."""
        keys = self.app.devices.keys_of("left")
        return () if any(name in KEY_COMMANDS for name in keys) else keys

    def _key_move(self) -> int:
        """Return +1 while the keys move the ball up, -1 while they move it down, or else 0."""
        keys = self._ball_keys()
        if not keys:
            return 0
        up, down = keys
        return {up: 1, down: -1, None: 0}[self.app.devices.latest_of(keys)]

    # News.

    def on_interrupt(self) -> None:
        if self._rally_is_live:
            self.rally.toggle_pause()

    def on_settings(self) -> None:
        rules = bench_rules(self.app.draft.settings, self.app.rule)
        if rules != self.bench.rules:
            self.bench.retune(rules)
        if self.tab == "Rally":
            self.rally.activity.follow_settings()
        self.refresh()

    def followed_files(self) -> list[Followed]:
        path = self.app.draft.own_path
        return [(path, self._read_paddle_again)] if path else []

    def _read_paddle_again(self) -> None:
        self.app.draft.open(self.app.draft.name)
        self.on_settings()
