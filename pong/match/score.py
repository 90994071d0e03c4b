"""Who has won, and who is a point from winning."""

from pong.match.court import INDEX, SIDES, Side
from pong.match.rules import Rules

Score = tuple[int, int]


def with_point(score: Score, side: Side) -> Score:
    return score[0] + (side == "left"), score[1] + (side == "right")


def winner(score: Score, rules: Rules) -> Side | None:
    """A level score wins nothing, even if both sides reached the target in one tick."""
    lead = score[0] - score[1]
    if max(score) < rules.points_to_win or abs(lead) < (2 if rules.win_by_two else 1):
        return None
    return "left" if lead > 0 else "right"


def at_match_point(score: Score, rules: Rules) -> list[Side]:
    if winner(score, rules):
        return []
    return [side for side in SIDES if winner(with_point(score, side), rules) == side]


def trailing(score: Score) -> Side | None:
    return None if score[0] == score[1] else min(SIDES, key=lambda side: score[INDEX[side]])
