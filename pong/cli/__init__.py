"""The `pong` command. `parser` lists the modules here, each of which registers its commands."""

INTERRUPTED = 130  # the exit status after Ctrl-C, as shells have it


def main(arguments: list[str] | None = None) -> int:
    """Run `pong` with these arguments, or else the program's own, and return the exit status."""
    try:
        from pong.cli.parser import run  # here, so that Ctrl-C during the imports is quiet too

        return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
