"""The `pong` command. `parser` lists the modules here, each of which registers its commands."""

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    try:
        from pong.cli.parser import run  # here, so that Ctrl-C during the imports is quiet too

        return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
