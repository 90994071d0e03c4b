"""Plays the matches of benchmarks/fingerprints.py in a browser."""

from pathlib import Path

from benchmarks.fingerprints import CONTENT, MATCHES
from tests.test_same_bits import RUN_OF_A_DAY

ROOT = Path(__file__).parents[2]


def check_fingerprints(tab):
    """Assert that each match has the same checksum in this tab as on the desktop."""
    tab.python("import sys; from pathlib import Path")
    for file in (ROOT / "benchmarks/fingerprints.py", *CONTENT.iterdir()):
        copy = f"Path('/tmp/checkout/{file.relative_to(ROOT).as_posix()}')"
        tab.python(f"{copy}.parent.mkdir(parents=True, exist_ok=True)")
        tab.python(f"{copy}.write_bytes({file.read_bytes()!r})")
    tab.python("sys.path.append('/tmp/checkout/benchmarks')")
    tab.python("from fingerprints import fingerprint, fingerprint_of_a_day")
    found = [f"{tab.python(f'fingerprint({name!r})')} {name}" for name in MATCHES]
    assert found == (ROOT / "tests/fingerprints.txt").read_text().splitlines(), found
    assert tab.python("fingerprint_of_a_day()") == RUN_OF_A_DAY
