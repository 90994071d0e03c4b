"""The recorder writes down a match as it is played, with a row for each thing that changes.

A "track" is a list of rows of one kind, in order of time. A "course" is a row for a straight
stretch of a ball's flight. A "deflection" is the settings that turn a paddle's hit into a shot; the
header lists each once, and rows give its index. A move is a whole number of "steps".
"""

import struct
from copy import copy
from string import ascii_letters, digits
from typing import Any, assert_never
from zlib import crc32

from pong.content.setup import shareable_rules
from pong.court import MOVE_STEPS
from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served, Won
from pong.match.match import Match
from pong.match.rules import RULES_VERSION
from pong.match.view import BallView, BumperView, PaddleView, View
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.replay.format import FORMAT, VERSION, Header, Tracks
from pong.replay.replay import Replay, ball_at, paddle_y
from pong.replay.rows import (
    LARGEST_NUMBER,
    LONGEST_NAME,
    MOST_TICKS,
    BallsRow,
    BoardRow,
    BounceRow,
    BumperEntry,
    BumpersRow,
    ChecksumRow,
    CountRow,
    CourseRow,
    EffectEntry,
    EffectsRow,
    GoalRow,
    MissEntry,
    PaddleRow,
    PickupEntry,
    PickupsRow,
    PieceEntry,
    RetuneRow,
    ReturnRow,
    ServeRow,
    TakeRow,
    WearRow,
    WinRow,
    WorthRow,
    ZoneEntry,
)
from pong.session.session import Frame
from pong.storage.names import printable

_TOLERANCE_PX = 0.1  # how far the picture may stray from the match before a row puts it right
_MOST_ROWS = 120_000  # which keeps a file within the limits of its reader
_BRICKS_PER_ROW = 50  # this many digits of wear take about the room of an ordinary row
_FINE_PLACES = 5  # decimal places, for the numbers from which a shot is worked out again
_CHECKSUM_CHARS = digits + ascii_letters + "-_"  # 64 of them
_TRACKS = (  # "left" and "right" are the paddles' tracks
    "retunes checksums board left right balls courses bumpers pickups effects "
    "counts serves returns bounces takes goals wins wear worths"
)
_TWO_FLOATS = struct.Struct("<2d")
_FOUR_FLOATS = struct.Struct("<4d")


def motion_checksum_char(view: View) -> str:
    """Return one of 64 characters, which depends on every bit of the paddles' and balls' motion."""
    left, right = view.paddles
    crc = crc32(_TWO_FLOATS.pack(left.centre_y, right.centre_y))
    for ball in view.balls:
        crc = crc32(_FOUR_FLOATS.pack(ball.x, ball.y, ball.vx, ball.vy), crc)
    return _CHECKSUM_CHARS[crc % 64]


