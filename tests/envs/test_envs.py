import copy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pong
from tests.slow import slow

pytest.importorskip("pettingzoo", reason="the extra `rl` is not installed")

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from pong.envs import parallel_env
from pong.envs.observation import observe
from tests.helpers import ball, rally

pytestmark = pytest.mark.filterwarnings("error")
ASSETS = Path(__file__).parents[2] / "assets"
STAY, UP, DOWN = range(3)  # the discrete actions
SHORT = {"match.points_to_win": 2, "match.countdown_seconds": 0.5}
WILD = {
    "deflection.min_scale": 10,
    "deflection.max_scale": 10,
    "paddle.length": 400,
    "power_ups.kinds": ["multiball"],
    "power_ups.every_seconds": 1,
}


def make(**options):
    return gymnasium.make("ContactPong-v0", **options)


def episode(env, seed, action=0):
    env.reset(seed=seed)
    steps = [env.step(action)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(action))
    return steps


@pytest.mark.parametrize("continuous", [False, slow(True)])
def test_the_libraries_own_checks_pass(continuous):
    options = {"continuous": continuous, "settings": SHORT}
    check_env(make(**options).unwrapped)
    parallel_api_test(parallel_env(**options), 500)
    parallel_seed_test(lambda: parallel_env(**options))
    api_test(parallel_to_aec(parallel_env(**options)), 100)


def test_the_observation_puts_the_most_urgent_ball_first():
    passed = ball(20, 100, -480)
    leaving = ball(960, 180, 1200, -600)  # back in 1.2 s
    slow = ball(320, 540, -120)  # here in 2.2 s
    fast = ball(640, 360, -4800)  # here in 0.12 s
    assert observe(rally(passed, slow, leaving, fast).view()) == pytest.approx(
        [0, 1 / 6, 0, 1 / 6, 1, 0, 0, -1, 0, 1, 0.5, -0.25, 0.5, -0.25, 1, -0.5, 0.25, -0.05, 0]
    )
    assert not observe(rally(slow).view())[9:].any()


def test_observations_stay_in_their_space_and_are_never_reused():
    env = make(settings=WILD, max_seconds=20)
    seen = [step[0] for step in episode(env, 1)]
    assert all(each in env.observation_space for each in seen)
    assert any(each[9] for each in seen)  # a second ball
    assert not np.array_equal(seen[0], seen[-1])


@pytest.mark.parametrize(
    ("options", "action", "pixels"),
    [
        ({}, 0, 0),
        ({}, np.int64(1), -700 * 2 / 120),
        ({"frame_skip": 12}, np.array(2), 70),
        ({"continuous": True, "frame_skip": 12}, np.array([-0.5], np.float32), -70 * 64 / 127),
        ({"continuous": True, "settings": {"paddle.speed": 300}}, [9], 5),
    ],
)
def test_an_action_is_held_for_one_step(options, action, pixels):
    env = make(**options)
    env.reset(seed=1)
    assert env.step(action)[0][0] * 360 == pytest.approx(pixels)
    assert env.step(0)[0][0] * 360 == pytest.approx(pixels)


def test_a_match_terminates_and_a_time_limit_truncates():
    steps = episode(make(settings=SHORT, opponent="expert"), 1)
    *_, terminated, truncated, info = steps[-1]
    assert (terminated, truncated, info["rival_score"]) == (True, False, 2)
    assert sum(step[1] for step in steps) == info["score"] - 2
    steps = episode(make(max_seconds=2), 1)
    assert (len(steps), *steps[-1][2:4]) == (120, False, True)


def test_a_bot_can_be_the_opponent():
    Path("down.py").write_text("def move(view): return 1")
    assert episode(make(opponent="down.py", max_seconds=1), 1)[-1][0][2] == pytest.approx(300 / 360)


def test_self_play_is_zero_sum_and_mirrored():
    env = parallel_env(settings=SHORT | {"power_ups.enabled": False})
    total = 0
    env.reset(seed=3)
    while env.agents:
        seen, rewards, *_, infos = env.step({"player_0": 1, "player_1": 0})
        left, right = seen.values()
        assert rewards["player_0"] == -rewards["player_1"]
        assert [*left[:4], left[5], left[7], left[8]] == pytest.approx(
            [*right[2:4], *right[:2], -right[5], -right[7], right[8]]
        )
        total += rewards["player_1"]
    assert total == infos["player_1"]["score"] - infos["player_0"]["score"] != 0


@pytest.mark.parametrize("mode", ["sync", slow("async")])
def test_vector_environments_play_the_same_matches_as_single_ones(mode):
    spawned = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec("ContactPong-v0", 2, mode, spawned, max_seconds=3, frame_skip=4)
    envs.reset(seed=5)
    steps = [envs.step(np.array([0, 0])) for _ in range(92)]
    envs.close()
    alone = [episode(make(max_seconds=3), seed)[-1][0] for seed in (5, 6)]
    assert np.array_equal(steps[89][0], alone)
    assert not np.array_equal(*alone)
    assert steps[89][3].all()
    assert not steps[91][3].any()


def test_a_picture_shows_the_left_paddle_where_it_is():
    env = make(render_mode="rgb_array")
    env.reset(seed=1)
    for _ in range(40):
        env.step(1)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((360, 640, 3), np.uint8)
    assert picture[30, 24, 2] > 200 > 50 > picture[180, 24, 2]


