"""Whatever is kept from an earlier frame is just what drawing it afresh would give."""

from unittest.mock import Mock, patch

import pytest

from pong.content.palette import NIGHT
from pong.match.power_ups import POWER_UPS
from pong.ui.court.scene import Scene
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas, Kept
from pong.ui.kit.surface import QUAD
from tests.helpers import ball
from tests.ui.kit.even_letters import EvenLetters

WHITE = NIGHT.text


def frame_of(game):
    """Return all that one frame sends to the surface, and its text."""
    with patch.object(game.surface, "draw") as draw:
        game.draw()
    return draw.call_args_list, game.window.shell.canvas.texts


def check_frames(game, seconds=0.1):
    for _ in range(round(seconds * 20)):
        game.wait(0.05, fps=20)
        with_kept_parts = frame_of(game)
        with patch.object(Canvas, "keep", lambda canvas, kept, causes, draw: draw()):
            assert frame_of(game) == with_kept_parts


@pytest.mark.parametrize("arena", ["classic", "pinball"])
def test_the_picture_follows_a_match(windowless, arena):
    game = windowless
    match = game.play("hard", "crab", match__arena=arena, match__countdown_seconds=1)
    check_frames(game, seconds=6)
    for kind in POWER_UPS:
        match.grant(kind, "left", match.balls[0])
    check_frames(game, seconds=1)
    match.score = (match.rules.points_to_win - 2, 0)
    match.serve(ball(1275, 100, 480, 0))
    check_frames(game, seconds=2)


def test_the_picture_follows_a_brick_as_it_wears(windowless):
    match = windowless.play(match__arena="vault")
    bricks = match.view().bricks
    x, y = bricks[0].shape.start
    match.serve(ball(x - 60, y, 480, 0))
    check_frames(windowless, seconds=0.5)
    assert match.view().bricks != bricks


def test_the_picture_shows_who_would_take_a_pickup(windowless):
    match = windowless.play("hard", "hard")
    while not match.view().pickups:
        assert not match.winner
        windowless.wait(0.1, fps=10)
    for side in ("left", "right"):
        with patch.object(Scene, "_takers", return_value={side}):
            check_frames(windowless)


def test_the_picture_follows_the_window_the_settings_and_a_pause(windowless):
    game = windowless
    game.play("human", "crab").serve(ball(600, 300, 100, 0))
    check_frames(game)
    for size in ((1920, 1080), (900, 500), (800, 500)):
        game.resize(*size)
        check_frames(game)
    for setting in ("high_contrast", "larger_text", "reduced_motion"):
        game.app.change({f"accessibility.{setting}": True}, passing=True)
        check_frames(game)
    game.press("ESCAPE")
    check_frames(game)
    game.press("ESCAPE")
    check_frames(game, seconds=1.5)  # the count-in
    game.use_touch()
    check_frames(game)
    game.window.shell.pointer_down(0, game.place_of("Pause"))
    check_frames(game)


def test_a_kept_part_is_drawn_once_for_each_cause():
    canvas = Canvas(EvenLetters())
    kept = Kept()
    draw = Mock(side_effect=lambda: canvas.text("score", (50, 50), style.BODY, WHITE))
    for cause in (1, 1, 1, 2, 2):
        with canvas.frame():
            canvas.keep(kept, cause, draw)
        assert [written.text for written in canvas.texts] == ["score"]
    assert draw.call_count == 2


def test_kept_text_is_rendered_again_once_the_texture_has_filled():
    surface = EvenLetters()
    surface.write_text = Mock()
    canvas = Canvas(surface)
    kept = Kept()
    for frame in range(2):
        with canvas.frame():
            canvas.keep(kept, None, lambda: canvas.text("score", (50, 50), style.BODY, WHITE))
            for line in range(30):  # each takes a shelf of 52 pixels, of the texture's 1050
                canvas.text(f"{frame} {line:30}", (0, 0), style.GIANT, WHITE)
    rendered = [call.args[0] for call in surface.write_text.call_args_list]
    assert rendered.count("score") == 2


def test_a_part_with_a_layer_of_its_own_is_drawn_whole_in_every_frame():
    surface = EvenLetters()
    surface.draw = Mock()
    canvas = Canvas(surface)
    kept = Kept()

    def draw_dimmed():
        with canvas.layer(dim=0.5):
            canvas.circle((9, 9), 5, WHITE)

    for _ in range(3):
        with canvas.frame():
            canvas.keep(kept, None, draw_dimmed)
    assert surface.draw.call_count == 3


def test_stored_shapes_can_be_moved_down():
    surface = EvenLetters()
    surface.draw = Mock()
    canvas = Canvas(surface)
    with canvas.frame():
        canvas.stored("stick", lambda: canvas.capsule((1, 2), (3, 4), 5, WHITE), down=10)
    (quad,) = surface.draw.call_args.args[0]
    assert QUAD.unpack(quad)[:5] == (1, 12, 3, 14, 5)
