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
from pong.settings.descriptions import alike, describe, describe_table
from pong.settings.value_types import DIGITS_AS_TEXT, ArenaName, Key, PaddleName, content_file
from pong.storage.packs import Kind

RULE_SECTIONS = ("deflection", "match", "paddle", "ball", "power_ups")  # those that shape a match

PowerUpKind = Literal[
    "multiball", "heavy_ball", "long_paddle", "short_paddle", "wide_cone", "power_shot"
]

# A kind that is added later stays off until it is listed, so that no old match changes.
_STANDARD_KINDS = (
    "multiball",
    "heavy_ball",
    "long_paddle",
    "short_paddle",
    "wide_cone",
    "power_shot",
)


class MatchSettings(Section):
    """The rules of a match."""

    points_to_win: Count = number(
        default=7,
        title="Points to win",
        about="The score that wins a match.",
        span=(1, 99),
    )
    win_by_two: bool = option(
        "switch",
        default=False,
        title="Win by two",
        about="Play on until one side leads by two points.",
    )
    arena: ArenaName = content_file(
        "arena",
        default="open",
        title="Arena",
        about="The open court, or one with bumpers, bricks or goal zones.",
    )
    rally_speedup: Number = number(
        default=0.03,
        title="Rally speed-up",
        about="How much faster each return makes the rally.",
        span=(0, 0.5),
        step=0.01,
    )
    max_speedup: Number = number(
        default=1.6,
        title="Top rally speed",
        about="The most that a rally multiplies a shot's speed.",
        span=(1, 3),
        step=0.1,
        unit="×",
    )
    countdown_seconds: Number = number(
        default=1.5,
        title="Countdown",
        about="The wait before each serve.",
        span=(0.5, 5),
        step=0.25,
        unit=" s",
    )
    overtime_seconds: Number = number(
        default=80,
        title="Overtime after",
        about="When a point lasts this long, the paddles shrink away; 0 is off.",
        span=(0, 600),
        step=10,
        unit=" s",
    )


class PaddleSettings(Section):
    """The standard paddle, and which paddle each side plays with."""

    length: Number = number(
        default=120,
        title="Paddle length",
        about="From tip to tip.",
        span=(40, 400),
        step=10,
        unit=" px",
    )
    width: Number = number(
        default=16,
        title="Paddle width",
        about="From face to back.",
        span=(6, 40),
        step=2,
        unit=" px",
    )
    speed: Number = number(
        default=700,
        title="Paddle speed",
        about="Top speed, for people and computers alike.",
        span=(100, 3000),
        step=50,
        unit=" px/s",
    )
    left: PaddleName = content_file(
        "paddle",
        default="standard",
        title="Left paddle",
        about="The standard one is what these settings say.",
    )
    right: PaddleName = content_file(
        "paddle",
        default="standard",
        title="Right paddle",
        about="A rival brings its own in place of standard.",
    )


class BallSettings(Section):
    """The ball. Its speed is deflection.base_speed."""

    radius: Number = number(
        default=9,
        title="Ball radius",
        about="Half the ball's width.",
        span=(3, 24),
        step=1,
        unit=" px",
    )


