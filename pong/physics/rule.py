"""A rule is a user's own function, which makes the shot in place of a model.

A model is one of the game's ways to turn a hit on a paddle into a shot. A rule is given the hit,
and returns the shot's angle in degrees and its scale: its speed as a multiple of the base speed.
"""

import math
import reprlib
from collections.abc import Callable
from functools import partial

from pong.blame import UserCodeError, blame, code_of, describe
from pong.physics.shot import STEEPEST, Hit, Model, Shot, launch
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import clamp

Rule = Callable[[Hit], tuple[float, float]]  # gives the angle in degrees, and the scale


class RuleError(UserCodeError):
    """A rule raised, or returned nonsense. The message starts with its file and line."""


def as_model(rule: Rule) -> Model:
    """Wrap a rule as a model. A rule may read any setting, so its model lists them all."""
    keys = tuple(name for name in DeflectionSettings.model_fields if name != "model")
    return Model(shoot=partial(_shot, rule), keys=keys)


def ask(rule: Rule, hit: Hit) -> tuple[float, float]:
    """Call a rule, and return its angle and scale, not yet clamped.

    Raises RuleError if the rule raises, or returns anything but two finite numbers.
    """
    try:
        answer = rule(hit)
    except UserCodeError as error:  # which names its line already
        raise RuleError(error) from error
    except (Exception, SystemExit) as error:
        raise _fault(rule, describe(error), error) from error
    try:
        angle, scale = answer
        if math.isfinite(angle) and math.isfinite(scale * hit.settings.base_speed):
            return float(angle), float(scale)
    except (TypeError, ValueError, OverflowError):
        pass  # the answer is not a pair of numbers
    wanted = "a rule must return two finite numbers, the angle and the scale"
    raise _fault(rule, f"{wanted}, not {reprlib.repr(answer)}")


def _fault(rule: Rule, what: str, error: BaseException | None = None) -> RuleError:
    """Build the error that says what went wrong, and at which line of the rule's file."""
    code = code_of(rule)
    file_name = code.co_filename if code else repr(rule)
    return RuleError(blame(file_name, what, error, rule))


def _shot(rule: Rule, hit: Hit) -> Shot:
    """Return the shot that a rule gives, held to what can cross the court at base speed or more."""
    angle, scale = ask(rule, hit)
    angle = clamp(angle, -STEEPEST, STEEPEST)
    scale = max(1.0, scale)
    return launch(hit, angle, scale)
