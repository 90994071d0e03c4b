"""A user's own function in place of the model."""

import inspect
import math
import reprlib
import traceback
from collections.abc import Callable
from functools import partial

from pong.physics.shot import STEEPEST, Aim, Hit, Model, Working, launch
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import clamp

Rule = Callable[[Hit], tuple[float, float]]  # gives the angle in degrees, and the scale


class RuleError(ValueError):
    """A rule raised, or returned nonsense. The message starts with its file and line."""


def as_model(rule: Rule) -> Model:
    keys = tuple(name for name in DeflectionSettings.model_fields if name != "model")
    return Model(partial(_aim, rule), partial(_explain, rule), keys)


def ask(rule: Rule, hit: Hit) -> tuple[float, float]:
    """The rule's angle and scale, checked but not yet clamped."""
    try:
        answer = rule(hit)
    except RuleError:
        raise
    except (Exception, SystemExit) as error:
        raise RuleError(f"{place_of(rule, error)}: {type(error).__name__}: {error}") from error
    try:
        angle, scale = answer
        if math.isfinite(angle) and math.isfinite(scale * hit.settings.base_speed):
            return float(angle), float(scale)
    except (TypeError, ValueError, OverflowError):
        pass
    raise RuleError(
        f"{place_of(rule)}: a rule must return two finite numbers, the angle and the scale, "
        f"not {reprlib.repr(answer)}"
    )


def place_of(function: Callable[..., object], error: BaseException | None = None) -> str:
    """The line of a function's file at which `error` arose, or else the one where it starts."""
    function = inspect.unwrap(getattr(function, "func", function))  # through a partial too
    code = getattr(
        function if inspect.isroutine(function) else type(function).__call__, "__code__", None
    )
    if code is None:
        return repr(function)
    frames = traceback.extract_tb(error.__traceback__) if error else []
    lines = [frame.lineno for frame in frames if frame.filename == code.co_filename]
    return f"{code.co_filename}, line {lines[-1] if lines else code.co_firstlineno}"


def _aim(rule: Rule, hit: Hit) -> Aim:
    angle, scale = ask(rule, hit)
    return launch(clamp(angle, -STEEPEST, STEEPEST), max(1.0, scale), hit.settings)


def _explain(rule: Rule, hit: Hit) -> Working:
    source = f"from {getattr(rule, '__name__', 'your rule')}()"
    return Working(source, source, *ask(rule, hit))
