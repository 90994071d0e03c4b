"""Follows the user's files that are in play, such as a bot or an arena, as they are saved."""

from collections.abc import Callable, Iterable
from pathlib import Path

from pong.physics.deflection import deflect
from pong.physics.rule import Rule, RuleError, ask
from pong.physics.shot import Hit
from pong.players.user_code import CodeError, Program, Source
from pong.players.watchdog import RULE
from pong.ui.kit.notices import Notices

Followed = tuple[Path, Callable[[], object]]  # a file, and what reloads it or raises a ValueError
_Version = tuple[int, int] | None  # a file's time of change and its size; None if it is missing


class Reloader:
    """Reloads each followed file when it is saved, and tells the player how that went."""

    def __init__(self, notices: Notices) -> None:
        self.problem = ""  # it stays in view until a save mends it, or play goes on
        self._notices = notices
        self._in_use: dict[Path, _Version] = {}  # each file as it was last loaded
        self._last_seen: dict[Path, _Version] = {}  # each file as it was at the last poll

    def report(self, error: ValueError) -> None:
        """Show why a file can't be used, and keep that in view."""
        self.problem = f"{error}\nFix it and save the file."
        self._notices.show(self.problem, problem=True)

    def begin(self, followed: Iterable[Followed]) -> None:
        """Start to follow any of these files that is new, taking it to be loaded as it is now."""
        for path, _ in followed:
            self._in_use.setdefault(path, _version(path))

    def poll(self, followed: Iterable[Followed]) -> None:
        """Reload the files that have been saved. It stops at the first that fails."""
        followed = list(followed)
        saved = self._find_saved([path for path, _ in followed])
        if self.problem and not self._notices.text:
            self._notices.show(self.problem, problem=True)
        for path, reload in followed:
            if path in saved:
                try:
                    reload()
                except ValueError as error:
                    self.report(error)
                    return
                self.problem = ""
                self._notices.show(f"Reloaded {path.name}")

    def _find_saved(self, paths: list[Path]) -> set[Path]:
        """Return the files that have changed, and from now on take their new versions as loaded.

        A change counts once two polls have seen it, so a half-written file is never read.
        """
        seen = {path: _version(path) for path in paths}
        self._in_use = {path: self._in_use.get(path, seen[path]) for path in seen}
        saved = set()
        for path, version in seen.items():
            changed = version != self._in_use[path]
            settled = version == self._last_seen.get(path)
            if changed and settled:
                saved.add(path)
                self._in_use[path] = version
        self._last_seen = seen
        return saved


def _version(path: Path) -> _Version:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class LiveRule:
    """A user's rule that never raises: once it fails, the model stands in until it is reloaded."""

    def __init__(self, source: Source, seed: int | None = None) -> None:
        self.source = source
        self.__name__ = source.name  # a rule is a function, so it has a name
        self.files = [source.path]  # saving any of these reloads the rule
        self.problem = ""  # why the rule failed, with its file and line
        self.news = ""  # the same, but cleared once the player has been told
        self._seed = seed
        self._loads = 0  # how often it has been loaded
        self.reload()

    def __call__(self, hit: Hit) -> tuple[float, float]:
        """Return the angle and the scale of the shot for this hit."""
        if not self.problem:
            try:
                return ask(self._function, hit)
            except RuleError as error:
                self.problem = self.news = str(error)
        shot = deflect(hit.offset, hit.incoming, hit.settings, motion=hit.motion)
        return shot.angle_degrees, shot.scale

    def __hash__(self) -> int:
        # A match keeps this one object, so the hash is what tells caches that its answers changed.
        return hash((self._loads, self.problem))

    def reload(self) -> None:
        """Load the rule from its file again. Raises CodeError if that fails."""
        self.problem = self.news = ""
        self._loads += 1
        try:
            program = Program(self.source, RULE, self._seed)
            self._function: Rule = program.function()
            self.files = program.files
        except CodeError as error:
            self.problem = self.news = str(error)
            raise
