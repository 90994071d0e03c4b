"""What the checksum hashes. tests/test_same_bits.py has the checksums of whole matches."""

from dataclasses import MISSING, dataclass, fields, replace
from hashlib import blake2b

import pytest

from pong import DeflectionSettings, Match, Settings
from pong.match.checksum import FIRST_KEYS, checksum_of
from pong.match.rules import Rules
from pong.settings.schema import RULE_KEYS, SCHEMA
from tests.helpers import ball, rally
from tests.match.helpers import match_among

DEFLECTION = "(vector,480,110,1,3,400,(0,1),(0,1),0)"
KINDS = "(multiball,heavy_ball,long_paddle,short_paddle,wide_cone,power_shot)"
POWER_UPS = f"(True,{KINDS},9,12,12,True,1)"
RULES = (
    f"{DEFLECTION},None,7,False,open,{(0.03).hex()},{(1.6).hex()},{(1.5).hex()},80,"
    f"(120,120),16,700,9,{POWER_UPS}"
)


def hashed(text):
    return blake2b(f"({text})".encode(), digest_size=8).hexdigest()


def test_values_are_hashed_as_exact_text():
    text = "(3,0,0x1.0000000000000p-1),None,left,a rule"
    assert checksum_of([3.0, -0.0, 0.5], None, "left", len) == hashed(text)


def test_the_default_rules_are_hashed_as_in_version_1():
    assert checksum_of(Match().rules) == hashed(f"({RULES})")


def test_a_new_match_is_hashed_as_in_version_1():
    match = Match(seed=1)
    paddles = f"(left,48,360,120,16,{DEFLECTION}),(right,1232,360,120,16,{DEFLECTION})"
    view = f"(0,(),({paddles}),(),(),(0,0),0,3,{match.receiver},None,0,(),({RULES}))"
    serves = f"(180,0,inf,{match._dice.state})"
    pickups = f"(480,False,{match.spawner.dice.state})"
    assert match.checksum() == hashed(f"{view},(),{serves},{pickups}")


def test_a_second_paddle_speed_and_goal_zones_come_after_the_first_rules():
    zoned = match_among(goal=[{"top": 10, "bottom": 20, "points": 3}]).rules.setup
    rules = replace(Match().rules, right_paddle_speed=650, setup=zoned)
    assert checksum_of(rules) == hashed(f"({RULES},(700,650),(10,20,3))")


def test_a_worn_brick_changes_the_checksum():
    match = match_among(bumper=[{"start": [500, 100], "hits": 2}])
    whole = match.checksum()
    match.lay_out(match.layout.after_hit(match.layout.bumpers[0]))
    assert match.checksum() != whole


def test_a_newer_field_counts_only_once_it_is_changed():
    @dataclass(frozen=True)
    class WindyRules(Rules):
        wind: float = 0

    class SpinningDeflection(DeflectionSettings):
        spin: float = 0

    still = WindyRules.of(Settings())
    assert checksum_of(still) == hashed(f"({RULES})")
    assert checksum_of(replace(still, wind=3)) == hashed(f"({RULES},(wind,3))")
    assert checksum_of(SpinningDeflection()) == hashed(DEFLECTION)
    assert checksum_of(SpinningDeflection(spin=3)) == hashed(DEFLECTION[:-1] + ",(spin,3))")


def test_a_newer_rule_has_the_same_default_as_its_setting():
    rules = Match().rules
    newer = [field for field in fields(rules) if field.default is not MISSING]
    assert replace(rules, **{field.name: field.default for field in newer}) == rules
    assert set(RULE_KEYS) >= FIRST_KEYS


def another_value(key):
    others = {
        "deflection.model": "mirror",
        "deflection.angle_curve": [0, 0.5],
        "deflection.scale_curve": [0, 0.5],
        "match.arena": "gates",
        "match.rally_speedup": 0.1,
        "paddle.left": "dart",
        "paddle.right": "dart",
        "power_ups.kinds": [],
    }
    default = SCHEMA[key].default
    if key in others:
        return others[key]
    return not default if isinstance(default, bool) else default + 1


@pytest.mark.parametrize("key", RULE_KEYS)
def test_every_rule_in_the_settings_reaches_the_checksum(key):
    """If this fails for a new setting, give it a field in `Rules`, and a line in `Rules.of`."""
    changed = Settings().replace({key: another_value(key)})
    assert Match(changed, 1).checksum() != Match(Settings(), 1).checksum()


def test_a_balls_flight_is_hashed():
    match = rally(ball(100, 330, -480, 0))
    before = match.checksum()
    match.flights[1] = match.flights[1]._replace(offset=0.5)
    assert match.checksum() != before
