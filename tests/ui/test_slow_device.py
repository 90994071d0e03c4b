"""A slow device drops ornament, and the rules keep their speed. Frame times are made up."""

from itertools import groupby
from unittest.mock import patch

import pytest

from pong.ui.kit.ornament import Ornament
from pong.ui.kit.surface import QUAD
from tests.helpers import ball

GLOW = 1  # as the shaders number it


def run(ornament, seconds, fps):
    for _ in range(round(seconds * fps)):
        ornament.note_frame(1 / fps)
    return ornament.is_shown


@pytest.mark.parametrize(("fps", "is_shown"), [(144, True), (50, True), (40, False), (5, False)])
def test_ornament_goes_below_45_frames_a_second(fps, is_shown):
    assert run(Ornament(), 5, fps) == is_shown


def test_a_stall_now_and_then_costs_no_ornament():
    ornament = Ornament()
    for _ in range(10):
        ornament.note_frame(30)
        assert run(ornament, 1, fps=60)


def test_ornament_comes_back_only_after_a_long_run_of_quick_frames():
    ornament = Ornament()
    assert not run(ornament, 3, fps=20)
    assert not run(ornament, 100, fps=50)
    assert not run(ornament, 12, fps=60)
    assert run(ornament, 8, fps=60)


def test_a_device_that_is_quick_only_without_ornament_soon_stops_trying():
    ornament = Ornament()
    ten_minutes = [run(ornament, 1, 30 if ornament.is_shown else 60) for _ in range(600)]
    waits = [len(list(spell)) for is_shown, spell in groupby(ten_minutes) if not is_shown]
    assert waits[:3] == pytest.approx([15, 60, 240], abs=4)
    assert len(waits) == 4


def shapes_of(shell, surface):
    with patch.object(surface, "draw") as draw:
        shell.draw()
    return [QUAD.unpack(quad) for call in draw.call_args_list for quad in call.args[0]]


def test_a_slow_device_loses_glows_and_sparks_but_not_the_ball_or_a_word(windowless):
    game = windowless
    shell = game.window.shell
    match = game.play("human", "crab")
    match.serve(ball(600, 20, 0, -480))
    game.wait(0.1)  # it has just struck sparks from the wall
    ornate = shapes_of(shell, game.surface)
    words = shell.canvas.texts
    for _ in range(50):
        shell.note_frame(1 / 20)
    plain = shapes_of(shell, game.surface)

    def count(shapes, *, radius):
        return sum(shape[4] == pytest.approx(radius) for shape in shapes)

    assert GLOW in [shape[7] for shape in ornate]
    assert GLOW not in [shape[7] for shape in plain]
    assert (count(ornate, radius=1.1), count(plain, radius=1.1)) == (3, 0)  # the sparks
    assert set(plain) < set(ornate)
    assert any(shape[:2] == pytest.approx(match.view().balls[0].position) for shape in plain)
    assert shell.canvas.texts == words


@pytest.mark.parametrize("fps", [15, 50])
def test_on_the_desktop_a_match_keeps_its_speed(game, fps):
    match = game.play()
    with patch.object(game.window, "on_draw"), patch.object(game.window, "flip"):
        for _ in range(3 * fps):
            game.window.on_update(1 / fps)
            game.window.draw(1 / fps)
    game.draw()
    assert match.tick == 3 * 120
    assert game.window.shell.canvas.has_ornament == (fps == 50)
