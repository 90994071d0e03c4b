"""Rings, sparks, labels, shake and near misses. They follow from events, and change nothing."""

import math
from collections import deque
from random import Random
from typing import NamedTuple

from pong.content.palette import faded, mixed
from pong.court import COURT_HEIGHT, COURT_WIDTH, FORWARD, INDEX, OTHER, Side
from pong.match.events import Bounced, Event, Miss, PickedUp, Returned, Scored
from pong.match.view import BumperView, PaddleView, View
from pong.physics.vector import ZERO, Vec2, between, clamp
from pong.ui.court.feel import is_smash
from pong.ui.court.maths import minus
from pong.ui.court.pieces import BRICK, name_of
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas

_RING_SECONDS, _SPARK_SECONDS, _SHAKE_SECONDS = 0.35, 0.4, 0.3
_FLEX_SECONDS, _RIPPLE_SECONDS, _SHARD_SECONDS = 0.3, 0.5, 0.7
_MISS_SECONDS = 1.4
_SHAKE = 5  # px
_LABEL_ROOM = 26  # px


class _Ring(NamedTuple):
    born: float
    side: Side | None
    at: Vec2
    radius: float


class _Spark(NamedTuple):
    born: float
    side: Side | None
    at: Vec2
    travel: Vec2


class _Label(NamedTuple):
    born: float
    side: Side | None
    at: Vec2
    text: str


def shot_label(shot: Returned) -> str:
    return minus(f"{shot.shot.angle_degrees:z.0f}°  ×{shot.shot.scale:.1f}")


class Flourishes:
    def __init__(self, label_seconds: float) -> None:
        self._label_seconds = label_seconds
        self.shows_figures = False  # each shot's angle and scale
        self._flexes: dict[Side, tuple[float, float, float]] = {}  # when, the offset, and how hard
        self._ripples: deque[tuple[float, Vec2]] = deque(maxlen=4)
        self._shards: deque[tuple[float, Vec2, Vec2]] = deque(maxlen=48)  # when, from, and travel
        self._rings: deque[_Ring] = deque(maxlen=12)
        self._sparks: deque[_Spark] = deque(maxlen=120)
        self._labels: deque[_Label] = deque(maxlen=8)
        self._miss: tuple[float, Miss, PaddleView, float] | None = (
            None  # when, and the ball's radius
        )
        self._shaken = -math.inf
        self._random = Random(0)

    def notice(self, event: Event, view: View, now: float) -> None:
        """`view` is the court just before the event."""
        self._random.seed(event.tick + event.ball)  # the same sparks at every viewing of a replay
        if isinstance(event, Returned):
            forward = FORWARD[event.side]
            self._rings.append(
                _Ring(now, event.side, event.position, 70 if is_smash(event) else 30)
            )
            self._burst(
                now,
                event.side,
                event.position,
                Vec2(forward, 0),
                18 if is_smash(event) or event.burst else 3 * min(event.shot.scale, 4),
            )
            # On the side that the ball is not going to.
            beside = Vec2(forward * 78, 26 if event.velocity.y <= 0 else -26)
            if self.shows_figures:
                self._label(now, event.side, event.position + beside, shot_label(event))
            self._flexes[event.side] = now, event.shot.offset, min(event.shot.scale, 4)
        elif isinstance(event, Bounced):
            self._burst(now, None, event.position, event.normal, 3)
            if event.off == "wall":
                self._ripples.append((now, event.position))
        elif isinstance(event, PickedUp):
            self._rings.append(_Ring(now, event.side, event.position, 60))
            self._label(now, event.side, event.position + Vec2(0, -44), name_of(event.kind))
        elif isinstance(event, Scored):
            at = Vec2(clamp(event.position.x, 0, COURT_WIDTH), event.position.y)
            size = min(event.points, 3)
            self._rings += [
                _Ring(now, event.side, at, 60 + 45 * ring) for ring in range(1, size + 1)
            ]
            self._burst(
                now, event.side, at, Vec2(-(2 + 1.3 * size) * FORWARD[event.side], 0), 26 * size
            )
            if size > 1:
                self._label(
                    now,
                    event.side,
                    at + Vec2(-170 * FORWARD[event.side], -60),
                    f"{event.points} POINTS",
                )
            self._shaken = now
            if event.miss and self._label_seconds:
                self._miss = (
                    now,
                    event.miss,
                    view.paddles[INDEX[OTHER[event.side]]],
                    view.rules.ball_radius,
                )

    def shatter(self, brick: BumperView, now: float) -> None:
        uniform = self._random.uniform
        for piece in range(10):
            travel = Vec2(uniform(20, 60), 0).rotated(uniform(0, 360))
            self._shards.append((now, between(brick.start, brick.end, piece / 9), travel))

    def flex(self, side: Side, now: float) -> tuple[float, float]:
        """Where a paddle was hit, and how far it is bent there now."""
        born, offset, force = self._flexes.get(side, (-1.0, 0.0, 0.0))
        age = (now - born) / _FLEX_SECONDS
        return offset, (5 + 2.5 * force) * math.sin(7 * age) * (1 - age) if 0 < age < 1 else 0.0

    def shake(self, now: float) -> Vec2:
        age = now - self._shaken
        if not 0 <= age < _SHAKE_SECONDS:
            return ZERO
        return Vec2(math.sin(age * 90), math.cos(age * 70)) * (_SHAKE * (1 - age / _SHAKE_SECONDS))

    def draw(self, canvas: Canvas, now: float, *, calm: bool) -> None:
        of = canvas.theme.of
        if self._miss and (left := _MISS_SECONDS - (now - self._miss[0])) > 0:
            draw_miss(canvas, *self._miss[1:], opacity=min(1.0, left * 3))
        for born, side, at, text in reversed(self._labels):
            if (left := self._label_seconds - (now - born)) > 0:
                canvas.text(
                    text,
                    at,
                    style.STRONG,
                    faded(of(side), min(1.0, left * 4)),
                    "centre",
                    gives_way=True,
                )
        if calm:
            return
        for born, at in self._ripples:
            if 0 <= (age := (now - born) / _RIPPLE_SECONDS) < 1:
                _draw_ripple(canvas, at, age)
        for born, at, travel in self._shards:
            if 0 <= (age := (now - born) / _SHARD_SECONDS) < 1:
                at += travel * (age * (2 - age)) + Vec2(0, 50 * age * age)
                canvas.capsule(
                    at,
                    at + travel.rotated(400 * age) * 0.15,
                    3.5 * (1 - age),
                    faded(BRICK, 1 - age),
                )
        for born, side, at, radius in self._rings:
            if 0 <= (age := (now - born) / _RING_SECONDS) < 1:
                canvas.circle(
                    at, radius * (0.3 + 0.7 * math.sqrt(age)), faded(of(side), 1 - age), 2
                )
        for born, side, (x, y), (across, down) in self._sparks:
            if 0 <= (age := (now - born) / _SPARK_SECONDS) < 1:
                head = age * (2 - age)
                tail = max(0.0, head - 0.22 * (1 - age))
                start = (x + across * tail, y + down * tail)
                end = (x + across * head, y + down * head)
                canvas.capsule(start, end, 1.1, faded(of(side), 1 - age))

    def _burst(self, now: float, side: Side | None, at: Vec2, away: Vec2, count: float) -> None:
        for _ in range(round(count)):
            travel = away.rotated(self._random.uniform(-75, 75)) * self._random.uniform(22, 70)
            self._sparks.append(_Spark(now, side, at, travel))

    def _label(self, now: float, side: Side, at: Vec2, text: str) -> None:
        at = Vec2(at.x, clamp(at.y, _LABEL_ROOM, COURT_HEIGHT - 2 * _LABEL_ROOM))
        for old in list(self._labels):
            if abs(old.at.y - at.y) < _LABEL_ROOM and abs(old.at.x - at.x) < 130:
                self._labels.remove(old)
        self._labels.append(_Label(now, side, at, text))


