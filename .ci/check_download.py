"""Unpacks the newest download in dist/desktop, and plays it with no Python on the path.

On Linux it needs a display: run it under xvfb-run.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MAC_APP = "Contact Pong.app"
PROGRAMS = {"linux": "pong", "win32": "pong.exe", "darwin": f"{MAC_APP}/Contents/MacOS/pong"}
LICENCES = ("pong.txt", "python.txt", "liberation-sans.txt", "arcade-*", "pyglet-*")
SYSTEM_VARIABLES = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP")
OLD_OPENGL = "OpenGL is too old"
PATIENCE = 120  # seconds, for any one command


class Download:
    """An archive that is unpacked in an empty home folder."""

    def __init__(self, archive, home):
        shutil.unpack_archive(archive, home / "unpacked")
        self.home = home
        self.folder = home / "unpacked/pong"

    def start(self, *arguments):
        """Start the program, with all that it prints in one pipe."""
        environment = {name: os.environ[name] for name in SYSTEM_VARIABLES if name in os.environ}
        environment["PATH"] = str(self.home / "nowhere")
        environment["PYGLET_AUDIO"] = "silent"
        for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            environment[name] = str(self.home)
        return subprocess.Popen(
            [self.folder / PROGRAMS[sys.platform], *arguments],
            cwd=self.home,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )

    def run(self, *arguments):
        """Run a command that must succeed, and return what it printed."""
        command = self.start(*arguments)
        try:
            printed, _ = command.communicate(timeout=PATIENCE)
        finally:
            command.kill()
        assert command.returncode == 0, printed
        return printed

    def folder_in_readme(self, kind):
        """Return the folder that the README calls the "Config" or the "Data" folder."""
        readme = (self.folder / "README.txt").read_text(encoding="utf-8")
        named = re.search(rf"{kind} folder: +(?:~|%LOCALAPPDATA%).(.+)", readme)
        return self.home / named[1]


def check_files(download):
    for pattern in LICENCES:
        assert list(download.folder.glob(f"licences/{pattern}")), f"No licence {pattern}"
    if sys.platform == "darwin":  # macOS calls an app damaged if its signature doesn't hold
        verify = ["codesign", "--verify", "--deep", "--strict"]
        subprocess.run([*verify, download.folder / MAC_APP], check=True)


def check_config_folder(download):
    """Put a settings file where the README says, which makes every later match one point long."""
    config = download.folder_in_readme("Config")
    config.mkdir(parents=True)
    (config / "settings.toml").write_text("[match]\npoints_to_win = 1\n")
    printed = download.run("settings")
    assert "points_to_win = 1\n" in printed, printed


def check_league(download):
    """Play a bot from a file, in worker processes."""
    printed = download.run("tournament", "sniper.py", "easy", "--matches", "2", "--jobs", "2")
    assert "sniper" in printed, printed
    print(printed)


def check_window(download):
    """Play a match in the window. It ends by itself, and its replay shows that it ran."""
    replay_folder = download.folder_in_readme("Data") / "replays"
    game = download.start("play", "--left", "sniper.py", "--right", "easy", "--seed", "1")
    deadline = time.monotonic() + PATIENCE
    replays = []
    while not replays and game.poll() is None and time.monotonic() < deadline:
        time.sleep(1)
        replays = list(replay_folder.glob("*.pongreplay"))
    game.kill()
    printed, _ = game.communicate()

    # A build machine may have no graphics card. On Linux, Mesa stands in for one.
    if OLD_OPENGL in printed and sys.platform != "linux":
        print("The window was not tried, as this machine has no OpenGL 3.3.")
        return
    assert replays, f"The window left no replay.\n{printed}"
    print(download.run("replay", "--check", replays[0]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most-megabytes", type=float, help="fail if the archive is larger")
    options = parser.parse_args()
    archives = list(ROOT.glob("dist/desktop/pong-*"))
    if not archives:
        sys.exit("There is no download. Make one with `python3 run.py build desktop`.")
    archive = max(archives, key=os.path.getmtime)
    megabytes = archive.stat().st_size / 1e6
    if options.most_megabytes and megabytes > options.most_megabytes:
        sys.exit(f"{archive.name} has grown to {megabytes:.1f} MB.")

    # Windows may hold a program's files for a moment after it ends.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        download = Download(archive, Path(home))
        shutil.copy(ROOT / "examples/bots/sniper.py", home)
        check_files(download)
        check_config_folder(download)
        check_league(download)
        check_window(download)


if __name__ == "__main__":
    main()
