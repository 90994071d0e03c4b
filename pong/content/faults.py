"""Checking content against its schema, and saying what is wrong in plain words."""

import re
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from pong.settings.descriptions import describe_field
from pong.settings.faults import MOST_SHOWN, SettingsError, brief, fault_in, quoted, suggestion

_Model = TypeVar("_Model", bound=BaseModel)


def validated(model: type[_Model], data: object, source: object) -> _Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        errors = error.errors()
        # Pydantic also calls a list too short when it has dropped the items that were at fault.
        errors = [each for each in errors if each["type"] != "too_short"] or errors
        faults = [_fault(model, each) for each in errors[: 4 * MOST_SHOWN]]
        raise SettingsError(source, list(dict.fromkeys(faults))) from None


def _fault(model: type[BaseModel], error: ErrorDetails) -> str:
    """A table in a list is named by its number, as in bumper[3].radius."""
    key, table, owner, field = "", model, model, None
    for step in error["loc"]:
        if isinstance(step, int):
            key += f"[{step + 1}]" if table is not owner else ""
        elif field is None or table is not owner:
            key, owner, field = f"{key}.{step}".lstrip("."), table, table.model_fields.get(step)
            table = (field and _table_in(field.annotation)) or table
    key, kind, name = brief(key), error["type"], str(error["loc"][-1]) if error["loc"] else ""
    if kind == "conflict":
        return error["msg"] if not key or key in error["msg"] else f"{key}: {error['msg']}"
    if kind == "extra_forbidden":
        known = [each for each in owner.model_fields if each != "name"]
        return f"unknown key {key}{suggestion(name, known) or '; there are ' + ', '.join(known)}"
    if field and field.json_schema_extra:
        return fault_in(describe_field(key, field), error)
    if kind == "missing" and not name.isdigit():
        return f"{key} is missing"
    if kind == "too_long" and table is not owner:
        return f"there are over {error['ctx']['max_length']} of [[{key}]], which is the limit"
    if table is not owner:
        form = f"[[{key}]]" if kind == "tuple_type" else f"[{key}]"
        return f"{key} must be a table: write {form} on a line of its own, above its keys"
    fault = f"{key} is {quoted(error['input'])}, and must "
    if kind in ("missing", "too_long", "tuple_type") and key.endswith((".start", ".end", ".at")):
        return f"{fault}be two numbers, as in [400, 150]"
    return fault + re.sub(r"^(\w+ should |Value error, must )", "", error["msg"]).replace(
        "Value error,", "be"
    )


def _table_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)
