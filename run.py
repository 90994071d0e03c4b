"""Set the project up in .venv on first use, then play or test.

python3 run.py             play; further arguments go to the `pong` command
python3 run.py test        run the tests; further arguments go to pytest
python3 run.py add EXTRA   also install an extra of pyproject.toml, such as plot or rl
python3 run.py web         build the game for a browser, and serve it on 127.0.0.1
python3 run.py build web   only build it, in dist/web; `build desktop` makes a download
"""

import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed-from"  # the pyproject.toml and the folder of the last set-up
UNFINISHED = VENV / "unfinished"  # exists while a set-up is under way, or if one was cut short
EXTRAS = VENV / "extras"  # the names of the extras that are installed
ARCADE_NEEDS = "from importlib.metadata import requires; print(*requires('arcade'), sep='\\n')"


def set_up(new_extras: "list[str]") -> None:
    """Make .venv and install the project in it, unless it is already up to date."""
    import tomllib  # here, so that an old Python gets as far as being told that it is too old

    recipe = (ROOT / "pyproject.toml").read_bytes()
    stamp = recipe + bytes(ROOT)
    if not new_extras and PYTHON.exists() and read(INSTALLED) == stamp:
        return
    project = tomllib.loads(recipe.decode())
    offered = project["project"]["optional-dependencies"]
    if not set(new_extras) <= offered.keys():
        sys.exit(f"The extras are {', '.join(offered)}.")
    old_extras = read(EXTRAS)
    extras = sorted({"test", *old_extras.decode().split(), *new_extras} & offered.keys())

    say("Setting up .venv. This is done once, and takes about a minute.")
    if UNFINISHED.exists() or not PYTHON.exists():  # half a package can't be told from a whole one
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    UNFINISHED.touch()
    EXTRAS.write_bytes(old_extras)
    INSTALLED.unlink(missing_ok=True)
    wanted = list(project["project"]["dependencies"])
    for extra in extras:
        wanted += offered[extra]
    install(wanted, project["tool"]["uv"]["override-dependencies"])
    EXTRAS.write_text(" ".join(extras))
    INSTALLED.write_bytes(stamp)
    UNFINISHED.unlink()


def install(wanted: "list[str]", overrides: "list[str]") -> None:
    """Install the wanted libraries, and then Pong.

    Two versions that arcade pins have no wheels for a new Python. So arcade is installed alone,
    and the `overrides` take the place of those two.
    """
    say("[1/4] pip")
    python("-m", "ensurepip", "--default-pip")
    pip = ("-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary")
    say("[2/4] arcade")
    python(*pip, "--no-deps", *(each for each in wanted if name(each) == "arcade"))
    say("[3/4] the other libraries")
    replaced = {name(each) for each in overrides}
    needs = [each for each in arcade_needs() if name(each) not in replaced]
    others = [each for each in wanted if name(each) != "arcade"]
    python(*pip, "--no-warn-conflicts", *needs, *overrides, *others)
    say("[4/4] Pong")
    python(*pip, "--no-deps", "-e", ".")


def arcade_needs() -> "list[str]":
    """Return the requirements of the installed arcade, without those of its extras."""
    lines = subprocess.check_output([PYTHON, "-c", ARCADE_NEEDS], text=True).splitlines()
    return [line for line in lines if "extra ==" not in line]


def python(*arguments: str) -> None:
    """Run a step of the set-up in .venv's Python, and say which packages it fetches."""
    with subprocess.Popen([PYTHON, *arguments], cwd=ROOT, stdout=subprocess.PIPE) as step:
        for line in step.stdout:
            if line.startswith((b"Collecting", b"Installing collected")):
                news = line.decode("ascii", "replace").split(" (from")[0].strip()
                say(f"      {news[:70]}")
    if step.returncode:
        sys.exit("The set-up failed as shown above. The README lists what it needs; run it again.")


def name(requirement: str) -> str:
    """Return the package's name in a requirement, such as "rich" in "rich>=13"."""
    return re.split(r"[^\w.-]", requirement)[0].lower()


def read(path: Path) -> bytes:
    """Return the file's bytes, or none if there is no such file."""
    return path.read_bytes() if path.exists() else b""


def say(text: str) -> None:
    """Print to standard error, since standard output may be a pipe for the game's own results."""
    print(text, file=sys.stderr, flush=True)


def extras_for(verb: str, rest: "list[str]") -> "list[str]":
    """Return the extras that have to be added to .venv for this command line."""
    if verb == "add":
        return rest
    if verb == "build" and rest[0] == "desktop" and b"desktop" not in read(EXTRAS):
        return ["desktop"]
    return []


def start(verb: str, rest: "list[str]", arguments: "list[str]") -> subprocess.Popen:
    """Start the tests, a build or the game, in .venv's Python."""
    if verb == "test":
        return subprocess.Popen([PYTHON, "-m", "pytest", *rest], cwd=ROOT)
    if verb == "build":
        return subprocess.Popen([PYTHON, "-m", f"scripts.build_{rest[0]}", *rest[1:]], cwd=ROOT)
    if verb == "web":
        return subprocess.Popen([PYTHON, "-m", "scripts.build_web", "--serve", *rest], cwd=ROOT)
    # The game inherits every open file, so that `--settings <(...)` works.
    return subprocess.Popen([PYTHON, "-m", "pong", *arguments], close_fds=False)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an old Python meets first)
        sys.exit("Pong needs Python 3.11 or newer.")
    verb = arguments[0] if arguments else ""
    rest = arguments[1:]
    if verb == "build" and rest[:1] not in (["web"], ["desktop"]):
        sys.exit("Say what to build: `build web` or `build desktop`.")
    try:
        set_up(extras_for(verb, rest))
    except KeyboardInterrupt:
        say("Stopped. The next run starts the set-up again.")
        return 130
    except OSError as error:
        sys.exit(f"The set-up failed: {error}")
    if verb == "add":
        return 0
    command = start(verb, rest, arguments)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command gets Ctrl-C too, and has more to say
    signal.signal(signal.SIGTERM, lambda *_: command.terminate())
    return command.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
