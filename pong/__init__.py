"""Pong in which the point where the ball meets the paddle decides the shot.

These names are the public API. None of them needs a display.
"""

from pong.match.match import Match
from pong.physics.ball import Ball
from pong.physics.deflection import contact_offset, deflect, remap
from pong.physics.elastic import collide
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.physics.world import World
from pong.players.computer import Computer
from pong.settings.reading import load_settings
from pong.settings.schema import Settings

__all__ = [
    "Ball",
    "Computer",
    "DeflectionSettings",
    "Match",
    "Settings",
    "Vec2",
    "World",
    "collide",
    "contact_offset",
    "deflect",
    "load_settings",
    "remap",
]
