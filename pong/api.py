"""The public API. Import these names from `pong`. None of them needs a display."""

from pong.content.paddles import load_paddle
from pong.court import Side
from pong.match import events
from pong.match.match import Match
from pong.match.view import View
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.deflection import contact_offset, deflect, remap
from pong.physics.elastic import collide
from pong.physics.impacts import Contact
from pong.physics.shot import Hit, Shot
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.physics.world import World
from pong.players.computer import Computer
from pong.settings.reading import load_settings
from pong.settings.schema import Settings

__all__ = [
    "Ball",
    "Capsule",
    "Computer",
    "Contact",
    "DeflectionSettings",
    "Hit",
    "Match",
    "Settings",
    "Shot",
    "Side",
    "Vec2",
    "View",
    "World",
    "collide",
    "contact_offset",
    "deflect",
    "events",
    "load_paddle",
    "load_settings",
    "remap",
]
