"""Writes down a match as it is played: a row for each thing that changes, and no more."""

import struct
from copy import copy
from string import ascii_letters, digits
from typing import Any
from zlib import crc32

from pong.content.setup import shareable_rules
from pong.court import MOVE_STEPS
from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served, Won
from pong.match.match import Match
from pong.match.rules import RULES_VERSION
from pong.match.view import BumperView, View
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.replay.format import (
    FORMAT,
    LARGEST_NUMBER,
    LONGEST_NAME,
    MOST_TICKS,
    VERSION,
    Header,
    Tracks,
)
from pong.replay.replay import Replay, ball_at, paddle_y
from pong.session.session import Frame
from pong.storage.names import printable

_NEAR = 0.1  # px: how far the picture may stray from the match before a row puts it right
_MOST_ROWS = 120_000  # which keeps a file within the limits of its reader
_DIGITS = digits + ascii_letters + "-_"
_TRACKS = (
    "retunes checksums board left right balls courses bumpers pickups effects "
    "counts serves returns bounces takes goals wins wear worths"
)
_TWO_FLOATS, _FOUR_FLOATS = struct.Struct("<2d"), struct.Struct("<4d")


def motion_checksum_char(view: View) -> str:
    """Six bits that follow from every bit of the paddles' and the balls' motion."""
    crc = crc32(_TWO_FLOATS.pack(view.paddles[0].centre_y, view.paddles[1].centre_y))
    for ball in view.balls:
        crc = crc32(_FOUR_FLOATS.pack(*ball[1:5]), crc)
    return _DIGITS[crc & 63]


