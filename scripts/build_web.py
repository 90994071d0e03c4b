"""Builds the game for a browser in dist/web. With --serve, also serves it on 127.0.0.1."""

import argparse
import base64
import hashlib
import json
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

ROOT = Path(__file__).resolve().parents[1]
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
# The page is told the sizes of these, so that it can show how far the download has got.
LARGE_FILES = ("game.zip", "pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip")
RUN_IN_PYODIDE = """
const [, folder, work, script] = process.argv;
const python = await (await import(folder + "/pyodide.mjs")).loadPyodide();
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
    if not (wheels / "whole").exists():
        pip = [sys.executable, "-m", "pip", "download", "-q", "--disable-pip-version-check"]
        options = ["--no-deps", "--only-binary=:all:", "--require-hashes", *FOR_PYODIDE]
        subprocess.run([*pip, *options, "-r", pins, "-d", wheels], check=True)
        (wheels / "whole").touch()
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


def compile_in_pyodide(work):
    """Run compile_for_web.py, which leaves game.zip and python_stdlib.zip in the work folder."""
    shutil.copy(ROOT / "scripts/compile_for_web.py", work)
    arguments = [(work / "pyodide").as_uri(), work, "/build/compile_for_web.py"]
    subprocess.run(["node", "--input-type=module", "-e", RUN_IN_PYODIDE, *arguments], check=True)


def write_page(out, licences):
    """Put the page, its scripts, its icon and its notices beside the compiled game."""
    for pattern in ("*.html", "*.css", "*.js"):
        for path in (ROOT / "web").glob(pattern):
            shutil.copy(path, out)
    shutil.copy(ROOT / "assets/icons/window.png", out / "icon.png")
    notices = [(ROOT / "LICENSE").read_text(), NOTICES, FONT_LICENCE.read_text(), *licences]
    (out / "licences.txt").write_text("\n\n".join(notices), encoding="utf-8")
    sizes = {name: (out / name).stat().st_size for name in LARGE_FILES}
    (out / "sizes.json").write_text(json.dumps(sizes))


def build(out=ROOT / "dist/web"):
    """Build the whole site in the folder `out`, and return that folder."""
    if not (shutil.which("npm") and shutil.which("node")):
        sys.exit("The web build needs Node.js and npm, to fetch Pyodide and to compile for it.")
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        fetch_pyodide(work / "pyodide")
        licences = fetch_wheels(work / "game")
        gather_game(work / "game")
        compile_in_pyodide(work)
        shutil.copytree(work / "pyodide", out / "pyodide", dirs_exist_ok=True)
        shutil.copy(work / "python_stdlib.zip", out / "pyodide")
        shutil.copy(work / "game.zip", out)
    write_page(out, licences)
    return out


class _Handler(SimpleHTTPRequestHandler):
    # Windows' registry may say otherwise, and a browser refuses a module of the wrong type.
    extensions_map: ClassVar = {
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_):
        pass


def server(folder, port=0):
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=folder))


def serve(folder, port):
    """Serve a folder on 127.0.0.1 until Ctrl-C."""
    with server(folder, port) as running, suppress(KeyboardInterrupt):
        print(f"Play at http://127.0.0.1:{running.server_port}/  (Ctrl-C stops it)", flush=True)
        running.serve_forever()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true")
    parser.add_argument("--port", type=int, default=8000, help="saved games belong to the port")
    options = parser.parse_args()
    try:
        out = build()
        print(f"Built {out}", flush=True)
        if options.serve:
            serve(out, options.port)
    except subprocess.CalledProcessError:
        sys.exit("The build failed as shown above.")
    except OSError as error:
        sys.exit(f"{error}. If the port is in use, give another with --port N.")


if __name__ == "__main__":
    main()
