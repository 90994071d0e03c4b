"""The widgets for a setting, made from its field in the schema."""

from functools import partial
from typing import Any

from pong.settings.fields import Setting
from pong.settings.values import Values, value_of
from pong.ui.app import App
from pong.ui.input.keys import label_of
from pong.ui.menus.widgets import Button, Choice, Slider, Toggle, Widget
from pong.ui.screens.rebind import RebindScreen


def shown(setting: Setting, value: Any) -> str:
    if setting.kind == "switch":
        return "on" if value else "off"
    if setting.kind == "key":
        return label_of(value)
    if setting.kind == "choices":
        return "all" if value == setting.choices else ", ".join(value).replace("_", " ")
    if setting.kind == "curve":
        return "straight" if value == setting.default else f"shaped, {len(value)} points"
    if setting.kind == "choice":
        return str(value)
    if setting.key == "deflection.cone_degrees":
        return f"{value:g}°  (±{value / 2:g}°)"
    return f"×{value:g}" if setting.unit == "×" else f"{value:g}{setting.unit}"


def widgets_for(app: App, setting: Setting) -> list[Widget]:
    def get() -> Any:
        return value_of(app.settings, setting.key)

    def put(value: Any) -> None:
        app.change(_with_partner(app, setting.key, value))

    def has(choice: str) -> bool:
        return choice in get()

    def put_one(choice: str, wanted: bool) -> None:
        put(tuple(each for each in setting.choices if (wanted if each == choice else has(each))))

    if setting.kind == "switch":
        return [Toggle(setting.title, get, put)]
    if setting.kind == "choice":
        return [Choice(setting.title, setting.choices, get, put)]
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
    return [Slider(setting.title, span, get, put, partial(shown, setting))]


def _with_partner(app: App, key: str, value: Any) -> Values:
    """One end of the scale range pushes the other along, rather than be refused."""
    deflection = app.settings.deflection
    if key == "deflection.min_scale":
        return {key: value, "deflection.max_scale": max(value, deflection.max_scale)}
    if key == "deflection.max_scale":
        return {key: value, "deflection.min_scale": min(value, deflection.min_scale)}
    return {key: value}
