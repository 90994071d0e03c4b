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
_Version = tuple[int, int] | None


class Reloader:
    def __init__(self, notices: Notices) -> None:
        self.problem = ""  # it stays in view until a save mends it, or play goes on
        self._notices = notices
        self._in_use: dict[Path, _Version] = {}
        self._last_seen: dict[Path, _Version] = {}

    def report(self, error: ValueError) -> None:
        self.problem = f"{error}\nFix it and save the file."
        self._notices.show(self.problem, problem=True)

    def begin(self, followed: Iterable[Followed]) -> None:
        """Files that are new to it are in use as they are now."""
        self._in_use = {path: _version(path) for path, _ in followed} | self._in_use

    def poll(self, followed: Iterable[Followed]) -> None:
        """A change counts once it has been seen twice, so a half-written file is never read."""
        followed, before = list(followed), self._last_seen
        self._last_seen = seen = {path: _version(path) for path, _ in followed}
        in_use = {path: self._in_use.get(path, seen[path]) for path in seen}
        saved = {path for path in seen if in_use[path] != seen[path] == before.get(path)}
        self._in_use = in_use | {path: seen[path] for path in saved}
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


def _version(path: Path) -> _Version:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class LiveRule:
    """A user's rule that never raises: once it fails, the model stands in until it is reloaded."""

    def __init__(self, source: Source, seed: int | None = None) -> None:
        self.source, self.__name__, self._seed = source, source.name, seed
        self.files, self._loads, self.problem = [source.path], 0, ""
        self.reload()

    def __call__(self, hit: Hit) -> tuple[float, float]:
        if not self.problem:
            try:
                return ask(self._function, hit)
            except RuleError as error:
                self.problem = self.news = str(error)
        return deflect(hit.offset, hit.incoming, hit.settings, motion=hit.motion)[1:3]

    def __hash__(self) -> int:
        # A match keeps this one object, so the hash is what tells caches that its answers changed.
        return hash((self._loads, self.problem))

    def reload(self) -> None:
        self.problem = self.news = ""  # with its file and line; the news is cleared once told
        self._loads += 1
        try:
            program = Program(self.source, RULE, self._seed)
            self._function: Rule = program.function()
            self.files = program.files
        except CodeError as error:
            self.problem = self.news = str(error)
            raise