class Recorder:
    """A watcher of a match from its start. Of one too long for a file, it keeps the first part."""

    def __init__(self, match: Match, names: tuple[str, str]) -> None:
        if match.tick:
            raise ValueError("a recording has to start with the match")
        self.names = names
        self._start = match.view()
        self._rule_values = shareable_rules(match.settings, match.rules.setup)
        self._seed = match.seed
        self._strides = [speed * TICK / MOVE_STEPS for speed in match.rules.paddle_speeds]
        self._rows: dict[str, list[Any]] = {name: [] for name in _TRACKS.split()}
        self._moves = (bytearray(), bytearray())
        self._digits: list[str] = []
        self._tables: dict[DeflectionSettings, int] = {}
        self._seen: dict[object, Any] = {}  # what the latest rows say
        self._steps = [0, 0]  # of each paddle, since its latest row
        self._full, self._extra_rows = False, 0  # a long row counts as several
        fixed = self._start.bumpers[: len(self._start.bumpers) - len(self._start.bricks)]
        self._rows["bumpers"].append((0, list(map(_shape_row, fixed))))
        self._note(self._start)

    @property
    def ticks(self) -> int:
        return len(self._digits)

    def watch(self, frame: Frame, match: Match) -> None:
        if self._full:
            return
        moves, retune, view, events = frame
        for side, move in enumerate(moves):
            self._moves[side].append(move & 255)
            self._steps[side] += move
        self._digits.append(motion_checksum_char(view))
        if retune:
            self._rows["retunes"].append((view.tick, self._table(retune)))
        self._note(view)
        for event in events:
            track, *row = self._row_of(event)
            self._rows[track].append((view.tick, event.ball, *row))
            if isinstance(event, Scored) and event.points > 1:
                self._rows["worths"].append((view.tick, event.ball, event.points))
        if view.tick % TICK_RATE == 0 or view.winner:
            self._rows["checksums"].append((view.tick, match.checksum()))
            self._full = (
                view.tick >= MOST_TICKS
                or sum(map(len, self._rows.values())) + self._extra_rows > _MOST_ROWS
            )

    def copy(self) -> "Recorder":
        """One that goes on by itself from here, as `Match.copy` does."""
        twin = copy(self)
        twin._rows = {name: rows.copy() for name, rows in self._rows.items()}
        twin._moves = (self._moves[0].copy(), self._moves[1].copy())
        twin._digits, twin._tables = self._digits.copy(), self._tables.copy()
        twin._seen, twin._steps = self._seen.copy(), self._steps.copy()
        return twin

    def replay(self) -> Replay:
        """The match so far."""
        rules = self._start.rules
        rows: dict[str, Any] = {name: rows.copy() for name, rows in self._rows.items()}
        _, left, right, *_, winner, _ = rows["board"][-1]
        header = Header(
            format=FORMAT,
            version=VERSION,
            names=(_as_name(self.names[0]), _as_name(self.names[1])),
            ticks=self.ticks,
            score=(left, right),
            winner=winner,
            seed=self._seed,
            rules_version=RULES_VERSION,
            rules=_plain(self._rule_values),
            rule=_as_name(getattr(rules.rule, "__name__", "rule")) if rules.rule else None,
            deflections=[_plain(dict(table)) for table in self._tables],
            gear=rules.setup.as_data(),
        )
        tracks = Tracks.model_construct(
            moves=(bytes(self._moves[0]), bytes(self._moves[1])),
            digits="".join(self._digits),
            scoring=(rules.points_to_win, rules.win_by_two),
            serve_radius=rules.ball_radius,
            stride=self._strides[0],
            right_stride=None if self._strides[0] == self._strides[1] else self._strides[1],
            zones=tuple((zone.top, zone.bottom, zone.points) for zone in rules.setup.arena.goal),
            pieces=tuple(
                ("brick", *_shape_row(shape), hits) for shape, _, hits in self._start.bricks
            ),
            paddles=(rows.pop("left"), rows.pop("right")),
            **rows,
        )
        return Replay(header, tracks)

    def _note(self, view: View) -> None:
        tick, rows, changed = view.tick, self._rows, self._changed
        overtime = view.overtime and round(view.overtime, 2)
        board = (*view.score, view.rally, view.beat, view.receiver, view.winner, overtime)
        if changed("board", board):
            rows["board"].append((tick, *board))
        if changed("balls", ids := [ball.id for ball in view.balls]):
            rows["balls"].append((tick, ids))
        if self._start.bricks and changed("bricks", view.bricks):
            left = {brick.shape: brick.hits_left for brick in view.bricks}
            rows["wear"].append(
                (tick, "".join(str(left.get(each.shape, 0)) for each in self._start.bricks))
            )
            self._extra_rows += len(self._start.bricks) // 50
        if changed("pickups", view.pickups):
            rows["pickups"].append((tick, [(kind, *_rounded(*at)) for kind, at in view.pickups]))
        if changed("effects", view.effects):
            rows["effects"].append((tick, [tuple(effect) for effect in view.effects]))
        self._note_paddles(view)
        self._note_balls(view)

    def _note_paddles(self, view: View) -> None:
        for index, (side, x, y, length, width, deflection) in enumerate(view.paddles):
            rows = self._rows[side]
            if (
                self._changed(side, (x, width, deflection))
                or abs(rows[-1][3] - length) > 2 * _NEAR
                or abs(paddle_y(rows[-1], self._steps[index] * self._strides[index]) - y) > _NEAR
            ):
                rows.append((view.tick, *_rounded(x, y, length, width), self._table(deflection)))
                self._steps[index] = 0

    def _note_balls(self, view: View) -> None:
        for ball in view.balls:
            flying, course = self._seen.get(ball.id, (None, ()))
            if flying == ball[3:]:
                x, y = ball_at(course, view.tick)
                if abs(x - ball.x) <= _NEAR and abs(y - ball.y) <= _NEAR:
                    continue
            course = (view.tick, ball.id, *_rounded(*ball[1:6]), *ball[6:])
            self._rows["courses"].append(course)
            self._seen[ball.id] = ball[3:], course

    def _changed(self, key: str, value: object) -> bool:
        before, self._seen[key] = self._seen.get(key), value
        return bool(before != value)

    def _table(self, deflection: DeflectionSettings) -> int:
        return self._tables.setdefault(deflection, len(self._tables))

    def _row_of(self, event: Event) -> tuple[Any, ...]:
        """The name of the event's track, and its row from after the ball's id."""
        match event:
            case Counted(beat):
                return "counts", beat
            case Served(towards):
                return "serves", towards
            case Returned(side, at, incoming, deflection, shot, speedup, velocity):
                sums = (shot.offset, event.motion, shot.angle_degrees, shot.scale, speedup)
                return (
                    "returns", side, *_rounded(*at), self._table(deflection),
                    *_rounded(*sums, places=5), event.burst,
                    *_rounded(*incoming, *shot.velocity, *velocity),
                )  # fmt: skip
            case Bounced(off, at, normal):
                return "bounces", off, *_rounded(*at, places=0), *_rounded(*normal, places=1)
            case PickedUp(side, kind, at):
                return "takes", side, kind, *_rounded(*at)
            case Scored(side, at, rally, miss=miss):
                nearest = miss and _rounded(miss.gap, *miss.position, miss.paddle_y)
                return "goals", side, *_rounded(*at), rally, nearest
            case Won(side):
                return "wins", side


def _shape_row(shape: BumperView) -> tuple[float, ...]:
    return _rounded(*shape.start, *shape.end, shape.radius)


def _rounded(*numbers: float, places: int = 2) -> tuple[float, ...]:
    # A user's rule can ask for any speed at all, before the match caps it.
    return tuple(
        [round(clamp(float(each), -LARGEST_NUMBER, LARGEST_NUMBER), places) for each in numbers]
    )


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    return {key: list(each) if isinstance(each, tuple) else each for key, each in values.items()}


def _as_name(text: str) -> str:
    return printable(text[:LONGEST_NAME])
