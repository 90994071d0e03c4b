"""A rival's weakness: in plain words, as a shot that plays on it, and as a challenge to train on.

An offset is a place on the paddle, from -1 at its bottom tip to +1 at its top.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival, Weakness
from pong.content.setup import Setup
from pong.content.tours import Stage
from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.path import points
from pong.physics.vector import Vec2
from pong.play.practice import Practice
from pong.play.spots import Spot, paddle_y_for
from pong.players.sight import SHOT_KINDS, ShotFacts, arrival, path_of, threat, unease
from pong.settings.schema import Settings

_HEIGHTS = (360, 280, 440, 200, 520, 120, 600)  # at which to take the ball; the middle is likeliest
_OFFSETS = [step / 25 for step in range(-25, 26)]
_EASY_WIDTH = 0.15  # of a stretch of the paddle, in offsets, that is wide enough to aim with
_MOST_BOUNCES = 2  # of a path that can be followed at a glance
_LEAST_UNEASE = 0.5  # the share of a calm rival's errors that a shot must bring out, to count


class _Kind(NamedTuple):
    """What is taught about one kind of shot."""

    words: str  # they follow "Crab misjudges"
    drill: str  # one of ours, for a stop that names no challenge


_KINDS: dict[Weakness, _Kind] = {
    "banked": _Kind("shots that bounce on the way", "bank"),
    "direct": _Kind("brisk shots that don't bounce", "angles"),
    "fast": _Kind("very fast shots", "smash"),
    "slow": _Kind("slow shots", "block"),
    "corner": _Kind("shots into either corner", "steep"),
    "middle": _Kind("shots at the middle of its goal", "flat"),
    "high": _Kind("shots at the top of its goal", "high_and_low"),
    "low": _Kind("shots at the bottom of its goal", "high_and_low"),
    "downward": _Kind("shots that are hit downwards", "smash"),
}


class TellingShot(NamedTuple):
    """A shot that plays on a weakness, as the left paddle really makes it of a level ball."""

    paddle: PaddleFile
    paddle_y: float  # of its centre
    offset: float
    spot: Spot  # the stretch of the paddle around that offset, all of which would do
    path: list[Vec2]  # from this paddle to the rival's line
    facts: ShotFacts


class _Flight(NamedTuple):
    """Where one shot goes."""

    path: list[Vec2]
    facts: ShotFacts


class Training(Practice):
    """A challenge that is played for the sake of a rival, and so leads on to no other."""

    @property
    def following(self) -> None:
        return None


def has_weakness(rival: Rival) -> bool:
    return rival.skill.weakness != "none" and rival.skill.weakness_error > 0


def plays_on(weakness: Weakness, calm: float, shot: ShotFacts) -> bool:
    """Say whether a shot is of a rival's weak kind, and enough of a threat to shake its calm."""
    return SHOT_KINDS[weakness](shot) and unease(calm, shot.threat) >= _LEAST_UNEASE


def weakness_in_words(rival: Rival) -> str:
    """Say what a rival misjudges. It must have a weakness."""
    shots = _KINDS[rival.skill.weakness].words
    if unease(rival.skill.calm, shot_threat=0) < _LEAST_UNEASE:
        return f"It misjudges {shots}, if hard and angled."
    return f"It misjudges {shots}."


def training_for(stage: Stage) -> str | None:
    """Return the name of the challenge to train on for a stop, if there is any to name."""
    if stage.training:
        return stage.training.reference
    if has_weakness(stage.rival):
        return _KINDS[stage.rival.skill.weakness].drill
    return None


def place_in_words(offset: float) -> str:
    """Say where on the paddle an offset is.

    >>> place_in_words(0.1), place_in_words(-0.5), place_in_words(0.9)
    ('in the middle', 'half way to the bottom tip', 'near the top tip')
    """
    if abs(offset) < 0.15:
        return "in the middle"
    if abs(offset) < 0.38:
        return "a little above the middle" if offset > 0 else "a little below the middle"
    tip = "top" if offset > 0 else "bottom"
    return f"half way to the {tip} tip" if abs(offset) < 0.65 else f"near the {tip} tip"


@lru_cache(maxsize=32)  # a screen asks each time that it is built
def telling_shot(
    weakness: Weakness, paddle: PaddleFile, arena: Arena, calm: float = 0
) -> TellingShot | None:
    """Find an easy shot at a weakness, by the standard rules. Returns None if there is none."""
    setup = Setup.model_construct(left=paddle, right=paddle, arena=arena)
    match = Match(Settings(), seed=0, setup=setup)
    shots = []
    for y in _HEIGHTS:
        shots += _shots_from(match, y, weakness, calm)
        easy = [shot for shot in shots if shot.spot.width >= _EASY_WIDTH]
        if easy:
            return min(easy, key=lambda shot: (shot.facts.bounces, -shot.spot.width))
    return max(shots, key=lambda shot: shot.spot.width, default=None)


def _shots_from(match: Match, y: float, weakness: Weakness, calm: float) -> list[TellingShot]:
    """Return a shot for each stretch of the paddle that plays on a weakness, from one height."""
    flights = {}  # by offset, of only the shots that would do
    for offset in _OFFSETS:
        flight = _flight_of(match, offset, y)
        if flight is None or flight.facts.bounces > _MOST_BOUNCES:
            continue
        if plays_on(weakness, calm, flight.facts):
            flights[offset] = flight

    shots = []
    for would_do, neighbours in groupby(_OFFSETS, key=lambda offset: offset in flights):
        if would_do:
            stretch = list(neighbours)
            offset = stretch[len(stretch) // 2]
            paddle_y = y + offset * match.paddles[0].length / 2
            spot = Spot(low=stretch[0], high=stretch[-1])
            path, facts = flights[offset]
            shots.append(TellingShot(match.rules.setup.left, paddle_y, offset, spot, path, facts))
    return shots


def _flight_of(match: Match, offset: float, y: float) -> _Flight | None:
    """Follow the return of a level ball. Returns None if it can't be made, or never gets across."""
    if paddle_y_for(match, offset, y) is None:
        return None
    view = match.view()
    paddle = view.me
    radius = match.rules.ball_radius
    serve_speed = paddle.deflection.base_speed
    shot = deflect(offset, Vec2(-serve_speed, 0), paddle.deflection)
    velocity = match.layout.guard.leaving(shot, paddle.forward)
    path = path_of(Ball(Vec2(paddle.face_x + radius, y), velocity, radius), view, match.layout)
    landing = arrival(path, radius, view.rival)
    if landing is None:
        return None
    pace = velocity.length / serve_speed
    its_threat = threat(velocity.x, velocity.y, serve_speed)
    facts = ShotFacts(pace, landing.y, landing.bounces, threat=its_threat, downward=velocity.y > 0)
    return _Flight(points(path), facts)