class Recorder:
    """A recorder watches a match from its start, and can give a Replay of it at any time.

    Of a match that is too long for a file, it keeps the first part.
    """

    def __init__(self, match: Match, names: tuple[str, str]) -> None:
        if match.tick:
            raise ValueError("a recording has to start with the match")
        self.names = names
        self._start = match.view()
        self._rule_values = shareable_rules(match.settings, match.rules.setup)
        self._seed = match.seed
        self._frees_wedged_balls = match.frees_wedged_balls
        # How far each paddle goes for one step of a move.
        self._px_per_step = [speed * TICK / MOVE_STEPS for speed in match.rules.paddle_speeds]
        self._rows: dict[str, list[Any]] = {name: [] for name in _TRACKS.split()}
        self._moves = (bytearray(), bytearray())
        self._motion_checksums: list[str] = []  # a checksum of the motion for each tick
        self._deflection_indexes: dict[DeflectionSettings, int] = {}
        self._last_seen: dict[str | int, object] = {}  # by a track's name, or a ball's id
        self._courses: dict[int, CourseRow] = {}  # the latest of each ball
        self._steps_since_row = [0, 0]  # each paddle's moves, summed since its latest row
        self._is_full = False
        self._extra_rows = 0  # a long row counts as several
        self._note_fixed_bumpers(self._start)
        self._note_changes(self._start)

    @property
    def ticks(self) -> int:
        return len(self._motion_checksums)  # there is one for each tick

    def watch(self, frame: Frame, match: Match) -> None:
        """Record one tick, unless the recording is full."""
        if self._is_full:
            return
        moves, new_deflection, view, events = frame
        self._note_moves(moves)
        self._motion_checksums.append(motion_checksum_char(view))
        if new_deflection:  # the player changed the deflection's settings in mid-match
            self._rows["retunes"].append(RetuneRow(view.tick, self._index_of(new_deflection)))
        self._note_changes(view)
        for event in events:
            self._note_event(view.tick, event)
        if view.tick % TICK_RATE == 0 or view.winner:  # once a second, and at the end
            self._rows["checksums"].append(ChecksumRow(view.tick, match.checksum()))
            self._is_full = view.tick >= MOST_TICKS or self._size_in_rows() > _MOST_ROWS

    def copy(self) -> "Recorder":
        """Return a recorder that goes on by itself from here, as `Match.copy` does for a match."""
        twin = copy(self)
        twin._rows = {name: rows.copy() for name, rows in self._rows.items()}
        twin._moves = (self._moves[0].copy(), self._moves[1].copy())
        twin._motion_checksums = self._motion_checksums.copy()
        twin._deflection_indexes = self._deflection_indexes.copy()
        twin._last_seen = self._last_seen.copy()
        twin._courses = self._courses.copy()
        twin._steps_since_row = self._steps_since_row.copy()
        return twin

    def replay(self) -> Replay:
        """Return a replay of the match so far."""
        return Replay(self._header(), self._tracks())

    def _header(self) -> Header:
        """Return what the file says of the whole match: who played, the result and the rules."""
        rules = self._start.rules
        last_board = self._rows["board"][-1]
        rule_name = None
        if rules.rule:
            rule_name = _as_name(getattr(rules.rule, "__name__", "rule"))
        return Header(
            format=FORMAT,
            version=VERSION,
            names=(_as_name(self.names[0]), _as_name(self.names[1])),
            ticks=self.ticks,
            score=last_board.score,
            winner=last_board.winner,
            seed=self._seed,
            rules_version=RULES_VERSION,
            rules=_tuples_as_lists(self._rule_values),
            rule=rule_name,
            deflections=[_tuples_as_lists(dict(each)) for each in self._deflection_indexes],
            gear=rules.setup.as_data(),  # the file's word for the paddles and the arena
            frees_wedged_balls=self._frees_wedged_balls,
        )

    def _tracks(self) -> Tracks:
        """Return the recording so far. A track is a list of rows of one kind, in order of time."""
        rules = self._start.rules
        tracks: dict[str, Any] = {name: rows.copy() for name, rows in self._rows.items()}
        paddles = (tracks.pop("left"), tracks.pop("right"))
        left_stride, right_stride = self._px_per_step
        # A zone is a stretch of the goal line with its own worth. A piece is a bumper that breaks.
        zones = [ZoneEntry(zone.top, zone.bottom, zone.points) for zone in rules.setup.arena.goal]
        pieces = [
            PieceEntry("brick", *_bumper_entry(brick.shape), brick.hits)
            for brick in self._start.bricks
        ]
        return Tracks.model_construct(
            moves=(bytes(self._moves[0]), bytes(self._moves[1])),
            digits="".join(self._motion_checksums),  # one character a tick
            scoring=(rules.points_to_win, rules.win_by_two),
            serve_radius=rules.ball_radius,
            stride=left_stride,  # the px that a paddle goes for one step of a move
            right_stride=None if right_stride == left_stride else right_stride,
            zones=tuple(zones),
            pieces=tuple(pieces),
            paddles=paddles,
            **tracks,
        )

    def _size_in_rows(self) -> int:
        """Return the number of rows so far, with each long row counted as several."""
        return sum(len(track) for track in self._rows.values()) + self._extra_rows

    def _note_moves(self, moves: tuple[int, int]) -> None:
        """Keep both players' moves, and add them to the sums that `_note_paddles` checks."""
        for index, move in enumerate(moves):
            self._moves[index].append(move & 0xFF)  # as a signed byte
            self._steps_since_row[index] += move

    def _note_fixed_bumpers(self, view: View) -> None:
        """Add the one row that lists the bumpers which no hit can remove."""
        fixed_count = len(view.bumpers) - len(view.bricks)  # the bricks come last
        bumpers = [_bumper_entry(shape) for shape in view.bumpers[:fixed_count]]
        self._rows["bumpers"].append(BumpersRow(view.tick, bumpers))

    def _note_changes(self, view: View) -> None:
        """Add a row to each track of the picture that would no longer show this view."""
        self._note_board(view)
        has_bricks = bool(self._start.bricks)
        if has_bricks and self._changed("wear", view.bricks):  # a brick has been hit
            self._note_wear(view)
        if self._changed("pickups", view.pickups):
            pickups = [PickupEntry(kind, _rounded(x), _rounded(y)) for kind, (x, y) in view.pickups]
            self._rows["pickups"].append(PickupsRow(view.tick, pickups))
        if self._changed("effects", view.effects):
            effects = [EffectEntry(*effect) for effect in view.effects]
            self._rows["effects"].append(EffectsRow(view.tick, effects))
        self._note_paddles(view)
        self._note_balls(view)

    def _note_board(self, view: View) -> None:
        """Add a row if anything on the scoreboard has changed."""
        overtime = view.overtime  # the share of the paddles' length that overtime has taken
        if overtime:  # rounding is slow, and most ticks need none
            overtime = round(overtime, 2)
        # `beat` is the number in the countdown, and `receiver` is the side that gets the serve.
        board = (*view.score, view.rally, view.beat, view.receiver, view.winner, overtime)
        if self._changed("board", board):
            self._rows["board"].append(BoardRow(view.tick, *board))

    def _note_wear(self, view: View) -> None:
        """Add a row with the hits that each brick has left. A brick that has gone has 0."""
        standing = {brick.shape: brick.hits_left for brick in view.bricks}
        hits_left = [standing.get(brick.shape, 0) for brick in self._start.bricks]
        self._rows["wear"].append(WearRow(view.tick, "".join(map(str, hits_left))))
        self._extra_rows += len(hits_left) // _BRICKS_PER_ROW  # towards the file's limit

    def _note_paddles(self, view: View) -> None:
        """Add a row for each paddle that has changed, or is not where its moves would put it."""
        for index, paddle in enumerate(view.paddles):
            rows = self._rows[paddle.side]
            px_since_row = self._steps_since_row[index] * self._px_per_step[index]
            # The first view counts as a change, so after it there is always a row.
            has_changed = self._changed(paddle.side, (paddle.x, paddle.width, paddle.deflection))
            if has_changed or _has_strayed(paddle, rows[-1], px_since_row):
                rows.append(_paddle_row(view.tick, paddle, self._index_of(paddle.deflection)))
                self._steps_since_row[index] = 0

    def _note_balls(self, view: View) -> None:
        """Note which balls are in play, and add a course for each that has left its last one."""
        ids = [ball.id for ball in view.balls]
        if self._changed("balls", ids):
            self._rows["balls"].append(BallsRow(view.tick, ids))
        for ball in view.balls:
            all_but_place = (
                ball.vx,
                ball.vy,
                ball.radius,
                ball.hitter,
                ball.heavy,
                ball.ghost,  # whether it passes through bumpers and other balls
                ball.hits_left,
            )
            if self._changed(ball.id, all_but_place) or not self._is_on_course(ball, view.tick):
                course = _course_row(view.tick, ball)
                self._rows["courses"].append(course)
                self._courses[ball.id] = course

    def _is_on_course(self, ball: BallView, tick: int) -> bool:
        """Return whether a ball is where its last recorded straight course would put it."""
        x, y = ball_at(self._courses[ball.id], tick)
        return abs(x - ball.x) <= _TOLERANCE_PX and abs(y - ball.y) <= _TOLERANCE_PX

    def _note_event(self, tick: int, event: Event) -> None:
        """Add a row to the track for this kind of event."""
        rows = self._rows
        match event:
            case Counted(beat):  # a number in the countdown to a serve
                rows["counts"].append(CountRow(tick, event.ball, beat))
            case Served(towards):
                rows["serves"].append(ServeRow(tick, event.ball, towards))
            case Returned():
                rows["returns"].append(_return_row(tick, event, self._index_of(event.deflection)))
            case Bounced():
                rows["bounces"].append(_bounce_row(tick, event))
            case PickedUp(side, kind, position):
                x, y = _rounded(position.x), _rounded(position.y)
                rows["takes"].append(TakeRow(tick, event.ball, side, kind, x, y))
            case Scored():
                rows["goals"].append(_goal_row(tick, event))
                if event.points > 1:  # a goal's row has no column for what it was worth
                    rows["worths"].append(WorthRow(tick, event.ball, event.points))
            case Won(side):
                rows["wins"].append(WinRow(tick, event.ball, side))
            case _:
                assert_never(event)

    def _changed(self, key: str | int, value: object) -> bool:
        """Remember a value, and return whether it differs from the last one with this key."""
        before = self._last_seen.get(key)
        self._last_seen[key] = value
        return before != value

    def _index_of(self, deflection: DeflectionSettings) -> int:
        """Return a deflection's place in the header's list. A new one goes on the end."""
        return self._deflection_indexes.setdefault(deflection, len(self._deflection_indexes))


