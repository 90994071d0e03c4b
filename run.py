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
INSTALLED, UNFINISHED, EXTRAS = VENV / "installed-from", VENV / "unfinished", VENV / "extras"
ARCADE_NEEDS = "from importlib.metadata import requires; print(*requires('arcade'), sep='\\n')"


def set_up(new_extras: "list[str]") -> None:
    import tomllib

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
    wanted = project["project"]["dependencies"] + [n for each in extras for n in offered[each]]
    install(wanted, project["tool"]["uv"]["override-dependencies"])
    EXTRAS.write_text(" ".join(extras))
    INSTALLED.write_bytes(stamp)
    UNFINISHED.unlink()


def install(wanted: "list[str]", overrides: "list[str]") -> None:
    """Two of arcade's pins have no wheels for a new Python, so they are replaced."""
    say("[1/4] pip")
    python("-m", "ensurepip", "--default-pip")
    pip = ("-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary")
    say("[2/4] arcade")
    python(*pip, "--no-deps", *(each for each in wanted if name(each) == "arcade"))
    say("[3/4] the other libraries")
    needs = subprocess.check_output([PYTHON, "-c", ARCADE_NEEDS], text=True).splitlines()
    replaced = set(map(name, overrides))
    needs = [each for each in needs if "extra ==" not in each and name(each) not in replaced]
    others = [each for each in wanted if name(each) != "arcade"]
    python(*pip, "--no-warn-conflicts", *needs, *overrides, *others)
    say("[4/4] Pong")
    python(*pip, "--no-deps", "-e", ".")


def python(*arguments: str) -> None:
    """Run a step, and show what it fetches. Standard output is kept for the game's own."""
    with subprocess.Popen([PYTHON, *arguments], cwd=ROOT, stdout=subprocess.PIPE) as step:
        for line in step.stdout:
            if line.startswith((b"Collecting", b"Installing collected")):
                say("      " + line.decode("ascii", "replace").split(" (from")[0].strip()[:70])
    if step.returncode:
        sys.exit("The set-up failed as shown above. The README lists what it needs; run it again.")


def name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower()


def read(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an old Python meets first)
        sys.exit("Pong needs Python 3.11 or newer.")
    adding = arguments[:1] == ["add"]
    target = arguments[1:2] if arguments[:1] == ["build"] else None
    if target not in (None, ["web"], ["desktop"]):
        sys.exit("Say what to build: `build web` or `build desktop`.")
    needs_builder = target == ["desktop"] and b"desktop" not in read(EXTRAS)
    try:
        set_up(arguments[1:] if adding else ["desktop"] * needs_builder)
    except KeyboardInterrupt:
        say("Stopped. The next run starts the set-up again.")
        return 130
    except OSError as error:
        sys.exit(f"The set-up failed: {error}")
    if adding:
        return 0
    if arguments[:1] == ["test"]:
        command = subprocess.Popen([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    elif target:
        command = subprocess.Popen([PYTHON, "-m", f"scripts.build_{target[0]}"], cwd=ROOT)
    elif arguments[:1] == ["web"]:
        serve = [PYTHON, "-m", "scripts.build_web", "--serve", *arguments[1:]]
        command = subprocess.Popen(serve, cwd=ROOT)
    else:  # with every open file, for `--settings <(...)`
        command = subprocess.Popen([PYTHON, "-m", "pong", *arguments], close_fds=False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command gets Ctrl-C too, and has more to say
    signal.signal(signal.SIGTERM, lambda *_: command.terminate())
    return command.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
