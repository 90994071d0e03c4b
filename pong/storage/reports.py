"""Reports of unexpected errors, which a player can attach to a bug."""

import platform
import sys
import traceback
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from pong.storage.files import data_folder, write_new
from pong.version import __version__

REPORTS_KEPT = 5


def report_of(error: BaseException, screens: Iterable[str]) -> str:
    """Return the text of a report: the version, the platform, the open screens and the error."""
    lines = [
        f"Contact Pong {__version__}",
        f"Python {platform.python_version()} on {sys.platform}, {platform.platform()}",
        f"Screens: {' > '.join(screens)}",
        "",
        "".join(traceback.format_exception(error)),
    ]
    # An error may quote a file's name, which can hold bytes that are no characters.
    return "\n".join(lines).encode(errors="backslashreplace").decode()


def keep_report(text: str) -> Path:
    """Save a report, delete all but the newest few, and return its path. Raises OSError."""
    folder = data_folder() / "reports"
    now = datetime.now().astimezone()
    path = write_new(folder / f"error-{now:%Y-%m-%d_%H-%M-%S-%f}.txt", text)
    others = sorted(report for report in folder.glob("error-*.txt") if report != path)
    for old in others[: -(REPORTS_KEPT - 1)]:
        old.unlink(missing_ok=True)
    return path
