import pytest

from pong import Vec2
from pong.extras.billiards import FULL_POWER, HEAD_SPOT, LEFT, TOP
from pong.extras.ramps import MOST_SEGMENTS
from pong.storage.records import Records


def start(game, name):
    game.select("More")
    game.select(name)
    return game.screen


def start_on_a_phone(game, name):
    game.resize(844, 390)
    game.tap("More")
    game.tap(name)
    return game.screen


def line(*points):
    return [pytest.approx(point) for point in points]


def test_dodge_follows_the_pointer_keeps_the_best_and_restarts(game):
    screen = start(game, "Dodge")
    game.drag(game.on_court(300, 300), game.on_court(320, 310))
    game.wait(1.05)
    assert screen.game.player == pytest.approx((320, 310))
    game.point(*game.on_court(*screen.game.world.balls[0].position))
    game.wait(0.1)
    assert Records().best == {"dodge_seconds": 1.05}
    game.press("SPACE")
    game.down("RIGHT")
    game.wait(0.25)
    assert screen.game.player == pytest.approx((640 + 130, 360))


def test_leaving_dodge_pauses_and_coming_back_is_no_jump(game):
    screen = start(game, "Dodge")
    game.drag(game.on_court(300, 300))
    game.wait(0.2)
    game.window.on_mouse_leave(0, 0)
    game.wait(5)
    assert (game.showing, screen.game.seconds) == ("Pause", 0.2)
    game.press("ESCAPE")
    game.drag(game.on_court(900, 600))
    assert not screen.running
    game.press("SPACE")
    game.point(*game.on_court(1000, 600))
    game.wait(0.1)
    assert screen.game.player == pytest.approx((300, 300))


def test_billiards_aims_with_the_pointer_and_draws_back_for_power(game):
    screen = start(game, "Billiards")
    above = game.on_court(*HEAD_SPOT + Vec2(0, -100))
    below = game.on_court(*HEAD_SPOT + Vec2(0, 100))
    game.drag(above)
    assert (screen.game.shots, screen.power) == (0, 1)
    game.drag(above, below)
    assert screen.game.cue_ball.velocity == pytest.approx((0, -FULL_POWER), abs=1e-6)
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
    game.drag(game.on_court(100, 300), game.on_court(300, 400))
    game.press("ENTER")
    game.down("RIGHT")
    game.wait(0.5)
    game.press("ENTER")
    first, second = screen.game.strokes
    assert first == line((100, 300), (300, 400))
    assert second[1] == pytest.approx((490, 400))
    game.press("Z", "S", "SPACE")
    game.wait(1)
    assert len(screen.game.strokes) == 1
    assert screen.game.ball.y == pytest.approx(130 + 450 * 0.25**2)


def test_ramps_says_when_the_cap_is_reached(game):
    screen = start(game, "Ramps")
    game.press("TAB", "ENTER")
    for step in range(MOST_SEGMENTS + 50):
        game.point(*game.on_court(100 + 20 * (step % 2), 500))
    assert (screen.game.segments_left, "limit" in game.app.notices.text) == (0, True)


@pytest.mark.parametrize("way_out", ["Start again", "Title menu"])
def test_a_dodge_time_is_kept_however_the_run_ends(game, way_out):
    game.title.open_dodge()
    game.press("SPACE")
    game.wait(0.5)
    game.press("ESCAPE")
    game.select(way_out)
    assert game.app.records.best["dodge_seconds"] == pytest.approx(0.5, abs=0.02)


def test_a_finger_moves_the_dodge_ball_from_anywhere_and_by_as_much_as_it_moves(game):
    screen = start_on_a_phone(game, "Dodge")
    game.swipe(game.on_court(-100, 600), game.on_court(-40, 500))  # beside the court
    game.wait(0.05)
    assert screen.game.player == pytest.approx((640 + 60, 360 - 100))
    game.swipe(game.on_court(1000, 100), game.on_court(990, 130))
    game.wait(0.05)
    assert screen.game.player == pytest.approx((690, 290))
    assert screen.running


