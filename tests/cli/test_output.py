"""The command, when its output or the disk lets it down."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.slow import slow

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")


def shell(line):
    command = line.replace("pong", '"$0" -m pong')
    return subprocess.run(
        ["sh", "-c", command, sys.executable], capture_output=True, text=True, timeout=60
    )


@linux
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pong shots > /dev/full", "No space left"),
        slow("PYTHONUNBUFFERED=1 pong --help > /dev/full", "No space left"),
        slow("pong shots --csv >&-", "Bad file descriptor"),
    ],
)
def test_failing_output_gives_one_line_and_a_failure(line, cause):
    result = shell(line)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert cause in result.stderr


@linux
def test_a_file_that_cannot_be_finished_is_not_left_half_written():
    result = shell("ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 pong settings --init")
    assert (result.returncode, list(Path().iterdir())) == (2, [])
    assert "File too large" in result.stderr


def test_a_name_that_the_terminal_cannot_spell_is_escaped():
    result = subprocess.run(
        [sys.executable, "-m", "pong", "settings", "--init", "--settings", "日本.toml"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
        timeout=60,
    )
    assert rb"\u65e5\u672c.toml" in result.stdout
    assert Path("日本.toml").exists()
