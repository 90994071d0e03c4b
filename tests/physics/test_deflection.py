import inspect
import math
import textwrap
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pong import DeflectionSettings, Settings, Vec2, contact_offset, deflect, remap
from pong.physics.deflection import vector_shot
from pong.physics.elastic import exchange
from pong.physics.other_models import MODELS, model_of
from pong.physics.tuning import ModelName

LEFTWARDS = Vec2(-400, 0)
offsets = st.floats(-1, 1)
cones = st.floats(0, 178)
scale_ranges = st.lists(st.floats(1, 10), min_size=2, max_size=2).map(sorted)
incomings = st.builds(Vec2, st.floats(1, 5000) | st.floats(-5000, -1), st.floats(-5000, 5000))


@st.composite
def deflections(draw, model="vector"):
    least, greatest = draw(scale_ranges)
    return DeflectionSettings(
        model=model,
        base_speed=draw(st.floats(100, 2000)),
        cone_degrees=draw(cones),
        min_scale=least,
        max_scale=greatest,
    )


@pytest.mark.parametrize("towards", [1, -1], ids=["left paddle", "right paddle"])
@pytest.mark.parametrize(
    ("y", "cone", "offset", "angle", "scale", "vx", "vy"),
    [
        (100, 178, 1, 89, 3, 20.94, -1199.82),
        (110, 178, 0.8, 71.2, 2.4, 309.38, -908.78),
        (140, 178, 0.2, 17.8, 1, 380.85, -122.28),
        (150, 178, 0, 0, 1, 400, 0),
        (190, 178, -0.8, -71.2, 2.4, 309.38, 908.78),
        (110, 20, 0.8, 8, 2.4, 950.66, -133.61),
        (92, 150, 1, 75, 3, 310.58, -1159.11),
    ],
)
def test_known_shots(towards, y, cone, offset, angle, scale, vx, vy):
    settings = DeflectionSettings(base_speed=400, cone_degrees=cone, max_scale=3)
    shot = deflect(contact_offset(y, top=100, bottom=200), LEFTWARDS * towards, settings)
    assert shot[:3] == pytest.approx((offset, angle, scale))
    assert shot.velocity == pytest.approx((towards * vx, vy), abs=0.005)


@pytest.mark.parametrize(("tip_speed", "vy"), [(400, -320), (800, -640)])
def test_linear_keeps_x_and_remaps_y(tip_speed, vy):
    settings = DeflectionSettings(model="linear", linear_max_speed=tip_speed)
    assert deflect(0.8, LEFTWARDS, settings).velocity == pytest.approx((400, vy))


def test_segments_have_eight_bands_and_seven_angles():
    settings = DeflectionSettings(model="segments", cone_degrees=90, base_speed=500)
    shots = [deflect(eighth / 8, LEFTWARDS, settings) for eighth in (8, *range(7, -8, -2), -8)]
    angles = [45, 45, 30, 15, 0, 0, -15, -30, -45, -45]
    assert [shot.angle_degrees for shot in shots] == pytest.approx(angles)
    assert [shot.velocity.length for shot in shots] == pytest.approx([500] * 10)


@given(offsets, incomings)
def test_mirror_ignores_the_contact_point(offset, incoming):
    shot = deflect(offset, incoming, DeflectionSettings(model="mirror"))
    assert shot.velocity == (-incoming.x, incoming.y)


@given(
    offsets,
    incomings,
    st.sampled_from(["vector", "linear", "segments", "mirror"]).flatmap(deflections),
)
def test_every_model_sends_the_ball_back_at_the_angle_it_reports(offset, incoming, settings):
    shot = deflect(offset, incoming, settings)
    x, y = shot.velocity
    assert x * incoming.x < 0
    assert shot.scale >= 1
    assert math.degrees(math.atan2(-y, abs(x))) == pytest.approx(shot.angle_degrees, abs=1e-9)


@given(offsets, deflections())
def test_a_shot_stays_in_the_cone_and_the_scale_range(offset, settings):
    shot = deflect(offset, LEFTWARDS, settings)
    assert abs(shot.angle_degrees) <= settings.cone_degrees / 2
    assert 1 <= settings.min_scale <= shot.scale <= settings.max_scale
    assert shot.velocity.length == pytest.approx(settings.base_speed * shot.scale)


@given(offsets, deflections(), cones, scale_ranges)
def test_cone_and_scale_are_independent(offset, settings, cone, scales):
    shot = deflect(offset, LEFTWARDS, settings)
    other_cone = settings.model_copy(update={"cone_degrees": cone})
    other_scales = settings.model_copy(update={"min_scale": scales[0], "max_scale": scales[1]})
    assert deflect(offset, LEFTWARDS, other_cone).velocity.length == pytest.approx(
        shot.velocity.length
    )
    assert deflect(offset, LEFTWARDS, other_scales).angle_degrees == shot.angle_degrees


@given(offsets, deflections())
def test_top_mirrors_bottom_and_left_mirrors_right(offset, settings):
    x, y = deflect(offset, LEFTWARDS, settings).velocity
    assert deflect(-offset, LEFTWARDS, settings).velocity == (x, -y)
    assert deflect(offset, -LEFTWARDS, settings).velocity == (-x, y)


@given(st.floats(0, 1), st.floats(-1000, 1000), st.floats(1, 1000))
def test_only_the_share_of_the_paddle_matters(share, top, length):
    offset = contact_offset(top + share * length, top, top + length)
    assert offset == pytest.approx(1 - 2 * share, abs=1e-9)


def test_remap_runs_either_way_and_does_not_clamp():
    assert remap(110, 100, 200, 400, -400) == 320
    assert remap(250, 100, 200, 0, 10) == 15


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: contact_offset(math.nan, 100, 200), "ball_y must be a finite"),
        (lambda: contact_offset(100, 100, 100), "paddle has no length"),
        (lambda: contact_offset(100, 200, 100), "paddle has no length"),
        (lambda: remap(1, 2, 2, 0, 1), "no length"),
        (lambda: remap(math.nan, 0, 1, 0, 1), "value must be a finite"),
        (lambda: deflect(math.nan, LEFTWARDS, DeflectionSettings()), "offset must be a finite"),
        (lambda: deflect(0, Vec2(-1, math.nan), DeflectionSettings()), "incoming velocity"),
        (lambda: deflect(0, Vec2(0, 400), DeflectionSettings()), "has no x"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_whole_settings_give_the_shot_of_their_deflection():
    narrow = DeflectionSettings(base_speed=400, cone_degrees=60, max_scale=2)
    shot = deflect(1, LEFTWARDS, Settings(deflection=narrow))  # 800 px/s at 30°
    assert shot.velocity == pytest.approx((400 * math.sqrt(3), -400))


def test_what_is_not_settings_is_refused():
    with pytest.raises(TypeError, match="expected DeflectionSettings or Settings, not dict"):
        deflect(1, LEFTWARDS, {"cone_degrees": 60})


def test_every_model_is_a_row_with_its_own_function():
    assert tuple(MODELS) == get_args(ModelName)
    assert model_of(DeflectionSettings()).shoot is vector_shot


@pytest.mark.parametrize(
    ("page", "function"), [("README.md", vector_shot), ("docs/physics.md", exchange)]
)
def test_the_docs_show_the_code_that_runs(page, function):
    body = inspect.getsource(function).rpartition('"""\n')[2]
    assert textwrap.dedent(body) in (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