def _has_strayed(paddle: PaddleView, row: PaddleRow, px_since_row: float) -> bool:
    """Return whether a paddle's length or place is not what its row and its moves since give."""
    change_at_each_end = abs(row.length - paddle.length) / 2
    drift = abs(paddle_y(row, px_since_row) - paddle.centre_y)
    return change_at_each_end > _TOLERANCE_PX or drift > _TOLERANCE_PX


def _bumper_entry(shape: BumperView) -> BumperEntry:
    return BumperEntry(
        start_x=_rounded(shape.start.x),
        start_y=_rounded(shape.start.y),
        end_x=_rounded(shape.end.x),
        end_y=_rounded(shape.end.y),
        radius=_rounded(shape.radius),
    )


def _paddle_row(tick: int, paddle: PaddleView, deflection_index: int) -> PaddleRow:
    """Return the row that gives a paddle's place and size at a tick."""
    return PaddleRow(
        tick=tick,
        x=_rounded(paddle.x),
        y=_rounded(paddle.centre_y),
        length=_rounded(paddle.length),
        width=_rounded(paddle.width),
        deflection_index=deflection_index,
    )


def _course_row(tick: int, ball: BallView) -> CourseRow:
    """Return the row that starts a straight course from where a ball is at a tick."""
    return CourseRow(
        tick=tick,
        ball=ball.id,
        x=_rounded(ball.x),
        y=_rounded(ball.y),
        vx=_rounded(ball.vx),
        vy=_rounded(ball.vy),
        radius=_rounded(ball.radius),
        hitter=ball.hitter,
        heavy=ball.heavy,
        ghost=ball.ghost,
        hits_left=ball.hits_left,
    )


