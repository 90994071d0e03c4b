"""Rings, sparks, labels, shake and near misses. They follow from events, and change nothing."""

import math
from collections import deque
from random import Random
from typing import NamedTuple, TypeVar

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

# How long each effect lasts. Below, `born` is the game time at which one began, and `age` runs
# from 0 to 1 over its life.
_RING_SECONDS = 0.35
_SPARK_SECONDS = 0.4
_SHAKE_SECONDS = 0.3
_FLEX_SECONDS = 0.3
_RIPPLE_SECONDS = 0.5
_SHARD_SECONDS = 0.7
_MISS_SECONDS = 1.4

_SHAKE = 5  # px
_LABEL_HEIGHT = 26  # px
_LABEL_WIDTH = 130  # px
_BEHIND_PADDLE = 70  # px from a goal line to just in front of its paddle
_SHARDS = 10  # from each brick
_BIGGEST_SCALE = 4  # a faster shot makes no more sparks, and bends the paddle no further
# The shape of a ripple's crest: px along the wall, and the share of its full height there.
_CREST = ((-36, 0), (-14, 0.75), (0, 1), (14, 0.75), (36, 0))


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


class _Ripple(NamedTuple):
    born: float
    at: Vec2


class _Shard(NamedTuple):
    born: float
    at: Vec2
    travel: Vec2


class _Flex(NamedTuple):
    born: float
    offset: float  # where the paddle was hit
    force: float


class _ShownMiss(NamedTuple):
    born: float
    miss: Miss
    paddle: PaddleView
    ball_radius: float


_Effect = TypeVar("_Effect", _Ring, _Spark, _Ripple, _Shard)


def shot_label(event: Returned) -> str:
    """Return a shot's angle and scale as a label, such as "30°  ×1.5"."""
    return minus(f"{event.shot.angle_degrees:z.0f}°  ×{event.shot.scale:.1f}")


