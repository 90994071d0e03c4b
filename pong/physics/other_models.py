"""These names were released under this path, so programs may still import them from here."""

from pong.physics.deflection import MODELS, model_of
from pong.physics.simple_models import band_of

__all__ = ["MODELS", "band_of", "model_of"]
