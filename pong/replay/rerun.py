"""A rerun plays a replay's moves again by today's rules, to check it or to play on from it.

A "track" is a replay's list of rows of one kind. A "rule" is a user's function that replaces the
"deflection", which is the settings that turn a paddle's hit into a shot.
"""

from itertools import zip_longest
from typing import Any, NamedTuple

from pong.content.setup import settings_from
from pong.match.checksum import FIRST_KEYS
from pong.match.match import Match
from pong.match.rules import RULES_VERSION
from pong.physics.rule import Rule
from pong.players.player import Still
from pong.replay.file import ReplayError
from pong.replay.format import Header
from pong.replay.recorder import Recorder, motion_checksum_char
from pong.replay.replay import UNKNOWN_DEFLECTION, Replay
from pong.session.session import Session
from pong.settings.schema import Settings

RULES_CHANGED = "the rules have changed since it was recorded"
# These fields of `Tracks` hold for the whole match.
_FIXED_FIELDS = ("scoring", "serve_radius", "stride", "right_stride", "zones", "pieces")


class Difference(NamedTuple):
    """A replay and its rerun differ at this tick."""

    tick: int
    what: str  # "motion", "end", or the name of a track or of a fixed field


class Rerun:
    """A rerun is a new match that is fed the moves of a replay, and is recorded in its turn.

    Raises ReplayError if the match can't even be set up as it was.
    """

    def __init__(self, replay: Replay, rule: Rule | None = None) -> None:
        header = replay.header
        if header.rule and rule is None:
            raise ReplayError(
                f"it was played with a rule of its own; give it with --rule FILE.py:{header.rule}"
            )
        if replay.setup is None:  # today's game can't read its paddles or its arena
            raise ReplayError(RULES_CHANGED)
        if not header.rule:
            rule = None  # it was played without one
        self.match = Match(_settings_of(header), header.seed, rule=rule, setup=replay.setup)
        # No setting turns this off. Only a replay that is older than the rule is played without it.
        self.match.frees_wedged_balls = header.frees_wedged_balls
        self.recorder = Recorder(self.match, header.names)
        # The players are never asked, as the moves come from the replay.
        self._session = Session(self.match, Still(), Still(), watchers=[self.recorder])
        self.replay = replay
        self._motion_differs = False  # from the replay's, at the latest tick
        # The changes that were made in mid-match, by tick.
        self._new_deflections = {
            tick: replay.deflections[index] for tick, index in replay.tracks.retunes
        }
        if any(each is UNKNOWN_DEFLECTION for each in self._new_deflections.values()):
            raise ReplayError(RULES_CHANGED)

    def play_to(self, tick: int) -> bool:
        """Play on to a tick. Return False if the match has gone another way, and stopped short."""
        while self.match.tick < tick and not self._motion_differs:
            if self.match.winner:
                return False
            self._play_one_tick()
        return not self._motion_differs

    def first_difference(self) -> Difference | None:
        """Return the earliest difference so far between the replay and this match, or None."""
        now = self.match.tick
        stored = self.replay.tracks
        ours = self.recorder.replay().tracks
        found = []
        if self._motion_differs:
            found.append(Difference(now, "motion"))
        if self.match.winner and now < self.replay.ticks:
            found.append(Difference(now, "end"))
        for name in _FIXED_FIELDS:  # these hold for the whole match, so they differ from tick 0
            if getattr(ours, name) != getattr(stored, name):
                found.append(Difference(0, name))
        stored_tracks = stored.by_name()
        for name, our_rows in ours.by_name().items():
            stored_rows = [row for row in stored_tracks[name] if row.tick <= now]
            tick = _first_unlike_tick(our_rows, stored_rows)
            if tick is not None:
                found.append(Difference(tick, name))
        return min(found, key=lambda difference: difference.tick, default=None)

    def _play_one_tick(self) -> None:
        """Play the replay's next moves, and note whether the motion still matches its checksum."""
        played = self.match.tick
        new_deflection = self._new_deflections.get(played + 1)
        if new_deflection:  # the player changed those settings at this tick
            self._session.retune(new_deflection)
        left_moves, right_moves = self.replay.moves
        frame = self._session.advance(left_moves[played], right_moves[played])
        self._session.confirm(frame, self.match)  # passes the tick to the recorder
        stored_checksum = self.replay.tracks.digits[played]
        self._motion_differs = motion_checksum_char(self._session.view) != stored_checksum


def _first_unlike_tick(our_rows: list[Any], stored_rows: list[Any]) -> int | None:
    """Return the tick at which two tracks first differ, or None if they are the same."""
    for ours, stored in zip_longest(our_rows, stored_rows):
        if ours != stored:
            ticks: list[int] = [row.tick for row in (ours, stored) if row is not None]
            return min(ticks)
    return None


def _settings_of(header: Header) -> Settings:
    """Return the settings of a replay's match. Raises ReplayError if today's game can't use them.

    A setting that was added after version 1 may be missing. It then takes its default, at which it
    does nothing.
    """
    if any(key not in header.rules for key in FIRST_KEYS):
        raise ReplayError(RULES_CHANGED)
    try:
        return settings_from(header.rules)
    except ValueError:
        raise ReplayError(RULES_CHANGED) from None


def by_todays_rules(header: Header) -> bool:
    """Return whether a replay was recorded under the version of the rules that this game has."""
    return header.rules_version == RULES_VERSION
