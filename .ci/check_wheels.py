"""Asks the package index whether the set-up needs a compiler anywhere. Needs uv, and minutes."""

import subprocess
import sys

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = (
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
)
RESOLVE = ["uv", "pip", "compile", "-q", "pyproject.toml", "--only-binary=:all:"]
NO_WHEELS = ("aarch64-pc-windows-msvc", "x86_64-apple-darwin 3.15")  # see docs/platforms.md
extras = [f"--extra={name}" for name in ("test", *sys.argv[1:])]

failures = 0
for platform in PLATFORMS:
    for python in PYTHONS:
        target = [f"--python-platform={platform}", f"--python-version={python}"]
        result = subprocess.run([*RESOLVE, *extras, *target], capture_output=True, text=True)
        resolved = result.returncode == 0
        should_resolve = not f"{platform} {python}".startswith(NO_WHEELS)
        if resolved != should_resolve:
            failures += 1
        print(platform, python, " ".join(result.stderr.split())[:300] or "resolves")
sys.exit(1 if failures else 0)
