"""What the schema says about each setting, and the kinds of value that only settings have."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field
from pydantic.fields import FieldInfo

from pong.fields import ANY_CASE, Kind
from pong.physics.tuning import FEWEST_POINTS, MOST_POINTS
from pong.settings.keys import is_key_name
from pong.storage.content_files import is_path, locate, shipped

_LONGEST_PATH = 400


def _digit_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _known_key(name: str) -> str:
    if not is_key_name(name):
        raise ValueError("is not the name of a key")
    return name


DIGITS_AS_TEXT = BeforeValidator(_digit_as_text)
Key = Annotated[str, ANY_CASE, DIGITS_AS_TEXT, AfterValidator(_known_key)]


def _known_file(kind: str, name: str) -> str:
    name = name.strip() if is_path(name.strip()) else name.strip().lower()
    if len(name) > _LONGEST_PATH or not locate(kind, name):
        raise ValueError(f"there is no {kind} called that")
    return name


ArenaName = Annotated[str, AfterValidator(partial(_known_file, "arena"))]
PaddleName = Annotated[str, AfterValidator(partial(_known_file, "paddle"))]


def content_file(kind: str, default: str, title: str, about: str) -> Any:
    """A field that names one of our files, one of the player's, or a path."""
    extra: dict[str, Any] = {"kind": "file", "of": kind}
    return Field(default, title=title, description=about, json_schema_extra=extra)


@dataclass(frozen=True)
class Setting:
    """One field of the schema, as the file, the screen and the reference page need it."""

    key: str  # section.name
    title: str
    description: str
    kind: Kind
    default: Any
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 0
    step: float = 1
    unit: str = ""

    @property
    def section(self) -> str:
        return self.key.partition(".")[0]

    @property
    def name(self) -> str:
        return self.key.partition(".")[2]

    @property
    def allowed(self) -> str:
        """Completes "must be ..."."""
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
    for section, table in schema.model_fields.items():
        yield from describe_table(section, type(table.default))


def describe_table(section: str, table: type[BaseModel]) -> Iterator[Setting]:
    for name, field in table.model_fields.items():
        yield describe_field(f"{section}.{name}", field)


def describe_field(key: str, field: FieldInfo) -> Setting:
    about = (key, field.title or key, field.description or "")
    holds: Any = field.annotation
    extra: Any = field.json_schema_extra
    kind: Kind = extra["kind"]
    if kind == "choice":
        return Setting(*about, kind, field.default, get_args(holds))
    if kind == "file":
        return Setting(*about, kind, field.default, tuple(shipped(extra["of"])))
    if kind == "choices":
        item = get_args(get_args(holds)[0])[0]
        return Setting(*about, kind, field.default, get_args(item))
    if kind != "number":
        return Setting(*about, kind, field.default)
    low = next(rule.ge for rule in field.metadata if hasattr(rule, "ge"))
    high = next(rule.le for rule in field.metadata if hasattr(rule, "le"))
    kind = "whole" if holds is int else "number"
    return Setting(*about, kind, field.default, (), low, high, extra["step"], extra["unit"])


def alike(word: str, known: Collection[str]) -> list[str]:
    """The names that have it as one of their words, or else look like it, or else contain it."""
    return (
        [each for each in known if word in each.split("_")]
        or get_close_matches(word, known, n=1)
        or [each for each in known if len(word) > 2 and word in each]
    )
