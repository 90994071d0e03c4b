"""The widgets for a setting, made from its field in the schema."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from pong.content.reading import KINDS
from pong.physics.vector import Vec2
from pong.settings.descriptions import Setting
from pong.settings.schema import CONTENT_KEYS, SCHEMA, Settings
from pong.settings.values import Values, changed_rules, value_of
from pong.ui.app import App
from pong.ui.kit.commands import label_of
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button, Choice, Slider, Toggle, Widget
from pong.ui.screens.screen import Dialog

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
    """As `shown`, for a player who has no use for pixels and fractions."""
    if setting.unit.strip() in ("px", "px/s"):
        return f"{value / setting.default:.0%}"
    if setting.kind == "number" and setting.high <= 1:
        return f"{value:.0%}"
    return _WORDS.get((setting.key, value)) or shown(setting, value)


def widgets_for(
    app: App, setting: Setting, show: Callable[[Setting, Any], str] = shown
) -> list[Widget]:
    def get() -> Any:
        return value_of(app.settings, setting.key)

    def put(value: Any) -> None:
        app.change(with_partner(app.settings, setting.key, value))

    def has(choice: str) -> bool:
        return choice in get()

    def put_one(choice: str, wanted: bool) -> None:
        put(tuple(each for each in setting.choices if (wanted if each == choice else has(each))))

    if setting.kind == "switch":
        return [Toggle(setting.title, get, put)]
    if setting.kind == "choice":
        return [Choice(setting.title, setting.choices, get, put, partial(show, setting))]
    if setting.kind == "file":
        names = [each.full_name for each in app.listing.of(KINDS[CONTENT_KEYS[setting.key]])]
        return [Choice(setting.title, names, get, put)]
    if setting.kind == "key":
        return [
            Button(
                setting.title,
                lambda: app.push(RebindScreen(app, setting)),
                lambda: shown(setting, get()),
            )
        ]
    if setting.kind == "curve":
        return []  # a curve is dragged on its plot in the lab
    if setting.kind == "choices":
        return [
            Toggle(
                f"    {each.replace('_', ' ').capitalize()}",
                partial(has, each),
                partial(put_one, each),
            )
            for each in setting.choices
        ]
    span = (setting.low, setting.high, setting.step)
    return [Slider(setting.title, span, get, put, partial(show, setting))]


def with_partner(settings: Settings, key: str, value: Any) -> Values:
    """One end of the scale range pushes the other along, rather than be refused."""
    deflection = settings.deflection
    if key == "deflection.min_scale" and value > deflection.max_scale:
        return {key: value, "deflection.max_scale": value}
    if key == "deflection.max_scale" and value < deflection.min_scale:
        return {key: value, "deflection.min_scale": value}
    return {key: value}


class RebindScreen(Dialog):
    def __init__(self, app: App, setting: Setting) -> None:
        super().__init__(app, setting.title, "Press the key that you want.")
        self._setting = setting

    def hints(self) -> list[Hint]:
        return [self.back_hint("keep the old key")]

    def on_key(self, key: str) -> bool:
        if key == "escape":
            return False
        owners = [
            other
            for other in SCHEMA.values()
            if other.kind == "key"
            and other != self._setting
            and value_of(self.app.settings, other.key) == key
        ]
        if key == "enter":
            self.note = "Enter is kept for menus. Press another."
        elif owners:
            self._offer_swap(owners[0], key)
        elif self.app.change({self._setting.key: key}):
            self.app.pop()
        return True

    def on_press(self, point: Vec2) -> None:
        self.on_back()

    def _offer_swap(self, owner: Setting, name: str) -> None:
        app, old = self.app, value_of(self.app.settings, self._setting.key)

        def swap() -> None:
            app.pop()
            app.change({self._setting.key: name, owner.key: old})

        note = f"“{owner.title}” has it, and would get {label_of(old)}."
        buttons = [Button("Swap the two keys", swap), Button("Leave both as they are", app.pop)]
        app.pop()
        app.push(Dialog(app, f"{label_of(name)} is taken", note, buttons))


def rules_in_words(settings: Settings, known: Collection[str] = ()) -> str:
    """How a match differs from the standard one, but for the keys that are `known` already."""
    keys, points = sorted(changed_rules(settings).difference(known)), settings.match.points_to_win
    if not keys:
        return f"Standard rules. First to {points} wins a game."
    changes = [
        f"{SCHEMA[key].title.lower()} {shown(SCHEMA[key], value_of(settings, key))}"
        for key in keys[:8]
    ]
    more = f", and {len(keys) - 8} more" * (len(keys) > 8)
    return f"First to {points}. Not standard: {'; '.join(changes)}{more}."
