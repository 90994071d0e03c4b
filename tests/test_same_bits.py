"""The rules, the physics and the computer give the same bits on every machine."""

import ast
from pathlib import Path

import pytest

from benchmarks.fingerprints import MATCHES, fingerprint, fingerprint_of_a_day

ROOT = Path(__file__).parents[1]
PACKAGES = ["physics", "match", "players", "session"]
RUN_OF_A_DAY = "8a1d85a6b9ce38d4"  # if it changes, shared links open another run
EXACT_MATHS = {"sqrt", "copysign", "ceil", "floor", "isfinite", "isnan", "isinf", "inf", "pi"}
EXACT_MATHS |= {"fsum"}  # exactly rounded, so the order of its terms makes no difference
INEXACT_BUILTINS = {"pow", "sum", "hash", "complex"}
INEXACT_MODULES = {"random", "statistics", "cmath", "numpy"}


def platform_maths(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.BinOp(ast.Constant(int()), ast.Pow(), ast.Constant(int())):
                pass  # whole numbers are exact
            case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()):
                yield "**"
            case ast.Name(name) if name in INEXACT_BUILTINS:
                yield name
            case ast.Attribute(ast.Name("math"), name) if name not in EXACT_MATHS:
                yield name
            case ast.ImportFrom("math", names):
                yield from {each.name for each in names} - EXACT_MATHS
            case ast.ImportFrom(name) | ast.alias(name) if name in INEXACT_MODULES:
                yield name


@pytest.mark.parametrize("package", PACKAGES)
def test_no_platform_maths_is_used(package):
    # imports.py lends `random` to a user's bot, whose maths are its own affair.
    files = [each for each in (ROOT / "pong" / package).rglob("*.py") if each.name != "imports.py"]
    assert files
    assert [(file.name, use) for file in files for use in platform_maths(file.read_bytes())] == []


@pytest.mark.parametrize("name", ["feeds", "timetable", "survival_machine", "survival", "today"])
def test_a_days_run_uses_no_platform_maths(name):
    assert list(platform_maths((ROOT / f"pong/play/{name}.py").read_bytes())) == []


def test_a_days_run_has_its_fixed_checksum():
    assert fingerprint_of_a_day() == RUN_OF_A_DAY


@pytest.mark.parametrize(
    "source",
    ["x **= 2", "2 ** 0.5", "math.sin(x)", "from math import hypot", "sum(x)", "import random"],
)
def test_the_check_notices_platform_maths(source):
    assert list(platform_maths(source))


@pytest.mark.parametrize("name", MATCHES)
def test_a_whole_match_has_its_fixed_checksum(name):
    """If you changed the rules on purpose, see "The same bits everywhere" in the architecture."""
    fixed = (ROOT / "tests/fingerprints.txt").read_text().splitlines()
    assert f"{fingerprint(name)} {name}" in fixed
