"""How soon the download plays its first tick, beside the same game in this Python.

It needs a display, and `python3 run.py build desktop` first.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from scripts.build_desktop import OUT

QUITTER = "import os\ndef move(view):\n    os._exit(0)\n"


def seconds_to_first_tick(command, folder):
    environment = os.environ | {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    subprocess.run([*command, "play", "--left", "bot.py"], cwd=folder, env=environment, check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(QUITTER)
        download_times = []
        venv_times = []
        for _ in range(9):  # in turns, so that a busy spell slows them both
            download_times.append(seconds_to_first_tick([OUT / "pong/pong"], folder))
            venv_times.append(seconds_to_first_tick([sys.executable, "-m", "pong"], folder))
    download = median(download_times)
    venv = median(venv_times)
    print(f"{download:.2f} s, {download / venv:.2f}× the venv's {venv:.2f} s")
