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
from scripts.build_web import NOTICES, ROOT

OUT, SPEC = ROOT / "dist/desktop", ROOT / "scripts/desktop.spec"


def licences(bundled, folder):
    """Of each package that is in it, of Python and, on Debian, of each library of the system's."""
    folder.mkdir()
    shutil.copy(ROOT / "LICENSE", folder / "pong.txt")
    (folder / "others.txt").write_text(NOTICES.partition("\n")[2])
    for place in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        if (place / "LICENSE.txt").exists():
            shutil.copy(place / "LICENSE.txt", folder / "python.txt")
    entries, owners = [line.split("|") for line in bundled.splitlines()], packages_distributions()
    names = {each for name, _ in entries for each in owners.get(name.split(".")[0], ())}
    for name in names - {"contact-pong"} | {"pyinstaller"}:
        for file in distribution(name).files or ():
            if file.name.upper().startswith(("LICENSE", "LICENCE", "COPYING")):
                shutil.copy(file.locate(), folder / f"{name}-{file.name}")
    for _, source in entries if shutil.which("dpkg") else ():
        if source.startswith(("/lib", "/usr/lib")):
            found = subprocess.run(
                ["dpkg", "-S", Path(source).name], capture_output=True, text=True
            )
            notice = Path("/usr/share/doc", found.stdout.partition(":")[0], "copyright")
            if notice.exists():
                shutil.copy(notice, folder / f"{notice.parent.name}.txt")


def main():
    icon, folder = ROOT / "assets/icons/window.png", OUT / "pong"
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "ERROR"]
        subprocess.run(
            [*command, "--distpath", OUT, "--workpath", work, SPEC], cwd=work, check=True
        )
        licences((work / "bundled.txt").read_text(encoding="utf-8"), folder / "licences")
    shutil.copy(icon, folder / "pong.png")  # Linux has no icon inside a program
    name = f"pong-{__version__}-{platform.system()}-{platform.machine()}".lower()
    archive = shutil.make_archive(
        OUT / name, "zip" if sys.platform == "win32" else "gztar", OUT, "pong"
    )
    print(f"Built {folder} and {archive} ({Path(archive).stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
