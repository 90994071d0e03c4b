"""Tunable values that carry their own range, title and description."""

from numbers import Integral, Real
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import PydanticCustomError

Kind = Literal["number", "whole", "switch", "choice", "choices", "key", "curve", "file"]


class Section(BaseModel):
    """A section is one table of a file. It can't be changed, and it refuses unknown keys."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_default=True,
        defer_build=True,  # for a quick start
    )


def _plain_number(value: object) -> object:
    """Turn any kind of number, such as numpy's, into an int or a float. Leave the rest alone."""
    if isinstance(value, bool):  # pydantic would take true as 1
        raise ValueError("must be a number, not true or false")
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    return value


def _fold_case(value: object) -> object:
    if isinstance(value, str):
        return value.strip().lower()
    return value


ANY_CASE = BeforeValidator(_fold_case)  # lets a word be written with capitals
Number = Annotated[float, BeforeValidator(_plain_number)]
Count = Annotated[int, BeforeValidator(_plain_number)]


def number(
    default: float,
    title: str,
    about: str,
    span: tuple[float, float],
    step: float = 1,
    unit: str = "",
) -> Any:
    """Declare a numeric field.

    `span` is its least and its greatest value. `step` is one key press on the settings screen.
    """
    low, high = span
    extra: dict[str, Any] = {"kind": "number", "step": step, "unit": unit}
    return Field(default, title=title, description=about, ge=low, le=high, json_schema_extra=extra)


def option(kind: Kind, default: object, title: str, about: str) -> Any:
    """Declare a field that has no range. `kind` tells the settings screen how to edit it."""
    return Field(default, title=title, description=about, json_schema_extra={"kind": kind})


def conflict(message: str, *keys: str) -> PydanticCustomError:
    """Build the error for values that are each in range but can't go together."""
    return PydanticCustomError("conflict", "{message}", {"message": message, "keys": keys})
