"""What the tests in a browser need. Without it they skip, but with CI=true they fail."""

import os
import shutil
from importlib.util import find_spec

import pytest


def unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def need(programs, libraries=()):
    """Go on only if these programs are on the path, and these libraries are installed."""
    missing = [name for name in programs if not shutil.which(name)]
    if not all(find_spec(name) for name in libraries):
        missing.append("`python3 run.py add browser`")
    if missing:
        unavailable(f"needs {' and '.join(missing)}")
