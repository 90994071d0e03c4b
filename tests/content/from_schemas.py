"""Hypothesis strategies for content files, derived from their schemas. They favour extremes."""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import tomlkit
from hypothesis import strategies as st
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from pong.content.cast import PaddleFile, Rival
from pong.content.challenges import Drill, Room
from pong.content.tours import Stop, Tour
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.physics.tuning import DeflectionSettings
from pong.storage.packs import shipped

# Where shapes meet the walls, the paddles and the serve.
LANDMARKS = [0, 18, 56, COURT_HEIGHT / 2, COURT_WIDTH / 2, COURT_HEIGHT, COURT_WIDTH]
LETTERS = "W i[]{}%\\\"'é漢😀"
COLOURS = ["#000000", "#0b0e17", "#101010", "#000040", "#ffffff"]
MOST_ITEMS = 5  # in a list, unless it is as long as it may be
# A file that gives one of these is always refused, which would waste the example.
NEVER_GIVEN = [(BaseModel, "name"), (DeflectionSettings, "base_speed")]
# The keys that name another file, and that file's kind.
REFERENCES = {
    (Rival, "paddle"): PaddleFile.KIND,
    (Drill, "paddle"): PaddleFile.KIND,
    (Room, "paddle"): PaddleFile.KIND,
    (Tour, "lesson"): "challenge",
    (Stop, "rival"): "rival",
    (Stop, "arena"): "arena",
    (Stop, "challenge"): "challenge",
}
# Without these, most rooms would be read as drills, or have nothing to do.
ALWAYS_GIVEN = [(Room, "par"), (Room, "ring")]


def files_of(model):
    """Return a strategy for the text of a file with this schema."""
    return tables_of(model).map(lambda table: tomlkit.dumps({"kind": model.KIND} | table))


def tables_of(model):
    required = {}
    optional = {}
    for key, field in model.model_fields.items():
        if any(issubclass(model, owner) and key == barred for owner, barred in NEVER_GIVEN):
            continue
        if field.is_required() or (model, key) in ALWAYS_GIVEN:
            required[key] = values_for_key(model, key, field)
        else:
            optional[key] = values_for_key(model, key, field)
    return st.fixed_dictionaries(required, optional=optional)


def values_for_key(model, key, field):
    if (model, key) in REFERENCES:
        return st.sampled_from(sorted(shipped(REFERENCES[model, key])))
    if str(field.default).startswith("#"):
        return st.sampled_from(COLOURS)
    return values_of(field.annotation, field.metadata)


def values_of(annotation, limits=()):
    """Return a strategy for a type. `limits` are pydantic's notes on it, such as its range."""
    origin = get_origin(annotation)
    parts = get_args(annotation)
    if origin is Annotated:
        field = FieldInfo.from_annotation(annotation)
        return values_of(field.annotation, [*limits, *field.metadata])
    if origin in (Union, UnionType):  # TOML has no None: the key is left out instead
        return st.one_of([values_of(part, limits) for part in parts if part is not NoneType])
    if origin is Literal:
        return st.sampled_from(parts)
    if origin is Sequence or (origin is tuple and parts[-1] is ...):
        return lists_of(values_of(parts[0]), limits)
    if origin is tuple:
        return st.tuples(*map(values_of, parts)).map(list)
    if annotation is bool:
        return st.booleans()
    if annotation in (int, float):
        return numbers(annotation, limit(limits, "ge"), limit(limits, "le"))
    if annotation is str:
        longest = limit(limits, "max_length")
        return st.just("W" * longest) | st.text(LETTERS, max_size=longest)
    assert issubclass(annotation, BaseModel), f"there is no strategy for {annotation}"
    return tables_of(annotation)


def limit(limits, name, default=None):
    values = [getattr(each, name) for each in limits if hasattr(each, name)]
    return values[0] if values else default


def numbers(kind, low, high):
    extremes = st.sampled_from([low, high])
    if kind is int:
        return extremes | st.integers(low, high)
    landmarks = [mark for mark in LANDMARKS if low <= mark <= high] or [low]
    on_court = st.floats(low, high).map(lambda number: max(low, number % COURT_HEIGHT))
    return st.one_of(st.sampled_from(landmarks), extremes, st.floats(low, high), on_court)


@st.composite
def lists_of(draw, items, limits):
    """Draw a short list, or now and then repeat one until it is as long as it may be."""
    shortest = limit(limits, "min_length", default=0)
    longest = limit(limits, "max_length")
    few = draw(st.lists(items, min_size=max(1, shortest), max_size=min(longest, MOST_ITEMS)))
    length = draw(st.sampled_from([len(few)] * 4 + [shortest, longest]))
    return (few * longest)[:length]
