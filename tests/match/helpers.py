from pong import Match
from pong.content.arenas import Arena
from pong.content.setup import Setup
from tests.helpers import tuned


def match_among(**tables):
    """Return a match in an arena that has these tables, such as `bumper` and `goal`."""
    arena = Arena.model_validate(tables)
    setup = Setup.of(tuned()).model_copy(update={"arena": arena})
    return Match(tuned(), seed=1, setup=setup)
