"""The part of `pong check` that finds content files and packs, and makes a row for each file.

A "pack" is a folder or a zip of content files. A `Place` is one file, with the pack that it is in.
An `Entry` is a file as read: its content or its fault, and its `places`, which are its own and then
those of the files that it names. A "row" is one file's result, as --json prints it.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.markup import escape

from pong.cli.long_runs import progress_bar
from pong.content.base import Content
from pong.content.catalogue import Entry, catalogue, is_our_name
from pong.content.reading import KINDS
from pong.play.checks.report import Report
from pong.play.inspection import inspect_content
from pong.settings.faults import SettingsError, brief, suggestion
from pong.settings.schema import Settings
from pong.storage.installed import OWN, Place, installed
from pong.storage.names import escaped
from pong.storage.packs import Pack, is_path, is_zip, name_of, open_pack, our_pack

Row = dict[str, Any]  # name, kind, ok, problems, notes, and the figures of its kind
_MOST_FAULTS = 40  # in a row; enough for every name in the longest tour


def rows_for(name: str, settings: Settings) -> Iterator[Row]:
    """Check what a name stands for: a pack, a PACK/NAME, or one file by its name or its path."""
    installed().scan()
    pack = _pack_called(name)
    places = _places_called(name)
    is_name_in_a_pack = "/" in name and not is_path(name)
    if pack and (pack.files or not places):  # an empty pack gives way to a file of that name
        yield from _rows_for_pack(pack, settings)
    elif places and is_name_in_a_pack:
        for place in places:  # files of different kinds may share a name
            yield _row_for(catalogue().listed_at(place), settings)
    elif places or is_path(name) or os.path.lexists(name):
        entry = catalogue().entry_at(places[0]) if places else catalogue().at_path(Path(name))
        stem = Path(entry.places[0].file.file_name).stem
        yield _row_for(entry, settings) | {"name": stem}
    else:
        yield _row(name, kind="unknown", file=name, report=Report([_why_missing(name)]))


def rows_for_the_players_files() -> Iterator[Row]:
    """Check each file in the config folder, with no matches played."""
    installed().scan()
    for pack in installed().packs.values():
        yield from _rows_for_unreadable(pack)
        for file in pack.files:
            entry = catalogue().listed_at(Place(pack, file))
            row = _row_for(entry, thorough=False)
            row["notes"] += _notes_on_a_taken_name(entry)
            yield row


def rows_for_our_files() -> Iterator[Row]:
    """Check each of the game's own files, with no matches played."""
    for entry in catalogue().entries_in(our_pack()):
        yield _row_for(entry, thorough=False)


def summary_of_our_files() -> Iterator[Row]:
    """Read the game's own files, and yield one row for them all. None is tried out."""
    entries = catalogue().entries_in(our_pack())
    report = Report(problems=[str(entry.fault) for entry in entries if entry.fault])
    report.notes.append(f"{len(entries)} files were read. Give one's name to try it out.")
    yield _row("The game's own content", "pack", our_pack().path, report)


def _pack_called(name: str) -> Pack | None:
    """Return the pack at this path, or else the installed one with this name, if there is one."""
    if not name:
        return None
    if not is_zip(name) and not os.path.isdir(name):  # noqa: PTH112 (this one never raises)
        return installed().pack_called(name)
    at_path = open_pack(Path(name))
    if at_path.files:
        return at_path
    # That path holds no content, so an installed pack of the same name is the likelier meaning.
    return installed().packs.get(name.lower(), at_path)


def _places_called(name: str) -> list[Place]:
    """Return each file that a name or a path could mean, whatever its kind."""
    by_file = {place.file: place for kind in KINDS for place in installed().locate(kind, name)}
    return list(by_file.values())


def _why_missing(name: str) -> str:
    """Return why a name or a PACK/NAME finds nothing, with a guess at what was meant."""
    pack_name, _, short_name = name.rpartition("/")
    pack = installed().pack_called(pack_name) if pack_name else None
    if pack is None:
        loose_files = installed().packs[OWN]  # the player's files that are in no pack
        known = [*installed().packs, *our_pack().by_name, *loose_files.by_name]
        return f"there is no file, pack or content of that name{suggestion(name.lower(), known)}"
    if pack.unreadable:
        return pack.unreadable[0].reason
    hint = suggestion(short_name.lower(), pack.by_name)
    return f"{brief(pack_name)} has no file or folder of that name{hint}"


def _rows_for_pack(pack: Pack, settings: Settings) -> Iterator[Row]:
    """Yield a row for each file of a pack, and for each part that can't be read."""
    if not pack.files and not pack.unreadable:
        problem = "it has no content: there is no .toml file in it"
        name = pack.name or OWN  # the player's loose files are a pack with no name
        yield _row(name, "pack", pack.path, Report([problem]))
    yield from _rows_for_unreadable(pack)
    for file in pack.files:
        yield _row_for(catalogue().listed_at(Place(pack, file)), settings)


def _rows_for_unreadable(pack: Pack) -> Iterator[Row]:
    for path, reason in pack.unreadable:
        name = pack.name if pack.name and path == pack.path else path.name
        yield _row(name, "pack", path, Report([reason]))


def _row_for(
    entry: Entry[Content], settings: Settings | None = None, *, thorough: bool = True
) -> Row:
    """Try one file out, and return its row. Unless it is `thorough`, no match is played."""
    file = entry.places[0].file
    with progress_bar() as bar:
        bar.add_task(escape(f"Trying {escaped(entry.name)}"), total=None)
        try:
            report = inspect_content(entry.content(), thorough=thorough, settings=settings)
        except SettingsError as error:
            # The fault may lie in another file, such as an arena that --set names.
            where = "" if error.source == file else f"{error.source}: "
            report = Report([where + fault for fault in error.faults[:_MOST_FAULTS]])
    report.notes += _notes_on_outside_files(entry)
    return _row(entry.name, entry.kind or "unknown", file, report)


def _row(name: str, kind: str, file: object, report: Report) -> Row:
    return {
        "name": name,
        "kind": kind,
        "file": str(file),
        "ok": not report.problems,
        "problems": report.problems,
        "notes": report.notes,
        **report.figures,
    }


def _notes_on_outside_files(entry: Entry[Content]) -> list[str]:
    """Name each file that this one uses, and that is neither in its pack nor the game's own."""
    own_place, *used = entry.places
    at_hand = {*own_place.pack.files, *our_pack().files}
    outside = dict.fromkeys(place.file for place in used if place.file not in at_hand)
    return [
        f"It uses {file}, which is outside its pack, so a friend won't have it." for file in outside
    ]


def _notes_on_a_taken_name(entry: Entry[Content]) -> list[str]:
    """Return a note if a file's name, given with no PACK/ before it, finds some other file."""
    if entry.fault:
        return []
    file = entry.places[0].file
    name = name_of(file.file_name)
    if is_our_name(entry.kind, name):
        meant = "the game's own"
    else:
        found = catalogue().find(KINDS[entry.kind], name)
        if not found.places or found.places[0].file == file:
            return []
        meant = str(found.places[0].file)
    return [f"The name {name} alone means {meant}, so call this one {entry.name}."]
