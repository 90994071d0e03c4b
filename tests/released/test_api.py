"""Release 1.0, used as a program would use it. Add to this file; never change what it asks."""

import copy
import dataclasses
import importlib
import json
import pickle
import tomllib
from pathlib import Path

import pytest

import pong
from pong import (
    Ball,
    Computer,
    DeflectionSettings,
    Match,
    Settings,
    Vec2,
    World,
    collide,
    contact_offset,
    deflect,
    load_settings,
    remap,
)
from pong.cli import main
from pong.match import events
from pong.physics.capsule import Capsule

PHYSICS = {
    "ball": "Ball",
    "capsule": "Capsule Sensor wall room",
    "deflection": "Shot remap contact_offset deflect",
    "elastic": "collide line_of_centres exchange reflect slide slowed",
    "impacts": "Contact",
    "path": "Waypoint trace points",
    "sweep": "NEVER time_to_circle time_to_segment",
    "vector": "Vec2 ZERO clamp between at_most",
    "world": "World TICK TICK_RATE",
}
EVENTS = {
    "Counted": "beat",
    "Served": "towards",
    "Returned": "side position incoming deflection shot speedup velocity",
    "Bounced": "off position normal",
    "PickedUp": "side kind position",
    "Scored": "side position rally",
    "Won": "side",
}
PRESETS = ["default", "classic", "narrow", "wild", "chaos", "gentle"]
LEVELS = ["easy", "normal", "hard", "expert"]


def test_names_and_paths():
    names = "Ball Computer DeflectionSettings Match Settings Vec2 World collide contact_offset"
    assert {*names.split(), "deflect", "load_settings", "remap"} <= set(pong.__all__)
    for module, members in PHYSICS.items():
        assert set(members.split()) <= set(dir(importlib.import_module(f"pong.physics.{module}")))


def test_the_deflection():
    assert remap(value=3, from_start=2, from_end=4, to_start=0, to_end=10) == 5
    assert contact_offset(ball_y=125, top=100, bottom=200) == 0.5
    settings = DeflectionSettings(
        model="vector",
        base_speed=400,
        cone_degrees=60,
        min_scale=1,
        max_scale=2,
        linear_max_speed=400,
    )
    shot = deflect(offset=1, incoming=Vec2(x=-400, y=0), settings=settings)
    offset, angle, scale, velocity = shot
    assert shot._fields == ("offset", "angle_degrees", "scale", "velocity")
    assert (offset, angle, scale, *velocity) == pytest.approx((1, 30, 2, 692.8203, -400))


def test_vectors():
    x, y = vector = Vec2(3, 4)
    assert (x, y, vector.length, vector.dot(other=Vec2(1, 1))) == (3, 4, 5, 7)
    assert (2 * vector - vector + vector / 2 * 2, -vector) == ((6, 8), (-3, -4))
    assert vector.rotated(degrees=90) == (-4, 3)
    assert Vec2(3e200, 4e200).length == pytest.approx(5e200)


def test_balls_and_worlds():
    resting = Ball(position=Vec2(120, 300))
    assert (resting.velocity, resting.radius, resting.mass) == ((0, 0), 9, 1)
    moving = Ball(position=Vec2(0, 0), velocity=Vec2(0, 0), radius=11, mass=1)
    moving.position, moving.velocity = Vec2(100, 300), Vec2(400, 0)
    assert collide(a=moving, b=resting) == ((0, 0), (400, 0))
    assert collide(moving, resting, restitution=0) == ((200, 0), (200, 0))

    world = World.box(width=1280, height=720, gravity=Vec2(0, 0), friction=0, restitution=1)
    world.add(ball=moving)
    world.add(resting)
    (contact,) = world.step(seconds=0.1)
    time, ball, other, position, normal, incoming, outgoing, rested = contact
    assert (time, ball, other, rested) == (0, moving, resting, False)
    assert (position, normal, incoming, outgoing) == ((100, 300), (-1, 0), (400, 0), (0, 0))
    assert " ".join(contact._fields) == "time ball other position normal incoming outgoing resting"
    assert (world.balls, world.capped_steps) == ([moving, resting], 0)


def test_a_box_has_walls_that_lose_nothing_whatever_the_restitution():
    world = World.box(100, 100, restitution=0.5)
    world.add(Ball(Vec2(50, 50), Vec2(100, 0)))
    world.step(0.5)
    assert world.balls[0].velocity == pytest.approx((-100, 0))


