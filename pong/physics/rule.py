"""A user's own function in place of the model."""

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
    keys = tuple(name for name in DeflectionSettings.model_fields if name != "model")
    return Model(partial(_shot, rule), keys)


def ask(rule: Rule, hit: Hit) -> tuple[float, float]:
    """The rule's angle and scale, checked but not yet clamped."""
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
        pass
    wanted = "a rule must return two finite numbers, the angle and the scale"
    raise _fault(rule, f"{wanted}, not {reprlib.repr(answer)}")


def _fault(rule: Rule, what: str, error: BaseException | None = None) -> RuleError:
    code = code_of(rule)
    return RuleError(blame(code.co_filename if code else repr(rule), what, error, rule))


def _shot(rule: Rule, hit: Hit) -> Shot:
    angle, scale = ask(rule, hit)
    return launch(hit, clamp(angle, -STEEPEST, STEEPEST), max(1.0, scale))
