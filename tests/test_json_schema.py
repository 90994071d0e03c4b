import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from pong.cli.parser import run
from pong.content.json_schema import json_schema
from pong.content.reading import parse_content
from pong.settings.faults import SettingsError

ROOT = Path(__file__).parents[1]
KINDS = ("settings", "paddle", "rival", "arena", "challenge", "tour")
# TOML has no null, so for these the description says what leaving them out means.
NO_DEFAULT = {"bumper.end", "feed.start", "feed.follows", "feed.target.walls"}


def every_key(table, path=""):
    """Yield each key's dotted name, its schema, and whether it is required."""
    for key, schema in table["properties"].items():
        yield path + key, schema, key in table.get("required", ())
        inner = schema.get("items", schema)
        if "properties" in inner:
            yield from every_key(inner, f"{path}{key}.")


def has_range(schema):
    match schema["type"]:
        case "integer" | ["number", "integer"]:
            return schema["minimum"] < schema["maximum"]
        case "string":
            return bool({"enum", "pattern", "maxLength"} & schema.keys())
        case "array":
            is_bounded = "maxItems" in schema or "enum" in schema["items"]
            return is_bounded and has_range(schema["items"])
        case "object":
            return schema["additionalProperties"] is False
    return schema["type"] == "boolean"


def errors_in(text, kind):
    validator = Draft7Validator(json_schema(kind))
    return [error.message for error in validator.iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_has_a_description_a_default_and_a_range(kind, capsys):
    assert run(["schema", kind]) == 0
    whole = json.loads(capsys.readouterr().out)
    Draft7Validator.check_schema(whole)
    for key, schema, is_required in every_key(whole):
        assert schema["description"].endswith("."), key
        assert has_range(schema), key
        if key in NO_DEFAULT:
            assert "Leave it out" in schema["description"], key
        elif not is_required and schema["type"] != "object":
            Draft7Validator(schema).validate(schema["default"])


def test_every_shipped_file_fits_its_schema():
    validators = {kind: Draft7Validator(json_schema(kind)) for kind in KINDS}
    files = [ROOT / "settings.toml", *ROOT.glob("assets/**/*.toml")]
    kinds_seen = set()
    for file in [*files, *ROOT.glob("examples/**/*.toml")]:
        tables = tomllib.loads(file.read_text(encoding="utf-8"))
        kind = tables.get("kind", "settings")
        assert [error.message for error in validators[kind].iter_errors(tables)] == [], file
        kinds_seen.add(kind)
    assert kinds_seen == set(KINDS)


def test_a_challenge_has_the_keys_of_both_a_drill_and_a_room():
    keys = {key for key, _, _ in every_key(json_schema("challenge"))}
    assert {"kind", "shows_spot", "par", "ring.at", "bumper.opened_by"} <= keys


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rival", 'title = "No kind"'),
        ("rival", 'kind = "rival"\nname = "moth"'),
        ("rival", 'kind = "rival"\nskill.reaction = 2'),
        ("rival", 'kind = "rival"\nface.colour = "red"'),
        ("paddle", 'kind = "paddle"\ndeflection.base_speed = 500'),
        ("paddle", 'kind = "paddle"\noutline = [0, 1.5]'),
        ("arena", 'kind = "arena"\nbumper = [{start = [1, 9999]}]'),
        ("challenge", 'kind = "challenge"\nfeed = [{target.walls = 5}]'),
        ("tour", 'kind = "tour"\nstop = [{points = 3}]'),
    ],
)
def test_the_schema_and_the_game_refuse_the_same_mistakes(kind, text):
    assert len(errors_in(text, kind)) == 1
    assert isinstance(parse_content(text, "mine", "mine.toml").result, SettingsError)


def test_the_settings_schema_knows_the_names_of_keys():
    assert errors_in('controls = {pause = "scan_47", mute = "f5", step = ";"}', "settings") == []
    assert len(errors_in('controls.pause = "banana"', "settings")) == 1