def _return_row(tick: int, event: Returned, deflection_index: int) -> ReturnRow:
    """Return the row for a paddle's hit, with the ball's velocity at three moments.

    `incoming` is before the hit, `shot` is what the deflection gave, and `leaving` is that after
    the match's speed-up and limits.
    """
    return ReturnRow(
        tick=tick,
        ball=event.ball,
        side=event.side,
        x=_rounded(event.position.x),
        y=_rounded(event.position.y),
        deflection_index=deflection_index,
        offset=_rounded(event.shot.offset, _FINE_PLACES),
        motion=_rounded(event.motion, _FINE_PLACES),
        angle_degrees=_rounded(event.shot.angle_degrees, _FINE_PLACES),
        scale=_rounded(event.shot.scale, _FINE_PLACES),
        speedup=_rounded(event.speedup, _FINE_PLACES),
        burst=event.burst,
        incoming_vx=_rounded(event.incoming.x),
        incoming_vy=_rounded(event.incoming.y),
        shot_vx=_rounded(event.shot.velocity.x),
        shot_vy=_rounded(event.shot.velocity.y),
        leaving_vx=_rounded(event.velocity.x),
        leaving_vy=_rounded(event.velocity.y),
    )


def _bounce_row(tick: int, event: Bounced) -> BounceRow:
    """Return the row for a bounce. It is only for a sound and sparks, so it is rounded coarsely."""
    return BounceRow(
        tick=tick,
        ball=event.ball,
        off=event.off,
        x=_rounded(event.position.x, places=0),
        y=_rounded(event.position.y, places=0),
        normal_x=_rounded(event.normal.x, places=1),
        normal_y=_rounded(event.normal.y, places=1),
    )


def _goal_row(tick: int, event: Scored) -> GoalRow:
    """Return the row for a goal. Its `miss`, if any, says how near the paddle came to the ball."""
    miss = None
    if event.miss:
        miss = MissEntry(
            gap=_rounded(event.miss.gap),
            ball_x=_rounded(event.miss.position.x),
            ball_y=_rounded(event.miss.position.y),
            paddle_y=_rounded(event.miss.paddle_y),
        )
    return GoalRow(
        tick=tick,
        ball=event.ball,
        scorer=event.side,
        x=_rounded(event.position.x),
        y=_rounded(event.position.y),
        rally=event.rally,
        miss=miss,
    )


def _rounded(number: float, places: int = 2) -> float:
    """Return a number as the file stores it: rounded, and within the format's range."""
    # A user's rule can ask for any speed at all, before the match caps it.
    return round(clamp(float(number), -LARGEST_NUMBER, LARGEST_NUMBER), places)


def _tuples_as_lists(values: dict[str, Any]) -> dict[str, Any]:
    return {key: list(each) if isinstance(each, tuple) else each for key, each in values.items()}


def _as_name(text: str) -> str:
    """Return text as the file can store it: short enough, and printable."""
    return printable(text[:LONGEST_NAME])