class Flourishes:
    """Starts a short effect for each event of a match, and draws those that are still alive."""

    def __init__(self, label_seconds: float) -> None:
        self._label_seconds = label_seconds  # with 0, no labels or misses are shown
        self.shows_figures = False  # whether each shot is labelled with its angle and scale
        self._flexes: dict[Side, _Flex] = {}
        self._ripples: deque[_Ripple] = deque(maxlen=4)
        self._shards: deque[_Shard] = deque(maxlen=48)
        self._rings: deque[_Ring] = deque(maxlen=12)
        self._sparks: deque[_Spark] = deque(maxlen=120)
        self._labels: deque[_Label] = deque(maxlen=8)
        self._miss: _ShownMiss | None = None
        self._shaken_at = -math.inf
        self._random = Random(0)

    def notice(self, event: Event, view: View, now: float) -> None:
        """Start the effects of an event. `view` is the court just before it."""
        self._random.seed(event.tick + event.ball)  # the same sparks at every viewing of a replay
        if isinstance(event, Returned):
            self._notice_return(event, now)
        elif isinstance(event, Bounced):
            self._add_sparks(now, None, event.position, away=event.normal, count=3)
            if event.off == "wall":
                self._ripples.append(_Ripple(now, event.position))
        elif isinstance(event, PickedUp):
            self._rings.append(_Ring(now, event.side, event.position, radius=60))
            self._add_label(now, event.side, event.position + Vec2(0, -44), name_of(event.kind))
        elif isinstance(event, Scored):
            self._notice_goal(event, view, now)

    def shatter(self, brick: BumperView, now: float) -> None:
        """Break a brick into shards, which fly off from all along it."""
        for shard in range(_SHARDS):
            at = between(brick.start, brick.end, shard / (_SHARDS - 1))
            distance = self._random.uniform(20, 60)
            degrees = self._random.uniform(0, 360)
            self._shards.append(_Shard(now, at, travel=Vec2(distance, 0).rotated(degrees)))

    def flex(self, side: Side, now: float) -> tuple[float, float]:
        """Return the offset at which a paddle was last hit, and how many px it is bent there."""
        flex = self._flexes.get(side)
        if flex is None:
            return 0.0, 0.0
        age = (now - flex.born) / _FLEX_SECONDS
        if not 0 < age < 1:
            return flex.offset, 0.0
        depth = 5 + 2.5 * flex.force
        return flex.offset, depth * math.sin(7 * age) * (1 - age)  # one wobble, dying away

    def shake(self, now: float) -> Vec2:
        """Return how far the scenery is moved by the shake that follows a goal."""
        seconds = now - self._shaken_at
        if not 0 <= seconds < _SHAKE_SECONDS:
            return ZERO
        strength = _SHAKE * (1 - seconds / _SHAKE_SECONDS)
        return Vec2(math.sin(seconds * 90), math.cos(seconds * 70)) * strength

    def draw(self, canvas: Canvas, now: float, *, calm: bool) -> None:
        """Draw the effects that are alive. If `calm`, draw only those that don't move."""
        self._draw_last_miss(canvas, now)
        self._draw_labels(canvas, now)
        if calm:
            return
        for ripple, age in _alive(self._ripples, now, _RIPPLE_SECONDS):
            _draw_ripple(canvas, ripple.at, age)
        for shard, age in _alive(self._shards, now, _SHARD_SECONDS):
            _draw_shard(canvas, shard, age)
        for ring, age in _alive(self._rings, now, _RING_SECONDS):
            _draw_ring(canvas, ring, age)
        for spark, age in _alive(self._sparks, now, _SPARK_SECONDS):
            _draw_spark(canvas, spark, age)

    def _notice_return(self, event: Returned, now: float) -> None:
        """Start a ring, sparks and a bend of the paddle, all bigger for a faster shot."""
        forward = FORWARD[event.side]
        force = min(event.shot.scale, _BIGGEST_SCALE)
        smash = is_smash(event)
        self._rings.append(_Ring(now, event.side, event.position, radius=70 if smash else 30))
        sparks = 18 if smash or event.burst else round(3 * force)
        self._add_sparks(now, event.side, event.position, away=Vec2(forward, 0), count=sparks)
        self._flexes[event.side] = _Flex(now, event.shot.offset, force)
        if self.shows_figures:
            # Below a rising ball and above a falling one, so that it is out of the way.
            beside = Vec2(forward * 78, 26 if event.velocity.y <= 0 else -26)
            self._add_label(now, event.side, event.position + beside, shot_label(event))

    def _notice_goal(self, event: Scored, view: View, now: float) -> None:
        """Start rings, sparks and a shake, with more for more points, and show the miss."""
        at = Vec2(clamp(event.position.x, 0, COURT_WIDTH), event.position.y)
        into_court = -FORWARD[event.side]
        size = min(event.points, 3)
        for ring in range(1, size + 1):
            self._rings.append(_Ring(now, event.side, at, radius=60 + 45 * ring))
        away = Vec2((2 + 1.3 * size) * into_court, 0)
        self._add_sparks(now, event.side, at, away, count=26 * size)
        if size > 1:
            beside = Vec2(170 * into_court, -60)
            self._add_label(now, event.side, at + beside, f"{event.points} POINTS")
        self._shaken_at = now
        if event.miss and self._label_seconds:
            beaten_paddle = view.paddles[INDEX[OTHER[event.side]]]
            self._miss = _ShownMiss(now, event.miss, beaten_paddle, view.rules.ball_radius)

    def _add_sparks(self, now: float, side: Side | None, at: Vec2, away: Vec2, count: int) -> None:
        """Throw sparks in a fan round `away`. A longer `away` throws them further."""
        for _ in range(count):
            direction = away.rotated(self._random.uniform(-75, 75))
            travel = direction * self._random.uniform(22, 70)
            self._sparks.append(_Spark(now, side, at, travel))

    def _add_label(self, now: float, side: Side, at: Vec2, text: str) -> None:
        """Add a label, kept clear of the walls, in place of any that it would overlap."""
        at = Vec2(at.x, clamp(at.y, _LABEL_HEIGHT, COURT_HEIGHT - 2 * _LABEL_HEIGHT))
        for old in list(self._labels):
            if abs(old.at.y - at.y) < _LABEL_HEIGHT and abs(old.at.x - at.x) < _LABEL_WIDTH:
                self._labels.remove(old)
        self._labels.append(_Label(now, side, at, text))

    def _draw_last_miss(self, canvas: Canvas, now: float) -> None:
        shown = self._miss
        if shown is None:
            return
        seconds_left = _MISS_SECONDS - (now - shown.born)
        if seconds_left > 0:
            opacity = min(1.0, seconds_left * 3)
            draw_miss(canvas, shown.miss, shown.paddle, shown.ball_radius, opacity)

    def _draw_labels(self, canvas: Canvas, now: float) -> None:
        for label in reversed(self._labels):  # the newest first, so that older ones give way
            seconds_left = self._label_seconds - (now - label.born)
            if seconds_left > 0:
                colour = faded(canvas.theme.of(label.side), min(1.0, seconds_left * 4))
                at = _inside_court(canvas, label.text, label.at)
                canvas.text(label.text, at, style.STRONG, colour, "centre", gives_way=True)


