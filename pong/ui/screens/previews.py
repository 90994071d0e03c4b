"""Pictures of content of any kind, and of replays, for the player's files and for what arrives."""

from collections.abc import Sequence
from functools import lru_cache

from pong.content.arenas import Arena
from pong.content.base import Content
from pong.content.cast import PaddleFile, Rival
from pong.content.challenges import Challenge
from pong.content.palette import from_code
from pong.content.tours import Tour
from pong.replay.highlights import Highlights
from pong.replay.replay import Replay
from pong.settings.schema import Settings
from pong.ui.court.sketch import Sketch
from pong.ui.kit.boxes import Box, Column, Flow, Row
from pong.ui.kit.pictures import CourtPicture, Text
from pong.ui.screens.cards import arena_picture, face_picture, paddle_bars, paddle_picture
from pong.ui.screens.replays.playhead import Playhead

THUMBNAIL_WIDTH = 64  # points
_THUMBNAIL_HEIGHT = 36
_MOST_THUMBNAILS = 8  # in the picture of a pack
_TICKS_AFTER_SHOT = 24  # at which a replay is pictured, so that the ball has a trail

_sketch_of = lru_cache(maxsize=2)(Sketch)  # it traces paths, and a screen is built many times


def large_picture(content: Content, settings: Settings) -> Box:
    """Return a picture that fills the room that it is given."""
    if isinstance(content, PaddleFile):
        fan = paddle_picture(content, settings, "left", grow=1)
        bars = paddle_bars(content, settings, "left")
        return Column(fan, Row(bars))
    if isinstance(content, Rival):
        hello = content.lines.hello
        speech = Text(f"“{hello}”", ink=from_code(content.face.colour), align="centre")
        return Column(face_picture(content.face, 170), speech if hello else None, align="middle")
    if isinstance(content, Tour):
        size = 100 if len(content.stages) <= 4 else 60
        faces = [face_picture(stage.rival.face, size) for stage in content.stages]
        return Column(Flow(*faces, gap=2, align="middle"), align="middle")
    if isinstance(content, Challenge):
        return CourtPicture(_sketch_of(content).draw, content.look.theme, words=False)
    assert isinstance(content, Arena)
    return arena_picture(content)


def thumbnail(content: Content, settings: Settings) -> Box:
    """Return a picture that is small enough for a row of a list."""
    picture: Box
    if isinstance(content, PaddleFile):
        picture = paddle_picture(content, settings, "left", height=_THUMBNAIL_HEIGHT)
    elif isinstance(content, Rival):
        picture = face_picture(content.face, _THUMBNAIL_HEIGHT)
    elif isinstance(content, Tour):
        picture = face_picture(content.stages[-1].rival.face, _THUMBNAIL_HEIGHT)
    else:
        assert isinstance(content, Arena)  # as a challenge is too
        picture = arena_picture(content, height=_THUMBNAIL_HEIGHT)
    return Row(picture, align="middle", width=THUMBNAIL_WIDTH, height=_THUMBNAIL_HEIGHT)


def pack_picture(contents: Sequence[Content], settings: Settings) -> Box:
    """Return a large picture of the first thing in a pack, over thumbnails of the next few."""
    first, *others = contents
    picture = large_picture(first, settings)
    picture.grow = 1
    thumbnails = [thumbnail(content, settings) for content in others[:_MOST_THUMBNAILS]]
    return Column(picture, Flow(*thumbnails, gap=4, align="middle"))


def replay_picture(replay: Replay) -> Box:
    """Return the court as it was just after the fastest shot. Make it once, as it has to seek."""
    fastest = Highlights(replay).fastest_shot
    scene = Playhead(replay, fastest.tick + _TICKS_AFTER_SHOT if fastest else 0).scene
    return CourtPicture(lambda canvas: scene.draw_all(canvas, calm=True), scene.theme, words=False)
