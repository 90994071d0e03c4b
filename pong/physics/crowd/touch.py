"""Balls that touch, or nearly touch, each other or an obstacle."""

from collections.abc import Iterable
from typing import NamedTuple

from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.crowd.broad import Neighbours
from pong.physics.elastic import line_of_centres
from pong.physics.maths import hypot
from pong.physics.vector import Vec2

SLOP = 1e-6  # px; half of all exact impacts end a hair overlapped, which is no fault


class Touch(NamedTuple):
    """A touch is a ball and the ball or obstacle that it is against, or nearly against."""

    ball: Ball
    other: Ball | Capsule
    normal: Vec2  # from the other towards the ball
    gap: float = 0.0  # negative in an overlap

    @property
    def is_pair(self) -> bool:
        """Whether the other is a ball too."""
        return isinstance(self.other, Ball)

    @property
    def closing_speed(self) -> float:
        """The speed at which the two approach each other. It is negative if they are parting."""
        ball = self.ball
        other = self.other
        normal_x, normal_y = self.normal
        if isinstance(other, Ball):
            return (other.vx - ball.vx) * normal_x + (other.vy - ball.vy) * normal_y
        return -(ball.vx * normal_x + ball.vy * normal_y)


def find_touches(balls: list[Ball], obstacles: list[Capsule], reach: float) -> list[Touch]:
    """Return a touch for everything solid that is within `reach` px of a ball."""
    near = Neighbours(balls, obstacles, seconds=0.0, reach=reach)  # near now, as pairs of indices
    touches = []
    for first, second in dict.fromkeys(near.pairs):  # each pair once, in order
        a = balls[first]
        b = balls[second]
        gap = hypot(a.x - b.x, a.y - b.y) - (a.raw_radius + b.raw_radius)
        if gap <= reach and not (a.ghost or b.ghost):  # a ghost passes through other balls
            touches.append(Touch(a, b, line_of_centres(a, b), gap))
    for index, obstacle_index in near.obstacle_pairs:
        ball = balls[index]
        obstacle = obstacles[obstacle_index]
        gap = obstacle.clearance(ball.x, ball.y) - ball.raw_radius
        if gap <= reach and obstacle.solid and obstacle.touches(ball):
            touches.append(Touch(ball, obstacle, obstacle.normal_at(ball.x, ball.y), gap))
    return touches


def islands(touches: Iterable[Touch]) -> list[list[Touch]]:
    """Split touches into islands: groups that share no ball, and so can be solved apart.

    Each is sorted from the bottom up, so that the order in which balls were added decides nothing.
    """
    touches = sorted(touches, key=_place, reverse=True)
    cluster_of = _clusters(touches)  # for each ball, all the balls that touches join it to
    by_leader: dict[Ball, list[Touch]] = {}
    for touch in touches:
        leader = cluster_of[touch.ball][0]  # a cluster's first ball stands for all of it
        by_leader.setdefault(leader, []).append(touch)
    return list(by_leader.values())


def _clusters(touches: list[Touch]) -> dict[Ball, list[Ball]]:
    """Return each ball's cluster: all the balls to which a chain of touches joins it."""
    cluster_of: dict[Ball, list[Ball]] = {}
    for touch in touches:
        cluster = cluster_of.setdefault(touch.ball, [touch.ball])
        if not isinstance(touch.other, Ball):
            continue
        other_cluster = cluster_of.setdefault(touch.other, [touch.other])
        if cluster is other_cluster:
            continue
        # Merge the two. Moving the smaller one is less work.
        if len(cluster) < len(other_cluster):
            cluster, other_cluster = other_cluster, cluster
        cluster.extend(other_cluster)
        for member in other_cluster:
            cluster_of[member] = cluster
    return cluster_of


def _place(touch: Touch) -> tuple[float, float]:
    """Return where a touch is as (y, x), which sorts by height first."""
    ball = touch.ball
    other = touch.other
    if isinstance(other, Ball):
        return (ball.y + other.y) / 2, (ball.x + other.x) / 2
    return ball.y - touch.normal.y * ball.raw_radius, ball.x - touch.normal.x * ball.raw_radius