def _alive(effects: deque[_Effect], now: float, seconds: float) -> list[tuple[_Effect, float]]:
    """Forget the effects that are `seconds` old, and return the others with their ages."""
    while effects and now - effects[0].born >= seconds:
        effects.popleft()
    return [(effect, (now - effect.born) / seconds) for effect in effects if effect.born <= now]


def _inside_court(canvas: Canvas, text: str, at: Vec2) -> Vec2:
    """Move a label clear of the paddles. On a small court, text takes up more of it."""
    margin = _BEHIND_PADDLE + canvas.width(text, style.STRONG) / 2
    return Vec2(clamp(at.x, margin, COURT_WIDTH - margin), at.y)


def _draw_spark(canvas: Canvas, spark: _Spark, age: float) -> None:
    """Draw a streak that slows, shortens and fades."""
    x, y = spark.at
    across, down = spark.travel
    # The share of the spark's travel that each end of the streak has made.
    head = age * (2 - age)
    tail = max(0.0, head - 0.22 * (1 - age))
    start = (x + across * tail, y + down * tail)
    end = (x + across * head, y + down * head)
    canvas.capsule(start, end, 1.1, faded(canvas.theme.of(spark.side), 1 - age))


def _draw_ring(canvas: Canvas, ring: _Ring, age: float) -> None:
    """Draw a ring that grows, quickly at first, and fades."""
    radius = ring.radius * (0.3 + 0.7 * math.sqrt(age))
    canvas.circle(ring.at, radius, faded(canvas.theme.of(ring.side), 1 - age), outline=2)


def _draw_shard(canvas: Canvas, shard: _Shard, age: float) -> None:
    """Draw a piece of a brick that flies out, falls, spins and shrinks."""
    flown = shard.travel * (age * (2 - age))
    fallen = Vec2(0, 50 * age * age)
    start = shard.at + (flown + fallen)
    end = start + shard.travel.rotated(400 * age) * 0.15
    canvas.capsule(start, end, radius=3.5 * (1 - age), colour=faded(BRICK, 1 - age))


def _draw_ripple(canvas: Canvas, at: Vec2, age: float) -> None:
    """Draw two crests that run apart along the wall from a bounce, and die down."""
    on_top_wall = at.y < COURT_HEIGHT / 2
    wall_y = 2 if on_top_wall else COURT_HEIGHT - 2
    inwards = 1 if on_top_wall else -1
    height = inwards * 11 * (1 - age)
    colour = faded(mixed(canvas.theme.accent, canvas.theme.text, 0.4), 1 - age)
    for direction in (-1, 1):
        crest_x = at.x + direction * (14 + 130 * age)
        points = [(crest_x + along, wall_y + height * share) for along, share in _CREST]
        canvas.line(points, colour, width=2.5)


def miss_in_words(gap: float, radius: float) -> str:
    """Say how big a miss was, in widths of a ball of this radius."""
    widths = round(gap / (2 * radius))
    if widths > 8:
        return "out of reach"
    if widths > 1:
        return f"missed by {widths} ball widths"
    return "missed by a ball's width" if widths else "missed by a whisker"


def place_of_words(miss: Miss, paddle: PaddleView) -> Vec2:
    """Return where the words about a miss go: in front of the paddle, level with the ball."""
    y = clamp(
        miss.position.y, _LABEL_HEIGHT, COURT_HEIGHT - 3 * _LABEL_HEIGHT
    )  # a replay adds a line
    return Vec2(paddle.x + paddle.forward * 30, y)


def draw_miss(
    canvas: Canvas, miss: Miss, paddle: PaddleView, radius: float, opacity: float
) -> None:
    """Outline the paddle and the ball as they were at a miss, and say how wide the gap was."""
    colour = faded(canvas.theme.bad, opacity)
    half_length = max(0.0, paddle.length - paddle.width) / 2  # without its round ends
    top = Vec2(paddle.x, miss.paddle_y - half_length)
    bottom = Vec2(paddle.x, miss.paddle_y + half_length)
    canvas.capsule(top, bottom, paddle.width / 2, faded(colour, 0.6), outline=1.5)
    canvas.circle(miss.position, radius, colour, outline=2)
    nearer_tip = top if miss.position.y < top.y else bottom
    canvas.dots([miss.position, nearer_tip], colour, gap=8, radius=1.2)
    words = miss_in_words(miss.gap, radius)
    at = place_of_words(miss, paddle)
    canvas.text(words, at, style.STRONG, colour, align=paddle.side, gives_way=True)
