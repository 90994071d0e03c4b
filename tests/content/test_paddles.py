import json

import pytest

from pong import Settings, load_paddle
from pong.cli.parser import run
from tests.content.files import PADDLE, install, write

NARROW = PADDLE + "deflection.cone_degrees = 40\npaddle.length = 90\n"


def test_a_paddle_lies_over_the_settings_that_it_is_given():
    install("narrow.toml", NARROW)
    paddle = load_paddle("narrow", Settings().replace({"max_scale": 5, "paddle.speed": 900}))
    assert (paddle.deflection.cone_degrees, paddle.deflection.max_scale) == (40, 5)
    assert (paddle.length, paddle.speed) == (90, 900)


def test_with_no_settings_it_lies_over_the_defaults_and_not_the_players_file():
    write("settings.toml", "paddle.speed = 900")
    assert load_paddle(write("narrow.toml", NARROW)).speed == 700


def test_a_fault_is_a_value_error_that_names_its_cause():
    with pytest.raises(ValueError, match="did you mean fan"):
        load_paddle("fann")
    with pytest.raises(ValueError, match=r"paddle\.length is 5"):
        load_paddle(write("stub.toml", PADDLE + "paddle.length = 5"))


def test_shots_shows_the_left_paddle_and_says_which(capsys):
    install("narrow.toml", NARROW)
    assert run(["shots", "--set", "paddle.left=narrow", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["angle_degrees"] == 20
    run(["shots", "--set", "paddle.left=narrow"])
    assert capsys.readouterr().out.startswith("The left paddle (narrow)")