def test_obstacles_of_ones_own():
    class Sticky(Capsule):
        def bounce(self, ball, normal):
            return Vec2(0, 0)

    padded = Capsule(start=Vec2(100, -50), end=Vec2(100, 50), radius=1, keep=0.5, grip=0)
    world = World(obstacles=[padded], gravity=Vec2(0, 0), friction=0, restitution=1)
    world.obstacles.append(Sticky(Vec2(0, -50), Vec2(0, 50)))
    world.add(Ball(Vec2(50, 0), Vec2(400, 0)))
    assert [contact.outgoing for contact in world.step(1)] == [(-200, 0), (0, 0)]


def test_a_match():
    settings = Settings.model_validate({"match": {"points_to_win": 1}})
    match, served = Match(settings=settings, seed=7), Ball(Vec2(100, 330), Vec2(-480, 0))
    assert (match.settings, match.balls, match.score, match.winner) == (settings, [], (0, 0), None)
    assert [(each.top, each.bottom, each.face_x) for each in match.paddles] == [
        (300, 420, 56),
        (300, 420, 1224),
    ]
    match.serve(served)
    assert match.balls[0] is served
    happened = []
    while match.winner is None:
        happened += match.step(left=0, right=1)
    assert isinstance(happened[0], events.Returned)
    assert happened[0].shot[:3] == (0.5, 27.5, 1.5)
    assert (happened[-1], match.score, match.winner) == (events.Won("left"), (1, 0), "left")
    assert Match().settings == Settings()


@pytest.mark.parametrize(("name", "fields"), EVENTS.items())
def test_events_keep_their_fields_in_order(name, fields):
    kind, names = getattr(events, name), tuple(fields.split())
    assert kind.__match_args__ == names
    event = kind(*range(len(names)))
    assert isinstance(event, events.Event)
    assert dataclasses.asdict(event).items() >= {n: i for i, n in enumerate(names)}.items()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_match_can_be_deep_copied_and_pickled(clone):
    match = Match(seed=3)
    left, right = Computer(level="hard", side="left", seed=1), Computer()
    for _ in range(2000):
        match.step(left.move(match=match), right.move(match))
    twin = clone(match)
    assert [twin.step(1, -1) for _ in range(900)] == [match.step(1, -1) for _ in range(900)]


def test_one_computer_plays_match_after_match():
    rival = Computer("expert", seed=1)
    for seed in (1, 2):
        match = Match(Settings.model_validate({"match": {"points_to_win": 2}}), seed)
        while match.winner is None:
            match.step(-1, rival.move(match))
        assert match.winner == "right"


def test_the_defaults_of_the_settings():
    released = Path(__file__).with_name("settings-1.0.toml").read_text(encoding="utf-8")
    defaults = load_settings().model_dump(mode="json")
    for section, table in tomllib.loads(released).items():
        assert {key: defaults[section][key] for key in table} == table
    with pytest.raises(ValueError, match="nowhere"):
        load_settings(path="nowhere.toml")


def printed(capsys, line):
    assert main(line.split()) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("preset", PRESETS)
def test_the_settings_and_shots_commands(capsys, preset):
    printed(capsys, f"settings --init --settings mine.toml --preset {preset}")
    values = json.loads(printed(capsys, "--settings mine.toml settings --json"))
    assert Settings.model_validate(values) == load_settings("mine.toml")
    columns = ["offset", "angle_degrees", "scale", "vx", "vy"]
    shots = json.loads(printed(capsys, f"shots --json --preset {preset}"))
    assert (len(shots), list(shots[0])) == (21, columns)
    assert printed(capsys, "shots --csv").splitlines()[0] == ",".join(columns)


def test_the_simulate_command(capsys):
    Path("settings.toml").write_text("match.points_to_win = 2")
    report = json.loads(printed(capsys, "simulate --left EASY --right hard --matches 2 --json"))
    assert report["players"] == {"left": "easy", "right": "hard"}
    assert [report[key] for key in ("seed", "matches", "unfinished")] == [0, 2, 0]
    assert report["interrupted"] is False
    assert report["wins"]["left"] + report["wins"]["right"] == 2
    assert (len(report["win_share_95"]["left"]), len(report["rally_quartiles"])) == (2, 3)
    assert len(report["contacts_top_to_bottom"]["right"]) == 9
    assert 0 <= report["median_rally"] <= report["longest_rally"]
    assert report["median_match_seconds"] > 0


@pytest.mark.parametrize(
    "line",
    [
        *("", "play", "lab", "dodge", "billiards", "ramps", "simulate --seed -1"),
        *(f"play --left {who} --right {who} --seed 1" for who in ("human", "HUMAN", *LEVELS)),
    ],
)
def test_every_command_takes_its_flags(capsys, line):
    assert main([*line.split(), "--preset", "wild", "--settings", "nowhere.toml"]) == 2
    assert "nowhere.toml: the file is missing" in capsys.readouterr().err
