"""Builds the game for a browser in dist/web. With --serve, also serves it on 127.0.0.1."""

import argparse
import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar

from scripts.web_site import write_archive, write_site

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "dist/web"
CACHE = ROOT / "dist/downloads"
PYODIDE = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
FOR_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
DESKTOP_ONLY = shutil.ignore_patterns(
    "__pycache__", "__main__.py", "cli", "envs", "host", "net", "network*", "gif.py", "painter.py",
    "inspection.py", "pool.py", "profile.py", "simulation.py", "sweep_plot.py", "tournament.py",
    "checks", "luck.py",
)  # fmt: skip
UNUSED_IN_WHEELS = (".dist-info", "/v1/", ".pyi", "mypy")  # parts of files' names
# JavaScript for Node, which runs a Python script in Pyodide with the work folder as /build.
RUN_IN_PYODIDE = """
const [, folder, work, script] = process.argv;
const { loadPyodide } = await import(folder + "/pyodide.mjs");
const env = { PYTHONNODEBUGRANGES: "1" }; // columns, which a traceback with no source can't show
const python = await loadPyodide({ env });
python.mountNodeFS("/build", work);
python.runPython(python.FS.readFile(script, { encoding: "utf8" }));
"""
NOTICES = """Pyodide: Mozilla Public License 2.0, https://github.com/pyodide/pyodide
Python: PSF License, https://docs.python.org/3/license.html
"""
FONT_LICENCE = ROOT / "scripts/font_licence.txt"


def fetch_pyodide(folder):
    """Unpack the pinned Pyodide, which is Python for a browser, into a new folder."""
    archive = CACHE / f"pyodide-{PYODIDE}.tgz"
    if not archive.exists():
        subprocess.run(
            [shutil.which("npm"), "pack", "-s", f"pyodide@{PYODIDE}"],
            cwd=CACHE,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    digest = hashlib.sha512(archive.read_bytes()).digest()
    if base64.b64encode(digest).decode() != PYODIDE_SHA512:
        sys.exit(f"{archive} is not the file that was pinned. Delete it, and try again.")
    folder.mkdir()
    with tarfile.open(archive) as package:
        for name in (*PYODIDE_FILES, "python_stdlib.zip"):
            (folder / name).write_bytes(package.extractfile(f"package/{name}").read())


def fetch_wheels(folder):
    """Unpack the libraries that web/wheels.txt pins into a folder, and return their licences."""
    pins = ROOT / "web/wheels.txt"
    wheels = CACHE / hashlib.sha256(pins.read_bytes()).hexdigest()[:12]
    finished_marker = wheels / "whole"  # a download that was cut short has none
    if not finished_marker.exists():
        pip = [sys.executable, "-m", "pip", "download", "-q", "--disable-pip-version-check"]
        options = ["--no-deps", "--only-binary=:all:", "--require-hashes", *FOR_PYODIDE]
        subprocess.run([*pip, *options, "-r", pins, "-d", wheels], check=True)
        finished_marker.touch()
    licences = []
    for wheel in sorted(wheels.glob("*.whl")):
        with zipfile.ZipFile(wheel) as files:
            for name in files.namelist():
                if "LICENSE" in name.upper():
                    licences.append(f"{wheel.name}\n\n{files.read(name).decode()}")
                elif not any(part in name for part in UNUSED_IN_WHEELS):
                    files.extract(name, folder)
    return licences


def gather_game(folder):
    """Copy the code, the assets and the fonts that the game needs in a browser into a folder."""
    shutil.copytree(ROOT / "pong", folder / "pong", ignore=DESKTOP_ONLY)
    (folder / "pong/study/sweep.py").unlink()
    (folder / "pong/play/solver.py").unlink()
    assets = shutil.copytree(ROOT / "assets", folder / "pong/assets")
    fonts = Path(find_spec("arcade").origin).parent / "resources/system/fonts/ttf/Liberation"
    (assets / "fonts").mkdir()
    for weight, face in (("normal", "Regular"), ("bold", "Bold")):
        shutil.copy(fonts / f"Liberation_Sans_{face}.ttf", assets / f"fonts/{weight}.ttf")


def set_sound_apart(work):
    """Move the sounds and the music out of the game's folder, as they come after the title."""
    for name in ("sounds", "music"):
        shutil.move(work / "game/pong/assets" / name, work / "sound" / name)


def compile_in_pyodide(work):
    """Run compile_for_web.py, which compiles the game and unpacks the standard library."""
    shutil.copy(ROOT / "scripts/compile_for_web.py", work)
    arguments = [(work / "python").as_uri(), work, "/build/compile_for_web.py"]
    subprocess.run(["node", "--input-type=module", "-e", RUN_IN_PYODIDE, *arguments], check=True)
    (work / "python/python_stdlib.zip").unlink()


def build(out=SITE, address=""):
    """Build the whole site in the folder `out`, and return that folder.

    `address` is where the page will be, with its last slash. Some chats need it for the picture.
    """
    if not (shutil.which("npm") and shutil.which("node")):
        sys.exit("The web build needs Node.js and npm, to fetch Pyodide and to compile for it.")
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        fetch_pyodide(work / "python")
        licences = fetch_wheels(work / "libraries")
        gather_game(work / "game")
        set_sound_apart(work)
        compile_in_pyodide(work)
        release = work / "release"
        release.mkdir()
        shutil.move(work / "python/pyodide.asm.wasm", release / "python.wasm")
        for name in ("python", "libraries", "game", "sound"):
            # Some hosts would unpack a .gz on its way, so the name does not tell.
            write_archive(work / name, release / f"{name}.bin")
        write_site(out, release, address)
    notices = [(ROOT / "LICENSE").read_text(), NOTICES, FONT_LICENCE.read_text(), *licences]
    (out / "licences.txt").write_text("\n\n".join(notices), encoding="utf-8")
    return out


class _Handler(SimpleHTTPRequestHandler):
    # Windows' registry may say otherwise, and a browser refuses a module of the wrong type.
    extensions_map: ClassVar = {".js": "text/javascript", ".wasm": "application/wasm"}

    def log_message(self, *_):
        pass


def server(folder, port=0):
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=folder))


def serve(folder, port):
    """Serve a folder on 127.0.0.1 until Ctrl-C."""
    with server(folder, port) as running, suppress(KeyboardInterrupt):
        print(f"Play at http://127.0.0.1:{running.server_port}/  (Ctrl-C stops it)", flush=True)
        running.serve_forever()


def page_address(text):
    """Return the address of the page's folder, with its last slash."""
    if not text.startswith(("https://", "http://")):
        raise argparse.ArgumentTypeError("must begin with https:// or http://")
    return text.removesuffix("index.html").rstrip("/") + "/"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true")
    parser.add_argument("--port", type=int, default=8000, help="saved games belong to the port")
    parser.add_argument("--address", type=page_address, help="where the page will be published")
    options = parser.parse_args()
    try:
        shutil.rmtree(SITE, ignore_errors=True)  # or an older release would be published too
        out = build(SITE, options.address or "")
        print(f"Built {out}", flush=True)
        if options.serve:
            serve(out, options.port)
    except subprocess.CalledProcessError:
        sys.exit("The build failed as shown above.")
    except OSError as error:
        sys.exit(f"{error}. If the port is in use, give another with --port N.")


if __name__ == "__main__":
    main()
