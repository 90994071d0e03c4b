# What PyInstaller puts in the download. scripts/build_desktop.py runs it.

import sys
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "assets/icons/window.png")
LARGE_ICON = str(ROOT / "web/pictures/icon-512.png")
VERSION = run_path(str(ROOT / "pong/version.py"))["__version__"]
NOT_IN_THE_DOWNLOAD = ("pong.envs", "pong.study.sweep_plot", "pong.ui.web", "pong.__main__")
UNWANTED = """
    numpy matplotlib gymnasium pettingzoo pytest hypothesis mypy pydantic.mypy pydantic.v1
    setuptools pygments IPython tkinter turtle turtledemo idlelib test lib2to3 ensurepip
    distutils pydoc_data antigravity this readline PIL._avif PIL._webp
""".split()


def is_wanted(entry):
    name = Path(entry[0]).as_posix()
    source = Path(entry[1]).as_posix()
    if "arcade/lib/" in source:  # 62 MB of ffmpeg for Intel Macs, or a link to it
        return False
    if name.startswith("arcade/resources/"):
        return "/shaders/" in name or name.endswith(("Sans_Regular.ttf", "Sans_Bold.ttf", "db.txt"))
    # The graphics driver needs the system's own C++ library. Arcade's hook makes VERSION a folder.
    return not name.startswith(("libstdc++", "libgcc_s", "arcade/VERSION/", "arcade/examples"))


modules = collect_submodules("pong", lambda name: not name.startswith(NOT_IN_THE_DOWNLOAD))
modules += collect_submodules("rich._unicode_data") + collect_submodules("zeroconf")
# A bot may import any of the standard library.
public = (name for name in sys.stdlib_module_names if name[0] != "_" and name not in UNWANTED)
modules += filter(find_spec, public)
found = Analysis(
    [str(ROOT / "pong/__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    excludes=UNWANTED,
    datas=[(str(ROOT / "assets"), "pong/assets")],
)
datas, binaries = list(filter(is_wanted, found.datas)), list(filter(is_wanted, found.binaries))
datas.append(("arcade/VERSION", str(Path(find_spec("arcade").origin).with_name("VERSION")), "DATA"))
Path("bundled.txt").write_text(
    "\n".join(f"{name}|{source}" for name, source, _ in found.pure + binaries), encoding="utf-8"
)

options = {}
if sys.platform == "win32":
    # A program with no console can't print in a terminal. This one hides a console that is its own.
    options = {"icon": ICON, "hide_console": "hide-early"}
elif sys.platform == "darwin":
    # With a console, the app would be marked as one for the background. It prints all the same.
    options = {"console": False}
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="pong", **options)
folder = COLLECT(program, binaries, datas, name="pong")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Contact Pong.app",
        icon=LARGE_ICON,
        version=VERSION,
        bundle_identifier="contact-pong",
        info_plist={"NSLocalNetworkUsageDescription": "To find and play games on your network."},
    )
