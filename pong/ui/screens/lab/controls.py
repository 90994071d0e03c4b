"""The lab's rows of controls, and what A/B, undo and a preset tell the player."""

from functools import partial
from typing import Any, Literal

from pong.content.cast import PaddleFile
from pong.settings.presets import PRESETS
from pong.settings.schema import SCHEMA
from pong.settings.values import differences, value_of
from pong.study.bench import REACH, Bench
from pong.ui.app import App
from pong.ui.court.maths import minus
from pong.ui.kit.controls import Choice, Control, Slider, Span
from pong.ui.screens.lab.keeping import settle_changes
from pong.ui.screens.setting_widgets import control_for, named_value, with_partner

_PRESET_NAMES = {None: "none"} | {name: name.replace("_", " ") for name in PRESETS}


def tuning_rows(app: App, bench: Bench) -> list[Control]:
    """Return a row for the preset, and one for each value that the model in force uses."""
    names = list(bench.model.keys)
    if app.rule is None:
        names.insert(0, "model")
    rows: list[Control] = [Choice("Preset", _PRESET_NAMES, app.draft.preset, partial(_preset, app))]
    for name in names:
        key = f"deflection.{name}"
        if not app.draft.can_change(key):
            key = "paddle.length"  # a paddle's file has this, and no base speed
        if SCHEMA[key].kind != "curve":  # a curve is dragged on its plot
            value = value_of(app.draft.settings, key)
            rows.append(control_for(SCHEMA[key], value, partial(_try_value, app, key)))
    return rows


def letter_row(app: App) -> Control:
    """Return the row that flips between the two tunings."""
    return Choice("Tuning", {"A": "A", "B": "B"}, app.draft.letter, lambda _: flip(app))


def paddle_row(app: App) -> Control:
    """Return the row that names the opened paddle, and opens another."""

    def open_paddle(name: str) -> None:
        settle_changes(app, partial(app.attempt, lambda: app.draft.open(name)))

    draft = app.draft
    labels = {paddle.reference: paddle.label_with_pack for paddle in app.listing.of(PaddleFile)}
    labels[draft.name] = draft.paddle.label_with_pack if draft.paddle else "Standard"
    return Choice("Paddle", labels, draft.name, open_paddle)


def bench_rows(bench: Bench) -> list[Control]:
    """Return the rows that set up the hit, as far as the model in force takes notice of it."""
    contact = Slider(
        "Contact",
        Span(-REACH, REACH, step=0.02),
        bench.place,
        put=partial(setattr, bench, "place"),
        shown=minus(f"{bench.place:+z.2f}"),
    )
    rows: list[Control] = [contact]
    if bench.uses_motion:
        motion = Slider(
            "Paddle's motion",
            Span(-1, 1, step=0.1),
            bench.motion,
            put=partial(setattr, bench, "motion"),
            shown=minus(f"{bench.motion:+z.1f}"),
        )
        rows.append(motion)
    if bench.uses_incoming:
        incoming = Slider(
            "Incoming angle",
            Span(-60, 60, step=5),
            bench.incoming_degrees,
            put=partial(setattr, bench, "incoming_degrees"),
            shown=minus(f"{bench.incoming_degrees:+z.0f}°"),
        )
        rows.append(incoming)
    return rows


def flip(app: App) -> None:
    """Put the other tuning in force, and explain B the first time."""
    is_first = app.draft.other is None
    if app.attempt(app.draft.flip):
        explanation = "B starts as a copy of A. Change it, then flip back to compare."
        app.notices.show(explanation if is_first else "")


def retrace(app: App, verb: Literal["undo", "redo"]) -> None:
    """Undo or redo one step, and tell the player what that changed."""
    app.attempt(lambda: app.notices.show(_retrace(app, verb)))


def _retrace(app: App, verb: Literal["undo", "redo"]) -> str:
    draft = app.draft
    letter_before = draft.letter
    settings_before = draft.settings
    other_before = draft.other
    has_moved = draft.undo() if verb == "undo" else draft.redo()
    if not has_moved:
        return f"Nothing to {verb}."
    if other_before and draft.letter != letter_before:  # the change was made in the other tuning
        settings_before = other_before
    names = [SCHEMA[key].title.lower() for key in differences(settings_before, draft.settings)]
    where = f" in {draft.letter}" if draft.other else ""
    return f"{verb.capitalize()}{where}: {', '.join(names) or 'preset'}"


def _try_value(app: App, key: str, value: Any) -> None:
    changes = with_partner(app.draft.settings, key, value)
    app.attempt(lambda: app.draft.change(changes))


def _preset(app: App, name: str | None) -> None:
    """Try a preset. The lab shows only the deflection, so say what else it does."""
    if not app.attempt(lambda: app.draft.use_preset(name)):
        return
    preset = PRESETS[name] if name else {}
    others = [
        named_value(key, value)
        for key, value in app.draft.changes.items()
        if key in preset and SCHEMA[key].section != "deflection"
    ]
    app.notices.show(f"Also: {'; '.join(others)}" if others else "")
