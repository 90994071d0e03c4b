"""`pong records`: medals, wins and losses, bests and accuracy."""

import argparse
import json
import sys

from rich.cells import cell_len

from pong.cli.options import Commands, add_command
from pong.play.record_rows import Row, sections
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
    for title, rows in sections(records).items():
        print(title, *(_line(*row) for row in rows or [Row("Nothing yet", "")]), "", sep="\n")
    return 1 if problem else 0


def _line(label: str, value: str, badge: str) -> str:
    gap = " " * max(2, 32 - cell_len(label))  # some letters take two cells
    return f"  {label}{gap}{value}{f'  [{badge}]' if badge else ''}".rstrip()
