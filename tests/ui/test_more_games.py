import pytest

from pong import Vec2
from pong.extras.billiards import FULL_POWER, HEAD_SPOT, LEFT, TOP
from pong.extras.ramps import MOST_SEGMENTS
from pong.storage.records import Records


def start(game, name):
    game.select("More")
    game.select(name)
    return game.screen


def test_dodge_follows_the_pointer_keeps_the_best_and_restarts(game):
    screen = start(game, "Dodge")
    game.drag((300, 300), (320, 310))
    game.wait(1.05)
    assert screen.game.player == (320, 310)
    game.point(*screen.game.world.balls[0].position)
    game.wait(0.1)
    assert Records().best == {"dodge_seconds": 1.05}
    game.press("SPACE")
    game.down("RIGHT")
    game.wait(0.25)
    assert screen.game.player == pytest.approx((640 + 130, 360))


def test_leaving_dodge_pauses_and_coming_back_is_no_jump(game):
    screen = start(game, "Dodge")
    game.drag((300, 300))
    game.wait(0.2)
    game.window.on_mouse_leave(0, 0)
    game.wait(5)
    assert (game.showing, screen.game.seconds) == ("Pause", 0.2)
    game.press("ESCAPE")
    game.drag((900, 600))
    assert not screen.running
    game.press("SPACE")
    game.point(1000, 600)
    game.wait(0.1)
    assert screen.game.player == (300, 300)


def test_billiards_aims_with_the_pointer_and_draws_back_for_power(game):
    screen = start(game, "Billiards")
    game.drag(HEAD_SPOT + Vec2(0, -100))
    assert screen.game.shots == 0
    game.drag(HEAD_SPOT + Vec2(0, -100), HEAD_SPOT + Vec2(0, 100))
    assert screen.game.cue_ball.velocity == pytest.approx((0, -FULL_POWER))
    game.press("TAB")
    game.select("Rack 45 balls")
    assert (screen.game.shots, screen.game.remaining) == (0, 45)


def test_billiards_by_key_keeps_the_best(game):
    screen = start(game, "Billiards")
    game.down("RIGHT")
    game.wait(0.2)
    game.up("RIGHT")
    assert 0 < screen.degrees < 2
    del screen.game.world.balls[2:]
    screen.game.cue_ball.position = Vec2(LEFT + 200, TOP + 200)
    screen.game.world.balls[1].position = Vec2(LEFT + 100, TOP + 100)
    screen.degrees = -135
    game.press("SPACE")
    game.wait(3)
    game.draw()
    assert Records().best == {"billiards_15_shots": 1}


def test_ramps_draws_by_mouse_and_by_key(game):
    screen = start(game, "Ramps")
    game.press("C")
    game.drag((100, 300), (300, 400))
    game.press("ENTER")
    game.down("RIGHT")
    game.wait(0.5)
    game.press("ENTER")
    first, second = screen.game.strokes
    assert first == [(100, 300), (300, 400)]
    assert second[1] == pytest.approx((490, 400))
    game.press("Z", "S", "SPACE")
    game.wait(1)
    assert len(screen.game.strokes) == 1
    assert screen.game.ball.y == pytest.approx(130 + 450 * 0.25**2)


def test_ramps_says_when_the_cap_is_reached(game):
    screen = start(game, "Ramps")
    game.press("TAB", "ENTER")
    for step in range(MOST_SEGMENTS + 50):
        game.point(100 + 20 * (step % 2), 500)
    assert (screen.game.segments_left, "limit" in game.app.notices.text) == (0, True)


@pytest.mark.parametrize("way_out", ["Start again", "Title menu"])
def test_a_dodge_time_is_kept_however_the_run_ends(game, way_out):
    game.title.open("dodge")
    game.press("SPACE")
    game.wait(0.5)
    game.press("ESCAPE")
    game.select(way_out)
    assert game.app.records.best["dodge_seconds"] == pytest.approx(0.5, abs=0.02)
