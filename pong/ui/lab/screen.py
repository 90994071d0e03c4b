"""The lab's screen: the bench or a rally on its stage, and the controls and plots beside it."""

import textwrap
from collections.abc import Callable
from functools import cache, partial

from pong.content.setup import Setup
from pong.court import COURT_WIDTH
from pong.match.rules import Rules
from pong.match.view import View
from pong.physics.rule import Rule
from pong.physics.vector import ZERO, Vec2, clamp
from pong.play.casual import Rally
from pong.play.choices_file import FRIEND
from pong.play.series import Series
from pong.players.levels import LEVELS
from pong.session.session import Ticker
from pong.settings.schema import Settings
from pong.study.bench import REACH, Bench
from pong.ui.app import App
from pong.ui.court.live import LiveCourt
from pong.ui.kit import style
from pong.ui.kit.audio import pitch_of
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import KEY_COMMANDS, Command, label_of
from pong.ui.kit.devices import Devices, Person
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Choice
from pong.ui.lab.controls import flip, make_menu, retrace
from pong.ui.lab.keeping import keep, settle_changes
from pong.ui.lab.plots import Plots, handles_of
from pong.ui.lab.stage import CLOSE_UP, STAGE, draw_bench, draw_working, place_at
from pong.ui.reloader import Followed
from pong.ui.screens.match import start_match
from pong.ui.screens.screen import Screen, heading

_KEY_SPEED = 0.9  # offset a second, while a paddle key is held
_RALLY_CORNER, _RALLY_ZOOM = Vec2(STAGE.left, STAGE.top), STAGE.right / COURT_WIDTH


def _bench_rules(settings: Settings, rule: Rule | None) -> Rules:
    """Return the rules for a draft's settings, whose standard paddle is the opened one."""
    return Rules.of(settings, rule, _plain_gear())


@cache
def _plain_gear() -> Setup:
    return Setup.of(Settings())


class _Tuner:
    """A lone player, except that the arrows work the controls and not the paddle."""

    def __init__(self, devices: Devices) -> None:
        self._devices, self._person = devices, Person(devices, "left", alone=True)

    def move(self, view: View) -> float:
        self._person.alone = not self._devices.latest_of(("up", "down"))
        return self._person.move(view)


