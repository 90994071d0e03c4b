"""The terms of a tour's match. The game plays by them, and the benchmark measures them."""

from typing import NamedTuple

from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival
from pong.content.setup import Setup
from pong.content.tours import Tour
from pong.players.levels import Level
from pong.settings.schema import Settings


class Terms(NamedTuple):
    """All that a tour decides about one match. The player is on the left, and picks a paddle."""

    settings: Settings
    arena: Arena
    rival: Rival
    level: Level  # at which the rival plays

    def setup(self, paddle: PaddleFile) -> Setup:
        """Return the match's set-up, for a player who brings this paddle."""
        return Setup.model_construct(left=paddle, right=self.rival.own_paddle, arena=self.arena)


def terms_of(tour: Tour, lap: int, number: int) -> Terms:
    """Return the terms of the match at a stop. `lap` and `number` count from 0."""
    stage = tour.stages[number]
    stop = stage.stop
    settings = Settings().replace({"points_to_win": stop.points, "power_ups.enabled": stop.pickups})
    mercy = stop.mercy
    if lap > 0:
        mercy = stop.second_mercy or stop.mercy * tour.second_lap
    return Terms(settings, stage.arena_on(lap), stage.rival, Level.of(stage.rival, mercy))
