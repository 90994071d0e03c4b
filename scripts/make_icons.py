"""Makes every icon in assets/ and web/pictures/."""

from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).resolve().parents[1] / "assets"
WEB_PICTURES = ASSETS.parent / "web/pictures"
COURT = "#0b0e17"
CLEAR = (255, 255, 255, 0)


class Pen:
    """Draws on a 100 × 100 grid, oversized so that shrinking smooths the edges."""

    ZOOM = 8

    def __init__(self):
        side = 100 * self.ZOOM
        self.image = Image.new("RGBA", (side, side), CLEAR)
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
    pen.disc(50, 27, 7, CLEAR)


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
    pen.draw.rounded_rectangle((0, 0, *pen.image.size), 20 * pen.ZOOM, COURT)
    pen.line((20, 40), (20, 80), width=12, colour="#41ccff")
    pen.line((80, 20), (80, 60), width=12, colour="#ffa143")
    pen.line((32, 50), (50, 34), width=4, colour="#2a86a8")
    pen.disc(53, 31, 9, "#ecf1ff")


ICONS = (multiball, heavy_ball, long_paddle, short_paddle, wide_cone, power_shot, window)


def home_screen_icon():
    """Return the window's icon on a full square, small enough for a phone to cut a circle."""
    pen = Pen()
    window(pen)
    margin = 10 * pen.ZOOM
    side = pen.image.width + 2 * margin
    square = Image.new("RGB", (side, side), COURT)
    square.paste(pen.image, (margin, margin), mask=pen.image)
    return square


def main():
    for side in (192, 512):
        image = home_screen_icon().resize((side, side), Image.Resampling.LANCZOS)
        image.save(WEB_PICTURES / f"icon-{side}.png", optimize=True)
    for icon in ICONS:
        pen = Pen()
        icon(pen)
        side = 64 if icon is window else 160
        image = pen.image.resize((side, side), Image.Resampling.LANCZOS)
        image.save(ASSETS / "icons" / f"{icon.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
