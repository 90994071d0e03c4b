"""The lab's controls, as one menu: the tuning, the curves' handles, and the bench or the rival."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from pong.content.cast import PaddleFile
from pong.settings.descriptions import Setting
from pong.settings.presets import PRESETS
from pong.settings.schema import SCHEMA
from pong.settings.values import differences, value_of
from pong.study.bench import REACH, Bench
from pong.ui.app import App
from pong.ui.court.maths import minus
from pong.ui.kit import style
from pong.ui.kit.geometry import Rect
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Choice, Slider, Widget
from pong.ui.lab.keeping import name_paddle, settle_changes
from pong.ui.lab.plots import Handle, Plots, handles_of, has_curves, resampled
from pong.ui.lab.stage import COURT, STAGE
from pong.ui.screens.setting_widgets import shown, with_partner

_NONE = "none"


def make_menu(app: App, bench: Bench, plots: Plots, rival: Widget | None) -> Menu:
    """With a row for the `rival`, it is for a rally."""
    rows = _tuning_rows(app, bench)
    handles = [
        Handle(app, plot, index)
        for plot in (plots.angle, plots.scale)
        for index in range(len(handles_of(getattr(app.draft.settings.deflection, plot.curve))))
        if has_curves(bench.rules)
    ]
    others = [rival] if rival else _bench_rows(bench)
    keep = [] if rival or app.rule else [Button("Save as a paddle", partial(name_paddle, app))]
    paddle = _paddle_row(app)
    menu = Menu([*rows, *handles, *others, paddle, *keep])
    _stack([paddle], 440, 24, 226)
    _stack(keep, 680, 24, 170)
    _stack(rows, STAGE.right + 8, 6, 404)
    for handle in handles:
        handle.take_place()
    if rival:
        _stack(others, 666, 24, 190)
    else:
        _stack(others, COURT.left - 18, COURT.bottom + 68, COURT.right - COURT.left + 36, gap=4)
    return menu


def _stack(rows: Sequence[Widget], left: float, top: float, width: float, gap: float = 0) -> None:
    for row in rows:
        row.style, row.height = style.NOTE, 44 if isinstance(row, Slider) else 28
        row.rect = Rect(left, top, left + width, top + row.height)
        top += row.height + gap


def _tuning_rows(app: App, bench: Bench) -> list[Widget]:
    rows: list[Widget] = [
        Choice("Tuning", "AB", lambda: app.draft.letter, lambda _: flip(app)),
        Choice(
            "Preset", [_NONE, *PRESETS], lambda: app.draft.preset or _NONE, partial(_preset, app)
        ),
    ]
    for name in bench.model.keys if app.rule else ("model", *bench.model.keys):
        key = f"deflection.{name}"
        if not app.draft.can_change(key):
            key = "paddle.length"  # a paddle's file has this, and no base speed
        if SCHEMA[key].kind != "curve":  # a curve is dragged on its plot
            rows.append(_setting_row(app, SCHEMA[key]))
    if has_curves(bench.rules):
        count = len(handles_of(app.draft.settings.deflection.angle_curve))
        counts = [str(each) for each in sorted({5, 9, 17, count})]
        rows.append(Choice("Curve points", counts, lambda: str(count), partial(_resample, app)))
    return rows


def _setting_row(app: App, setting: Setting) -> Widget:
    def get() -> Any:
        return value_of(app.draft.settings, setting.key)

    def put(value: Any) -> None:
        changes = with_partner(app.draft.settings, setting.key, value)
        app.attempt(lambda: app.draft.change(changes))

    show = partial(shown, setting)
    if setting.kind == "choice":
        return Choice(setting.title, setting.choices, get, put, show)
    return Slider(setting.title, (setting.low, setting.high, setting.step), get, put, show)


def _paddle_row(app: App) -> Widget:
    """Make the row that names the opened paddle, and opens another."""

    def label(_name: str) -> str:
        return app.draft.paddle.label_with_pack if app.draft.paddle else "Standard"

    def open_paddle(name: str) -> None:
        settle_changes(app, partial(app.attempt, lambda: app.draft.open(name)))

    names = [paddle.reference for paddle in app.listing.of(PaddleFile)]
    return Choice("Paddle", names, lambda: app.draft.name, open_paddle, label)


def _bench_rows(bench: Bench) -> list[Widget]:
    def slider(label: str, name: str, limit: float, step: float, form: str) -> Slider:
        get, put = partial(getattr, bench, name), partial(setattr, bench, name)
        return Slider(label, (-limit, limit, step), get, put, lambda now: minus(form.format(now)))

    rows: list[Widget] = [slider("Contact", "place", REACH, 0.02, "{:+z.2f}")]
    if bench.uses_motion:
        rows.append(slider("Paddle's motion", "motion", 1, 0.1, "{:+z.1f}"))
    if bench.uses_incoming:
        rows.append(slider("Incoming angle", "incoming_degrees", 60, 5, "{:+z.0f}°"))
    return rows


def flip(app: App) -> None:
    is_first = app.draft.other is None
    if app.attempt(app.draft.flip):
        app.notices.show(
            "B starts as a copy of A. Change it, then flip back to compare." * is_first
        )


def retrace(app: App, verb: Literal["undo", "redo"]) -> None:
    def move() -> None:
        draft = app.draft
        letter = draft.letter
        current = draft.settings
        other = draft.other
        if draft.undo() if verb == "undo" else draft.redo():
            # It goes to the tuning in which the change was made.
            before = other if other and draft.letter != letter else current
            names = [SCHEMA[key].title.lower() for key in differences(before, draft.settings)]
            where = f" in {draft.letter}" if draft.other else ""
            app.notices.show(f"{verb.capitalize()}{where}: {', '.join(names) or 'preset'}")
        else:
            app.notices.show(f"Nothing to {verb}.")

    app.attempt(move)


def _preset(app: App, name: str) -> None:
    if not app.attempt(lambda: app.draft.use_preset(None if name == _NONE else name)):
        return
    # The lab shows only the deflection, so say what else the preset does.
    others = [
        f"{SCHEMA[key].title.lower()} {shown(SCHEMA[key], value)}"
        for key, value in app.draft.changes.items()
        if key in PRESETS.get(name, {}) and SCHEMA[key].section != "deflection"
    ]
    app.notices.show(f"Also: {'; '.join(others)}" if others else "")


def _resample(app: App, count: str) -> None:
    tuning = app.draft.settings.deflection
    curves = {
        "deflection.angle_curve": resampled(tuning.angle_curve, int(count)),
        "deflection.scale_curve": resampled(tuning.scale_curve, int(count)),
    }
    app.attempt(lambda: app.draft.change(curves))