class PowerUpSettings(Section):
    """Pickups in mid-court."""

    enabled: bool = option(
        "switch",
        default=True,
        title="Power-ups",
        about="Whether pickups appear at all.",
    )
    kinds: tuple[Annotated[PowerUpKind, ANY_CASE], ...] = option(
        "choices",
        default=_STANDARD_KINDS,
        title="Kinds",
        about="Which pickups can appear.",
    )
    every_seconds: Number = number(
        default=9,
        title="A pickup every",
        about="Average time in play between two pickups.",
        span=(1, 60),
        step=1,
        unit=" s",
    )
    effect_seconds: Number = number(
        default=12,
        title="Effects last",
        about="How long a timed effect lasts.",
        span=(1, 60),
        step=1,
        unit=" s",
    )
    max_balls: Count = number(
        default=12,
        title="Most balls",
        about="Multiball stops splitting at this many.",
        span=(1, 64),
    )
    aimed_only: bool = option(
        "switch",
        default=True,
        title="Aimed shots only",
        about="A shot from the paddle's middle third takes no pickup.",
    )
    extra_ball_hits: Count = number(
        default=1,
        title="Extra balls last",
        about="Hits after which a multiball's extra ball bursts; 0 is never.",
        span=(0, 20),
        step=1,
        unit=" hits",
    )

    @field_validator("kinds", mode="before")
    @classmethod
    def _from_words(cls, kinds: object) -> object:
        """Read the kinds as they are typed after --set: all, none, or a list of names."""
        if not isinstance(kinds, str):
            return kinds
        words = re.findall(r"[^\s,\[\]\"']+", kinds.lower())
        if words == ["all"]:
            return get_args(PowerUpKind)
        if words == ["none"]:
            return []
        return words

    @field_validator("kinds")
    @classmethod
    def _in_order(cls, kinds: tuple[PowerUpKind, ...]) -> tuple[PowerUpKind, ...]:
        """Put the kinds in the standard order, once each, so that equal sets compare equal."""
        return tuple(kind for kind in get_args(PowerUpKind) if kind in kinds)


class ControlSettings(Section):
    """Keys, mouse and gamepads. Esc, Enter and F11 are fixed."""

    left_up: Key = option(
        "key",
        default="w",
        title="Left paddle up",
        about="Moves the left paddle up.",
    )
    left_down: Key = option(
        "key",
        default="s",
        title="Left paddle down",
        about="Moves the left paddle down.",
    )
    right_up: Key = option(
        "key",
        default="up",
        title="Right paddle up",
        about="Moves the right paddle up.",
    )
    right_down: Key = option(
        "key",
        default="down",
        title="Right paddle down",
        about="Moves the right paddle down.",
    )
    pause: Key = option(
        "key",
        default="p",
        title="Pause",
        about="Pauses and resumes, as Esc does.",
    )
    replay: Key = option(
        "key",
        default="r",
        title="Replay",
        about="Replays the last point; in practice, starts the drill again.",
    )
    overlay: Key = option(
        "key",
        default="f3",
        title="Show the maths",
        about="Overlays cones, paths and the last shot.",
    )
    step: Key = option(
        "key",
        default=".",
        title="Step one tick",
        about="Advances a paused match by one tick.",
    )
    mute: Key = option(
        "key",
        default="m",
        title="Mute",
        about="Turns the sound off and on.",
    )
    mouse: Annotated[Literal["alone", "left", "right", "off"], ANY_CASE] = option(
        "choice",
        default="alone",
        title="Mouse",
        about="Which paddle follows the mouse. With alone, it is for one-player games.",
    )
    first_gamepad: Annotated[Literal["left", "right"], ANY_CASE] = option(
        "choice",
        default="left",
        title="First gamepad",
        about="Its paddle with two players; a second pad takes the other.",
    )
    dead_zone: Number = number(
        default=0.2,
        title="Stick slack",
        about="Share of a stick's travel that does nothing.",
        span=(0, 0.9),
        step=0.05,
    )

    @model_validator(mode="after")
    def _keys_differ(self) -> Self:
        """Refuse two actions that are bound to the same key."""
        settings = describe_table("controls", type(self))
        bindings = [setting for setting in settings if setting.kind == "key"]
        for first, second in combinations(bindings, 2):
            bound_key = getattr(self, first.name)
            if bound_key == getattr(self, second.name):
                message = f'{first.key} and {second.key} are both "{bound_key}"'
                raise conflict(message, first.key, second.key)
        return self


class SoundSettings(Section):
    """Sound."""

    volume: Count = number(
        default=70,
        title="Volume",
        about="Loudness of every sound.",
        span=(0, 100),
        step=5,
        unit="%",
    )
    music_volume: Count = number(
        default=60,
        title="Music",
        about="Loudness of the music; 0 is off.",
        span=(0, 100),
        step=5,
        unit="%",
    )
    muted: bool = option(
        "switch",
        default=False,
        title="Muted",
        about="Silence, without losing the volume.",
    )


