"""A point as a GIF."""

from collections.abc import Iterator
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops, ImageColor

from pong.physics.world import TICK_RATE
from pong.replay import painter
from pong.replay.highlights import Point
from pong.replay.replay import Replay
from pong.storage.files import write_atomically

_SIZE = (640, 360)
_MILLISECONDS, _LAST_MILLISECONDS = 40, 1000  # a GIF counts in hundredths of a second
_MOST_TICKS = 120 * TICK_RATE  # of a longer point, the end is kept
_TRAIL_TICKS = range(3, 19, 3)
_SHADES = 16


def save_gif(replay: Replay, point: Point, path: Path) -> None:
    write_atomically(path, b"".join(_encoded(replay, point)))


def _encoded(replay: Replay, point: Point) -> Iterator[bytes]:
    """Frame by frame, as Pillow's `save` would hold every picture in memory at once."""
    start, gap = max(point.start, point.end - _MOST_TICKS), _MILLISECONDS * TICK_RATE / 1000
    ticks = [start + int(frame * gap) for frame in range(int((point.end - start) / gap))]
    palette, before = _palette(), None
    for tick in [*ticks, point.end]:
        trail = [replay.view(tick - age) for age in _TRAIL_TICKS if age <= tick]
        picture = painter.paint(replay.view(tick), _SIZE, trail)
        frame = picture.quantize(palette=palette, dither=Image.Dither.NONE)
        if before is None:
            yield from GifImagePlugin.getheader(frame, info={"loop": 0})[0]
            changed = (0, 0, *_SIZE)
        else:
            changed = ImageChops.difference(frame, before).getbbox() or (0, 0, 1, 1)
        duration = _LAST_MILLISECONDS if tick == point.end else _MILLISECONDS
        yield from GifImagePlugin.getdata(frame.crop(changed), changed[:2], duration=duration)
        before = frame
    yield b";"


def _palette() -> Image.Image:
    """Each colour, and the shades between it and the court that its edges have."""
    court = ImageColor.getrgb(painter.COURT)
    palette = Image.new("P", (1, 1))
    palette.putpalette([
        round(dark + (bright - dark) * shade / (_SHADES - 1))
        for colour in (painter.LINE, painter.TEXT, painter.GOOD, *painter.COLOURS.values())
        for shade in range(_SHADES)
        for dark, bright in zip(court, ImageColor.getrgb(colour), strict=True)
    ])  # fmt: skip
    return palette
