"""This saves one point of a replay as an animated GIF."""

from collections.abc import Iterator
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops, ImageColor

from pong.physics.world import TICK_RATE
from pong.replay import painter
from pong.replay.highlights import Point
from pong.replay.replay import Replay
from pong.storage.files import write_atomically

_SIZE = (640, 360)
_FRAME_MILLISECONDS = 40  # a GIF counts in hundredths of a second
_LAST_FRAME_MILLISECONDS = 1000
_MOST_TICKS = 120 * TICK_RATE  # of a longer point, the end is kept
_TRAIL_TICKS = range(3, 19, 3)  # a trail joins the places of a ball this many ticks ago
_SHADES = 16  # of each colour
_ONE_PIXEL = (0, 0, 1, 1)  # a frame can't be empty, even if nothing has changed
_END_OF_FILE = b";"


def save_gif(replay: Replay, point: Point, path: Path) -> None:
    write_atomically(path, b"".join(_encoded(replay, point)))


def _encoded(replay: Replay, point: Point) -> Iterator[bytes]:
    """Yield the bytes of the GIF. Each frame holds only the box in which something changed.

    Pillow's `save` would hold every picture in memory at once.
    """
    palette = _palette()
    previous = None
    for tick in _frame_ticks(point):
        frame = _paint_frame(replay, tick, palette)
        if previous is None:
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0})  # 0 loops for ever
            yield from header
            box = (0, 0, *_SIZE)
        else:
            box = ImageChops.difference(frame, previous).getbbox() or _ONE_PIXEL
        left, top, _, _ = box
        duration = _LAST_FRAME_MILLISECONDS if tick == point.end else _FRAME_MILLISECONDS
        yield from GifImagePlugin.getdata(frame.crop(box), (left, top), duration=duration)
        previous = frame
    yield _END_OF_FILE


def _frame_ticks(point: Point) -> list[int]:
    """Return the tick that each frame shows. The last is the end of the point."""
    start = max(point.start, point.end - _MOST_TICKS)
    ticks_per_frame = _FRAME_MILLISECONDS * TICK_RATE / 1000
    frame_count = int((point.end - start) / ticks_per_frame)
    ticks = [start + int(frame * ticks_per_frame) for frame in range(frame_count)]
    return [*ticks, point.end]


def _paint_frame(replay: Replay, tick: int, palette: Image.Image) -> Image.Image:
    """Return the picture of one tick, with the balls' trails, in the palette's colours."""
    trail = [replay.view(tick - age) for age in _TRAIL_TICKS if age <= tick]
    picture = painter.paint(replay.view(tick), _SIZE, trail)
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def _palette() -> Image.Image:
    """Return a palette of the painter's colours, each in shades that fade into the court's.

    The shades are for the smooth edges of shapes.
    """
    court = ImageColor.getrgb(painter.COURT)
    channels = []  # the red, green and blue of one shade after another
    for colour in (painter.LINE, painter.TEXT, painter.GOOD, *painter.COLOURS.values()):
        for shade in range(_SHADES):
            for dark, bright in zip(court, ImageColor.getrgb(colour), strict=True):
                channels.append(round(dark + (bright - dark) * shade / (_SHADES - 1)))
    palette = Image.new("P", (1, 1))
    palette.putpalette(channels)
    return palette
