"""Writes docs/settings.md and docs/content.md from the schemas.

With --check, it writes nothing, and fails if either page is out of date.
"""

import sys
from itertools import groupby
from pathlib import Path

from pong.settings.keys import NAMED_KEYS
from pong.settings.presets import PRESETS, PRESETS_IN_WORDS
from pong.settings.schema import SCHEMA, Settings
from pong.settings.writing import to_toml
from scripts.content_reference import content_page

DOCS = Path(__file__).resolve().parents[1] / "docs"

INTRODUCTION = """\
# Settings

Made from the schema by `python -m scripts.make_reference`: change that script or
`pong/settings/schema.py`, not this page.

## The file

Exactly one file is in force, the first of these that there is. A key left out takes its default.

1. The file named by `--settings FILE`.
2. `settings.toml` in the current folder.
3. `settings.toml` in your config folder (on Linux, `~/.config/pong/`).

`pong settings` checks the file and prints its path and the values in force. `pong settings --init`
writes a commented file in the current folder, or at `--settings FILE`, and never overwrites one.
`pong schema settings` lets [an editor](content.md#in-an-editor) complete and check the keys.

The file is UTF-8 TOML of at most 64 KiB, with at most 1,000 keys and values. Letter case, a byte
order mark, the kind of line end and quoted numbers make no difference. The first eight faults are
reported at once, and the command exits with 2.
These are refused although each value is in range:

- `min_scale` above `max_scale`;
- a paddle, with its handicap, so long that no ball fits past it when it is centred;
- a paddle slower than a tenth of `base_speed`;
- one key for two controls.

## Changing settings while the game runs

Save the file in an editor and the game follows within a second. The deflection changes from the
next hit. `[match]`, `[paddle]`, `[ball]`, `[power_ups]` and the handicaps change from the next
match, `[billiards]` from the next rack, and the rest at once. If the file breaks or goes missing,
the last good settings stay in force and the fault stays on screen. A pipe is read only once.

A change made in the game is saved at once; one made by dragging a slider or holding an arrow, when
you let go. It goes to the file in force, which in a clone is the clone's own `settings.toml`, or to
your config folder if there is none. The file keeps its comments, order, spelling and permissions.
It is replaced in one step, through any symlink, so a failed save leaves it whole. Two copies of the
game keep each other's changes. Where the file and the game have both changed a key, the later
change wins. Values from `--set` and `--preset` last for the run, and are not written.
[The lab](deflection.md#feel-it-the-lab) saves only what you choose to keep.

A file that is broken, read-only or a pipe is never overwritten, nor may one pass 64 KiB. If a save
fails, the game says so once. The change holds for the run, and is saved as soon as it can be.
"""

KEYS = """\
The settings screen can bind any other key, and stores its code, as `scan_47` or `key_65450`.

A name means the key that types it, with any modifier or lock. It also means its place on an
American keyboard, if it is that control's default or your layout has no key for it. So `"w"` is the
key above S on Russian, Greek, AZERTY and Dvorak layouts too, and the hints show what is printed
there. A key that is bound by its own name is never taken for a place: on Dvorak, the key in R's
place types P and pauses, so the replay is on the key marked R.

Where a binding is also one of a screen's own keys, both still work. The later of the two actions
moves to Ctrl and that key, as its hint shows; mute does the same, and pause is left to Esc.
"""


def presets():
    """Yield the lines of the section on presets."""
    yield "## Presets\n"
    yield "`--preset NAME` lays these over the file."
    yield "They last for the run.\n"
    yield "| Preset | Plays like this | Sets |\n|---|---|---|"
    for name, values in PRESETS.items():
        if name == "default":
            summary = "the defaults of the first five tables below"
        else:
            pairs = [f"`{key} = {to_toml(value).as_string()}`" for key, value in values.items()]
            summary = ", ".join(pairs)
        yield f"| `{name}` | {PRESETS_IN_WORDS[name]} | {summary} |"


def tables():
    """Yield the lines of a section for each table of the settings file."""
    for section, settings in groupby(SCHEMA.values(), key=lambda setting: setting.section):
        yield f"\n## `[{section}]`\n\n{Settings.model_fields[section].default.__doc__}\n"
        yield "| Key | Default | Allowed | Meaning |\n|---|---|---|---|"
        for each in settings:
            unit = f" ({each.unit.strip()})" if each.unit else ""
            default = "all" if each.kind == "choices" else f"`{to_toml(each.default).as_string()}`"
            allowed = "a key" if each.kind == "key" else each.allowed + unit
            yield f"| `{each.name}` | {default} | {allowed} | {each.description} |"


def keys():
    """Yield the lines of the section on the names of keys."""
    yield "\n## Names of keys\n"
    yield "A key is one ASCII letter, digit or sign, or one of these:\n"
    yield ", ".join(f"`{name}`" for name in NAMED_KEYS) + ".\n"
    yield KEYS


def settings_page():
    return "\n".join([INTRODUCTION, *presets(), *tables(), *keys()])


def main():
    for name, text in {"settings.md": settings_page(), "content.md": content_page()}.items():
        page = DOCS / name
        if "--check" not in sys.argv:
            page.write_text(text, encoding="utf-8")
        elif not page.exists() or page.read_text(encoding="utf-8") != text:
            sys.exit(f"docs/{name} is out of date: run `python -m scripts.make_reference`")


if __name__ == "__main__":
    main()
