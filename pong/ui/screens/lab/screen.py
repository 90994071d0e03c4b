"""The deflection lab: see the maths, tune it live, and save it."""

from collections.abc import Callable
from functools import partial

from pong.physics.deflection import MODELS, remap
from pong.physics.vector import Vec2
from pong.settings.presets import PRESETS
from pong.settings.schema import SCHEMA
from pong.study.bench import BOTTOM, REACH, TOP, Bench
from pong.ui.app import App
from pong.ui.audio import pitch_of
from pong.ui.court.working import minus
from pong.ui.drawing.canvas import Canvas
from pong.ui.input.commands import KEY_COMMANDS, Command
from pong.ui.input.keys import label_of, symbol_of
from pong.ui.menus.hints import Hint
from pong.ui.menus.menu import Menu
from pong.ui.menus.widgets import Choice, Slider, Widget
from pong.ui.screens.lab.stage import PANEL, draw_plots, draw_stage, draw_working
from pong.ui.screens.screen import Screen, heading
from pong.ui.screens.setting_widgets import shown, widgets_for
from pong.ui.ticker import Ticker

_NONE = "none"
_KEY_SPEED = 0.9  # offset a second, while a paddle key is held


class LabScreen(Screen):
    hints_centre = PANEL / 2

    def __init__(self, app: App, play: Callable[[], None], play_text: str = "play a match") -> None:
        super().__init__(app)
        self.bench = Bench(app.settings.deflection)
        self._play, self._play_text, self._ticker = play, play_text, Ticker()
        self._dragging = False
        self._lay_out()
        self.menu.focus = 2

    @property
    def animated(self) -> bool:
        return bool(self.bench.world.balls or self._key_move())

    def hints(self) -> list[Hint]:
        return [
            Hint(" ".join(map(label_of, self._ball_keys())) or "Mouse", "ball"),
            Hint("↑ ↓ ← →", "tune"),
            Hint("space", "fire", self._fire, pad="a"),
            Hint("enter", self._play_text, self._play, pad="y"),
            Hint("ctrl+s", "save", self.app.save, pad="x"),
            self.back_hint(),
        ]

    def update(self, seconds: float) -> None:
        if move := self._key_move():
            self.bench.place = round(
                self.bench.place + move * max(0.01, _KEY_SPEED * min(seconds, 0.05)), 2
            )
        self.app.devices.end_tick()
        for _ in self._ticker.ticks(seconds):
            if self.bench.step():
                self.app.audio.play("wall")

    def draw(self, canvas: Canvas) -> None:
        heading(
            canvas,
            "Deflection lab",
            "Drag the ball along the paddle"
            + "  ·  changes not saved" * bool(self.app.store.unsaved),
        )
        draw_stage(canvas, self.bench, self._ticker.blend)
        draw_working(canvas, self.bench)
        draw_plots(canvas, self.bench)
        self.menu.draw(canvas)

    def on_command(self, command: Command) -> None:
        if not self._key_move():  # the paddle keys move the ball here, not the focus
            super().on_command(command)

    def on_press(self, point: Vec2) -> None:
        self._dragging = point.x < PANEL and TOP < point.y < BOTTOM
        super().on_press(point)
        self.on_point(point)

    def on_point(self, point: Vec2) -> None:
        if self._dragging:
            paddle = self.bench.paddle
            self.bench.place = round(remap(point.y, paddle.top, paddle.bottom, 1, -1), 2)
        else:
            super().on_point(point)

    def on_release(self, point: Vec2) -> None:
        self._dragging = False
        super().on_release(point)

    def on_interrupt(self) -> None:
        self._dragging = False
        super().on_interrupt()

    def on_settings(self) -> None:
        before = self.bench.paddle.deflection
        self.bench.retune(self.app.settings.deflection)
        if before.model != self.app.settings.deflection.model:
            focus = self.menu.focus
            self._lay_out()
            self.menu.focus = min(focus, len(self.menu.widgets) - 1)

    def _lay_out(self) -> None:
        app, model = self.app, self.app.settings.deflection.model
        widgets: list[Widget] = [
            Choice("Preset", [_NONE, *PRESETS], lambda: app.store.preset or _NONE, self._use_preset)
        ]
        for name in ("model", *MODELS[model].keys):
            widgets += widgets_for(app, SCHEMA[f"deflection.{name}"])
        if self.bench.uses_incoming:
            widgets.append(self._slider("Incoming angle", "incoming_degrees", 60, 5, "{:+z.0f}°"))
        widgets.append(self._slider("Contact", "place", REACH, 0.02, "{:+z.2f}"))
        for widget in widgets:
            widget.size, widget.height = 18, 54 if isinstance(widget, Slider) else 38
        self.menu = Menu(widgets, PANEL + 18, 20, 384)

    def _use_preset(self, name: str) -> None:
        if not self.app.use_preset(None if name == _NONE else name):
            return
        # The lab shows only the deflection, so say what else the preset does.
        others = [
            f"{SCHEMA[key].title.lower()} {shown(SCHEMA[key], value)}"
            for key, value in self.app.store.unsaved.items()
            if key in PRESETS.get(name, {}) and SCHEMA[key].section != "deflection"
        ]
        self.app.notices.show(f"Also: {'; '.join(others)}" if others else "")

    def _slider(self, label: str, name: str, limit: float, step: float, form: str) -> Slider:
        get, put = partial(getattr, self.bench, name), partial(setattr, self.bench, name)
        return Slider(
            label, (-limit, limit, step), get, put, lambda value: minus(form.format(value))
        )

    def _ball_keys(self) -> tuple[str, ...]:
        keys = self.app.devices.keys_of("left")
        return () if any(symbol_of(name) in KEY_COMMANDS for name in keys) else keys

    def _key_move(self) -> int:
        if not (keys := self._ball_keys()):
            return 0
        up, down = (self.app.devices.is_down(symbol_of(name)) for name in keys)
        return up - down

    def _fire(self) -> None:
        self.bench.fire()
        self.app.audio.play("hit", pitch=pitch_of(self.bench.shot.scale))
