"""Named sets of values that lie over the file for one run."""

from pydantic import ValidationError

from pong.settings.faults import SettingsError, explain
from pong.settings.schema import RULE_SECTIONS, SCHEMA, Settings
from pong.settings.values import Values

_STANDARD_RULES = {
    key: setting.default for key, setting in SCHEMA.items() if setting.section in RULE_SECTIONS
}

PRESETS: dict[str, Values] = {
    "default": _STANDARD_RULES,
    "classic": {"deflection.model": "segments", "power_ups.enabled": False},
    "narrow": {"deflection.cone_degrees": 20},
    "wild": {
        "deflection.base_speed": 400,
        "deflection.cone_degrees": 178,
        "deflection.min_scale": 1,
        "deflection.max_scale": 3,
    },
    "chaos": {
        "match.arena": "pinball",
        "match.points_to_win": 21,
        "power_ups.enabled": True,
        "power_ups.kinds": ("multiball", "heavy_ball"),
        "power_ups.every_seconds": 1,
        "power_ups.aimed_only": False,
        "power_ups.extra_ball_hits": 0,
    },
    "gentle": {
        "deflection.base_speed": 340,
        "deflection.min_scale": 1,
        "deflection.max_scale": 2,
        "match.rally_speedup": 0.01,
        "paddle.length": 180,
    },
    "sweet_spot": {
        "deflection.cone_degrees": 90,
        "deflection.min_scale": 1,
        "deflection.max_scale": 3,
        "deflection.scale_curve": (0.2, 0.4, 1, 0.4, 0.2),
    },
    "slice": {"deflection.cone_degrees": 30, "deflection.motion_degrees": 40},
    "drive": {
        "deflection.cone_degrees": 120,
        "deflection.min_scale": 1,
        "deflection.max_scale": 2.2,
        "deflection.angle_curve": (0, 0.1, 0.3, 0.75, 1),
        "deflection.scale_curve": (1, 0.8, 0.55, 0.55, 0.55),
    },
}

PRESETS_IN_WORDS = {
    "default": "The standard rules, whatever your settings say.",
    "classic": "A few fixed angles along the paddle, and no power-ups.",
    "narrow": "Every shot is nearly flat, so only its speed can win.",
    "wild": "A tip sends the ball almost straight up or down.",
    "chaos": "A long game of pinball, with extra balls that never burst.",
    "gentle": "A slower ball and longer paddles.",
    "sweet_spot": "Fastest half way to a tip. Both the middle and the tips are slow.",
    "slice": "The paddle's motion steers. Where you take the ball mostly sets the pace.",
    "drive": "Fast and flat from the middle, or slow and steep from a tip.",
}


def with_preset(settings: Settings, name: str | None) -> Settings:
    """Return the settings with any preset laid over them. Raises SettingsError if it can't be."""
    if not name:
        return settings
    if name not in PRESETS:
        raise SettingsError(f"The preset {name}", [f"unknown; there are {', '.join(PRESETS)}"])
    try:
        return settings.replace(PRESETS[name])
    except ValidationError as error:
        raise SettingsError(f"The preset {name}", [explain(error)]) from None
