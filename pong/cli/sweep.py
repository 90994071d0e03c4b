"""`pong sweep`: matches over a grid of settings."""

import argparse
import csv
import io
import json
import re
import sys
from pathlib import Path

from pong.cli.long_runs import LongRun, add_batch_options, entrants, play_all
from pong.cli.options import (
    USER_MISTAKE,
    Commands,
    add_command,
    add_json_or_csv,
    open_store,
    read_value,
    split_assignment,
)
from pong.players.roster import label_of_player
from pong.settings.faults import SettingsError
from pong.settings.schema import SCHEMA
from pong.storage.files import require_replaceable, write_atomically
from pong.study.sweep import MEASURES, MOST_CELLS, MOST_MATCHES, Measure, Row, Sweep, shown

_PICTURES = (".png", ".svg", ".pdf", ".jpg")
_VALUE = re.compile(r"(?:\[[^\]]*\]?|[^,\[])+")  # up to a comma that isn't inside a list
_SHADES = (17, 18, 19, 25, 26)  # of the 256 terminal colours: blues, from dark to bright


def register(commands: Commands) -> None:
    parser = add_command(commands, "sweep", "compare settings by playing matches with each", run)
    parser.epilog = f"A grid has at most {MOST_CELLS} cells, and {MOST_MATCHES:,} matches in all."
    parser.add_argument(
        "--vary",
        type=_variation,
        action="append",
        required=True,
        metavar="KEY=A,B,C",
        help="a setting and the values to try; repeat it for a grid",
    )
    add_batch_options(parser, matches=20)
    add_json_or_csv(parser)
    parser.add_argument(
        "--plot", type=_picture, metavar="FILE", help=f"draw a figure too: {', '.join(_PICTURES)}"
    )


def _variation(text: str) -> tuple[str, list[object]]:
    key, values = split_assignment(text)
    if not (found := dict.fromkeys(value.strip() for value in _VALUE.findall(values))):
        raise argparse.ArgumentTypeError(f"{key} has no values; write KEY=A,B,C")
    return key, [read_value(value) for value in found]


def _picture(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in _PICTURES:
        raise argparse.ArgumentTypeError(f"{text} must end in one of {', '.join(_PICTURES)}")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    try:
        require_replaceable(path, "a picture", b"\x89PNG", b"<?xml", b"<svg", b"%PDF", b"\xff\xd8")
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{text}: {error.strerror}") from None
    return path


def run(options: argparse.Namespace) -> int:
    with LongRun() as long_run:
        return _sweep(long_run, options)


def _sweep(long_run: LongRun, options: argparse.Namespace) -> int:
    keys = [key for key, _ in options.vary]
    if twice := [key for key in dict.fromkeys(keys) if keys.count(key) > 1]:
        raise SettingsError("--vary", [f"{key} is given twice" for key in twice])
    sweep = Sweep(open_store(options).current, dict(options.vary), options.matches)
    if options.plot:
        try:
            from pong.study.sweep_plot import draw
        except ImportError:
            install = "`python3 run.py add plot`, or `pip install matplotlib`"
            print(f"pong: --plot needs matplotlib; run {install}", file=sys.stderr)
            return USER_MISTAKE

    fixtures = sweep.fixtures(*entrants(options), options.seed, options.rule)
    outcomes = play_all(long_run, fixtures, sweep.total, options)
    if not outcomes and long_run.status == USER_MISTAKE:
        return USER_MISTAKE
    rows = sweep.rows(outcomes)
    title = _title(options, rows)
    if options.json:
        print(json.dumps(rows, indent=2))
    elif options.csv:
        writer = csv.DictWriter(sys.stdout, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(row | {key: shown(row[key]) for key in keys} for row in rows)
    else:
        _print_table(rows, keys, title)
    if options.plot:
        figure, picture = draw(rows, keys, f"{title}. Bars are 95% intervals."), io.BytesIO()
        figure.savefig(picture, format=options.plot.suffix[1:].lower(), dpi=110)
        try:
            write_atomically(options.plot, picture.getvalue())
        except OSError as error:
            print(f"pong: {options.plot} can't be written ({error.strerror})", file=sys.stderr)
            return USER_MISTAKE
    return long_run.status


def _title(options: argparse.Namespace, rows: list[Row]) -> str:
    played = " or ".join(map(str, sorted({row["matches"] for row in rows})))
    rule = f", by the rule {options.rule.name}" if options.rule else ""
    players = f"{label_of_player(options.left)} against {label_of_player(options.right)}"
    return f"{players}{rule}: {played} played for each setting"


def _print_table(rows: list[Row], keys: list[str], title: str) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for key in keys:
        table.add_column(SCHEMA[key].name.replace("_", "_\n", 1), overflow="fold")
    for measure in MEASURES:
        table.add_column(measure.heading, justify="right", overflow="fold")
    for row in rows:
        cells = [Text(_cell(each, row), _shade(each, row, rows)) for each in MEASURES]
        table.add_row(*(Text(shown(row[key])) for key in keys), *cells)
    print(title)
    Console(width=None if sys.stdout.isatty() else 1000).print(table)
    print("Brackets hold 95% intervals. Spreads are standard deviations, in ° and px/s.")
    print("The aimer is an expert against one that doesn't aim; 50% means no gain.")
    if unfinished := sum(row["unfinished"] for row in rows):
        print(f"In {unfinished} of the matches, neither side could win.")


def _cell(measure: Measure, row: Row) -> str:
    if row[measure.key] is None:
        return "-"
    text = measure.form.format(row[measure.key])
    if interval := measure.interval(row):
        low, high = (measure.form.format(bound).rstrip("%") for bound in interval)
        text += f" ({low}-{high})"
    return text


def _shade(measure: Measure, row: Row, rows: list[Row]) -> str:
    """The greater a value within its column, the brighter its background."""
    known = [each[measure.key] for each in rows if each[measure.key] is not None]
    if row[measure.key] is None or min(known) == max(known):
        return ""
    share = (row[measure.key] - min(known)) / (max(known) - min(known))
    return f"bright_white on color({_SHADES[round(share * (len(_SHADES) - 1))]})"
