"""Plays a replay's moves again by today's rules: to check it, or to play on from any moment."""

from itertools import zip_longest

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


class Rerun:
    """Raises a ReplayError if the match can't even be set up as it was."""

    def __init__(self, replay: Replay, rule: Rule | None = None) -> None:
        header = replay.header
        if header.rule and rule is None:
            raise ReplayError(
                f"it was played with a rule of its own; give it with --rule FILE.py:{header.rule}"
            )
        if replay.setup is None:
            raise ReplayError(RULES_CHANGED)
        rule = rule if header.rule else None
        self.match = Match(_settings_of(header), header.seed, rule=rule, setup=replay.setup)
        self.recorder = Recorder(self.match, header.names)
        self._session = Session(self.match, Still(), Still(), watchers=[self.recorder])
        self.replay, self._strayed = replay, False
        self._retunes = {tick: replay.deflections[table] for tick, table in replay.tracks.retunes}
        if any(each is UNKNOWN_DEFLECTION for each in self._retunes.values()):
            raise ReplayError(RULES_CHANGED)

    def play_to(self, tick: int) -> bool:
        """Play on to a tick. False if the match has gone another way, and stopped short."""
        session, (left, right) = self._session, self.replay.moves
        while (played := self.match.tick) < tick and not self._strayed:
            if self.match.winner:
                return False
            if retune := self._retunes.get(played + 1):
                session.retune(retune)
            session.confirm(session.advance(left[played], right[played]), self.match)
            self._strayed = motion_checksum_char(session.view) != self.replay.tracks.digits[played]
        return not self._strayed

    def first_difference(self) -> tuple[int, str] | None:
        """The first tick so far at which the file and this match differ, and in what."""
        now, stored = self.match.tick, self.replay.tracks.by_name()
        found = [(now, "motion")] if self._strayed else []
        if self.match.winner and now < self.replay.ticks:
            found.append((now, "end"))
        ours = self.recorder.replay()
        for name in ("scoring", "serve_radius", "stride", "right_stride", "zones", "pieces"):
            if getattr(ours.tracks, name) != getattr(self.replay.tracks, name):
                found.append((0, name))
        for name, rows in ours.tracks.by_name().items():
            pairs = zip_longest(rows, (row for row in stored[name] if row[0] <= now))
            if unlike := next((pair for pair in pairs if pair[0] != pair[1]), None):
                found.append((min(row[0] for row in unlike if row), name))
        return min(found, key=lambda difference: difference[0], default=None)


def _settings_of(header: Header) -> Settings:
    # A setting that was added since takes its default, at which it does nothing.
    if not header.rules.keys() >= FIRST_KEYS:
        raise ReplayError(RULES_CHANGED)
    try:
        return settings_from(header.rules)
    except ValueError:
        raise ReplayError(RULES_CHANGED) from None


def by_todays_rules(header: Header) -> bool:
    return header.rules_version == RULES_VERSION
