"""The JSON Schema of each kind of file, for editors and for the reference page.

Pydantic writes each schema from the fields. This module then makes it describe the TOML file as a
person writes it, in draft 7, which is the version that most editors know.
"""

from typing import Any

from pydantic import BaseModel

from pong.content.cast import PaddleFile
from pong.content.challenges import Challenge, Drill, Room
from pong.content.reading import KINDS
from pong.settings.keys import CHARACTER_OR_CODE, NAMED_KEYS
from pong.settings.schema import CONTENT_KEYS, SCHEMA, Settings
from pong.settings.value_types import LONGEST_PATH
from pong.storage.packs import shipped

Schema = dict[str, Any]

SETTINGS = "settings"
SCHEMA_KINDS = (SETTINGS, *KINDS)

_DRAFT_7 = "http://json-schema.org/draft-07/schema#"
_ABOUT_CHALLENGES = (
    "A machine feeds the balls. In a drill, each return has a target. "
    "With a par it is a room: break every brick and hit every ring."
)
_KEY_PATTERN = f"^({CHARACTER_OR_CODE.pattern}|{'|'.join(NAMED_KEYS)})$"
# Pydantic leaves a limit under its own name if the value is converted before it is checked.
_STANDARD_WORDS = {"ge": "minimum", "le": "maximum"}
_SCREEN_WORDS = ("title", "kind", "step", "of")  # these are for the settings screen
_UNITS_IN_WORDS = {"px": "px", "px/s": "px/s", "s": "seconds", "°": "degrees", "%": "percent"}


def json_schema(kind: str) -> Schema:
    """Return the schema of the settings file, or of one kind of content file."""
    schema = _settings_schema() if kind == SETTINGS else _content_schema(kind)
    return {"$schema": _DRAFT_7, "title": f"Contact Pong: {kind}", **schema}


def _settings_schema() -> Schema:
    """Return the schema of settings.toml, with examples for keyboard keys and content names."""
    schema = _schema_of(Settings)
    schema["description"] = "The settings of the game. A key that is left out takes its default."
    for setting in SCHEMA.values():
        key_schema = schema["properties"][setting.section]["properties"][setting.name]
        if setting.kind == "key":  # one on the keyboard
            key_schema["pattern"] = _KEY_PATTERN
            key_schema["examples"] = list(NAMED_KEYS)
        elif setting.key in CONTENT_KEYS:  # it names a paddle or an arena
            key_schema["maxLength"] = LONGEST_PATH
            key_schema["examples"] = list(shipped(CONTENT_KEYS[setting.key]))
    return schema


def _content_schema(kind: str) -> Schema:
    """Return the schema of one kind of content file. A challenge may be a drill or a room."""
    if kind == Challenge.KIND:
        schema = _schema_of(Drill)
        schema["properties"] |= _schema_of(Room)["properties"]
        schema["description"] = _ABOUT_CHALLENGES
    else:
        schema = _schema_of(KINDS[kind])
    keys = schema["properties"]
    del keys["name"]  # it comes from the file's name
    if kind == PaddleFile.KIND:
        del keys["deflection"]["properties"]["base_speed"]  # both sides share it
    kind_key = {"description": "What this file is.", "type": "string", "enum": [kind]}
    schema["properties"] = {"kind": kind_key, **keys}
    schema["required"] = ["kind", *schema.get("required", [])]
    return schema


def _schema_of(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema()
    tables = schema.pop("$defs", {})
    return _for_toml(schema, tables)


def _for_toml(original: Schema, tables: dict[str, Schema]) -> Schema:
    """Rewrite pydantic's schema of one value, and of all within it. `tables` are by class name."""
    schema = _written_out(original, tables)
    for word in _SCREEN_WORDS:
        schema.pop(word, None)
    for ours, standard in _STANDARD_WORDS.items():
        if ours in schema:
            schema[standard] = schema.pop(ours)
    unit = schema.pop("unit", "").strip()
    if unit in _UNITS_IN_WORDS:
        schema["description"] += f" In {_UNITS_IN_WORDS[unit]}."
    if schema["type"] == "number":
        # That covers whole numbers already, but Tombi shows no help for one unless both are named.
        schema["type"] = ["number", "integer"]

    if "prefixItems" in schema:  # a point, whose x and y have the same limits
        schema["items"] = schema.pop("prefixItems")[0]
    if "items" in schema:
        schema["items"] = _for_toml(schema["items"], tables)
    if "properties" in schema:
        keys = schema["properties"]
        schema["properties"] = {name: _for_toml(keys[name], tables) for name in keys}
        schema.pop("default", None)  # each of its keys has its own
    return schema


def _written_out(original: Schema, tables: dict[str, Schema]) -> Schema:
    """Return a copy that refers to no other schema, and has no null, which TOML can't write."""
    schema = dict(original)
    if "anyOf" in schema:  # an optional value, whose default is null
        value, _null = schema.pop("anyOf")
        del schema["default"]
        schema = value | schema
    if "$ref" in schema:  # such as "#/$defs/Shape", which `tables` has under "Shape"
        class_name = schema.pop("$ref").rpartition("/")[2]
        schema = tables[class_name] | schema
    return schema
