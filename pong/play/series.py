"""Two players over several games: who they are, and the tally."""

from pong.court import INDEX, SIDES, Side
from pong.players.roster import HUMAN, REMOTE, label_of_player
from pong.settings.values import Values

YOU = "you"


class Series:
    """Games between the same two players: a best of several, or single games with a running tally.

    Each pair in it has the left side first. Nobody changes ends, so keys and colours stay put.
    """

    def __init__(
        self,
        players: tuple[str, str],
        names: tuple[str, str] | None = None,
        best_of: int = 1,
        changes: Values | None = None,
    ) -> None:
        self.players = players  # each is "human", a level, a rival or a bot
        self.best_of = best_of
        self.changes = dict(changes or {})  # laid over the settings
        self.wins = (0, 0)  # games
        self.is_named = names is not None  # whether the players have given their names
        self.names = names or (self._plain_name("left"), self._plain_name("right"))

    @property
    def people(self) -> list[Side]:
        """The sides that are played at this machine, by hand."""
        return [side for side in SIDES if self.players[INDEX[side]] == HUMAN]

    @property
    def between_friends(self) -> bool:
        """Whether both players are people, here or at another machine."""
        return set(self.players) <= {HUMAN, REMOTE}

    @property
    def shares_keyboard(self) -> bool:
        """Whether two friends, with names, play at this machine."""
        return self.is_named and len(self.people) == 2

    @property
    def champion(self) -> Side | None:
        """Who has won a best of several. Single games just add to a running tally."""
        if self.best_of == 1:
            return None
        for side in SIDES:
            if self.wins[INDEX[side]] > self.best_of // 2:
                return side
        return None

    @property
    def undecided(self) -> bool:
        """Whether a best of several needs more games."""
        return self.best_of > 1 and not self.champion

    @property
    def tally(self) -> str:
        """The games won so far, in words. It is empty before a first single game."""
        games = f"Games {self.wins[0]} – {self.wins[1]}"
        if self.best_of > 1:
            return f"{games}, best of {self.best_of}"
        return games if any(self.wins) else ""

    def needs_more_games(self, side: Side) -> bool:
        """Whether winning the game in hand would still leave this side short of the match."""
        return self.wins[INDEX[side]] < self.best_of // 2

    def add_win(self, side: Side) -> None:
        left, right = self.wins
        self.wins = (left + 1, right) if side == "left" else (left, right + 1)

    def next_game(self) -> None:
        """Get ready for another game. A series that has been won starts afresh."""
        if self.champion:
            self.wins = (0, 0)

    def call(self, side: Side, name: str) -> None:
        """Give one side another name on screen. The records go by `players`, and not by this."""
        left, right = self.names
        self.names = (name, right) if side == "left" else (left, name)

    def _plain_name(self, side: Side) -> str:
        """Name a player who has given no name: by what it is, as "you", or by side."""
        if side not in self.people:
            return label_of_player(self.players[INDEX[side]])
        return YOU if len(self.people) == 1 else side