class AccessibilitySettings(Section):
    """Pace, handicaps and the picture."""

    game_speed: Count = number(
        default=100,
        title="Game speed",
        about="Slows or quickens everything alike.",
        span=(50, 150),
        step=5,
        unit="%",
    )
    left_paddle: Count = number(
        default=100,
        title="Left paddle length",
        about="A handicap, as a share of the usual length.",
        span=(50, 200),
        step=10,
        unit="%",
    )
    right_paddle: Count = number(
        default=100,
        title="Right paddle length",
        about="A handicap, as a share of the usual length.",
        span=(50, 200),
        step=10,
        unit="%",
    )
    high_contrast: bool = option(
        "switch",
        default=False,
        title="High contrast",
        about="Bright lines on black, with no glow.",
    )
    larger_text: bool = option(
        kind="switch",
        default=False,
        title="Larger text",
        about="All text is a quarter larger.",
    )
    reduced_motion: bool = option(
        "switch",
        default=False,
        title="Reduced motion",
        about="No shake, sparks, hit-stop or slow motion, and no match behind the title.",
    )


class ReplaySettings(Section):
    """Replays."""

    save: bool = option(
        "switch",
        default=True,
        title="Save replays",
        about="Keep the newest 50 matches, and any that you star.",
    )


class NetworkSettings(Section):
    """Network games."""

    input_delay: Count = number(
        default=0,
        title="Input delay",
        about="Ticks before your move is played; 0 follows the link.",
        span=(0, 6),
        step=1,
        unit=" ticks",
    )


class BilliardsSettings(Section):
    """Billiards."""

    rack: Annotated[Literal["15", "45"], DIGITS_AS_TEXT] = option(
        "choice",
        default="15",
        title="Billiards rack",
        about="Balls in the triangle: five rows or nine.",
    )
    restitution: Number = number(
        default=0.96,
        title="Billiards bounce",
        about="How lively the balls are. At the top, they lose nothing when they meet.",
        span=(0.8, 1),
        step=0.01,
    )


class RampsSettings(Section):
    """Ramps."""

    bounce: Number = number(
        default=0.9,
        title="Ramps bounce",
        about="Share of its speed that the ball keeps in a bounce.",
        span=(0, 1),
        step=0.05,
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
        """Return a copy with some values changed. Raises a ValueError that names a bad one.

        As with `--set`, a key may leave out its table.

        >>> Settings().replace({"points_to_win": 11}).match.points_to_win
        11
        """
        tables = {section: dict(table) for section, table in self}
        for short_key, value in changes.items():
            key = full_key(short_key)
            if key not in SCHEMA:
                guesses = alike(key, SCHEMA)
                hint = f"; did you mean {guesses[0]}?" if guesses else ""
                raise ValueError(f"unknown key {key}{hint}")
            setting = SCHEMA[key]
            tables[setting.section][setting.name] = value
        # These names stay valid even if their files have gone, or no other change could be made.
        names_in_use = {
            ("arena", self.match.arena),
            ("paddle", self.paddle.left),
            ("paddle", self.paddle.right),
        }
        return Settings.model_validate(tables, context={"names_in_use": names_in_use})

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        """Refuse a paddle that no ball can pass, or that is too slow to reach one."""
        for side in ("left", "right"):
            handicap = getattr(self.accessibility, f"{side}_paddle")
            length = self.paddle.length * handicap / 100
            room_for_balls = 4 * self.ball.radius  # a ball's width at each tip
            if length + room_for_balls >= COURT_HEIGHT:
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


# Every setting by its dotted key, such as "match.arena".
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
    """Return a key in lower case, with its table added if only one table has that name.

    >>> full_key("Cone_Degrees"), full_key("match.arena")
    ('deflection.cone_degrees', 'match.arena')
    """
    key = key.lower()
    if "." in key:
        return key
    candidates = [setting.key for setting in SCHEMA.values() if setting.name == key]
    return candidates[0] if len(candidates) == 1 else key
