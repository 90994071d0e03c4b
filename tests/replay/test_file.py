import gzip
import os
import subprocess
import sys
from copy import deepcopy
from random import Random

import pytest

from pong.replay.file import ReplayError, load, load_header, save
from pong.replay.highlights import Highlights
from pong.replay.painter import paint
from pong.replay.rerun import Rerun
from tests.replay.recording import mutants, parts_of, recorded, write_parts
from tests.slow import slow


@pytest.fixture
def file(tmp_path):
    save(recorded("chaos", 1200)[0], tmp_path / "match")
    return tmp_path / "match"


def refusal(path, read=load):
    with pytest.raises(ReplayError) as caught:
        read(path)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 250
    return str(caught.value)


def test_a_file_that_is_cut_anywhere_is_refused(file):
    whole = file.read_bytes()
    for size in [*range(2, len(whole), 97), len(whole) - 1]:
        file.write_bytes(whole[:size])
        assert refusal(file) == refusal(file, load_header) == "it is cut short"


def test_a_flipped_bit_is_refused_or_changes_nothing(file):
    whole = file.read_bytes()
    true = load(file)
    random = Random(1)
    refused = 0
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[random.randrange(len(whole))] ^= 1 << random.randrange(8)
        file.write_bytes(damaged)
        try:
            assert load(file) == true  # gzip leaves its own date unchecked
        except ReplayError:
            refused += 1
    assert refused > 190


@pytest.mark.parametrize(
    "content", [b"", b"GIF89a", gzip.compress(b"{}", mtime=0), gzip.compress(b"\xff", mtime=0)]
)
def test_another_kind_of_file_is_not_a_replay(content, tmp_path):
    (tmp_path / "other").write_bytes(content)
    assert refusal(tmp_path / "other") == "it is not a replay"


def test_no_file_a_folder_and_a_pipe(tmp_path):
    assert "can't be read" in refusal(tmp_path / "none")
    assert "not an ordinary file" in refusal(tmp_path)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        assert "not an ordinary file" in refusal(tmp_path / "pipe")


@pytest.mark.parametrize(
    ("in_header", "in_tracks", "cause"),
    [
        ({"version": 3, "names": None}, {}, "from a newer Pong (format 3"),
        ({"ticks": 864_001}, {}, "longer than the limit of 864,000 ticks"),
        ({"ticks": 1199}, {}, "not as long as the match"),
        ({"names": ["\x1b[2J", "b"]}, {}, "names.0: holds a character"),
        ({"score": [98, 0]}, {}, "the result is not that of the match"),
        ({"deflections": []}, {}, "a deflection is missing"),
        ({"rules": {"x" * 300_000: 1}}, {}, "first line over the limit of 256 KiB"),
        ({}, {"stride": float("nan")}, "stride"),
        ({}, {"serve_radius": 0}, "serve_radius"),
        (
            {},
            {"returns": [[1, 1, "left", 0, 0, 0, 0, 0, 0, -1, 1, False, *[1] * 6]]},
            "returns.0.9",
        ),
        ({}, {"serves": [{"tick": 1, "ball": 1, "towards": "left"}]}, "serves.0"),
        ({}, {"courses": []}, "a ball has no course"),
        ({}, {"pickups": [[1, []]]}, "doesn't start at tick 0"),
        ({}, {"serves": [[2, 1, "left"], [1, 1, "left"]]}, "serves: its ticks are out of order"),
        ({}, {"serves": [[1201, 1, "left"]]}, "goes on after the match"),
        ({}, {"effects": [[0, [["wide_cone", "left", 5, 5, 0]]]]}, "lasts no time"),
    ],
)
def test_the_refusal_names_the_cause(file, in_header, in_tracks, cause):
    header, tracks = parts_of(file)
    assert cause in refusal(write_parts(file, header | in_header, tracks | in_tracks))


SINCE_VERSION_2 = {"gear", "right_stride", "zones", "pieces", "wear", "worths"}
OPTIONAL = SINCE_VERSION_2 | {"frees_wedged_balls"}


def test_nothing_may_be_left_out(file):
    parts = parts_of(file)
    for part in (0, 1):
        for key in parts[part].keys() - OPTIONAL:
            fewer = deepcopy(parts)
            del fewer[part][key]
            refusal(write_parts(file.with_name("fewer"), *fewer))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on address space")
@pytest.mark.parametrize("count", [2, slow(5)])
def test_big_files_are_refused_under_a_cap_on_memory(file, count):
    start = gzip.decompress(file.read_bytes()).partition(b"\n")[0] + b'\n{"board":['
    contents = {
        "over the limit of 8 MiB": bytes(9 * 2**20),
        "more than the limit of 16 MiB": gzip.compress(start) + gzip.compress(bytes(2**20)) * 4000,
        "2,000,000 values": gzip.compress(start + b"0," * 7_000_000, 1),
        "is damaged (": gzip.compress(start + b"[0]," * 990_000 + b"0]}", 1),
        "recursion depth": gzip.compress(start + b"[" * 1_000_000, 1),
    }
    contents = dict(list(contents.items())[:count])
    for number, content in enumerate(contents.values()):
        file.with_name(str(number)).write_bytes(content)
    program = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
from pong.cli import main
assert [main(["replay", str(number), "--json"]) for number in range({count})] == [2] * {count}
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=file.parent, capture_output=True, text=True, check=True
    )
    for cause, line in zip(contents, done.stderr.splitlines(), strict=True):
        assert cause in line


def test_a_tampered_file_is_refused_or_can_be_used(file):
    opened = 0
    for path in mutants(file, 150, seed=1):
        try:
            replay = load(path)
            opened += 1
            for point in Highlights(replay).points:
                paint(replay.view(point.end), (64, 36), [replay.view(point.start)])
            replay.events(0, replay.ticks)
            rerun = Rerun(replay)
            rerun.play_to(20)
            rerun.first_difference()
        except ReplayError as error:
            assert str(error).isprintable()  # noqa: PT017
    assert 10 < opened < 140
