"""Every setting, with its default, range and description.

The commented file, the settings screen and the reference page are all made from these fields.
"""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import Annotated, Literal, Self, get_args

from pydantic import field_validator, model_validator

from pong.court import COURT_HEIGHT
from pong.fields import ANY_CASE, Count, Number, Section, conflict, number, option
from pong.physics.tuning import DeflectionSettings
from pong.settings.descriptions import (
    DIGITS_AS_TEXT,
    ArenaName,
    Key,
    PaddleName,
    alike,
    content_file,
    describe,
    describe_table,
)
from pong.storage.content_files import Kind

RULE_SECTIONS = ("deflection", "match", "paddle", "ball", "power_ups")  # those that shape a match

PowerUpKind = Literal[
    "multiball", "heavy_ball", "long_paddle", "short_paddle", "wide_cone", "power_shot"
]


# A kind that is added later stays off until it is listed, so that no old match changes.
_STANDARD_KINDS = get_args(PowerUpKind)[:6]


class MatchSettings(Section):
    """The rules of a match."""

    points_to_win: Count = number(7, "Points to win", "The score that wins a match.", (1, 99))
    win_by_two: bool = option(
        "switch", False, "Win by two", "Play on until one side leads by two points."
    )
    arena: ArenaName = content_file(
        "arena", "open", "Arena", "The open court, or one with bumpers, bricks or goal zones."
    )
    rally_speedup: Number = number(
        0.03, "Rally speed-up", "How much faster each return makes the rally.", (0, 0.5), 0.01
    )
    max_speedup: Number = number(
        1.6, "Top rally speed", "The most that a rally multiplies a shot's speed.", (1, 3), 0.1, "×"
    )
    countdown_seconds: Number = number(
        1.5, "Countdown", "The wait before each serve.", (0.5, 5), 0.25, " s"
    )
    overtime_seconds: Number = number(
        80,
        "Overtime after",
        "When a point lasts this long, the paddles shrink away; 0 is off.",
        (0, 600),
        10,
        " s",
    )


class PaddleSettings(Section):
    """The standard paddle, and which paddle each side plays with."""

    length: Number = number(120, "Paddle length", "From tip to tip.", (40, 400), 10, " px")
    width: Number = number(16, "Paddle width", "From face to back.", (6, 40), 2, " px")
    speed: Number = number(
        700, "Paddle speed", "Top speed, for people and computers alike.", (100, 3000), 50, " px/s"
    )
    left: PaddleName = content_file(
        "paddle", "standard", "Left paddle", "The standard one is what these settings say."
    )
    right: PaddleName = content_file(
        "paddle", "standard", "Right paddle", "A rival brings its own in place of standard."
    )


class BallSettings(Section):
    """The ball. Its speed is deflection.base_speed."""

    radius: Number = number(9, "Ball radius", "Half the ball's width.", (3, 24), 1, " px")


class PowerUpSettings(Section):
    """Pickups in mid-court."""

    enabled: bool = option("switch", True, "Power-ups", "Whether pickups appear at all.")
    kinds: tuple[Annotated[PowerUpKind, ANY_CASE], ...] = option(
        "choices", _STANDARD_KINDS, "Kinds", "Which pickups can appear."
    )
    every_seconds: Number = number(
        9, "A pickup every", "Average time in play between two pickups.", (1, 60), 1, " s"
    )
    effect_seconds: Number = number(
        12, "Effects last", "How long a timed effect lasts.", (1, 60), 1, " s"
    )
    max_balls: Count = number(12, "Most balls", "Multiball stops splitting at this many.", (1, 64))
    aimed_only: bool = option(
        "switch", True, "Aimed shots only", "A shot from the paddle's middle third takes no pickup."
    )
    extra_ball_hits: Count = number(
        1,
        "Extra balls last",
        "Hits after which a multiball's extra ball bursts; 0 is never.",
        (0, 20),
        1,
        " hits",
    )

    @field_validator("kinds", mode="before")
    @classmethod
    def _from_words(cls, kinds: object) -> object:
        """As they are typed after --set: all, none, or names with commas between them."""
        if not isinstance(kinds, str):
            return kinds
        words = re.findall(r"[^\s,\[\]\"']+", kinds.lower())
        return get_args(PowerUpKind) if words == ["all"] else [] if words == ["none"] else words

    @field_validator("kinds")
    @classmethod
    def _in_order(cls, kinds: tuple[PowerUpKind, ...]) -> tuple[PowerUpKind, ...]:
        return tuple(kind for kind in get_args(PowerUpKind) if kind in kinds)


