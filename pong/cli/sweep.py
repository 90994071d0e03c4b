"""`pong sweep`: matches over a grid of settings.

A "row" holds one combination of the varied settings, which are its `keys`, and its results. A
"measure" is one kind of result, such as the mean rally. A "fixture" is a match yet to be played.
"""

import argparse
import csv
import io
import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PICTURES = (".png", ".svg", ".pdf", ".jpg")
_PICTURE_STARTS = (b"\x89PNG", b"<?xml", b"<svg", b"%PDF", b"\xff\xd8")  # how such files begin
_VALUE = re.compile(r"(?:\[[^\]]*\]?|[^,\[])+")  # up to a comma that isn't inside a list
_SHADES = (17, 18, 19, 25, 26)  # of the 256 terminal colours: blues, from dark to bright
_UNWRAPPED_WIDTH = 1000  # characters; a table that goes to a file or a pipe is not wrapped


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
    """Read KEY=A,B,C as a full key and its distinct values, as an argparse `type`."""
    key, values_text = split_assignment(text)
    texts = [value.strip() for value in _VALUE.findall(values_text)]
    if not texts:
        raise argparse.ArgumentTypeError(f"{key} has no values; write KEY=A,B,C")
    distinct_texts = dict.fromkeys(texts)  # in their order
    return key, [read_value(value) for value in distinct_texts]


def _picture(text: str) -> Path:
    """Read a path where a figure can be saved over nothing but a picture, as an argparse `type`."""
    path = Path(text)
    if path.suffix.lower() not in _PICTURES:
        raise argparse.ArgumentTypeError(f"{text} must end in one of {', '.join(_PICTURES)}")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    try:
        require_replaceable(path, "a picture", *_PICTURE_STARTS)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{text}: {error.strerror}") from None
    return path


def run(options: argparse.Namespace) -> int:
    with LongRun() as long_run:
        return _sweep(long_run, options)


def _sweep(long_run: LongRun, options: argparse.Namespace) -> int:
    """Play the sweep, print its rows and draw its figure. Return the exit status."""
    varied = _varied(options)
    sweep = Sweep(open_store(options).current, varied, options.matches)
    if options.plot:
        try:  # before the play, which may take long
            from pong.study.sweep_plot import draw
        except ImportError:
            install = "`python3 run.py add plot`, or `pip install matplotlib`"
            print(f"pong: --plot needs matplotlib; run {install}", file=sys.stderr)
            return USER_MISTAKE

    left, right = entrants(options)  # functions that make each player
    fixtures = sweep.fixtures(left, right, options.seed, options.rule)
    outcomes = play_all(long_run, fixtures, sweep.total, options)
    if long_run.failed_at_once(done=len(outcomes)):
        return long_run.status

    rows = sweep.rows(outcomes)
    title = _title(options, rows)
    if options.json:
        print(json.dumps(rows, indent=2))
    elif options.csv:
        _print_csv(rows, sweep.keys)
    else:
        _print_table(rows, sweep.keys, title)

    if options.plot:
        figure = draw(rows, sweep.keys, f"{title}. Bars are 95% intervals.")
        if not _save_figure(figure, options.plot):
            return USER_MISTAKE
    return long_run.status


def _varied(options: argparse.Namespace) -> dict[str, list[object]]:
    """Return the values for each key of --vary. Raises SettingsError if a key is repeated."""
    times_given = Counter(key for key, _ in options.vary)
    repeated = [key for key, times in times_given.items() if times > 1]
    if repeated:
        raise SettingsError("--vary", [f"{key} is given twice" for key in repeated])
    return dict(options.vary)


def _save_figure(figure: "Figure", path: Path) -> bool:
    """Save a figure in the format of the path's suffix, or else print why not and return False."""
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix.removeprefix(".").lower(), dpi=110)
    try:
        write_atomically(path, picture.getvalue())
    except OSError as error:
        print(f"pong: {path} can't be written ({error.strerror})", file=sys.stderr)
        return False
    return True


def _title(options: argparse.Namespace, rows: list[Row]) -> str:
    """Return the heading of the table and the figure: who played, and how many matches."""
    match_counts = sorted({row["matches"] for row in rows})  # several, if it was cut short
    played = " or ".join(str(count) for count in match_counts)
    rule = f", by the rule {options.rule.name}" if options.rule else ""
    players = f"{label_of_player(options.left)} against {label_of_player(options.right)}"
    return f"{players}{rule}: {played} played for each setting"


def _print_csv(rows: list[Row], keys: list[str]) -> None:
    writer = csv.DictWriter(sys.stdout, fieldnames=list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        settings_as_text = {key: shown(row[key]) for key in keys}
        writer.writerow(row | settings_as_text)


def _print_table(rows: list[Row], keys: list[str], title: str) -> None:
    """Print a table with a column for each varied key, and a shaded one for each measure."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for key in keys:
        heading = SCHEMA[key].name.replace("_", "_\n", 1)  # on two lines, to keep it narrow
        table.add_column(heading, overflow="fold")
    for measure in MEASURES:
        table.add_column(measure.heading, justify="right", overflow="fold")
    for row in rows:
        values = [Text(shown(row[key])) for key in keys]
        figures = [Text(_cell(each, row), style=_shade(each, row, rows)) for each in MEASURES]
        table.add_row(*values, *figures)
    print(title)
    Console(width=None if sys.stdout.isatty() else _UNWRAPPED_WIDTH).print(table)
    print("Brackets hold 95% intervals. Spreads are standard deviations, in ° and px/s.")
    print("The aimer is an expert against one that doesn't aim; 50% means no gain.")
    if unfinished := sum(row["unfinished"] for row in rows):
        print(f"In {unfinished} of the matches, neither side could win.")


def _cell(measure: Measure, row: Row) -> str:
    """Return a measure's value in a row as text, with its interval in brackets if it has one."""
    if row[measure.key] is None:
        return "-"
    text = measure.form.format(row[measure.key])
    if interval := measure.interval(row):
        low, high = (measure.form.format(bound).rstrip("%") for bound in interval)
        text += f" ({low}-{high})"
    return text


def _shade(measure: Measure, row: Row, rows: list[Row]) -> str:
    """Return a cell's style: the greater a value within its column, the brighter its background."""
    value = row[measure.key]
    column = [each[measure.key] for each in rows if each[measure.key] is not None]
    if value is None or min(column) == max(column):
        return ""
    share = (value - min(column)) / (max(column) - min(column))
    shade = _SHADES[round(share * (len(_SHADES) - 1))]
    return f"bright_white on color({shade})"
