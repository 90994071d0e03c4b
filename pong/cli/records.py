"""`pong records`: medals, wins and losses, bests and accuracy."""

import argparse
import json
import sys

from rich.cells import cell_len

from pong.cli.options import Commands, add_command
from pong.play.record_rows import Row, sections
from pong.storage.records import Records

_LABEL_WIDTH = 32  # cells of the terminal


def register(commands: Commands) -> None:
    parser = add_command(commands, "records", "print your medals, results and bests", run)
    parser.add_argument("--json", action="store_true", help="print JSON, shaped like the file")


def run(options: argparse.Namespace) -> int:
    """Print the records. Return the exit status, which is 1 if their file had a problem."""
    problems: list[str] = []
    records = Records(warn=problems.append)
    if problems:
        print("pong:", "\n".join(problems), file=sys.stderr)
    if options.json:
        # "unclaimed" is the game's own note of old names, and is no record.
        stored = records.shelf.model_dump(mode="json", exclude={"unclaimed"})
        print(json.dumps(stored, indent=2))
    else:
        _print_sections(records)
    return 1 if problems else 0


def _print_sections(records: Records) -> None:
    for title, rows in sections(records).items():
        print(title)
        for row in rows or [Row("Nothing yet", "")]:
            print(_as_line(row))
        print()


def _as_line(row: Row) -> str:
    """Return a record as a line: its label, its value, and a badge for any help that it had."""
    gap = " " * max(2, _LABEL_WIDTH - cell_len(row.label))  # some letters take two cells
    line = f"  {row.label}{gap}{row.value}"
    if row.badge:
        line += f"  [{row.badge}]"
    return line.rstrip()
