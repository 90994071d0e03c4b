"""Makes every sound and icon in assets/."""

import math
import struct
import wave
from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).resolve().parents[1] / "assets"
RATE = 44_100

# A sound is notes in a row: (hertz at the start, hertz at the end, seconds), and a loudness.
SOUNDS = {
    "hit": ([(330, 310, 0.11)], 0.8),
    "smash": ([(420, 200, 0.03), (120, 48, 0.3)], 0.9),
    "wall": ([(196, 180, 0.07)], 0.5),
    "bumper": ([(262, 392, 0.09)], 0.55),
    "ball": ([(1250, 1100, 0.035)], 0.5),
    "point": ([(392, 392, 0.09), (294, 294, 0.09), (196, 180, 0.26)], 0.7),
    "win": ([(392, 392, 0.11), (494, 494, 0.11), (587, 587, 0.11), (784, 784, 0.45)], 0.6),
    "tick": ([(660, 660, 0.035)], 0.25),
    "select": ([(880, 880, 0.08)], 0.3),
    "pocket": ([(240, 110, 0.18)], 0.7),
    "multiball": ([(659, 659, 0.06), (831, 831, 0.06), (988, 988, 0.14)], 0.5),
    "heavy_ball": ([(150, 70, 0.34)], 0.9),
    "long_paddle": ([(330, 660, 0.26)], 0.5),
    "short_paddle": ([(740, 330, 0.22)], 0.5),
    "wide_cone": ([(523, 440, 0.09), (523, 698, 0.09), (523, 880, 0.14)], 0.5),
    "power_shot": ([(220, 1320, 0.12), (1320, 1320, 0.12)], 0.45),
}


def note(start, end, seconds):
    """A soft square wave that rises in 2 ms, so as not to click, and dies away."""
    count, phase = round(seconds * RATE), 0.0
    for index in range(count):
        share = index / count
        phase += math.tau * (start + (end - start) * share) / RATE
        tone = math.sin(phase) + math.sin(3 * phase) / 5 + math.sin(5 * phase) / 14
        yield tone * min(1, index / (0.002 * RATE)) * (1 - share) ** 2


def write_sound(path, notes, loudness):
    samples = [round(30_000 * loudness * sample) for each in notes for sample in note(*each)]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


class Pen:
    """Draws on a 100 × 100 grid, oversized so that shrinking smooths the edges."""

    ZOOM = 8

    def __init__(self):
        self.image = Image.new("RGBA", (100 * self.ZOOM,) * 2, (255, 255, 255, 0))
        self.draw = ImageDraw.Draw(self.image)

    def disc(self, x, y, radius, colour="white"):
        self.draw.circle((x * self.ZOOM, y * self.ZOOM), radius * self.ZOOM, colour)

    def line(self, *points, width=8, colour="white"):
        self.draw.line(self._zoomed(points), colour, width * self.ZOOM)
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def polygon(self, *points):
        self.draw.polygon(self._zoomed(points), "white")

    def _zoomed(self, points):
        return [(x * self.ZOOM, y * self.ZOOM) for x, y in points]


def multiball(pen):
    for x, y in ((50, 26), (26, 66), (74, 66)):
        pen.disc(x, y, 16)


def heavy_ball(pen):
    pen.polygon((30, 38), (70, 38), (84, 82), (16, 82))
    pen.disc(50, 27, 15)
    pen.disc(50, 27, 7, (255, 255, 255, 0))


def long_paddle(pen):
    pen.line((50, 10), (50, 90))
    pen.line((30, 29), (50, 9), (70, 29))
    pen.line((30, 71), (50, 91), (70, 71))


def short_paddle(pen):
    pen.line((28, 10), (50, 30), (72, 10))
    pen.line((28, 90), (50, 70), (72, 90))
    pen.line((26, 50), (74, 50))


def wide_cone(pen):
    for end in ((52, 9), (80, 27), (90, 50), (80, 73), (52, 91)):
        pen.line((16, 50), end, width=7)


def power_shot(pen):
    pen.polygon((62, 4), (22, 56), (46, 56), (38, 96), (80, 40), (54, 40))


def window(pen):
    pen.draw.rounded_rectangle((0, 0, *pen.image.size), 20 * pen.ZOOM, "#0b0e17")
    pen.line((20, 40), (20, 80), width=12, colour="#41ccff")
    pen.line((80, 20), (80, 60), width=12, colour="#ffa143")
    pen.line((32, 50), (50, 34), width=4, colour="#2a86a8")
    pen.disc(53, 31, 9, "#ecf1ff")


ICONS = (multiball, heavy_ball, long_paddle, short_paddle, wide_cone, power_shot, window)


def main():
    for folder in ("sounds", "icons"):
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
    for name, (notes, loudness) in SOUNDS.items():
        write_sound(ASSETS / "sounds" / f"{name}.wav", notes, loudness)
    for icon in ICONS:
        pen = Pen()
        icon(pen)
        side = 64 if icon is window else 160
        pen.image.resize((side, side), Image.Resampling.LANCZOS).save(
            ASSETS / "icons" / f"{icon.__name__}.png", optimize=True
        )


if __name__ == "__main__":
    main()