def _draw_ripple(canvas: Canvas, at: Vec2, age: float) -> None:
    """Two crests that run apart along the wall."""
    wall, inwards = (2, 1) if at.y < COURT_HEIGHT / 2 else (COURT_HEIGHT - 2, -1)
    colour = faded(mixed(canvas.theme.accent, canvas.theme.text, 0.4), 1 - age)
    for way in (-1, 1):
        crest = at.x + way * (14 + 130 * age)
        heights = zip((-36, -14, 0, 14, 36), (0, 0.75, 1, 0.75, 0), strict=True)
        canvas.line(
            [(crest + x, wall + inwards * 11 * (1 - age) * high) for x, high in heights],
            colour,
            2.5,
        )


def miss_in_words(gap: float, radius: float) -> str:
    balls = round(gap / (2 * radius))
    if balls > 8:
        return "out of reach"
    if balls > 1:
        return f"missed by {balls} ball widths"
    return "missed by a ball's width" if balls else "missed by a whisker"


def place_of_words(miss: Miss, paddle: PaddleView) -> Vec2:
    y = clamp(miss.position.y, 95, COURT_HEIGHT - 140)  # clear of the rally count and the timers
    return Vec2(paddle.x + paddle.forward * 30, y)


def draw_miss(
    canvas: Canvas, miss: Miss, paddle: PaddleView, radius: float, opacity: float
) -> None:
    colour = faded(canvas.theme.bad, opacity)
    half = max(0.0, paddle.length - paddle.width) / 2
    top, bottom = Vec2(paddle.x, miss.paddle_y - half), Vec2(paddle.x, miss.paddle_y + half)
    canvas.capsule(top, bottom, paddle.width / 2, faded(colour, 0.6), outline=1.5)
    canvas.circle(miss.position, radius, colour, outline=2)
    canvas.dots([miss.position, top if miss.position.y < top.y else bottom], colour, 8, 1.2)
    at = place_of_words(miss, paddle)
    canvas.text(
        miss_in_words(miss.gap, radius), at, style.STRONG, colour, paddle.side, gives_way=True
    )
