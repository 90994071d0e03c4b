"""The badges that keep a result apart from the standard ones. Records store them by these words."""

from pong.content.catalogue import is_ours
from pong.match.match import Match
from pong.settings.schema import CONTENT_KEYS, Settings
from pong.settings.values import changed_rules

SPOT_SHOWN = "landing spot shown"
SLOWED = "slowed game"
HANDICAP = "handicap"
CHANGED_RULES = "changed rules"


def rule_badges(match: Match) -> set[str]:
    """Return the badges that a match's rules earn. Our own arenas and paddles earn none."""
    badges = set()
    for key in changed_rules(match.settings) - CONTENT_KEYS.keys():
        badges.add(HANDICAP if key.startswith("accessibility.") else CHANGED_RULES)
    setup = match.rules.setup
    is_all_ours = all(map(is_ours, (setup.arena, *setup.paddles)))
    if match.rules.rule or not is_all_ours:
        badges.add(CHANGED_RULES)
    return badges


def dodge_badges(settings: Settings) -> set[str]:
    return {SLOWED} if settings.accessibility.game_speed < 100 else set()


def billiards_badges(settings: Settings) -> set[str]:
    standard = settings.billiards.restitution == Settings().billiards.restitution
    return set() if standard else {CHANGED_RULES}
