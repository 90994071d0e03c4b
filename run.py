"""Set the project up in .venv on first use, then play or test.

python3 run.py             play; further arguments go to the `pong` command
python3 run.py test        run the tests; further arguments go to pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up() -> None:
    wanted = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    installed = VENV / "installed-from"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print("Setting up .venv (first run only) ...", file=sys.stderr)
    if not PYTHON.exists():  # one that uv made is kept, and only lacks pip
        venv.create(VENV, symlinks=os.name != "nt")
    for step in (["ensurepip", "--default-pip"], ["pip", "install", "-q", "-e", ".[test]"]):
        if subprocess.call([PYTHON, "-m", *step], cwd=ROOT, stdout=subprocess.DEVNULL):
            sys.exit("The set-up failed as shown above; the README lists what it needs.")
    installed.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an old Python meets first)
        sys.exit("Pong needs Python 3.11 or newer.")
    set_up()
    if arguments[:1] == ["test"]:
        command = subprocess.Popen([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    else:
        command = subprocess.Popen([PYTHON, "-m", "pong", *arguments])
    try:
        return command.wait()
    except KeyboardInterrupt:  # the command got the Ctrl-C too: let it finish what it has to say
        return command.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