class LabScreen(Screen):
    notices_right = STAGE.right
    lists_content = True

    def __init__(self, app: App, resume: Callable[[], None] | None = None) -> None:
        """`resume` goes back to the match that it was opened from, if there is one."""
        super().__init__(app)
        app.attempt(app.draft.open_chosen)
        self.bench = Bench(_bench_rules(app.draft.settings, app.rule))
        self.plots = Plots(symmetric=app.rule is None)
        self.rally: LiveCourt | None = None
        self.held = False  # whether the rally is paused
        self._resume, self._ticker = resume, Ticker()
        self._level = "normal"
        self._pressed_at: Vec2 | None = None  # while the mouse button is down
        self._laid_out_for: object = None
        self.on_settings()
        app.draft.end_undo_group()

    @property
    def animated(self) -> bool:
        return not self.held if self.rally else bool(self.bench.world.balls or self._key_move())

    @property
    def follows_pointer(self) -> bool:
        return self.rally is not None

    def hints(self) -> list[Hint]:
        app, rally = self.app, self.rally
        keys = app.devices.keys_of("left") if rally else self._ball_keys()
        space = "fire" if not rally else "resume" if self.held else "pause"
        play = "play a friend" if app.choices.opponent == FRIEND else "play a match"
        return [
            Hint(" ".join(map(label_of, keys)) or "Mouse", "move" if rally else "ball"),
            Hint("↑ ↓ ← →", "tune"),
            Hint("space", space, self._toggle_pause if rally else self._fire, pad="a"),
            Hint("r", "bench" if rally else "rally", self._toggle_rally, pad="start"),
            Hint("tab", "A/B", partial(flip, app), pad="back"),
            Hint("ctrl+z", "undo", partial(retrace, app, "undo"), pad="leftshoulder"),
            Hint("ctrl+y", "redo", partial(retrace, app, "redo"), pad="rightshoulder"),
            Hint("enter", "play on" if self._resume else play, self._leave_to_play, pad="y"),
            Hint("ctrl+s", "keep", partial(keep, app), pad="x"),
            self.back_hint(),
        ]

    def update(self, seconds: float) -> None:
        app, bench = self.app, self.bench
        if self._pressed_at is None and app.devices.direction() == ZERO:
            app.draft.end_undo_group()
        if self.rally:
            if self.held:
                app.devices.end_tick()
            else:
                self.rally.update(seconds)
            return
        if move := self._key_move():
            self._put_ball(bench.place + move * max(0.01, _KEY_SPEED * min(seconds, 0.05)))
        app.devices.end_tick()
        for _ in self._ticker.ticks(seconds):
            if bench.step():
                app.audio.play("wall")

    def draw(self, canvas: Canvas) -> None:
        app, bench, rule = self.app, self.bench, self.app.rule
        if self.rally:
            self._draw_rally(canvas, self.rally)
            last = self.rally.last_shots.get("left")
            hit, shot = (last.hit, last.shot) if last else (None, None)
        else:
            draw_bench(canvas, bench, self._ticker.blend)
            hit, shot = bench.hit, bench.shot
        if rule and rule.problem:
            self._draw_below(
                canvas, f"{rule.problem}. The model stands in for your rule.", bad=True
            )
        elif hit and shot:
            place = hit.offset if self.rally else bench.place
            draw_working(canvas, hit, shot, rule, place, bench.paddle.length)
        else:
            self._draw_below(
                canvas, "Return the ball to see its working. A change acts from the next hit."
            )

        heading(canvas, "Deflection lab", canvas.fitted(self._note(), style.NOTE, 190))
        canvas.box((STAGE.right, 0, COURT_WIDTH, 674), canvas.theme.panel)
        other = _bench_rules(app.draft.other, rule) if app.draft.other else None
        self.plots.draw(canvas, bench, other, app.draft.letter, shot)
        self.menu.draw(canvas)

    def on_key(self, key: str) -> bool:
        self.app.draft.end_undo_group()
        if self.rally and key == self.app.settings.controls.pause:
            self._toggle_pause()
            return True
        return False

    def on_command(self, command: Command) -> None:
        if command == "back" or not self._steers(command):
            super().on_command(command)

    def on_back(self) -> None:
        if self.rally:
            self._toggle_rally()
        else:
            settle_changes(self.app, self.app.pop)

    def on_press(self, point: Vec2) -> None:
        self.app.draft.end_undo_group()
        self._pressed_at = point
        super().on_press(point)
        self.on_point(point)

    def on_point(self, point: Vec2) -> None:
        if self.rally and (self._pressed_at or point).x < STAGE.right:
            self.app.devices.mouse_y = (point.y - _RALLY_CORNER.y) / _RALLY_ZOOM
        if not self.rally and self._pressed_at and CLOSE_UP.contains(self._pressed_at):
            self._put_ball(place_at(self.bench, point.y))
        else:
            super().on_point(point)

    def on_release(self, point: Vec2) -> None:
        self._pressed_at = None
        super().on_release(point)

    def on_interrupt(self) -> None:
        self._pressed_at = None
        if self.rally and not self.held:
            self._toggle_pause()
        super().on_interrupt()

    def on_settings(self) -> None:
        app, before = self.app, self.bench.rules
        rules = _bench_rules(app.draft.settings, app.rule)
        if rules != before:
            self.bench.retune(rules)
        if self.rally:
            self.rally.activity.follow_settings()
        self._lay_out()

    def on_content(self) -> None:
        self._laid_out_for = None
        self._lay_out()

    def followed_files(self) -> list[Followed]:
        path = self.app.draft.own_path
        return [(path, self._read_paddle_again)] if path else []

    def _read_paddle_again(self) -> None:
        self.app.draft.open(self.app.draft.name)
        self.on_settings()

    def _note(self) -> str:
        """Return the words beside the heading."""
        if self.app.draft.has_changes:
            return "Changed, not kept yet"
        if self.app.rule:
            return f"Rule: {self.app.rule.source.name}()"
        return "Live rally" if self.rally else "Drag the ball or curves"

    def _steers(self, command: Command) -> bool:
        """Whether a command came from what moves the ball or the paddle, and not the controls."""
        devices, live = self.app.devices, bool(self.rally and not self.held)
        if devices.latest_of([command]):  # the arrow key of that name
            return live and command in devices.keys_of("left")
        return live or bool(self._key_move())  # so a gamepad tunes while the rally is paused

    def _lay_out(self) -> None:
        tuning = self.app.draft.settings.deflection
        counts = [len(handles_of(curve)) for curve in (tuning.angle_curve, tuning.scale_curve)]
        shape = (self.app.draft.name, tuning.model, counts, bool(self.rally))
        if self._laid_out_for == shape:
            return
        focused = self.menu.focused.label if self.menu.widgets else "Cone"
        rival = Choice("Rival", list(LEVELS), lambda: self._level, self._start_rally, span=100)
        self.menu = make_menu(self.app, self.bench, self.plots, rival if self.rally else None)
        labels = [row.label for row in self.menu.widgets]
        self.menu.focus = labels.index(focused) if focused in labels else 3
        self._laid_out_for = shape

    def _draw_below(self, canvas: Canvas, text: str, *, bad: bool = False) -> None:
        colour = canvas.theme.bad if bad else canvas.theme.quiet
        for row, line in enumerate(textwrap.wrap(text, 96, max_lines=4)):
            canvas.text(line, (40, STAGE.bottom + 30 + 23 * row), style.NOTE, colour)

    def _toggle_rally(self) -> None:
        if self.rally:
            self.rally = None
        else:
            self.held = False
            self._start_rally(self._level)
        self._lay_out()

    def _start_rally(self, level: str) -> None:
        rally = Rally(self.app, self.app.draft, _Tuner(self.app.devices), level)
        self._level, self.rally = level, LiveCourt(self.app, rally)

    def _toggle_pause(self) -> None:
        self.held = not self.held
        if self.rally and self.held:
            self.rally.count_in()

    def _leave_to_play(self) -> None:
        settle_changes(self.app, self._resume or self._play)

    def _play(self) -> None:
        """Start a match with the opened paddle, against the last opponent."""
        last = self.app.choices.next_series(self.app.settings)
        names = last.names if last.is_named else None
        series = Series(last.players, names, changes={"paddle.left": self.app.draft.name})
        self.app.attempt(partial(start_match, self.app, series))

    def _draw_rally(self, canvas: Canvas, rally: LiveCourt) -> None:
        with canvas.layer(dim=0.5 * self.held, shift=_RALLY_CORNER, zoom=_RALLY_ZOOM):
            rally.draw(canvas)
            rally.draw_in_front(canvas, playing=not self.held)
        if self.held:
            canvas.text("Paused", STAGE.centre, style.BANNER, canvas.theme.text, "centre")

    def _put_ball(self, place: float) -> None:
        self.bench.place = clamp(round(place, 2), -REACH, REACH)

    def _ball_keys(self) -> tuple[str, ...]:
        keys = self.app.devices.keys_of("left")
        return () if any(name in KEY_COMMANDS for name in keys) else keys

    def _key_move(self) -> int:
        if not (keys := self._ball_keys()):
            return 0
        up, down = (self.app.devices.is_down(name) for name in keys)
        return up - down

    def _fire(self) -> None:
        self.bench.fire()
        self.app.audio.play("hit", pitch=pitch_of(self.bench.shot.offset))
