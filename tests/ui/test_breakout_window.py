import os
import subprocess
import sys
from pathlib import Path

from PIL import ImageGrab

from tests.ui.test_real_keys import eventually

BREAKOUT = Path(__file__).parents[2] / "examples" / "breakout.py"


def test_the_example_opens_and_its_paddle_follows_the_mouse(xdotool):
    def paddle_is_under_the_pointer():
        xdotool("windowmove", found, 0, 0, "mousemove", 101, 300, "mousemove", 100, 300)
        picture = ImageGrab.grab((100, 560, 101, 561), xdisplay=os.environ["DISPLAY"])
        return picture.getpixel((0, 0))[:3] == (255, 255, 255)

    with subprocess.Popen([sys.executable, BREAKOUT]) as process:
        try:
            found = xdotool("search", "--sync", "--onlyvisible", "--name", "^Breakout$").strip()
            eventually(paddle_is_under_the_pointer)
        finally:
            process.kill()
