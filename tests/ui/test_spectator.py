import pytest

arcade = pytest.importorskip("arcade")
envs = pytest.importorskip("pong.envs", reason="needs the extra `rl`", exc_type=ImportError)


def test_human_rendering_shows_the_match_until_its_window_is_closed(window):
    env = envs.parallel_env(render_mode="human", frame_skip=2, settings={"paddle.speed": 3000})
    up = {"player_0": 1, "player_1": 0}
    try:
        env.reset(seed=1)
        for _ in range(7):
            env.step(up)
        shown = arcade.get_window()
        assert shown is not window
        shown.flip = lambda: None  # so that the frame can still be read
        env.step(up)
        picture = arcade.get_image()
        blue = picture.getchannel("B").crop((0, 0, picture.width // 4, picture.height))
        _, top, _, bottom = blue.point(lambda level: 255 if level > 150 else 0).getbbox()
        assert 40 < top < bottom < picture.height / 3  # the left paddle, up under the score's band
        shown.dispatch_event("on_close")
        env.step(up)
        assert shown.closed
        assert env.step(up)[0]["player_0"][0] == pytest.approx(-300 / 360)
    finally:
        env.close()
        window.switch_to()
        arcade.set_window(window)