class ControlSettings(Section):
    """Keys, mouse and gamepads. Esc, Enter and F11 are fixed."""

    left_up: Key = option("key", "w", "Left paddle up", "Moves the left paddle up.")
    left_down: Key = option("key", "s", "Left paddle down", "Moves the left paddle down.")
    right_up: Key = option("key", "up", "Right paddle up", "Moves the right paddle up.")
    right_down: Key = option("key", "down", "Right paddle down", "Moves the right paddle down.")
    pause: Key = option("key", "p", "Pause", "Pauses and resumes, as Esc does.")
    replay: Key = option(
        "key", "r", "Replay", "Replays the last point; in practice, starts the drill again."
    )
    overlay: Key = option("key", "f3", "Show the maths", "Overlays cones, paths and the last shot.")
    step: Key = option("key", ".", "Step one tick", "Advances a paused match by one tick.")
    mute: Key = option("key", "m", "Mute", "Turns the sound off and on.")
    mouse: Annotated[Literal["alone", "left", "right", "off"], ANY_CASE] = option(
        "choice",
        "alone",
        "Mouse",
        "Which paddle follows the mouse. With alone, it is for one-player games.",
    )
    first_gamepad: Annotated[Literal["left", "right"], ANY_CASE] = option(
        "choice",
        "left",
        "First gamepad",
        "Its paddle with two players; a second pad takes the other.",
    )
    dead_zone: Number = number(
        0.2, "Stick slack", "Share of a stick's travel that does nothing.", (0, 0.9), 0.05
    )

    @model_validator(mode="after")
    def _keys_differ(self) -> Self:
        bound = [
            (setting.key, getattr(self, setting.name))
            for setting in describe_table("controls", type(self))
            if setting.kind == "key"
        ]
        for (first, key), (second, other) in combinations(bound, 2):
            if key == other:
                raise conflict(f'{first} and {second} are both "{key}"', first, second)
        return self


class SoundSettings(Section):
    """Sound."""

    volume: Count = number(70, "Volume", "Loudness of every sound.", (0, 100), 5, "%")
    music_volume: Count = number(60, "Music", "Loudness of the music; 0 is off.", (0, 100), 5, "%")
    muted: bool = option("switch", False, "Muted", "Silence, without losing the volume.")


class AccessibilitySettings(Section):
    """Pace, handicaps and the picture."""

    game_speed: Count = number(
        100, "Game speed", "Slows or quickens everything alike.", (50, 150), 5, "%"
    )
    left_paddle: Count = number(
        100, "Left paddle length", "A handicap, as a share of the usual length.", (50, 200), 10, "%"
    )
    right_paddle: Count = number(
        100,
        "Right paddle length",
        "A handicap, as a share of the usual length.",
        (50, 200),
        10,
        "%",
    )
    high_contrast: bool = option(
        "switch", False, "High contrast", "Bright lines on black, with no glow."
    )
    reduced_motion: bool = option(
        "switch",
        False,
        "Reduced motion",
        "No shake, sparks, hit-stop or slow motion, and no match behind the title.",
    )


class ReplaySettings(Section):
    """Replays."""

    save: bool = option(
        "switch", True, "Save replays", "Keep the newest 50 matches, and any that you star."
    )


class NetworkSettings(Section):
    """Network games."""

    input_delay: Count = number(
        0,
        "Input delay",
        "Ticks before your move is played; 0 follows the link.",
        (0, 6),
        1,
        " ticks",
    )


