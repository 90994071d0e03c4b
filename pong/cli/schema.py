"""`pong schema`: the JSON Schema of a kind of file, for an editor."""

import argparse
import json

from pong.cli.options import Commands
from pong.content.json_schema import SCHEMA_KINDS, json_schema


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "schema",
        help="print the JSON Schema of a kind of file",
        description="Print the JSON Schema of a kind of file, for your editor.",
    )
    parser.add_argument("kind", choices=SCHEMA_KINDS, metavar="KIND", help=", ".join(SCHEMA_KINDS))
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    print(json.dumps(json_schema(options.kind), indent=2))
    return 0
