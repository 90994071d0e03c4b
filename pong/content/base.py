"""What every content file has."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, ConfigDict, Field, PrivateAttr, WithJsonSchema

from pong.fields import Count, Number, Section, number, option
from pong.storage.installed import OWN
from pong.storage.names import printable

LONGEST_TITLE = 24
COLOUR_PATTERN = "^#[0-9a-fA-F]{6}$"


def _one_line(text: str) -> str:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if printable(text) != text:
        raise ValueError("one line of printable text")
    return text.strip()


def _colour(code: str) -> str:
    code = code.strip()
    if not re.fullmatch(COLOUR_PATTERN, code):
        raise ValueError('a colour such as "#41ccff"')
    return code.lower()


Title = Annotated[str, Field(max_length=LONGEST_TITLE), AfterValidator(_one_line)]
Line = Annotated[str, Field(max_length=90), AfterValidator(_one_line)]
ColourCode = Annotated[
    str, AfterValidator(_colour), WithJsonSchema({"type": "string", "pattern": COLOUR_PATTERN})
]
Place = Annotated[Number, Field(ge=-1000, le=2280)]  # px; a shape may be sunk in a wall
Point = tuple[Place, Place]
Reference = Annotated[str, Field(max_length=400)]  # another file's name, or its path from this one


# Each key is declared with a description, which editors and docs/content.md show to a maker.


def ranged(default: float, span: tuple[float, float], about: str) -> Any:
    """Declare a number. `span` is its least and its greatest value."""
    return number(default, title="", about=about, span=span)


def switch(default: bool, about: str) -> Any:
    """Declare a key that is true or false."""
    return option("switch", default, title="", about=about)


def choice(default: str, about: str) -> Any:
    """Declare a key that takes one of a few words."""
    return option("choice", default, title="", about=about)


def described(default: object, about: str) -> Any:
    """Declare any other key. Its type says what it may be."""
    return Field(default, description=about)


class Part(Section):
    """A table of a content file."""

    model_config = ConfigDict(validate_default=False)  # for a quick start


class NameUsed(NamedTuple):
    """A place where one content file names another."""

    key: str  # as a person would write it, such as stop[2].rival
    kind: str
    name: str


class Content(Part):
    """A whole content file, of any kind."""

    KIND: ClassVar[str]  # what the file gives as its `kind`
    name: Annotated[str, Field(max_length=40), AfterValidator(_one_line)] = ""  # its file's stem
    title: Title = described(
        "", "What the screens call it. With no title, they use the file's name."
    )
    about: Line = described("", "One line about it, for the menus.")
    order: Count = ranged(1000, (0, 1000), "Its place in lists: the lowest comes first.")
    _prefix: str = PrivateAttr("")  # what goes before its name in `full_name`
    _reference: str = PrivateAttr("")  # empty for our own content

    @property
    def full_name(self) -> str:
        """The name that is its alone, and that the records use: NAME, own/NAME or PACK/NAME."""
        prefix = self._prefix  # read once: private attributes are slow, and menus list hundreds
        return f"{prefix}/{self.name}" if prefix else self.name

    @property
    def reference(self) -> str:
        """A name or a path that finds it again, even if it is not in the config folder."""
        return self._reference or self.name

    @property
    def pack(self) -> str:
        """The name of its pack. It is empty for our own content, and for a loose file."""
        return "" if self._prefix == OWN else self._prefix

    @property
    def label(self) -> str:
        """What the screens call it: its title, or else its name."""
        return self.title or self.name[:LONGEST_TITLE]

    @property
    def label_with_pack(self) -> str:
        """Its label, and where it is from if another could have the same one."""
        return f"{self.label} ({self._prefix})" if self._prefix else self.label

    def names_used(self) -> list[NameUsed]:
        """List the other files that this one names."""
        return []

    def made_whole(self, prefix: str, reference: str, named: Mapping[str, "Content"]) -> Self:
        """Return a copy that knows where it is from. Only the catalogue calls this.

        `prefix` goes before its name, as in PACK/NAME, and `reference` is a path that finds it
        again. `named` has the content that this file names, by key, for the subclasses that keep
        it.
        """
        whole = self.model_copy()
        whole._prefix = prefix
        whole._reference = reference
        return whole