class BilliardsSettings(Section):
    """Billiards."""

    rack: Annotated[Literal["15", "45"], DIGITS_AS_TEXT] = option(
        "choice", "15", "Billiards rack", "Balls in the triangle: five rows or nine."
    )
    restitution: Number = number(
        0.96,
        "Billiards bounce",
        "How lively the balls are. At the top, they lose nothing when they meet.",
        (0.8, 1),
        0.01,
    )


class RampsSettings(Section):
    """Ramps."""

    bounce: Number = number(
        0.9, "Ramps bounce", "Share of its speed that the ball keeps in a bounce.", (0, 1), 0.05
    )


class Settings(Section):
    """Everything that can be tuned, shaped like the file.

    >>> Settings.model_validate({"deflection": {"cone_degrees": 20}}).deflection.cone_degrees
    20.0
    """

    deflection: DeflectionSettings = DeflectionSettings()
    match: MatchSettings = MatchSettings()
    paddle: PaddleSettings = PaddleSettings()
    ball: BallSettings = BallSettings()
    power_ups: PowerUpSettings = PowerUpSettings()
    controls: ControlSettings = ControlSettings()
    sound: SoundSettings = SoundSettings()
    accessibility: AccessibilitySettings = AccessibilitySettings()
    replays: ReplaySettings = ReplaySettings()
    network: NetworkSettings = NetworkSettings()
    billiards: BilliardsSettings = BilliardsSettings()
    ramps: RampsSettings = RampsSettings()

    def replace(self, changes: Mapping[str, object]) -> "Settings":
        """A copy with some values changed. A bad key or value raises a ValueError that names it.

        As with `--set`, a key may leave out its table.

        >>> Settings().replace({"points_to_win": 11}).match.points_to_win
        11
        """
        tables = {section: dict(table) for section, table in self}
        for short_key, value in changes.items():
            if (key := full_key(short_key)) not in SCHEMA:
                guesses = alike(key, SCHEMA)
                hint = f"; did you mean {guesses[0]}?" if guesses else ""
                raise ValueError(f"unknown key {key}{hint}")
            tables[SCHEMA[key].section][SCHEMA[key].name] = value
        return Settings.model_validate(tables)

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        for side in ("left", "right"):
            handicap = getattr(self.accessibility, f"{side}_paddle")
            length = self.paddle.length * handicap / 100
            if length + 4 * self.ball.radius >= COURT_HEIGHT:
                raise conflict(
                    f"paddle.length ({self.paddle.length:g}) at accessibility.{side}_paddle "
                    f"({handicap}%) leaves no gap for a ball of ball.radius {self.ball.radius:g}",
                    "paddle.length",
                    f"accessibility.{side}_paddle",
                    "ball.radius",
                )
        if self.paddle.speed * 10 < self.deflection.base_speed:
            raise conflict(
                f"paddle.speed ({self.paddle.speed:g}) is under a tenth of deflection.base_speed "
                f"({self.deflection.base_speed:g}): too slow to reach the ball",
                "paddle.speed",
                "deflection.base_speed",
            )
        return self


SCHEMA = {setting.key: setting for setting in describe(Settings)}
# The keys that name a content file, with its kind.
CONTENT_KEYS: dict[str, Kind] = {
    "match.arena": "arena",
    "paddle.left": "paddle",
    "paddle.right": "paddle",
}
# The keys that can affect the outcome of a match. The rest are preferences.
RULE_KEYS = (
    *(key for key, setting in SCHEMA.items() if setting.section in RULE_SECTIONS),
    "accessibility.left_paddle",
    "accessibility.right_paddle",
)


def full_key(key: str) -> str:
    """
    >>> full_key("Cone_Degrees"), full_key("match.arena")
    ('deflection.cone_degrees', 'match.arena')
    """
    key = key.lower()
    named = [] if "." in key else [each.key for each in SCHEMA.values() if each.name == key]
    return named[0] if len(named) == 1 else key
