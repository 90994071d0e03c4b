"""Builds a folder and an archive in dist/desktop that run with no Python, on this system."""

import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from pong import __version__
from scripts.download_readme import readme_for

ROOT = Path(__file__).resolve().parents[1]
OUT = ROOT / "dist/desktop"
SPEC = ROOT / "scripts/desktop.spec"
ICON = ROOT / "assets/icons/window.png"
MAC_APP = "Contact Pong.app"  # as desktop.spec names it


def gather_licences(bundled, folder):
    """Fill a folder with the licence of everything in the build.

    `bundled` is the list that desktop.spec writes, with a line `NAME|SOURCE` for each file.
    """
    entries = [line.split("|") for line in bundled.splitlines()]
    folder.mkdir()
    shutil.copy(ROOT / "LICENSE", folder / "pong.txt")
    shutil.copy(ROOT / "scripts/font_licence.txt", folder / "liberation-sans.txt")
    copy_python_licence(folder)
    copy_package_licences([name for name, _ in entries], folder)
    if shutil.which("dpkg"):
        copy_debian_licences([source for _, source in entries], folder)


def copy_python_licence(folder):
    for place in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):  # the second is conda's, on Windows
            if (place / name).exists():
                shutil.copy(place / name, folder / "python.txt")


def copy_package_licences(modules, folder):
    """Copy the licences of the packages that these modules come from, and PyInstaller's."""
    owners = packages_distributions()
    packages = {"pyinstaller"}
    for module in modules:
        top_level = module.split(".")[0]
        packages.update(owners.get(top_level, ()))
    packages.discard("contact-pong")
    for package in packages:
        for file in distribution(package).files or ():
            if file.name.upper().startswith(("LICENSE", "LICENCE", "COPYING")):
                shutil.copy(file.locate(), folder / f"{package}-{file.name}")


def copy_debian_licences(sources, folder):
    """Copy Debian's copyright notice for each of these files that is a system library."""
    for source in sources:
        if not source.startswith(("/lib", "/usr/lib")):
            continue
        found = subprocess.run(["dpkg", "-S", Path(source).name], capture_output=True, text=True)
        package = found.stdout.partition(":")[0]
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.exists():
            shutil.copy(notice, folder / f"{notice.parent.name}.txt")


def run_pyinstaller(folder):
    """Build the program in a new folder, and return the list of what went into it."""
    with tempfile.TemporaryDirectory() as work:
        built = Path(work, "built")
        command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "ERROR"]
        command += ["--distpath", built, "--workpath", work, SPEC]
        subprocess.run(command, cwd=work, check=True)
        if sys.platform == "darwin":
            # Nothing is added inside the app, as that would break its signature.
            folder.mkdir()
            shutil.move(built / MAC_APP, folder)
        else:
            shutil.move(built / "pong", folder)
        return Path(work, "bundled.txt").read_text(encoding="utf-8")


def main():
    folder = OUT / "pong"
    OUT.mkdir(parents=True, exist_ok=True)
    if folder.exists():
        shutil.rmtree(folder)
    bundled = run_pyinstaller(folder)
    gather_licences(bundled, folder / "licences")
    (folder / "README.txt").write_text(readme_for(sys.platform), encoding="utf-8")
    if sys.platform == "linux":
        shutil.copy(ICON, folder / "pong.png")  # Linux has no icon inside a program

    system = "macos" if sys.platform == "darwin" else platform.system()
    name = f"pong-{__version__}-{system}-{platform.machine()}".lower()
    # An app has symbolic links, which Python's zips don't keep.
    archive_format = "zip" if sys.platform == "win32" else "gztar"
    archive = shutil.make_archive(OUT / name, archive_format, root_dir=OUT, base_dir="pong")
    megabytes = Path(archive).stat().st_size / 1e6
    print(f"Built {folder} and {archive} ({megabytes:.1f} MB)")


if __name__ == "__main__":
    main()
