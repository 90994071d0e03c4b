"""Checking content against its schema, and saying what is wrong in plain words.

Each of pydantic's errors has a "type", and a "loc" that lists the keys and indexes on the way to
the bad value. The type "conflict" is our own, for values that can't go together.
"""

import re
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from pong.settings.descriptions import describe_field
from pong.settings.faults import MOST_SHOWN, SettingsError, brief, fault_in, quoted, suggestion

_Model = TypeVar("_Model", bound=BaseModel)
_POINT_KEYS = (".start", ".end", ".at")


class _Place(NamedTuple):
    """Where in a file an error is."""

    key: str  # as a person would write it, such as bumper[3].radius
    table: type[BaseModel]  # that holds the key
    field: FieldInfo | None  # or None, if the table has no such key

    @property
    def holds_tables(self) -> bool:
        """Whether the key's value should be a table, or a list of tables."""
        return self.field is not None and _table_in(self.field.annotation) is not None


def validated(model: type[_Model], data: object, source: object) -> _Model:
    """Build a model from a file's tables. Raises a SettingsError that names each fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        errors = error.errors()
    # Pydantic also calls a list too short when it has dropped the items that were at fault.
    causes = [each for each in errors if each["type"] != "too_short"] or errors
    faults = [_in_words(model, each) for each in causes[: 4 * MOST_SHOWN]]  # some repeat
    raise SettingsError(source, list(dict.fromkeys(faults)))  # each of them once


def conflict_in(error: ValueError) -> str:
    """Return why values that are each in range can't go together, or "" for any other error.

    These words are the game's own, so they are safe to show whoever sent the values.
    """
    if isinstance(error, ValidationError):
        for each in error.errors():
            if each["type"] == "conflict":
                return each["msg"]
    return ""


def _in_words(model: type[BaseModel], error: ErrorDetails) -> str:
    """Say what one of pydantic's errors means, to the person who wrote the file."""
    place = _place_of(model, error["loc"])
    key = brief(place.key)
    kind = error["type"]
    if kind == "conflict":
        is_named = not key or key in error["msg"]
        return error["msg"] if is_named else f"{key}: {error['msg']}"
    if kind == "extra_forbidden":
        unknown_name = str(error["loc"][-1])
        return f"unknown key {key}{_keys_to_try(unknown_name, place.table)}"
    if place.field and place.field.json_schema_extra:  # it knows its own range, as a setting does
        return fault_in(describe_field(key, place.field), error)
    is_item_of_list = bool(error["loc"]) and isinstance(error["loc"][-1], int)
    if kind == "missing" and not is_item_of_list:
        return f"{key} is missing"
    if place.holds_tables:
        return _fault_in_tables(key, error)
    return f"{key} is {quoted(error['input'])}, and must {_what_is_wanted(key, error)}"


def _place_of(model: type[BaseModel], steps: tuple[int | str, ...]) -> _Place:
    """Follow pydantic's steps from the top of the file down to the key that is at fault."""
    place = _Place(key="", table=model, field=None)
    for step in steps:
        inner_table = _table_in(place.field.annotation) if place.field else model
        if inner_table is None:
            break  # the other steps are within one value
        if isinstance(step, int):  # an item of a list, which people count from 1
            place = place._replace(key=f"{place.key}[{step + 1}]")
        else:
            key = f"{place.key}.{step}" if place.key else step
            place = _Place(key, inner_table, inner_table.model_fields.get(step))
    return place


def _keys_to_try(unknown: str, table: type[BaseModel]) -> str:
    """Suggest the key that was meant, or else list them all."""
    known = [key for key in table.model_fields if key != "name"]
    return suggestion(unknown, known) or f"; there are {', '.join(known)}"


def _fault_in_tables(key: str, error: ErrorDetails) -> str:
    """Say what is wrong where a table or a list of tables belongs: too many, or no table."""
    if error["type"] == "too_long":
        return f"there are over {error['ctx']['max_length']} of [[{key}]], which is the limit"
    wants_a_list = error["type"] == "tuple_type"
    heading = f"[[{key}]]" if wants_a_list else f"[{key}]"
    return f"{key} must be a table: write {heading} on a line of its own, above its keys"


def _what_is_wanted(key: str, error: ErrorDetails) -> str:
    """Return the end of the sentence "KEY is VALUE, and must ...", such as "be a number"."""
    has_wrong_shape = error["type"] in ("missing", "too_long", "tuple_type")
    if has_wrong_shape and key.endswith(_POINT_KEYS):
        return "be two numbers, as in [400, 150]"
    # Pydantic says "Input should be ...". Our own checks say "Value error, ...".
    wanted = re.sub(r"^(\w+ should |Value error, must )", "", error["msg"])
    return wanted.replace("Value error,", "be")


def _table_in(annotation: Any) -> type[BaseModel] | None:
    """Find the model in a field's type, such as `Shape` in `tuple[Shape, ...]`."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    for part in get_args(annotation):
        if table := _table_in(part):
            return table
    return None
