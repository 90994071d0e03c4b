"""The text of docs/content.md, which lists every key of every kind of content file."""

import json

from pong.content.base import COLOUR_PATTERN
from pong.content.json_schema import json_schema
from pong.content.reading import KINDS

INTRODUCTION = """\
# Every key of a content file

Made from the schemas by `python -m scripts.make_reference`: change `scripts/content_reference.py`
or the fields in `pong/content/`, not this page. [Making your own](making.md) has examples.

A key that is left out takes its default. The court is 1280 × 720 px, with x from the left and y
from the top. A shot's scale is its speed as a multiple of a serve's.

## In an editor

`pong schema KIND` prints a JSON Schema, where `KIND` is `settings`, `paddle`, `rival`, `arena`,
`challenge` or `tour`. Save it beside your files:

```sh
pong schema rival > rival.schema.json
```

Then name it in a comment on the first line of each file of that kind:

```toml
#:schema ./rival.schema.json

kind = "rival"
```

An editor with a TOML language server can then complete keys and values, explain the key under the
pointer, and mark a wrong one as you type. This has been tried with the server Tombi 1.11.

A schema wants small letters and unquoted numbers, though the game takes either. It judges each key
alone, so run `pong check` too: that finds keys that clash, and names of files that are missing.
"""

SHARED_KEYS = ("title", "about", "order")  # every kind has these
HEADINGS = "| Key | Default | Allowed | Meaning |\n|---|---|---|---|"


def content_page():
    lines = [INTRODUCTION, *shared_section()]
    for kind in KINDS:
        lines += section_for(kind)
    return "\n".join(lines) + "\n"


def shared_section():
    """Yield the lines of the section on the keys that every kind has."""
    schema = json_schema("paddle")
    yield f"## In every file\n\n{HEADINGS}"
    yield f"| `kind` | required | {allowed({'enum': list(KINDS)})} | What this file is. |"
    for key in SHARED_KEYS:
        yield row(key, schema)


def section_for(kind):
    """Yield the lines of the section on one kind of file."""
    schema = json_schema(kind)
    for key in ("kind", *SHARED_KEYS):
        del schema["properties"][key]
    yield f'\n## `kind = "{kind}"`\n\n{schema["description"]}'
    yield from keys_of(schema, path="")


def keys_of(table, path):
    """Yield a row for each plain key of a table, and then a section for each table within it."""
    keys = table["properties"]
    plain_keys = [key for key in keys if not holds_tables(keys[key])]
    if plain_keys:
        yield f"\n{HEADINGS}"
    for key in plain_keys:
        yield row(key, table)
    for key, schema in keys.items():
        if holds_tables(schema):
            yield from inner_section(schema, f"{path}{key}")


def inner_section(schema, name):
    """Yield the lines of the section on a table, or on a list of tables."""
    if schema["type"] == "array":
        yield f"\n### `[[{name}]]`\n\n{schema['description']} A file has {how_many(schema)}."
        yield from keys_of(schema["items"], f"{name}.")
    else:
        yield f"\n### `[{name}]`\n\n{schema['description']}"
        yield from keys_of(schema, f"{name}.")


def holds_tables(schema):
    return "properties" in schema.get("items", schema)


def row(key, table):
    schema = table["properties"][key]
    if "default" in schema:
        default = f"`{json.dumps(schema['default'])}`"
    elif key in table.get("required", ()):
        default = "required"
    else:
        default = "none"
    return f"| `{key}` | {default} | {allowed(schema)} | {schema['description']} |"


def allowed(schema):
    """Say in words which values a key takes."""
    if "enum" in schema:
        return "one of " + ", ".join(f'"{word}"' for word in schema["enum"])
    if schema.get("pattern") == COLOUR_PATTERN:
        return 'a colour, as "#rrggbb"'
    match schema["type"]:
        case "boolean":
            return "true or false"
        case "integer":
            return f"a whole number from {schema['minimum']:g} to {schema['maximum']:g}"
        case ["number", "integer"]:
            return f"a number from {schema['minimum']:g} to {schema['maximum']:g}"
        case "string":
            return f"text of up to {schema['maxLength']} characters"
        case "array":
            return f"a list of {how_many(schema)}, each {allowed(schema['items'])}"
    raise ValueError(f"there are no words for the type {schema['type']}")


def how_many(schema):
    """Say how many items a list may have."""
    fewest = schema.get("minItems", 0)
    most = schema["maxItems"]
    if fewest == most:
        return str(most)
    return f"{fewest} to {most}" if fewest else f"up to {most}"
