"""What every content file has."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, ConfigDict, Field

from pong.fields import Count, Number, Section, number
from pong.storage.names import printable

LONGEST_TITLE = 24


def _one_line(text: str) -> str:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if printable(text) != text:
        raise ValueError("one line of printable text")
    return text.strip()


def _colour(code: str) -> str:
    code = code.strip()
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", code):
        raise ValueError('a colour such as "#41ccff"')
    return code.lower()


Title = Annotated[str, Field(max_length=LONGEST_TITLE), AfterValidator(_one_line)]
Line = Annotated[str, Field(max_length=90), AfterValidator(_one_line)]
ColourCode = Annotated[str, AfterValidator(_colour)]
Place = Annotated[Number, Field(ge=-1000, le=2280)]  # px; a shape may be sunk in a wall
Point = tuple[Place, Place]
Reference = Annotated[str, Field(max_length=400)]  # another file's name, or its path from this one


def ranged(default: float, low: float, high: float) -> Any:
    """Declare a number that must lie from `low` to `high`."""
    return number(default, "", "", (low, high))


class Part(Section):
    """A table of a content file."""

    model_config = ConfigDict(defer_build=True, validate_default=False)  # for a quick start


class Content(Part):
    """A whole content file, of any kind."""

    KIND: ClassVar[str]  # what the file gives as its `kind`
    name: Annotated[str, Field(max_length=40), AfterValidator(_one_line)] = ""  # its file's stem
    title: Title = ""
    about: Line = ""
    order: Count = ranged(1000, 0, 1000)  # its place in lists

    @property
    def label(self) -> str:
        """What the screens call it: its title, or else its name."""
        return self.title or self.name[:LONGEST_TITLE]