def test_a_second_finger_steers_dodge_only_once_the_first_has_lifted(game):
    screen = start_on_a_phone(game, "Dodge")
    shell = game.window.shell
    shell.pointer_down(0, game.on_court(100, 100))
    shell.pointer_down(1, game.on_court(900, 100))
    shell.pointer_moved(1, game.on_court(900, 400))
    shell.pointer_up(0, game.on_court(120, 100))
    shell.pointer_moved(1, game.on_court(900, 430))
    game.wait(0.05)
    assert screen.game.player == pytest.approx((640 + 20, 360 + 30))
    game.tap("Pause")
    assert game.showing == "Pause"


def test_a_late_touch_leaves_the_dodge_time_in_view(game):
    screen = start_on_a_phone(game, "Dodge")
    game.swipe((50, 200))
    game.wait(1.05)
    screen.game.world.balls[0].position = screen.game.player
    game.wait(0.1)
    game.swipe((50, 200))
    assert screen.game.hit_by
    game.wait(0.6)
    game.swipe((50, 200))
    assert (screen.running, screen.game.tick) == (True, 0)


def test_a_finger_aims_billiards_at_leisure_and_a_button_shoots(game):
    screen = start_on_a_phone(game, "Billiards")
    shell = game.window.shell
    shell.pointer_down(0, game.on_court(*HEAD_SPOT + Vec2(200, 200)))
    assert screen.degrees == pytest.approx(45)
    game.swipe(game.on_court(200, 200), pointer=1)
    assert screen.degrees == pytest.approx(45)
    shell.pointer_up(0, game.on_court(*HEAD_SPOT + Vec2(0, -200)))
    game.swipe((20, 300))  # a thumb that rests beside the court
    track = game.control("Power").rect.shrunk(12, 0)
    game.swipe(track.centre, (track.left + track.width * 23 / 98, track.centre.y))
    assert (screen.game.shots, screen.power) == (0, 0.25)
    game.tap("Shoot")
    assert screen.game.cue_ball.velocity == pytest.approx((0, -FULL_POWER / 8), abs=1e-6)


def test_one_finger_draws_in_ramps_whatever_another_does(game):
    screen = start_on_a_phone(game, "Ramps")
    shell = game.window.shell
    shell.pointer_down(0, game.on_court(400, 200))
    game.swipe(game.on_court(900, 100), game.on_court(900, 300), pointer=1)
    shell.pointer_up(0, game.on_court(600, 250))
    shell.pointer_down(0, game.on_court(700, 200))
    shell.pointer_moved(0, game.on_court(800, 200))
    shell.pointer_cancelled(0)
    assert screen.game.strokes[2:] == [line((400, 200), (600, 250))]


def test_ramps_drops_undoes_and_starts_again_by_touch(game):
    screen = start_on_a_phone(game, "Ramps")
    game.tap("Drop")
    assert screen.game.ball.position == (230, 130)
    game.swipe(game.on_court(250, 150), game.on_court(450, 100))  # from just beside the ring
    assert screen.game.ball.position == pytest.approx((430, 80))
    game.tap("Undo")
    assert len(screen.game.strokes) == 1
    game.tap("Start again")
    assert (len(screen.game.strokes), screen.game.drop_point) == (2, (230, 130))


@pytest.mark.parametrize(
    "taps", [["Start again"], ["Start again", "Start again"], ["Pause", "New cup"]]
)
def test_one_undo_brings_back_a_ramps_drawing(game, taps):
    screen = start_on_a_phone(game, "Ramps")
    game.swipe(game.on_court(400, 200), game.on_court(600, 250))
    for label in taps:
        game.tap(label)
    assert screen.game.strokes[2:] == []
    game.tap("Undo")
    assert screen.game.strokes[2:] == [line((400, 200), (600, 250))]