@pytest.mark.parametrize(
    ("options", "action", "message"),
    [
        ({"frame_skip": 0}, 0, "frame_skip"),
        ({"max_seconds": 0}, 0, "max_seconds"),
        ({"opponent": "human"}, 0, "choose from easy"),
        ({"settings": {"paddle.lenght": 9}}, 0, "did you mean paddle.length"),
        ({}, -1, "not in Discrete"),
        ({"continuous": True}, np.array([np.nan]), "not in Box"),
    ],
)
def test_a_bad_option_or_action_is_named(options, action, message):
    with pytest.raises(ValueError, match=message):
        episode(make(**options), 1, action)


def test_the_game_needs_no_gymnasium_and_training_needs_no_window():
    program = """
import sys, pong.cli, pong.study.tournament
pong.cli.main(["shots"])
assert not {"gymnasium", "pettingzoo", "numpy"} & set(sys.modules)
import gymnasium
env = gymnasium.make("pong.envs:ContactPong-v0", render_mode="rgb_array")
env.reset(), env.step(0), env.render()
assert "pyglet" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_a_function_plays_on_the_right_by_a_rule_and_info_tells_of_each_return():
    def follow(view):
        return (view.balls[0].y - view.me.centre_y) / 6 if view.balls else 0

    env = gymnasium.make("ContactPong-v0", opponent=follow, rule=lambda hit: (0, 1), frame_skip=8)
    observation, _ = env.reset(seed=1)
    infos = []
    for _ in range(150):
        ball_below = observation[6]
        if abs(ball_below) < 0.04:
            action = STAY
        elif ball_below > 0:
            action = DOWN
        else:
            action = UP
        observation, *_, info = env.step(action)
        infos.append(info)
    assert observation[8] == 0  # the rule sends every ball back level
    for key in ("returns", "rival_returns"):
        offsets = [offset for info in infos for offset in info[key]]
        assert offsets
        assert max(map(abs, offsets)) < 0.7


def test_a_policy_as_a_bot_moves_as_it_does_in_the_environment():
    def policy(observation):
        return UP if observation[6] < 0 else DOWN

    env = gymnasium.make("ContactPong-v0", opponent=lambda view: 0, frame_skip=3).unwrapped
    observation, _ = env.reset(seed=1)
    match = env._match.session.match.copy()
    move = pong.envs.as_bot(policy, frame_skip=3)
    for _ in range(200):
        observation, *_ = env.step(policy(observation))
    while match.tick < 600:
        match.step(move(match.view()), 0)
    assert match.checksum() == env._match.session.match.checksum()


def test_a_function_as_the_opponent_gets_a_view_and_a_wrapped_policy_an_observation():
    seen = []

    def go_up(given):
        seen.append(given)
        return 1  # up as an action, but down as a move

    as_a_bot = episode(make(opponent=go_up, max_seconds=1), 1)[-1][0]
    assert isinstance(seen[-1], pong.View)
    assert as_a_bot[2] == pytest.approx(300 / 360)

    as_a_policy = episode(make(opponent=pong.envs.as_bot(go_up), max_seconds=1), 1)[-1][0]
    assert as_a_policy[2] == pytest.approx(-300 / 360)
    assert seen[-1][:4] == pytest.approx([-300 / 360, 1 / 6, 0, 1 / 6])  # its own paddle first


def view_of(env):
    return env.unwrapped._match.session.view


@pytest.mark.parametrize("make_env", [make, parallel_env])
def test_the_options_of_reset_change_the_settings_for_one_episode(make_env):
    env = make_env(settings={"paddle.length": 200})
    env.reset(seed=1, options={"arena": "gates"})
    assert view_of(env).bumpers
    assert view_of(env).me.length == 200
    env.reset(seed=1)
    assert not view_of(env).bumpers


@pytest.mark.parametrize("make_env", [make, parallel_env])
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"arnea": "gates"}, ValueError, "unknown key arnea"),
        ({"opponent": "hard"}, ValueError, "changes to the settings: unknown key opponent"),
        ({"arena": "nowhere"}, ValueError, "nowhere"),
        ({3: 4}, ValueError, "unknown key 3"),
        ("gates", TypeError, "must be a dict"),
    ],
)
def test_a_bad_option_of_reset_is_refused(make_env, options, error, message):
    with pytest.raises(error, match=message):
        make_env().reset(options=options)


@pytest.mark.parametrize("make_env", [make, parallel_env])
def test_a_path_can_name_an_arena_or_a_paddle(make_env):
    files = {
        "arena": Path(shutil.copy(ASSETS / "arenas/gates.toml", "my_arena.toml")),
        "paddle.left": Path(shutil.copy(ASSETS / "paddles/wall.toml", "my_paddle.toml")),
    }
    in_settings = make_env(settings=files)
    in_settings.reset()
    at_reset = make_env()
    at_reset.reset(options=files)
    for env in (in_settings, at_reset):
        assert view_of(env).bumpers
        assert view_of(env).me.length > view_of(env).rival.length


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy])
def test_a_copy_leaves_the_original_alone_or_says_that_it_cannot(clone):
    Path("bot.py").write_text("def move(view): return 0")
    seen = []
    for opponent in ("bot.py", lambda view: seen.append(view) or 0):
        env = gymnasium.make("ContactPong-v0", opponent=opponent).unwrapped
        env.reset(seed=1)
        with pytest.raises(TypeError, match="can't be copied"):
            clone(env)
    env = gymnasium.make("ContactPong-v0", opponent=lambda view: 0).unwrapped
    env.reset(seed=1)
    clone(env).step(1)
    assert env.step(0)[0][0] == 0  # the paddle is still in the middle


def test_the_parallel_environment_has_what_wrappers_ask_for():
    env = pong.envs.parallel_env()
    env.reset(seed=1)
    assert env.state() in env.state_space
    assert set(env.observation_spaces) == set(env.action_spaces) == {"player_0", "player_1"}
    assert 0 <= env.np_random.integers(2) < 2
