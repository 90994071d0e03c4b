"""Feeds: the course of a ball from the machine, and a supply of them that never ends."""

from collections.abc import Iterator
from typing import NamedTuple

from pong.content.challenges import Feed, Target
from pong.court import COURT_HEIGHT
from pong.match.dice import Dice
from pong.match.flight import at_serve_speed
from pong.match.match import Match
from pong.physics.deflection import model_of
from pong.physics.vector import Vec2, clamp
from pong.play.spots import try_shot

MACHINE_X = 1206
_FREE_ZONE = 260  # px, the height of a target in free practice
_WALL_GAP = 30  # px; no feed arrives nearer to a wall


class Course(NamedTuple):
    """How a ball leaves the machine."""

    start: Vec2
    velocity: Vec2


def course_of(match: Match, feed: Feed) -> Course:
    """Work out how to send a ball so that it reaches the paddle's line at `feed.y`."""
    radius = match.rules.ball_radius
    start = Vec2(MACHINE_X, feed.y if feed.start is None else feed.start)
    aim_y = feed.y
    if feed.wall:  # to come off a wall, aim at the mirror image behind it
        mirror_y = radius if feed.wall < 0 else COURT_HEIGHT - radius
        aim_y = 2 * mirror_y - feed.y
    way = Vec2(match.paddles[0].face_x + radius, aim_y) - start
    return Course(start, way * (feed.speed / -way.x))


def incoming_of(match: Match, feed: Feed) -> Vec2:
    """Return the velocity that the deflection will be given when this feed is hit."""
    sent = course_of(match, feed).velocity
    arriving = Vec2(sent.x, -sent.y) if feed.wall else sent
    deflection = match.rules.deflection
    model = model_of(deflection, match.rules.rule)
    return at_serve_speed(arriving, sent, model, deflection.base_speed)


def endless_feeds(match: Match) -> Iterator[Feed]:
    """Make random feeds for ever."""
    dice = Dice(match.seed, "free practice")
    while True:
        yield _random_feed(match, dice, _FREE_ZONE, match.rules.deflection.base_speed)


def _random_feed(match: Match, dice: Dice, zone: float, speed: float) -> Feed:
    """Choose a shot, and put a target where it goes, so that every target can be met."""
    half = match.paddles[0].length / 2
    offset = dice.uniform(-0.85, 0.85)
    paddle_y = dice.uniform(half, COURT_HEIGHT - half)
    y = clamp(paddle_y - offset * half, _WALL_GAP, COURT_HEIGHT - _WALL_GAP)
    feed = Feed.model_construct(y=y, start=dice.uniform(150, 570), speed=speed)
    _, path = try_shot(match, offset, y, incoming_of(match, feed))
    top = clamp(path[-1].y - zone / 2, 0, COURT_HEIGHT - zone)
    target = Target.model_construct(top=top, bottom=top + zone)
    return feed.model_copy(update={"target": target})
