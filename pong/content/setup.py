"""The set-up of a match: two paddles and an arena. A replay or a peer carries it whole, as data."""

from collections.abc import Mapping
from typing import Any, Protocol, Self, TypeVar

from pong.content.arenas import Arena
from pong.content.base import Content, Part
from pong.content.cast import STANDARD, PaddleFile, Rival
from pong.content.catalogue import load_content
from pong.settings.schema import CONTENT_KEYS, RULE_KEYS, Settings
from pong.settings.values import Values, rule_values

STANDARD_PADDLES: Values = {"paddle.left": STANDARD, "paddle.right": STANDARD}

_Kind = TypeVar("_Kind", bound=Content)


class Loader(Protocol):
    """Gives content by its name: the catalogue's `load_content`, or an activity's `held.get`."""

    def __call__(self, kind: type[_Kind], name: str, /) -> _Kind: ...


class Setup(Part):
    """The content that a match is played with."""

    left: PaddleFile
    right: PaddleFile
    arena: Arena

    @classmethod
    def of(
        cls,
        settings: Settings,
        left_rival: Rival | None = None,
        right_rival: Rival | None = None,
        load: Loader = load_content,
    ) -> Self:
        """Take the paddles and the arena that the settings name. Raises a SettingsError at a fault.

        A rival brings its own paddle, unless the settings give its side one other than standard.
        """
        return cls.model_construct(
            left=_paddle_for(settings.paddle.left, left_rival, load),
            right=_paddle_for(settings.paddle.right, right_rival, load),
            arena=load(Arena, settings.match.arena),
        )

    @property
    def paddles(self) -> tuple[PaddleFile, PaddleFile]:
        return self.left, self.right

    def swapped(self) -> Self:
        """Return the same set-up with each paddle at the other end."""
        return self.model_construct(left=self.right, right=self.left, arena=self.arena)

    def as_data(self) -> dict[str, Any]:
        """Return it as JSON would hold it, with only the keys that its files gave."""
        return self.model_dump(mode="json", exclude_unset=True)


def _paddle_for(name: str, rival: Rival | None, load: Loader) -> PaddleFile:
    if rival and name == STANDARD:
        return rival.own_paddle
    return load(PaddleFile, name)


def shareable_rules(settings: Settings, setup: Setup) -> Values:
    """Return the settings that decide a match, with a bare name in place of any path."""
    names = {
        "match.arena": setup.arena.name,
        "paddle.left": setup.left.name,
        "paddle.right": setup.right.name,
    }
    return rule_values(settings) | names


def settings_from(rules: Mapping[str, object]) -> Settings:
    """Build Settings from shared rules. Raises ValueError if one is unknown.

    The names of the paddles and the arena are left out: a name from elsewhere is never looked up.
    """
    if not rules.keys() <= set(RULE_KEYS):
        raise ValueError("a key is not that of a rule")
    return Settings().replace({key: rules[key] for key in rules if key not in CONTENT_KEYS})
