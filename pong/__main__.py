"""Runs the `pong` command as `python -m pong`, and in the download."""

import sys

from pong.cli import main

if getattr(sys, "frozen", False):  # in the download, a worker process is this same program
    import multiprocessing

    multiprocessing.freeze_support()
sys.exit(main())
