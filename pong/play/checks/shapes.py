"""Finding the shapes of an arena or a room that stand where they should not."""

from collections.abc import Iterator

from pong.content.arenas import Arena, Shape
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, PADDLE_INSET, SERVE_DEGREES
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.vector import Vec2

OFF_THE_COURT = f"is off the court, which is {COURT_WIDTH} by {COURT_HEIGHT}"

# All of these are in px.
_BALL_RADIUS = 9
_HEAVY_BALL_WIDTH = 2 * _BALL_RADIUS * 1.6
_PADDLE_WIDTH = 16
_LANE = PADDLE_INSET + _PADDLE_WIDTH + _HEAVY_BALL_WIDTH  # kept clear, from each goal line
_LANE_STEP = 6  # between the points of a lane that are tried


def called(table: str, number: int, place: tuple[float, float]) -> str:
    """Return the words for one table of a file, as the start of a sentence.

    >>> called("ring", 2, (400.0, 90.5))
    'ring[2], at [400, 90.5],'
    """
    x, y = place
    return f"{table}[{number}], at [{x:g}, {y:g}],"


def misplaced_shapes(arena: Arena) -> Iterator[str]:
    """Yield a problem for each shape that is in a wrong place."""
    for number, shape in enumerate(arena.bumper, 1):
        fault = _fault_of_place(shape, arena) or _overlap(shape, arena)
        if fault:
            yield f"{called('bumper', number, shape.start)} {fault}"


def _fault_of_place(shape: Shape, arena: Arena) -> str | None:
    """Say whether a shape is off the court, in a lane or in the way of the serve."""
    images = [Capsule(start, end, shape.radius) for start, end in shape.images(both_ends=False)]
    if _is_off_court(images[0]):
        return OFF_THE_COURT
    if any(_is_in_a_lane(image, both_ends=arena.BOTH_ENDS) for image in images):
        return f"is in a paddle's lane: keep it {_LANE:.0f} px from the goal line"
    has_serves = arena.BOTH_ENDS  # in a room, a machine feeds the balls
    if has_serves and any(_blocks_the_serve(image) for image in images):
        return f"blocks the serve, which leaves the centre within {SERVE_DEGREES}° of level"
    return None


def _overlap(shape: Shape, arena: Arena) -> str | None:
    """Say whether a brick or a door stands exactly where a fixed bumper does."""
    if not shape.can_go:
        return None
    for number, other in enumerate(arena.bumper, 1):
        if other.can_go or other.radius != shape.radius:
            continue
        if _places_of(shape, arena) & _places_of(other, arena):
            return f"overlaps bumper[{number}] exactly, which never goes: move or remove one"
    return None


def _places_of(shape: Shape, arena: Arena) -> set[frozenset[Vec2]]:
    """Return the two ends, in no order, of a shape and of each of its mirror images."""
    return {frozenset(ends) for ends in shape.images(both_ends=arena.BOTH_ENDS)}


def _is_off_court(capsule: Capsule) -> bool:
    is_past_a_goal = capsule.right <= 0 or capsule.left >= COURT_WIDTH
    is_past_a_wall = capsule.bottom <= 0 or capsule.top >= COURT_HEIGHT
    return is_past_a_goal or is_past_a_wall


def _is_in_a_lane(capsule: Capsule, *, both_ends: bool) -> bool:
    if capsule.left > _LANE and capsule.right < COURT_WIDTH - _LANE:
        return False
    columns = [0, _LANE / 2, _LANE]
    if both_ends:
        columns += [COURT_WIDTH - x for x in columns]
    rows = range(_BALL_RADIUS, COURT_HEIGHT - _BALL_RADIUS + 1, _LANE_STEP)
    return any(capsule.clearance(x, y) < 0 for x in columns for y in rows)


def _blocks_the_serve(capsule: Capsule) -> bool:
    """Say whether any serve, to either side, meets this shape before it reaches the lane."""
    if capsule.clearance(CENTRE.x, CENTRE.y) < _BALL_RADIUS:
        return True
    for level in (Vec2(-1, 0), Vec2(1, 0)):
        for degrees in range(-SERVE_DEGREES, SERVE_DEGREES + 1):
            velocity = level.rotated(degrees)
            time_to_lane = (CENTRE.x - _LANE) / abs(velocity.x)
            if capsule.time_to(Ball(CENTRE, velocity)) < time_to_lane:
                return True
    return False
