"""The checksum of a match, by which a replay or a peer knows that it is playing the same one.

Stored replays hold checksums, so what is hashed for them can never change. The fields that
version 1 hashes are named here, in order. A newer rule is hashed only when it is not at its
default, so a new setting that does nothing by default leaves old replays valid.

The small tuples inside a state, such as `BallView` and `Flight`, are hashed whole. A new field in
one of them changes every checksum.
"""

from dataclasses import MISSING, fields
from hashlib import blake2b

from pong.match.rules import Rules
from pong.match.view import View
from pong.physics.tuning import DeflectionSettings
from pong.settings.schema import PowerUpSettings

_VIEW_FIELDS = (
    "tick",
    "balls",
    "paddles",
    "pickups",
    "effects",
    "score",
    "rally",
    "beat",
    "receiver",
    "winner",
    "overtime",
    "bumpers",
    "rules",
)
_RULES_FIELDS = (
    "deflection",
    "rule",
    "points_to_win",
    "win_by_two",
    "arena",
    "rally_speedup",
    "max_speedup",
    "countdown_seconds",
    "overtime_seconds",
    "paddle_lengths",
    "paddle_width",
    "paddle_speed",
    "ball_radius",
    "power_ups",
)
_DEFLECTION_FIELDS = (
    "model",
    "base_speed",
    "cone_degrees",
    "min_scale",
    "max_scale",
    "linear_max_speed",
    "angle_curve",
    "scale_curve",
    "motion_degrees",
)
_POWER_UP_FIELDS = (
    "enabled",
    "kinds",
    "every_seconds",
    "effect_seconds",
    "max_balls",
    "aimed_only",
    "extra_ball_hits",
)

# The keys of the settings that version 1 has. Every replay holds a value for each of them.
FIRST_KEYS = {
    *(f"deflection.{name}" for name in _DEFLECTION_FIELDS),
    *(f"power_ups.{name}" for name in _POWER_UP_FIELDS),
    "match.points_to_win",
    "match.win_by_two",
    "match.arena",
    "match.rally_speedup",
    "match.max_speedup",
    "match.countdown_seconds",
    "match.overtime_seconds",
    "paddle.length",
    "paddle.width",
    "paddle.speed",
    "ball.radius",
    "accessibility.left_paddle",
    "accessibility.right_paddle",
}


def checksum_of(*state: object) -> str:
    """Return sixteen hexadecimal digits. Equal values give equal digits, even 0, 0.0 and -0.0."""
    text = _as_text(state)
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _as_text(value: object) -> str:
    """Write a value as text that is the same on every machine."""
    if isinstance(value, float):
        # A whole number is written as an int is. Any other is written exactly, in hexadecimal.
        return str(int(value)) if value.is_integer() else value.hex()
    if isinstance(value, View):
        return _as_text(_parts_of_view(value))
    if isinstance(value, tuple | list):
        items = ",".join(map(_as_text, value))
        return f"({items})"
    if isinstance(value, Rules):
        return _as_text(_parts_of_rules(value))
    if isinstance(value, DeflectionSettings):
        return _as_text(_parts_of_table(value, _DEFLECTION_FIELDS))
    if isinstance(value, PowerUpSettings):
        return _as_text(_parts_of_table(value, _POWER_UP_FIELDS))
    if callable(value):  # a user's function, whose own text would hold its address in memory
        return "a rule"
    return str(value)


def _parts_of_view(view: View) -> list[object]:
    """Return the values of a view that are hashed. Bricks count only while there are some."""
    parts = [getattr(view, name) for name in _VIEW_FIELDS]
    if view.bricks:
        parts.append(view.bricks)
    return parts


def _parts_of_rules(rules: Rules) -> list[object]:
    """Return the values of the rules that are hashed: version 1's, then any others in use.

    The arena's bumpers and each paddle's own deflection are left out, as the view has those.
    """
    parts = [getattr(rules, name) for name in _RULES_FIELDS]
    if rules.right_paddle_speed != rules.paddle_speed:
        parts.append(rules.paddle_speeds)
    for zone in rules.setup.arena.goal:  # the parts of the goal that are worth more points
        parts.append((zone.top, zone.bottom, zone.points))
    for field in fields(rules):
        is_newer = field.default is not MISSING  # only the newer rules have defaults
        value = getattr(rules, field.name)
        if is_newer and value != field.default:
            parts.append((field.name, value))
    return parts


def _parts_of_table(
    table: DeflectionSettings | PowerUpSettings, first_fields: tuple[str, ...]
) -> list[object]:
    """Return the values that are hashed from one table of the settings.

    They are `first_fields`, which version 1 has, and then each newer one not at its default.
    """
    parts = [getattr(table, name) for name in first_fields]
    for name, field in type(table).model_fields.items():
        value = getattr(table, name)
        if name not in first_fields and value != field.default:
            parts.append((name, value))
    return parts
