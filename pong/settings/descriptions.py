"""Describes each field of the schema as a plain `Setting`, so that no reader needs pydantic."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from pong.fields import Kind
from pong.physics.tuning import FEWEST_POINTS, MOST_POINTS
from pong.storage.packs import shipped

_SHORTEST_FRAGMENT = 3  # letters; fewer are found inside too many names to be a hint


@dataclass(frozen=True)
class Setting:
    """One field of the schema, as the file, the screen and the reference page need it."""

    key: str  # section.name
    title: str
    description: str
    kind: Kind
    default: Any
    choices: tuple[str, ...] = ()
    # The rest are for numbers.
    low: float = 0
    high: float = 0
    step: float = 1  # of one key press on the settings screen
    unit: str = ""  # as it follows the number, with any space: " px" or "%"

    @property
    def section(self) -> str:
        return self.key.partition(".")[0]

    @property
    def name(self) -> str:
        return self.key.partition(".")[2]

    @property
    def allowed(self) -> str:
        """The values that it takes, in words that can follow "must be"."""
        span = f"from {self.low:g} to {self.high:g}"
        names = ", ".join(f'"{choice}"' for choice in self.choices)
        return {
            "number": f"a number {span}",
            "whole": f"a whole number {span}",
            "switch": "true or false",
            "choice": f"one of {names}",
            "choices": f"a list of any of {names}",
            "file": f"one of {names}, or the name or path of a .toml file of your own",
            "curve": f"a list of {FEWEST_POINTS} to {MOST_POINTS} numbers from 0 to 1",
            "key": 'a key, such as "w", "up" or "space"',
        }[self.kind]


def describe(schema: type[BaseModel]) -> Iterator[Setting]:
    """Yield a Setting for each field of each table in the schema."""
    for section, table in schema.model_fields.items():
        yield from describe_table(section, type(table.default))


def describe_table(section: str, table: type[BaseModel]) -> Iterator[Setting]:
    """Yield a Setting for each field of one table, which is called `section` in the file."""
    for name, field in table.model_fields.items():
        yield describe_field(f"{section}.{name}", field)


def describe_field(key: str, field: FieldInfo) -> Setting:
    """Return the Setting for a field that was declared with `number`, `option` or the like."""
    annotation: Any = field.annotation
    extra: Any = field.json_schema_extra  # where those functions leave the kind, step and unit
    setting = Setting(
        key=key,
        title=field.title or key,
        description=field.description or "",
        kind=extra["kind"],
        default=field.default,
    )
    match setting.kind:
        case "choice":
            return replace(setting, choices=get_args(annotation))
        case "choices":
            return replace(setting, choices=_choices_of_items(annotation))
        case "file":
            return replace(setting, choices=tuple(shipped(extra["of"])))  # the game's own files
        case "number":
            return replace(
                setting,
                kind="whole" if annotation is int else "number",
                low=next(rule.ge for rule in field.metadata if hasattr(rule, "ge")),
                high=next(rule.le for rule in field.metadata if hasattr(rule, "le")),
                step=extra["step"],
                unit=extra["unit"],
            )
        case _:
            return setting


def _choices_of_items(annotation: Any) -> tuple[str, ...]:
    """Return the names in a type of the form `tuple[Annotated[Literal[names], ...], ...]`."""
    item_type, _ = get_args(annotation)
    literal, *_ = get_args(item_type)
    return get_args(literal)


def alike(word: str, known: Collection[str]) -> list[str]:
    """Return the known names that a mistaken word may have meant, the likeliest first."""
    with_the_word = [name for name in known if word in name.split("_")]
    if with_the_word:
        return with_the_word
    spelt_alike = get_close_matches(word, known, n=1)
    if spelt_alike:
        return spelt_alike
    if len(word) < _SHORTEST_FRAGMENT:
        return []
    return [name for name in known if word in name]
