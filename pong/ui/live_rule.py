"""A user's rule in the window, where it follows its file and must never raise."""

from pong.physics.deflection import deflect
from pong.physics.rule import Rule, RuleError, ask
from pong.physics.shot import Hit
from pong.players.user_code import CodeError, Saves, Source


class LiveRule:
    """Once the rule has failed, the model stands in for it until its file is saved again."""

    def __init__(self, source: Source) -> None:
        self.source, self.__name__ = source, source.name
        self.problem = ""  # with its file and line
        self._saves = Saves(source.path)
        self._function: Rule = source.load()
        self._reported = ""

    def __call__(self, hit: Hit) -> tuple[float, float]:
        if not self.problem:
            try:
                return ask(self._function, hit)
            except RuleError as error:
                self.problem = str(error)
        return deflect(hit.offset, hit.incoming, hit.settings, motion=hit.motion)[1:3]

    def __hash__(self) -> int:
        # A match keeps this one object, so the hash is what tells caches that its answers changed.
        return hash((self._saves.version, self.problem))

    def poll(self) -> str:
        """Follow the file, and return any news for the player."""
        if self._saves.poll():
            self.problem = self._reported = ""
            try:
                self._function = self.source.load()
            except CodeError as error:
                self.problem = str(error)
            else:
                return f"Reloaded {self.source.name}() from {self.source.path}"
        if self.problem in ("", self._reported):
            return ""
        self._reported = self.problem
        return f"{self.problem}\nThe model stands in for your rule until the file is saved again."
