"""`pong records`: medals, wins and losses, bests and accuracy."""

import argparse
import json
import sys

from rich.cells import cell_len

from pong.cli.options import Commands, add_command
from pong.play.progress import sections
from pong.storage.names import printable
from pong.storage.records import Records


def register(commands: Commands) -> None:
    parser = add_command(commands, "records", "print your medals, results and bests", run)
    parser.add_argument("--json", action="store_true", help="print JSON, shaped like the file")


def run(options: argparse.Namespace) -> int:
    records = Records()
    if problem := records.take_problem():
        print(f"pong: {problem}", file=sys.stderr)
    if options.json:
        print(json.dumps(records.shelf.model_dump(mode="json"), indent=2))
        return 1 if problem else 0
    for marks, book in {"": records.shelf, **records.shelf.marked}.items():
        if marks:
            print(f"== Marked: {printable(marks)} ==\n")
        for title, rows in sections(book).items():
            if shown := [row for row in rows if not (marks and row.value == "–")]:
                print(title, *(_line(*row) for row in shown), "", sep="\n")
    return 1 if problem else 0


def _line(label: str, value: str) -> str:
    return f"  {label}{' ' * max(2, 32 - cell_len(label))}{value}"  # some letters take two cells
