"""A setting's value in words, and its controls, made from its field in the schema."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from pong.settings.descriptions import Setting
from pong.settings.schema import SCHEMA, Settings
from pong.settings.values import Values, changed_rules, value_of
from pong.ui.kit.commands import label_of
from pong.ui.kit.controls import Choice, Control, Slider, Span, Toggle

_MOST_RULES_NAMED = 8
_WORDS: dict[tuple[str, object], str] = {
    ("controls.mouse", "alone"): "when you play alone",
    ("controls.mouse", "left"): "the left paddle",
    ("controls.mouse", "right"): "the right paddle",
    ("controls.first_gamepad", "left"): "the left paddle",
    ("controls.first_gamepad", "right"): "the right paddle",
    ("deflection.model", "vector"): "aim (vector)",
    ("deflection.model", "linear"): "lift (linear)",
    ("deflection.model", "segments"): "1972 (segments)",
    ("deflection.model", "mirror"): "no aim (mirror)",
    ("network.input_delay", 0): "automatic",
    ("match.overtime_seconds", 0): "never",
    ("power_ups.extra_ball_hits", 0): "for ever",
    ("power_ups.extra_ball_hits", 1): "1 hit",
}


def shown(setting: Setting, value: Any) -> str:
    """Return a setting's value as text, in the units of the settings file."""
    if setting.kind == "switch":
        return "on" if value else "off"
    if setting.kind == "key":
        return label_of(value)
    if setting.kind == "choices":
        return "all" if value == setting.choices else ", ".join(value).replace("_", " ")
    if setting.kind == "curve":
        return "straight" if value == setting.default else f"shaped, {len(value)} points"
    if setting.kind in ("choice", "file"):
        return str(value)
    if setting.key == "deflection.cone_degrees":
        return f"{value:g}°  (±{value / 2:g}°)"
    return f"×{value:g}" if setting.unit == "×" else f"{value:g}{setting.unit}"


def in_words(setting: Setting, value: Any) -> str:
    """Return a setting's value as text, for a player who has no use for pixels and fractions."""
    if setting.unit.strip() in ("px", "px/s"):
        return f"{value / setting.default:.0%}"
    if setting.kind == "number" and setting.high <= 1:
        return f"{value:.0%}"
    return _WORDS.get((setting.key, value)) or shown(setting, value)


def rules_in_words(settings: Settings, known: Collection[str] = ()) -> str:
    """Say how a match differs from the standard one, but for the keys that are `known` already."""
    keys = sorted(changed_rules(settings).difference(known))
    points = settings.match.points_to_win
    if not keys:
        return f"Standard rules. First to {points} wins a game."
    changes = "; ".join(
        named_value(key, value_of(settings, key)) for key in keys[:_MOST_RULES_NAMED]
    )
    if len(keys) > _MOST_RULES_NAMED:
        changes += f", and {len(keys) - _MOST_RULES_NAMED} more"
    return f"First to {points}. Not standard: {changes}."


def named_value(key: str, value: Any) -> str:
    """Return a setting's title and a value, to go inside a sentence: "points to win 11"."""
    setting = SCHEMA[key]
    return f"{setting.title.lower()} {shown(setting, value)}"


def control_for(
    setting: Setting,
    value: Any,
    put: Callable[[Any], object],
    show: Callable[[Setting, Any], str] = shown,
    options: Mapping[str, str] | None = None,
) -> Control:
    """Return the control for a switch, a number or a choice. Its key is the setting's.

    Any `options`, which give the words for each value, take the place of the setting's choices.
    """
    control: Control
    if setting.kind == "switch":
        control = Toggle(setting.title, value, put)
    elif setting.kind in ("choice", "file"):
        own_options = {choice: show(setting, choice) for choice in setting.choices}
        control = Choice(setting.title, options or own_options, value, put)
    else:
        span = Span(setting.low, setting.high, setting.step)
        control = Slider(setting.title, span, value, put, show(setting, value))
    control.key = setting.key
    return control


def toggles_for(
    setting: Setting, chosen: Collection[str], put: Callable[[Any], object]
) -> list[Control]:
    """Return a switch for each choice of a setting that can have several."""

    def switch(choice: str, on: bool) -> None:
        wanted = {*chosen, choice} if on else set(chosen) - {choice}
        put(tuple(each for each in setting.choices if each in wanted))

    return [
        Toggle(choice.replace("_", " ").capitalize(), choice in chosen, partial(switch, choice))
        for choice in setting.choices
    ]


def with_partner(settings: Settings, key: str, value: Any) -> Values:
    """Return a change. One end of the scale range pushes the other along, rather than fail."""
    deflection = settings.deflection
    if key == "deflection.min_scale" and value > deflection.max_scale:
        return {key: value, "deflection.max_scale": value}
    if key == "deflection.max_scale" and value < deflection.min_scale:
        return {key: value, "deflection.min_scale": value}
    return {key: value}
